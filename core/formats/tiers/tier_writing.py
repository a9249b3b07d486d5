"""Lays dialogs out as tiers: one for each speaker, with words, tags, notes and layers under it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

from hualun.core.formats.document import ExportContents, exported_words
from hualun.core.formats.layer_cells import cell_text, guessed_kind, unchecked_layers
from hualun.core.formats.layer_columns import cell_value
from hualun.core.formats.text.tokens import UNSEGMENTED
from hualun.core.formats.tiers.speech_tiers import TIMED_WORDS
from hualun.core.formats.tiers.tier import Interval, Tier
from hualun.core.formats.tiers.tier_names import KEPT, layer_type, role_of
from hualun.core.formats.tiers.tier_source import TierSource, name_key
from hualun.core.progress import tracked
from hualun.core.tags import LayerDefinition
from hualun.core.tokens import mark_kind
from hualun.core.turns import Dialog, Status, Turn

_MADE_UP_MS = 1000


class _TierKey(NamedTuple):
    """Identifies a tier that is being written."""

    holds: str
    """A role, a layer's name, or the name of a tier that was kept."""
    type: str
    speaker: str | None = None
    lane: int = 0
    """Intervals that overlap need tiers of their own."""
    parent: "_TierKey | None" = None

    def child(self, holds: str, type: str = "") -> "_TierKey":
        return _TierKey(holds, type or holds, self.speaker, self.lane, self)


_DIALOGS = _TierKey("dialog", "dialog")


def tiers_of(contents: ExportContents, for_praat: bool) -> list[Tier]:
    """The dialogs' tiers, each with its role or its layer's kind as its type.

    A file has one timeline, so the dialogs lie end to end on it. For Praat, every word has an interval on
    each tier about words, and names have to say what types and properties say in ELAN.
    """
    builder = _TierBuilder(contents, for_praat)
    for dialog in tracked([dialog for dialog in contents.dialogs if dialog.turns]):
        builder.add_dialog(dialog)
    return builder.tiers()


