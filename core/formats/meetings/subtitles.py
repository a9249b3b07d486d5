"""Reads subtitles as SRT, WebVTT and SubStation, and writes the first two. A cue is a turn."""

import html
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import HAN, Document, ExportContents, split_lines
from hualun.core.formats.meetings import speakers
from hualun.core.formats.meetings.meeting import MeetingTranscript, add_turns
from hualun.core.formats.meetings.stamps import TimeStamp
from hualun.core.formats.text.text_lines import NO_SPEAKER, Line, joined_text
from hualun.core.formats.text.text_style import FEW_LINES
from hualun.core.i18n import tr
from hualun.core.turns import Turn

_TIME = r"(?:(\d{1,2}):)?(\d{1,2}):(\d{1,2})[.,](\d{1,3})"
_TIMING = re.compile(rf"{_TIME}\s*-+>\s*{_TIME}(?:\s+[A-Za-z]\w*:\S+)*")
_DAMAGED_TIMING = re.compile(r"\d\w*[:：][\w:.,： ]*-+>.*", re.ASCII)
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)\b")
_VOICE = re.compile(r"<v(?:\.\S+)? +([^<>\n]*)>")
_STYLING = re.compile(
    r"</?(?:[biusc]|font|v|lang|ruby|span)(?:[. ][^>]*)?>|<rt>.*?</rt>|<[\d:.]+>|\{\\[^}]*\}", re.I
)
_DASH = re.compile(r"[-–－]\s*(?=[^\d-])")
# pysubs2 takes these for line breaks, times and cue numbers. Text holds no surrogates, so they can stand in.
_SPECIAL = "\\:{0123456789"
_STAND_INS = "".join(chr(0xD900 + index) for index in range(len(_SPECIAL)))
_HIDDEN, _SHOWN = str.maketrans(_SPECIAL, _STAND_INS), str.maketrans(_STAND_INS, _SPECIAL)
_MS_FOR_A_CHARACTER = 300
"""How long a turn is shown, if its neighbours do not tell."""


class _Cue(NamedTuple):
    line: int
    stamp: TimeStamp
    speaker: str
    lines: list[str]


def is_srt(text: str) -> bool:
    """Whether a cue starts the text. Other lines above it make it a meeting's transcript."""
    top = [line.strip() for line in split_lines(text[:1000]) if line.strip()]
    return len(top) > 1 and top[0].isdecimal() and bool(_TIMING.fullmatch(top[1]))


def is_vtt(text: str) -> bool:
    return text[:1000].lstrip().upper().startswith("WEBVTT")


def is_substation(text: str) -> bool:
    return text[:1000].lstrip().lower().startswith("[script info]")


def read(text: str, document: Document) -> None:
    """Reads SRT or WebVTT."""
    import pysubs2

    lines, vtt = list(_cue_lines(text, document)), is_vtt(text)
    numbers = [number for number, _, is_timing in lines if is_timing]
    if not numbers:
        raise HualunError(tr("this has no subtitles: no line is like 00:00:01,000 --> 00:00:03,500"))
    plain = "".join(f"{line if is_timing else line.translate(_HIDDEN)}\n" for _, line, is_timing in lines)
    cues = []
    for number, event in zip(
        numbers, pysubs2.SSAFile.from_string(plain, "srt", keep_html_tags=True), strict=True
    ):
        shown = event.text.replace("\\N", "\n").translate(_SHOWN)
        voices = _VOICE.split(shown)
        for speaker, speech in zip(["", *voices[1::2]], voices[::2], strict=True):
            unstyled = _STYLING.sub("", speech)
            if vtt:
                speaker, unstyled = html.unescape(speaker), html.unescape(unstyled)
            cues.append(
                _Cue(number, TimeStamp(event.start, event.end), one_line(speaker), split_lines(unstyled))
            )
    _add_cues(cues, document)


def read_substation(text: str, document: Document) -> None:
    import pysubs2

    lines = split_lines(text)
    try:
        with warnings.catch_warnings(action="ignore"):  # about margins and styles, which are not read
            events = pysubs2.SSAFile.from_string("\n".join(lines), "ass")
    except (pysubs2.Pysubs2Error, LookupError, TypeError, ValueError) as error:
        raise HualunError(tr("these subtitles are damaged; save them again as SRT")) from error
    numbers = [n for n, line in enumerate(lines, 1) if line.strip().startswith(("Dialogue:", "Comment:"))]
    cues = [
        _Cue(number, TimeStamp(event.start, event.end), one_line(event.name), split_lines(event.plaintext))
        for number, event in zip(numbers, events, strict=False)
        if event.is_text
    ]
    _add_cues(cues, document)


def _cue_lines(text: str, document: Document) -> Iterator[tuple[int, str, bool]]:
    """Each line of times or speech, with its number and whether it is of times.

    pysubs2 would take the names of cues, WebVTT's comments and damaged times for speech.
    """
    lines = [line.strip() for line in split_lines(text)]
    filled = [(index, line) for index, line in enumerate(lines) if line]
    in_cue, vtt = False, is_vtt(text)
    for (index, line), (below, following) in pairwise([*filled, (0, "")]):
        after_gap = not lines[index - 1]
        if timing := _TIMING.fullmatch(line):
            in_cue = True
            yield index + 1, "{}:{}:{},{} --> {}:{}:{},{}".format(*timing.groups("0")), True
        elif _DAMAGED_TIMING.fullmatch(line):
            in_cue = False
            with document.line():
                raise InputError(tr("these times are not like 00:00:01,000 --> 00:00:03,500"), index + 1)
        elif vtt and after_gap and _VTT_BLOCK.match(line):
            in_cue = False
        elif in_cue:
            is_name = line.isdecimal() if not vtt else after_gap and (below == index + 1 or line.isdecimal())
            if not (is_name and _DAMAGED_TIMING.fullmatch(following)):
                yield index + 1, line, False


