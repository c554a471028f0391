"""Parts of a mention's vector. The Model concatenates them."""
