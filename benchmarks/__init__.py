"""Measures speed, memory and the shipped models. Run from a clone: `make bench`."""
