"""What the pages of a window share: commands, prompts, caches and background work."""
