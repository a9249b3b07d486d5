"""Merges one turn three-way, word by word."""

from collections.abc import Sequence
from typing import Any

from hualun.core.i18n import tr
from hualun.core.team.cells import (
    Cell,
    Tagging,
    TurnTree,
    build_turn,
    cells_of,
    forms_of,
    moved_tree,
    regions,
)
from hualun.core.team.differences import DifferenceKind, Version, authors, letters
from hualun.core.team.merge.conflicts import THEIRS, ConflictResolver, disputed, newer, outcome
from hualun.core.team.merge.layers import Merged, merge_annotations
from hualun.core.trees import Span
from hualun.core.turns import Turn

_KINDS: dict[str, DifferenceKind] = {"tagging": "tags", "gap": "text", "note": "note", "speaker": "speaker"}
_TURN_FIELDS = ("speaker", "number", "note", "flagged", "start_ms", "end_ms", "extra")
_BASE, _OURS, _THEIRS = range(3)
Region = tuple[Span, Span, Span]
"""The same words in the base, in our turn and in theirs."""


def merge_turn(
    base: Turn, ours: Turn, theirs: Turn, questions: ConflictResolver, rivals: Sequence[Turn] = ()
) -> tuple[Turn, Turn]:
    """Gives the project's turn and its new ancestor.

    Any of the rivals may be the true base. Where one differs from the base, the sides must agree.
    """
    return _TurnMerge(base, ours, theirs, questions, rivals).run()


def _reconciled(base: Tagging, ours: Tagging, theirs: Tagging) -> Tagging | None:
    """Two changes are at one if they give the same tags, or if either only confirms the boundaries."""
    if ours.sense == theirs.sense or not (base.sense or (ours.sense and theirs.sense)):
        return theirs if theirs.status > ours.status else ours
    return None


def _guessed_again(base: Sequence[Cell], cells: Sequence[Cell]) -> bool:
    """Whether a segmenter has only cut the same text otherwise, which is nobody's work."""
    old, new = ("".join(cell.form + cell.gap for cell in each) for each in (base, cells))
    guesses = all(cell == Cell(cell.form, cell.gap) for cell in (*base, *cells))
    return guesses and old == new and forms_of(base) != forms_of(cells)


def _doubtful_words(base: Sequence[Cell], rival: Sequence[Cell]) -> set[int]:
    """The indices of the base's words that the rival has otherwise, or beside which it has more."""
    doubtful = set[int]()
    for (low, high), _, (start, end) in regions(forms_of(base), forms_of(base), forms_of(rival)):
        if base[low:high] != rival[start:end]:
            doubtful.update(range(low, high) or (low - 1, low))
    return doubtful


