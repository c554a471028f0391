"""Reads what an English mention calls its entity."""
