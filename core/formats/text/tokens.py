"""Reads and writes `word/POS/SEM`, where the word may itself hold slashes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from sys import intern

from hualun.core.formats.text.escapes import escape, reveal
from hualun.core.turns import Status, Token

NO_TAG = "_"
UNSEGMENTED = "?"
"""In place of a POS: the text before it has no confirmed word boundaries."""


def _is_fraction(before: str, after: str) -> bool:
    """Whether a slash between these stands between digits, as in 1/2, and so starts no tag."""
    return before[-1:].isdigit() and after[:1].isdigit()


def item_text(form: str, tags: Sequence[str], marked: bool = False) -> str:
    """A word with its tags. With `marked`, a backslash shows that the first is a tag, as 3/\\21 needs."""
    names = [f"\\{tag}" if tag in (NO_TAG, UNSEGMENTED) else escape(tag) or NO_TAG for tag in tags]
    if tags and tags[0] and not names[0].startswith("\\") and (marked or _is_fraction(form, tags[0])):
        names[0] = f"\\{names[0]}"
    return "/".join([escape(form), *names])


class TokenReader(dict[str, Token]):
    """Maps each item of a file to its token. How many tags a word has is decided for the whole file."""

    def __init__(self, items: Iterable[str]) -> None:
        super().__init__()
        with_class = with_pos_alone = 0
        for item, count in Counter(items).items():
            form, *tags = item.rsplit("/", 2)
            if len(tags) == 2 and form and tags[0] and not _is_fraction(form, tags[0]):
                with_class += count
            elif tags and tags[-1] != UNSEGMENTED:
                with_pos_alone += count
        self._has_classes = with_class >= with_pos_alone

    def __missing__(self, item: str) -> Token:
        token = self._read(item)
        if (form := trimmed(token.form)) != token.form:
            token = token._replace(form=form)
        self[item] = token
        return token

    def _read(self, item: str) -> Token:
        form, _, pos = item.rpartition("/")
        if not form or not pos:
            return Token(reveal(item))
        if pos == UNSEGMENTED:
            return Token(reveal(form), status=Status.SUGGESTED)
        sem = NO_TAG
        stem, _, middle = form.rpartition("/")
        if stem and middle and self._is_pos(stem, middle):
            form, pos, sem = stem, middle, pos
        elif _is_fraction(form, pos):
            return Token(reveal(item))
        return token(reveal(form), "" if pos == NO_TAG else reveal(pos), "" if sem == NO_TAG else reveal(sem))

    def _is_pos(self, stem: str, middle: str) -> bool:
        """Whether the middle of `stem/middle/last` is a POS, rather than a part of the word."""
        if self._has_classes:
            return not _is_fraction(stem, middle)
        # Among words with a POS alone, 明天/t/date still has a class, but km/h/q and 和/或/c have none.
        return middle.isascii() and not middle[0].isdigit() and not stem.isascii()


def trimmed(form: str) -> str:
    """A word has no space at its edges, even an escaped one. Space alone is a gap between words."""
    return form.strip() or form


def token(form: str, pos: str = "", sem: str = "", unchecked: bool = False) -> Token:
    """A word whose boundaries and tags a file gives."""
    if not pos and not sem:
        return Token(form)
    return Token(form, intern(pos), intern(sem), Status.UNCHECKED if unchecked else Status.CONFIRMED)
