"""The scripting API. Whatever the window does, it does through this."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple, Self, cast

from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.formats.files import AnyPath
from hualun.core.i18n import tr
from hualun.core.learning.contract import Family
from hualun.core.lexicon import Lexicon, ambiguous_forms
from hualun.core.presets import starter as starter_document
from hualun.core.segmenting import Cutter
from hualun.core.suggest.parsing import TreeSuggester
from hualun.core.suggest.suggester import Suggester
from hualun.core.suggest.token_cutter import with_token_rules
from hualun.core.tags import LAYERS, TagSets
from hualun.core.turns import Place
from hualun.db.api.assignments import Assignments
from hualun.db.api.boundaries import Boundaries
from hualun.db.api.dialogs import Dialogs
from hualun.db.api.exporting import Exporter
from hualun.db.api.importing import Importer
from hualun.db.api.layers import Layers
from hualun.db.api.learning.borrowed import BorrowedModels
from hualun.db.api.learning.models import Models
from hualun.db.api.learning.reference import ProjectReference
from hualun.db.api.senses import Senses
from hualun.db.api.tagsets import TagSetEditor
from hualun.db.api.transfer import ImportAndExport
from hualun.db.api.trees import Trees
from hualun.db.api.turns import Turns
from hualun.db.api.words import Words
from hualun.db.backend import Backend, OfflineError, Role
from hualun.db.history import steps
from hualun.db.history.counters import Counts
from hualun.db.history.notices import Change
from hualun.db.history.steps import Step
from hualun.db.opening import as_user, copy_project, open_backend, save_copy
from hualun.db.postgres.address import ServerAddress, locate
from hualun.db.postgres.backups import ServerBackups
from hualun.db.settings import ProjectSettings
from hualun.db.sqlite.backend import SQLiteBackend
from hualun.db.sqlite.backups import Backups
from hualun.db.sqlite.copies import drafting
from hualun.db.sqlite.file import create_file
from hualun.db.store import consistency
from hualun.db.store.cache import Cache
from hualun.db.store.store import Store

if TYPE_CHECKING:
    from hualun.db.api.inspector import Inspector
    from hualun.db.api.learning.labeller import Labeller
    from hualun.db.api.review import Review
    from hualun.db.api.search import Search
    from hualun.db.api.statistics import Statistics
    from hualun.db.api.team import Team
    from hualun.db.postgres.backend import PostgresBackend
    from hualun.db.postgres.live import Live
    from hualun.db.postgres.users import Users


class _Twin(NamedTuple):
    """What a second opening takes over from the first."""

    backend: Backend
    cache: Cache


class Project(ImportAndExport):
    """An open project. There is nothing to save: an edit is stored when its call returns."""

    def __init__(
        self, path: AnyPath | ServerAddress, annotator: str | None = None, twin: _Twin | None = None
    ) -> None:
        """Takes a file's path or a `postgresql://` URL. On a server, the user who connects annotates."""
        self.path = locate(path)
        backend = twin.backend if twin else open_backend(self.path, annotator)
        self._store = store = Store(backend, twin.cache if twin else None)
        with ExitStack() as on_failure:
            on_failure.callback(store.close)
            self.settings = ProjectSettings(store)
            on_failure.pop_all()
        if self.settings.get("handout"):
            from hualun.db.team import revision_log  # only a hand-out needs the merge code

            store.call_before_commit(revision_log.append)
        self.backups = Backups(backend.file) if isinstance(backend, SQLiteBackend) else ServerBackups()
        self.opening_warning = backend.file.opening_warning if isinstance(backend, SQLiteBackend) else ""
        """What the user should be told once the project is open, if anything."""
        self.models = Models(store, self.settings)
        self.reference = ProjectReference(
            store, self.settings, self.path, partial(self.models.families.best, "senses")
        )
        self.borrowed = BorrowedModels(store, self.models, self.reference)
        store.describe_sense = self.reference.described
        self.turns = Turns(store, self.segmenter)
        self.dialogs = Dialogs(store, self.turns, self.segmenter)
        self.words = Words(store, self.turns, self.suggester)
        self.boundaries = Boundaries(store, self.turns, self.segmenter)
        self.senses = Senses(store, self.turns)
        self.tagsets = TagSetEditor(store, self.senses)
        self.trees = Trees(store, self.turns)
        self.layers = Layers(store, self.turns, self.dialogs)
        self.assignments = Assignments(store, self.dialogs)
        self._importer = Importer(store, self.dialogs, self.turns, self.senses, self.tagsets)
        self._exporter = Exporter(
            store, self.dialogs, self.suggester, lambda turns: self.labeller.filled(turns)
        )

    @cached_property
    def search(self) -> "Search":
        from hualun.db.api.search import Search

        return Search(self._store, self.dialogs, self.turns, self.words)

    @cached_property
    def statistics(self) -> "Statistics":
        from hualun.db.api.statistics import Statistics

        return Statistics(self._store)

    @cached_property
    def review(self) -> "Review":
        from hualun.db.api.review import Review

        return Review(self._store, self.turns)

    @cached_property
    def inspector(self) -> "Inspector":
        from hualun.db.api.inspector import Inspector

        return Inspector(self._store, self.turns, self.models, self.suggester, self.segmenter)

    @cached_property
    def labeller(self) -> "Labeller":
        from hualun.db.api.learning.labeller import Labeller

        return Labeller(self._store, self.models, self.borrowed)

    @cached_property
    def team(self) -> "Team":
        from hualun.db.api.team import Team

        return Team(self._store, self.turns, self.settings, self.backups.before_change)

    @property
    def live(self) -> "Live | None":
        """On a server, the news of others' edits and places. None for a file."""
        backend = self._store.backend
        return cast("PostgresBackend", backend).live if backend.shared else None

    @property
    def users(self) -> "Users":
        if not (backend := self._store.backend).shared:
            raise HualunError(tr("Only a project on a server has users. `hualun copy` puts one there."))
        return cast("PostgresBackend", backend).users

    @property
    def role(self) -> Role:
        """What the annotator was allowed to do when the project was opened. In a file, everything."""
        return self._store.backend.role

    def allows(self, role: Role) -> bool:
        """Whether the annotator has this role or a higher one."""
        return self._store.backend.allows(role)

    def require(self, role: Role) -> None:
        """Raises `ForbiddenError` unless the annotator has this role or a higher one."""
        self._store.backend.require(role)

    @classmethod
    def create(
        cls,
        path: AnyPath | ServerAddress,
        starter: bool = False,
        tags: str | None = None,
        annotator: str | None = None,
        reference: AnyPath | None = None,
    ) -> Self:
        """Makes a project and opens it, but never overwrites. `tags` names a preset of tag sets.

        `reference` is as for `reference.choose`. With the Meeting tag sets it is the starter by default.
        """
        if isinstance(path := locate(path), ServerAddress):
            with TemporaryDirectory(prefix="hualun-") as folder:
                cls.create(draft := Path(folder, "new.hualun"), starter, tags, annotator, reference).close()
                copy_project(draft, as_user(path, annotator))
            return cls(path, annotator)
        with files.errors_naming_file(path, tr("No project was made.")), drafting(path) as draft:
            create_file(draft)
            with cls(draft, annotator) as project:
                project._fill(starter, tags, reference)
                project.checkpoint()
        return cls(path, annotator)

    def _fill(self, starter: bool, tags: str | None, reference: AnyPath | None) -> None:
        if preset := "meeting" if starter else tags:
            self.tagsets.add_preset(preset)
        if starter:
            self._importer.add_document(starter_document(), "Starter")
            self.settings.set("starter", True)
        if reference:
            self.reference.choose(reference)
        elif tags == "meeting":
            self.reference.default_to_starter()
        with self._store.writing():
            steps.clear(self._store.connection)

    def twin(self) -> Callable[[], "Project"]:
        """A way for another thread to open this project once more, which takes only a moment."""
        annotator, cache = self.annotator, self._store.cache.copy()

        def open_twin() -> Project:
            twin = Project(self.path, twin=_Twin(self._store.backend.reopen(annotator), cache))
            twin.reference.follow(self.reference)
            twin.borrowed.follow(self.borrowed)
            return twin

        return open_twin

    def close(self) -> None:
        self.models.save_updates()
        self.settings.save()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def annotator(self) -> str:
        return self._store.annotator

    @annotator.setter
    def annotator(self, name: str) -> None:
        self._store.set_annotator(name)

    @property
    def lexicon(self) -> Lexicon:
        return self._store.lexicon

    @property
    def tags(self) -> TagSets:
        return self._store.lexicon.tags

    @property
    def counts(self) -> Counts:
        return self._store.counters.total.without_bare_marks(self.lexicon.token_rules)

    @property
    def uses(self) -> Mapping[int, int]:
        """How many confirmed words have each sense, by its id."""
        return self._store.counters.uses

    @property
    def read_only(self) -> bool:
        """Whether the file or the user's role forbids edits. It can still be read, exported and copied."""
        return self._store.backend.read_only

    @property
    def revision(self) -> int:
        """A number that rises with every edit, undo and redo."""
        return self._store.state["revision"]

    def suggester(self, family: Family | None = None, alpha: float | None = None) -> Suggester:
        """Suggests senses with the model in use and the reference. The `paper` family works alone."""
        run = self.models.chosen("senses", family)
        reference = None if (run.family if run else family) == "paper" else self.reference.current()
        return Suggester(self.lexicon, self.uses, self.models.tagger(family), alpha, reference)

    def segmenter(self) -> Cutter:
        """Cuts text into words, with the project's own segmenter and the reference's."""
        own = self.models.segmenter()
        if not (reference := self.reference.current()):
            return own
        joined = reference.cutter(own, self.lexicon, self.counts.segmented)
        return with_token_rules(joined, self.lexicon.token_rules)

    def parser(self, family: Family | None = None) -> TreeSuggester | None:
        """Proposes whole trees. With few trees of its own, a project borrows its reference's parser."""
        model = (None if family else self.borrowed.parser()) or self.models.tree_model(family)
        return TreeSuggester(model, self.suggester()) if model else None

    def edit(self, name: str, place: Place | None = None) -> AbstractContextManager[None]:
        """Makes all the edits inside it one step, which happens wholly or not at all."""
        return self._store.edit(name, place)

    def reading(self) -> AbstractContextManager[None]:
        """Makes everything read inside it belong to one moment, whatever other programs do meanwhile."""
        return self._store.reading()

    def undo(self) -> Step | None:
        """Undoes the annotator's own last step and gives it, unless somebody else has since built on it."""
        return self._store.undo_or_redo(redo=False)

    def redo(self) -> Step | None:
        return self._store.undo_or_redo(redo=True)

    def next_step(self, redo: bool = False) -> Step | None:
        """The step that undo, or redo, would take. Its `size` tells how long that will be."""
        return steps.next_step(self._store.connection, self.annotator, redo)

    def history(self, limit: int | None = None, offset: int = 0) -> list[Step]:
        """The steps, newest first, with any that are undone."""
        return steps.steps(self._store.connection, limit, offset)

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        """Calls the listener with what each edit, undo, redo and refresh has changed."""
        self._store.subscribe(listener)

    def refresh(self, ahead: "Project | None" = None) -> bool:
        """Catches up with other programs' edits, models and settings, and says whether any had changed.

        `ahead` is a closed Project of this file that made them. Its lexicon is taken over, not read again.
        """
        return self._store.refresh(
            ahead._store if ahead else None,
            lambda: Change(settings=self.settings.refresh(), models=self.models.refresh()),
        )

    def prepare_for_edits(self) -> None:
        """Takes a moment now, so that the first edit is as quick as the rest and keeps nobody waiting."""
        if not self.read_only:
            with suppress(OfflineError):
                self._store.prepare_for_edits()

    def set_patience(self, seconds: float) -> None:
        """How long an edit waits while another program writes, before it is refused. At first a minute."""
        self._store.set_busy_timeout(seconds)

    def checkpoint(self) -> None:
        """Moves recent edits from SQLite's log into the file itself, so that a copy of it has them."""
        self._store.backend.checkpoint()

    def save_copy(
        self, path: AnyPath | ServerAddress, overwrite: bool = False, history: bool = False
    ) -> None:
        """Copies the project to a file or a server, on any thread, even if its own file is deleted.

        Without `history`, the copy has no steps to undo and none of the text that was deleted.
        """
        save_copy(self._store.backend, locate(path), overwrite, history)

    def check_file(self) -> None:
        """Reads a large file through, as opening does a small one, and raises any damage. For any thread."""
        if isinstance(backend := self._store.backend, SQLiteBackend):
            backend.check_if_large()

    def check(self) -> list[str]:
        """What is inconsistent, in the file or between it and memory. Takes seconds in a large project."""
        store = self._store
        with self.reading():
            faults = store.backend.faults(store.connection)
            return faults or consistency.inconsistencies(store.connection, self.lexicon, store.counters)

    def stats(self) -> dict[str, int]:
        """The first paper's Table 1, and progress. Only confirmed words count as ambiguous."""
        counts, lexicon = self.counts, self.lexicon
        stats = {"dialogs": len(self.dialogs.titles()), **vars(counts)}
        del stats["punctuation"], stats["sounds"]
        stats |= {"entries": len(lexicon.listing), "senses": sum(map(len, lexicon.listing.values()))}
        for kind, forms in ambiguous_forms(lexicon.listing).items():
            prefix = "" if kind == "fused" else f"{kind}_"
            stats[f"{prefix}ambiguous_entries"] = len(forms)
            senses = (sense for form in forms for sense in lexicon.entries[form].values())
            stats[f"{prefix}ambiguous_words"] = sum(self.uses[sense.id] for sense in senses)
        sizes = (len(self.tags.of(layer)) for layer in LAYERS)
        return stats | dict(zip(("pos_tags", "semantic_classes", "phrase_labels"), sizes, strict=True))
