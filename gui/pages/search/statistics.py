"""The tabs for frequencies, collocations, keywords and sequences."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import takewhile
from typing import Any, get_args

from PySide6.QtWidgets import QCheckBox

from hualun.core.i18n import tr
from hualun.core.statistics import words
from hualun.core.statistics.counting import LONGEST_NGRAM
from hualun.core.statistics.listing import (
    HEADINGS,
    Collocate,
    CountTable,
    Frequency,
    Keyword,
    Transition,
    title_of,
)
from hualun.core.statistics.neighbours import Measure
from hualun.core.tags import TagSets
from hualun.gui.pages.search.charts import MOST_BARS, MOST_LABELS, Bars, HeatMap
from hualun.gui.pages.search.listing_page import Count, ListingPage, offer
from hualun.gui.session.session import Session
from hualun.gui.widgets.tag_texts import layer_name

_MOST_PAIRS = 1000
_WINDOWS = (3, 3), (1, 1), (5, 5), (1, 0), (0, 1), (3, 0), (0, 3)


def _titled(names: Iterable[str], tags: TagSets) -> dict[str, str]:
    return {name: layer_name(tags.layers[name]) if name in tags.layers else title_of(name) for name in names}


class _WordsPage(ListingPage):
    """A tab that counts words, as what the user chooses."""

    def __init__(self, session: Session, search: Callable[[str], object]) -> None:
        super().__init__(session, search)
        self.unit, self.marks = self.combo(tr("What is counted")), QCheckBox(tr("With punctuation"))
        self.marks.toggled.connect(lambda _: self.recount())

    def offer_choices(self) -> None:
        offer(self.unit, _titled(words.word_units(self.project.tags), self.project.tags))

    @property
    def selection(self) -> dict[str, Any]:
        return super().selection | {"unit": self.unit.currentData(), "marks": self.marks.isChecked()}


class _NgramsPage(_WordsPage):
    """A tab that also counts n-grams, and turns by their labels."""

    def __init__(self, session: Session, search: Callable[[str], object]) -> None:
        super().__init__(session, search)
        lengths = {n: tr("{n}-grams", n=n) for n in range(2, LONGEST_NGRAM + 1)}
        self.length = self.combo(tr("Words in a row"), {1: tr("Singly")} | lengths)

    def offer_choices(self) -> None:
        tags = self.project.tags
        offer(self.unit, _titled([*words.word_units(tags), *words.turn_labels(tags)], tags))

    @property
    def selection(self) -> dict[str, Any]:
        of_turns = self.unit.currentData() in words.turn_labels(self.project.tags)
        self.length.setEnabled(not of_turns)
        return super().selection | {"n": 1 if of_turns else self.length.currentData()}


class FrequenciesPage(_NgramsPage):
    """Frequency lists, whole or broken down."""

    name, table_width = "frequencies", 620

    def __init__(self, session: Session, search: Callable[[str], object]) -> None:
        super().__init__(session, search)
        self.by = self.combo(tr("Broken down by"))
        self.lay_out(self.unit, self.length, self.by, self.marks)

    def offer_choices(self) -> None:
        super().offer_choices()
        titles = _titled(words.groupings(self.project.tags), self.project.tags)
        offer(
            self.by, {"": tr("In all")} | {key: tr("By: {name}", name=name) for key, name in titles.items()}
        )

    def count(self) -> Count:
        return partial(self.project.statistics.frequencies, by=self.by.currentData(), **self.selection)

    def plot(self, listing: CountTable[Frequency]) -> Bars:
        """The commonest items, or in a list that is broken down the groups of the current one."""
        if "group" not in listing.fields:
            return Bars(tr("Frequency"), [(row.item, row.frequency) for row in listing[:MOST_BARS]])
        current, item = self.table.row, listing[self.table.row].item
        first = current - sum(row.item == item for row in listing[max(current - MOST_BARS + 1, 0) : current])
        rows = takewhile(lambda row: row.item == item, listing[first : first + MOST_BARS])
        return Bars(f"{item} · {tr('Per 1,000')}", [(row.group or "–", row.per_thousand) for row in rows])


class CollocationsPage(_WordsPage):
    """What stands near a word."""

    name = "collocations"

    def __init__(self, session: Session, search: Callable[[str], object]) -> None:
        super().__init__(session, search)
        self.node = self.text_field(tr('A word, or a test such as pos="v"'))
        self.node.setMinimumWidth(240)
        windows = (tr("{left} before, {right} after", left=left, right=right) for left, right in _WINDOWS)
        self.span = self.combo(tr("Words around the node"), dict(enumerate(windows)))
        self.measure = self.combo(tr("Order"), {name: tr(HEADINGS[name]) for name in get_args(Measure)})
        self.lay_out(self.node, self.unit, self.span, self.measure, self.marks)
        self.setFocusProxy(self.node)

    def count(self) -> Count:
        left, right = _WINDOWS[self.span.currentData()]
        choices = {"left": left, "right": right, "sort": self.measure.currentData(), **self.selection}
        return partial(self.project.statistics.collocations, self.node.text(), **choices)

    def plot(self, listing: CountTable[Collocate]) -> Bars:
        measure = self.measure.currentData()
        return Bars(tr(HEADINGS[measure]), [(row.item, getattr(row, measure)) for row in listing[:MOST_BARS]])


class KeywordsPage(_NgramsPage):
    """What is typical of one part of the project."""

    name = "keywords"

    def __init__(self, session: Session, search: Callable[[str], object]) -> None:
        super().__init__(session, search)
        self.field, self.value = self.combo(tr("Parts by")), self.combo(tr("The part"))
        self._offered: tuple[str, int] | None = None
        self.lay_out(self.field, self.value, self.unit, self.length, self.marks)

    def offer_choices(self) -> None:
        super().offer_choices()
        # One speaker of one dialog has seldom said enough, so that is not the first choice.
        offer(self.field, _titled(["speaker_name", *words.groupings(self.project.tags)], self.project.tags))

    def count(self) -> Count:
        field = self.field.currentData()
        if self._offered != (field, self.project.revision):
            self._offered = field, self.project.revision
            offer(self.value, {value: value or "–" for value in self._values(field)})
        part = words.equals(words.attributes_of(field)[0], self.value.currentData() or "")
        return partial(self.project.statistics.keywords, part, **self.selection)

    def plot(self, listing: CountTable[Keyword]) -> Bars:
        """The most typical of the part, and then of the rest."""
        rows = [row for row in listing[: MOST_BARS // 2] if row.log_likelihood > 0]
        rows += [row for row in listing[-MOST_BARS // 2 :] if row.log_likelihood < 0]
        title = tr("Log-likelihood: {part} against the rest", part=self.value.currentText())
        return Bars(title, [(row.item, row.log_likelihood) for row in rows])

    def _values(self, field: str) -> Iterable[str]:
        if field in ("dialog", "speaker"):
            return self.project.statistics.parts(field)
        return sorted(
            self.project.turns.speakers() if field == "speaker_name" else self.project.layers.values(field)
        )


class SequencesPage(ListingPage):
    """Which act, or which speaker, follows which."""

    name, table_width = "sequences", 620

    def __init__(self, session: Session, search: Callable[[str], object]) -> None:
        super().__init__(session, search)
        self.layer = self.combo(tr("What is counted"))
        self.lay_out(self.layer)

    def offer_choices(self) -> None:
        offer(self.layer, _titled(words.turn_kinds(self.project.tags), self.project.tags))

    def count(self) -> Count:
        return partial(self.project.statistics.sequences, self.layer.currentData(), **self.selection)

    def plot(self, listing: CountTable[Transition]) -> HeatMap:
        """The labels of the commonest pairs."""
        rows, totals = listing[:_MOST_PAIRS], Counter[str]()
        for row in rows:
            totals[row.previous] += row.frequency
            totals[row.following] += row.frequency
        labels = [label for label, _ in totals.most_common(MOST_LABELS)]
        cells = {(row.previous, row.following): row.percent for row in rows}
        return HeatMap(tr("What follows each row, in per cent"), labels, cells)
