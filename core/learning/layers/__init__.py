"""The models that suggest labels for turns, and spans."""
