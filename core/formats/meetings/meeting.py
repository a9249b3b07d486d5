"""Reads transcripts whose turns have a time stamp, a speaker or a number, on their line or the one above."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, split_lines
from hualun.core.formats.layer_columns import add_column
from hualun.core.formats.meetings import speakers
from hualun.core.formats.meetings.speakers import Named
from hualun.core.formats.meetings.stamps import TimeStamp, stamped_lines
from hualun.core.formats.text import tagged, text_lines
from hualun.core.formats.text.escapes import hide
from hualun.core.formats.text.text_lines import (
    NO_SPEAKER,
    SPEAKER_HEAD,
    Line,
    joined,
    speaker_heads,
    without_header,
)
from hualun.core.formats.text.titles import title_of
from hualun.core.i18n import tr

_NUMBER = re.compile(r"(?P<number>\d{1,6})(?:[.、)）](?!\d)\s*|\s+|$)(?P<text>.*)")
_UTTERANCE_ID = re.compile(
    r"(?P<number>(?=[\w.-]{0,60}\d{3})[A-Za-z][\w.-]{4,80})[ \t]+(?P<text>[^:].*)", re.ASCII
)
_COLUMNS = re.compile(r'[^:]*\t|;|",')
_LOG_LEVELS = {"DEBUG", "INFO", "WARN", "WARNING", "ERROR"}
_TOP = 20_000
_EARLY_MORNING = 5 * 60_000
"""A first stamp from 5:00 on could also be the time of day."""
_LATEST_START = 30_000
"""What stands before a later first stamp is speech rather than a header."""


@dataclass
class MeetingTranscript:
    """What the lines of a transcript say, each by its line number."""

    texts: dict[int, str]
    titles: dict[int, str] = field(default_factory=dict)
    numbers: dict[int, str] = field(default_factory=dict)
    stamps: dict[int, TimeStamp] = field(default_factory=dict)
    speakers: dict[int, str] = field(default_factory=dict)
    columns: dict[str, dict[int, str]] = field(default_factory=dict)
    """Whatever else is said of the turns, by the name of the layer that it becomes."""

    def take_speakers(self, found: Mapping[int, Named]) -> None:
        for line, named in found.items():
            self.speakers[line], self.texts[line] = named.speaker, named.text
            if named.details:
                self.columns.setdefault("details", {})[line] = named.details.replace("\t", " ")

    def take_speakers_before_colons(self, document: Document) -> None:
        """Finds speakers as in tagged text. If names have lines of their own, only those names count."""
        known = set(self.speakers.values())
        unnamed = {line: text for line, text in self.texts.items() if line not in self.speakers}
        matches = map(SPEAKER_HEAD.match, unnamed.values())
        heads = {head.string: head for head in matches if head and head["name"] in known}
        if all(self.texts[line] for line in self.speakers):
            heads |= speaker_heads(list(unnamed.values()), document)
        for line, text in unnamed.items():
            if head := heads.get(text):
                self.take_speakers({line: Named(speakers.clean_name(head["name"]), text[head.end() :])})


def recognises(text: str) -> bool:
    found = _parted(text[:_TOP])
    first_words = {text.partition(" ")[0].strip("[]:") for text in found.texts.values()}
    is_log = not _LOG_LEVELS.isdisjoint({*found.speakers.values(), *first_words})
    return bool(found.stamps or found.numbers or found.speakers) and not is_log and not _has_columns(found)


def read(text: str, document: Document) -> None:
    found = _parted(text)
    if _has_columns(found):
        raise HualunError(tr("this has more columns than times, speaker and text; add a header row"))
    found.take_speakers_before_colons(document)
    lines, speaker = [Line(number, title=title) for number, title in found.titles.items()], ""
    for number, body in found.texts.items():
        speaker = found.speakers.get(number, speaker)
        is_head = number in found.speakers or number in found.stamps or number in found.numbers
        lines.append(Line(number, body, speaker, starts_turn=is_head))
    lines.sort(key=lambda line: line.number)
    first = found.stamps[min(found.stamps)] if found.stamps else TimeStamp()
    if found.speakers or (first.start_ms or 0) < _LATEST_START:
        lines = without_header(lines, document)
    if (
        (first.start_ms or 0) >= _EARLY_MORNING
        and first.end_ms is None
        and not re.search(r"\d:\d\d:\d", text[:_TOP])
    ):
        document.remarks.append(tr("its stamps were read as minutes and seconds, not as times of day"))
    if sent := {line: stamp.sent for line, stamp in found.stamps.items() if stamp.sent}:
        found.columns["clock"] = sent
        document.remarks.append(tr("its stamps are times of day, which are kept as the layer “clock”"))
    if first.guess:
        document.remarks.append(first.guess)
    add_turns(joined(lines, document), found, document)


def scan(text: str, document: Document) -> list[Line]:
    """Parts each line of any transcript into what is said, and the stamp and speaker round that."""
    if not _parted(text[:_TOP]).stamps:
        return text_lines.scan(text, document)
    found, lines = _parted(text), []
    found.take_speakers_before_colons(document)
    for number, line in enumerate(split_lines(text), 1):
        said = found.texts.get(number, "")
        head, body, tail = line.rpartition(said) if said and said in line else (line, "", "")
        lines.append(Line(number, hide(body), head=head, tail=tail.rstrip()))
    return lines


def add_turns(lines: Sequence[Line], found: MeetingTranscript, document: Document) -> None:
    """Adds a turn for each line, with what was found on the line where it starts."""
    places = {}
    for line, turn in zip(lines, tagged.utterances(lines, document), strict=True):
        if line.title is not None:
            document.start_dialog(line.title)
        elif turn:
            stamp = found.stamps.get(line.number, TimeStamp())
            start, end = stamp.start_ms, stamp.end_ms
            with document.line():
                if start is not None and end is not None and end < start:
                    raise InputError(tr("this turn ends before it starts"), line.number)
                speaker = "" if turn.speaker == NO_SPEAKER else turn.speaker
                number = found.numbers.get(line.number, turn.number)
                document.add_turn(
                    turn._replace(speaker=speaker, number=number, start_ms=start, end_ms=end), line.number
                )
                places[line.number] = document.last_turn
    for heading, values in found.columns.items():
        cells = [(*places[line], value, line) for line, value in values.items() if line in places]
        add_column(document, heading, cells, "text")


def _parted(text: str) -> MeetingTranscript:
    """Takes the titles, numbers, stamps and speakers off the lines, but for speakers before a colon."""
    found = MeetingTranscript({})
    for number, line in enumerate(map(str.strip, split_lines(text)), 1):
        if (title := title_of(line)) is not None:
            found.titles[number] = title.lstrip("# ")
        elif line and not line.startswith("```"):
            found.texts[number] = line
    _take_numbers(found)
    numbers = list(found.texts)
    for index, stamped in stamped_lines(list(found.texts.values())).items():
        found.stamps[numbers[index]], found.texts[numbers[index]] = stamped.stamp, stamped.text
        if stamped.name:
            found.speakers[numbers[index]] = speakers.clean_name(stamped.name)
    if not found.stamps:
        found.take_speakers(speakers.without_stamps(found.texts))
    elif not found.speakers:
        _take_speakers_beside_stamps(found)
    return found


def _take_numbers(found: MeetingTranscript) -> None:
    """Takes off line numbers that count up, or the ids that speech corpora give their utterances."""
    for pattern in (_NUMBER, _UTTERANCE_ID):
        matches = {line: match for line, text in found.texts.items() if (match := pattern.fullmatch(text))}
        numbers = [match["number"] for match in matches.values()]
        if pattern is _NUMBER:
            fitting = 1 + sum(int(a) + 1 == int(b) for a, b in pairwise(numbers))
        else:
            fitting = len(set(numbers))
        if fitting >= max(3, 0.8 * len(found.texts)) and any(match["text"] for match in matches.values()):
            for line, match in matches.items():
                found.numbers[line], found.texts[line] = match["number"], match["text"]
            return


def _take_speakers_beside_stamps(found: MeetingTranscript) -> None:
    """Finds the speakers on the line above the stamps, after them, or on the line below."""
    above = {below: line for line, below in pairwise(found.texts) if line not in found.stamps}
    speech = {
        below for line, below in pairwise(found.texts) if line in found.stamps and not found.texts[line]
    }
    tops = {
        line: found.texts[above[line]] for line in found.stamps if line in above and above[line] not in speech
    }
    # A name above is followed by a bare stamp or has a colon, and varies less than what stands below.
    set_off = all(not found.texts[line] or top[-1:] in ":：" for line, top in tops.items())
    varied = len({found.texts[line] for line in speech}) or len(tops)
    if len(tops) == len(found.stamps) > 1 and set_off:
        counted = all(map(str.isdecimal, tops.values())) and len(set(tops.values())) == len(tops)
        named = {} if counted or len(set(tops.values())) > varied else speakers.alone(tops)
        if counted or named:
            found.speakers |= {line: each.speaker for line, each in named.items()}
            for line in tops:
                del found.texts[above[line]]
        if named:
            return
    bare = [(line, below) for line, below in pairwise(found.texts) if below in speech]
    for line, below in [(line, below) for line, below in bare if below not in found.stamps]:
        found.stamps[below] = found.stamps.pop(line)
        del found.texts[line]
    followed = sum(
        line in found.stamps and below not in found.stamps for line, below in pairwise(found.texts)
    )
    heads = {line: found.texts[line] for line in found.stamps}
    found.take_speakers(speakers.after_stamps(heads, followed >= 0.8 * len(heads)))


def _has_columns(found: MeetingTranscript) -> bool:
    return 2 * sum(map(bool, map(_COLUMNS.match, found.texts.values()))) > len(found.texts)
