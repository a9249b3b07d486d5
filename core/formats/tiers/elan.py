"""Reads ELAN's annotation documents."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import unquote

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document
from hualun.core.formats.tiers import speech_tiers
from hualun.core.formats.tiers.speech_tiers import Interval, Tier
from hualun.core.i18n import tr
from hualun.core.progress import stage, tracked

UNTIMED = "hualun-untimed"
"""A property of the files that we write: the spans that were made up, since ELAN needs times."""
DIALOGS = "dialog"
"""The type of the tier that says where each dialog lies."""

_FIELDS = {
    **dict.fromkeys(["pos", "ps", "词性", "詞性"], "pos"),
    **dict.fromkeys(["sem", "语义", "语义类"], "sem"),
    **dict.fromkeys(["note", "notes", "comment", "comments", "备注"], "note"),
    "unchecked": "unchecked",
}
_SCHEMA = 'xmlns:ours="http://www.w3.org/2001/XMLSchema-instance" ours:noNamespaceSchemaLocation=""'
_ID = re.compile(r"""ANNOTATION_ID\s*=\s*["']([^"'<]*)""")


class _Annotation(NamedTuple):
    """An annotation as the file has it: between two time slots, or referring to a parent."""

    id: str
    line: int
    text: str
    slots: tuple[str, str] | None = None
    parent: str = ""
    previous: str = ""


class _ElanTier(NamedTuple):
    """A tier as the file has it: its XML attributes and its annotations."""

    about: Mapping[str, str]
    annotations: list[_Annotation]


class _ElanFile(NamedTuple):
    """The parts of an ELAN file that are read."""

    slots: Mapping[str, int | None]
    tiers: Mapping[str, _ElanTier]
    media: Sequence[Mapping[str, str]]
    untimed: str | None


def _load(text: str) -> Any:
    from pympi.Elan import Eaf

    # Without a document type there are no entities, to expand or to fetch.
    if (at := text.find("<!DOCTYPE")) >= 0:
        raise InputError(tr("an ELAN file has no DOCTYPE; take this one out"), text.count("\n", 0, at) + 1)
    # pympi reads only from a path, and only a file that names its schema. The declared encoding is past.
    text = re.sub(r"\A\s*<\?xml[^>]*>", lambda match: "\n" * match[0].count("\n"), text)
    if "noNamespaceSchemaLocation" not in text:
        text = text.replace("<ANNOTATION_DOCUMENT", f"<ANNOTATION_DOCUMENT {_SCHEMA}", 1)
    with TemporaryDirectory() as folder:
        Path(folder, "copy").write_bytes(text.encode())
        try:
            return Eaf(Path(folder, "copy"), suppress_version_warning=True)
        except Exception as error:  # which is what pympi raises
            if position := getattr(error.__context__, "position", None):
                raise InputError(tr("the XML is broken here"), position[0]) from error
            raise HualunError(tr("this ELAN file is damaged ({reason})", reason=error)) from error


def _parse(text: str) -> _ElanFile:
    eaf, line, at = _load(text), 1, 0
    lines: dict[str, int] = defaultdict(lambda: 1)
    for match in _ID.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        lines[match[1]] = line
    found = {}
    for name, (aligned, referring, about, _) in tracked(eaf.tiers.items()):
        annotations = [
            _Annotation(key, lines[key], value, (start_slot, end_slot))
            for key, (start_slot, end_slot, value, _) in aligned.items()
        ]
        annotations += [
            _Annotation(key, lines[key], value, parent=parent, previous=previous or "")
            for key, (parent, value, previous, _) in referring.items()
        ]
        found[name] = _ElanTier(about, annotations)
    untimed = next((value or "" for key, value in eaf.properties if key == UNTIMED), None)
    return _ElanFile(eaf.timeslots, found, eaf.media_descriptors, untimed)


def recognises(text: str) -> bool:
    return "<ANNOTATION_DOCUMENT" in text[:2000]


def read(text: str, document: Document) -> None:
    with stage(0, 0.6):
        parsed = _parse(text)
    if not parsed.tiers:
        raise HualunError(tr("this is not an ELAN file, or it has no tiers"))
    found = _tiers(parsed, document)
    ours = parsed.untimed is not None
    dialogs = next((tier.intervals for tier in found if ours and tier.type == DIALOGS), ())
    with stage(0.6, 1):
        turns = speech_tiers.turns_of(
            [tier for tier in found if not (ours and tier.type == DIALOGS)], document, ours
        )
    # Dialogs lie end to end, and each one's times count from its own start.
    started, offset = -1, 0
    for interval, turn in turns:
        if (index := max(0, bisect_right(dialogs, interval.start, key=lambda d: d.start) - 1)) != started:
            title, started = dialogs[index].text.strip() if dialogs else "", index
            offset = dialogs[index].start if index else 0
            document.start_dialog(title, _recording(parsed.media))
        if offset and turn.start_ms is not None and turn.end_ms is not None:
            turn = turn._replace(start_ms=turn.start_ms - offset, end_ms=turn.end_ms - offset)
        with document.line():
            document.add_turn(turn, interval.line)


def _recording(media: Sequence[Mapping[str, str]]) -> str:
    """The link to the recording: sound before video, and the relative link before the absolute one."""
    for link in sorted(media, key=lambda link: not link.get("MIME_TYPE", "").startswith("audio")):
        return unquote(link.get("RELATIVE_MEDIA_URL") or link.get("MEDIA_URL", "")).removeprefix("file:")
    return ""


def _tiers(parsed: _ElanFile, document: Document) -> list[Tier]:
    """Each tier with its annotations' times, and with what its dependent tiers say of them."""
    under: dict[str, list[str]] = defaultdict(list)
    for name, tier in parsed.tiers.items():
        under[tier.about.get("PARENT_REF", "")].append(name)
    order = list(under[""])
    for name in order:  # parents first; a tier whose parent is missing is never reached
        order += under[name] if name else []
    times = _Times(parsed)
    intervals: dict[str, list[tuple[_Annotation, Interval]]] = {}
    for name in order:
        values: dict[str, dict[str, str]] = {role: {} for role in _FIELDS.values()}
        for child in under[name] if name else ():
            if role := _role(child, parsed.tiers[child]):
                values[role] |= {a.parent: a.text.strip() for a in parsed.tiers[child].annotations}
        intervals[name] = made = []
        for a in () if _role(name, parsed.tiers[name]) else _in_order(parsed.tiers[name].annotations):
            with document.line():
                start, end, timed = times.of(a)
                interval = Interval(
                    start,
                    end,
                    a.text,
                    a.line,
                    pos=values["pos"].get(a.id, ""),
                    sem=values["sem"].get(a.id, ""),
                    note=values["note"].get(a.id, ""),
                    timed=timed,
                    unchecked=a.id in values["unchecked"],
                )
                made.append((a, interval))
    found = []
    for name in order:
        about, own = parsed.tiers[name].about, intervals[name]
        worded = [
            n
            for n in under[name]
            if name and speech_tiers.kind_of(_label(n, parsed)) == "words" and intervals[n]
        ]
        found.append(
            Tier(
                name,
                _with_words(own, intervals[worded[0]]) if worded else [interval for _, interval in own],
                about.get("PARTICIPANT") or (None if parsed.untimed is None else ""),
                about.get("PARENT_REF", ""),
                about.get("LINGUISTIC_TYPE_REF", ""),
            )
        )
    return found


def _label(name: str, parsed: _ElanFile) -> str:
    return f"{parsed.tiers[name].about.get('LINGUISTIC_TYPE_REF', '')} {name}"


def _role(name: str, tier: _ElanTier) -> str:
    """Which field of its parent a dependent tier holds, if any."""
    if "PARENT_REF" not in tier.about:
        return ""
    names = [tier.about.get("LINGUISTIC_TYPE_REF", ""), *re.findall(r"[^\W_]+", name.partition("@")[0])]
    return next((_FIELDS[word.lower()] for word in names if word.lower() in _FIELDS), "")


def _in_order(annotations: Sequence[_Annotation]) -> list[_Annotation]:
    """The annotations, each after the one that it names as its previous."""
    following = {a.previous: a for a in annotations if a.previous}
    ordered = []
    for first in (a for a in annotations if not a.previous):
        ordered.append(first)
        while after := following.pop(ordered[-1].id, None):
            ordered.append(after)
    return ordered if len(ordered) == len(annotations) else list(annotations)


def _with_words(
    utterances: Sequence[tuple[_Annotation, Interval]], words: Sequence[tuple[_Annotation, Interval]]
) -> list[Interval]:
    """The utterances with their words. A word names its utterance, or lies within its times."""
    named: dict[str, list[Interval]] = defaultdict(list)
    for annotation, word in words:
        if annotation.parent:
            named[annotation.parent].append(word._replace(timed=False))
    aligned = sorted((word for annotation, word in words if annotation.slots), key=lambda word: word.start)
    return [i._replace(words=named.get(a.id) or speech_tiers.within(aligned, i)) for a, i in utterances]


class _Times:
    """Finds each annotation's times, from its slots or from its parent."""

    def __init__(self, parsed: _ElanFile) -> None:
        self._made_up = set((parsed.untimed or "").split())
        self._slots: dict[str, tuple[int, bool]] = {}
        self._known: dict[str, tuple[int, int, bool]] = {}
        last = 0
        for name, value in parsed.slots.items():  # a slot without a time follows the one before it
            last = last if value is None else min(max(0, value), 2**62)
            self._slots[name] = last, value is not None

    def of(self, annotation: _Annotation) -> tuple[int, int, bool]:
        """Its start and end, and whether they are real."""
        try:
            if annotation.slots:
                (start, started), (end, ended) = (self._slots[slot] for slot in annotation.slots)
                times = start, end, started and ended and f"{start}-{end}" not in self._made_up
            else:
                times = self._known[annotation.parent]
        except KeyError as error:
            problem = tr("this annotation refers to {name}, which is not there", name=error.args[0])
            raise InputError(problem, annotation.line) from error
        self._known[annotation.id] = times
        return times
