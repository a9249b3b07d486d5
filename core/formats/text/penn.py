"""Penn's notation for trees, `(NP (NN 书))`: its words and writer. `brackets` reads both notations."""

import re

from hualun.core.formats.document import ExportContents
from hualun.core.formats.text.escapes import escape, reveal
from hualun.core.formats.text.tokens import NO_TAG, trimmed
from hualun.core.progress import tracked
from hualun.core.trees import walk
from hualun.core.turns import Status, Token, Turn

EMPTY = "-NONE-"
INDEX = re.compile(r"(?<=[A-Za-z])(?:[-=]\d+)+$")
"""Ties a phrase to an empty category, as in NP-SBJ-1, or to a phrase that it parallels, as in NP=2."""
_NAMES = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_BRACKETS = {name: bracket for bracket, name in _NAMES.items()}
_NAME = re.compile("|".join(_BRACKETS))
_IN_TAGS = str.maketrans({"(": "-LRB-", ")": "-RRB-", "\\": "\\\\"})
_IN_WORDS = _IN_TAGS | str.maketrans(_NAMES)
_HYPHEN = re.compile("-")


def token(word: str, pos: str) -> Token:
    form = trimmed(_NAME.sub(lambda name: _BRACKETS[name[0]], word))
    return Token(reveal(form)) if pos == NO_TAG else Token(reveal(form), reveal(pos), "", Status.CONFIRMED)


def write(contents: ExportContents) -> bytes:
    """Writes the complete trees, one a line. Other programs would stumble over titles and numbers."""
    turns = [turn for dialog in contents.dialogs for turn in dialog.turns if turn.complete]
    return "".join(f"{_tree_text(turn)}\n" for turn in tracked(turns)).encode()


def _tree_text(turn: Turn) -> str:
    pieces = []
    for kind, at in walk(turn.phrases, len(turn.words)):
        if kind == "open":
            phrase = turn.phrases[at]
            label = escape(phrase.label.translate(_IN_TAGS), _HYPHEN)
            pieces.append(f" ({label}-{phrase.role.translate(_IN_TAGS)}" if phrase.role else f" ({label}")
        elif kind == "close":
            pieces.append(")")
        else:
            pos = turn.words[at].pos if turn.words[at].confirmed else ""
            form = "_".join(turn.form(at).translate(_IN_WORDS).split())
            pieces.append(f" ({pos.translate(_IN_TAGS) or NO_TAG} {form})")
    has_root = (turn.phrases[0].start, turn.phrases[0].end) == (0, len(turn.words))
    return "".join(pieces)[1:] if has_root else f"({''.join(pieces)})"
