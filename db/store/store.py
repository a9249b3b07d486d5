"""The one door for edits: one transaction, one undo step, one notice."""

import atexit
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from operator import index

from sqlalchemy import Connection, Executable

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.progress import report
from hualun.core.turns import Place, Stamp
from hualun.db import schema
from hualun.db.backend import SPARES_EXPECTED, Backend, BoundQuery, ClashError
from hualun.db.history import amending, notices, steps
from hualun.db.history.conflicts import ConflictError
from hualun.db.history.counters import Counters
from hualun.db.history.notices import Change, RevisionDiff
from hualun.db.history.steps import Step
from hualun.db.store import pins, provisional, rows
from hualun.db.store.cache import Cache

_SET_STATE = schema.state.update()


class _NothingChanged(Exception):
    """Rolls back a revision that wrote no row."""


class Store:
    """The transactions of one open project. They keep its `Cache` up to date, and tell its listeners."""

    def __init__(self, backend: Backend, cache: Cache | None = None) -> None:
        """Takes over the back end, and closes it even if the project cannot be opened."""
        self.backend, self.trusting = backend, backend.trusting
        self._annotator = backend.user
        self.cache = cache or Cache()
        self.describe_sense: Callable[[Sense], Sense] = lambda sense: sense
        """Fills in what is known of a sense that a person's tagging adds to the lexicon."""
        self._listeners: list[Callable[[Change], None]] = []
        self._commit_hooks: list[Callable[[Connection, int, Change], None]] = []
        self._refresh_queries: list[BoundQuery] = []
        self._step_place: Place | None = None
        self._step_name = ""
        self._editing = self._reading = False
        with ExitStack() as on_failure:
            on_failure.callback(backend.close)
            self.connection = on_failure.enter_context(backend.connect_for_edits())
            with self._snapshot():
                self._catch_up()
            self.cache.take_unannounced()  # nobody listens yet
            on_failure.pop_all()
        # A script that never closes its project should still leave one whole file.
        atexit.register(self.close)

    def close(self) -> None:
        atexit.unregister(self.close)
        self.connection.close()
        self.backend.close()

    def set_busy_timeout(self, seconds: float) -> float:
        """Sets how long a write waits for another program's, and gives what that was before."""
        return self.backend.set_busy_timeout(self.connection, seconds)

    def writing(self) -> AbstractContextManager[None]:
        """A write transaction for what lies outside the history, such as settings."""
        return self.backend.writing(self.connection)

    @property
    def annotator(self) -> str:
        return self._annotator

    def set_annotator(self, name: str) -> None:
        if self.backend.shared and name != self.backend.user:
            raise HualunError(
                tr("On a server the annotator is the user who connects: {user}.", user=self.backend.user)
            )
        self._annotator = self.backend.annotator_named(name)

    @property
    def lexicon(self) -> Lexicon:
        return self.cache.lexicon

    @property
    def counters(self) -> Counters:
        return self.cache.counters

    @property
    def state(self) -> Mapping[str, int]:
        return self.cache.state

    @property
    def in_transaction(self) -> bool:
        return self._editing or self._reading

    def stamp(self) -> Stamp:
        return Stamp(self.annotator, int(time.time()))

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def call_before_commit(self, hook: Callable[[Connection, int, Change], None]) -> None:
        """Has the hook called inside the transaction of each edit, undo and redo, with its revision."""
        self._commit_hooks.append(hook)

    def expect_at_refresh(self, query: Executable) -> None:
        """Notes a query that each `refresh` makes, so that all reach a server in one round trip."""
        self._refresh_queries.append((query, {}))

    def prepare_for_edits(self) -> None:
        """Compiles and plans what every edit asks, which the first would do while it holds the write lock."""
        queries = *self._cleanup_queries(0, True), *self._commit_queries(0), rows.sense_query([])
        with self.backend.rehearsing(self.connection):
            self.backend.expect(self.connection, queries)
            for query in queries:
                self.connection.execute(*query).all()

    @contextmanager
    def edit(
        self,
        name: str,
        place: Place | None = None,
        form: str | None = None,
        expected: Iterable[BoundQuery] = (),
    ) -> Iterator[None]:
        """Makes one undo step of all that is written inside. The history shows it at `place` or `form`.

        An edit inside another is a part of it, and is itself whole or not at all.
        What it is `expected` to read before it writes reaches a server with the request for the lock.
        """
        if self._editing:
            with self._savepoint():
                yield
            return

        def record(revision: int, size: int) -> None:
            (turn, word), (who, at) = self._step_place or (None, None), self.stamp()
            steps.record(
                self.connection,
                who,
                revision,
                size,
                name=self._step_name,
                at=at,
                turn=turn,
                word=word,
                form=form,
            )

        with self._revision(record, expected) as revision:
            self.show_step_at(place)
            self._step_name = name
            yield
            cleanup = self._cleanup_queries(revision, self.cache.uncommitted)
            self.backend.expect(self.connection, [*cleanup, *self._commit_queries(revision)])
            pins.follow_edits(self.connection, revision)
            if provisional.drop_unused(self.connection, revision, tags_too=self.backend.allows("manager")):
                self.backend.expect(self.connection, self._commit_queries(revision))

    @contextmanager
    def amend(self) -> Iterator[None]:
        """Writes words with no step of their own. What `amending.awaiting_redo` gives must be left alone."""
        with self._revision(lambda revision, _: amending.join_last_steps(self.connection, revision)):
            yield

    def show_step_at(self, place: Place | None) -> None:
        """Sets where the history shows the edit under way, if that was not known at its start."""
        self._step_place = Place(*map(index, place)) if place else None

    def name_step(self, name: str) -> None:
        """Names the edit under way, if it began with no name."""
        self._step_name = self._step_name or name

    def refuse_if_stale(self, turns: Iterable[int]) -> None:
        """Stops an edit to turns that another program has changed since the caller last read them."""
        if stale := self.cache.stale(turns):
            raise self._conflict(stale)

    def undo_or_redo(self, redo: bool) -> Step | None:
        """Undoes or redoes one of the annotator's steps, and gives it."""
        if self._editing:
            raise HualunError(tr("Undo and redo cannot be part of an edit."))
        try:
            with self._revision() as revision:
                if step := steps.next_step(self.connection, self.annotator, redo):
                    if self.cache.unannounced and step.revision > self.cache.unannounced.since:
                        raise ConflictError
                    steps.undo_or_redo(self.connection, step, revision)
                    self.backend.expect(self.connection, notices.queries(revision))
                elif not redo and (last := steps.last_done(self.connection)):
                    message = tr(
                        "You have nothing to undo. The last step, “{name}”, is {who}'s.",
                        name=last.name,
                        who=last.who,
                    )
                    raise HualunError(message)
        except ClashError as error:
            raise HualunError(tr("That step clashes with another annotator's edits.")) from error
        return step

    def refresh(self, ahead: "Store | None", refresh_rest: Callable[[], Change]) -> bool:
        """Catches up with other programs, tells the listeners, and says whether anything had changed.

        `refresh_rest` does the same for what lies outside the history, at the same moment of the file.
        """
        if self.in_transaction:
            return False
        self.backend.verify()
        with self._snapshot():
            self.backend.expect(self.connection, self._refresh_queries)
            self._catch_up(ahead.cache if ahead else None)
            rest = refresh_rest()
        return self._announce(None if rest == Change() else rest)

    @contextmanager
    def reading(self, expected: Iterable[BoundQuery] = ()) -> Iterator[None]:
        """Holds the project still for reading, with a lexicon in memory that agrees with it.

        The queries that are `expected` inside it reach a server in one round trip.
        """
        if self.in_transaction:
            self.backend.expect(self.connection, expected)
            yield
            return
        with self._snapshot():
            self.backend.expect(self.connection, expected)
            self._catch_up()
            yield

    @contextmanager
    def _snapshot(self) -> Iterator[None]:
        with self.backend.snapshot(self.connection):
            self._reading = True
            try:
                yield
            finally:
                self._reading = False

    @contextmanager
    def _revision(
        self, record: Callable[[int, int], None] | None = None, expected: Iterable[BoundQuery] = ()
    ) -> Iterator[int]:
        """One write transaction, which gives its revision number. `record` adds its step to the history."""
        if self._reading:
            raise HualunError(tr("Nothing can be edited while the project is held still for reading."))
        self._editing, committed = True, None
        try:
            with self.writing():
                self.backend.expect(self.connection, expected)
                self._catch_up()
                revision = self.state["revision"] + 1
                self.connection.execute(_SET_STATE, {"revision": revision}, execution_options=SPARES_EXPECTED)
                yield revision
                diff = self._prepare_commit(revision, record)
        except BaseException as error:
            if self.cache.uncommitted:
                with suppress(HualunError), self._snapshot():
                    self._catch_up()
            if not isinstance(error, _NothingChanged):
                raise
        else:
            self.cache.commit(revision, diff)
            committed = diff.change
        finally:
            self._editing = False
            self._announce(committed)

    def _cleanup_queries(self, revision: int, lexicon_changed: bool) -> list[BoundQuery]:
        tags_too = self.backend.allows("manager")
        return [*pins.queries(revision), *provisional.queries(revision, lexicon_changed, tags_too)]

    def _commit_queries(self, revision: int) -> list[BoundQuery]:
        return [*notices.queries(revision), *self.cache.commit_queries(), *steps.RECORDING_QUERIES]

    def _prepare_commit(self, revision: int, record: Callable[[int, int], None] | None) -> RevisionDiff:
        """Writes what follows from the revision's rows: its step, the counts and its notice."""
        if not (diff := notices.diff_of(self.connection, revision)):
            raise _NothingChanged
        if self.cache.unannounced and self.cache.unannounced.clashes(diff.change):
            raise self._conflict(self.cache.stale(diff.change.turns))
        try:
            self.cache.prepare_commit(self.connection, diff)
        except KeyError as error:
            raise ClashError(tr("That tag is no longer in the project.")) from error
        if record:
            record(revision, diff.size)
        if diff.change.jobs:
            self.connection.execute(_SET_STATE, dict.fromkeys(diff.change.jobs, revision))
        diff.counts.add_to_file(self.connection)
        notices.write_notice(self.connection, revision, diff)
        for hook in self._commit_hooks:
            hook(self.connection, revision, diff.change)
        if diff.size > 1000:
            # The last chance to cancel.
            report(1)
        return diff

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        self.connection.exec_driver_sql("SAVEPOINT part")
        try:
            yield
            self.connection.exec_driver_sql("RELEASE SAVEPOINT part")
        except BaseException:
            # After some errors the database has rolled everything back already.
            with suppress(HualunError):
                self.connection.exec_driver_sql("ROLLBACK TO SAVEPOINT part")
                self.connection.exec_driver_sql("RELEASE SAVEPOINT part")
                if self.cache.uncommitted:
                    self.cache.reload_lexicon(self.connection)
            raise

    def _conflict(self, stale: Mapping[int, int]) -> ConflictError:
        return ConflictError(stale, steps.of_revision(self.connection, max(stale.values(), default=0)))

    def _catch_up(self, ahead: Cache | None = None) -> None:
        with self.trusting():
            # If the connection was lost during an edit, memory still has to forget it.
            if self.cache.uncommitted:
                self.cache.roll_back(self.connection)
            self.cache.catch_up(self.connection, ahead)

    def _announce(self, change: Change | None) -> bool:
        """Tells the listeners of this change and of any by other programs, and says whether there was one."""
        if others := self.cache.take_unannounced():
            change = others | change if change else others
        if change:
            for listener in self._listeners:
                listener(change)
        return change is not None
