"""Looks up and edits dialogs."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from operator import index
from pathlib import Path

from sqlalchemy import select

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError
from hualun.core.formats.document import Document
from hualun.core.formats.files import errors_naming_file, read_text, relative_link
from hualun.core.i18n import count_of, tr
from hualun.core.progress import in_batches, stage, tracked
from hualun.core.segmenting import Cutter, suggest_words
from hualun.core.turns import Dialog, Place, Turn
from hualun.db.api.turns import Turns
from hualun.db.history.counters import Counts
from hualun.db.ids import new_ids
from hualun.db.schema import dialog as table
from hualun.db.store import annotations, rows, writing
from hualun.db.store.store import Store
from hualun.db.store.word_rows import WordQueue


class Dialogs:
    """`project.dialogs`: reads, adds, renames and deletes dialogs, and links their recordings."""

    def __init__(self, store: Store, turns: Turns, cutter: Callable[[], Cutter]) -> None:
        self._store, self._turns, self._cutter = store, turns, cutter
        self.folder = store.backend.folder
        """Links to recordings start from here."""

    def titles(self) -> dict[int, str]:
        """Each dialog's title by its id, in order."""
        return dict(
            self._store.connection.execute(select(table.c.id, table.c.title).order_by(table.c.id)).all()
        )

    def counts(self, dialog: int) -> Counts:
        counts = self._store.counters.dialogs.get(dialog) or Counts()
        return counts.without_bare_marks(self._store.lexicon.token_rules)

    def get(self, dialog: int) -> Dialog:
        turns = [turn for batch in in_batches(self._turns.ids(dialog)) for turn in self._turns.many(batch)]
        return self.head(dialog)._replace(turns=turns)

    def many(
        self, dialogs: Collection[int] | None = None, turns: Collection[int] | None = None
    ) -> list[Dialog]:
        """All dialogs in reading order, or these dialogs whole and these turns under their titles."""
        heads = self._store.connection.execute(select(table).order_by(table.c.id)).all()
        if dialogs is None and turns is None:
            whole, ids = {head.id for head in heads}, self._turns.ids()
        else:
            whole = set(() if dialogs is None else map(index, dialogs))
            wanted = set(() if turns is None else turns).union(*map(self._turns.ids, whole))
            ids = [key for key in self._turns.ids() if key in wanted]
        found: dict[int, list[Turn]] = {key: [] for key in whole}
        for batch in in_batches(ids):
            for turn in self._turns.read(batch):
                found.setdefault(turn.dialog, []).append(turn)
        fields = rows.read_fields(self._store.connection, self._store.lexicon.tags, found)
        return [
            Dialog(turns=found[head.id], fields=fields.get(head.id, ()), **head._asdict())
            for head in heads
            if head.id in found
        ]

    def recording(self, dialog: int) -> Path | None:
        """The absolute path of the dialog's recording. The file may have gone."""
        link = self.head(dialog).recording
        return (self.folder / link).resolve() if link else None

    def set_recording(self, dialog: int, path: Path | str | None) -> None:
        """Links a recording by a relative path, so that it can move with the project. None unlinks it."""
        if path and not Path(path).is_file():
            raise HualunError(tr("There is no recording at {path}.", path=path))
        link = relative_link(Path(path), self.folder) if path else ""
        if link != self.head(dialog).recording:
            name = tr("Link a recording") if link else tr("Unlink a recording")
            with self._store.edit(name, self._start(self._turns.ids(dialog))):
                self._store.connection.execute(
                    table.update().where(table.c.id == dialog), {"recording": link}
                )

    def head(self, dialog: int) -> Dialog:
        """The dialog without its turns."""
        if not (row := self._store.connection.execute(select(table).where(table.c.id == dialog)).first()):
            raise HualunError(tr("That dialog is no longer in the project."))
        fields = rows.read_fields(self._store.connection, self._store.lexicon.tags, [row.id])
        return Dialog(turns=(), fields=fields.get(row.id, ()), **row._asdict())

    def new(self, title: str, text: str = "") -> int:
        """Adds typed or pasted text, in any of the transcript formats, and gives the first dialog's id."""
        document = Document(
            one_line(title) or tr("Untitled"),
            known_pos={tag.name for tag in self._store.lexicon.tags.of("pos")},
            known_speakers=self._turns.speakers(),
            known_layers=self._store.lexicon.tags.layers,
        )
        with errors_naming_file(tr("The text"), tr("No dialog was made.")):
            read_text(text, document)
            if document.senses:
                raise HualunError(tr("this is a lexicon table; import it as a file"))
        with self._store.edit(tr("New dialog {title}", title=document.title)):
            writing.add_tags(self._store, (definition.tag for definition in document.layers))
            dialogs = [dialog._replace(recording="") for dialog in document.dialogs]  # text lies in no folder
            return self.add(dialogs or [Dialog(document.title, [])])[0]

    def add(self, dialogs: Sequence[Dialog]) -> list[int]:
        """Adds dialogs and gives their ids. Unsegmented text gets suggested word boundaries."""
        with self._store.edit(tr("Add dialogs")):
            return self._write(dialogs, None)

    @contextmanager
    def adding(self, step: str) -> Iterator[Callable[[Sequence[Dialog]], list[int]]]:
        """One step with a quicker `add` for many calls. Their words cannot be read until it ends."""
        with self._store.edit(step):
            queue = WordQueue(self._store)
            yield lambda dialogs: self._write(dialogs, queue)
            with stage(1, 1):
                queue.flush()

    def _write(self, dialogs: Sequence[Dialog], queue: WordQueue | None) -> list[int]:
        store, new = self._store, dict(zip(new_ids(len(dialogs)), dialogs, strict=True))
        turns = [turn._replace(dialog=key) for key, dialog in new.items() for turn in dialog.turns]
        heads = [(key, each.title, each.recording, each.extra, each.digest) for key, each in new.items()]
        rows.insert(store.connection, table, heads)
        annotations.put_fields(store, {key: dialog.fields for key, dialog in new.items()})
        with stage(0, 0.3):
            # The segmenter is loaded only if there is raw text.
            turns = suggest_words(turns, lambda texts: self._cutter()(texts))
        with stage(0.3, 1):
            if added := writing.add_turns(store, turns, range(len(turns)), imported=True, queue=queue):
                store.show_step_at(Place(added[0]))
        return list(new)

    def rename(self, dialog: int, title: str) -> None:
        if not (title := one_line(title)):
            raise HualunError(tr("A dialog needs a title."))
        with self._store.edit(
            tr("Rename a dialog to {title}", title=title), self._start(self._turns.ids(dialog))
        ):
            this = table.update().where(table.c.id == dialog, table.c.title != title)
            self._store.connection.execute(this.values(title=title))

    def delete(self, dialog: int) -> None:
        self._store.backend.require("manager", tr("Only a manager can delete dialogs."))
        with self._store.edit(tr("Delete dialog {title}", title=self.head(dialog).title)):
            turns = self._turns.ids(dialog)
            self._store.show_step_at(self._start(turns))
            writing.delete_turns(self._store, turns)
            annotations.put_fields(self._store, {dialog: ()})
            self._store.connection.execute(table.delete().where(table.c.id == dialog))

    def delete_many(self, dialogs: Sequence[int]) -> None:
        """Deletes the dialogs as one step."""
        title = self.head(dialogs[0]).title if len(dialogs) == 1 else count_of(len(dialogs), "dialog")
        with self._store.edit(tr("Delete {title}", title=title)):
            for dialog in tracked(dialogs):
                self.delete(dialog)

    @staticmethod
    def _start(turns: Sequence[int]) -> Place | None:
        return Place(turns[0]) if turns else None
