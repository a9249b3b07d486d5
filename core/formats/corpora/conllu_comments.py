"""The comments of CoNLL-U sentences: brought up to date after edits, and kept valid across a file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from conllu.parser import parse_pair_value

from hualun.core.formats.corpora.conllu_rows import ID, MISC, ConlluRow, with_misc

_ALIASES = {"speaker_id": "speaker", "newdoc id": "newdoc", "newdoc_id": "newdoc", "newpar id": "newpar"}
_OF_THE_START = ("newdoc", "newpar", "sent_id", "parallel_id")
"""What a merged sentence has only from its first part."""
_PARALLEL_ID = re.compile(r"(.*?)(?:/(?:alt(\d{1,6}))?(?:part(\d{1,6}))?)?")


class Sentence(NamedTuple):
    """A sentence as it will be written."""

    comments: list[str]
    rows: list[ConlluRow]
    as_it_is: bool = False
    """Whether it is from a file that broke the rules across sentences, and so goes out unmended."""


def parse(line: str) -> tuple[str, str]:
    """A comment's key and value."""
    key, value = parse_pair_value(line[1:])
    key = " ".join(key.split())
    return _ALIASES.get(key, key), value or ""


def _line(key: str, value: str) -> str:
    return f"# {'newdoc id' if key == 'newdoc' else key} = {value}"


def imported(extra: str) -> list[str]:
    """The comments that a turn came with. Merged turns have one of each key, with the values joined."""
    first, *others = extra.split("\n=")
    lines = [line for line in first.split("\n") if line.startswith("#")]
    for other in others:
        places = {parse(line)[0]: at for at, line in enumerate(lines)}
        for line in (line for line in other.split("\n") if line.startswith("#")):
            key, value = parse(line)
            if key in _OF_THE_START:
                continue
            if key not in places:
                lines.append(line)
            elif value != (earlier := parse(lines[places[key]])[1]):
                lines[places[key]] = _line(key, f"{earlier} {value}")
    return lines


def updated(comments: Iterable[str], values: Mapping[str, str | None]) -> list[str]:
    """The comments with these values. None stands for a comment that must not be there."""
    lines, seen = [], set()
    for line in comments:
        key, was = parse(line)
        now = values.get(key, was)
        if (
            key in seen
            or was == now
            or (key not in ("text", "newdoc") and was.split() == (now or "").split())
        ):
            lines.append(line)
        elif now is not None:
            lines.append(_line(key, now))
        seen.add(key)
    added = {key: _line(key, now) for key, now in values.items() if now is not None and key not in seen}
    return [*([added.pop("newdoc")] if "newdoc" in added else []), *lines, *added.values()]


def mend_file(sentences: Sequence[Sentence]) -> bool:
    """Keeps UD's rules across sentences, and tells whether that took any change.

    Each has an id of its own, parallel ids are in sequence, and a space ends each paragraph.
    An empty `sent_id` asks for a new one.
    """
    values = [dict(map(parse, reversed(sentence.comments))) for sentence in sentences]
    ids, parallel_ids = _SentenceIds(each.get("sent_id", "") for each in values), _ParallelIds()
    changed = False
    for at, (sentence, about) in enumerate(zip(sentences, values, strict=True)):
        new: dict[str, str | None] = {}
        if (old := about.get("sent_id")) is not None and (unique := ids.unique(old)) != old:
            new["sent_id"] = unique
        if "parallel_id" in about and not parallel_ids.accept(about["parallel_id"]):
            new["parallel_id"] = None
        if sentence.as_it_is:
            continue
        if new:
            sentence.comments[:], changed = updated(sentence.comments, new), True
        if at and ("newdoc" in about or "newpar" in about):
            changed |= _end_with_space(sentences[at - 1].rows)
    return changed


def _end_with_space(rows: Sequence[ConlluRow]) -> bool:
    words = [row for row in rows if row[ID].isdecimal()]
    if not words:
        return False
    last = next((row for row in rows if row[ID].endswith(f"-{words[-1][ID]}")), words[-1])
    was, last[MISC] = last[MISC], with_misc(last[MISC], {"SpaceAfter": ""})
    return was != last[MISC]


class _SentenceIds:
    """Gives each sentence an id of its own: a number if it has none, and `7-2` for a second `7`."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._taken = set(ids)
        self._given = {""}
        self._numbers: dict[str, count[int]] = {"": count(1)}

    def unique(self, old: str) -> str:
        new = old
        while new in self._given or (new != old and new in self._taken):
            number = next(self._numbers.setdefault(old, count(2)))
            new = f"{old}-{number}" if old else str(number)
        self._given.add(new)
        return new


class _ParallelIds:
    """Checks that a parallel id is new, and that its alternatives and parts are numbered from 1."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[int, ...]] = {}

    def accept(self, parallel_id: str) -> bool:
        match = _PARALLEL_ID.fullmatch(parallel_id)
        assert match
        numbers = tuple(int(number or 0) for number in match.groups()[1:])
        if last := self._last.get(match[1]):
            valid = any(last) and numbers == tuple(number and number + 1 for number in last)
        else:
            valid = max(numbers) <= 1
        if valid:
            self._last[match[1]] = numbers
        return valid
