"""Finds the speech among time-aligned tiers, as ELAN and Praat have them, and makes turns of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError
from hualun.core.formats.document import HAN, Document, check_tags, raw_turn, turn_with_words
from hualun.core.formats.text import tagged
from hualun.core.formats.text.text_lines import Line
from hualun.core.formats.text.tokens import UNSEGMENTED, token
from hualun.core.i18n import tr
from hualun.core.turns import Status, Token, Turn, spell_out

PAUSE_MS = 500
"""Where there are only words, a silence this long starts a new turn."""

_KINDS = {
    "other": "phones? phonemes? phonetics? phon pho segments? syllables? syll? pinyin tones? ipa mau kan"
    " gloss(es)? ge gl translations? trans?l ft english morph(eme)?s? mb ps pos sem lemmas? notes? comments?"
    " markers? gestures? gaze events? noises? ref id languages? topics? dialog"
    " 音素 声韵母? 音节 拼音 声调 翻译 译文 注释 备注 词性 手势 音節 聲調 翻譯 備註 詞性",
    "speakers": "speakers 说话人 說話人",
    "words": "words? tokens? wor chars? characters? 词 词语 字 汉字 詞 漢字",
    "speech": "utterances? sentences? texts? tx transcripts? transcriptions? default speech ort orthography"
    " lines? 句子 文本 转写 话语 轉寫 話語",
}
_NAMES = {
    kind: re.compile(
        rf"(?<![a-z\u3400-\u9fff])(?:{'|'.join(names.split())})(?![a-z\u3400-\u9fff])", re.IGNORECASE
    )
    for kind, names in _KINDS.items()
}
_SILENCE = re.compile(r"[\[<{(]?(?:sil|sp|spn|eps|pau|silence|silent|p:)[\]>})]?|[#_]|", re.IGNORECASE)
_PHONE = re.compile(r"[^\s\u2e80-\U0003ffff]{1,5}")


class Interval(NamedTuple):
    """A labelled stretch of time on a tier, in milliseconds."""

    start: int
    end: int
    text: str
    line: int
    pos: str = ""
    sem: str = ""
    note: str = ""
    timed: bool = True
    """Otherwise its times give only its order."""
    words: Sequence["Interval"] = ()
    unchecked: bool = False


class Tier(NamedTuple):
    """A row of intervals, from either ELAN or Praat."""

    name: str
    intervals: Sequence[Interval]
    participant: str | None = None
    parent: str = ""
    type: str = ""


def kind_of(name: str) -> str:
    """What a tier's name says that it holds. In `tx@Ge`, only what is before the @ counts."""
    if name.strip().lower() == "speaker":
        return "speakers"
    return next((kind for kind, names in _NAMES.items() if names.search(name.partition("@")[0])), "")


def turns_of(tiers: Sequence[Tier], document: Document, raw: bool = False) -> list[tuple[Interval, Turn]]:
    """The turns in order of time. With `raw`, only a tier of words says where words are."""
    tiers = [tier._replace(intervals=_spoken(tier)) for tier in tiers]
    kinds = {tier.name: _kind(tier) for tier in tiers}
    taken = _chosen(tiers, kinds, document)
    names = next((tier.intervals for tier in tiers if kinds[tier.name] == "speakers"), ())
    word_tiers = {_speaker(tier): tier for tier in tiers if kinds[tier.name] == "words" and not tier.parent}
    said = []
    for tier in taken:
        intervals: Sequence[Interval] = tier.intervals
        if kinds[tier.name] == "words":
            intervals = list(_grouped(intervals))
        elif words := word_tiers.get(_speaker(tier)) or (word_tiers.get("") if len(taken) == 1 else None):
            intervals = [i._replace(words=within(words.intervals, i)) for i in intervals]
        speaker = _speaker(tier)
        said += [(interval, speaker or _named(names, interval)) for interval in intervals]
    said.sort(key=lambda item: item[0].start)
    lines = [Line(interval.line, interval.text, speaker) for interval, speaker in said]
    plain = tagged.turns_of(lines, document, "raw") if raw else tagged.utterances(lines, document)
    turns = []
    for (interval, speaker), turn in zip(said, plain, strict=True):
        with document.line():
            if turn := _worded(interval, document, raw) or turn:
                start, end = (interval.start, interval.end) if interval.timed else (None, None)
                turns.append(
                    (interval, turn._replace(speaker=speaker, note=interval.note, start_ms=start, end_ms=end))
                )
    return turns


def _spoken(tier: Tier) -> list[Interval]:
    """The intervals in order, less those that aligners label as silence. A participant's tier has none."""
    intervals = (interval._replace(text=one_line(interval.text)) for interval in tier.intervals)
    kept = (
        i for i in intervals if i.text and (tier.participant is not None or not _SILENCE.fullmatch(i.text))
    )
    return sorted(kept, key=lambda interval: interval.start)


