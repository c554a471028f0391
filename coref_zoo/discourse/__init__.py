"""Quotations, transcripts and e-mails: who speaks each part of a text, and to whom."""
