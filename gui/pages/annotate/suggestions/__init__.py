"""Which suggestions stand under the words, and when they may change."""
