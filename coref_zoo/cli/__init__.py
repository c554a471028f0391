"""The `coref-zoo` command. Each module imports what is slow inside the command that needs it."""
