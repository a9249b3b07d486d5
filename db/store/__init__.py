"""Transactions, rows, counters and the lexicon cache."""
