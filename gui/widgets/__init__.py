"""Widgets that know nothing of the open project's session."""
