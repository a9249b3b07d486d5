"""Pure edits of turns and trees."""
