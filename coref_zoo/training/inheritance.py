"""What a run takes over from a saved model beside its weights, so that those keep their meaning."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from allennlp.data import Instance, Vocabulary

from coref_zoo.dataset_readers.fields import LANGUAGES, SCHEMES, SINGLETON_SCHEMES
from coref_zoo.encoders.hub import BUNDLED
from coref_zoo.models.packaging import unpacked
from coref_zoo.modules.token_embedders.word_vectors import FOLDER

_OF_THE_DATA = {LANGUAGES, SCHEMES, SINGLETON_SCHEMES}


@Vocabulary.register("from_model", constructor="from_model")
class InheritedVocabulary(Vocabulary):
    """The words and genres of the saved `model`, so that each keeps its row of the weights.

    None are added. The language and the schemes are those of the new data.
    """

    @classmethod
    def from_model(cls, model: str, instances: Iterable[Instance]) -> Vocabulary:
        with unpacked(model) as folder:
            saved = Vocabulary.from_files(folder / "vocabulary")
        own, vocabulary = Vocabulary.from_instances(instances), Vocabulary()
        kept = [(saved, name) for name in saved.get_namespaces() - _OF_THE_DATA]
        for source, name in [*kept, *((own, name) for name in own.get_namespaces() & _OF_THE_DATA)]:
            tokens = source.get_index_to_token_vocabulary(name)
            vocabulary.add_tokens_to_namespace([tokens[row] for row in sorted(tokens)], name)
        return vocabulary


def copy_embedders_files(model: str, run: str | Path) -> None:
    """The model's word vectors, and its encoders if it is a copy that needs no network."""
    with unpacked(model) as folder:
        for name in (FOLDER, BUNDLED):
            if (folder / name).is_dir():
                shutil.copytree(folder / name, Path(run, name), dirs_exist_ok=True)
