"""Says why a word gets the suggestion that it does, and what would change that."""
