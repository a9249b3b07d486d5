"""Agreement between annotators, and adjudication."""
