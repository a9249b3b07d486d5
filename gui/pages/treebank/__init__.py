"""The Treebank page."""
