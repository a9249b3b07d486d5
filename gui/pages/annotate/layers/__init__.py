"""Shows and edits the layers that a project defines."""
