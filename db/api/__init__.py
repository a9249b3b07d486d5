"""The parts of `Project`, a file for each."""
