"""Undo steps, the undo log and notices of change."""
