"""Keeps the suggestions of the turn under the cursor still, so that what is confirmed is what was read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hualun.core.editing.turn_edits import surviving_words, untagged
from hualun.core.lexicon import Lexicon
from hualun.core.suggest.suggester import Option, Suggestion
from hualun.core.tags import TagIds, TagPair
from hualun.core.turns import Status, Turn, Word
from hualun.gui.pages.annotate.turn_layout import ShownTags


class _HeldWord(NamedTuple):
    """One word of a held turn."""

    original: Word
    """The word as it was when its suggestion was made."""
    shown: ShownTags
    """What stands under it while it is unconfirmed."""
    options: Sequence[Option]
    tag_ids: TagIds
    """The ids of the tags shown, by which they follow a rename."""
    listed: bool
    """Whether the lexicon listed the sense shown."""


class HeldTurn:
    """A turn with the suggestions that it had when the cursor entered it.

    A new model changes none of them. An edit changes only those of the words that it re-cuts, those whose
    sense it removes, and those that a correction reaches. The last two kinds are marked as changed.
    """

    def __init__(
        self,
        turn: Turn,
        on_screen: Sequence[ShownTags] | None,
        lexicon: Lexicon,
        suggest: Callable[[Turn], Sequence[Suggestion]],
    ) -> None:
        self.turn, self._lexicon, self._suggest = turn, lexicon, suggest
        self._words = [
            self._hold(index, on_screen[index] if on_screen and not word.confirmed else None)
            for index, word in enumerate(turn.words)
        ]
        self.proposed_chunks: list[tuple[int, int]] | None = None
        """The chunker's proposal, once it has been shown."""

    def options(self, index: int) -> Sequence[Option]:
        """A word's senses, in the order that the digit keys take them."""
        return self._words[index].options

    def shown(self) -> list[ShownTags]:
        """What stands under each word.

        A correction reaches the turn's other uses of a new word, and the later uses of a known word that
        had the same suggestion and were doubtful.
        """
        words, forms = self.turn.words, self.turn.forms
        shown = [
            ShownTags.of(word, None) if word.confirmed else held.shown
            for word, held in zip(words, self._words, strict=True)
        ]
        for index, (word, held) in enumerate(zip(words, self._words, strict=True)):
            if held.original.confirmed or not word.confirmed:
                continue
            for other in (n for n, form in enumerate(forms) if form == forms[index]):
                was = shown[other]
                if was.state == "new":
                    shown[other] = ShownTags(word.pos, word.sem, "suggested").after(was)
                elif was.state == "doubtful" and other > index and was.pair == held.shown.pair:
                    shown[other] = was._replace(pos=word.pos, sem=word.sem).after(was)
        return shown

    def follow_turn(self, turn: Turn) -> None:
        """Takes the turn as an edit has left it."""
        old, self.turn = self.turn, turn
        if turn == old:
            return
        if turn.forms != old.forms:
            self.proposed_chunks = None
        kept = {(start, old.form(n)): self._words[n] for n, start in surviving_words(old, turn.text).items()}
        self._words = []
        for index, word in enumerate(turn.words):
            held = kept.get((word.start, turn.form(index)))
            if not held or not (word.confirmed or _unchecked_tags(word) == _unchecked_tags(held.original)):
                held = self._hold(index)
            elif not word.confirmed:
                held = held._replace(original=word)
            self._words.append(held)

    def follow_lexicon(self, edited: Callable[[str], bool]) -> None:
        """Offers the senses that the edited entries now have. What is shown stays, if it still can."""
        name = self._lexicon.tags.name
        for index, (form, held) in enumerate(zip(self.turn.forms, self._words, strict=True)):
            if not edited(form):
                continue
            pos_id, sem_id = held.tag_ids
            shown = held.shown._replace(
                pos=name(pos_id) if pos_id else held.shown.pos, sem=name(sem_id) if sem_id else held.shown.sem
            )
            fresh = self._hold(index)
            tag_deleted = not all(name(tag_id) for tag_id in held.tag_ids if tag_id)
            if fresh.shown.pair == shown.pair and shown.state != "new":
                shown = fresh.shown._replace(changed=shown.changed)
            elif tag_deleted or (held.listed and not self._is_listed(form, shown)):
                shown = fresh.shown.after(shown)
            self._words[index] = self._hold(index, shown)._replace(original=held.original)

    def _hold(self, index: int, shown: ShownTags | None = None) -> _HeldWord:
        word, suggestion = self.turn.words[index], self._suggest(self.turn)[index]
        shown = shown or ShownTags.of(untagged(word) if word.confirmed else word, suggestion)
        listed = self._is_listed(self.turn.form(index), shown)
        return _HeldWord(word, shown, suggestion.options, self._lexicon.tags.pair(*shown.pair), listed)

    def _is_listed(self, form: str, shown: ShownTags) -> bool:
        return self._lexicon.tags.pair(*shown.pair) in self._lexicon.listing.get(form, ())


def _unchecked_tags(word: Word) -> TagPair | None:
    return word.pair if word.status == Status.UNCHECKED else None
