"""Keeps the suggestions of the turn under the cursor still, so that what is confirmed is what was read."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from hualun.core.editing.turn_edits import surviving_words, untagged
from hualun.core.lexicon import Lexicon
from hualun.core.suggest.suggester import Option, Suggestion
from hualun.core.tags import TagIds, TagPair
from hualun.core.turns import Status, Turn, Word
from hualun.gui.pages.annotate.suggestions.sections import by_section, made_so_far
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags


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
    outdated: bool = False
    """Whether its entry has been edited since. It is ranked again only when it is looked at."""


class HeldTurn:
    """A turn with the suggestions that it had when the cursor entered it.

    A new model changes none of them. An edit changes only those of the words that it re-cuts, those whose
    sense it removes, and those that a correction reaches. The last two kinds are marked as changed.
    In a long turn, a word is held from the moment that it is first shown.
    """

    def __init__(
        self,
        turn: Turn,
        on_screen: Sequence[ShownTags],
        lexicon: Lexicon,
        suggest: Callable[[Turn], Sequence[Suggestion]],
    ) -> None:
        self.turn, self._lexicon, self._suggest = turn, lexicon, suggest
        self._words = {
            index: self._hold(index, None if turn.words[index].confirmed else shown)
            for index, shown in made_so_far(on_screen).items()
        }
        self.proposed_chunks: list[tuple[int, int]] | None = None
        """The chunker's proposal, once it has been shown."""

    def options(self, index: int) -> Sequence[Option]:
        """A word's senses, best first."""
        return self._held(index).options

    def shown(self) -> Sequence[ShownTags]:
        """What stands under each word."""
        turn, chosen = self.turn, defaultdict[str, list[int]](list)
        for index in sorted(self._words):
            if turn.words[index].confirmed and not self._words[index].original.confirmed:
                chosen[turn.form(index)].append(index)
        return by_section(
            len(turn.words), lambda section: [self._shown(n, chosen[turn.form(n)]) for n in section]
        )

    def _shown(self, index: int, chosen: Sequence[int]) -> ShownTags:
        """What stands under a word, once the user has chosen senses for the `chosen` uses of its form.

        A correction reaches the turn's other uses of a new word, and the later uses of a known word that
        had the same suggestion and were doubtful.
        """
        words = self.turn.words
        if words[index].confirmed:
            return ShownTags.of(words[index], None)
        shown = self._held(index).shown
        for other in chosen:
            pos, sem = words[other].pair
            if shown.state == "new":
                shown = ShownTags(pos, sem, "suggested").after(shown)
            elif shown.state == "doubtful" and other < index and shown.pair == self._held(other).shown.pair:
                shown = shown._replace(pos=pos, sem=sem).after(shown)
        return shown

    def follow_turn(self, turn: Turn) -> None:
        """Takes the turn as an edit has left it."""
        old, self.turn = self.turn, turn
        if turn is old:
            return
        if turn.text != old.text or len(turn.words) != len(old.words):
            self.proposed_chunks = None
        starts = None if turn.text == old.text else surviving_words(old, turn.text)
        held_words, self._words = self._words, {}
        for was, held in held_words.items():
            if starts is None and turn.words[was : was + 1] == (held.original,):
                self._words[was] = held
                continue
            start = old.words[was].start if starts is None else starts.get(was, -1)
            index = bisect_left(turn.words, start, key=attrgetter("start"))
            word = turn.words[min(index, len(turn.words) - 1)]
            if word.start != start or turn.form(index) != old.form(was):
                self.proposed_chunks = None
            elif word.confirmed:
                self._words[index] = held
            elif _unchecked_tags(word) == _unchecked_tags(held.original):
                self._words[index] = held._replace(original=word)

    def follow_lexicon(self, edited: Callable[[str], bool]) -> None:
        """Takes in that some entries have been edited."""
        for index, held in self._words.items():
            if edited(self.turn.form(index)):
                self._words[index] = held._replace(outdated=True)

    def _held(self, index: int) -> _HeldWord:
        if index not in self._words:
            self._words[index] = self._hold(index)
        elif self._words[index].outdated:
            self._words[index] = self._renewed(index, self._words[index])
        return self._words[index]

    def _renewed(self, index: int, held: _HeldWord) -> _HeldWord:
        """The word with the senses that its entry now has. What is shown stays, if it still can."""
        name, (pos_id, sem_id) = self._lexicon.tags.name, held.tag_ids
        shown = held.shown._replace(
            pos=name(pos_id) if pos_id else held.shown.pos, sem=name(sem_id) if sem_id else held.shown.sem
        )
        fresh = self._hold(index)
        tag_deleted = not all(name(tag_id) for tag_id in held.tag_ids if tag_id)
        if "bare" in (fresh.shown.state, shown.state):
            shown = fresh.shown
        elif fresh.shown.pair == shown.pair and shown.state != "new":
            shown = fresh.shown._replace(changed=shown.changed)
        elif tag_deleted or (held.listed and not self._is_listed(self.turn.form(index), shown)):
            shown = fresh.shown.after(shown)
        return self._hold(index, shown)._replace(original=held.original)

    def _hold(self, index: int, shown: ShownTags | None = None) -> _HeldWord:
        word, suggestion = self.turn.words[index], self._suggest(self.turn)[index]
        bare = word.status != Status.UNCHECKED and self._lexicon.token_rules.needs_no_tag(
            self.turn.form(index)
        )
        shown = shown or ShownTags.of(untagged(word) if word.confirmed else word, suggestion, bare)
        listed = self._is_listed(self.turn.form(index), shown)
        return _HeldWord(word, shown, suggestion.options, self._lexicon.tags.pair(*shown.pair), listed)

    def _is_listed(self, form: str, shown: ShownTags) -> bool:
        return self._lexicon.tags.pair(*shown.pair) in self._lexicon.listing.get(form, ())


def _unchecked_tags(word: Word) -> TagPair | None:
    return word.pair if word.status == Status.UNCHECKED else None
