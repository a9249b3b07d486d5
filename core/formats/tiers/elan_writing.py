"""Writes an ELAN document: a tier for each speaker, with words, tags and notes under it.

pympi searches a tier for each annotation that it adds and builds the whole tree, so the text is written here.
"""

import mimetypes
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from heapq import heappop, heappush
from html import escape
from itertools import count
from urllib.parse import quote

from hualun.core.errors import HualunError
from hualun.core.formats.document import NOT_XML, ExportContents, exported_words
from hualun.core.formats.text.tokens import UNSEGMENTED
from hualun.core.formats.tiers.elan import DIALOGS, UNTIMED
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.turns import Status, Turn

_TYPES = {
    DIALOGS: "",
    "utterance": "",
    "words": "Symbolic_Subdivision",
    "pos": "Symbolic_Association",
    "sem": "Symbolic_Association",
    "unchecked": "Symbolic_Association",
    "note": "Symbolic_Association",
}
_PARENTS = {"words": "utterance", "pos": "words", "sem": "words", "unchecked": "words", "note": "utterance"}
_MADE_UP_MS = 1000


def _xml(text: str) -> str:
    if found := NOT_XML.search(text):
        raise HualunError(
            tr("ELAN cannot hold the character {character!r} in {text!r}", character=found[0], text=text[:40])
        )
    return escape(text).replace("\t", "&#9;").replace("\r", "&#13;")


class _TierBuilder:
    """Gathers the annotations of each tier as XML, and the times that they refer to."""

    def __init__(self, unchecked: bool) -> None:
        self._unchecked = unchecked
        self.ids = count(1)
        self.times: list[int] = []
        self.made_up: list[str] = []
        self.tiers: dict[tuple[str, int], dict[str, list[str]]] = {}
        """By speaker and lane, and then by type. A speaker's overlapping turns need lanes of their own."""
        self.dialogs: list[str] = []
        self._ends: dict[str, int] = {}
        self._spare: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._xml = cache(_xml)

    def aligned(self, into: list[str], start: int, end: int, text: str) -> int:
        self.times += [start, end]
        into.append(
            f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{(key := next(self.ids))}"'
            f' TIME_SLOT_REF1="ts{len(self.times) - 1}" TIME_SLOT_REF2="ts{len(self.times)}">'
            f"<ANNOTATION_VALUE>{_xml(text)}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
        )
        return key

    def _under(self, into: list[str], parent: int, text: str, previous: int = 0) -> int:
        after = f' PREVIOUS_ANNOTATION="a{previous}"' if previous else ""
        into.append(
            f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a{(key := next(self.ids))}"'
            f' ANNOTATION_REF="a{parent}"{after}>'
            f"<ANNOTATION_VALUE>{self._xml(text)}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
        )
        return key

    def _lane(self, speaker: str, start: int, end: int) -> int:
        """A lane for a turn: the first if it is free, or else the one that has been free the longest."""
        if self._ends.get(speaker, 0) <= start:
            self._ends[speaker] = end
            return 0
        spare = self._spare[speaker]
        lane = heappop(spare)[1] if spare and spare[0][0] <= start else len(spare) + 1
        heappush(spare, (end, lane))
        return lane

    def add(self, turn: Turn, start: int, end: int) -> None:
        tiers = self.tiers.setdefault((turn.speaker, self._lane(turn.speaker, start, end)), defaultdict(list))
        utterance, previous = self.aligned(tiers["utterance"], start, end, turn.text), 0
        if turn.note:
            self._under(tiers["note"], utterance, turn.note)
        for word in exported_words(turn, self._unchecked) if any(word.status for word in turn.words) else ():
            previous = self._under(tiers["words"], utterance, turn.text[word.start : word.end], previous)
            if word.pos or not word.status:
                self._under(tiers["pos"], previous, word.pos or UNSEGMENTED)
            if word.sem:
                self._under(tiers["sem"], previous, word.sem)
            if word.status == Status.UNCHECKED:
                self._under(tiers["unchecked"], previous, "yes")


def has_span(turn: Turn) -> bool:
    return turn.start_ms is not None and turn.end_ms is not None and turn.start_ms < turn.end_ms


