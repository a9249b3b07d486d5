"""Writes one annotator's version of a disagreement into the adjudicator's turns."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise

from hualun.core import layers
from hualun.core.editing import turn_edits
from hualun.core.editing.annotation_edits import on_whole_words
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import LayerDefinition, LayerKind
from hualun.core.team.compare import transcript_edits as edits
from hualun.core.team.compare.collation import Collation
from hualun.core.team.compare.layers import opinions
from hualun.core.team.compare.transcripts import Transcript
from hualun.core.team.differences import DifferenceKind, letters_of
from hualun.core.team.layer_slots import Slot, SlotValues
from hualun.core.trees import Span
from hualun.core.turns import Annotation, Phrase, Turn, Word


def settled_turns(
    turns: Sequence[Turn], collation: Collation, kind: DifferenceKind, span: Span, file: int
) -> list[Turn]:
    """The turns with this annotator's version, which keeps its author and time. New turns have the id 0."""
    source = collation.transcripts.get(file)
    if not source:
        return []
    if not turns:
        if kind != "turns":
            raise _lacking()
        return [_confirmed_copy(turn) for turn in source.turns]
    target = ProjectTurns(turns, collation)
    match kind:
        case "turns" if len(collation.transcripts) == 1:
            # Nobody else has the turn, so no other disagreement brings its words.
            return target.with_words(target.undecided_words(source), source)
        case "turns":
            return ProjectTurns(target.with_turn_breaks(source), collation).with_speakers(source)
        case "speaker":
            return target.with_speakers(source)
        case "text":
            return ProjectTurns(target.with_text(source, span), collation).with_waiting_trees(source)
        case "segmentation":
            return ProjectTurns(
                target.with_words(source.confirmed_in(span), source), collation
            ).with_waiting_trees(source)
        case "brackets":
            words = {span: turn_edits.untagged(word) for span, word in target.undecided_words(source).items()}
            return ProjectTurns(target.with_words(words, source), collation).with_trees(source)
        case _:
            return target.with_words(source.confirmed_in(span), source)


def settled_layer(
    turns: Sequence[Turn], collation: Collation, slot: Slot, kind: LayerKind, file: int
) -> list[Turn]:
    """The turns with this annotator's version of a disagreement in one of the project's own layers."""
    if not turns:
        raise _lacking()
    found = opinions(collation, {slot.layer: LayerDefinition(slot.layer, kind)})
    if not (disputed := next((each for each in found if each.slot == slot and not each.agreed), None)):
        raise HualunError(tr("The layer {name} cannot hold such a value.", name=slot.layer))
    marks = (layers.on_turn(turn, slot.layer) for turn in collation.transcripts[file].turns)
    mark = next(filter(None, marks)) if kind == "span" else None
    return ProjectTurns(turns, collation).with_values(slot, disputed.values[file], mark)


def _confirmed_copy(turn: Turn) -> Turn:
    confirmed = tuple(each for each in turn.annotations if each.confirmed)
    return turn._replace(words=tuple(map(edits.confirmed_part, turn.words)), id=0, annotations=confirmed)


def _lacking() -> HualunError:
    return HualunError(tr("This project lacks the turn. Settle whether it belongs here first."))


def _cut_differently() -> HualunError:
    return HualunError(tr("This project divides these turns differently. Settle the turns first."))


