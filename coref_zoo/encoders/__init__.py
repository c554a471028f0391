"""Hugging Face encoders apart from any model: files, word pieces, windows, and 8-bit inference."""
