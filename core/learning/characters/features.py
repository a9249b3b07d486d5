"""What the default network is told about each character.

Measures are numbers: first those of its window's strings, then its own. Symbols say what it is and what
words it seems to be in; each has a vector that the network learns.
"""

from functools import cache
from typing import NamedTuple, TypeVar
from unicodedata import category, numeric

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Ints
from hualun.core.learning.characters import dictionary, string_counts
from hualun.core.learning.characters.lexicon_hints import ListedCut
from hualun.core.learning.characters.string_counts import UNIT, Bytes, Evidence, as_bytes
from hualun.core.learning.characters.targets import PLACES, PosIndices, places
from hualun.core.learning.characters.window import Characters, in_window
from hualun.core.learning.contract import Job
from hualun.core.learning.network.keys import MIXER, Keys

_KINDS = ("Lo", "Nd", "Lu", "Ll", "Ps", "Pe", "P", "")
_LONGEST_IN_DICTIONARY = 4
_LONGEST_WITH_POS = 3
_OFTEN_A_WORD = 0.3 * UNIT
_OWN_MEASURES = 24

T = TypeVar("T", bound=np.generic)


class CharacterFeatures(NamedTuple):
    """The network's input, with a row for each character."""

    measures: Bytes
    symbols: Ints


def width(job: Job, reach: Ints) -> int:
    """How many measures a character has."""
    return len(reach) * (string_counts.width(job) + 1) + _OWN_MEASURES


def by_string(measures: NDArray[T], job: Job, reach: Ints) -> NDArray[T]:
    """For each character, the measures of each string of its window."""
    return measures[:, :-_OWN_MEASURES].reshape(len(measures), len(reach), string_counts.width(job) + 1)


def read(characters: Characters, evidence: Evidence, cut: ListedCut, reach: Ints) -> tuple[Bytes, Keys]:
    """The measures and the symbols."""
    codes, sequences = characters.codes, characters.sequences
    texts = [dictionary.simplify(text) for text in characters.texts]
    uses = _dictionary_uses("".join(texts), sequences.remaining, len(evidence.pos))
    strings = in_window(np.dstack([evidence.inputs, uses]), reach)
    pos = in_window(evidence.pos, reach)
    measures = [sequences.step == 0, sequences.remaining == 0]
    for offset in (-2, -1, 1, 2):
        neighbours = sequences.neighbours(offset)
        measures.append((codes[neighbours] == codes) & (neighbours >= 0))
    symbols = [
        # A character that the banks lack has no vector of its own, in training as afterwards.
        codes * (evidence.inputs[0, :, 0] > 0),
        np.array(list(map(_kind, characters.text)), np.int64),
        _longest_word(strings, pos, reach),
        *pos.T[reach.sum(axis=1) < _LONGEST_WITH_POS],
    ]
    guesses = [dictionary.guess(texts, coin=coin) for coin in (True, False)]
    for lengths, tags, familiar in [
        *guesses,
        (cut.lengths, cut.pos.astype(np.int64), cut.listed.astype(np.float32)),
    ]:
        place, length = places(lengths), lengths.repeat(lengths)
        symbols.append(tags.repeat(lengths) * PLACES + place)
        measures += [place % 2, place >= 2, length == 2, length == 3, length > 3, familiar.repeat(lengths)]
    slots = np.arange(1, len(symbols) + 1, dtype=np.uint64)
    flat = strings.reshape(len(codes), strings.shape[1] * strings.shape[2])
    return (
        np.hstack([flat, as_bytes(np.array(measures, np.float32).T)]),
        np.array(symbols).T.astype(np.uint64) * MIXER + slots,
    )


def _dictionary_uses(simplified: str, remaining: Ints, longest: int) -> Bytes:
    """How common rjieba takes each string to be, laid out like `Characters.keys`."""
    uses = np.zeros((longest, len(simplified)), np.float32)
    for more, row in enumerate(uses[:_LONGEST_IN_DICTIONARY]):
        starts = np.flatnonzero(remaining >= more)
        row[starts] = dictionary.commonness([simplified[at : at + more + 1] for at in starts.tolist()])
    return as_bytes(uses)


def _longest_word(strings: Bytes, pos: PosIndices, reach: Ints) -> Ints:
    """The POS of the window's longest likely word, with the character's place in it."""
    share = strings[:, :, 2]
    best = ((share > _OFTEN_A_WORD) * ((reach.sum(axis=1) + 1) * UNIT + share)).argmax(axis=1)
    found: Ints = pos[np.arange(len(pos)), best] * PLACES + ((reach == 0) @ [1, 2])[best]
    return found


@cache
def _kind(character: str) -> int:
    """Tells Chinese numerals from other characters, and those from digits, letters and punctuation."""
    kind = next(n for n, prefix in enumerate(_KINDS) if category(character).startswith(prefix))
    return 2 * kind + (numeric(character, -1) >= 0)
