"""Reads other programs' JSON and JSON Lines, by finding the turns in it and making them a table."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, split_lines
from hualun.core.formats.tables import mapping, times, turn_rows
from hualun.core.formats.tables.mapping import MappedRow, Records
from hualun.core.formats.tables.table_files import Headings, plain_heading
from hualun.core.i18n import tr
from hualun.core.progress import stage, tracked
from hualun.core.tags import LayerKind

_START = re.compile(
    r'\s*(?:\[\s*)*\{\s*"[^"\n]*"\s*:|\s*(?:\[\s*)+"(?:[^"\\\n]|\\.)*"\s*(?:,\s*"|\]\s*[],\[])'
)
_KEYS = Headings(
    turns="segments messages utterances conversation conversations dialog dialogue log sentences sentenceinfo"
    " chunks transcription transcript body content history lines",
    title="name dialogid dialogueid conversationid sessionid docid key filename file id",
    span="timestamp timestamps time",
    labels="label cats",
)
_TITLE_ORDER = list(_KEYS)
_TITLE, _INDEX = "dialog", "dialog_index"
_MAX_DEPTH = 8


def recognises(text: str) -> bool:
    return bool(_START.match(text[:5000]))


def read(text: str, document: Document) -> None:
    finder = _TurnFinder(document)
    with stage(0, 0.4):
        for line, value in _values(text, document):
            finder.add(value, line)
    if not finder.rows:
        if document.problems:
            return
        raise HualunError(tr("this is JSON, but it holds no list of turns"))
    headings = list(dict.fromkeys(heading for row in finder.rows for heading in row.cells))
    with stage(0.4, 1):
        turn_rows.read([Records(headings, finder.rows, kinds=finder.kinds)], document)
    document.columns.pop(_INDEX, None)
    if finder.unread:
        keys = mapping.as_text(", ".join(list(finder.unread)[:20]))
        document.remarks.append(tr("these keys were not read: {keys}", keys=keys))


def _values(text: str, document: Document) -> Iterator[tuple[int, Any]]:
    """The file's one value, or that of each of its lines."""
    lines = split_lines(text)
    filled = [line.strip() for line in lines if line.strip()]
    whole = [line[0] + line[-1] in ("{}", "[]") for line in filled]
    if not filled or filled[0] in "[{" or (not whole[0] and 2 * sum(whole) <= len(whole)):
        try:
            yield 1, json.loads("\n".join(lines).rstrip(), strict=False)
        except (ValueError, RecursionError) as error:
            raise InputError(tr("the JSON is broken here"), getattr(error, "lineno", 1)) from error
        return
    for number, line in enumerate(tracked(lines), 1):
        if line.strip():
            with document.line():
                try:
                    value = json.loads(line.strip(), strict=False)
                except (ValueError, RecursionError) as error:
                    raise InputError(tr("this line is not one JSON object"), number) from error
                yield number, value


