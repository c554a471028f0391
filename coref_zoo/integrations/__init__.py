"""Shells around `Resolver` for other frameworks: AllenNLP and spaCy."""
