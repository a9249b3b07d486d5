"""Merges a turn's annotations, and a dialog's fields, three-way."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from hualun.core import layers
from hualun.core.editing.relocating import with_annotations_of
from hualun.core.i18n import tr
from hualun.core.team.differences import Version, authors
from hualun.core.team.layer_slots import WHOLE_TURN, Slot, SlotValues, content, slots
from hualun.core.team.merge.conflicts import ConflictResolver, disputed, newer, outcome
from hualun.core.trees import Span
from hualun.core.turns import Annotation, Field, Turn


class Merged(NamedTuple):
    turn: Turn
    """What the project gets."""
    ancestor: Turn


def merge_annotations(
    versions: Sequence[Turn], rivals: Sequence[Turn], words: Merged, questions: ConflictResolver
) -> Merged:
    """Takes the base, our turn and theirs, and puts their annotations on the merged words."""
    if not any(turn.annotations for turn in (*versions, *rivals)):
        return words
    _, _, their_turn = versions
    moved = [with_annotations_of(turn, words.turn) for turn in (*versions, *rivals)]
    merged: list[Annotation] = []
    ancestral: list[Annotation] = []
    settled = True
    for number, (slot, held) in enumerate(slots({n: t.annotations for n, t in enumerate(moved)}).items()):
        base, ours, theirs, *others = held.values()
        doubtful = any(other != base for other in others)
        # If each side has checked the turn by itself, to have no span here is a finding too.
        checked = [layers.is_checked(turn, slot.layer) for turn in moved[: len(versions)]]
        both_checked = slot.span != WHOLE_TURN and checked == [False, True, True]
        if not disputed(base, ours, theirs, doubtful or both_checked):
            new, old = newer(base, ours, theirs), theirs
        elif (reconciled := _reconciled(base, ours, theirs, doubtful)) is not None:
            new, old = reconciled, theirs
        else:
            where = their_turn.id, slot.layer, words.turn.text[slice(*slot.span)], number
            shown = (_version(words.turn, slot, values) for values in (ours, theirs))
            choice = questions.ask("layer", where, *shown)
            new, old = outcome(choice, base, ours, theirs)
            if choice is None:
                settled = False
                if both_checked:  # the ancestor stays unchecked, so that the question returns
                    ancestral = [each for each in ancestral if each.end or each.layer != slot.layer]
        merged += new
        ancestral += old
    source = their_turn if settled else layers.with_annotations(words.turn, ancestral)
    return Merged(
        with_annotations_of(layers.with_annotations(words.turn, merged), words.turn),
        with_annotations_of(source, words.ancestor),
    )


def _reconciled(base: SlotValues, ours: SlotValues, theirs: SlotValues, doubtful: bool) -> SlotValues | None:
    """Two changes are at one if they say the same, or if an edit of the text has only made one unchecked."""
    trust = [sum(each.confirmed for each in values) for values in (ours, theirs)]
    if content(ours) == content(theirs):
        return theirs if trust[1] > trust[0] else ours
    for own, confirmed, other in ((ours, trust[0], theirs), (theirs, trust[1], ours)):
        if own and not confirmed and not doubtful and content(own) == content(base):
            return other
    return None


def _version(turn: Turn, slot: Slot, values: SlotValues) -> Version:
    words = None if slot.span == WHOLE_TURN else _words_in(turn, slot.span)
    return Version(authors(each.stamp for each in values), "", (turn._replace(annotations=values),), words)


def _words_in(turn: Turn, span: Span) -> Span:
    start, end = span
    return sum(word.end <= start for word in turn.words), sum(word.start < end for word in turn.words)


def merge_fields(
    versions: Sequence[Sequence[Field]],
    awaited: Container[str],
    ask: Callable[[Field, Field], int | None],
) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
    """Takes the base's fields, ours, theirs and any rivals'. Gives the project's and their ancestors."""
    values = [{(each.layer, each.speaker): each.value for each in fields} for fields in versions]
    merged: tuple[Field, ...] = ()
    ancestral: tuple[Field, ...] = ()
    for layer, speaker in sorted({key for each in values for key in each}):
        base, ours, theirs, *others = (each.get((layer, speaker), "") for each in values)
        if layer in awaited:
            new, old = "", base
        elif disputed(base, ours, theirs, doubtful=any(other != base for other in others)):
            choice = ask(*(Field(layer, value or tr("(none)"), speaker) for value in (ours, theirs)))
            new, old = outcome(choice, base, ours, theirs)
        else:
            new, old = newer(base, ours, theirs), theirs
        merged = layers.with_field(merged, layer, new, speaker)
        ancestral = layers.with_field(ancestral, layer, old, speaker)
    return merged, ancestral
