"""Edits trees."""

from collections.abc import Sequence

from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.formats.text import brackets
from hualun.core.i18n import tr
from hualun.core.turns import Phrase, Place, Turn
from hualun.db.api.turns import Turns
from hualun.db.store.store import Store


class Trees:
    """`project.trees`: sets a turn's brackets, and marks its tree complete or a draft."""

    def __init__(self, store: Store, turns: Turns) -> None:
        self._store, self._turns = store, turns

    def uses(self, text: str, phrases: bool = False, max_turns: int | None = None) -> list[Place]:
        """Where complete trees have this text as a word or, with `phrases`, as a whole phrase."""
        places: list[Place] = []
        for turn in self._turns.many(self._turns.ids(having="complete", containing=text)[:max_turns]):
            forms = turn.forms
            if phrases:
                starts = [p.start for p in turn.phrases if "".join(forms[p.start : p.end]) == text]
            else:
                starts = [index for index, form in enumerate(forms) if form == text]
            places += [Place(turn.id, start) for start in dict.fromkeys(starts)]
        return places

    def set(self, turn_id: int, phrases: Sequence[Phrase], name: str = "") -> None:
        """Replaces the turn's phrases. A complete tree stays complete."""

        def rebracketed(turn: Turn) -> Turn:
            if turn.complete and tuple(phrases) != turn.phrases:
                turn = turn._replace(tree_stamp=self._store.stamp())
            return turn_edits.with_tree(turn, phrases, turn.complete)

        self._turns.change(name or tr("Edit a tree"), Place(turn_id), rebracketed)

    def set_text(self, turn_id: int, text: str) -> None:
        """Sets the tree from bracket text, which must have the turn's own words."""
        labels = [tag.name for tag in self._store.lexicon.tags.of("phrase")]
        self.set(turn_id, brackets.read_phrases(self._turns.read_one(turn_id), text, labels))

    def set_complete(self, turn_id: int, complete: bool) -> None:
        """Makes a tree complete or a draft. Completing it confirms word boundaries, though not tags."""

        def marked(turn: Turn) -> Turn:
            if not complete or turn.complete:
                return turn_edits.with_tree(turn, turn.phrases, complete)
            if not turn.phrases:
                raise HualunError(tr("This turn has no tree yet."))
            words = tuple(map(turn_edits.segmented, turn.words))
            return turn._replace(words=words, complete=True, tree_stamp=self._store.stamp())

        name = tr("Complete a tree") if complete else tr("Make a tree a draft")
        self._turns.change(name, Place(turn_id), marked)