class _TierBuilder:
    """Gathers the intervals of each tier."""

    def __init__(self, contents: ExportContents, for_praat: bool) -> None:
        self._contents, self._for_praat = contents, for_praat
        self._timed_words = holds_word_times(contents.dialogs)
        self._intervals: dict[_TierKey, list[Interval]] = defaultdict(list)
        self._names: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        self._ids = map("a{}".format, count(1))
        self._offset = 0
        self._ends: dict[_TierKey, int] = {}
        self._spare: dict[_TierKey, list[tuple[int, int]]] = defaultdict(list)

    def add_dialog(self, dialog: Dialog) -> None:
        source, start = TierSource.of(dialog), self._offset
        if source.format == "textgrid" or not self._for_praat:
            self._names = {**source.names, **self._names}
            self._spellings = dict(source.spellings)
        if self._for_praat and len(self._contents.dialogs) == 1:
            self._offset = source.time_origin  # Praat's times are those of the sound
        spans = _spans(dialog.turns)
        fields = {(each.speaker, each.layer): each.value for each in dialog.fields}
        for turn, span in zip(dialog.turns, spans, strict=True):
            key, utterance = self._add_aligned(
                _TierKey("utterance", "utterance", turn.speaker), *span, turn.text, has_span(turn)
            )
            self._add_turn(turn, dialog, key, utterance)
            for layer in self._layers("speaker"):
                self._add(
                    key.child(layer.name, layer_type("speaker")),
                    utterance,
                    fields.pop((turn.speaker, layer.name), ""),
                )
        for tier in source.kept:
            self._add_kept(tier, from_praat=source.format == "textgrid")
            spans += [(each.start, max(each.end, each.start + 1)) for each in tier.intervals]
        self._offset += max(end for _, end in spans)
        self._intervals[_DIALOGS].append(whole := Interval(start, self._offset, dialog.title, id=self._id()))
        for layer in self._layers("dialog"):
            self._add(
                _DIALOGS.child(layer.name, layer_type("dialog")), whole, fields.get(("", layer.name), "")
            )

    def _add_kept(self, tier: Tier, from_praat: bool) -> None:
        # Under its bare name, a tier from ELAN or of single characters could be read back as speech or words.
        mistakable = (
            not from_praat or role_of(tier.name) == "words" or all(len(i.text) == 1 for i in tier.intervals)
        )
        name = tier.name + KEPT if self._for_praat and mistakable else tier.name
        points = self._for_praat and all(each.start == each.end for each in tier.intervals)
        for each in tier.intervals:
            end = each.end if points else max(each.end, each.start + 1)
            self._add_aligned(_TierKey(name, "other", tier.participant), each.start, end, each.text)

    def _id(self) -> str:
        return next(self._ids)

    def _layers(self, *kinds: str) -> Iterator[LayerDefinition]:
        return (layer for layer in self._contents.tags.layers.values() if layer.kind in kinds)

    def _add_aligned(
        self, key: _TierKey, start: int, end: int, text: str, timed: bool = True
    ) -> tuple[_TierKey, Interval]:
        interval = Interval(self._offset + start, self._offset + end, text, timed=timed, id=self._id())
        key = key._replace(lane=self._lane(key, interval))
        self._intervals[key].append(interval)
        return key, interval

    def _lane(self, key: _TierKey, interval: Interval) -> int:
        """A lane for an interval: the first if it is free, or else the one that has been free the longest."""
        if self._ends.get(key, 0) <= interval.start:
            self._ends[key] = interval.end
            return 0
        spare = self._spare[key]
        lane = heappop(spare)[1] if spare and spare[0][0] <= interval.start else len(spare) + 1
        heappush(spare, (interval.end, lane))
        return lane

    def _add(self, key: _TierKey, parent: Interval, text: str) -> None:
        if text:
            self._intervals[key].append(_child(parent.start, parent.end, text, self._id(), parent.id))

    def _add_turn(self, turn: Turn, dialog: Dialog, key: _TierKey, utterance: Interval) -> None:
        unchecked = self._contents.unchecked
        self._add(key.child("number"), utterance, turn.number)
        self._add(key.child("note"), utterance, turn.note)
        if self._for_praat and not utterance.timed:
            self._add(key.child("untimed"), utterance, "yes")
        if any(word.status for word in turn.words):
            self._add_words(turn, dialog, key, utterance)
        for layer in self._layers("label", "text", "span") if turn.annotations else ():
            value = cell_text(cell_value(turn, layer, dialog, unchecked))
            value = self._spellings.get(value, value) if layer.kind == "label" else value
            self._add(key.child(layer.name, layer_type(layer.kind)), utterance, value)
        if unchecked:
            self._add(key.child("unchecked layers"), utterance, unchecked_layers(turn))

    def _add_words(self, turn: Turn, dialog: Dialog, key: _TierKey, utterance: Interval) -> None:
        words = exported_words(turn, self._contents.unchecked)
        if self._timed_words:
            words = [word for word in words if word.start_ms is not None]
        key = key.child("words", TIMED_WORDS if self._timed_words else "words")
        start, end, offset, ids = utterance.start, utterance.end, self._offset, self._ids
        intervals = [_child(start, end, turn.text[w.start : w.end], next(ids), utterance.id) for w in words]
        if self._timed_words:
            intervals = [
                each._replace(start=offset + (word.start_ms or 0), end=offset + (word.end_ms or 0))
                for each, word in zip(intervals, words, strict=True)
            ]
        self._intervals[key] += intervals
        spelled = self._spellings.get
        values = {
            key.child("pos"): [spelled(word.pos, word.pos) if word.status else UNSEGMENTED for word in words],
            key.child("sem"): [spelled(word.sem, word.sem) for word in words],
        }
        if self._contents.unchecked:
            values[key.child("unchecked")] = ["yes" if w.status == Status.UNCHECKED else "" for w in words]
        for layer in self._layers("word") if turn.annotations else ():
            texts = cell_value(turn, layer, dialog, self._contents.unchecked) or ()
            by_start = dict(zip((word.start for word in turn.words), texts, strict=False))
            values[key.child(layer.name, layer_type("word"))] = [by_start.get(w.start, "") for w in words]
        for child, own in values.items():
            if any(own):
                self._intervals[child] += [
                    _child(word.start, word.end, text, next(ids), word.id)
                    for word, text in zip(intervals, own, strict=True)
                    if text or self._for_praat
                ]

    def tiers(self) -> list[Tier]:
        """The tiers, each speaker's together and each after its parent."""
        under: dict[_TierKey | None, list[_TierKey]] = defaultdict(list)
        for key in sorted(self._intervals, key=lambda key: (key == _DIALOGS, key.type == "other")):
            under[key.parent].append(key)
        names: dict[_TierKey | None, str] = {None: ""}
        tiers, waiting = [], under[None][::-1]
        while waiting:
            first = name = self._name(key := waiting.pop())
            for number in count(2):
                if name not in names.values():
                    break
                name = f"{first}@{number}"
            names[key] = name
            tiers.append(Tier(name, self._intervals[key], key.speaker, names[key.parent], key.type))
            waiting += under[key][::-1]
        return tiers

    def _name(self, key: _TierKey) -> str:
        """A tier's name in the file that it came from, or else one such as `pos@A`."""
        is_layer, name = key.type.endswith(" layer"), key.holds
        if key.type in ("other", "dialog"):
            return name
        if not key.lane and (own := self._names.get(name_key(name, key.speaker or "", is_layer))):
            return own
        if self._for_praat and is_layer and not self._tells_its_kind(key):
            name = f"{name} ({key.type})"
        if key.speaker is None:
            return name
        return f"{name}@{key.speaker}@{key.lane + 1}" if key.lane else f"{name}@{key.speaker}"

    def _tells_its_kind(self, key: _TierKey) -> bool:
        """Whether a reader would take a layer's tier for what it is, by its plain name and its values."""
        role = role_of(key.holds)
        kind = "text" if role == "rendering" else guessed_kind([each.text for each in self._intervals[key]])
        return role in ("", "other", "rendering") and key.type == layer_type(kind)


def _child(start: int, end: int, text: str, id: str, parent: str) -> Interval:
    """An interval that depends on another. There are three a word, so the slow constructor is passed by."""
    return tuple.__new__(Interval, (start, end, text, 0, True, id, parent))


def has_span(turn: Turn) -> bool:
    return turn.start_ms is not None and turn.end_ms is not None and turn.start_ms < turn.end_ms


def holds_word_times(dialogs: Sequence[Dialog]) -> bool:
    """Whether words can go out with their times: all need them, in order and within their turns.

    Only a mark that has nothing on it may lack them. It is then left to the turn's text.
    """
    return all(
        _has_word_times(t) for dialog in dialogs for t in dialog.turns if any(w.status for w in t.words)
    )


def _has_word_times(turn: Turn) -> bool:
    described = {each.start for each in turn.annotations if each.on_word}
    edges = [turn.start_ms or 0]
    for word, form in zip(turn.words, turn.forms, strict=True):
        if (
            word.status
            and word.start_ms is not None
            and word.end_ms is not None
            and word.start_ms < word.end_ms
        ):
            edges += [word.start_ms, word.end_ms]
        elif word.start_ms is not None or any(word.pair) or word.start in described or not mark_kind(form):
            return False
    in_order = all(early <= late for early, late in pairwise([*edges, turn.end_ms or 0]))
    return has_span(turn) and len(edges) > 1 and in_order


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
