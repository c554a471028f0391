"""Tells the prose of Markdown from its markup, by markdown-it's CommonMark with tables."""

from coref_zoo.text.markdown.blocks import markdown_layout

__all__ = ["markdown_layout"]
