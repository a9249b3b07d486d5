"""Finds confirmed work that looks wrong, and fixes or dismisses it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection, func, select

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.contract import Family
from hualun.core.learning.encoder.manifest import is_installed
from hualun.core.lexicon import Lexicon
from hualun.core.progress import report
from hualun.core.review import queue
from hualun.core.review.suspects import Suspect
from hualun.core.turns import Place, Turn
from hualun.db import schema
from hualun.db.api.turns import Turns
from hualun.db.learning import runs, snapshot
from hualun.db.sql import among
from hualun.db.store import dismissals, overview, rows
from hualun.db.store.store import Store

QUEUE = 2000
_BATCH = 200


def _as_they_are(connection: Connection, ids: Sequence[int], lexicon: Lexicon) -> dict[int, Turn]:
    """Reads turns, and into the lexicon those of their senses that it lacks."""
    word = schema.word.c
    used = set(connection.scalars(select(word.sense).distinct().where(among(word.turn, ids)))) - {None}
    lexicon.replace((), rows.read_senses(connection, lexicon.tags, used - lexicon.by_id.keys()))
    return rows.read_turns(connection, lexicon, ids)


def _count_dismissals(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(schema.dismissal)) or 0


def _best_family(connection: Connection) -> Family:
    """`pretrained` where that suggests on this computer, and otherwise `default`, which beats `paper`."""
    in_use = runs.chosen_family(connection, "senses")
    return "pretrained" if in_use == "pretrained" and is_installed() else "default"


class Review:
    """`project.review`: the queue of suspect annotations, and the overview of progress."""

    def __init__(self, store: Store, turns: Turns) -> None:
        self._store, self._turns = store, turns

    def suspects(self, limit: int = QUEUE, unlikely: bool = False) -> list[Suspect]:
        """The suspects that are more likely wrong than right, the worst first, and with `unlikely` the rest.

        Dismissed ones are left out. Safe on any thread while the user edits.
        """
        *_, last = self._rounds(limit)
        return self._standing(last, limit, unlikely)

    def rounds(self, limit: int = QUEUE, unlikely: bool = False) -> Iterator[list[Suspect]]:
        """The queue as it is found: each round replaces the last, and the final one is `suspects`."""
        for found in self._rounds(limit):
            yield self._standing(found, limit, unlikely)

    def stands(self, suspect: Suspect) -> bool:
        """Whether it is neither fixed, dismissed nor otherwise edited away."""
        return self.locate(suspect) is not None

    def locate(self, suspect: Suspect) -> Place | None:
        """Where its first word is now, if it stands."""
        now = self._now(suspect)
        return now.place if now else None

    def fix(self, suspect: Suspect) -> None:
        """Puts the proposed analysis in place, as one undo step."""
        name = tr("Change {old} to {new}", old=suspect.found, new=suspect.proposed)
        with self._settling(name, suspect) as now:
            self._turns.change(name, now.place, lambda turn: now.fixed(turn, self._store.stamp()))

    def dismiss(self, suspect: Suspect) -> None:
        """Keeps the suspect out of the queue for good, as one undo step."""
        with self._settling(tr("Dismiss the doubt about {words}", words=suspect.found), suspect) as now:
            dismissals.add(self._store.connection, self._store.lexicon.tags, now)

    def overview(self) -> overview.Overview:
        """The figures of the Overview tab. Safe on any thread."""
        with self._store.backend.reading() as connection:
            return overview.read(connection)

    def _rounds(self, limit: int) -> Iterator[list[Suspect]]:
        report(0)
        with self._store.backend.reading() as connection:
            tags = rows.read_tags(connection)
            lexicon = Lexicon(tags, rows.read_senses(connection, tags))
            corpus = snapshot.read_corpus(connection, None, tags)
            dismissed = _count_dismissals(connection)
            family = _best_family(connection)
        return queue.rounds(corpus, lexicon.listing, tags.names, limit + dismissed, family)

    def _standing(self, found: Sequence[Suspect], limit: int, unlikely: bool) -> list[Suspect]:
        found = [suspect for suspect in found if unlikely or suspect.likely]
        standing: list[Suspect] = []
        with self._store.backend.reading() as connection:
            # Words may have been tagged anew since the search began.
            lexicon, dismissed = Lexicon(rows.read_tags(connection)), _count_dismissals(connection)
            for start in range(0, len(found), _BATCH):
                if len(standing) >= limit:
                    break
                batch = found[start : start + _BATCH]
                turns = _as_they_are(connection, [suspect.place.turn for suspect in batch], lexicon)
                anchored = (s.anchored(turns[s.place.turn]) for s in batch if s.place.turn in turns)
                standing += [
                    suspect
                    for suspect in filter(None, anchored)
                    if not (dismissed and dismissals.covers(connection, lexicon.tags, suspect))
                ]
        return standing[:limit]

    def _now(self, suspect: Suspect) -> Suspect | None:
        turns, tags = self._turns, self._store.lexicon.tags
        turn = turns.find(suspect.place.turn)
        if not turn or not (now := suspect.within(turn)) or not now.proposed.is_in(tags):
            return None
        if (
            now.example
            and now.sole_example
            and not now.is_exemplified(turns.find(now.example.turn) or Turn(""))
        ):
            return None
        return None if dismissals.covers(self._store.connection, tags, now) else now

    @contextmanager
    def _settling(self, name: str, suspect: Suspect) -> Iterator[Suspect]:
        with self._store.edit(name):
            if not (now := self._now(suspect)):
                raise HualunError(tr("That has been changed or dismissed since the queue was made."))
            self._store.show_step_at(now.place)
            yield now
