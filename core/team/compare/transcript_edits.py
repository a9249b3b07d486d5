"""The edits that adjudication makes to consecutive turns. Positions are offsets in letters."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from itertools import pairwise

from hualun.core.editing import turn_edits
from hualun.core.editing.relocating import with_annotations_of
from hualun.core.team.compare.transcripts import Transcript
from hualun.core.trees import Span
from hualun.core.turns import Phrase, Stamp, Status, Turn, Word, joint


def with_word_breaks(turn: Turn, offsets: Collection[int]) -> Turn:
    """Splits words at these offsets. The pieces of a suggested word are still suggestions."""
    starts = Transcript([turn]).word_offsets
    for offset in sorted(set(offsets).difference(starts), reverse=True):
        index = bisect_right(starts, offset) - 1
        letter_positions = [n for n, character in enumerate(turn.form(index)) if not character.isspace()]
        status = turn_edits.untagged(turn.words[index]).status
        turn = turn_edits.split_word(turn, index, letter_positions[offset - starts[index]])
        pieces = (word._replace(status=status) for word in turn.words[index : index + 2])
        turn = turn._replace(words=(*turn.words[:index], *pieces, *turn.words[index + 2 :]))
    return turn


def with_words(turn: Turn, words: Mapping[Span, Word]) -> Turn:
    """Cuts these words out, and gives them their confirmed tags."""
    turn = with_word_breaks(turn, {edge for span in words for edge in span})
    for pieces in reversed(list(map(Transcript([turn]).word_range, sorted(words)))):
        if len(pieces) > 1:
            turn = turn_edits.merge_words(turn, pieces.start, pieces.stop)
    changed = []
    for span, word in zip(Transcript([turn]).spans, turn.words, strict=True):
        if source := words.get(span):
            source = confirmed_part(source)
            word = word._replace(pos=source.pos, sem=source.sem, status=source.status, stamp=source.stamp)
        changed.append(word)
    return turn._replace(words=tuple(changed))


def confirmed_part(word: Word) -> Word:
    """The word without tags that no person has confirmed."""
    return word if word.confirmed else turn_edits.untagged(word)


def with_brackets(turn: Turn, brackets: Sequence[Phrase], stamp: Stamp | None) -> Turn:
    """Replaces the tree, which is a draft while any of the turn's words is a suggestion."""
    turn = with_word_breaks(turn, {edge for bracket in brackets for edge in (bracket.start, bracket.end)})
    index = {offset: n for n, offset in enumerate(Transcript([turn]).word_offsets)}
    phrases = [bracket._replace(start=index[bracket.start], end=index[bracket.end]) for bracket in brackets]
    return turn_edits.with_tree(turn._replace(tree_stamp=stamp), phrases, _all_segmented(turn.words))


def with_turn_breaks(turns: Sequence[Turn], offsets: Collection[int]) -> list[Turn]:
    """Splits and merges so that turns start at just these offsets. A turn that is new has the id 0."""
    recut: list[Turn] = []
    for turn, (start, end) in zip(turns, pairwise(Transcript(turns).turn_offsets), strict=True):
        inside = sorted((offset - start for offset in offsets if start < offset < end), reverse=True)
        turn, later = with_word_breaks(turn, inside), list[Turn]()
        for offset in inside:
            turn, rest = turn_edits.split_turn(turn, Transcript([turn]).word_offsets.index(offset))
            later.insert(0, rest)
        if recut and start not in offsets:
            turn = turn_edits.merge_turns(recut.pop(), turn)
        recut += [turn, *later]
    return recut


def with_wording(turns: Sequence[Turn], span: Span, wording: Sequence[tuple[str, Word]]) -> Turn:
    """Merges the turns, and puts these forms and words in the place of the letters in the span."""
    turn = with_word_breaks(reduce(turn_edits.merge_turns, turns), span)
    old = Transcript([turn]).word_range(span)
    before, replaced, after = (
        turn.words[: old.start],
        turn.words[old.start : old.stop],
        turn.words[old.stop :],
    )
    text = turn.text[: replaced[0].start if replaced else before[-1].end if before else 0]
    tail = turn.text[replaced[-1].end if replaced else len(text) :]
    words = []
    for form, word in wording:
        text += joint(text, form)
        words.append(confirmed_part(word)._replace(start=len(text), end=len(text) + len(form)))
        text += form
    if words:
        notes = dict.fromkeys(word.note for word in (words[0], *replaced) if word.note)
        words[0] = words[0]._replace(note="; ".join(notes))
    tail = tail if text else tail.lstrip()
    text += joint(text, tail) + tail
    growth = len(text) - len(turn.text)
    moved = [word._replace(start=word.start + growth, end=word.end + growth) for word in after]
    edited = with_annotations_of(turn, turn._replace(text=text.rstrip(), words=(*before, *words, *moved)))
    intact = len(words) == len(replaced) and _all_segmented(words)
    return turn_edits.with_tree(edited, _phrases_around(turn, old, len(words)), turn.complete and intact)


def _phrases_around(turn: Turn, old: range, count: int) -> list[Phrase]:
    """The turn's phrases once `count` words stand for the old ones. The root goes on covering all."""
    growth = count - len(old)

    def moved(edge: int) -> int:
        return edge + growth if edge >= old.stop else min(edge, old.start + count)

    phrases = [
        phrase._replace(
            start=moved(phrase.start), end=phrase.end if phrase.end <= old.start else moved(phrase.end)
        )
        for phrase in turn.phrases
    ]
    if phrases and (turn.phrases[0].start, turn.phrases[0].end) == (0, len(turn.words)):
        phrases[0] = phrases[0]._replace(start=0, end=len(turn.words) + growth)
    return [phrase for phrase in phrases if phrase.start < phrase.end]


def _all_segmented(words: Sequence[Word]) -> bool:
    return all(word.status != Status.SUGGESTED for word in words)