class _TurnMerge:
    """The merge of one turn's words, tree, annotations and other fields."""

    def __init__(
        self, base: Turn, ours: Turn, theirs: Turn, questions: ConflictResolver, rivals: Sequence[Turn]
    ) -> None:
        self.turns, self.questions, self.rivals = (base, ours, theirs), questions, rivals
        self.cells = [cells_of(turn) for turn in self.turns]
        self.regions = regions(*map(forms_of, self.cells))
        self.doubtful = {n for rival in rivals for n in _doubtful_words(self.cells[_BASE], cells_of(rival))}
        self.words_withheld = False
        """Whether some of their words, on which their tree stands, do not come in."""

    def run(self) -> tuple[Turn, Turn]:
        base, ours, theirs = self.turns
        pieces = [self._region(region) for region in self.regions]
        merged, ancestor = [piece for piece, _ in pieces], [piece for _, piece in pieces]
        tree, settled = self._tree(merged)
        old_tree = self._tree_of(_THEIRS if settled else _BASE, ancestor)
        fields, old_fields = {}, {}
        for name in _TURN_FIELDS:
            doubtful = any(getattr(rival, name) != getattr(base, name) for rival in self.rivals)
            fields[name], old_fields[name] = self._field(name, None, self.turns, doubtful)
        words = Merged(
            build_turn(ours._replace(**fields), [cell for piece in merged for cell in piece], tree),
            build_turn(
                theirs._replace(**old_fields), [cell for piece in ancestor for cell in piece], old_tree
            ),
        )
        return merge_annotations(self.turns, self.rivals, words, self.questions)

    def _region(self, region: Region) -> tuple[list[Cell], list[Cell]]:
        base, ours, theirs = (cells[a:b] for cells, (a, b) in zip(self.cells, region, strict=True))
        low, high = region[_BASE]
        doubtful = not self.doubtful.isdisjoint(range(low, high) or (low - 1, low))
        if forms_of(ours) == forms_of(theirs):
            if not disputed(base, ours, theirs, doubtful):
                return newer(base, ours, theirs), theirs
            if forms_of(base) != forms_of(ours):
                base = [Cell(cell.form, cell.gap) for cell in ours]
            words = enumerate(zip(base, ours, theirs, strict=True))
            pairs = [self._word(region, offset, cells, doubtful) for offset, cells in words]
            return [merged for merged, _ in pairs], [ancestor for _, ancestor in pairs]
        inside = [self._brackets_inside(side, region) for side in (_BASE, _OURS, _THEIRS)]
        for side, cells, other in ((_THEIRS, theirs, ours), (_OURS, ours, theirs)):
            untouched = not doubtful and (cells, inside[side]) == (base, inside[_BASE])
            if untouched or (not inside[side] and _guessed_again(base, cells)):
                return other, theirs
        same = letters("".join(forms_of(ours))) == letters("".join(forms_of(theirs)))
        choice = self._ask("segmentation" if same else "text", "", region)
        self.words_withheld |= choice != THEIRS
        return outcome(choice, base, ours, theirs)

    def _brackets_inside(self, side: int, region: Region) -> set[int]:
        low, high = region[side]
        edges = (edge for phrase in self.turns[side].phrases for edge in (phrase.start, phrase.end))
        return {edge - low for edge in edges if low < edge < high}

    def _word(self, region: Region, offset: int, cells: Sequence[Cell], doubtful: bool) -> tuple[Cell, Cell]:
        base, ours, theirs = ((start + offset, start + offset + 1) for start, _ in region)
        pairs = [self._field(name, (base, ours, theirs), cells, doubtful) for name in Cell._fields]
        return Cell._make(merged for merged, _ in pairs), Cell._make(ancestor for _, ancestor in pairs)

    def _field(
        self, name: str, region: Region | None, holders: Sequence[Cell | Turn], doubtful: bool
    ) -> tuple[Any, Any]:
        base, ours, theirs = (getattr(holder, name) for holder in holders)
        if not disputed(base, ours, theirs, doubtful):
            return newer(base, ours, theirs), theirs
        if name == "tagging":
            # In doubt, a word without tags may have had them taken away on purpose.
            tagging = _reconciled(base, ours, theirs)
            if tagging and (not doubtful or ours.sense == theirs.sense):
                return tagging, theirs
        # Tags and spacing are shown by the words themselves.
        texts = [] if name in ("tagging", "gap") else [str(value or tr("(none)")) for value in (ours, theirs)]
        return outcome(self._ask(_KINDS.get(name, "details"), name, region, *texts), base, ours, theirs)

    def _tree_of(self, side: int, pieces: list[list[Cell]]) -> TurnTree:
        return moved_tree(self.turns[side], [region[side] for region in self.regions], pieces)

    def _tree(self, pieces: list[list[Cell]]) -> tuple[TurnTree, bool]:
        """Gives the project's tree, and False if a conflict about it is open."""
        base, ours, theirs = (self._tree_of(side, pieces) for side in (_BASE, _OURS, _THEIRS))
        old = self.turns[_BASE]
        doubtful = any(
            (rival.phrases, rival.complete) != (old.phrases, old.complete) for rival in self.rivals
        )
        if theirs == ours or (theirs == base and not doubtful):
            return ours, True
        if not (self.words_withheld and ours.phrases):
            if ours == base and not doubtful:
                return theirs, True
            if ours.phrases == theirs.phrases:
                return theirs if theirs.complete > ours.complete else ours, True
        choice = self._ask("brackets", "", None)
        return theirs if choice == THEIRS else ours, choice is not None

    def _ask(self, kind: DifferenceKind, name: str, region: Region | None, *texts: str) -> int | None:
        versions = []
        for side, text in zip((_OURS, _THEIRS), texts or ("", ""), strict=True):
            turn, span = self.turns[side], region[side] if region else None
            stamps = [word.stamp for word in turn.words[slice(*span)]] if span else [turn.tree_stamp]
            versions.append(Version("" if text else authors(stamps), text, (turn,), span))
        return self.questions.ask(kind, (self.turns[_THEIRS].id, name, region), *versions)
