"""The largest input that the readers take. Each limit is far above any real corpus."""

from coref_zoo.text.tokenization import MOST_TOKENS

LINE = 1_000_000  # characters in a line of a column format
JSON_LINE = 100_000_000  # characters in a line of JSON, which is a whole document
NESTING = 1_000  # mentions open at once
TOKENS = MOST_TOKENS  # in a document
MENTIONS = 1_000_000  # in a document

# A file without document marks is one document. Past this many tokens, that is likely a mistake.
UNMARKED_TOKENS = 20_000
