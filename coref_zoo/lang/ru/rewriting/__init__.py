"""Puts names in place of Russian mentions."""