class ProjectTurns:
    """The adjudicator's turns, in the columns of a passage. Each `with_` method gives the edited turns."""

    def __init__(self, turns: Sequence[Turn], collation: Collation) -> None:
        self._turns, self._collation = list(turns), collation
        self._own, self._text = Transcript(turns), letters_of(turns)
        self._columns = collation.columns_of(self._text)
        self._starts = self._own.turn_offsets

    def offsets(self, span: Span) -> Span:
        """The letters in these columns."""
        start, end = span
        return bisect_left(self._columns, start), bisect_right(self._columns, end - 1)

    def has_word(self, span: Span, source: Transcript) -> bool:
        """Whether one of the turns has the letters of the source's word in these columns."""
        return self._same_letters(span, source) and self._within_a_turn(self.offsets(span))

    def with_words(self, words: Mapping[Span, Word], source: Transcript) -> list[Turn]:
        by_turn: list[dict[Span, Word]] = [{} for _ in self._turns]
        for span, word in words.items():
            if not self._same_letters(span, source):
                raise HualunError(tr("The text of this turn has changed since the files were compared."))
            start, end = self.offsets(span)
            if not self._within_a_turn((start, end)):
                raise _cut_differently()
            index = self._turn_at(start)
            by_turn[index][start - self._starts[index], end - self._starts[index]] = word
        return [
            edits.with_words(turn, own) if own else turn
            for turn, own in zip(self._turns, by_turn, strict=True)
        ]

    def holds(self, span: Span) -> bool:
        """Whether one turn has all the letters in these columns, and there are some."""
        start, end = self.offsets(span)
        return start < end and self._within_a_turn((start, end))

    def with_values(self, slot: Slot, values: SlotValues, mark: Annotation | None = None) -> list[Turn]:
        """Replaces what a layer has in a slot. `mark` says that the turn has been checked for the layer."""
        if not self.holds(slot.span):
            raise _cut_differently()
        index = self._turn_at(self.offsets(slot.span)[0])
        turn = self._turns[index]
        positions = [n for n, character in enumerate(turn.text) if not character.isspace()]

        def in_text(span: Span) -> Span:
            start, end = (offset - self._starts[index] for offset in self.offsets(span))
            return (positions[start], positions[end - 1] + 1) if start < end else (0, 0)

        new = [each for each in (*values, mark) if each and not each.end]
        replaces_whole = bool(new)
        for each in values:
            start, end = in_text((each.start, each.end))
            new += [each._replace(start=start, end=end)] if end else []
        low, high = (0, 0) if values and not values[0].end else in_text(slot.span)
        kept = [
            each
            for each in turn.annotations
            if each.layer == slot.layer
            and not (each.start < high and low < each.end if each.end else replaces_whole)
        ]
        turn = on_whole_words(layers.with_layer(turn, slot.layer, [*kept, *new]))
        return [*self._turns[:index], turn, *self._turns[index + 1 :]]

    def undecided_words(self, source: Transcript) -> dict[Span, Word]:
        """The source's confirmed words, wherever the turns have none yet."""
        return {
            span: word
            for span, word in source.words.items()
            if self.has_word(span, source) and not self._own.confirmed_in(self.offsets(span))
        }

    def with_turn_breaks(self, source: Transcript) -> list[Turn]:
        starts = (source.columns[offset] for offset in source.turn_offsets[1:-1])
        return edits.with_turn_breaks(self._turns, {bisect_left(self._columns, column) for column in starts})

    def with_speakers(self, source: Transcript) -> list[Turn]:
        """Each turn gets the speaker that the source has at its last letter."""
        turns = []
        for turn, end in zip(self._turns, self._starts[1:], strict=True):
            offset = max(bisect_right(source.columns, self._columns[end - 1]) - 1, 0)
            speaker = source.turns[bisect_right(source.turn_offsets, offset) - 1].speaker
            turns.append(turn._replace(speaker=speaker))
        return turns

    def with_text(self, source: Transcript, span: Span) -> list[Turn]:
        """Takes the source's words in these columns. A turn break among them goes where the source has it."""
        first_column, end_column = span
        # Letters that only the adjudicator has here are replaced too.
        start, end = bisect_right(self._columns, first_column - 1), bisect_left(self._columns, end_column)
        low, high = source.offset(first_column), source.offset(end_column)
        their_breaks = [start + at - low for at in source.turn_offsets[1:-1] if low <= at <= high]
        if start < end:
            first, last = self._turn_at(start), self._turn_at(end - 1)
        else:
            first = last = self._turn_at(start if start in their_breaks else max(start - 1, 0))
        wording = [(source.forms[n], source.all_words[n]) for n in source.word_range(span)]
        local = start - self._starts[first], end - self._starts[first]
        edited = edits.with_wording(self._turns[first : last + 1], local, wording)
        turns = [*self._turns[:first], *([edited] if edited.words else []), *self._turns[last + 1 :]]
        if not (their_breaks and any(start <= at <= end for at in self._starts)):
            return turns
        others = (at for at in Transcript(turns).turn_offsets if not start <= at <= start + high - low)
        turns = edits.with_turn_breaks(turns, {*others, *their_breaks})
        spoken = ProjectTurns(turns, self._collation).with_speakers(source)
        return [
            own if own.id and own.id != edited.id else new for own, new in zip(turns, spoken, strict=True)
        ]

    def with_trees(self, source: Transcript) -> list[Turn]:
        if (trees := self.trees_of(source)) is None:
            raise _cut_differently()
        stamp = source.turns[0].tree_stamp
        return [edits.with_brackets(turn, tree, stamp) for turn, tree in zip(self._turns, trees, strict=True)]

    def with_waiting_trees(self, source: Transcript) -> list[Turn]:
        """Completes a tree that all agree on, which has waited as a draft for its words."""
        if not (source.complete and (trees := self.trees_of(source))):
            return self._turns
        return [
            edits.with_brackets(turn, tree, source.turns[0].tree_stamp)
            if not turn.complete and Transcript([turn]).brackets == tree
            else turn
            for turn, tree in zip(self._turns, trees, strict=True)
        ]

    def trees_of(self, source: Transcript) -> list[list[Phrase]] | None:
        """The source's brackets for each turn, in its letters. None if one would reach over a turn break."""
        trees: list[list[Phrase]] = [[] for _ in self._turns]
        their_turns = {
            (source.columns[a], source.columns[b - 1] + 1) for a, b in pairwise(source.turn_offsets)
        }
        for bracket in source.brackets:
            start, end = self._bracket_edge(bracket.start, source), self._bracket_edge(bracket.end, source)
            if (bracket.start, bracket.end) in their_turns and len(source.turns) == len(self._turns) == 1:
                start, end = (0, len(self._text)) if self._collation.retyped else (start, end)
            if start < end:
                if not self._within_a_turn((start, end)):
                    return None
                index = self._turn_at(start)
                shift = self._starts[index]
                trees[index].append(bracket._replace(start=start - shift, end=end - shift))
        return trees

    def _bracket_edge(self, column: int, source: Transcript) -> int:
        """An edge at either end of the source's retyped words goes to that end of ours."""
        for start, end in self._collation.text_disputes:
            if start <= column <= end and source.offset(start) < source.offset(end):
                if source.offset(column) == source.offset(start):
                    return bisect_left(self._columns, start)
                if source.offset(column) == source.offset(end):
                    return bisect_left(self._columns, end)
        return bisect_left(self._columns, column)

    def _same_letters(self, span: Span, source: Transcript) -> bool:
        start, end = self.offsets(span)
        return self._text[start:end] == "".join(self._collation.letters[c] for c in source.columns_in(span))

    def _within_a_turn(self, offsets: Span) -> bool:
        start, end = offsets
        return self._turn_at(start) == self._turn_at(end - 1)

    def _turn_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._turns)) - 1
