"""Aligns the turns of a dialog's copies into passages, whatever was retyped, split, merged or inserted."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from hualun.core.team.compare.diffing import matching_blocks
from hualun.core.team.compare.grouping import Copies, turns_in
from hualun.core.team.differences import Passage, letters, letters_of
from hualun.core.turns import Turn

ANCHOR_LETTERS = 5
"""A text this long is seldom repeated by chance."""
_MAX_DELETED_AT_AN_END = 20
"""A file that lacks more turns than this before or after a dialog holds an excerpt, and deleted nothing."""


class TurnLink(NamedTuple):
    """Passages, and the turns of one more file that stand for them. Either may be none."""

    passages: range
    turns: range


@dataclass(frozen=True)
class _Unit:
    """A passage or a turn, as much of it as alignment looks at."""

    index: int
    letters: str
    speaker: str
    id: int


def align_copies(copies: Copies) -> list[Passage]:
    passages: list[Passage] = []
    for file, dialogs in copies.dialogs.items():
        turns = turns_in(copies.in_reading_order(dialogs))
        passages = [
            _joined([passages[n] for n in link.passages], file, [turns[n] for n in link.turns])
            for link in link_turns(passages, turns)
        ]
    for file in copies.dialogs:
        _mark_deleted(passages, file)
    return passages


def link_turns(passages: Sequence[Passage], turns: Sequence[Turn]) -> list[TurnLink]:
    """Each passage and each turn is in exactly one link, and the links are in reading order."""
    old = [_passage_unit(n, passage) for n, passage in enumerate(passages)]
    homes = {turn.id: n for n, passage in enumerate(passages) for held in passage.values() for turn in held}
    new = []
    for n, own in enumerate(turns):
        text, home = letters(own.text), homes.get(own.id)
        # A turn with a passage's id and any annotator's wording of it is that passage.
        if home is not None and any(letters_of(held) == text for held in passages[home].values()):
            new.append(replace(old[home], index=n))
        else:
            new.append(_Unit(n, text, own.speaker, own.id))
    linked: list[TurnLink] = []
    for passage, turn in _pairs(old, new, _KEYS):
        start = TurnLink(range(passage, passage), range(turn, turn))
        if linked and (passage in linked[-1].passages or turn in linked[-1].turns):
            start = linked.pop()
        linked.append(TurnLink(range(start.passages.start, passage + 1), range(start.turns.start, turn + 1)))
    links: list[TurnLink] = []
    first, last = TurnLink(range(0), range(0)), TurnLink(range(len(old), 0), range(len(new), 0))
    for before, after in pairwise([first, *linked, last]):
        old_gap = range(before.passages.stop, after.passages.start)
        new_gap = range(before.turns.stop, after.turns.start)
        links += _gap_links(passages, turns, TurnLink(old_gap, new_gap))
        if after is not last:
            links.append(after)
    return links


def _passage_unit(index: int, passage: Passage) -> _Unit:
    text, turn = max(
        ((letters_of(turns), turns[0]) for turns in passage.values() if turns), key=lambda each: len(each[0])
    )
    return _Unit(index, text, turn.speaker, turn.id)


_Key = Callable[[_Unit], Hashable]
_KEYS: tuple[_Key, ...] = (
    lambda unit: (unit.id, unit.letters),
    lambda unit: unit.letters if len(unit.letters) >= ANCHOR_LETTERS else None,
    lambda unit: (unit.speaker, unit.letters),
)
"""What makes two turns the same, from the surest sign to the weakest. None matches nothing."""


def _pairs(old: Sequence[_Unit], new: Sequence[_Unit], keys: Sequence[_Key]) -> Iterator[tuple[int, int]]:
    """Yields the indices of a passage and a turn that share text, in order."""
    if not (old and new):
        return
    if not keys or _text(old) == _text(new):
        yield from _pairs_by_letters(old, new)
        return
    key, *weaker = keys
    old_keys, new_keys = (tuple(key(unit) or object() for unit in units) for units in (old, new))
    old_done = new_done = 0
    for block in matching_blocks(old_keys, new_keys) if set(old_keys) & set(new_keys) else ():
        yield from _pairs(old[old_done : block.a], new[new_done : block.b], weaker)
        yield from ((old[block.a + n].index, new[block.b + n].index) for n in range(block.size))
        old_done, new_done = block.a + block.size, block.b + block.size
    yield from _pairs(old[old_done:], new[new_done:], weaker)


def _text(units: Sequence[_Unit]) -> str:
    return "".join(unit.letters for unit in units)


def _pairs_by_letters(old: Sequence[_Unit], new: Sequence[_Unit]) -> Iterator[tuple[int, int]]:
    """A run of shared letters counts if it lies in two units that share half of the shorter one."""
    if [unit.letters for unit in old] == [unit.letters for unit in new]:
        yield from ((ours.index, theirs.index) for ours, theirs in zip(old, new, strict=True))
        return
    old_at, new_at = ([n for n, unit in enumerate(units) for _ in unit.letters] for units in (old, new))
    runs = [
        Counter(zip(old_at[a : a + size], new_at[b : b + size], strict=True))
        for a, b, size in matching_blocks(_text(old), _text(new), ANCHOR_LETTERS)
    ]
    shared = Counter[tuple[int, int]]()
    for run in runs:
        shared.update(run)
    same_text = _text(old) == _text(new)
    for run in runs:
        alike = [(a, b) for a, b in run if 2 * shared[a, b] >= min(len(old[a].letters), len(new[b].letters))]
        if alike or same_text:
            yield from ((old[a].index, new[b].index) for a, b in run)


def _gap_links(passages: Sequence[Passage], turns: Sequence[Turn], gap: TurnLink) -> Iterator[TurnLink]:
    """Of what shares no text, a turn was retyped if it has a passage's id, or its place and speaker."""
    retyped = {}
    if gap.passages and gap.turns:
        known = {n: [turn for held in passages[n].values() for turn in held] for n in gap.passages}
        by_id = {turn.id: n for n, held in known.items() for turn in held}
        by_text = {letters(turn.text): n for n, held in known.items() for turn in held}
        for n in gap.turns:
            retyped[n] = by_id.get(turns[n].id, by_text.get(letters(turns[n].text), -1))
        if len(gap.passages) == len(gap.turns) and max(retyped.values()) < 0:
            places = zip(gap.passages, gap.turns, strict=True)
            retyped = {n: at for at, n in places if any(t.speaker == turns[n].speaker for t in known[at])}
    done = gap.passages.start
    for n in gap.turns:
        if (at := retyped.get(n, -1)) >= done:
            yield from (TurnLink(range(skipped, skipped + 1), range(n, n)) for skipped in range(done, at))
            yield TurnLink(range(at, at + 1), range(n, n + 1))
            done = at + 1
        else:
            yield TurnLink(range(done, done), range(n, n + 1))
    end = range(gap.turns.stop, gap.turns.stop)
    yield from (TurnLink(range(skipped, skipped + 1), end) for skipped in range(done, gap.passages.stop))


def _joined(passages: Sequence[Passage], file: int, turns: list[Turn]) -> Passage:
    joined: Passage = {}
    for passage in passages:
        for holder, held in passage.items():
            joined.setdefault(holder, []).extend(held)
    if turns:
        joined[file] = turns
    return joined


def _mark_deleted(passages: Sequence[Passage], file: int) -> None:
    """Gives the file an empty version of the passages that it lacks."""
    runs = [list(run) for _, run in groupby(passages, key=lambda passage: file in passage)]
    for n, run in enumerate(runs):
        if file in run[0]:
            continue
        inside = 0 < n < len(runs) - 1 and runs[n - 1][-1][file][-1].dialog == runs[n + 1][0][file][0].dialog
        if inside or len(run) <= _MAX_DELETED_AT_AN_END:
            for passage in run:
                passage[file] = []
