"""The tables of a project."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DefaultClause,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    func,
    literal_column,
    true,
)

from hualun.core.turns import Status

APPLICATION_ID = 0x48754C6E
FORMAT_VERSION = 2

metadata = MetaData()
Int64 = BigInteger().with_variant(Integer(), "sqlite")
"""Every integer has 64 bits. SQLite's do anyway, and only a key declared INTEGER is its table's row id."""


def _key(name: str = "id") -> Column[Any]:
    return Column(name, Int64, primary_key=True, autoincrement=False)


def _refers(name: str, table: str, **options: Any) -> Column[Any]:
    # Checked at commit, so that undo may put rows back in any order. Nothing cascades.
    return Column(name, Int64, ForeignKey(f"{table}.id", deferrable=True, initially="DEFERRED"), **options)


def _required(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def _stamp() -> list[Column[Any]]:
    """The columns for who did it and when. They are empty for an import."""
    return [Column("who", Text), Column("at", Int64)]


def _remarks_times_and_extra() -> list[Column[Any]]:
    times = [Column("start_ms", Int64), Column("end_ms", Int64)]
    return [*_required(Text, "note"), *_required(Boolean, "flagged"), *times, *_required(Text, "extra")]


tag = Table(
    "tag",
    metadata,
    _key(),
    *_required(Text, "layer name chinese english definition examples"),
    *_required(Boolean, "clause"),
    Column("parent", Text, nullable=False, server_default=""),
    Column("locked", Boolean, nullable=False, server_default=false()),
    Column("kind", Text, nullable=False, server_default=""),
    Index("tag_by_name", "layer", "name", unique=True),
)
sense = Table(
    "sense",
    metadata,
    _key(),
    *_required(Text, "form"),
    _refers("pos", "tag"),
    _refers("sem", "tag"),
    *_required(Text, "pinyin gloss note"),
    *_required(Boolean, "unchecked"),
    *_stamp(),
    Column("examples", Text, nullable=False, server_default=""),
    CheckConstraint("pos IS NOT NULL OR sem IS NOT NULL"),
)
sense_by_form = Index(
    "sense_by_form", sense.c.form, func.coalesce(sense.c.pos, 0), func.coalesce(sense.c.sem, 0), unique=True
)
dialog = Table("dialog", metadata, _key(), *_required(Text, "title recording extra digest"))
turn = Table(
    "turn",
    metadata,
    _key(),
    _refers("dialog", "dialog", nullable=False),
    *_required(Float, "position"),
    *_required(Text, "text speaker number"),
    *_required(Boolean, "complete"),
    *_stamp(),
    *_remarks_times_and_extra(),
    Index("turn_in_order", "dialog", "position"),
)
word = Table(
    "word",
    metadata,
    _refers("turn", "turn", primary_key=True),
    _key("position"),
    *_required(Int64, "start end"),
    *_required(Text, "form"),
    _refers("sense", "sense"),
    *_required(Int64, "status"),
    *_stamp(),
    *_remarks_times_and_extra(),
    Column("mark", Int64, nullable=False, server_default="0"),  # the form's MarkKind
    CheckConstraint(f"(sense IS NOT NULL) = (status >= {Status.UNCHECKED})"),
    sqlite_with_rowid=False,
)
# SQLite uses a partial index only for the very same literal, never for a bound value.
unconfirmed = word.c.status < literal_column(str(Status.CONFIRMED))
flagged = word.c.flagged == true()
word_by_sense = Index("word_by_sense", word.c.sense, word.c.status, sqlite_where=word.c.sense.is_not(None))
Index("open_word_by_form", word.c.form, sqlite_where=unconfirmed)
open_word = Index("open_word", word.c.turn, word.c.status, word.c.mark, sqlite_where=unconfirmed)
only_segmented = (word.c.status == literal_column(str(Status.SEGMENTED))) & (
    word.c.mark == literal_column("0")
)
segmented_word = Index("segmented_word", word.c.turn, word.c.position, sqlite_where=only_segmented)
Index("flagged_word", word.c.turn, sqlite_where=flagged)
phrase = Table(
    "phrase",
    metadata,
    _refers("turn", "turn", primary_key=True),
    _key("position"),
    *_required(Int64, "start end"),
    _refers("label", "tag", nullable=False),
    *_required(Text, "role"),
    sqlite_with_rowid=False,
)
annotation = Table(
    "annotation",
    metadata,
    _refers("turn", "turn", primary_key=True),
    _refers("layer", "tag", primary_key=True),
    _key("position"),
    _refers("label", "tag"),
    *_required(Text, "text"),
    *_required(Int64, "start end"),
    *_required(Boolean, "confirmed"),
    *_stamp(),
    Index("annotation_by_layer", "layer", "label"),
    Index("annotation_by_label", "label"),  # or else deleting any tag would read the whole table
    sqlite_with_rowid=False,
)
"""A turn's values in the project's own layers. Each layer is the tag that defines it."""
field = Table(
    "field",
    metadata,
    _refers("dialog", "dialog", primary_key=True),
    _refers("layer", "tag", primary_key=True),
    Column("speaker", Text, primary_key=True),
    *_required(Text, "value"),
    sqlite_with_rowid=False,
)
"""The fields of dialogs, for which the speaker is empty, and of their speakers."""
assignment = Table("assignment", metadata, _key(), *_required(Text, "who"))
"""Who is to annotate each dialog, by the dialog's id. A deleted dialog keeps its row, for undo."""
dismissal = Table("dismissal", metadata, _key(), *_required(Text, "suspicion"))
"""What the review queue must not raise again."""
ancestor = Table("ancestor", metadata, _key("handout"), _key(), *_required(Text, "value"))
"""A dialog, turn, sense or tag as a hand-out and its project last had it in common."""
AS_HANDED_OUT = 0
"""In `ancestor.handout`: the number under which a hand-out keeps what it was given."""
heir = Table("heir", metadata, _key(), *_required(Int64, "successor"))
"""What a merged tag or sense became, so that the other side of a hand-out can follow."""
ruling = Table("ruling", metadata, _key())
"""The disagreements between annotators that have been settled here."""
provisional = Table("provisional", metadata, _key(), *_required(Boolean, "imported"))
"""The senses and tags that only tagging brought in, and that leave with their last use.

An `imported` one was an unchecked sense, and becomes one again.
"""

