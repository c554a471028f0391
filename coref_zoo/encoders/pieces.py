"""Cuts words into an encoder's pieces."""

from functools import cache
from typing import Any

from coref_zoo.encoders.hub import encoder_folder, quiet_transformers, unreadable
from coref_zoo.errors import CorefZooError


class WordTokenizer:
    """Cuts single words into pieces, each as if a space stood before it."""

    def __init__(self, tokenizer: Any) -> None:
        self._backend = tokenizer.backend_tokenizer
        self._backend.no_truncation()
        self._backend.no_padding()
        self._backend.encode_special_tokens = True  # a user's "<s>" is text
        self._unknown = tokenizer.unk_token_id or 0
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
    from transformers import AutoTokenizer

    folder = encoder_folder(name, revision)
    try:
        with quiet_transformers():
            tokenizer = AutoTokenizer.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False
            )
    except Exception as error:
        raise unreadable(folder, error) from error
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise CorefZooError(f"The encoder {name} has no fast tokenizer. Choose one that has.")
    return WordTokenizer(tokenizer)
