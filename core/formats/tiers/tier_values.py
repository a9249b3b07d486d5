"""Puts the values of the tiers that are not speech on turns and words: as tags, notes or layers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from hualun.core import layers
from hualun.core.formats.document import Document
from hualun.core.formats.text.tokens import UNSEGMENTED
from hualun.core.formats.tiers.speech_tiers import TierRoles
from hualun.core.formats.tiers.tier import NO_VALUE, Interval, Tier, likeness, unjoined
from hualun.core.formats.tiers.tier_names import stated_kind
from hualun.core.formats.tiers.tier_source import name_key
from hualun.core.formats.tiers.utterances import SAME_TIME, TierTarget, Utterance, Utterances
from hualun.core.progress import tracked
from hualun.core.tags import LayerKind
from hualun.core.turns import Status, Turn, Word

_MOST = 0.8
"""A tier is about turns, or about words, if this share of its intervals are."""
_EDGE_MS = 50
"""How far from a word's edge a span may start or end."""
_TAG_ROLES = ("pos", "sem", "unchecked")
_TURN_ROLES = ("note", "number", "untimed", "unchecked layers")


class LayerValue(NamedTuple):
    """A turn's value in a layer, as `LayerCells` takes it."""

    heading: str
    kind: LayerKind | None
    value: Any
    line: int


class _Placed(NamedTuple):
    """An interval with what it is about."""

    interval: Interval
    target: TierTarget


class TierValues:
    """Reads each tier that is not speech. What fits no turn or word is kept as it is."""

    def __init__(self, roles: TierRoles, utterances: Utterances, document: Document) -> None:
        self._roles, self._utterances = roles, utterances
        self.layers: dict[Utterance, list[LayerValue]] = defaultdict(list)
        self.unchecked_layers: dict[Utterance, str] = {}
        self.names: dict[str, str] = {}
        """Each tier's name in the file, by `name_key`."""
        self.spellings: dict[str, str] = {}
        self.kept: list[Tier] = []
        self.retimed: list[str] = []
        """The tiers whose intervals lay a little off the turns or words that they now belong to."""
        for tier in tracked(list(roles.tiers.values())):
            if tier.name in utterances.used:
                self._name_speech(tier)
                left = utterances.unused.get(tier.name, [])
            elif document.options.layer_kinds.get(heading := roles.heading(tier)) == "skip":
                document.layer_columns[heading], left = "skip", []
            else:
                left = self._read(tier)
            if left:
                self.kept.append(Tier(tier.name, left, tier.participant))

    def _name_speech(self, tier: Tier) -> None:
        worded = {each.speaker for each in self._utterances.all if each.word_tier == tier.name}
        self._name(tier, "words", worded)
        if not worded and not self._utterances.unused.get(tier.name):
            spoken = {each.speaker for each in self._utterances.all if each.tier is tier}
            self._name(tier, "utterance", spoken, shared=spoken != {self._roles.speaker(tier)})

    def _name(
        self, tier: Tier, holds: str, speakers: set[str], layer: bool = False, shared: bool = False
    ) -> None:
        """Notes a tier's name. One that several speakers share will go out once for each."""
        for speaker in speakers:
            name = f"{tier.name}@{speaker}" if shared or len(speakers) > 1 else tier.name
            self.names.setdefault(name_key(holds, speaker, layer), name)

    def _read(self, tier: Tier) -> list[Interval]:
        """Gives the tier's values to turns or words, and returns the intervals that fit none."""
        intervals, owner = self._roles.filled[tier.name], self._roles.owner(tier)
        targets = ((interval, self._utterances.target(interval, owner)) for interval in intervals)
        placed = [_Placed(interval, target) for interval, target in targets if target]
        kept_before = self._roles.ours and tier.type == "other"
        taken = self._take(tier, placed, _MOST * len(intervals)) if placed and not kept_before else []
        if not taken:
            return [interval for interval in tier.intervals if interval.text]
        are_tags = tier.parent and self._roles.roles[tier.name] in _TAG_ROLES and taken[0].target.linked
        if are_tags or tier.vocabulary or stated_kind(tier.type) == "label":
            texts = {each.interval.text for each in taken}
            self.spellings |= {layers.label_name(text): text for text in sorted(texts) if " " in text}
        used = {each.interval for each in taken}
        return [interval for interval in intervals if interval not in used]

    def _take(self, tier: Tier, placed: list[_Placed], enough: float) -> list[_Placed]:
        role, kind = self._roles.roles[tier.name], stated_kind(tier.type) or stated_kind(tier.name)
        if kind in ("dialog", "speaker"):
            return self._turn_layer(tier, placed, kind)
        if (role in _TAG_ROLES or kind == "word") and (taken := self._on_words(tier, placed)):
            return taken
        if linked := [each for each in placed if each.target.linked]:
            return self._on_words(tier, linked)
        whole = [p for p in placed if likeness(p.interval, p.target.utterance.interval) > SAME_TIME]
        if len(whole) >= enough:
            if any(likeness(p.interval, p.target.utterance.interval) < 1 for p in whole):
                self.retimed.append(tier.name)
            return self._on_turns(tier, whole, kind or ("label" if tier.vocabulary else None))
        if len(worded := [each for each in placed if each.target.word is not None]) >= enough:
            return self._on_words(tier, worded)
        if len(spans := [each for each in placed if _span(each)]) >= enough:
            return self._span_layer(tier, spans)
        if role in ("rendering", "note") or not any(each.interval.timed for each in placed):
            if any(each.interval.timed for each in placed):
                self.retimed.append(tier.name)
            return self._on_turns(tier, placed, "text")
        return []

    def _on_turns(self, tier: Tier, placed: list[_Placed], kind: LayerKind | None) -> list[_Placed]:
        if (role := self._roles.roles[tier.name]) not in _TURN_ROLES:
            return self._turn_layer(tier, placed, kind or ("text" if role == "rendering" else None))
        for utterance, own in _by_utterance(placed).items():
            turn, text = utterance.turn, _text(own)
            if role == "note":
                utterance.turn = turn._replace(note=f"{turn.note}; {text}" if turn.note else text)
            elif role == "number":
                utterance.turn = turn._replace(number=" ".join(text.split()))
            elif role == "untimed":
                utterance.interval = utterance.interval._replace(timed=False)
            else:
                self.unchecked_layers[utterance] = text
        self._name(tier, role, _speakers(placed))
        return placed

    def _turn_layer(self, tier: Tier, placed: list[_Placed], kind: LayerKind | None) -> list[_Placed]:
        self._add_layer(tier, kind, {u: _text(own) for u, own in _by_utterance(placed).items()})
        return placed

    def _span_layer(self, tier: Tier, placed: list[_Placed]) -> list[_Placed]:
        spans = {u: [[*_span(p), p.interval.text] for p in own] for u, own in _by_utterance(placed).items()}
        self._add_layer(tier, "span", spans)
        return placed

    def _add_layer(self, tier: Tier, kind: LayerKind | None, values: dict[Utterance, Any]) -> None:
        heading = self._roles.heading(tier)
        for utterance, value in values.items():
            if any(each.heading == heading for each in self.layers[utterance]):
                heading = tier.name  # two tiers of one speaker differ only in how they name the speaker
            self.layers[utterance].append(LayerValue(heading, kind, value, utterance.interval.line))
        self._name(tier, layers.layer_name(heading), {each.speaker for each in values}, layer=True)

    def _on_words(self, tier: Tier, placed: list[_Placed]) -> list[_Placed]:
        """Takes the intervals that are about one word, or that list a value for each word of a turn."""
        values: dict[Utterance, list[list[str]]] = {}
        taken = []
        for each in placed:
            utterance, word, text = each.target.utterance, each.target.word, each.interval.text
            if word is not None:
                found = [(word, " ".join(unjoined(text)))]
            elif len(texts := unjoined(text)) == len(indices := utterance.word_indices):
                found = [(at, text) for at, text in zip(indices, texts, strict=True) if text != NO_VALUE]
            else:
                continue
            if utterance not in values:
                values[utterance] = [[] for _ in utterance.turn.words]
            for at, text in found:
                values[utterance][at].append(text)
            taken.append(each)
        if (role := self._roles.roles[tier.name]) in _TAG_ROLES and not self._is_named(role, taken):
            for utterance, own in values.items():
                utterance.turn = _with_tags(utterance.turn, role, own)
            self._name(tier, role, _speakers(taken))
        elif taken:
            self._add_layer(tier, "word", {u: list(map(_hyphenated, own)) for u, own in values.items()})
        return taken

    def _is_named(self, role: str, placed: Sequence[_Placed]) -> bool:
        """Whether these turns have a tier of this role already. A second one becomes a layer."""
        return not self._roles.ours and any(name_key(role, name) in self.names for name in _speakers(placed))


