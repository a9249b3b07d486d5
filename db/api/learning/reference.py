"""Chooses and loads the reference: what a project suggests from besides its own work."""

from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from hualun.core.errors import HualunError
from hualun.core.formats.files import AnyPath
from hualun.core.i18n import tr
from hualun.core.learning.contract import Family
from hualun.core.lexicon import Sense
from hualun.core.presets import STARTER
from hualun.core.suggest.reference import Reference, ReferenceView
from hualun.core.tags import TagSets
from hualun.db.postgres.address import Location, ServerAddress, locate
from hualun.db.settings import ProjectSettings
from hualun.db.store import writing
from hualun.db.store.store import Store

if TYPE_CHECKING:
    from hualun.db.learning.reference_models import Loaded

SETTING = "reference"
_QUICK_TO_READ = 16 << 20
"""A reference of up to this many bytes is read in a moment, so even a window does it on its own thread."""


class ProjectReference:
    """`project.reference`: the starter or another project, which is only ever read."""

    def __init__(
        self, store: Store, settings: ProjectSettings, path: Location, family: Callable[[], Family]
    ) -> None:
        self._store, self._settings, self._path, self.family = store, settings, path, family
        self._loaded: dict[str, Loaded | HualunError] = {}
        self.waits = True
        """Whether `current` trains the models that are due. A window calls `preparing` instead."""

    @property
    def source(self) -> str | None:
        """The path of a project, or "starter", or None."""
        source = self._settings.get(SETTING)
        return source if isinstance(source, str) and source else None

    @property
    def problem(self) -> str:
        """Why the chosen reference is not in use, or "". The project then works as if it had none."""
        found = self._load(train=False)
        if isinstance(found, HualunError):
            return tr("Suggestions are made without the reference. {problem}", problem=found)
        return ""

    def choose(self, source: AnyPath | None) -> None:
        """Takes "starter", the path of a project, or None for no reference.

        A project that has no POS tags yet takes the reference's tag sets, as one undo step.
        """
        if source is None:
            self._settings.set(SETTING, "")
            return
        if isinstance(locate(source), ServerAddress):
            # A hand-out names its reference, and opening one must never reach out to a server.
            raise HualunError(tr("A reference is a file. Make one with `hualun copy`."))
        name = STARTER if source == STARTER else str(Path(source).resolve())
        if name == str(self._path.resolve()):
            raise HualunError(tr("A project cannot be its own reference."))
        self._loaded = {name: (loaded := self._read(name, self.family(), train=False))}
        theirs, ours = loaded.reference.lexicon.tags, self._store.lexicon.tags
        if not ours.of("pos"):
            with self._store.edit(tr("Add the reference's tag sets")):
                writing.add_tags(self._store, [*theirs.of("pos"), *theirs.of("sem")])
        elif theirs.of("pos") and not any(ours.find("pos", tag.name) for tag in theirs.of("pos")):
            raise HualunError(
                tr("That reference has none of this project's POS tags, so it could suggest nothing.")
            )
        self._settings.set(SETTING, name)

    def default_to_starter(self) -> None:
        """Goes with the Meeting tag sets: takes the starter, unless the user has made a choice."""
        if self._settings.get(SETTING) is None and not self._settings.get("starter"):
            self._settings.set(SETTING, STARTER)

    def current(self) -> Reference | None:
        """The reference to suggest with. The first call may take some seconds, to train its models."""
        found = self._load(train=self.waits)
        return None if found is None or isinstance(found, HualunError) else found.reference

    def preparing(self) -> Callable[[], Callable[[], None]] | None:
        """If the reference is not ready, a call for any thread. What that gives puts the result to use."""
        source, found, family = self.source, self._load(train=False), self.family()
        if not source or isinstance(found, HualunError) or (found and found.is_ready(family)):
            return None

        def prepare() -> Callable[[], None]:
            result = self._attempt(source, family, train=True)
            return lambda: self._loaded.update({source: result})

        return prepare

    def follow(self, other: "ProjectReference") -> None:
        """Takes over what another opening of the project has loaded, and whether it waits."""
        self._loaded, self.waits = other._loaded.copy(), other.waits

    def described(self, sense: Sense) -> Sense:
        """A sense that is joining the lexicon, with the reference's pinyin and gloss if it lists it."""
        found = self._load(train=False)
        if (
            found is None
            or isinstance(found, HualunError)
            or sense.form not in found.reference.lexicon.listing
        ):
            return sense
        theirs = ReferenceView(found.reference, self._store.lexicon, {}).sense(sense.form, sense.pair)
        return sense._replace(pinyin=theirs.pinyin, gloss=theirs.gloss) if theirs else sense

    def file(self) -> Path | None:
        """Where the chosen reference is now. None for the starter."""
        return self._file(self.source or STARTER)

    def tags(self) -> TagSets | None:
        """The reference's tag sets, once it has been read."""
        found = self._load(train=False)
        return None if found is None or isinstance(found, HualunError) else found.reference.lexicon.tags

    def _load(self, train: bool) -> "Loaded | HualunError | None":
        if not (source := self.source):
            return None
        found = self._loaded.get(source)
        if found is None and not self.waits and self._size(source) > _QUICK_TO_READ:
            return None
        if found is None or (
            train and not isinstance(found, HualunError) and not found.is_ready(self.family())
        ):
            found = self._attempt(source, self.family(), train)
            self._loaded = {source: found}
        return found

    def _attempt(self, source: str, family: Family, train: bool) -> "Loaded | HualunError":
        try:
            return self._read(source, family, train)
        except HualunError as error:
            return error

    def _read(self, source: str, family: Family, train: bool) -> "Loaded":
        from hualun.db.learning import reference_models  # only a project with a reference needs it

        return reference_models.load(self._file(source), family, train)

    def _file(self, source: str) -> Path | None:
        """Where the reference is now: where it was, or else beside the project, as when both were moved."""
        if source == STARTER:
            return None
        if isinstance(self._path, ServerAddress):
            return Path(source)
        beside = self._path.resolve().with_name(PureWindowsPath(source).name)
        moved = not Path(source).is_file() and beside.is_file() and beside != self._path.resolve()
        return beside if moved else Path(source)

    def _size(self, source: str) -> int:
        path = self._file(source)
        return path.stat().st_size if path and path.is_file() else 0
