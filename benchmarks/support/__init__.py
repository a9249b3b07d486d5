"""What the benchmarks share, and the GUI tests too: a scripted user, corpora and a throwaway server."""
