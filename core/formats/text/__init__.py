"""Plain text: tagged transcripts, brackets and columns."""
