"""The field that carries a `Passage`, and what it adds to the vocabulary."""

from allennlp.data import Vocabulary
from allennlp.data.fields import MetadataField

GENRES = "genres"
LANGUAGES = "language_labels"


class PassageField(MetadataField):
    """Counts genres and languages, so that an archive's vocabulary records both."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        counter[LANGUAGES][self.metadata.language] += 1
        if self.metadata.document.genre:
            counter[GENRES][self.metadata.document.genre] += 1

    def human_readable_repr(self) -> str:
        return self.metadata.document.id


def language_of(vocab: Vocabulary) -> str:
    """The language of most training documents; `xx` if it is not known."""
    known = LANGUAGES in vocab.get_namespaces()
    return vocab.get_token_from_index(0, LANGUAGES) if known else "xx"