def write(contents: ExportContents) -> bytes:
    """Writes the dialogs. A file has one timeline, so they lie end to end on it."""
    writer, offset = _TierBuilder(contents.unchecked), 0
    dialogs = [dialog for dialog in contents.dialogs if dialog.turns]
    for dialog in tracked(dialogs):
        spans = _spans(dialog.turns)
        for turn, (start, end) in zip(dialog.turns, spans, strict=True):
            writer.add(turn, offset + start, offset + end)
            if not has_span(turn):
                writer.made_up.append(f"{offset + start}-{offset + end}")
        length = max(end for _, end in spans)
        writer.aligned(writer.dialogs, offset, offset + length, dialog.title)
        offset += length
    lines = _head(writer, dialogs[0].recording if len(dialogs) == 1 else "")
    for (speaker, lane), tiers in writer.tiers.items():
        owner = f"{_xml(speaker)}@{lane + 1}" if lane else _xml(speaker)
        for kind in filter(tiers.__contains__, _TYPES):
            parent = f' PARENT_REF="{_PARENTS[kind]}@{owner}"' if kind in _PARENTS else ""
            about = (
                f'LINGUISTIC_TYPE_REF="{kind}"{parent} PARTICIPANT="{_xml(speaker)}" TIER_ID="{kind}@{owner}"'
            )
            lines += [f"<TIER {about}>", *tiers[kind], "</TIER>"]
    lines += [f'<TIER LINGUISTIC_TYPE_REF="{DIALOGS}" TIER_ID="{DIALOGS}">', *writer.dialogs, "</TIER>"]
    for kind, constraint in _TYPES.items():
        about = (
            f'CONSTRAINTS="{constraint}" TIME_ALIGNABLE="false"' if constraint else 'TIME_ALIGNABLE="true"'
        )
        lines.append(f'<LINGUISTIC_TYPE GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="{kind}" {about}/>')
    for constraint in dict.fromkeys(filter(None, _TYPES.values())):
        lines.append(f'<CONSTRAINT DESCRIPTION="{constraint.replace("_", " ")}" STEREOTYPE="{constraint}"/>')
    return b"\n".join(map(str.encode, [*lines, "</ANNOTATION_DOCUMENT>\n"]))


def _spans(turns: Sequence[Turn]) -> list[tuple[int, int]]:
    """Each turn's start and end. A turn without times gets some that keep it in its place."""
    limits, limit = [], None
    for turn in reversed(turns):
        limit = turn.start_ms if has_span(turn) else limit and limit - 1
        limits.append(limit)
    spans, end = [], 0
    for turn, limit in zip(turns, reversed(limits), strict=True):
        if turn.start_ms is not None and turn.end_ms is not None and has_span(turn):
            start, end = turn.start_ms, turn.end_ms
        else:
            start = end if limit is None else min(end, limit)
            end = start + _MADE_UP_MS if limit is None else min(start + _MADE_UP_MS, limit + 1)
        spans.append((start, end))
    return spans


def _head(writer: _TierBuilder, recording: str) -> list[str]:
    date = datetime.now().astimezone().isoformat(timespec="seconds")
    kind = mimetypes.guess_type(recording)[0] or "unknown"
    link = quote(recording if recording.startswith(("../", "/")) else f"./{recording}")
    media = f'<MEDIA_DESCRIPTOR MEDIA_URL="file:{link}" MIME_TYPE="{kind}" RELATIVE_MEDIA_URL="{link}"/>'
    slots = sorted(enumerate(writer.times, 1), key=lambda slot: slot[1])
    return [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<ANNOTATION_DOCUMENT AUTHOR="" DATE="{date}" FORMAT="3.0" VERSION="3.0"'
        ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
        ' xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">',
        '<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">',
        *([media] if recording else []),
        f'<PROPERTY NAME="lastUsedAnnotationId">{next(writer.ids) - 1}</PROPERTY>',
        f'<PROPERTY NAME="{UNTIMED}">{" ".join(writer.made_up)}</PROPERTY>',
        "</HEADER>",
        "<TIME_ORDER>",
        *(f'<TIME_SLOT TIME_SLOT_ID="ts{key}" TIME_VALUE="{time}"/>' for key, time in slots),
        "</TIME_ORDER>",
    ]
