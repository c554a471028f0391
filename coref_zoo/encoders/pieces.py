"""Cuts words into an encoder's pieces."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from coref_zoo.encoders.hub import encoder_folder, quiet_transformers, unreadable
from coref_zoo.errors import CorefZooError

# transformers takes seconds to import, and builds a tokenizer by rules of its own. For the files
# with these digests, a test shows that `tokenizer.json` as it stands gives the same pieces.
_USABLE_AS_SAVED = {
    "919a2907eb44eee7",  # roberta-base and roberta-large
    "a7f37ae4a884abf2",  # xlm-roberta-base
    "faacbb9ac8e07a0b",  # all-MiniLM-L6-v2
    "646de32c22f41e31",  # paraphrase-multilingual-MiniLM-L12-v2
}


class WordTokenizer:
    """Cuts single words into pieces, each as if a space stood before it."""

    def __init__(self, backend: Any, unknown: int | None) -> None:
        self._backend = backend
        self._backend.no_truncation()
        self._backend.no_padding()
        self._backend.encode_special_tokens = True  # a user's "<s>" is text
        self._unknown = unknown or 0
        self._space = self._backend.token_to_id("▁")  # SentencePiece's
        framed = self._backend.encode("a")
        inside = [i for i, sequence in enumerate(framed.sequence_ids) if sequence is not None]
        self.prefix, self.suffix = framed.ids[: inside[0]], framed.ids[inside[-1] + 1 :]

    def cut(self, words: list[str], tight_punctuation: bool = False) -> list[list[int]]:
        """At least one piece for each word."""
        texts = (" " + word[:200].encode(errors="replace").decode() for word in words)
        encode = self._backend.encode
        cuts = [encode(text, add_special_tokens=False).ids or [self._unknown] for text in texts]
        if tight_punctuation:
            for word, ids in zip(words, cuts, strict=True):
                if len(ids) > 1 and ids[0] == self._space and not word[:1].isalnum():
                    del ids[0]
        return cuts


@cache
def load_tokenizer(name: str, revision: str | None) -> WordTokenizer:
    folder = encoder_folder(name, revision)
    return _as_saved(folder) or _through_transformers(name, folder)


def _as_saved(folder: Path) -> WordTokenizer | None:
    files = [folder / "tokenizer.json", folder / "tokenizer_config.json"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files if path.is_file()))
    if digest.hexdigest()[:16] not in _USABLE_AS_SAVED:
        return None
    backend = Tokenizer.from_file(str(files[0]))
    return WordTokenizer(backend, backend.token_to_id("<unk>") or backend.token_to_id("[UNK]"))


def _through_transformers(name: str, folder: Path) -> WordTokenizer:
    from transformers import AutoTokenizer

    try:
        with quiet_transformers():
            tokenizer = AutoTokenizer.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False
            )
    except Exception as error:
        raise unreadable(folder, error) from error
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise CorefZooError(f"The encoder {name} has no fast tokenizer. Choose one that has.")
    return WordTokenizer(tokenizer.backend_tokenizer, tokenizer.unk_token_id)
