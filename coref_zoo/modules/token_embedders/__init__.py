"""From indexed words to vectors."""
