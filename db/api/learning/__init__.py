"""The parts of `Project` that train models and suggest with them."""
