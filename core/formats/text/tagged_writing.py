"""Writes tagged, segmented and raw transcripts, as plainly as will read back the same."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from hualun.core.errors import InputError
from hualun.core.formats.document import BOM, Document, ExportContents, exported_words
from hualun.core.formats.text import tagged
from hualun.core.formats.text.escapes import escape, hide
from hualun.core.formats.text.text_lines import NO_SPEAKER, SPEAKER_HEAD
from hualun.core.formats.text.text_style import FEW_LINES, TextStyle, is_tagged_throughout, style_of
from hualun.core.formats.text.titles import title_line
from hualun.core.formats.text.tokens import UNSEGMENTED, item_text
from hualun.core.progress import tracked
from hualun.core.turns import Status, Turn

_IN_RAW = re.compile(r"\\|/(?=[A-Za-z_?])")
_IN_RAW_STRICTLY = re.compile(r"[\\/\s\[(]")
_IN_SPEAKERS = re.compile(r"[\\/\s:：#\[]")
_COLON = re.compile(r"[:：]")
_span_and_tags = attrgetter("start", "end", "pos", "sem", "status")


def write(contents: ExportContents, is_recognised: Callable[[str], bool]) -> bytes:
    """Writes what is confirmed, in a way that an import recognises as tagged text."""
    turns = [turn for dialog in contents.dialogs for turn in dialog.turns]
    for style, bodies in _spellings(turns):
        if _reads_back(turns, bodies, style) and is_recognised(
            text := _text(contents, _lines(turns, bodies))
        ):
            return text.encode()
    return _text(contents, _lines(turns, _tagged_bodies(turns, marked=True))).encode()


def _text(contents: ExportContents, turn_lines: Iterable[str]) -> str:
    lines = iter(turn_lines)
    blocks = ([title_line(dialog.title), *(next(lines) for _ in dialog.turns)] for dialog in contents.dialogs)
    return "\n".join("\n".join(block) + "\n" for block in blocks)


def _spellings(turns: Sequence[Turn]) -> Iterator[tuple[TextStyle, list[str]]]:
    """The ways to write what these turns say, plainest first."""
    statuses = {word.status for turn in turns for word in turn.words}
    if statuses == {Status.SUGGESTED}:
        yield "raw", [escape(turn.text, _IN_RAW) for turn in turns]
        yield "raw", [escape(turn.text, _IN_RAW_STRICTLY) for turn in turns]
    elif statuses == {Status.SEGMENTED}:
        yield "segmented", [body_text(turn, 0) for turn in turns]
    yield "tagged", _tagged_bodies(turns, marked=False)


def _tagged_bodies(turns: Sequence[Turn], marked: bool) -> list[str]:
    tag_count = tags_per_word(turns)
    return [line_id(turn) + body_text(turn, tag_count, marked) for turn in tracked(turns)]


def _reads_back(turns: Sequence[Turn], bodies: Sequence[str], style: TextStyle) -> bool:
    if len(turns) <= FEW_LINES:
        try:
            tagged.read("\n".join(_lines(turns, bodies)), document := Document())
        except InputError:
            return False
        read = [turn for dialog in document.dialogs for turn in dialog.turns]
        return list(map(_as_written, read)) == list(map(_as_written, turns))
    hidden = [hide(body) for body in bodies]
    if style_of(hidden) != style:
        return False
    if style == "tagged":
        return is_tagged_throughout(hidden, style)
    return all(SPEAKER_HEAD.match(hide(_head(speaker))) for speaker in {turn.speaker for turn in turns})


def _as_written(turn: Turn) -> tuple[str, str]:
    return turn.speaker, body_text(turn, 2)


def tags_per_word(turns: Iterable[Turn], unchecked: bool = False) -> int:
    """Two if any word is written with a semantic class, and otherwise one."""
    classes = any(word.sem and (unchecked or word.confirmed) for turn in turns for word in turn.words)
    return 2 if classes else 1


def line_id(turn: Turn) -> str:
    """What stands before the turn's words, if its number is a People's Daily line id."""
    return f"{turn.number}/m " if turn.number and tagged.is_line_id(turn.number) else ""


def body_text(turn: Turn, tag_count: int, marked: bool = False, unchecked: bool = False) -> str:
    """The turn's words with so many tags each. See `item_text` for `marked`."""
    items, text, written = [], turn.text, 0
    for start, end, pos, sem, status in map(_span_and_tags, exported_words(turn, unchecked)):
        if start > written and (gap := text[written:start]).strip(" "):
            items.append(escape(gap))
        form, written = text[start:end], end
        items.append(_item(form, pos, sem, tag_count, marked) if status else f"{escape(form)}/{UNSEGMENTED}")
    return " ".join(items)


def grouped_text(turn: Turn, items: Iterable[str]) -> str:
    """The items of a turn's words, with its line id and its groups, as in `[项目/n 小组/n]nt`."""
    grouped = list(items)
    for phrase in reversed(turn.phrases):  # an inner group closes first
        grouped[phrase.start] = f"[{grouped[phrase.start]}"
        grouped[phrase.end - 1] += f"]{phrase.label}"
    return line_id(turn) + " ".join(grouped)


@lru_cache(maxsize=1 << 17)
def _item(form: str, pos: str, sem: str, tag_count: int, marked: bool) -> str:
    return item_text(form, (pos, sem)[:tag_count], marked)


def _lines(turns: Sequence[Turn], bodies: Sequence[str]) -> list[str]:
    if any(turn.speaker for turn in turns):
        return [_head(turn.speaker) + body for turn, body in zip(turns, bodies, strict=True)]
    return list(map(_without_head, bodies))


@lru_cache(maxsize=1 << 10)
def _head(speaker: str) -> str:
    name = f"\\{speaker}" if speaker == NO_SPEAKER else escape(speaker, _IN_SPEAKERS) or NO_SPEAKER
    return f"{name}: "


def _without_head(body: str) -> str:
    """Keeps the start of a line from being taken for a speaker, a title or a byte order mark."""
    if SPEAKER_HEAD.match(hide(body)):
        body = escape(body, _COLON)
    if body.startswith(BOM):
        return f" {body}"
    return f"\\{body}" if body.startswith("#") else body
