"""Tools that keep the repository current."""
