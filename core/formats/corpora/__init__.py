"""The formats of published corpora: CoNLL-U and CHAT."""
