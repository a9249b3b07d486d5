"""Edits to a turn's words and text. Untouched words keep their tags, brackets and annotations."""

from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from hualun.core.editing import annotation_edits
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.segmenting import Cutter, cut_texts
from hualun.core.trees import Span
from hualun.core.turns import Phrase, Status, Turn, Word, joint


def one_line(text: str) -> str:
    """The text as one line, with no white space at its ends."""
    return text.replace("\r", " ").replace("\n", " ").strip()


def untagged(word: Word) -> Word:
    return word._replace(pos="", sem="", status=min(word.status, Status.SEGMENTED), stamp=None)


def segmented(word: Word) -> Word:
    return word._replace(status=max(word.status, Status.SEGMENTED))


def split_word(turn: Turn, index: int, *offsets: int) -> Turn:
    """Cuts a word after so many of its characters."""
    word = turn.words[index]
    edges = [word.start, *sorted({word.start + offset for offset in offsets}), word.end]
    spans = [_trimmed(turn.text, *span) for span in pairwise(edges)]
    if not offsets or any(start >= end for start, end in spans):
        raise HualunError(tr("{word} cannot be split there.", word=turn.form(index)))
    return replace_words(turn, index, index + 1, spans, Status.SEGMENTED)


def merge_words(turn: Turn, start: int, end: int) -> Turn:
    if not 0 <= start < end - 1 < len(turn.words):
        raise HualunError(tr("There is no word to merge with."))
    return replace_words(
        turn, start, end, [(turn.words[start].start, turn.words[end - 1].end)], Status.SEGMENTED
    )


def move_boundary(turn: Turn, index: int, by: int) -> Turn:
    """Moves the boundary after a word: by -1, 研究生 命 becomes 研究 生命."""
    if index + 1 >= len(turn.words):
        raise HualunError(tr("No word follows this one."))
    left, right = turn.words[index : index + 2]
    cut = (right.start if by > 0 else left.end) + by
    if not left.start < cut < right.end:
        return merge_words(turn, index, index + 2)
    spans = [_trimmed(turn.text, left.start, cut), _trimmed(turn.text, cut, right.end)]
    return replace_words(turn, index, index + 2, spans, Status.SEGMENTED)


def respell(turn: Turn, index: int, form: str) -> Turn:
    """Changes one word's text, and nothing else about it."""
    word = turn.words[index]
    moved = _shifted(turn.words[index + 1 :], len(form) - (word.end - word.start))
    return turn._replace(
        text=turn.text[: word.start] + form + turn.text[word.end :],
        words=(*turn.words[:index], word._replace(end=word.start + len(form)), *moved),
        annotations=annotation_edits.respelled(turn.annotations, word.start, word.end, len(form)),
    )


def edit_text(turn: Turn, text: str, cutter: Cutter) -> Turn:
    """Replaces a turn's text. Words that still stand are kept, and what lies between is segmented anew."""
    text = one_line(text)
    if not text:
        raise HualunError(tr("A turn needs some text. To remove it, delete the turn."))
    kept = surviving_words(turn, text)
    words = list(turn.words)
    for index, start in kept.items():
        words[index] = _shifted([words[index]], start - words[index].start)[0]
    edited = turn._replace(text=text, words=tuple(words), annotations=())
    # From the right, so that the indices of the gaps still to fill stay true.
    for before, after in reversed(list(pairwise([-1, *sorted(kept), len(words)]))):
        start = words[before].end if before >= 0 else 0
        end = words[after].start if after < len(words) else len(text)
        if after == before + 1 and not text[start:end].strip():
            continue
        spans = [(start + a, start + b) for a, b in cut_texts([text[start:end]], cutter)[0]]
        one_for_one = len(spans) == after - before - 1 == 1
        status = untagged(words[before + 1]).status if one_for_one else Status.SUGGESTED
        edited = replace_words(edited, before + 1, after, spans, status)
    annotations = annotation_edits.in_new_text(turn, text, kept)
    return annotation_edits.on_whole_words(edited._replace(annotations=annotations))


def split_turn(turn: Turn, index: int) -> tuple[Turn, Turn]:
    """Splits a turn before a word. The note stays with the first part."""
    if not 0 < index < len(turn.words):
        raise HualunError(tr("A turn can be split only between two of its words."))
    complete = turn.complete and not any(phrase.start < index < phrase.end for phrase in turn.phrases)
    left = _moved(turn.phrases, lambda edge: min(edge, index))
    right = _moved(turn.phrases, lambda edge: max(edge - index, 0))
    cut = turn.words[index].start
    before, after = annotation_edits.split(turn, cut)
    first = turn._replace(
        text=turn.text[:cut].rstrip(), words=turn.words[:index], end_ms=None, annotations=before
    )
    second = Turn(
        turn.text[cut:],
        _shifted(turn.words[index:], -cut),
        turn.speaker,
        tree_stamp=turn.tree_stamp,
        end_ms=turn.end_ms,
        dialog=turn.dialog,
        annotations=after,
    )
    return with_tree(first, left, complete), with_tree(second, right, complete)


