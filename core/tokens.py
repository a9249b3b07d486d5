"""What a token is by its spelling alone: punctuation, a transcription mark, a number, a code or an emoji."""

from collections.abc import Callable, Collection, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import filterfalse
from typing import Literal, TypeVar

import regex

from hualun.core.turns import Status, Turn

T = TypeVar("T")
Shape = Literal["address", "date", "phone", "clock", "number", "latin", "code", "emoji"]


class MarkKind(IntEnum):
    """Which kind of mark a token is. A project tags all the marks of a kind, or none."""

    NONE = 0
    PUNCTUATION = 1
    """Also pauses and overlap brackets."""
    SOUND = 2
    """Such as `<noise>`, `<笑>` or `((coughs))`."""


# Single brackets also mark overlap and asides, so only these words make a sound of them.
_SOUND_NAMES = (
    "[大苦轻輕]?笑[声聲]?|咳嗽?|[叹嘆歎][气氣息]|哭|停[顿頓]|沉默|[噪杂雜]音|掌[声聲]|音[乐樂]|[听聽]不清"
    "|(?i:laugh(?:s|ter)?|coughs?|sighs?|noise|sonant|breath|music|applause|pause|silence|inaudible)"
)
_SOUND = (
    r"[<＜](?:[A-Za-z_][A-Za-z_ -]{0,30}(?<! )|\p{Han}{1,8})[>＞]|[(（]{2}[^()（）]{1,30}[)）]{2}"
    rf"|[(（](?:{_SOUND_NAMES})[)）]|[\[【](?:{_SOUND_NAMES})[\]】]|&=[a-z:_]+"
)
_PAUSE = r"[(（](?:\d{0,2}\.\d{1,2}[s秒]?|\d{1,2}[s秒]|\.{1,3})[)）]|\[[+*]\]"
_PUNCTUATION = r"[?!？！]+|(?P<sign>[…⋯—―─.。~～:：=*_-])(?P=sign)*|(?![%％‰&＆@＠§])[\p{P}<>＜＞|↑↓↗↘≈]"
MARK = regex.compile(rf"(?P<sound>{_SOUND})|{_PAUSE}|{_PUNCTUATION}")

_LETTER = r"\p{Latin}\p{M}*"
_ALPHANUMERIC = rf"(?:{_LETTER}|\d)"
_SHAPES: dict[Shape, str] = {
    "address": r"(?:https?://|www\.)[!-~]*[A-Za-z0-9/]"
    r"|[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
    "date": r"\d{4}(?P<between>[-/.])\d\d?(?P=between)\d\d?(?!\d)",
    "phone": r"(?:\+\d{1,3}[- ]?)?"
    r"(?:\d{2,4}(?:[-－]\d{3,8}){2,3}|1\d\d \d{4} \d{4}|1\d{10}|0\d{2,3}[-－]\d{7,8})(?!\d)",
    "clock": r"\d\d?(?:[:：]\d\d){1,2}(?![\d:：]?\d)",
    "number": r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?[%％]?|\d++(?:[:：.．/]\d++)*+(?:[%％‰]|(?!\p{Latin}))",
    "latin": rf"(?:{_LETTER})++(?:['’_&-](?:{_LETTER})++)*+(?!-?\d)",
    "code": rf"\d++(?:\.\d++)*+{_ALPHANUMERIC}++|{_ALPHANUMERIC}++(?:[-_]{_ALPHANUMERIC}++|(?<=\d)\.\d++)*",
    "emoji": r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X",
}
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
UNBROKEN = regex.compile(
    r"(?=[\d\p{Latin}+#*\p{Extended_Pictographic}\p{Regional_Indicator}])"  # a quick way past Chinese text
    rf"(?:(?P<emoji>{_KEYCAP})|{'|'.join(f'(?P<{name}>{pattern})' for name, pattern in _SHAPES.items())})"
)
"""What no segmenter may cut through. Each shape is a named group."""


@lru_cache(1 << 17)
def mark_kind(form: str) -> MarkKind:
    """The kind of mark that a token is. Several marks merged into one token are punctuation."""
    if form[:1].isalnum():
        return MarkKind.NONE
    if match := MARK.fullmatch(form):
        return MarkKind.SOUND if match["sound"] else MarkKind.PUNCTUATION
    return MarkKind.NONE if MARK.sub("", form).strip() else MarkKind.PUNCTUATION


@lru_cache(1 << 17)
def shape(form: str) -> Shape | None:
    """What the whole token looks like, as 19:00 looks like a clock time. None for words and marks."""
    match = UNBROKEN.match(form)
    return next(name for name in _SHAPES if match[name]) if match and match.end() == len(form) else None


class TokenRules:
    """What a lexicon says about marks: once it lists one of a kind, the project tags that kind.

    A mark is *bare* if it has no tags and needs none. Models never see it, and it counts as no word.
    """

    def __init__(self, forms: Collection[str] = ()) -> None:
        self.unusual = frozenset(filterfalse(str.isalpha, forms))
        """The listed forms that hold anything but letters and Chinese characters."""
        tagged = set(map(mark_kind, self.unusual))
        self.bare_kinds = frozenset({MarkKind.PUNCTUATION, MarkKind.SOUND} - tagged)

    def needs_no_tag(self, form: str) -> bool:
        return mark_kind(form) in self.bare_kinds

    def is_bare(self, turn: Turn, index: int) -> bool:
        return turn.words[index].status < Status.UNCHECKED and self.needs_no_tag(turn.form(index))

    def unconfirmed(self, turn: Turn) -> list[int]:
        """The indices of the words that still need a tag confirmed. A turn with none is finished."""
        return [n for n, word in enumerate(turn.words) if not word.confirmed and not self.is_bare(turn, n)]

    def is_finished(self, turn: Turn) -> bool:
        """Whether no word is `unconfirmed`. It stops at the first that is, however long the turn."""
        return all(word.confirmed or self.is_bare(turn, n) for n, word in enumerate(turn.words))

    def skipping_bare(
        self, turns: Sequence[Turn], compute: Callable[[Sequence[Turn]], Sequence[Sequence[T]]], blank: T
    ) -> list[list[T]]:
        """Computes a value for each word as if there were no bare marks, and gives those `blank`."""
        bare = [self._bare_indices(turn) for turn in turns]
        spoken = [_without(turn, marks) if marks else turn for turn, marks in zip(turns, bare, strict=True)]
        computed = iter(compute([turn for turn in spoken if turn.words]))
        results = [list(next(computed)) if turn.words else [] for turn in spoken]
        for values, marks in zip(results, bare, strict=True):
            for index in marks:
                values.insert(index, blank)
        return results

    def _bare_indices(self, turn: Turn) -> list[int]:
        text = turn.text
        if not self.bare_kinds or text.isalnum():
            return []
        return [
            n for n, word in enumerate(turn.words) if not text[word.start].isalnum() and self.is_bare(turn, n)
        ]


def _without(turn: Turn, indices: Sequence[int]) -> Turn:
    left_out = set(indices)
    words = tuple(word for index, word in enumerate(turn.words) if index not in left_out)
    return turn._replace(words=words, phrases=(), complete=False)