def _add_cues(cues: Sequence[_Cue], document: Document) -> None:
    cues = [
        cue._replace(lines=lines) for cue in cues if (lines := list(filter(None, map(str.strip, cue.lines))))
    ]
    bilingual = 2 * sum(len({bool(HAN.search(line)) for line in cue.lines}) == 2 for cue in cues) > len(cues)
    found, number = MeetingTranscript({}), 0
    for cue in _without_repeats(cues):
        lines = cue.lines
        foreign = [line for line in lines if bilingual and not HAN.search(line)]
        if foreign and len(foreign) < len(lines):
            lines = [line for line in lines if line not in foreign]
            found.columns.setdefault("translation", {})[max(number + 1, cue.line)] = " ".join(foreign)
        for speech in _turn_texts(lines):
            number = max(number + 1, cue.line)
            found.texts[number], found.stamps[number] = speech, cue.stamp
            if cue.speaker:
                found.speakers[number] = cue.speaker
    if not found.speakers and len(found.texts) > FEW_LINES:
        found.take_speakers(speakers.in_subtitles(found.texts))
    if not found.speakers:
        found.take_speakers_before_colons(document)
    add_turns([Line(n, text, found.speakers.get(n, "")) for n, text in found.texts.items()], found, document)


def _without_repeats(cues: list[_Cue]) -> list[_Cue]:
    """Automatic captions roll: each cue shows the last line of the one before again."""
    repeats = [False, *(cue.lines[0] == before.lines[-1] for before, cue in pairwise(cues))]
    if 3 * sum(repeat and len(cue.lines) > 1 for repeat, cue in zip(repeats, cues, strict=False)) < len(cues):
        return cues
    return [cue._replace(lines=cue.lines[repeat:]) for repeat, cue in zip(repeats, cues, strict=False)]


def _turn_texts(lines: Sequence[str]) -> list[str]:
    """A cue's lines as one turn, or as several where dashes show that the speaker changes."""
    dashed = any(map(_DASH.match, lines[1:]))
    texts: list[str] = []
    for line in lines:
        if dashed and (dash := _DASH.match(line)):
            texts.append(line[dash.end() :])
        elif not texts or speakers.starts_with_usual_speaker(line):
            texts.append(line)
        else:
            texts[-1] = joined_text(texts[-1], line)
    return texts


def write_srt(contents: ExportContents) -> bytes:
    named = any(turn.speaker for dialog in contents.dialogs for turn in dialog.turns)
    return _write(contents, "srt", lambda t: f"{t.speaker or NO_SPEAKER}: {t.text}" if named else t.text)


def write_vtt(contents: ExportContents) -> bytes:
    def cue_text(turn: Turn) -> str:
        voice = f"<v {html.escape(turn.speaker, quote=False)}>" if turn.speaker else ""
        return voice + html.escape(turn.text, quote=False)

    return _write(contents, "vtt", cue_text)


def _write(contents: ExportContents, format: str, cue_text: Callable[[Turn], str]) -> bytes:
    """Writes the one dialog that has times."""
    import pysubs2

    timed = [dialog for dialog in contents.dialogs if has_times(dialog.turns)]
    if not timed:
        raise HualunError(tr("subtitles need times, and no turn has one"))
    if len(timed) > 1:
        raise HualunError(tr("subtitles follow one recording; export one dialog, or a file for each"))
    subtitles = pysubs2.SSAFile()
    for turn, (start, end) in zip(timed[0].turns, _cue_times(timed[0].turns), strict=True):
        subtitles.append(pysubs2.SSAEvent(start, end, cue_text(turn).translate(_HIDDEN)))
    return subtitles.to_string(format, keep_ssa_tags=True).translate(_SHOWN).encode()


def has_times(turns: Sequence[Turn]) -> bool:
    return any(turn.start_ms is not None or turn.end_ms is not None for turn in turns)


def _cue_times(turns: Sequence[Turn]) -> list[tuple[int, int]]:
    """Each turn's start and end. Those that lack them share the time between their neighbours by length."""
    edges = [time for turn in turns for time in (turn.start_ms, turn.end_ms)]
    lengths = (length for turn in turns for length in (0, _MS_FOR_A_CHARACTER * len(turn.text)))
    spoken = list(accumulate(lengths))  # how long it takes to read up to each edge
    times = {at: time for at, time in enumerate(edges) if time is not None}
    first, last = min(times), max(times)
    times.setdefault(0, max(0, times[first] - spoken[first]))
    times.setdefault(len(edges) - 1, times[last] + spoken[-1] - spoken[last])
    for before, after in pairwise(sorted(times)):
        pace = max(0, times[after] - times[before]) / max(1, spoken[after] - spoken[before])
        for at in range(before + 1, after):
            times[at] = times[before] + round(pace * (spoken[at] - spoken[before]))
    for at in range(0, len(edges), 2):
        if times[at + 1] <= times[at] and None in edges[at : at + 2]:  # no gap is left, so it overlaps
            length = spoken[at + 1] - spoken[at]
            if edges[at + 1] is None:
                times[at + 1] = times[at] + length
            else:
                times[at] = max(0, times[at + 1] - length)
    return [(times[at], times[at + 1]) for at in range(0, len(edges), 2)]
