"""What stands round a turn's words: times at the left, spans above, badges at the right, captions below."""
