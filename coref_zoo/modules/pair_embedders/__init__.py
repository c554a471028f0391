"""Features of a mention and a candidate antecedent together. The Model concatenates them."""
