"""Transactions, the lexicon cache, and the reading and writing of rows."""
