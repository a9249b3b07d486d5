"""A piece of confirmed work that looks wrong, and what it should perhaps be."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from hualun.core.corpus import Corpus
from hualun.core.editing import tree_edits, turn_edits
from hualun.core.editing.relocating import words_now
from hualun.core.i18n import mark
from hualun.core.review.chances import LIKELY
from hualun.core.search.hits import CONTEXT
from hualun.core.tags import Layer, TagIds, TagPair, TagSets, pair_name
from hualun.core.turns import Phrase, Place, Stamp, Status, Turn

SuspectKind = Literal["model", "context", "rare", "missing", "cut", "bracket"]
SUSPECT_TITLES: dict[SuspectKind, str] = {
    "model": mark("The model disagrees"),
    "context": mark("Tagged otherwise elsewhere"),
    "rare": mark("Rare sense"),
    "missing": mark("Sense missing"),
    "cut": mark("Segmented otherwise elsewhere"),
    "bracket": mark("Bracketed otherwise elsewhere"),
}
PairNamer = Callable[[TagIds], TagPair]
"""From the ids of a POS and a semantic class to their names."""


class Analysis(NamedTuple):
    """Some words, and as much of their annotation as is in question."""

    forms: tuple[str, ...]
    tags: tuple[TagPair, ...] = ()
    label: str = ""
    """Of the innermost phrase over exactly these words."""

    def __str__(self) -> str:
        names = [pair_name(*pair) for pair in self.tags] or [""] * len(self.forms)
        words = " ".join(
            f"{form}/{name}" if name else form for form, name in zip(self.forms, names, strict=True)
        )
        return f"[{self.label} {words}]" if self.label else words

    def is_in(self, tags: TagSets) -> bool:
        """False once one of its tags has been renamed or deleted."""
        named: list[tuple[Layer, str]] = [("phrase", self.label)]
        for pos, sem in self.tags:
            named += [("pos", pos), ("sem", sem)]
        return all(tags.find(layer, name) for layer, name in named if name)


class Suspect(NamedTuple):
    """Confirmed work that looks wrong, with the reason and a proposed fix."""

    kind: SuspectKind
    score: float
    """The weight of the evidence against it, on the scale of log odds."""
    chance: float
    """The estimated chance that it is wrong."""
    place: Place
    """Its first word, when the queue was made."""
    found: Analysis
    proposed: Analysis
    reason: str
    example: Place | None = None
    """Where the proposed analysis stands."""
    sole_example: bool = False
    """Whether it stands only there. Such a pair accuse each other, and fixing either settles both."""
    dialog: int = 0
    text: str = ""
    """Its turn's text, of which it is text[start:end]."""
    start: int = 0
    end: int = 0

    @property
    def likely(self) -> bool:
        """Whether it is more likely wrong than right."""
        return self.chance > LIKELY

    @property
    def words(self) -> range:
        return range(self.place.word, self.place.word + len(self.found.forms))

    @property
    def left(self) -> str:
        return self.text[max(self.start - CONTEXT, 0) : self.start]

    @property
    def right(self) -> str:
        return self.text[self.end : self.end + CONTEXT]

    def anchored(self, turn: Turn) -> "Suspect | None":
        """With its place in the text, by which it is found again. None if the turn has changed there."""
        words = self.words
        if words.stop > len(turn.words) or self._analysis(turn, words) != self.found:
            return None
        start, end = turn.words[words[0]].start, turn.words[words[-1]].end
        if self.kind == "cut" and turn.text[start:end] != "".join(self.found.forms):
            return None  # a pause stands between the words
        return self._replace(dialog=turn.dialog, text=turn.text, start=start, end=end)

    def within(self, turn: Turn) -> "Suspect | None":
        """The same suspect in its turn as that is now, if its words are still annotated as they were."""
        words = words_now(self.text, self.start, self.end, turn)
        return self._replace(place=Place(turn.id, words.start)).anchored(turn) if words else None

    def is_exemplified(self, turn: Turn) -> bool:
        """Whether the example's turn still has the proposed analysis."""
        there = self.proposed._replace(tags=()) if self.kind == "cut" else self.proposed
        return bool(self._replace(place=self.example or self.place, found=there).anchored(turn))

    def fixed(self, turn: Turn, stamp: Stamp) -> Turn:
        words = self.words
        if self.kind == "bracket":
            phrases = _rebracketed(turn.phrases, Phrase(words.start, words.stop, self.proposed.label))
            tree_edits.check_tree(phrases, len(turn.words))
            return turn_edits.with_tree(turn._replace(tree_stamp=stamp), phrases, complete=True)
        if self.kind == "cut":
            turn = _recut(turn, words, self.proposed.forms)
        new = list(turn.words)
        for at, (pos, sem) in enumerate(self.proposed.tags, words.start):
            new[at] = new[at]._replace(pos=pos, sem=sem, status=Status.CONFIRMED, stamp=stamp)
        return turn._replace(words=tuple(new))

    def _analysis(self, turn: Turn, span: range) -> Analysis | None:
        forms, words = tuple(map(turn.form, span)), turn.words[span.start : span.stop]
        if self.kind == "bracket":
            labels = [
                phrase.label
                for phrase in turn.phrases
                if (phrase.start, phrase.end) == (span.start, span.stop)
            ]
            return Analysis(forms, label=labels[-1] if labels else "") if turn.complete else None
        if self.kind == "cut":
            return Analysis(forms)
        return Analysis(forms, tuple(word.pair for word in words)) if words[0].confirmed else None


def forms_at(corpus: Corpus, word: int, count: int = 1) -> tuple[str, ...]:
    return tuple(corpus.forms[index] for index in corpus.form[word : word + count].tolist())


def tags_at(corpus: Corpus, names: PairNamer, word: int, count: int = 1) -> tuple[TagPair, ...]:
    return tuple(names((int(corpus.pos[at]), int(corpus.sem[at]))) for at in range(word, word + count))


def _recut(turn: Turn, words: range, forms: tuple[str, ...]) -> Turn:
    if len(words) > 1:
        turn = turn_edits.merge_words(turn, words.start, words.stop)
    for at, form in enumerate(forms[:-1], words.start):
        turn = turn_edits.split_word(turn, at, len(form))
    return turn


def _rebracketed(phrases: tuple[Phrase, ...], new: Phrase) -> tuple[Phrase, ...]:
    """A phrase without a label stands for none. Phrases that would cross the new one give way."""
    same = [at for at, phrase in enumerate(phrases) if (phrase.start, phrase.end) == (new.start, new.end)]
    if not new.label:
        return tuple(phrase for phrase in phrases if (phrase.start, phrase.end) != (new.start, new.end))
    if same:
        return tree_edits.relabel(phrases, same[-1], new.label, phrases[same[-1]].role)
    return tree_edits.wrap([phrase for phrase in phrases if not tree_edits.crosses(phrase, new)], new)[0]
