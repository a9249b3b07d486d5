"""Reads ELAN's annotation documents.

pympi fails on times with decimals and on some tiers that depend on aligned ones, so the XML is read here.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document
from hualun.core.formats.tiers import tier_reading, vocabularies
from hualun.core.formats.tiers.tier import Interval, Tier, Timeline, milliseconds
from hualun.core.formats.tiers.tier_source import TierSource
from hualun.core.i18n import tr
from hualun.core.progress import stage, tracked

UNTIMED = "hualun-untimed"
"""A property of the files that we write: the spans that were made up, since ELAN needs times."""

_ID = re.compile(r"""ANNOTATION_ID\s*=\s*["']([^"'<]*)""")
_NOBODY = ("", "***", "unknown")
"""What ELAN's importers put for a missing participant."""


class _Annotation(NamedTuple):
    """An annotation as the file has it: between two time slots, or referring to a parent."""

    id: str
    text: str
    start_slot: str
    end_slot: str
    parent: str
    previous: str


def recognises(text: str) -> bool:
    return "<ANNOTATION_DOCUMENT" in text[:2000]


def read(text: str, document: Document) -> None:
    root = _load(text)
    made_up = root.find(f"HEADER/PROPERTY[@NAME='{UNTIMED}']")
    with stage(0, 0.4):
        tiers = _TierReader(root, _lines(text), made_up, document).tiers()
    if not tiers:
        raise HualunError(tr("this is not an ELAN file, or it has no tiers"))
    dialogs = None
    if made_up is not None:
        dialogs = next((tier for tier in tiers if tier.type == "dialog"), Tier("", ()))
        tiers = [t._replace(parent="") if t.parent == dialogs.name else t for t in tiers if t is not dialogs]
    recording, origin = _recording([link.attrib for link in root.iterfind("HEADER/MEDIA_DESCRIPTOR")])
    source = TierSource("elan", origin, vocabularies=vocabularies.read(root))
    del root
    with stage(0.4, 1):
        tier_reading.read(tiers, dialogs, recording, source, document)


def _load(text: str) -> Element:
    # Without a document type there are no entities, to expand or to fetch.
    if (at := text.find("<!DOCTYPE")) >= 0:
        raise InputError(tr("an ELAN file has no DOCTYPE; take this one out"), text.count("\n", 0, at) + 1)
    try:
        # The declared encoding is past, and blank lines before the declaration would be an error.
        return fromstring(re.sub(r"\A\s*<\?xml[^>]*>", lambda m: "\n" * m[0].count("\n"), text))
    except ParseError as error:
        raise InputError(tr("the XML is broken here"), error.position[0]) from error


def _lines(text: str) -> dict[str, int]:
    """The line of each annotation, by its id."""
    lines, line, at = {}, 1, 0
    for match in _ID.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        lines[match[1]] = line
    return lines


def _time(text: str) -> int:
    try:
        return milliseconds(float(text))
    except (ArithmeticError, ValueError) as error:
        raise HualunError(tr("this ELAN file is damaged ({reason})", reason=error)) from error


def _recording(media: Sequence[Mapping[str, str]]) -> tuple[str, int]:
    """The link to the recording, and its time origin. Sound comes before video, a relative link first."""
    for link in sorted(media, key=lambda link: not link.get("MIME_TYPE", "").startswith("audio")):
        path = unquote(link.get("RELATIVE_MEDIA_URL") or link.get("MEDIA_URL", "")).removeprefix("file:")
        return path, _time(link.get("TIME_ORIGIN") or "0")
    return "", 0


class _TierReader:
    """Gives each annotation its parent and its times. Those without any share out their parent's."""

    def __init__(
        self, root: Element, lines: Mapping[str, int], made_up: Element | None, document: Document
    ) -> None:
        self._root, self._lines, self._document = root, lines, document
        self._ours = made_up is not None
        self._made_up = set((made_up.text or "").split()) if made_up is not None else set()
        self._types = {
            each.get("LINGUISTIC_TYPE_ID"): each.attrib for each in root.iterfind("LINGUISTIC_TYPE")
        }
        self._times: dict[str, int] = {}
        self._unaligned: dict[str, int] = {}
        """For each slot without a time, that of the slot before it."""
        last = 0
        for slot in root.iterfind("TIME_ORDER/TIME_SLOT"):
            if value := slot.get("TIME_VALUE"):
                self._times[slot.get("TIME_SLOT_ID", "")] = last = _time(value)
            else:
                self._unaligned[slot.get("TIME_SLOT_ID", "")] = last
        self._read: dict[str, Tier] = {}

    def tiers(self) -> list[Tier]:
        elements = self._root.findall("TIER")
        names = [element.get("TIER_ID", "") for element in elements]
        under: dict[str | None, list[Element]] = defaultdict(list)
        for element in elements:
            under[element.get("PARENT_REF") or None].append(element)
        order = under.pop(None, [])
        for element in order:  # parents first
            order += under.pop(element.get("TIER_ID", ""), [])
        if under or len(set(names)) < len(names):
            reason = next(iter(under), None) or next(name for name in names if names.count(name) > 1)
            raise HualunError(tr("the tier {name} is missing or is there twice", name=reason))
        for element in tracked(order):
            self._read[element.get("TIER_ID", "")] = self._tier(element)
        return [self._read[name] for name in names]

    def _tier(self, element: Element) -> Tier:
        annotations = [
            _Annotation(
                each.get("ANNOTATION_ID", ""),
                each.findtext("ANNOTATION_VALUE", "").strip(),
                each.get("TIME_SLOT_REF1", ""),
                each.get("TIME_SLOT_REF2", ""),
                each.get("ANNOTATION_REF", ""),
                each.get("PREVIOUS_ANNOTATION", ""),
            )
            for each in element.iterfind("ANNOTATION/*")
        ]
        parent, type_name = element.get("PARENT_REF", ""), element.get("LINGUISTIC_TYPE_REF", "")
        above = self._read[parent].intervals if parent else ()
        about = self._types.get(type_name, {})
        if self._ours:
            type_name = type_name.partition(vocabularies.TYPE_JOINT)[0]
        referring = any(each.parent for each in annotations)
        if constraint := about.get("CONSTRAINTS"):
            subdivides = constraint != "Symbolic_Association"
        else:
            subdivides = not referring or any(each.previous for each in annotations)
        participant = element.get("PARTICIPANT")
        if self._ours:  # ELAN drops an empty participant when it saves
            participant = participant or ("" if type_name == "utterance" else None)
        elif participant in _NOBODY:
            participant = None
        return Tier(
            element.get("TIER_ID", ""),
            self._referring(annotations, above) if referring else self._aligned(annotations, above),
            participant,
            parent,
            type_name,
            subdivides=bool(parent) and subdivides,
            vocabulary="CONTROLLED_VOCABULARY_REF" in about,
        )

    def _missing(self, annotation: _Annotation, name: str) -> None:
        with self._document.line():
            problem = tr("this annotation refers to {name}, which is not there", name=name)
            raise InputError(problem, self._lines.get(annotation.id, 1))

    def _referring(self, annotations: Sequence[_Annotation], above: Sequence[Interval]) -> list[Interval]:
        parents = {interval.id: interval for interval in above}
        groups: dict[str, list[_Annotation]] = defaultdict(list)
        for annotation in _in_order(annotations):
            if annotation.parent in parents and annotation.id != annotation.parent:
                groups[annotation.parent].append(annotation)
            else:
                self._missing(annotation, annotation.parent)
        intervals = []
        for key, group in groups.items():
            parent = parents[key]
            edges = _evenly(parent.start, parent.end, len(group))
            timed = parent.timed and len(group) == 1
            intervals += [
                Interval(edges[n], edges[n + 1], each.text, self._lines.get(each.id, 1), timed, each.id, key)
                for n, each in enumerate(group)
            ]
        return intervals

    def _aligned(self, annotations: Sequence[_Annotation], above: Sequence[Interval]) -> list[Interval]:
        self._place_unaligned(annotations)
        parents, intervals = Timeline((interval, interval.id) for interval in above), []
        for each in annotations:
            slots = each.start_slot, each.end_slot
            times = [self._times.get(slot, self._unaligned.get(slot)) for slot in slots]
            if times[0] is None or times[1] is None:
                self._missing(each, slots[times.index(None)])
                continue
            start, end = times[0], max(times[0], times[1])
            timed = self._unaligned.keys().isdisjoint(slots) and f"{start}-{end}" not in self._made_up
            interval = Interval(start, end, each.text, self._lines.get(each.id, 1), timed, each.id)
            intervals.append(interval._replace(parent=parents.at(interval) or "") if above else interval)
        return intervals

    def _place_unaligned(self, annotations: Sequence[_Annotation]) -> None:
        """Spreads each chain of slots without times between the two slots that have them."""
        following = {each.start_slot: each.end_slot for each in annotations}
        for first in [slot for slot in following if slot in self._times]:
            chain = [following.pop(first)]
            while chain[-1] in self._unaligned and chain[-1] not in self._times and chain[-1] in following:
                chain.append(following.pop(chain[-1]))
            if len(chain) > 1 and chain[-1] in self._times:
                edges = _evenly(self._times[first], self._times[chain[-1]], len(chain))
                self._times |= zip(chain, edges[1:], strict=True)


def _evenly(start: int, end: int, parts: int) -> list[int]:
    return [start + (end - start) * n // parts for n in range(parts + 1)]


def _in_order(annotations: Sequence[_Annotation]) -> list[_Annotation]:
    """The annotations, each after the one that it names as its previous."""
    following = {a.previous: a for a in annotations if a.previous}
    ordered = []
    for first in (a for a in annotations if not a.previous):
        ordered.append(first)
        while after := following.pop(ordered[-1].id, None):
            ordered.append(after)
    return ordered if len(ordered) == len(annotations) else list(annotations)
