"""Makes turns of the tiers that hold speech, and finds the turn and word that any other interval is about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hualun.core.editing.turn_edits import one_line
from hualun.core.formats.document import HAN, Document
from hualun.core.formats.text import tagged
from hualun.core.formats.text.text_lines import Line
from hualun.core.formats.tiers.speech_tiers import TierRoles, holds_sentences
from hualun.core.formats.tiers.tier import Interval, Tier, Timeline, likeness, unjoined
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.tokens import MARK, mark_kind
from hualun.core.turns import Status, Token, Turn, Word, spell_out

PAUSE_MS = 500
"""Where there are only words, a silence this long starts a new turn."""
SAME_TIME = 0.6
"""Two intervals with this much of their time in common stand for the same turn or word."""


@dataclass(eq=False)
class Utterance:
    """An interval of speech on its way to being a turn."""

    interval: Interval
    speaker: str
    tier: Tier
    turn: Turn = Turn("")  # noqa: RUF009 - it is immutable
    words: list[tuple[Interval, int]] = field(default_factory=list)
    """The intervals of its words, each with the word's index in the turn."""
    word_tier: str = ""

    @property
    def word_indices(self) -> list[int]:
        """Which of the turn's words the file gives: by a tier of words, or by spaces in the text."""
        return [at for _, at in self.words] or [at for at, word in enumerate(self.turn.words) if word.status]

    @cached_property
    def word_times(self) -> Timeline[tuple[Interval, int]]:
        return Timeline((word[0], word) for word in self.words if word[0].timed)


class TierTarget(NamedTuple):
    """What an interval is about."""

    utterance: Utterance
    word: int | None = None
    linked: bool = False
    """Whether the file ties it to that word, rather than only giving it the word's times."""


class Utterances:
    """A file's speech in order of time."""

    def __init__(self, roles: TierRoles, document: Document) -> None:
        self._roles, self._document = roles, document
        self._parents = {i.id: i.parent for tier in roles.tiers.values() for i in tier.intervals if i.parent}
        self.all = sorted(
            (u for tier in roles.speech for u in self._of(tier)), key=lambda u: u.interval.start
        )
        self._by_id: dict[str, TierTarget] = {}
        self._by_time: dict[str | None, Timeline[Utterance]] = {}
        self.used: set[str] = {tier.name for tier in roles.speech}
        """The tiers that the turns and their words were made of."""
        self.unused: dict[str, list[Interval]] = defaultdict(list)
        """The intervals of those tiers that no word was made of."""
        self._name_speakers()
        self._index()
        lines = [Line(each.interval.line, each.interval.text, each.speaker) for each in self.all]
        turns = tagged.turns_of(lines, document, "raw") if roles.ours else tagged.utterances(lines, document)
        for utterance, turn in zip(self.all, turns, strict=True):
            utterance.turn = turn or Turn("")
        if document.options.style != "raw":
            self._add_words()

    def target(self, interval: Interval, owner: str | None) -> TierTarget | None:
        """What an interval depends on, or else the owner's turn and word at its time."""
        key = interval.id
        for _ in self._roles.tiers:  # bounded, since repeated ids could lead in a circle
            if not key or key in self._by_id:
                break
            key = self._parents.get(key, "")
        if (found := self._by_id.get(key)) and found.linked:
            return found
        timeline = self._by_time.get(owner)
        if not (utterance := found.utterance if found else timeline and timeline.at(interval)):
            return None
        word = utterance.word_times.at(interval) if utterance.words and interval.timed else None
        return TierTarget(utterance, word[1] if word and likeness(word[0], interval) > SAME_TIME else None)

    def _of(self, tier: Tier) -> Iterator[Utterance]:
        intervals, speaker = self._roles.filled[tier.name], self._roles.speaker(tier)
        if intervals and self._roles.roles[tier.name] == "words" and not holds_sentences(intervals):
            intervals = list(self._under_parents(tier) if tier.subdivides else _between_pauses(intervals))
        return (Utterance(each._replace(text=one_line(each.text)), speaker, tier) for each in intervals)

    def _under_parents(self, tier: Tier) -> Iterator[Interval]:
        """Toolbox and FLEx may have only a number for an utterance, with its words under it."""
        words: dict[str, list[Interval]] = defaultdict(list)
        for word in self._roles.filled[tier.name]:
            words[word.parent].append(word)
        for parent in self._roles.tiers[tier.parent].intervals:
            if parent.id in words:
                yield parent._replace(text=_spelled(words.pop(parent.id)), parent="")
        for strays in words.values():
            yield from _between_pauses(strays)

    def _name_speakers(self) -> None:
        for tier in self._roles.with_role("speakers"):
            names = Timeline((each, each.text) for each in self._roles.filled[tier.name])
            for utterance in (each for each in self.all if not each.speaker):
                if name := names.at(utterance.interval):
                    utterance.speaker = one_line(name)
                    self.used.add(tier.name)

    def _index(self) -> None:
        by_speaker: dict[str | None, list[Utterance]] = defaultdict(list, {None: self.all})
        for utterance in self.all:
            by_speaker[utterance.speaker].append(utterance)
            # Speech that hangs on a numbered interval has its translation and words beside it.
            beside = "" if utterance.tier.subdivides else utterance.interval.parent
            self._by_id |= dict.fromkeys(filter(None, [utterance.interval.id, beside]), TierTarget(utterance))
        self._by_time = {name: Timeline((u.interval, u) for u in own) for name, own in by_speaker.items()}

    def _add_words(self) -> None:
        """Gives each turn the words of the first tier that spells it."""
        roles = self._roles
        others = [  # such as morphemes, where there are no words
            tier
            for tier in roles.with_role("other") + roles.with_role("utterance")
            if tier.subdivides and not holds_sentences(roles.filled[tier.name])
        ]
        own = [tier for tier in roles.speech if roles.roles[tier.name] == "words"]
        for tier in (*own, *roles.with_role("words"), *others):
            if self._has_only_characters(tier):
                if tier in own:
                    self.unused[tier.name] = roles.filled[tier.name]  # for their times
            elif tier not in own or not holds_sentences(roles.filled[tier.name]):
                self._add_words_of(tier)

    def _has_only_characters(self, tier: Tier) -> bool:
        """Aligners' single characters are no words."""
        if self._document.options.style == "segmented" or self._roles.with_role("pos"):
            return False
        if self._roles.ours and (tier.parent or "@" in tier.name):
            return False
        chinese = [each.text for each in self._roles.filled[tier.name] if HAN.search(each.text)]
        return bool(chinese) and all(len(text) == 1 for text in chinese)

    def _add_words_of(self, tier: Tier) -> None:
        owner = self._roles.owner(tier)
        unused: list[Interval] = []
        found: dict[Utterance, list[Interval]] = defaultdict(list)
        for interval in self._roles.filled[tier.name]:
            target = self.target(interval, owner)
            (found[target.utterance] if target and not target.utterance.words else unused).append(interval)
        words = {u: own if tier.subdivides else _single_words(own, u.interval) for u, own in found.items()}
        spelled = {u: _with_words(u.interval.text, own) for u, own in tracked(list(words.items()))}
        if not any(spelled.values()) or sum(map(bool, spelled.values())) * 2 < len(spelled):
            return
        for utterance, result in spelled.items():
            if not result:
                unused += found[utterance]
                self._document.remarks.append(
                    tr(
                        "the words under line {line} do not spell its text, and were left out",
                        line=utterance.interval.line,
                    )
                )
                continue
            (utterance.turn, utterance.words), utterance.word_tier = result, tier.name
            self._by_id |= {
                word.id: TierTarget(utterance, at, linked=True) for word, at in utterance.words if word.id
            }
        self.used.add(tier.name)
        self.unused[tier.name] = unused


