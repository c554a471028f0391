"""Word vectors, pretrained or learned."""

import logging
from pathlib import Path
from typing import Optional

import numpy as np
import torch
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn
from torch.nn.functional import normalize

from coref_zoo.dataset_readers.fields import language_of
from coref_zoo.dataset_readers.indexers import spelled_words
from coref_zoo.errors import CorefZooError
from coref_zoo.vectors.sources import read_source, source_names
from coref_zoo.vectors.table import VectorTable

logger = logging.getLogger(__name__)

FOLDER = "vectors"


def _is_saved_model(folder: Path) -> bool:
    """As opposed to the folder of a run that is just starting."""
    return any(folder.rglob("*.th")) or not (folder / "config.json").exists()


@TokenEmbedder.register("word_vectors")
class WordVectors(TokenEmbedder):
    """Frozen, L2-normalised vectors for the `spelling` indexer, with a trained unknown-word vector.

    `source` is a value of `COREF_VECTORS`, or `default` for the language's own. Of each source,
    the `max_rows` most frequent vectors and those of the training words are written once to the
    run's `vectors` folder, which goes into the archive. They stay in host memory, and out of the
    checkpoints. With no source, `learned_dim` dimensions are learned for the training words.
    Vectors are scaled to `length`: at 1 they are too small for a short run to make much of.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        source: str = "default",
        namespace: str = "words",
        max_rows: int = 200_000,
        learned_dim: int = 100,
        length: float = 1.0,
        serialization_dir: Optional[str] = None,
    ) -> None:
        super().__init__()
        self._known = dict(vocab.get_token_to_index_vocabulary(namespace))
        self._length = length
        self._tables = []
        names = source_names(source, language_of(vocab))
        folder = Path(serialization_dir, FOLDER) if serialization_dir else None
        saved = sorted(folder.glob(f"{namespace}-*.npz")) if folder else []
        if folder and (folder.parent / "vocabulary").exists() and _is_saved_model(folder.parent):
            if names and not saved:
                raise CorefZooError(
                    f"The model's {FOLDER} folder is missing. If it was trained from Python, its "
                    f'config needs include_in_archive: ["{FOLDER}"].'
                )
            self._tables = [VectorTable.load(path) for path in saved]
        elif len(saved) == len(names):  # taken over from the model that the run starts from
            self._tables = [VectorTable.load(path) for path in saved]
        else:
            for number, name in enumerate(names):
                self._tables.append(self._prepare(name, max_rows))
                if folder:
                    self._tables[-1].save(folder / f"{namespace}-{number:02}.npz")
        self._widths = [table.vectors.shape[1] for table in self._tables] or [learned_dim]
        if self._tables:
            self.unknown = nn.Parameter(torch.zeros(sum(self._widths)))
        else:
            self._unknown_row = self._known[vocab._oov_token]
            self.learned = nn.Embedding(len(self._known), learned_dim)
            nn.init.normal_(self.learned.weight, std=learned_dim**-0.5)

    def _prepare(self, name: str, max_rows: int) -> VectorTable:
        words = list(self._known)[2:]  # after the padding and the unknown word
        table = read_source(name).capped(max_rows, words)
        share = table.lookup(words)[1].mean() if words else 1.0
        if share == 0:
            raise CorefZooError(
                f"The word vectors {name} know none of the training words. "
                f"Set COREF_VECTORS to vectors for the data's language."
            )
        level = logging.INFO if share > 0.5 else logging.WARNING
        logger.log(level, "The vectors know %.0f%% of the training vocabulary.", 100 * share)
        return table

    def get_output_dim(self) -> int:
        return sum(self._widths)

    def forward(self, spelling: Tensor) -> Tensor:
        words = spelled_words(spelling)
        vectors = self._pretrained(words) if self._tables else self._learned(words)
        return self._length * vectors.view(*spelling.shape[:-1], -1)

    def _learned(self, words: list[str]) -> Tensor:
        rows = np.array([self._known.get(word, self._unknown_row) for word in words])
        index = torch.as_tensor(rows, device=self.learned.weight.device)
        if self.training:
            # Every training word has a row, so the unknown word learns from standing in for some.
            hidden = torch.rand(len(index), device=index.device) < 0.05
            index = index.masked_fill(hidden, self._unknown_row)
        return self.learned(index)

    def _pretrained(self, words: list[str]) -> Tensor:
        parts = []
        for table, unknown in zip(self._tables, self.unknown.split(self._widths), strict=True):
            vectors, known = (
                torch.as_tensor(a, device=unknown.device) for a in table.lookup(words)
            )
            parts.append(torch.where(known[:, None], normalize(vectors, dim=1), unknown))
        return torch.cat(parts, dim=1)
