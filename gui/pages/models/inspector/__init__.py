"""The Sense inspector tab: why a word gets the suggestion that it does."""