def _by_utterance(placed: Sequence[_Placed]) -> dict[Utterance, list[_Placed]]:
    grouped: dict[Utterance, list[_Placed]] = defaultdict(list)
    for each in placed:
        grouped[each.target.utterance].append(each)
    return grouped


def _speakers(placed: Sequence[_Placed]) -> set[str]:
    return {each.target.utterance.speaker for each in placed}


def _text(placed: Sequence[_Placed]) -> str:
    return " ".join(each.interval.text for each in placed)


def _hyphenated(morphemes: Sequence[str]) -> str:
    """The values of a word's morphemes as one, as in a gloss."""
    text = morphemes[0] if morphemes else ""
    for value in morphemes[1:]:
        text += value if text[-1:] in "-=" or value[:1] in "-=" else f"-{value}"
    return text


def _span(placed: _Placed) -> tuple[int, ...]:
    """The range of the text that an interval covers, if it starts and ends with words that have times."""
    interval, words = placed.interval, placed.target.utterance.turn.words
    starts = [
        w.start for w in words if w.start_ms is not None and abs(w.start_ms - interval.start) <= _EDGE_MS
    ]
    ends = [w.end for w in words if w.end_ms is not None and abs(w.end_ms - interval.end) <= _EDGE_MS]
    return (starts[-1], ends[0]) if starts and ends and starts[-1] < ends[0] else ()


def _with_tags(turn: Turn, role: str, values: Sequence[Sequence[str]]) -> Turn:
    def tagged(word: Word, own: Sequence[str]) -> Word:
        if not own:
            return word
        if role == "unchecked":
            return word._replace(status=Status.UNCHECKED)
        # Of a word's morphemes, the stem gives the tag.
        tag = layers.label_name(next((value for value in own if value == value.strip("-=")), own[0]))
        if (role, tag) == ("pos", UNSEGMENTED):
            return word._replace(status=Status.SUGGESTED)
        word = word._replace(pos=tag) if role == "pos" else word._replace(sem=tag)
        return word if word.status == Status.UNCHECKED else word._replace(status=Status.CONFIRMED)

    return turn._replace(words=tuple(map(tagged, turn.words, values)))
