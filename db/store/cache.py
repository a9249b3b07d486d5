"""What an open project keeps in memory, and how that catches up with other programs' edits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from hualun.core.lexicon import Lexicon, Sense
from hualun.core.tags import Tag, TagSets
from hualun.db import schema
from hualun.db.backend import BoundQuery, backend_of
from hualun.db.history import notices
from hualun.db.history.counters import Counters
from hualun.db.history.notices import Change, RevisionDiff
from hualun.db.store import rows

_STATE = select(schema.state)
_FEW_SENSES = 100


@dataclass
class Unannounced:
    """Other programs' edits that the listeners have not been told of, and so the user has not seen."""

    since: int
    """The last revision before them."""
    change: Change = field(default_factory=Change)
    altered_forms: set[str] = field(default_factory=set)
    tags_altered: bool = False

    def add(self, diff: RevisionDiff) -> None:
        self.change |= diff.change
        self.altered_forms.update(diff.altered_forms)
        self.tags_altered |= diff.tags_altered

    def clashes(self, own: Change) -> bool:
        return bool(
            self.change.everything
            or own.turns & self.change.turns
            or own.forms & self.altered_forms
            or (own.tags and self.tags_altered)
        )


class Cache:
    """The lexicon, the tag sets and the counts as of one revision of the file.

    The lexicon and the counts are changed in place, since suggesters and views hold on to them.
    """

    def __init__(self) -> None:
        self.state: dict[str, int] = {}
        """The file's `state` row. Empty until the cache is loaded."""
        self.lexicon = Lexicon(TagSets())
        self.counters = Counters()
        self.unannounced: Unannounced | None = None
        self._stale_turns: dict[int, int] = {}
        """The turns that have a newer version than the caller can have read, with its revision."""
        self._uncommitted = False
        """Whether the edit under way has changed the lexicon in memory."""
        self._written_senses: set[int] = set()

    def copy(self) -> "Cache":
        """A cache from which another thread can start, without reading it all again."""
        copy = Cache()
        copy.state, copy.lexicon, copy.counters = self.state.copy(), self.lexicon.copy(), self.counters.copy()
        copy._stale_turns = self._stale_turns.copy()
        return copy

    # Other programs' edits

    def catch_up(self, connection: Connection, ahead: "Cache | None" = None) -> None:
        """Comes up to the file's revision. The lexicon of `ahead` is taken over, if it is newer."""
        if self.state:
            backend_of(connection).expect(connection, [notices.since(self.state["revision"])])
        [row] = connection.execute(_STATE)
        state = {name: int(value) for name, value in row._asdict().items()}
        if state == self.state:
            return
        if self.state:
            self._follow(connection, state, ahead)
        else:
            self._load(connection)
        self.state = state

    def take_unannounced(self) -> Change | None:
        """What other programs have changed since this was last called."""
        unannounced, self.unannounced = self.unannounced, None
        return unannounced.change if unannounced else None

    def mark_seen(self, turns: Iterable[int]) -> None:
        """Notes that the caller has been given these turns as they are now."""
        if self._stale_turns:
            for turn in turns:
                self._stale_turns.pop(turn, None)

    def stale(self, turns: Iterable[int]) -> dict[int, int]:
        """Those of the turns that another program has changed since the caller saw them, and when."""
        known = self._stale_turns
        return {turn: known[turn] for turn in turns if turn in known} if known else {}

    # Our own edits. The lexicon changes ahead of the commit, so that the rest of the edit sees it.

    def add_tag(self, tag: Tag) -> None:
        self._uncommitted = True
        self.lexicon.tags.add(tag)

    def replace_senses(self, ids: Iterable[int], senses: Iterable[Sense] = ()) -> None:
        self._uncommitted, ids = True, list(ids)
        self._written_senses.update(ids)
        self.lexicon.replace(ids, senses)

    def reread_tags(self, connection: Connection) -> None:
        self._uncommitted = True
        self.lexicon.retag(rows.read_tags(connection))

    def commit_queries(self) -> list[BoundQuery]:
        """What `prepare_commit` will probably ask."""
        few = 0 < len(self._written_senses) <= _FEW_SENSES
        return [rows.sense_query(self._written_senses)] if few else []

    def prepare_commit(self, connection: Connection, diff: RevisionDiff) -> None:
        """Reads the tags and senses that the edit has written."""
        self._uncommitted |= diff.change.tags or bool(diff.senses)
        self._reread(connection, [diff])

    def commit(self, revision: int, diff: RevisionDiff) -> None:
        self._forget_edit()
        self.state |= dict.fromkeys(["revision", *diff.change.jobs], revision)
        self.counters.add(diff.counts)

    @property
    def uncommitted(self) -> bool:
        """Whether the lexicon must be read again if the edit under way is rolled back."""
        return self._uncommitted

    def reload_lexicon(self, connection: Connection) -> None:
        tags = rows.read_tags(connection)
        self.lexicon.replace_with(Lexicon(tags, rows.read_senses(connection, tags)))

    def roll_back(self, connection: Connection) -> None:
        """Forgets an edit that the file has rolled back."""
        self.catch_up(connection)
        self.reload_lexicon(connection)
        self._forget_edit()

    def _forget_edit(self) -> None:
        self._uncommitted = False
        self._written_senses.clear()

    def _load(self, connection: Connection) -> None:
        self.reload_lexicon(connection)
        self.counters.load(connection)

    def _follow(self, connection: Connection, state: dict[str, int], ahead: "Cache | None") -> None:
        known = self.state["revision"]
        self.unannounced = unannounced = self.unannounced or Unannounced(known)
        if (diffs := notices.read_notices(connection, known, state["revision"])) is None:
            unannounced.change |= notices.EVERYTHING
            self._stale_turns = dict.fromkeys(connection.scalars(select(schema.turn.c.id)), 0)
            self._load(connection)
            return
        if ahead and ahead.state["identity"] == state["identity"] and ahead.state["revision"] > known:
            self.lexicon.replace_with(ahead.lexicon)
            self._reread(connection, diffs[ahead.state["revision"] - known :])
        else:
            self._reread(connection, diffs)
        for revision, diff in enumerate(diffs, known + 1):
            unannounced.add(diff)
            self.counters.add(diff.counts)
            self._stale_turns |= dict.fromkeys(diff.altered_turns, revision)

    def _reread(self, connection: Connection, diffs: Sequence[RevisionDiff]) -> None:
        tags_changed = any(diff.change.tags for diff in diffs)
        senses = {key for diff in diffs for key in diff.senses}
        if not tags_changed and not senses:
            return
        lexicon = self.lexicon
        tags = rows.read_tags(connection) if tags_changed else lexicon.tags
        fresh = {sense.id: sense for sense in rows.read_senses(connection, tags, senses)}
        if lexicon.tags.by_id.items() <= tags.by_id.items():
            # An edit of our own has put most of them into memory already.
            senses = {key for key in senses if lexicon.by_id.get(key) != fresh.get(key)}
        # These go before the tags change, since their names may be taken by others.
        lexicon.replace(senses, [])
        lexicon.retag(tags)
        lexicon.replace([], (fresh[key] for key in sorted(senses) if key in fresh))
