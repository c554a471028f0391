"""A teacher's labels on plain text, for a student to train on."""
