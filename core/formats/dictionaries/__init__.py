"""Other programs' dictionaries, read into the lexicon."""