def _kind(tier: Tier) -> str:
    if (named := kind_of(tier.name)) or not tier.intervals:
        return named or "other"
    texts = [interval.text for interval in tier.intervals]
    brief = median(interval.end - interval.start for interval in tier.intervals)
    touching = sum(a.end == b.start for a, b in zip(tier.intervals, tier.intervals[1:], strict=False))
    if len(texts) > 3 and touching * 2 >= len(texts):
        if brief < 200 and sum(bool(_PHONE.fullmatch(text)) for text in texts) > 0.9 * len(texts):
            return "other"
        if brief < 500 and not any(" " in text for text in texts) and median(map(len, texts)) <= 5:
            return "words"
    return "speech"


def _chosen(tiers: Sequence[Tier], kinds: dict[str, str], document: Document) -> list[Tier]:
    if (names := document.options.tiers) is None:
        taken = _speech([tier for tier in tiers if tier.intervals], kinds)
    else:
        taken = [tier for tier in tiers if tier.name in names]
    document.tiers = dict.fromkeys((tier.name for tier in tiers), False) | {tier.name: True for tier in taken}
    if not taken:
        raise HualunError(
            tr(
                "no tier of utterances or words was found; the tiers are: {names}",
                names=", ".join(document.tiers),
            )
        )
    if missing := [name for name in names or () if name not in document.tiers]:
        document.remarks.append(tr("there is no tier named {names}", names=", ".join(missing)))
    if others := [t.name for t in tiers if t.intervals and not t.parent and not document.tiers[t.name]]:
        document.remarks.append(tr("these tiers were not read as speech: {names}", names=", ".join(others)))
    return taken


def _speech(tiers: Sequence[Tier], kinds: dict[str, str]) -> list[Tier]:
    spoken = {tier.name for tier in tiers if kinds[tier.name] == "speech"}
    parents = {tier.name: tier.parent for tier in tiers}
    found = [t for t in tiers if t.name in spoken and not {t.parent, parents.get(t.parent)} & spoken]
    if types := {tier.type for tier in found if tier.participant}:
        found = [tier for tier in found if tier.participant or tier.type in types]
    taken: list[Tier] = []
    spans: set[tuple[int, int]] = set()
    # A tier with another's boundaries is its translation or transcription. Chinese is the original.
    for tier in sorted(found, key=lambda tier: not any(HAN.search(i.text) for i in tier.intervals)):
        own = {(interval.start, interval.end) for interval in tier.intervals}
        if len(own & spans) < 0.8 * len(own) or (tier.participant is not None and not tier.parent):
            taken.append(tier)
            spans |= own
    chosen = {tier.name for tier in taken}
    return [t for t in tiers if t.name in chosen] or [t for t in tiers if kinds[t.name] == "words"]


def _speaker(tier: Tier) -> str:
    """Whose tier it is. `A - words` and `tx@A` are A's; `words` is nobody's."""
    if tier.participant is not None:
        return one_line(tier.participant)
    name = tier.name.partition("@")[2] or _NAMES["speech"].sub("", _NAMES["words"].sub("", tier.name))
    return one_line(name if name == tier.name else name.strip(" -_:()[]"))


def _named(names: Sequence[Interval], interval: Interval) -> str:
    middle = (interval.start + interval.end) // 2
    at = bisect_right(names, middle, key=lambda name: name.start)
    return names[at - 1].text if at and middle <= names[at - 1].end else ""


def within(words: Sequence[Interval], interval: Interval) -> Sequence[Interval]:
    """The words whose middles lie in the interval."""
    edges = interval.start, interval.end
    first, last = (bisect_left(words, edge * 2, key=lambda w: w.start + w.end) for edge in edges)
    return words[first : min(last, first + len(interval.text))]


def _grouped(words: Sequence[Interval]) -> Iterator[Interval]:
    first = 0
    for after, word in enumerate(words, 1):
        if after == len(words) or words[after].start - word.end >= PAUSE_MS:
            text = spell_out(Token(w.text) for w in words[first:after]).text
            yield Interval(words[first].start, word.end, text, words[first].line, words=words[first:after])
            first = after


def _worded(interval: Interval, document: Document, trusted: bool) -> Turn | None:
    """The turn, if a tier gives its words. Aligners' single characters are no words."""
    words = [word for word in interval.words if word.text.strip()]
    if not words or document.options.style == "raw":
        return None
    characters = all(HAN.fullmatch(word.text) and not word.pos for word in words)
    if characters and not trusted and document.options.style != "segmented":
        return raw_turn(interval.text)
    check_tags((tag for word in words for tag in (word.pos, word.sem)), interval.line)
    tokens = [
        Token(word.text, status=Status.SUGGESTED)
        if word.pos == UNSEGMENTED
        else token(word.text, word.pos, word.sem, word.unchecked)
        for word in words
    ]
    if not (turn := turn_with_words(interval.text, tokens)):
        document.remarks.append(
            tr("the words under line {line} do not spell its text, and were left out", line=interval.line)
        )
        return None
    pairs = zip(turn.words, words, strict=True)
    return turn._replace(
        words=tuple(w._replace(start_ms=i.start, end_ms=i.end) if i.timed else w for w, i in pairs)
    )
