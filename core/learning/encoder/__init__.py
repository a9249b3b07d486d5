"""The pretrained encoder: a frozen BERT that gives each character a vector. Models use `vectors`."""
