"""From a model's ranking to what an annotator is offered."""
