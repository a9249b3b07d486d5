"""The word bank and the phrase bank: what a corpus's complete trees say about each string."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus
from hualun.core.learning.contract import Progress, Work, finish
from hualun.core.learning.network.training import in_groups
from hualun.core.progress import report, tracked

_WORDS_AT_ONCE = 5000


class BankWord(NamedTuple):
    """An entry of the word bank."""

    form: str
    pos: int
    """Its most frequent POS; 0 if it was never tagged."""
    uses: int
    starts: int
    """How often a chunk starts at it. A word that is a whole chunk both starts and ends one."""
    neither: int
    ends: int

    @property
    def probabilities(self) -> tuple[float, float, float]:
        return self.starts / self.uses, self.neither / self.uses, self.ends / self.uses


class BankPhrase(NamedTuple):
    """An entry of the phrase bank."""

    text: str
    label: str
    uses: int


def corpus_blocks(corpus: Corpus) -> Iterator[Corpus]:
    """Every turn, in order, a few hundredths of a second's work at a time."""
    return map(corpus.take, in_groups(np.arange(len(corpus)), corpus.lengths, _WORDS_AT_ONCE))


def word_bank(corpus: Corpus) -> list[BankWord]:
    """Each word of the complete trees, the most used first."""
    return finish(gather_words(corpus), lambda progress: report(progress.done))


def gather_words(corpus: Corpus) -> Work[list[BankWord]]:
    """The word bank, as a part of training."""
    tags: defaultdict[str, Counter[int]] = defaultdict(Counter)
    starts, neither, ends = Counter[str](), Counter[str](), Counter[str]()
    read = 0
    for block in corpus_blocks(corpus):
        pos = block.pos.tolist()
        for words, first, tree in zip(block.turns(), block.starts.tolist(), block.trees, strict=False):
            for start, end in tree.chunks if tree else ():
                starts[words[start]] += 1
                ends[words[end - 1]] += 1
                for index in range(start, end):
                    tags[words[index]][pos[first + index]] += 1
                    neither[words[index]] += start < index < end - 1
        read += len(block)
        yield Progress(0, read / len(corpus))
    bank = []
    for form, uses in tags.items():
        bank.append(
            BankWord(form, _most_frequent(uses), uses.total(), starts[form], neither[form], ends[form])
        )
        if not len(bank) % _WORDS_AT_ONCE:
            yield Progress(0, 1)
    return sorted(bank, key=lambda word: (-word.uses, word.form))


def phrase_bank(corpus: Corpus) -> list[BankPhrase]:
    """Each phrase of the complete trees, nested ones too, once for each label; the most used first."""
    uses = Counter(
        ("".join(words[start:end]), label)
        for words, tree in zip(tracked(corpus.turns()), corpus.trees, strict=True)
        if tree
        for start, end, label in tree.phrases
    )
    bank = [BankPhrase(text, label, count) for (text, label), count in uses.items()]
    return sorted(bank, key=lambda phrase: (-phrase.uses, phrase))


def _most_frequent(uses: Counter[int]) -> int:
    return max(sorted(uses.keys() - {0}), key=uses.__getitem__, default=0)
