"""The three-way merge of a hand-out into its project."""
