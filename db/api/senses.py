"""Edits the lexicon."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select

from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.examples import Example, distinct, example_at
from hualun.core.i18n import count_of, tr
from hualun.core.lexicon import DESCRIPTION, Sense
from hualun.core.pinyin import pinyin_of
from hualun.core.progress import in_batches
from hualun.core.turns import Place, Status, Turn
from hualun.db import schema
from hualun.db.api.turns import Turns
from hualun.db.sql import among
from hualun.db.store import provisional, writing
from hualun.db.store.store import Store


class Respelling(NamedTuple):
    """What respelling an entry would change in the transcripts."""

    words: int
    turns: int
    before: str
    """The text of one of those turns, or empty if there is none."""
    after: str
    merges: bool
    """Whether the new spelling has an entry already, which the old one joins."""


def _spelling(form: str) -> str:
    if not (form := turn_edits.one_line(form)):
        raise HualunError(tr("An entry needs a word."))
    return form


def _respelled(turn: Turn, form: str, new: str) -> Turn:
    """The turn with the new spelling in each tagged use of the word."""
    for index, old in enumerate(turn.forms):
        if old == form and turn.words[index].status >= Status.UNCHECKED:
            turn = turn_edits.respell(turn, index, new)
    return turn


class Senses:
    """`project.senses`: adds, edits, merges and deletes senses. Their words follow."""

    def __init__(self, store: Store, turns: Turns) -> None:
        self._store, self._turns = store, turns

    def get(self, sense_id: int) -> Sense:
        if sense := self._store.lexicon.by_id.get(sense_id):
            return sense
        raise HualunError(tr("That sense is no longer in the lexicon."))

    def count_entry_uses(self, form: str) -> int:
        """How many words have one of the entry's senses, whether confirmed or unchecked."""
        return self._store.connection.scalar(select(func.count()).where(self._in_entry(form))) or 0

    def entry_example(self, form: str) -> Place | None:
        """A word that has the first of the entry's senses that is in use."""
        word = schema.word.c
        for sense in self._entry(form):
            uses = select(word.turn, word.position).where(word.sense == sense.id)
            if found := self._store.connection.execute(uses.limit(1)).first():
                return Place(found.turn, found.position)
        return None

    def add(self, sense: Sense) -> Sense:
        """Adds a sense, which stays whether or not any word has it."""
        sense = sense._replace(
            form=turn_edits.one_line(sense.form), added=self._store.stamp(), unchecked=False
        )
        with self._store.edit(tr("Add {sense}", sense=sense), form=sense.form):
            existing = self._store.lexicon.find(*sense.key)
            return self._put(sense._replace(id=existing.id if existing and existing.unchecked else 0))

    def edit(self, sense: Sense) -> Sense:
        """Stores a changed copy of a sense. Its words follow. To change the spelling, see `respell`."""
        old = self.get(sense.id)
        with self._store.edit(tr("Edit {sense}", sense=old), form=old.form):
            old = self.get(sense.id)
            sense = sense._replace(form=old.form, unchecked=sense.unchecked and old.unchecked)
            return old if sense == old else self._put(sense)

    def pin(self, place: Place) -> None:
        """Pins a confirmed word, in its context, as an example of its sense."""
        with self._store.edit(tr("Pin an example"), place):
            sense, example = self._example_at(place)
            self._put(sense._replace(examples=distinct((*sense.examples, example))))

    def unpin(self, sense_id: int, example: Example) -> None:
        with self._store.edit(tr("Unpin an example"), form=self.get(sense_id).form):
            sense, quote = self.get(sense_id), example.quote("")
            self._put(sense._replace(examples=tuple(e for e in sense.examples if e.quote("") != quote)))

    def toggle_pin(self, place: Place) -> bool:
        """Pins the word or unpins it, and says whether it is now pinned."""
        sense, example = self._example_at(place)
        if pinned := example.quote(sense.form) in sense.quotes:
            self.unpin(sense.id, example)
        else:
            self.pin(place)
        return not pinned

    def update(self, senses: Iterable[Sense]) -> None:
        """Adds a table's senses. For a known sense, a filled cell replaces its description."""
        table: dict[tuple[str, str, str], Sense] = {}
        for sense in senses:
            table[sense.key] = table[sense.key].combined(sense) if sense.key in table else sense
        with self._store.edit(tr("Update the lexicon")):
            for batch in in_batches(list(table.values())):
                changed, known = [], []
                for sense in batch:
                    if old := self._store.lexicon.find(*sense.key):
                        filled = {key: getattr(sense, key) or getattr(old, key) for key in DESCRIPTION}
                        examples = distinct((*old.examples, *sense.examples))
                        sense = old._replace(unchecked=False, examples=examples, **filled)
                        known.append(old.id)
                    if sense != old:
                        changed.append(sense)
                writing.put_senses(self._store, changed)
                provisional.keep(self._store.connection, known)

    def merge(self, sense_id: int, into: int) -> None:
        sense = self.get(sense_id)
        with self._store.edit(
            tr("Merge {one} into {other}", one=sense, other=self.get(into)), form=sense.form
        ):
            self.delete_many({sense_id: into}, described=True)

    def delete(self, sense_id: int, uses_to: int | None = None) -> None:
        """Deletes a sense. Its uses go to another sense of the word, or with None become unconfirmed."""
        sense = self.get(sense_id)
        with self._store.edit(tr("Delete {sense}", sense=sense), form=sense.form):
            self.delete_many({sense_id: uses_to})

    def delete_entry(self, form: str) -> None:
        """Deletes all the senses of a word. Its uses become unconfirmed."""
        with self._store.edit(tr("Delete the entry {word}", word=form), form=form):
            self.delete_many({sense.id: None for sense in self._entry(form)})

    def delete_many(self, heirs: Mapping[int, int | None], described: bool = False) -> None:
        """Deletes senses, each with the sense that gets its uses and, if `described`, its description."""
        store, used = self._store, schema.word.c.sense
        with store.edit(tr("Delete {senses}", senses=count_of(len(heirs), "sense"))):
            for batch in in_batches(list(heirs)):
                moves = {key: heir for key in batch if (heir := heirs[key]) is not None}
                targets: dict[int, Sense] = {}
                for key, heir in moves.items():
                    sense, target = self.get(key), targets.get(heir) or self.get(heir)
                    if sense.form != target.form or heir in heirs:
                        raise HualunError(tr("Uses can go only to another sense of the same word."))
                    targets[heir] = target.combined(
                        sense if described else target._replace(unchecked=sense.unchecked)
                    )
                writing.put_senses(store, [sense for key, sense in targets.items() if sense != self.get(key)])
                if moves:
                    moved = schema.word.update().where(used == bindparam("old"))
                    store.connection.execute(
                        moved, [{"old": old, "sense": new} for old, new in moves.items()]
                    )
                    writing.record_successors(store, moves)
                    provisional.keep(store.connection, targets)
                writing.untag(store, batch)
                store.connection.execute(schema.sense.delete().where(among(schema.sense.c.id, batch)))
                store.cache.replace_senses(batch)

    def plan_respelling(self, form: str, new: str) -> Respelling:
        """How many words `respell` would change, with an example. Nothing is written."""
        if (new := _spelling(new)) == form:
            return Respelling(0, 0, "", "", merges=False)
        word = schema.word.c
        with self._store.reading():
            uses = select(func.count(), func.count(word.turn.distinct()), func.min(word.turn)).where(
                self._in_entry(form)
            )
            words, turns, first = self._store.connection.execute(uses).one()
            example = self._turns.read_one(first) if words else Turn("")
            after = _respelled(example, form, new)
            return Respelling(words, turns, example.text, after.text, merges=bool(self._entry(new)))

    def respell(self, form: str, new: str) -> None:
        """Renames an entry, or merges it into the entry of that spelling. Its tagged uses are respelled."""
        if (new := _spelling(new)) == form:
            return
        with self._store.edit(tr("Respell {old} as {new}", old=form, new=new), form=new):
            senses = self._entry(form)
            for sense in senses:
                if sense.pinyin and sense.pinyin == pinyin_of(form, sense.pos):
                    sense = sense._replace(pinyin="")  # the new spelling has its own in the dictionary
                existing = self._store.lexicon.find(new, sense.pos, sense.sem)
                writing.put_senses(
                    self._store, [existing.combined(sense) if existing else sense._replace(form=new, id=0)]
                )
            used = select(schema.word.c.turn).where(self._in_entry(form))
            ids = sorted(set(self._store.connection.scalars(used)))
            for batch in map(self._turns.read, in_batches(ids)):
                writing.put_turns(self._store, [(turn, _respelled(turn, form, new)) for turn in batch])
            self.delete_entry(form)

    def _example_at(self, place: Place) -> tuple[Sense, Example]:
        turn = self._turns.read_one(place.turn)
        if not 0 <= place.word < len(turn.words):
            raise HualunError(tr("That word is no longer in the project."))
        word = turn.words[place.word]
        if not word.confirmed or not (sense := self._store.lexicon.find(turn.form(place.word), *word.pair)):
            raise HualunError(tr("Only a confirmed word can be pinned as an example."))
        return sense, example_at(turn.text, word.start, word.end, turn.id)

    def _entry(self, form: str) -> list[Sense]:
        return list(self._store.lexicon.entries.get(form, {}).values())

    def _in_entry(self, form: str) -> ColumnElement[bool]:
        return among(schema.word.c.sense, (sense.id for sense in self._entry(form)))

    def _put(self, sense: Sense) -> Sense:
        if not sense.form or not (sense.pos or sense.sem):
            raise HualunError(tr("A sense needs a word and a POS."))
        existing = self._store.lexicon.find(*sense.key)
        if existing and existing.id != sense.id:
            raise HualunError(tr("The lexicon already has {sense}.", sense=existing))
        writing.put_senses(self._store, [sense])
        provisional.keep(self._store.connection, [sense.id])
        return self._store.lexicon.entries[sense.form][sense.pos, sense.sem]
