"""Chains drawn for people: in a notebook, on a page, in a terminal, and beside their key."""

from coref_zoo.report.listing import Described
from coref_zoo.report.pages import Failure, chains_html, write_page
from coref_zoo.report.terminal import chains_ansi

__all__ = ["Described", "Failure", "chains_ansi", "chains_html", "write_page"]
