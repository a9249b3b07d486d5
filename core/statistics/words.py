"""All of a project's words as arrays, tested by the code that searches them, so that the two agree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.progress import report
from hualun.core.search import finding, query
from hualun.core.search.conditions import Tester
from hualun.core.search.cql.conditions import ConditionParser
from hualun.core.search.cql.lexer import quoted
from hualun.core.search.query import Condition
from hualun.core.search.turn_batch import GAP, ColumnSource, column_of
from hualun.core.tags import TagSets, pair_name

BUILT_IN_UNITS = ("word", "sense", "pos", "sem")
_ATTRIBUTES = {
    "sense": ("word", "pos", "sem"),
    "speaker": ("unique_speaker",),
    "speaker_name": ("speaker",),
    "dialog": ("unique_dialog",),
}


def word_units(tags: TagSets) -> list[str]:
    """What words can be counted as."""
    return [*BUILT_IN_UNITS, *(name for name, layer in tags.layers.items() if layer.kind == "word")]


def turn_labels(tags: TagSets) -> list[str]:
    return [name for name, layer in tags.layers.items() if layer.kind == "label"]


def turn_kinds(tags: TagSets) -> list[str]:
    """What turns can be told apart by, to count which follows which."""
    return [*turn_labels(tags), "speaker", "speaker_name"]


def groupings(tags: TagSets) -> list[str]:
    """What a project can be divided into parts by."""
    fields = (name for name, layer in tags.layers.items() if layer.kind in ("dialog", "speaker"))
    return ["speaker", "speaker_name", "dialog", *fields, *turn_labels(tags)]


def check_choice(name: str, choices: Sequence[str]) -> None:
    if name not in choices:
        raise HualunError(tr("“{name}” is none of {choices}.", name=name, choices=", ".join(choices)))


def equals(attribute: str, value: str) -> str:
    return f"{attribute}=={quoted(value)}"


def all_of(*conditions: str) -> str:
    return " & ".join(f"({text})" if "|" in text or "｜" in text else text for text in conditions if text)


class CountedItems(NamedTuple):
    """What each cell counts as."""

    attributes: Sequence[str]
    values: Sequence[tuple[str, ...]]
    """Each item's values of those attributes. The items are in sorted order."""
    codes: Ints
    """For each cell, its item's index."""
    present: Flags
    """For each cell, whether it is a word that has such an item. An untagged word has no sense."""

    def name(self, code: int) -> str:
        first, *tags = self.values[code]
        return f"{first}/{pair_name(*tags)}" if tags else first

    def condition(self, code: int) -> str:
        return all_of(*map(equals, self.attributes, self.values[code]))


class CountedWords:
    """Columns of all the words, in reading order, with a gap after each turn."""

    def __init__(self, source: ColumnSource, units: Iterable[str], conditions: Iterable[str]) -> None:
        """Reads what these units and conditions need. A condition is CQL as between a word's brackets."""
        self._source = source
        parsed = {text: _parse(text, source.tags) for text in conditions if text}
        wanted = {column_of(attribute) for unit in units for attribute in attributes_of(unit)}
        tested = {column_of(name) for condition in parsed.values() for name in query.attributes(condition)}
        columns: dict[str, list[Ints]] = {name: [np.zeros(0, np.int64)] for name in ("entry", *wanted)}
        passing: dict[str, list[Flags]] = {text: [np.zeros(0, np.bool_)] for text in parsed}
        tester = Tester()
        for batch in finding.batches(source, []):
            for name, parts in columns.items():
                parts.append(batch.column(name))
            for name in tested:
                batch.column(name)
            tester.start(batch)
            for text, condition in parsed.items():
                passing[text].append(tester.holds(condition))
        report(1)
        self._columns = {name: np.concatenate(parts) for name, parts in columns.items()}
        self._passing = {text: np.concatenate(parts) for text, parts in passing.items()}
        self.is_word: Flags = self._columns["entry"] != GAP
        self.starts = np.append(0, np.flatnonzero(~self.is_word) + 1)
        """Each turn's first cell, and then the number of cells."""

    def passing(self, condition: str) -> Flags:
        return self._passing[condition] if condition else self.is_word

    def whole_turns(self, flags: Flags) -> Flags:
        """The first cell of each turn whose words all have the flag."""
        lacking = np.append(0, np.cumsum(self.is_word & ~flags))[self.starts]
        firsts = np.zeros_like(flags)
        firsts[self.starts[:-1]] = np.diff(lacking) == 0
        return firsts

    def items(self, unit: str) -> CountedItems:
        attributes = attributes_of(unit)
        codes = self._columns[column_of(attributes[0])]
        used = np.flatnonzero(np.bincount(codes[self.is_word]))
        found = list(zip(*(self._source.values(name, used) for name in attributes), strict=True))
        # Strings sort faster than tuples, and no other thread runs during a sort.
        values = sorted(set(found), key="\0".join)
        indices = {value: index for index, value in enumerate(values)}
        # The last place is a gap's.
        items, present = np.zeros((2, used.max(initial=0) + 2), np.int64)
        items[used] = [indices[value] for value in found]
        present[used] = [any(value[1:] or value) for value in found]
        return CountedItems(attributes, values, items[codes], present[codes] > 0)


def attributes_of(unit: str) -> tuple[str, ...]:
    """What a query calls a unit or a grouping."""
    if unit.startswith(query.PREVIOUS):
        return tuple(query.PREVIOUS + name for name in attributes_of(unit.removeprefix(query.PREVIOUS)))
    return _ATTRIBUTES.get(unit, (unit,))


def confirmed_in(tags: TagSets, units: Iterable[str], conditions: Iterable[str]) -> str:
    """The condition that keeps out what is unconfirmed in any of these, unless they test that themselves."""
    used = {name for unit in units for name in attributes_of(unit)}
    used.update(name for text in conditions if text for name in query.attributes(_parse(text, tags)))
    tests = []
    if "state" not in used:
        tests += ['state!="unsegmented"'] if "word" in used else []
        tests += ['state!="unchecked"'] if used & {"pos", "sem"} else []
    for name in sorted(used):
        layer = tags.layers.get(name.removeprefix(query.PREVIOUS))
        if layer and not layer.is_field and name + query.OF_STATE not in used:
            tests.append(f'{name}{query.OF_STATE}!="unchecked"')
    return all_of(*tests)


def _parse(text: str, tags: TagSets) -> Condition:
    query.check_text(text)
    return ConditionParser(text, tags).whole_condition()
