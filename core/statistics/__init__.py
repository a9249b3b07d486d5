"""Counts for a paper: frequencies, collocations, keywords and sequences, each row with its query."""