def _spelled(words: Sequence[Interval]) -> str:
    return spell_out(Token(word.text) for word in words).text


def _between_pauses(words: Sequence[Interval]) -> Iterator[Interval]:
    first = 0
    for after, word in enumerate(words, 1):
        if after == len(words) or words[after].start - word.end >= PAUSE_MS:
            yield Interval(words[first].start, word.end, _spelled(words[first:after]), words[first].line)
            first = after


def _single_words(intervals: Sequence[Interval], utterance: Interval) -> list[Interval]:
    """A word for each interval, or for each part of one that has several words with spaces between."""
    words = []
    for interval in intervals:
        if len(forms := unjoined(interval.text)) == 1 and likeness(interval, utterance) < 1:
            words.append(interval._replace(text=forms[0]))
        else:
            words += [Interval(interval.start, interval.end, form, timed=False) for form in forms]
    return words


def _with_words(text: str, intervals: Sequence[Interval]) -> tuple[Turn, list[tuple[Interval, int]]] | None:
    """The turn with these words, if they make up most of its text. Marks and letter case may differ."""
    lower = text.lower() if len(text.lower()) == len(text) else text
    words: list[Word] = []
    placed, end = [], 0
    for interval in intervals:
        form = one_line(interval.text)
        if (start := lower.find(form if lower is text else form.lower(), end)) < 0:
            return None
        if start > end:
            words += _left_out(text, end, start)
        end = start + len(form)
        placed.append((interval, len(words)))
        times = (interval.start, interval.end) if interval.timed else (None, None)
        words.append(Word(start, end, status=Status.SEGMENTED, start_ms=times[0], end_ms=times[1]))
    words += _left_out(text, end, len(text))
    skipped = sum(word.end - word.start for word in words if word.status == Status.SUGGESTED)
    return None if skipped * 2 > len(text) else (Turn(text, tuple(words)), placed)


def _left_out(text: str, start: int, end: int) -> list[Word]:
    """What lies between two words: its marks, or else one stretch of unsegmented text."""
    if not (gap := text[start:end].strip()):
        return []
    start = text.index(gap, start)
    if not mark_kind(gap):
        return [Word(start, start + len(gap))]
    return [Word(start + m.start(), start + m.end(), status=Status.SEGMENTED) for m in MARK.finditer(gap)]
