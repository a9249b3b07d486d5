"""Splits and merges words everywhere, and keeps guessed boundaries up with what the project has learnt."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from sqlalchemy import func, select

from hualun.core.editing import recutting, turn_edits
from hualun.core.editing.recutting import Occurrence, Precedents
from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.progress import in_batches
from hualun.core.segmenting import Cutter
from hualun.core.turns import Place, Turn
from hualun.db import schema
from hualun.db.api.turns import Turns
from hualun.db.history import amending
from hualun.db.sql import contains
from hualun.db.store import writing
from hualun.db.store.store import Store

_MOST_PRECEDENTS = 1000
"""With more words than this cut by hand and not yet tagged, the segmenter has enough to learn from."""
_CUT_BY_HAND = (
    select(*schema.word.c["turn", "start", "end", "form"])
    .where(schema.only_segmented)
    .order_by(*schema.word.primary_key)
    .limit(_MOST_PRECEDENTS + 1)
)


class Boundaries:
    """`project.boundaries`: changes word boundaries in many turns at once."""

    def __init__(self, store: Store, turns: Turns, cutter: Callable[[], Cutter]) -> None:
        self._store, self._turns, self._cutter = store, turns, cutter

    def find(self, words: Sequence[str], turns: Iterable[int] | None = None) -> list[Occurrence]:
        """Where the text of these words is cut otherwise: `["一", "个"]` finds each whole 一个."""
        recutting.check_words(words)
        with self._store.reading():
            ids = self._spelling(words) if turns is None else list(turns)
            batches = map(self._turns.many, in_batches(ids))
            return [each for batch in batches for t in batch for each in recutting.occurrences(t, words)]

    def recut(self, found: Sequence[Occurrence], words: Sequence[str]) -> int:
        """Cuts what `find` gave into the words, as one step. Gives how many were still as it found them."""
        recutting.check_words(words)
        wanted, count = set(found), 0
        name = tr("Cut as {words} in {places}", words=" ".join(words), places=count_of(len(found), "place"))
        with self._store.edit(name, found[0].place if found else None):
            for ids in in_batches(sorted({each.place.turn for each in found})):
                edits = []
                for turn in self._turns.many(ids):
                    still = [each for each in recutting.occurrences(turn, words) if each in wanted]
                    edits.append((turn, recutting.recut(turn, still, words)))
                    count += len(still)
                writing.put_turns(self._store, edits)
        return count

    def confirm(self, turn_id: int) -> None:
        """Confirms where a turn's words start and end, without tags, so that the segmenter learns them."""
        self._turns.change(
            tr("Confirm word boundaries"),
            Place(turn_id),
            lambda turn: turn._replace(words=tuple(map(turn_edits.segmented, turn.words))),
        )

    def catch_up(self, turn_ids: Iterable[int]) -> list[int]:
        """Guesses the unconfirmed boundaries of these turns afresh, and gives the turns that changed.

        It is no step of the history, and leaves redo possible. It does nothing rather than wait for a writer.
        """
        if self._store.backend.read_only or self._store.in_transaction:
            return []
        turns = [turn for turn in self._turns.read(turn_ids) if any(word.guessed for word in turn.words)]
        if not turns:
            return []
        afresh = recutting.guessed_afresh(turns, self._cutter(), self._precedents())
        edits = [(old, new) for old, new in zip(turns, afresh, strict=True) if old != new]
        if edits:
            patience = self._store.set_busy_timeout(0)
            try:
                with suppress(HualunError):
                    return self._write(edits)
            finally:
                self._store.set_busy_timeout(patience)
        return []

    def _spelling(self, words: Sequence[str]) -> list[int]:
        """The turns whose text has these words in a row, whatever spaces stand between."""
        turn = schema.turn.c
        unspaced = func.replace(func.replace(turn.text, " ", ""), "\u3000", "")
        holds = contains(unspaced, "".join("".join(words).split()))
        query = select(turn.id).where(holds).order_by(turn.dialog, turn.position)
        return list(self._store.connection.scalars(query))

    def _write(self, edits: Sequence[tuple[Turn, Turn]]) -> list[int]:
        with self._store.amend():
            ids = {old.id for old, _ in edits}
            ids -= amending.awaiting_redo(self._store.connection, ids)
            now = {turn.id: turn for turn in self._turns.read(ids)}
            edits = [(old, new) for old, new in edits if now.get(old.id) == old]
            writing.put_turns(self._store, edits)
        return [old.id for old, _ in edits]

    def _precedents(self) -> Precedents:
        """The splits and merges that have no tags yet, of which the lexicon therefore knows nothing."""
        found = self._store.connection.execute(_CUT_BY_HAND).all()
        if len(found) > _MOST_PRECEDENTS:
            return {}
        runs: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
        for turn, start, end, form in found:
            runs[turn, end] = [*runs.pop((turn, start), ()), form]
        cuts: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for forms in runs.values():
            cuts["".join(forms)].add(tuple(forms))
        # A text that has been cut in two ways, or that is also a confirmed word, is the segmenter's to judge.
        uses, lexicon = self._store.counters.uses, self._store.lexicon
        return {
            text: ways.pop()
            for text, ways in cuts.items()
            if len(ways) == 1 and not any(uses[sense.id] for sense in lexicon.listed(text))
        }
