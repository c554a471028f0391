"""The fields that carry a `Passage` and its `Gold`, and what they add to the vocabulary."""

from allennlp.data import Vocabulary
from allennlp.data.fields import MetadataField

from coref_zoo.corpora.schemes import Scheme

GENRES = "genres"
LANGUAGES = "language_labels"
SCHEMES = "scheme_labels"
SINGLETON_SCHEMES = "singleton_scheme_labels"


class PassageField(MetadataField):
    """Counts genres and languages, so that an archive's vocabulary records both."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        counter[LANGUAGES][self.metadata.language] += 1
        if self.metadata.document.genre:
            counter[GENRES][self.metadata.document.genre] += 1

    def human_readable_repr(self) -> str:
        return self.metadata.document.id


class GoldField(MetadataField):
    """Records each annotation scheme once, so that they keep the order of their corpora."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        if self.metadata is not None and self.metadata.ingredient is not None:
            scheme = self.metadata.ingredient.scheme
            counter[SCHEMES][scheme.name] = 1
            if scheme.singletons:
                counter[SINGLETON_SCHEMES][scheme.name] = 1


def schemes_of(vocab: Vocabulary) -> list[Scheme]:
    """The annotation schemes of the training data."""

    def names(namespace: str) -> list[str]:
        is_there = namespace in vocab.get_namespaces()
        return list(vocab.get_token_to_index_vocabulary(namespace)) if is_there else []

    return [Scheme(name, name in names(SINGLETON_SCHEMES)) for name in names(SCHEMES)]


def languages_of(vocab: Vocabulary) -> tuple[str, ...]:
    """Those of the training documents, the commonest first. `xx` is one that was not known."""
    known = LANGUAGES in vocab.get_namespaces()
    return tuple(vocab.get_token_to_index_vocabulary(LANGUAGES)) if known else ("xx",)


def language_of(vocab: Vocabulary) -> str:
    """The one language of the training documents; `xx` if they have several, or it is not known."""
    first, *others = languages_of(vocab)
    return "xx" if others else first
