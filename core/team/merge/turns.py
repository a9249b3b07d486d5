"""Merges a stretch: a turn, or the turns that have exchanged words by being split or merged."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from hualun.core.editing import turn_edits
from hualun.core.team.cells import edges
from hualun.core.team.differences import Version, letters
from hualun.core.team.merge.conflicts import OURS, THEIRS, ConflictResolver
from hualun.core.team.merge.words import merge_turn
from hualun.core.turns import Annotation, Turn, Word


class Stretch(NamedTuple):
    """The same part of a dialog in the common ancestor, in the project and in the hand-out."""

    base: list[Turn]
    ours: list[Turn]
    theirs: list[Turn]

    @property
    def ids(self) -> set[int]:
        return {turn.id for turns in self for turn in turns}


def stretches(base: Sequence[Turn], ours: Sequence[Turn], theirs: Sequence[Turn]) -> list[Stretch]:
    """Cuts three versions of a dialog into stretches that can be merged one by one."""
    leader: dict[int, int] = {}

    def lead(key: int) -> int:
        while key in leader:
            key = leader[key]
        return key

    def link(a: int, b: int) -> None:
        if lead(a) != lead(b):
            leader[lead(b)] = lead(a)

    for pair in (*_exchanges(base, ours), *_exchanges(base, theirs), *_twins(base, ours, theirs)):
        link(*pair)
    # A turn inserted between two that the other side has merged has no place apart from them.
    following = {a.id: b.id for a, b in pairwise(base)}
    for side_turns in (ours, theirs):
        for after, inserted in _runs(side_turns, {turn.id for turn in base}).items():
            if after in following and lead(after) == lead(following[after]):
                for turn in inserted:
                    link(after, turn.id)
    found: defaultdict[int, Stretch] = defaultdict(lambda: Stretch([], [], []))
    for turn in ours:
        found[lead(turn.id)].ours.append(turn)
    for turn in theirs:
        found[lead(turn.id)].theirs.append(turn)
    for turn in base:
        found[lead(turn.id)].base.append(turn)
    return list(found.values())


def same_work(some: Sequence[Turn], others: Sequence[Turn]) -> bool:
    """Whether the turns differ at most in guessed boundaries, which each side's segmenter moves by itself."""

    def work(turn: Turn) -> Turn:
        return turn if turn.phrases else turn._replace(words=tuple(w for w in turn.words if not w.guessed))

    pairs = zip(some, others, strict=True)
    return len(some) == len(others) and all(one == other or work(one) == work(other) for one, other in pairs)


def merge_stretch(
    stretch: Stretch, questions: ConflictResolver, rivals: Sequence[Turn | None] = ()
) -> tuple[list[Turn], list[Turn]]:
    """Gives the project's turns and their new ancestors.

    The rivals are other versions that the base's turns may have had, with None for no turn at all.
    """
    base, ours, theirs = stretch
    if theirs == ours or (not rivals and same_work(theirs, base)):
        return ours, theirs
    if not rivals and same_work(ours, base):
        return theirs, theirs
    if not base and _shape(ours) == _shape(theirs):
        base = [Turn(t.text, tuple(Word(word.start, word.end) for word in t.words), id=t.id) for t in theirs]
    if len(base) == len(ours) == len(theirs) == 1:
        turns = [rival for rival in rivals if rival]
        merged, ancestor = merge_turn(base[0], ours[0], theirs[0], questions, turns)
        return [merged] if merged.words else [], [ancestor]
    if not rivals and (recut := _cut_alike(base, ours, theirs)):
        # The ancestor has to keep their cuts, so such a stretch comes in whole or not at all.
        ours, combined = _merged_preferring(OURS, recut), _merged_preferring(THEIRS, recut)
        if ours == combined:
            return [turn for turn in ours if turn.words], theirs
    else:
        combined = theirs
    where = [turn.id for turn in theirs or base or ours]
    choice = questions.ask("turns", where, Version("", "", tuple(ours)), Version("", "", tuple(combined)))
    if choice is None:
        return stretch.ours, stretch.base
    return [turn for turn in (combined if choice == THEIRS else ours) if turn.words], theirs


def _merged_preferring(side: int, recut: Sequence[tuple[Turn, Turn, Turn]]) -> list[Turn]:
    pairs = (merge_turn(base, ours, theirs, ConflictResolver({}, side)) for base, ours, theirs in recut)
    return [merged for merged, _ in pairs]