class _TurnFinder:
    """Walks down to the objects that are turns. What holds a list of them is their dialog."""

    def __init__(self, document: Document) -> None:
        self.rows: list[MappedRow] = []
        self.kinds: dict[str, LayerKind] = {}
        self.unread: dict[str, None] = {}
        self._text_keys = {key.lower() for key, role in document.options.columns.items() if role == "text"}
        self._dialogs, self._line = 0, 0

    def add(self, value: Any, line: int) -> None:
        self._line = line
        self._walk(value, {}, 0)

    def _walk(self, value: Any, dialog: Mapping[str, Any], depth: int) -> None:
        if isinstance(value, str):
            self._add_turn({"text": value}, dialog)
        elif depth > _MAX_DEPTH:
            return
        elif isinstance(value, list):
            if value and not isinstance(value[0], list) and not self._lists_of_turns(value[0], depth):
                self._dialogs += 1
                dialog = {**dialog, _INDEX: self._dialogs}
            for item in value:
                self._walk(item, dialog, depth + 1)
        elif isinstance(value, dict):
            if keys := self._lists_of_turns(value, depth):
                self._walk_dialog(value, keys, dialog, depth)
            else:
                self._add_turn(value, dialog)

    def _walk_dialog(
        self, value: dict[str, Any], keys: list[str], outer: Mapping[str, Any], depth: int
    ) -> None:
        dialog = dict(outer)
        rest = {
            key: each for key, each in value.items() if key not in keys and each not in (None, "", [], {})
        }
        titles = [key for key in rest if _KEYS.of(key) == "title" and not isinstance(rest[key], list | dict)]
        if titles:
            dialog[_TITLE] = rest.pop(min(titles, key=lambda key: _TITLE_ORDER.index(plain_heading(key))))
        for key, each in rest.items():
            if isinstance(each, list | dict):
                self.unread[key] = None
            elif not self._is_text_key(key):  # which only repeats the turns
                heading = f"dialog {key}" if mapping.HEADINGS.of(key) else key
                dialog[heading], self.kinds[heading] = each, "dialog"
        for key in keys:
            named = _KEYS.of(key) != "turns" and (len(keys) > 1 or isinstance(value[key], dict))
            self._walk(value[key], {**dialog, _TITLE: key} if named else dialog, depth + 1)

    def _is_text_key(self, key: str) -> bool:
        return key.lower() in self._text_keys or mapping.HEADINGS.of(key) == "text"

    def _has_text(self, value: Any) -> bool:
        return isinstance(value, dict) and any(
            isinstance(v, str) and self._is_text_key(k) for k, v in value.items()
        )

    def _lists_of_turns(self, value: Any, depth: int) -> list[str]:
        """The keys under which an object holds turns or dialogs. A turn has none."""
        if not isinstance(value, dict) or depth > _MAX_DEPTH:
            return []
        nested = {key: each for key, each in value.items() if each and isinstance(each, list | dict)}
        if not nested:
            return []
        has_text = self._has_text(value)
        for key, each in nested.items():
            listed = isinstance(each, list) and _KEYS.of(key) == "turns"
            if listed and (not has_text or self._has_text(each[0])):
                return [key]
        if has_text or any(mapping.HEADINGS.of(key) == "word" for key in value):
            return []
        return [key for key, each in nested.items() if self._holds_turns(each, depth + 1)]

    def _holds_turns(self, value: Any, depth: int) -> bool:
        if not isinstance(value, list):
            return bool(self._lists_of_turns(value, depth))
        if not value or depth > _MAX_DEPTH:
            return False
        is_turn = self._has_text(value[0]) and not _as_span(value[0])
        return is_turn or self._holds_turns(value[0], depth + 1)

    def _add_turn(self, turn: Mapping[str, Any], dialog: Mapping[str, Any]) -> None:
        text = next((v for k, v in turn.items() if isinstance(v, str) and self._is_text_key(k)), "")
        cells = dict(dialog)
        for key, value in turn.items():
            if value is not None and not (isinstance(value, str) and not value.strip()):
                cells |= _cells(mapping.as_text(key), value, text)
                self.kinds.pop(key, None)
        self.rows.append(MappedRow(self._line, cells))


def _cells(key: str, value: Any, text: str) -> dict[str, Any]:
    """A key's value as a table would hold it."""
    if not value or not isinstance(value, list | dict):
        return {key: value}
    if _KEYS.of(key) == "span" and len(value) == 2:
        start, end = value.values() if isinstance(value, dict) else value
        if times.are_offsets([start, end]):
            return {"start": start, "end": end}
    if isinstance(value, dict):
        named = mapping.HEADINGS.of(key) == "speaker" and (value.get("name") or value.get("id"))
        return {key: named or value}
    if _KEYS.of(key) == "labels" and all(isinstance(label, str) for label in value):
        return {key: "+".join(value)}
    spans = [span for item in value if (span := _as_span(item))]
    return {key: [_trimmed(span, text) for span in spans] if len(spans) == len(value) else value}


def _as_span(item: Any) -> list[Any] | None:
    """A span as [start, end, label], from the shapes that doccano and Prodigy write."""
    match item:
        case [int(), int(), str(), *_]:
            return list(item)
        case {"start_offset": int(start), "end_offset": int(end), "label": str(label) | int(label)}:
            return [start, end, str(label)]
        case {"start": int(start), "end": int(end), "label": str(label)}:
            return [start, end, label]
    return None


def _trimmed(span: list[Any], text: str) -> list[Any]:
    """The span in the text once that has lost the white space at its ends."""
    start, end, *rest = span
    if not 0 <= start < end <= len(text):
        return span
    lead = len(text) - len(text.lstrip())
    return [max(start - lead, 0), min(end - lead, len(text.strip())), *rest]
