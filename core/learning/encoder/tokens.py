"""Turns a text into BERT's tokens, such that each character belongs to one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

SPECIAL_TOKENS = ("[CLS]", "[SEP]", "[UNK]")
_LOOKALIKES = str.maketrans("“”‘’—…", "「」『』-⋯")
"""Common punctuation that the vocabulary lacks."""
_RUNS = re.compile(r"[a-z]+|[0-9]+|.", re.DOTALL)
_LONGEST_PIECE = 20


class WordPiece(NamedTuple):
    """A token's place in the vocabulary, and how many characters it covers."""

    id: int
    length: int


class Tokeniser:
    """A Chinese character is a token. Runs of letters or digits are cut into the longest known pieces."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {token: index for index, token in enumerate(vocabulary)}
        self.start, self.end, self._unknown = (self._ids[token] for token in SPECIAL_TOKENS)

    def tokens(self, text: str) -> list[WordPiece]:
        known = "".join(map(self._known_form, text))
        return [token for run in _RUNS.findall(known) for token in self._pieces(run)]

    def _known_form(self, character: str) -> str:
        """The character, or one like it that the vocabulary has."""
        if character.isalnum():
            plain = normalize("NFKD", character).lower()
            character = plain[0] if plain[0].isascii() else character
        return character if character in self._ids else character.lower()[0].translate(_LOOKALIKES)

    def _pieces(self, run: str) -> Iterator[WordPiece]:
        start = 0
        while start < len(run):
            prefix, longest = "##" if start else "", min(len(run) - start, _LONGEST_PIECE)
            pieces = (
                WordPiece(self._ids.get(prefix + run[start : start + n], -1), n)
                for n in range(longest, 0, -1)
            )
            token = next((piece for piece in pieces if piece.id >= 0), WordPiece(self._unknown, 1))
            yield token
            start += token.length
