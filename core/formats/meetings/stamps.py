"""Finds the time stamps of a transcript, wherever its lines have them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from hualun.core.formats.text.text_lines import is_header_key
from hualun.core.i18n import tr

_CLOCK = r"""\d{1,3}(?:(?::\d\d?){2}(?=\.\d) | (?:[:：;'′分]\d\d){1,2})
             (?:\.\d{1,6} | ,\d{3}(?![:：]) | [:;]\d{2,3} | -\d(?=\#|$) | ["″秒])?"""
_SECONDS = r"\d{1,6}\.\d{1,9}[ ]?[s秒]? | \d{1,9}(?:ms|s|秒)"
_NUMBER = rf"{_SECONDS} | \d{{1,9}}"
_UNTIL = r"(?:\s*(?:-{1,2}>|[-–—~～→,，至]|to|\][ ]?\[)\s*|\s+)"
_DATE = r"""(?: \d{4}[-/.年]\d\d?[-/.月]\d\d?日? | \d\d?[-/.]\d\d?[-/.]\d{2,4}
              | \d\d?月\d\d?日 | \d\d[-/]\d\d(?=[ ]) ) [,T ]{0,3} (?:(?:星期|周).[ ]?)?"""
_DAY_PART = r"(?:凌晨|早上|上午|中午|下午|晚上)[ ]?"
_HALF_DAY = r"\s?(?i:[ap]\.?m\.?)"
_STAMP = rf"""(?P<open>[\[(（【<\#])?[ ]*
    (?: (?P<sent> {_DATE}(?:{_DAY_PART})?{_CLOCK}(?:{_HALF_DAY}|Z|[+-]\d\d:?\d\d)?
                | {_DAY_PART}{_CLOCK} | {_CLOCK}{_HALF_DAY})
      | (?P<clocks> {_CLOCK}(?:{_UNTIL}{_CLOCK})?)
      | (?P<numbers> (?:{_SECONDS}){_UNTIL}(?:{_SECONDS}) | \d{{1,9}}\t\d{{1,9}}(?=\t)
                   | (?<=\[)[ ]*(?:(?:{_NUMBER}){_UNTIL}(?:{_NUMBER}) | {_SECONDS}))
    )
    (?(open) [ ]*[\])）】>\#](?!/) | (?=[\s|,:：]|\*\*|$)(?![:：]\d))"""
_GAP = r"[\s|,:：*]*(?:[-–—]\s+)?"
_ORDERS = {
    "first": re.compile(rf"(?P<name>)(?:\*\*)?{_STAMP}{_GAP}(?P<text>.*)", re.VERBOSE),
    "after the name": re.compile(
        rf"(?P<name>[^:：，。？！;\"]{{1,60}}?)(?:[\s|,:：-]{{1,20}}|(?=[\[(（【<])){_STAMP}{_GAP}(?P<text>.*)",
        re.VERBOSE,
    ),
    "last": re.compile(rf"(?P<name>)(?P<text>.+?)(?=[\[(（【\#]){_STAMP}", re.VERBOSE),
}
_CLOCKS, _NUMBERS = re.compile(_CLOCK, re.VERBOSE), re.compile(_NUMBER, re.VERBOSE)
_FRAMES = re.compile(r"(?:\D\d\d){2}[:;](\d\d)$")
_FRAME_RATES = (25, 30, 50, 60, 100)
_MINUTE = 60_000
_LATEST_FIRST_TURN = 300 * _MINUTE
"""A first stamp later than 05:00:00 is the time of day."""
_SAMPLED_LINES = 500


class TimeStamp(NamedTuple):
    """When a turn was spoken in a recording, or when a message was sent."""

    start_ms: int | None = None
    end_ms: int | None = None
    sent: str = ""
    """The date or time of day, as written."""
    guess: str = ""
    """What the report should say of how it was read."""


class StampedLine(NamedTuple):
    """A line, parted at its stamp."""

    name: str
    """What stands before the stamp, if that is a speaker's place."""
    stamp: TimeStamp
    text: str


def stamped_lines(lines: Sequence[str]) -> dict[int, StampedLine]:
    """The lines that have a stamp, by index. A file keeps to one layout, so 9:30 in speech is none."""
    layouts = [found for order in _ORDERS.values() for found in _layouts(order, lines[:_SAMPLED_LINES])]
    sample = max(layouts, key=len, default={})
    if not sample or not _is_habit(sample, min(len(lines), _SAMPLED_LINES)):
        return {}
    example = next(iter(sample.values()))
    bare = sum(not match["text"] for match in sample.values()) >= 0.8 * len(sample)
    matches = {}
    for index, line in enumerate(lines):
        match = _parted(example.re, line)
        is_speech = match and bare and match["text"] and not match["open"]
        if not match and (alone := _parted(_ORDERS["first"], line)) and not alone["text"]:
            match = alone  # the same speaker goes on
        if match and not is_speech and _layout(match) == _layout(example):
            matches[index] = match
    stamps = _stamps(list(matches.values()))
    found = {
        index: StampedLine(match["name"].strip(), stamp, match["text"].strip())
        for (index, match), stamp in zip(matches.items(), stamps, strict=True)
    }
    return found if example["open"] else _without_strays(found)


def _parted(order: re.Pattern[str], line: str) -> re.Match[str] | None:
    match = order.fullmatch(line)
    if match and match["name"] and (is_header_key(match["name"]) or _ORDERS["first"].match(line)):
        return None
    return match


def _layout(match: re.Match[str]) -> tuple[bool, ...]:
    return bool(match["open"]), bool(match["sent"]), bool(match["clocks"])


def _layouts(order: re.Pattern[str], lines: Sequence[str]) -> list[dict[int, re.Match[str]]]:
    """The lines that have their stamp in this place, grouped by how it is written, the lowest group first."""
    groups: dict[object, dict[int, re.Match[str]]] = defaultdict(dict)
    for index, line in enumerate(lines):
        if match := _parted(order, line):
            groups[_layout(match)][index] = match
    return sorted(groups.values(), key=max, reverse=True)


def _is_habit(matches: Mapping[int, re.Match[str]], line_count: int) -> bool:
    """Whether these are stamps, rather than times that people mention. The plainer, the fewer it takes."""
    first, count = next(iter(matches.values())), len(matches)
    share = count / (line_count - min(matches))
    stamps = _stamps(list(matches.values()))
    starts = [stamp.start_ms for stamp in stamps if stamp.start_ms is not None]
    if 2 * sum((s.start_ms or 0) > s.end_ms for s in stamps if s.end_ms is not None) > count:
        return False
    from_zero = bool(starts) and starts[0] < _MINUTE
    exact = bool(re.search(r"\d[:：]\d\d[:：.]\d|>", first["clocks"] or ""))
    if count == 1:
        alone = line_count <= 2 and (first["open"] or exact or not first["text"])
        return bool((alone and line_count + bool(first["text"]) > 1) or (from_zero and share >= 0.3))
    if first["open"] or first["sent"] or exact or from_zero:
        return share >= (0.1 if first["text"] else 0.01)
    rising = all(a <= b for a, b in pairwise(starts)) and len(set(starts)) > 1
    return rising and (share >= 0.1 if not first["text"] else count > 2 and share >= 0.4)


def _stamps(matches: Sequence[re.Match[str]]) -> list[TimeStamp]:
    if matches[0]["sent"]:
        return [TimeStamp(sent=match["sent"].strip()) for match in matches]
    if matches[0]["clocks"]:
        clocks = [_CLOCKS.findall(match["clocks"]) for match in matches]
        frames = [int(found[1]) for each in clocks for clock in each if (found := _FRAMES.search(clock))]
        rate = next(rate for rate in _FRAME_RATES if rate > max(frames, default=0))
        guess = tr("its stamps were read with {rate} frames a second", rate=rate) if frames else ""
        times = [[_clock_ms(clock, rate) for clock in each] for each in clocks]
        if times[0][0] > _LATEST_FIRST_TURN:
            return [TimeStamp(sent=match["clocks"]) for match in matches]
        if matches[0]["open"] == "#" and matches[0]["text"]:  # f4 marks where a turn ends
            return [TimeStamp(end_ms=each[-1], guess=guess) for each in times]
    else:
        numbers = [_NUMBERS.findall(match["numbers"]) for match in matches]
        lengths = [int(each[-1]) - int(each[0]) if "".join(each).isdecimal() else 0 for each in numbers]
        unit = 1 if median(lengths) > 200 else 1000
        guess = tr("the times were read as milliseconds") if unit == 1 else ""
        times = [[_number_ms(number, unit) for number in each] for each in numbers]
    return [TimeStamp(each[0], each[1] if len(each) > 1 else None, guess=guess) for each in times]


def _clock_ms(clock: str, frame_rate: int) -> int:
    """Reads m:ss or h:mm:ss, with any fraction or frames."""
    whole, *fraction = re.split(r"[.,-]|[:;](?=\d{3}$)", clock)
    seconds = 0
    for field in re.findall(r"\d+", whole)[:3]:
        seconds = 60 * seconds + int(field)
    frames = _FRAMES.search(clock)
    part = int(frames[1]) / frame_rate if frames else float(f"0.{''.join(fraction)}")
    return 1000 * seconds + round(1000 * part)


def _number_ms(number: str, unit: int) -> int:
    scale = 1 if number.endswith("ms") else unit if number.isdecimal() else 1000
    return round(scale * float(number.rstrip("ms秒 ")))


def _without_strays(found: dict[int, StampedLine]) -> dict[int, StampedLine]:
    """Drops a line such as `明天 9:30`, whose time lies far from those of the stamps round it."""
    names = Counter(line.name for line in found.values() if line.name)
    timed = [(index, line.stamp.start_ms) for index, line in found.items() if line.stamp.start_ms is not None]
    for (_, before), (index, start), (_, after) in zip(timed, timed[1:], timed[2:], strict=False):
        is_far = before <= after and not before - _MINUTE <= start <= after + _MINUTE
        if is_far and names[found[index].name] < 2:
            del found[index]
    return found
