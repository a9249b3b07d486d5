"""Finds the speakers of a transcript, however it sets them off from what they say."""

import re
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from hualun.core.formats.document import HAN
from hualun.core.formats.text.text_lines import is_usual_speaker

_NAME = r'(?P<name>[^\t:：，。？！…/;"]{1,60}?)'
_DETAILS = r"(?:(?P<details>.*)\t)?"
_ALONE = re.compile(rf"{_NAME}\s*[:：]?(?P<text>)")
_COLON = re.compile(rf"(?!\d+[:：]\d){_NAME}\s*[:：](?!/)(?:\*\*)?\s*(?P<text>.*)")
_ADDRESSED = re.compile(
    rf"(?:From|来自|來自)\s+{_NAME}\s+(?:to|[对對至到]|发送给)\s[^:：]*[:：]\s*(?P<text>.*)"
)
_BRACKETS = re.compile(rf"(?:[\[【<〈]|\*\*){_NAME}[:：]?(?:[\]】>〉]|\*\*)(?!/|.*</)[\s:：]*(?P<text>.*)")
_TAB = re.compile(rf"{_NAME}\t{_DETAILS}\s*(?P<text>[^\t]+)")
_TAB_LAST = re.compile(rf"(?P<text>[^\t]+)\t{_DETAILS}{_NAME}")
_SPACE = re.compile(r'(?P<name>[^\s,|:：，。？！…/;"]{1,20}(?:[ ]\d{1,2}(?= ))?)[ 　,|]+(?P<text>.+)')
_DECORATION = re.compile(r"(?:[\[【<〈]|\*\*)(.+?)(?:[\]】>〉]|\*\*)?|(.+?)\*\*")
_LABEL = re.compile(r"\d+|[a-z]{1,3}")
"""Before a tab, this is a class or a POS rather than a speaker."""
_MOST = 0.8


class Named(NamedTuple):
    """A line, parted at its speaker."""

    speaker: str
    text: str
    details: str = ""
    """Any further cells of its row."""


def clean_name(name: str) -> str:
    """A speaker without the brackets or asterisks that set it off. Of several cells, it is the last."""
    name = name.rpartition("\t")[2].strip()
    decorated = _DECORATION.fullmatch(name)
    return (decorated[1] or decorated[2]).strip() if decorated else name


def after_stamps(texts: Mapping[int, str], speech_below: bool) -> dict[int, Named]:
    """The speakers that follow most stamps. With `speech_below`, a name may end its line."""
    for pattern in (_ADDRESSED, _BRACKETS, _TAB, _TAB_LAST, _COLON, _ALONE, _SPACE):
        found = _parted(pattern, texts)
        names = [named.speaker for named in found.values()]
        if len(found) < _MOST * len(texts):
            continue
        if pattern is _SPACE:
            plausible = _are_few(names) and all(len(n) > 1 or is_usual_speaker(n) for n in names)
        elif pattern in (_TAB, _TAB_LAST):
            plausible = (
                _may_be_few(names) and _is_speech(found) and not _are_few([n.text for n in found.values()])
            )
        else:
            plausible = _may_be_few(names) and (speech_below or pattern is not _ALONE)
        if plausible:
            return found
    return {}


def in_subtitles(texts: Mapping[int, str]) -> dict[int, Named]:
    """The speakers, if most cues start with one in brackets or before a colon."""
    for pattern in (_BRACKETS, _COLON):
        found = _parted(pattern, texts)
        spoken = {line: named for line, named in found.items() if named.text}
        if len(spoken) >= _MOST * len(texts) and _may_be_few([named.speaker for named in spoken.values()]):
            return spoken
    return {}


def starts_with_usual_speaker(text: str) -> bool:
    return bool((named := _COLON.fullmatch(text)) and is_usual_speaker(named["name"]))


def without_stamps(texts: Mapping[int, str]) -> dict[int, Named]:
    """The speakers of a file that sets them off by brackets, a tab, a space or a line of their own."""
    for pattern in (_BRACKETS, _TAB, _SPACE, _ALONE):
        found = _parted(pattern, texts)
        if pattern is _ALONE:
            found = _above_speech(found, texts)
        names = [named.speaker for named in found.values()]
        usual = all(map(is_usual_speaker, names))
        if pattern is _SPACE:
            plausible = usual and len(set(names)) > 1 and len(found) >= max(3, _MOST * len(texts))
        elif pattern is _ALONE:
            plausible = len(set(names)) > 1 and min(found) < 10 and len(found) >= len(texts) / 4
        else:
            plausible = (
                _is_speech(found) and len(found) >= len(texts) / 2 and not all(map(_LABEL.fullmatch, names))
            )
            plausible = plausible and (pattern is _TAB or len(set(names)) > 1)
        if plausible and _are_few(names):
            return found
    return {}


def alone(texts: Mapping[int, str]) -> dict[int, Named]:
    """These lines as speakers, if each is a name and no more."""
    found = _parted(_ALONE, texts)
    names = [named.speaker for named in found.values()]
    return found if len(found) == len(texts) and _may_be_few(names) else {}


def _above_speech(found: Mapping[int, Named], texts: Mapping[int, str]) -> dict[int, Named]:
    """The bare names with speech below: usual labels, or the first lines of all the paragraphs."""
    bare = {n: named for n, named in found.items() if texts[n][-1] not in ":："}
    if usual := {n: named for n, named in bare.items() if is_usual_speaker(named.speaker)}:
        return usual
    firsts = [n for n in texts if n - 1 not in texts and n + 1 in texts]
    named = {n: bare[n] for n in firsts if n in bare and len(bare[n].speaker) > 1}
    return named if len(named) >= _MOST * len(firsts) else {}


def _parted(pattern: re.Pattern[str], texts: Mapping[int, str]) -> dict[int, Named]:
    return {
        number: Named(clean_name(match["name"]), match["text"], match.groupdict().get("details") or "")
        for number, text in texts.items()
        if (match := pattern.fullmatch(text))
    }


def _is_speech(found: Mapping[int, Named]) -> bool:
    """Whether most of the texts are Chinese or have several words, unlike ids and tags."""
    return 2 * sum(bool(HAN.search(named.text)) or " " in named.text for named in found.values()) > len(found)


def _are_few(names: Sequence[str]) -> bool:
    """Whether they can only be speakers: they are usual labels, or a few that come again and again."""
    distinct = set(names)
    repeated = len(distinct) < len(names) and len(distinct) <= 1 + sqrt(len(names))
    return bool(names) and (repeated or all(map(is_usual_speaker, distinct)))


def _may_be_few(names: Sequence[str]) -> bool:
    return len(set(names)) <= 4 + len(names) / 2
