"""Hugging Face encoders without their weights: files, word pieces and windows."""
