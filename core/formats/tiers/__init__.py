"""Time-aligned tiers: ELAN and Praat."""
