"""Tells what each tier holds, by its name, its type, its place among the others and its content."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import cast, get_args

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError
from hualun.core.formats.document import HAN, Document
from hualun.core.formats.tiers.tier import Interval, Tier, Timeline, likeness
from hualun.core.formats.tiers.tier_names import TierRole, role_of, speaker_in, split_name, stated_kind
from hualun.core.i18n import tr

TIMED_WORDS = "timed words"
"""The type of the tiers that we write for words with times of their own."""

_SILENCE = re.compile(r"[\[<{(]?(?:sil|sp|spn|eps|pau|silence|silent|p:)[\]>})]?|[#_]", re.IGNORECASE)
_PHONE = re.compile(r"[^\s\u2e80-\U0003ffff]{1,5}")
_SERIAL_NUMBER = re.compile(r"(?:[\w. -]*[._ -])?\d+")
_SPEAKER_LABEL = re.compile(r".{1,2}|.*\d|[A-Z][A-Za-z .]*|(?i:sp(?:k|eaker).*)")


class TierRoles:
    """A file's tiers, and which of them hold speech. `ours` says that Hualun wrote the file."""

    def __init__(self, tiers: Sequence[Tier], document: Document, ours: bool) -> None:
        self.tiers = {tier.name: tier for tier in tiers}
        self.ours = ours
        self.filled = {tier.name: self._filled(tier) for tier in tiers}
        """Each tier's intervals in order, less the empty ones and those that aligners label as silence."""
        self._named = {tier.name: self._named_role(tier) for tier in tiers}
        self.roles = {tier.name: self._role(tier) for tier in tiers}
        self.speech = self._chosen(document)
        self._speakers = {speaker_in(tier.name): self.speaker(tier) for tier in self.speech}
        self._speakers |= {speaker: speaker for speaker in self._speakers.values()}

    def with_role(self, role: TierRole) -> list[Tier]:
        """The tiers of this role that hold anything, and were not taken as speech."""
        spoken = {tier.name for tier in self.speech}
        found = (name for name in self.tiers if self.roles[name] == role and self.filled[name])
        return [self.tiers[name] for name in found if name not in spoken]

    def speaker(self, tier: Tier) -> str:
        """Whose speech a tier holds."""
        stated = (each.participant for each in (tier, *self.ancestors(tier)) if each.participant is not None)
        return one_line(next(stated, speaker_in(tier.name)))

    def owner(self, tier: Tier) -> str | None:
        """The speaker whom any other tier is about. None if it is about all."""
        if tier.participant is not None:
            return one_line(tier.participant)
        speaker = split_name(tier.name, self._speakers)[0]
        return None if speaker is None else self._speakers.get(speaker, speaker)

    def heading(self, tier: Tier) -> str:
        """A tier's name without its speaker's, which names its layer."""
        return split_name(tier.name, self._speakers)[1] or tier.type or tier.name

    def ancestors(self, tier: Tier) -> Iterator[Tier]:
        while tier.parent:
            yield (tier := self.tiers[tier.parent])

    def _filled(self, tier: Tier) -> list[Interval]:
        aligner = not self.ours and tier.participant is None and not tier.parent
        kept = (i for i in tier.intervals if i.text and not (aligner and _SILENCE.fullmatch(i.text)))
        return sorted(kept, key=lambda interval: interval.start)

    def _named_role(self, tier: Tier) -> TierRole:
        if stated_kind(tier.type):
            return "other"
        if self.ours and tier.type and tier.type in (*get_args(TierRole), TIMED_WORDS):
            return "words" if tier.type == TIMED_WORDS else cast(TierRole, tier.type)
        role = role_of(split_name(tier.name, [tier.participant or ""])[1] if tier.participant else tier.name)
        # An independent tier's type is often just the default one.
        by_type = role_of(tier.type) if tier.parent and not role else ""
        return role or ("" if by_type == "utterance" else by_type)

    def _role(self, tier: Tier) -> TierRole:
        role, intervals = self._named[tier.name], self.filled[tier.name]
        if not intervals or (tier.vocabulary and role in ("", "utterance")):
            return "other"
        if role not in ("", "utterance") or (self.ours and role):
            return role
        texts = [interval.text for interval in intervals]
        if all(map(_SERIAL_NUMBER.fullmatch, texts)) and any(
            t.parent == tier.name for t in self.tiers.values()
        ):
            return "number"
        if tier.subdivides and _are_words(texts) and "phrase" not in tier.name:
            return "words"  # as Toolbox's tx
        touching = sum(one.end == following.start for one, following in pairwise(intervals))
        if not role and len(texts) > 3 and touching * 2 >= len(texts):
            duration = median(interval.end - interval.start for interval in intervals)
            if duration < 200 and sum(bool(_PHONE.fullmatch(text)) for text in texts) > 0.9 * len(texts):
                return "other"
            if duration < 500 and _are_words(texts):
                return "words"
        return "utterance"

    def _chosen(self, document: Document) -> list[Tier]:
        tiers = list(self.tiers.values())
        names = self._speech() if document.options.tiers is None else document.options.tiers
        document.tiers = {tier.name: tier.name in names for tier in tiers}
        if not any(document.tiers.values()):
            raise HualunError(
                tr(
                    "no tier of utterances or words was found; the tiers are: {names}",
                    names=", ".join(self.tiers),
                )
            )
        if missing := [name for name in names if name not in self.tiers]:
            document.remarks.append(tr("there is no tier named {names}", names=", ".join(missing)))
        return [tier for tier in tiers if tier.name in names]

    def _speech(self) -> set[str]:
        """The names of the tiers of utterances, and of the tiers of words that have no utterances."""
        found = [tier for tier in self.tiers.values() if self.roles[tier.name] == "utterance"]
        found = [t for t in found if not any(self.roles[a.name] == "utterance" for a in self.ancestors(t))]
        if types := {tier.type for tier in found if tier.participant}:
            found = [tier for tier in found if tier.participant or tier.type in types]
        taken: list[Tier] = []
        for tier in sorted(found, key=self._doubt):
            if not self._is_about(tier, taken):
                taken.append(tier)
        independent = not taken
        words = [tier for tier in self.tiers.values() if self.roles[tier.name] == "words"]
        for tier in sorted(words, key=lambda tier: not self._chinese(tier)):
            above = {each.name for each in self.ancestors(tier)}
            if above:
                covered = any(each.name in above or each.parent == tier.parent for each in taken)
            else:
                covered = not independent or any(self.speaker(t) == self.speaker(tier) for t in taken)
            if not covered and (above or not self._repeats(tier, taken)):
                taken.append(tier)
        return {tier.name for tier in taken}

    def _doubt(self, tier: Tier) -> tuple[int, ...]:
        """Sorts the likeliest speech first: Chinese, so named, longer than codes, and `A` before `A-head`."""
        brief = max(len(interval.text) for interval in self.filled[tier.name]) <= 2
        return (
            not self._chinese(tier),
            not self._named[tier.name],
            brief and not tier.participant,
            len(tier.name),
        )

    def _chinese(self, tier: Tier) -> bool:
        return any(HAN.search(interval.text) for interval in self.filled[tier.name])

    def _is_about(self, tier: Tier, speech: Sequence[Tier]) -> bool:
        """Whether a tier only describes this speech, as a translation or a gesture does."""
        if self.ours and "utterance" in (tier.type, tier.name.partition("@")[0]):
            return False
        if tier.parent and not tier.subdivides and any(each.parent == tier.parent for each in speech):
            return True
        speakers = set(map(self.speaker, speech))
        if tier.participant is not None and one_line(tier.participant) not in speakers:
            return False
        owner, rest = split_name(tier.name, speakers)
        unnamed = not self._named[tier.name]
        if unnamed and (tier.participant or owner) and re.search(r"[^\W\d_]{2}", rest):
            return True
        codes = not self._chinese(tier) and not any(" " in each.text for each in self.filled[tier.name])
        if unnamed and codes and any(map(self._chinese, speech)) and not _SPEAKER_LABEL.fullmatch(tier.name):
            return True
        return self._repeats(tier, speech)

    def _repeats(self, tier: Tier, speech: Sequence[Tier]) -> bool:
        """Whether a tier has much the same boundaries as this speech."""
        intervals = self.filled[tier.name]
        spoken = Timeline((i, i) for each in speech for i in self.filled[each.name])
        alike = sum(likeness(i, other) >= 0.8 for i in intervals if (other := spoken.at(i)))
        return alike >= 0.8 * len(intervals)


def _are_words(texts: Sequence[str]) -> bool:
    longest = 4 if any(map(HAN.search, texts)) else 8
    return median(map(len, texts)) <= longest and sum(" " in text for text in texts) * 10 <= len(texts)


def holds_sentences(intervals: Sequence[Interval]) -> bool:
    """Whether a tier's intervals are too long to be single words, whatever its name says."""
    return not _are_words([interval.text for interval in intervals])
