"""Makes a first tree from the chunker's cuts."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise

from hualun.core.segmenting import Cutter
from hualun.core.turns import Phrase, Turn


def proposed_chunks(turn: Turn, chunker: Cutter) -> list[tuple[int, int]]:
    """As spans of words. A cut that falls inside a word is dropped."""
    forms = ["".join(form.split()) for form in turn.forms]
    cuts = set(chunker(["".join(forms)])[0])
    return list(pairwise([0, *(n for n, end in enumerate(accumulate(map(len, forms)), 1) if end in cuts)]))


def likely_labels(examples: Sequence[Turn], first: str, last: str, root: bool = False) -> Counter[str]:
    """Votes for a phrase's label. Examples that begin and end with the same POS count most."""
    votes: Counter[str] = Counter()
    for turn in examples:
        for start, end, label, _ in turn.phrases:
            if ((start, end) == (0, len(turn.words))) == root:
                votes[label] += 100 ** ((turn.words[start].pos == first) + (turn.words[end - 1].pos == last))
    return votes


def proposed_tree(
    chunks: Sequence[tuple[int, int]], pos: Sequence[str], examples: Sequence[Turn], clauses: Collection[str]
) -> tuple[Phrase, ...]:
    """The smallest tree with these chunks: a clause over a phrase for each chunk of several words."""

    def phrase(start: int, end: int, clause: bool) -> Phrase:
        votes = likely_labels(examples, pos[start], pos[end - 1], clause)
        labels = (label for label, _ in votes.most_common() if (label in clauses) == clause)
        return Phrase(start, end, next(labels, min(clauses, default="dj") if clause else "np"))

    return phrase(0, len(pos), True), *(phrase(a, b, False) for a, b in chunks if b - a > 1)
