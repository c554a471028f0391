"""Token indexers. Their tensors have one row per word, so the model can cut them anywhere."""

from itertools import groupby
from typing import Optional

import numpy as np
import torch
from allennlp.data import Token, TokenIndexer, Vocabulary

from coref_zoo.encoders.hub import prefer_bundled
from coref_zoo.encoders.pieces import load_tokenizer
from coref_zoo.encoders.windows import number_windows

Arrays = dict[str, np.ndarray]
MAX_CHARACTERS = 40  # of a word: the rest is not read
MAX_PIECES = 16


class _ArrayIndexer(TokenIndexer):
    """Keeps arrays, which are far smaller and quicker to batch than nested lists."""

    def get_padding_lengths(self, indexed_tokens: Arrays) -> dict[str, int]:
        return {
            f"{name}_{axis}": size
            for name, array in indexed_tokens.items()
            for axis, size in enumerate(array.shape)
        }

    def as_padded_tensor_dict(
        self, tokens: Arrays, padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        def padded(name: str, array: np.ndarray) -> np.ndarray:
            sizes = enumerate(array.shape)
            return np.pad(array, [(0, padding_lengths[f"{name}_{i}"] - n) for i, n in sizes])

        return {name: torch.from_numpy(padded(name, array)) for name, array in tokens.items()}


@TokenIndexer.register("spelling")
class SpellingIndexer(_ArrayIndexer):
    """Gives each word, or its lemma, as code points: no word is out of vocabulary."""

    def __init__(self, lemmas: bool = False, namespace: Optional[str] = None) -> None:
        super().__init__()
        self.lemmas = lemmas
        self.namespace = namespace

    def _spelling(self, token: Token) -> str:
        return (token.lemma_ if self.lemmas else token.text)[:MAX_CHARACTERS]

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        spelling = self._spelling(token)
        if self.namespace and spelling.isprintable() and spelling.strip():
            counter[self.namespace][spelling] += 1

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> Arrays:
        spellings = np.array([self._spelling(token) for token in tokens], dtype=np.str_)
        return {"spelling": spellings.view(np.int32).reshape(len(tokens), spellings.itemsize // 4)}


def spelled_words(spelling: torch.Tensor) -> list[str]:
    """The words that `SpellingIndexer` turned into `spelling`, flattened."""
    codes = np.ascontiguousarray(spelling.cpu().numpy())
    return codes.view(f"U{codes.shape[-1]}").ravel().tolist()


@TokenIndexer.register("transformer_windows")
class TransformerIndexer(_ArrayIndexer):
    """Cuts words into a Hugging Face encoder's pieces, and the text into windows.

    `pieces` holds each word's piece ids plus 1, so that 0 is padding. `windows` numbers each
    word's window: at most `window` pieces, ending at a sentence's end unless a sentence is longer.

    SentencePiece spends a piece on the space before a comma or a full stop. `tight_punctuation`
    leaves that piece out, which saves about a tenth of the encoder's work.
    """

    def __init__(
        self,
        model_name: str,
        revision: Optional[str] = None,
        window: int = 380,
        serialization_dir: Optional[str] = None,
        tight_punctuation: bool = False,
    ) -> None:
        super().__init__()
        self.model_name = prefer_bundled(model_name, serialization_dir)
        self.revision, self.window = revision, window
        self._tight_punctuation = tight_punctuation

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """The encoder has a vocabulary of its own."""

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> Arrays:
        tokenizer = load_tokenizer(self.model_name, self.revision)
        words = list(dict.fromkeys(token.text for token in tokens))
        whole = tokenizer.cut(words, self._tight_punctuation)
        cuts = [ids[: min(MAX_PIECES, self.window)] for ids in whole]
        table = np.zeros((len(words), max(map(len, cuts), default=1)), dtype=np.int32)
        for row, ids in zip(table, cuts, strict=True):
            row[: len(ids)] = np.add(ids, 1)
        rows = {word: row for row, word in enumerate(words)}
        pieces = table[[rows[token.text] for token in tokens]]
        sizes = zip(tokens, (pieces > 0).sum(axis=1).tolist(), strict=True)
        sentences = groupby(sizes, key=lambda pair: pair[0].type_id)
        windows = number_windows(
            ([size for _, size in words] for _, words in sentences), self.window
        )
        return {"pieces": pieces, "windows": windows}