EDITED = (
    tag,
    sense,
    dialog,
    turn,
    word,
    phrase,
    annotation,
    field,
    assignment,
    dismissal,
    ancestor,
    heir,
    ruling,
    provisional,
)
"""The tables that the history covers."""
MANAGED = (tag, assignment)
"""The tables that, on a server, only a manager can write."""
TURN_PARTS = (word, phrase, annotation)
"""The tables whose rows belong to a turn."""


def _past_column(column: Column[Any]) -> Column[Any]:
    default: Any = column.server_default.arg if isinstance(column.server_default, DefaultClause) else None
    return Column(column.name, column.type, primary_key=column.primary_key, server_default=default)


UNDO_LOG = {
    table: Table(
        f"past_{table.name}",
        metadata,
        _key("revision"),
        *map(_past_column, table.c),
        *_required(Boolean, "existed"),
        sqlite_with_rowid=False,
    )
    for table in EDITED
}
"""The undo log: for each edited table, one with the rows that each revision touched, as they were."""

step = Table(
    "step",
    metadata,
    _key(),
    *_required(Text, "name who"),
    *_required(Int64, "at revision size"),
    *_required(Boolean, "undone"),
    Column("turn", Int64),
    Column("word", Int64),
    Column("form", Text),
    Index("step_by_state", "undone", "id"),
)
discarded = Table("discarded", metadata, _key("revision"))
"""The revisions that no step needs any more, whose past rows are still to be deleted."""
revision_log = Table(
    "revision_log", metadata, _key("revision"), *_required(Int64, "token"), Column("records", LargeBinary)
)
"""In a hand-out: every edit, undo and redo, with a random token and the records as it left them."""
notice = Table("notice", metadata, _key("revision"), *_required(Text, "diff"))
"""What each recent revision touched, from which other programs catch up."""
state = Table(
    "state",
    metadata,
    *_required(Int64, "identity revision senses chunks words"),
    Column("layers", Int64, nullable=False, server_default="0"),
)
"""One row: the count of edits, undos and redos, and the last that bore on each job's training data."""
seal = Table("seal", metadata, *_required(Text, "latest previous"))
"""One row: a random mark of the last commit and of the one before, which ties SQLite's log to its file."""

# Sums that would take a second to count afresh in a large project.
dialog_count = Table(
    "dialog_count",
    metadata,
    _key(),
    *_required(Int64, "turns trees words segmented confirmed punctuation sounds"),
)
sense_count = Table("sense_count", metadata, _key(), *_required(Int64, "confirmed"))

setting = Table("setting", metadata, Column("name", Text, primary_key=True), Column("value", JSON))
run = Table(
    "run",
    metadata,
    _key(),
    *_required(Text, "job family name"),
    *_required(Boolean, "automatic"),
    *_required(Int64, "at revision size chosen"),
    *_required(JSON, "settings scores curve"),
)
weights = Table(
    "weights", metadata, _refers("run", "run", primary_key=True), *_required(LargeBinary, "arrays")
)
quick_update = Table(
    "quick_update",
    metadata,
    _refers("run", "run", primary_key=True),
    *_required(Int64, "revision"),
    *_required(LargeBinary, "arrays"),
)
"""What a run's model has learnt since it was trained: only the arrays and rows that differ."""
