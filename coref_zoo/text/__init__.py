"""What the product knows about languages: tokens, morphology, heads, speech, resolved text."""
