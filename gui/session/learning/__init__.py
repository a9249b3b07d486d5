"""The work that keeps the models of a window up to date: training, encoding and the reference."""
