"""Carries a turn's annotations through edits of its words and text.

A span or a word's text whose wording changes stays, but is unchecked until somebody confirms it again.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from hualun.core.layers import in_order, is_checked, value
from hualun.core.turns import Annotation, Status, Turn


class _Block(NamedTuple):
    """Some characters that an edit has left alone: where they started, where they start, and how many."""

    was: int
    now: int
    size: int


def unchecked(annotation: Annotation) -> Annotation:
    return annotation._replace(confirmed=False, stamp=None)


def in_new_text(turn: Turn, text: str, kept_words: Mapping[int, int]) -> tuple[Annotation, ...]:
    """The turn's annotations in another text, given where each surviving word starts there."""
    if text == turn.text or not any(each.end for each in turn.annotations):
        return turn.annotations
    blocks, moved = list(_unchanged(turn, text, kept_words)), []
    for each in turn.annotations:
        if not each.end:
            moved.append(each)
            continue
        start, end = _new_start(blocks, each.start), _new_end(blocks, each.end)
        if (wording := text[start:end]) == turn.text[each.start : each.end]:
            moved.append(each._replace(start=start, end=end))
        elif part := _part(each, text, start, end):
            same = "".join(wording.split()) == "".join(turn.text[each.start : each.end].split())
            moved.append(part if same else unchecked(part))
    return _distinct(moved)


def respelled(annotations: Iterable[Annotation], start: int, end: int, size: int) -> tuple[Annotation, ...]:
    """The annotations once text[start:end] has been replaced by so many characters."""

    def move(edge: int, furthest: int) -> int:
        return edge + start + size - end if edge >= end else min(edge, furthest)

    return _distinct(
        a._replace(start=move(a.start, start + size - 1), end=move(a.end, start + size)) for a in annotations
    )


def on_whole_words(turn: Turn) -> Turn:
    """The turn with each word's text on the first word that it touches, whose boundaries are confirmed."""
    if not any(each.on_word for each in turn.annotations):
        return turn
    words = list(turn.words)
    ends = [word.end for word in words]
    texts: dict[tuple[str, int], Annotation] = {}
    for each in turn.annotations:
        index = bisect_right(ends, each.start)
        if not each.on_word or index == len(words) or (word := words[index]).start >= each.end:
            continue
        placed = each._replace(start=word.start, end=word.end)
        if earlier := texts.get((each.layer, index)):
            placed = placed._replace(text=f"{earlier.text} {each.text}")
        texts[each.layer, index] = placed if placed == each else unchecked(placed)
        words[index] = word._replace(status=max(word.status, Status.SEGMENTED))
    others = (each for each in turn.annotations if not each.on_word)
    return turn._replace(words=tuple(words), annotations=in_order([*others, *texts.values()]))


def split(turn: Turn, cut: int) -> tuple[tuple[Annotation, ...], tuple[Annotation, ...]]:
    """The annotations before and after a cut in the text.

    The turn's labels and texts stay with the first part, and a span across the cut goes to both. All these
    become unchecked.
    """
    first: list[Annotation] = []
    second: list[Annotation] = []
    for each in turn.annotations:
        if not each.end:
            first.append(unchecked(each) if each.label or each.text else each)
            second += [] if each.label or each.text else [each]
            continue
        each = unchecked(each) if each.start < cut < each.end else each
        if left := _part(each, turn.text[:cut].rstrip(), each.start, each.end):
            first.append(left)
        if right := _part(each, turn.text[cut:], max(each.start - cut, 0), max(each.end - cut, 0)):
            second.append(right)
    return _distinct(first), _distinct(second)


def joined(first: Turn, second: Turn, offset: int) -> tuple[Annotation, ...]:
    """The annotations of two turns as one, in which the second's text starts at `offset`.

    Texts are joined, and of two labels the first stays. A layer is checked if it was in both turns, and
    they do not differ in their labels.
    """
    result = [each for each in first.annotations if each.end]
    result += (a._replace(start=a.start + offset, end=a.end + offset) for a in second.annotations if a.end)
    whole = sorted((a for a in first.annotations + second.annotations if not a.end), key=lambda a: a.layer)
    for layer, (one, *others) in groupby(whole, lambda each: each.layer):
        both = is_checked(first, layer) and is_checked(second, layer)
        if not one.label and not one.text:
            result += [one] if others else []
        elif not others:
            result.append(unchecked(one))
        elif one.text:
            one = one._replace(text=f"{one.text} {others[0].text}")
            result.append(one if both else unchecked(one))
        else:
            result.append(one if both and one.label == others[0].label else unchecked(one))
    return in_order(result)


def displaced_labels(first: Turn, second: Turn) -> list[Annotation]:
    """The second turn's labels for which `joined` has no room."""
    labels = (each for each in second.annotations if each.label and not each.end)
    return [each for each in labels if value(first, each.layer) not in ("", each.label)]


def _distinct(annotations: Iterable[Annotation]) -> tuple[Annotation, ...]:
    """The annotations in order. Of those that have come to say the same, a confirmed one stays."""
    by_trust = sorted(annotations, key=lambda each: each.confirmed)
    return in_order({unchecked(each): each for each in by_trust}.values())


def _part(annotation: Annotation, text: str, start: int, end: int) -> Annotation | None:
    """The annotation on text[start:end], unless that is blank."""
    wording = text[start:end]
    return annotation._replace(start=start, end=start + len(wording)) if wording.strip() else None


def _unchanged(turn: Turn, text: str, kept_words: Mapping[int, int]) -> Iterator[_Block]:
    """The surviving words and the characters that survive between them, with an empty block at each end."""
    words = [
        _Block(turn.words[index].start, start, turn.words[index].end - turn.words[index].start)
        for index, start in sorted(kept_words.items())
    ]
    yield _Block(0, 0, 0)
    was = now = 0
    for block in (*words, _Block(len(turn.text), len(text), 0)):
        if was < block.was and now < block.now:
            gap = SequenceMatcher(None, turn.text[was : block.was], text[now : block.now])
            yield from (_Block(was + a, now + b, size) for a, b, size in gap.get_matching_blocks() if size)
        yield block
        was, now = block.was + block.size, block.now + block.size


def _new_start(blocks: Sequence[_Block], start: int) -> int:
    block = blocks[bisect_right(blocks, start, key=lambda block: block.was) - 1]
    return block.now + min(start - block.was, block.size)


def _new_end(blocks: Sequence[_Block], end: int) -> int:
    block = blocks[bisect_right(blocks, end - 1, key=lambda block: block.was + block.size)]
    return block.now + max(end - block.was, 0)
