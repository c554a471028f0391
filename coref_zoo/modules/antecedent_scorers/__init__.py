"""How well a mention and a candidate antecedent fit: c(i, j)."""
