"""How the `default` and `pretrained` models score senses: their inputs, networks, counts and explanations."""