def merge_turns(first: Turn, second: Turn) -> Turn:
    """Joins two turns under the first one's speaker. Their trees become one draft."""
    text = first.text + joint(first.text, second.text)
    merged = first._replace(
        text=text + second.text,
        words=first.words + _shifted(second.words, len(text)),
        speaker=first.speaker or second.speaker,
        note=_joined("; ", [first.note, second.note]),
        extra=_joined("\n", [first.extra, second.extra]),
        flagged=first.flagged or second.flagged,
        # Turns may overlap, so the second need not end last.
        end_ms=None if second.end_ms is None else max(second.end_ms, first.end_ms or 0),
        annotations=annotation_edits.joined(first, second, len(text)),
    )
    return with_tree(merged, first.phrases + _moved(second.phrases, lambda edge: edge + len(first.words)))


def with_tree(turn: Turn, phrases: Sequence[Phrase], complete: bool = False) -> Turn:
    complete = complete and bool(phrases)
    return turn._replace(
        phrases=tuple(phrases), complete=complete, tree_stamp=turn.tree_stamp if complete else None
    )


def replace_words(turn: Turn, start: int, end: int, spans: Sequence[Span], status: Status) -> Turn:
    """Replaces words[start:end] by untagged words, which inherit their notes, extras and outer times."""
    old, new = turn.words[start:end], [Word(*span, status=status) for span in spans]
    if old and new:
        new[0] = new[0]._replace(
            note=_joined("; ", (word.note for word in old)),
            extra=_joined("\n", (word.extra for word in old)),
            flagged=any(word.flagged for word in old),
            start_ms=old[0].start_ms,
        )
        new[-1] = new[-1]._replace(end_ms=old[-1].end_ms)
    growth = len(new) - len(old)
    if old:
        phrases = _moved(
            turn.phrases, lambda edge: edge + growth if edge >= end else min(edge, start + len(new))
        )
    else:
        phrases = tuple(
            _around_insertion(
                phrase, start, growth, n == 0 and (phrase.start, phrase.end) == (0, len(turn.words))
            )
            for n, phrase in enumerate(turn.phrases)
        )
    disturbed = any(start < edge < end for phrase in turn.phrases for edge in (phrase.start, phrase.end))
    complete = turn.complete and not disturbed and (status != Status.SUGGESTED or not new)
    turn = turn._replace(words=(*turn.words[:start], *new, *turn.words[end:]))
    return with_tree(annotation_edits.on_whole_words(turn), phrases, complete)


def _around_insertion(phrase: Phrase, at: int, count: int, is_root: bool) -> Phrase:
    """A phrase after words are inserted. They stand between their neighbours' phrases, but in the root."""
    if is_root or phrase.start < at < phrase.end:
        return phrase._replace(end=phrase.end + count)
    if phrase.start >= at:
        return phrase._replace(start=phrase.start + count, end=phrase.end + count)
    return phrase


def surviving_words(turn: Turn, text: str) -> dict[int, int]:
    """Where each word that outlives an edit starts in the new text."""
    kept: dict[int, int] = {}
    old, words, growth = turn.text, turn.words, len(text) - len(turn.text)
    # Whole words are peeled off both ends first: a diff of characters could cut through one needlessly.
    low, high, first, last = 0, len(old), 0, len(words)
    while first < last and text.startswith(old[low : words[first].end], low):
        kept[first], low, first = words[first].start, words[first].end, first + 1
    while first < last and (start := words[last - 1].start) + growth >= low:
        if not text.startswith(old[start:high], start + growth):
            break
        kept[last - 1], high, last = start + growth, start, last - 1
    blocks = SequenceMatcher(None, old[low:high], text[low : high + growth]).get_matching_blocks()
    for was, now, size in blocks:
        while first < last and words[first].end <= low + was + size:
            if words[first].start >= low + was:
                kept[first] = words[first].start + now - was
            first += 1
    return kept


def _moved(phrases: Iterable[Phrase], move: Callable[[int], int]) -> tuple[Phrase, ...]:
    """Moves every edge, and drops the phrases left empty. None come to cross, as `move` keeps the order."""
    moved = (phrase._replace(start=move(phrase.start), end=move(phrase.end)) for phrase in phrases)
    return tuple(phrase for phrase in moved if phrase.start < phrase.end)


def _shifted(words: Iterable[Word], by: int) -> tuple[Word, ...]:
    return tuple(word._replace(start=word.start + by, end=word.end + by) for word in words)


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())


def _joined(separator: str, texts: Iterable[str]) -> str:
    return separator.join(filter(None, texts))
