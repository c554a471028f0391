"""Variants of annotated documents, which show a model what the corpora seldom do."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.lang import Language
from coref_zoo.variants.contractions import with_contractions
from coref_zoo.variants.excerpts import short_excerpt
from coref_zoo.variants.genders import with_other_genders
from coref_zoo.variants.terms import with_defined_terms

# Each gives None for a document that it can do nothing with.
VARIANTS: dict[str, Callable[[Document, Language, random.Random], Document | None]] = {
    "contractions": with_contractions,
    "defined_terms": with_defined_terms,
    "excerpts": short_excerpt,
    "other_genders": with_other_genders,
}


def variants_of(
    documents: Iterable[Document], variant: str, language: Language, copies: int, singletons: bool
) -> Iterator[Document]:
    """Each is seeded by its own id, so it does not depend on the other documents.

    `singletons` tells whether the corpus marks them. If not, a chain that an excerpt cuts down to
    one mention is dropped, as its annotators would have left that mention out.
    """
    is_empty = True
    for document in documents:
        for number in range(copies):
            id = f"{document.id}_{variant}_{number}"
            if found := VARIANTS[variant](document, language, random.Random(id)):
                is_empty = False
                chains = tuple(chain for chain in found.chains if singletons or len(chain) > 1)
                yield replace(found, id=id, chains=chains)
    if is_empty:
        raise CorefZooError(
            f"No document of this corpus has the variant {variant}. `contractions` needs "
            "CoNLL-U's multiword tokens, and the others need whole chains. `defined_terms` also "
            "needs English or Russian, and `other_genders` English with word classes."
        )