def woven(
    order: Sequence[int], other: Sequence[int], added: Collection[int], glued: Collection[int]
) -> list[int]:
    """Puts the added turns where the other order has them. A glued one stays next to the turn before it."""
    before, after = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    present = set(order)
    last, waiting = 0, list[int]()
    for key in other:
        if key in present:
            before[key], last, waiting = waiting, key, []
        elif key in added:
            (after[last] if last and key in glued and not waiting else waiting).append(key)
    return [*(each for key in order for each in (*before[key], key, *after[key])), *waiting]


def _shape(turns: Sequence[Turn]) -> list[str]:
    return [letters(turn.text) for turn in turns]


def _runs(turns: Sequence[Turn], fixed: Collection[int]) -> dict[int, list[Turn]]:
    """The other turns, by the fixed one that they follow."""
    runs, last = defaultdict(list), 0
    for turn in turns:
        if turn.id in fixed:
            last = turn.id
        else:
            runs[last].append(turn)
    return runs


def _exchanges(base: Sequence[Turn], side: Sequence[Turn]) -> Iterator[tuple[int, int]]:
    """Pairs an old turn with a new one if half the letters of the shorter have passed between them."""
    texts = {turn.id: turn.text for turn in base}
    fixed = {turn.id for turn in side if texts.get(turn.id) == turn.text}
    later = _runs(side, fixed)
    for after, old in _runs(base, fixed).items():
        if not (new := later.get(after)) or [turn.id for turn in old] == [turn.id for turn in new]:
            continue
        was, now = ("".join(_shape(turns)) for turns in (old, new))
        givers, takers = ([t.id for t in turns for _ in letters(t.text)] for turns in (old, new))
        blocks = [(0, 0, len(was))] if was == now else SequenceMatcher(None, was, now).get_matching_blocks()
        passed = Counter(
            p for a, b, n in blocks for p in zip(givers[a : a + n], takers[b : b + n], strict=True)
        )
        had, has = Counter(givers), Counter(takers)
        yield from ((a, b) for (a, b), count in passed.items() if 2 * count >= min(had[a], has[b]))


def _twins(base: Sequence[Turn], ours: Sequence[Turn], theirs: Sequence[Turn]) -> Iterator[tuple[int, int]]:
    """The same turn, inserted at the same place on both sides."""
    old = {turn.id for turn in base}
    mine = _runs(ours, old)
    for after, turns in _runs(theirs, old).items():
        known = {(turn.speaker, letters(turn.text)): turn.id for turn in mine.get(after, ())}
        for turn in turns:
            if twin := known.pop((turn.speaker, letters(turn.text)), None):
                yield twin, turn.id


def _cut_alike(
    base: list[Turn], ours: list[Turn], theirs: list[Turn]
) -> list[tuple[Turn, Turn, Turn]] | None:
    """Repeats one side's splits and merges on the other two, if no work is lost by that."""
    old, mine, new = _shape(base), _shape(ours), _shape(theirs)
    if mine != new:
        if old not in (mine, new):
            return None
        # Speakers and trees do not outlive a split or a merge unchanged.
        still = ours if mine == old else theirs
        if any(_speaker_and_tree(a) != _speaker_and_tree(b) for a, b in zip(base, still, strict=True)):
            return None
        # Nor do the labels of turns outlive a merge.
        if max(len(mine), len(new)) <= len(old) and list(map(_labels, base)) != list(map(_labels, still)):
            return None
    model = theirs if mine == old != new else ours
    base, ours, theirs = (_recut(turns, model) for turns in (base, ours, theirs))
    return list(zip(base, ours, theirs, strict=True)) if base and ours and theirs else None


def _speaker_and_tree(turn: Turn) -> tuple[object, ...]:
    return turn.speaker, turn.phrases, turn.complete


def _labels(turn: Turn) -> list[Annotation]:
    return [each for each in turn.annotations if each.label and not each.is_span]


def _recut(turns: Sequence[Turn], model: Sequence[Turn]) -> list[Turn]:
    """The turns cut as the model is. Empty if the letters differ, or a cut falls inside a word."""
    if "".join(_shape(turns)) != "".join(_shape(model)):
        return []
    waiting, recut = deque(turns), []
    for wanted in model:
        turn, size = waiting.popleft(), len(letters(wanted.text))
        while len(letters(turn.text)) < size:
            turn = turn_edits.merge_turns(turn, waiting.popleft())
        if len(letters(turn.text)) > size:
            if not (index := edges(turn.forms).get(size)):
                return []
            turn, rest = turn_edits.split_turn(turn, index)
            waiting.appendleft(rest)
        recut.append(turn._replace(id=wanted.id))
    return recut
