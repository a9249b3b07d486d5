"""Looks up and edits turns."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from math import inf
from operator import index
from typing import Any

from sqlalchemy import ColumnElement, exists, or_, select, true

from hualun.core.editing import tree_edits, turn_edits
from hualun.core.editing.annotation_edits import displaced_labels
from hualun.core.editing.times import with_times
from hualun.core.errors import HualunError
from hualun.core.formats.text import tagged
from hualun.core.i18n import tr
from hualun.core.segmenting import Cutter, suggest_words
from hualun.core.tokens import MarkKind
from hualun.core.turns import MAX_TURN_LENGTH, Place, Status, Turn
from hualun.db import schema
from hualun.db.schema import turn as table
from hualun.db.sql import JsonList, contains
from hualun.db.store import rereading, rows, writing
from hualun.db.store.store import Store

_HAS = {
    "anything": true(),
    "flag": or_(table.c.flagged, table.c.id.in_(select(schema.word.c.turn).where(schema.flagged))),
    "complete": table.c.complete,
    "draft": ~table.c.complete & exists().where(schema.phrase.c.turn == table.c.id),
    "no tree": ~exists().where(schema.phrase.c.turn == table.c.id),
}


@cache
def _has_unconfirmed(bare_kinds: frozenset[MarkKind]) -> ColumnElement[bool]:
    word = schema.word.c
    needs_tag = or_(
        word.status == Status.UNCHECKED, *[word.mark == kind for kind in {*MarkKind} - bare_kinds]
    )
    return exists().where(word.turn == table.c.id, schema.unconfirmed, needs_tag)


def _after(dialog: int, position: float) -> Any:
    """The id and position of each later turn of the dialog, in order."""
    later = select(table.c.id, table.c.position).where(table.c.dialog == dialog, table.c.position > position)
    return later.order_by(table.c.position)


def _gone() -> HualunError:
    return HualunError(tr("That turn is no longer in the project."))


def _check(turn: Turn) -> None:
    """Raises if the turn breaks a rule that views rely on, as a file from elsewhere might."""
    fits = turn.words and turn.words[-1].end <= len(turn.text) <= MAX_TURN_LENGTH
    if not fits or not tree_edits.is_tree(turn.phrases, len(turn.words)):
        raise ValueError(turn.text[:20])


class Turns:
    """`project.turns`: reads turns, and edits their text, speakers and order."""

    def __init__(self, store: Store, cutter: Callable[[], Cutter]) -> None:
        self._store, self._cutter = store, cutter

    def find(self, turn_id: int) -> Turn | None:
        return next(iter(self.many([turn_id])), None)

    def get(self, turn_id: int) -> Turn:
        if turn := self.find(turn_id):
            return turn
        raise _gone()

    def many(self, ids: Iterable[int]) -> list[Turn]:
        """The turns in the order given, without any that are gone. The caller has now seen them."""
        turns = self.read(ids)
        self._store.cache.mark_seen(turn.id for turn in turns)
        return turns

    def read(self, ids: Iterable[int]) -> list[Turn]:
        """Like `many`, for the project's own work: a place that the caller holds stays as stale as it was."""
        store, keys = self._store, list(map(index, ids))
        with store.reading(rows.turn_queries(store.lexicon.tags, keys)), store.trusting():
            found = rows.read_turns(store.connection, store.lexicon, keys)
            for turn in found.values():
                _check(turn)
        return [found[key] for key in keys if key in found]

    def after_edit(self, old: Turn, revision: int, forms: Collection[str]) -> Turn | None:
        """Like `find`, and much sooner for a long turn, given the turn as it was just before a revision.

        That is the last revision, and it changed no tags and no other entries than those of the `forms`.
        """
        with self._store.reading(), self._store.trusting():
            if turn := rereading.after_edit(self._store, old, revision, forms):
                self._store.cache.mark_seen([turn.id])
        return turn or self.find(old.id)

    def read_one(self, turn_id: int) -> Turn:
        if not (found := self.read([turn_id])):
            raise _gone()
        return found[0]

    def ids(self, dialog: int | None = None, having: str = "anything", containing: str = "") -> list[int]:
        """The turns' ids in reading order. `having` is unconfirmed, flag, complete, draft or no tree."""
        query = (
            select(table.c.id)
            .where(*self._filters(having, containing))
            .order_by(table.c.dialog, table.c.position)
        )
        if dialog is not None:
            query = query.where(table.c.dialog == dialog)
        # As one JSON array, a long dialog's ids come five times as fast as row by row.
        ids: list[int] = json.loads(
            self._store.connection.scalar(select(JsonList(query.subquery().c.id))) or "[]"
        )
        return ids

    def dialogs_with(self, having: str = "anything", containing: str = "") -> set[int]:
        return set(
            self._store.connection.scalars(
                select(table.c.dialog).where(*self._filters(having, containing)).distinct()
            )
        )

    def speakers(self, dialog: int | None = None) -> set[str]:
        """The speakers of one dialog, or of the whole project."""
        query = select(table.c.speaker).where(table.c.speaker != "").distinct()
        if dialog is not None:
            query = query.where(table.c.dialog == dialog)
        return set(self._store.connection.scalars(query))

    def scan(
        self, dialog: int, having: str, after: int | None = None, backwards: bool = False
    ) -> Iterator[list[Turn]]:
        """A dialog's turns that have something, perhaps only those past one, in batches that start small."""
        position = self._where(after)[1] if after else inf if backwards else -inf
        order, size = table.c.position.desc() if backwards else table.c.position, 2
        while True:
            further = table.c.position < position if backwards else table.c.position > position
            query = select(table.c.id, table.c.position).where(
                table.c.dialog == dialog, further, *self._filters(having)
            )
            if not (found := self._store.connection.execute(query.order_by(order).limit(size)).all()):
                return
            yield self.many([key for key, _ in found])
            position, size = found[-1].position, min(size * 4, 512)

    def change(self, name: str, place: Place, change: Callable[[Turn], Turn]) -> None:
        """Applies any function of a turn as one undoable step."""
        with self._store.edit(name, place):
            old = self._to_edit(place.turn)
            writing.put_turns(self._store, [(old, change(old))])

    def set_text(self, turn_id: int, text: str) -> None:
        self.change(
            tr("Edit the text"), Place(turn_id), lambda turn: turn_edits.edit_text(turn, text, self._cutter())
        )

    def set_speaker(self, turn_id: int, speaker: str) -> None:
        self._set(tr("Change the speaker"), turn_id, speaker=turn_edits.one_line(speaker))

    def set_note(self, turn_id: int, note: str) -> None:
        self._set(tr("Note on a turn"), turn_id, note=note.strip())

    def set_flag(self, turn_id: int, flagged: bool) -> None:
        self._set(tr("Flag a turn") if flagged else tr("Unflag a turn"), turn_id, flagged=flagged)

    def set_times(self, turn_id: int, start_ms: int | None, end_ms: int | None) -> None:
        """Says when a turn is spoken. Its words' times are cut to fit."""
        self.change(tr("Time a turn"), Place(turn_id), lambda turn: with_times(turn, start_ms, end_ms))

    def insert(self, dialog: int, after: int | None, line: str) -> int:
        """Takes a line of a transcript, and puts it after the given turn or with None at the start."""
        known_pos = {tag.name for tag in self._store.lexicon.tags.of("pos")}
        typed = tagged.read_turn(line, self.speakers(dialog), known_pos)
        [turn] = suggest_words([typed], self._cutter())
        return self.add(turn._replace(dialog=dialog), after)

    def add(self, turn: Turn, after: int | None) -> int:
        """Puts a ready-made turn into its dialog, after the given turn or at the start, and gives its id."""
        outermost = not self._store.in_transaction
        with self._store.edit(tr("Insert a turn")):
            added = self._add(turn, after)
            if outermost:
                self._store.show_step_at(Place(added))
            return added

    def delete(self, turn_id: int) -> None:
        with self._store.edit(tr("Delete a turn"), Place(turn_id)):
            self._store.refuse_if_stale([turn_id])
            writing.delete_turns(self._store, [turn_id])

    def split(self, place: Place) -> int:
        """Starts a new turn at this word, and gives its id."""
        with self._store.edit(tr("Split a turn"), place):
            old = self._to_edit(place.turn)
            first, second = turn_edits.split_turn(old, place.word)
            writing.put_turns(self._store, [(old, first)])
            return self._add(second, old.id)

    def merge(self, turn_id: int) -> None:
        """Appends the next turn to this one. A label of it that has to give way goes into the note."""
        with self._store.edit(tr("Merge two turns"), Place(turn_id)):
            first = self._to_edit(turn_id)
            if (following := self._store.connection.scalar(_after(*self._where(turn_id)).limit(1))) is None:
                raise HualunError(tr("No turn follows this one."))
            second = self.read_one(following)
            labels = (f"{each.layer}: {each.label}" for each in displaced_labels(first, second))
            second = second._replace(note="; ".join(filter(None, [second.note, *labels])))
            writing.put_turns(self._store, [(first, turn_edits.merge_turns(first, second))])
            writing.delete_turns(self._store, [second.id])

    def _filters(self, having: str, containing: str = "") -> list[ColumnElement[bool]]:
        bare_kinds = self._store.lexicon.token_rules.bare_kinds
        has = _has_unconfirmed(bare_kinds) if having == "unconfirmed" else _HAS[having]
        return [has, contains(table.c.text, containing)] if containing else [has]

    def _to_edit(self, turn_id: int) -> Turn:
        """The turn, unless another program has changed it since the caller saw it."""
        turn = self.read_one(turn_id)
        self._store.refuse_if_stale([turn_id])
        return turn

    def _set(self, name: str, turn_id: int, **values: Any) -> None:
        self.change(name, Place(turn_id), lambda turn: turn._replace(**values))

    def _where(self, turn_id: int) -> tuple[int, float]:
        query = select(table.c.dialog, table.c.position).where(table.c.id == turn_id)
        if not (row := self._store.connection.execute(query).first()):
            raise _gone()
        return row.dialog, row.position

    def _add(self, turn: Turn, after: int | None) -> int:
        connection = self._store.connection
        dialog, low = (turn.dialog, -inf) if after is None else self._where(after)
        if dialog != turn.dialog or not connection.scalar(
            select(exists().where(schema.dialog.c.id == dialog))
        ):
            raise HualunError(tr("That dialog is no longer in the project."))
        # Only turns that stand too close move, so an insertion costs the same in a dialog of any length.
        crowded: list[int] = []
        gap = 1.0
        with connection.execute(_after(dialog, low)) as following:
            for key, high in following:
                if after is None:
                    low = high - 2
                room = (high - low) / (len(crowded) + 2)
                if room > (1e-3 if crowded else 1e-6):
                    gap = room
                    break
                crowded.append(key)
        low = -1 if low == -inf else low
        rows.update(
            connection, table, ("position",), [(low + gap * n, key) for n, key in enumerate(crowded, 2)]
        )
        return writing.add_turns(self._store, [turn], [low + gap], imported=False)[0]
