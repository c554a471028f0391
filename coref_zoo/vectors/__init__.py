"""Pretrained word vectors: reading them from any source, and the table that archives keep."""
