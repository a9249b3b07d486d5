"""The commands of the Annotate page, a class for each group in its menus."""
