"""Puts names in place of English mentions."""
