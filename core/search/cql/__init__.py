"""Reads a query: plain text, or the Corpus Query Language."""
