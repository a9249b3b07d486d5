"""Suggests where the words of raw text are."""

from collections.abc import Callable, Container, Sequence
from itertools import accumulate, chain, pairwise

from hualun.core.progress import in_batches
from hualun.core.tokens import UNBROKEN
from hualun.core.trees import Span
from hualun.core.turns import Status, Turn, Word

Cutter = Callable[[Sequence[str]], list[list[int]]]
"""Gives where each piece of each text ends. Only one made by `with_token_rules` takes white space."""

LONGEST_WORD = 10


def cut_texts(texts: Sequence[str], cutter: Cutter) -> list[list[Span]]:
    """Each text's pieces, other than its white space."""
    return [
        [(start, end) for start, end in pairwise([0, *ends]) if text[start:end].strip()]
        for text, ends in zip(texts, cutter(texts), strict=True)
    ]


def suggest_words(turns: Sequence[Turn], cutter: Cutter) -> list[Turn]:
    """Cuts up each stretch that a reader left as one suggested word. Brackets stay round their text."""
    suggested = Status.SUGGESTED  # an enum's member is slow to look up a million times
    stretches = [t.text[w.start : w.end] for t in turns for w in t.words if w.status == suggested]
    if not stretches:
        return list(turns)
    pieces = chain.from_iterable(cut_texts(batch, cutter) for batch in in_batches(stretches))

    def cut(turn: Turn) -> Turn:
        if suggested not in [word.status for word in turn.words]:
            return turn
        parts = [_pieces_of(w, next(pieces)) if w.status == suggested else [w] for w in turn.words]
        edges = list(accumulate(map(len, parts), initial=0)) if turn.phrases else []
        phrases = (p._replace(start=edges[p.start], end=edges[p.end]) for p in turn.phrases)
        return turn._replace(words=tuple(chain.from_iterable(parts)), phrases=tuple(phrases))

    return list(map(cut, turns))


def _pieces_of(word: Word, spans: Sequence[Span]) -> list[Word]:
    """The first keeps the word's note, flag, extra and start, and the last its end."""
    words = [Word(word.start + start, word.start + end) for start, end in spans]
    if words and word != Word(word.start, word.end):
        words[0] = word._replace(start=words[0].start, end=words[0].end, end_ms=None)
        words[-1] = words[-1]._replace(end_ms=word.end_ms)
    return words


def lexicon_cutter(forms: Container[str]) -> Cutter:
    """The segmenter that needs no training: the lexicon's words first, and rjieba's for the rest."""
    return lambda texts: [_cheapest_cut(text, forms) for text in texts]


def _cheapest_cut(text: str, forms: Container[str]) -> list[int]:
    import rjieba

    atoms = {match.start(): match.end() for match in UNBROKEN.finditer(text)}
    inside = {at for start, end in atoms.items() for at in range(start + 1, end)}
    guessed = {start: end for _, start, end in rjieba.tokenize(text)}
    # A listed word costs 1 and a stray character 2, so rjieba's word wins unless listed words cover it.
    best: list[tuple[float, int]] = [(0.0, 0)] + [(float("inf"), 0)] * len(text)
    for start in range(len(text)):
        if start in inside:
            continue
        reach = min(start + LONGEST_WORD, len(text))
        offers = [(end, 1.0) for end in range(start + 1, reach + 1) if text[start:end] in forms]
        if start in guessed:
            offers.append((guessed[start], guessed[start] - start + 0.5))
        offers.append((atoms.get(start, start + 1), 2.0))
        for end, cost in offers:
            if best[start][0] + cost < best[end][0]:
                best[end] = best[start][0] + cost, start
    ends = [len(text)]
    while best[ends[-1]][1]:
        ends.append(best[ends[-1]][1])
    return ends[::-1]
