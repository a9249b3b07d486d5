"""Looks up, tags and re-cuts words."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Select, and_, bindparam, exists, func, select

from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.progress import BATCH, in_batches, stage
from hualun.core.suggest.suggester import Suggester
from hualun.core.tags import TagPair, pair_name
from hualun.core.tokens import MarkKind
from hualun.core.turns import Place, Status, Turn
from hualun.db import schema
from hualun.db.api.turns import Turns
from hualun.db.schema import word as table
from hualun.db.sql import PLACES, among, json_array
from hualun.db.store import rows, writing
from hualun.db.store.store import Store

_AT = (
    select(*table.c["form", "sense", "status", "note", "flagged"])
    .outerjoin_from(PLACES, table, and_(table.c.turn == PLACES.c.turn, table.c.position == PLACES.c.word))
    .order_by(PLACES.c.key)
)
_TAGGING = "sense", "status", "who", "at"
_OTHER = table.alias()
# The window asks these at every key, so they are built once.
_USES = (
    select(*table.primary_key)
    .where(table.c.sense == bindparam("sense"))
    .order_by(table.c.status, *table.primary_key)
    .limit(bindparam("limit"))
    .offset(bindparam("offset"))
)
_NO_LIMIT = 2**31 - 1
_USE_COUNT = select(func.count()).where(table.c.sense == bindparam("sense"))
_UNCONFIRMED_COUNT = select(func.count()).where(table.c.form == bindparam("form"), schema.unconfirmed)
_HAS_GUESSED_WORDS = exists().where(
    _OTHER.c.turn == schema.turn.c.id, _OTHER.c.status == Status.SUGGESTED, _OTHER.c.mark == MarkKind.NONE
)
# Nobody confirms a comma, so its boundaries are settled once those of the words round it are.
_SETTLE_MARKS = (
    table.update()
    .where(table.c.turn.in_(select(schema.turn.c.id).where(among(schema.turn.c.id), ~_HAS_GUESSED_WORDS)))
    .where(table.c.status == Status.SUGGESTED)
    .values(status=Status.SEGMENTED)
)


def _gone() -> HualunError:
    return HualunError(tr("That word is no longer in the project."))


def _best_options(turns: Sequence[Turn], suggester: Suggester, doubtful: bool) -> dict[Place, TagPair]:
    """The first option of each unconfirmed word. Unchecked tags count as doubtful."""
    return {
        Place(turn.id, index): suggestion.best.pair
        for turn, suggestions in zip(turns, suggester.suggest(turns, guesses=0), strict=True)
        for index, (word, suggestion) in enumerate(zip(turn.words, suggestions, strict=True))
        if suggestion.best and not word.confirmed
        if doubtful or not (suggestion.doubtful or suggestion.new or word.status == Status.UNCHECKED)
    }


class Words:
    """`project.words`: finds, tags, annotates and re-cuts words, each given by its `Place`."""

    def __init__(self, store: Store, turns: Turns, suggester: Callable[[], Suggester]) -> None:
        self._store, self._turns, self._suggester = store, turns, suggester

    def uses(self, sense: int, limit: int | None = None, offset: int = 0) -> list[Place]:
        """The words that have this sense, whether confirmed or unchecked."""
        return self._places(_USES, sense=sense, limit=_NO_LIMIT if limit is None else limit, offset=offset)

    def count_uses(self, sense: int) -> int:
        return self._store.connection.scalar(_USE_COUNT, {"sense": sense}) or 0

    def unconfirmed(self, form: str) -> list[Place]:
        query = select(*table.primary_key).where(table.c.form == form, schema.unconfirmed)
        return self._places(query.order_by(*table.primary_key))

    def count_unconfirmed(self, form: str) -> int:
        return self._store.connection.scalar(_UNCONFIRMED_COUNT, {"form": form}) or 0

    def confirm(self, places: Sequence[Place], pos: str, sem: str = "") -> None:
        """Gives these words a sense, which joins the lexicon if it is new."""

        def name(form: str) -> str:
            what = form + (f" ×{len(places):,}" if len(places) > 1 else "")
            return tr("Confirm {word} as {sense}", word=what, sense=pair_name(pos, sem))

        if places:
            self._tag(dict.fromkeys(places, TagPair(pos, sem)), name)

    def tag(self, choices: Mapping[Place, TagPair], name: str = "") -> None:
        """Confirms each word with its own tags."""
        self._tag(choices, lambda _: name or tr("Confirm {words}", words=count_of(len(choices), "word")))

    def _tag(self, choices: Mapping[Place, TagPair], name: Callable[[str], str]) -> None:
        """The step is named after the first word's form, which is read only inside the edit."""
        if not all(map(any, choices.values())):
            raise HualunError(tr("A sense needs a POS."))
        store, stamp, confirmed = self._store, self._store.stamp(), int(Status.CONFIRMED)
        first = next(iter(choices), None)
        expected = [(_AT, {"places": json_array(sorted(choices))})] if len(choices) <= BATCH else []
        with store.edit("", first, expected=expected):
            store.refuse_if_stale(turn for turn, _ in choices)
            senses = writing.SenseIds(store, stamp)
            # In the order of the file, each of its pages is written once.
            for batch in in_batches(sorted(choices)):
                changed = []
                for place, word in zip(batch, self._at(batch), strict=True):
                    if place == first:
                        store.name_step(name(word.form))
                    sense = senses[word.form, *choices[place], Status.CONFIRMED]
                    if (word.sense, word.status) != (sense, confirmed):
                        changed.append((sense, confirmed, *stamp, *place))
                senses.save()
                rows.update(store.connection, table, _TAGGING, changed)
                store.connection.execute(_SETTLE_MARKS, {"ids": json_array({turn for turn, _ in batch})})

    def suggested(self, turn_ids: Sequence[int], suggester: Suggester | None = None) -> dict[Place, TagPair]:
        """The suggestion for each unconfirmed word of these turns, ready for `tag`."""
        suggester = suggester or self._suggester()
        return {
            Place(turn.id, index): tags
            for batch in map(self._turns.many, in_batches(turn_ids))
            for turn, best in zip(batch, suggester.best(batch), strict=True)
            for index, (word, tags) in enumerate(zip(turn.words, best, strict=True))
            if not word.confirmed and any(tags)
        }

    def confirm_dialog(
        self,
        dialog: int,
        doubtful: bool = True,
        suggester: Suggester | None = None,
        shown: Mapping[int, Mapping[Place, TagPair]] | None = None,
    ) -> None:
        """Confirms a dialog's suggestions as one step; without `doubtful`, only the sure ones.

        For a turn whose id is in `shown`, those choices are taken instead.
        """
        suggester, shown = suggester or self._suggester(), shown or {}
        with self._store.edit(tr("Confirm a dialog")):
            self._store.refuse_if_stale(shown)
            choices: dict[Place, TagPair] = {}
            with stage(0, 0.5):
                for ids in in_batches(self._turns.ids(dialog, "unconfirmed")):
                    turns = self._turns.many(key for key in ids if key not in shown)
                    choices |= _best_options(turns, suggester, doubtful)
                    for key in shown.keys() & ids:
                        choices |= shown[key]
            with stage(0.5, 1):
                self.tag(choices)

    def unconfirm(self, places: Sequence[Place]) -> None:
        name = tr("Unconfirm {words}", words=count_of(len(places), "word"))
        with self._store.edit(name, places[0] if places else None):
            self._store.refuse_if_stale(turn for turn, _ in places)
            for batch in in_batches(places):
                tagged = (place for place, word in zip(batch, self._at(batch), strict=True) if word.sense)
                untagged = [(None, int(Status.SEGMENTED), None, None, *place) for place in tagged]
                rows.update(self._store.connection, table, _TAGGING, untagged)

    def set_note(self, place: Place, note: str) -> None:
        self._set(tr("Note on a word"), place, "note", note.strip())

    def set_flag(self, place: Place, flagged: bool) -> None:
        self._set(tr("Flag a word") if flagged else tr("Unflag a word"), place, "flagged", bool(flagged))

    def split(self, place: Place, *offsets: int) -> None:
        """Splits a word after this many of its characters."""
        self._recut(tr("Split a word"), place, lambda turn: turn_edits.split_word(turn, place.word, *offsets))

    def merge(self, place: Place, count: int = 2) -> None:
        """Merges `count` words into one, starting with this one."""
        self._recut(
            tr("Merge words"), place, lambda t: turn_edits.merge_words(t, place.word, place.word + count)
        )

    def move_boundary(self, place: Place, by: int) -> None:
        """Gives the word this many characters of the next one, or takes them away."""
        self._recut(tr("Move a word boundary"), place, lambda t: turn_edits.move_boundary(t, place.word, by))

    def _recut(self, name: str, place: Place, change: Callable[[Turn], Turn]) -> None:
        def checked(turn: Turn) -> Turn:
            if not 0 <= place.word < len(turn.words):
                raise _gone()
            return change(turn)

        self._turns.change(name, place, checked)

    def _set(self, name: str, place: Place, column: str, value: object) -> None:
        with self._store.edit(name, place):
            self._store.refuse_if_stale([place.turn])
            if getattr(self._at([place])[0], column) != value:
                rows.update(self._store.connection, table, (column,), [(value, *place)])

    def _at(self, places: Sequence[Place]) -> Sequence[Any]:
        found = self._store.connection.execute(_AT, {"places": json_array(places)}).all()
        if any(word.form is None for word in found):
            raise _gone()
        return found

    def _places(self, query: Select[Any], **bound: int) -> list[Place]:
        with self._store.reading():
            places = list(map(Place._make, self._store.connection.execute(query, bound).all()))
        self._store.cache.mark_seen(place.turn for place in places)
        return places
