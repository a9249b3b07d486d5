"""Hand-outs and merges, as the project stores them."""
