"""Reads what a Russian mention calls its entity, and declines it."""
