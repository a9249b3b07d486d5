"""What the lexicon, as it is now, says to the default model: hints for the network, and what overrules it."""

from itertools import compress, pairwise
from typing import NamedTuple
from unicodedata import category

import numpy as np

from hualun.core.corpus import Corpus, Flags, Floats, Ints, Listing
from hualun.core.learning.characters.string_counts import PARTS
from hualun.core.learning.characters.targets import Gold, PosIndices
from hualun.core.learning.characters.window import Characters, in_blocks
from hualun.core.learning.contract import PREPARING, Work
from hualun.core.learning.network.keys import Keys, distinct, look_up
from hualun.core.segmenting import LONGEST_WORD, lexicon_cutter
from hualun.core.tokens import UNBROKEN


class ListedCut(NamedTuple):
    """The untrained segmenter's words, through all the texts."""

    lengths: Ints
    listed: Flags
    pos: PosIndices
    """That of the word's first sense."""

    @staticmethod
    def of(characters: Characters, listing: Listing, tags: Ints) -> "ListedCut":
        texts = [text for text in characters.texts if text]
        cut = zip(texts, lexicon_cutter(listing)(texts), strict=True)
        forms = [text[start:end] for text, ends in cut for start, end in pairwise([0, *ends])]
        entries = [listing.get(form) for form in forms]
        first_senses = [senses[0] if senses else (0, 0) for senses in entries]
        return ListedCut(
            lengths=np.array([len(form) for form in forms], np.int64),
            listed=np.array([senses is not None for senses in entries], np.bool_),
            pos=look_up(tags, np.array([pos for pos, _ in first_senses], np.int64)).astype(np.int32),
        )


def for_training(listing: Listing, corpus: Corpus, rng: np.random.Generator) -> Listing:
    """Hides words that only one part of the corpus has, since new text has words that are not listed.

    The further the lexicon reaches beyond the corpus, the fewer such words new text will have.
    """
    words = np.flatnonzero(corpus.segmented)
    forms, parts = corpus.form[words], words * PARTS // len(corpus.form)
    first, last = np.full((2, len(corpus.forms)), -1)
    first[forms[::-1]], last[forms] = parts[::-1], parts
    local = sorted(corpus.forms[form] for form in np.flatnonzero((first == last) & (last >= 0)).tolist())
    beyond = len(listing) - sum(corpus.forms[form] in listing for form in np.flatnonzero(last >= 0).tolist())
    hidden = set(compress(local, rng.random(len(local)) * (len(local) + beyond) < len(local)))
    return {form: senses for form, senses in listing.items() if form not in hidden}


def judged_words(gold: Gold, listing: Listing) -> Work[Keys]:
    """The listed words that occur in the confirmed text, whether it takes them as words or not."""
    forms = []
    for _, block in in_blocks([form for form in listing if 1 < len(form) <= LONGEST_WORD]):
        forms.append(block.piece_keys(block.sequences.lengths, LONGEST_WORD))
        yield PREPARING
    listed = distinct(np.concatenate([np.zeros(1, np.uint64), *forms]))
    occurs = listed == 0
    for strings in gold.confirmed_strings(LONGEST_WORD):
        yield PREPARING
        occurs |= look_up(distinct(strings), listed) > 0
        yield PREPARING
    return listed.compress(occurs)


def overrule(cuts: Floats, characters: Characters, cut: ListedCut, judged: Keys, *, words: bool) -> None:
    """Sets the chance of a cut after a character to 0 or 1 where there is no doubt about it."""

    def keep_whole(start: int, end: int, *, alone: bool) -> None:
        cuts[start : end - 1] = 0
        if alone:
            cuts[start - 1] = cuts[end - 1] = 1

    # No confirmed text speaks against these words, so the lexicon has the last word on them.
    new = (
        cut.listed
        & (cut.lengths > 1)
        & (look_up(judged, characters.piece_keys(cut.lengths, LONGEST_WORD)) == 0)
    )
    for end, length in zip(cut.lengths.cumsum()[new].tolist(), cut.lengths[new].tolist(), strict=True):
        keep_whole(end - length, end, alone=words)
    first = 0
    for text in characters.texts:
        for match in UNBROKEN.finditer(text):
            keep_whole(first + match.start(), first + match.end(), alone=False)
        first += len(text)
    # An accent or a variation selector belongs to the character before it.
    cuts[:-1][[category(character)[0] == "M" for character in characters.text[1:]]] = 0
    cuts[characters.sequences.remaining == 0] = 1
