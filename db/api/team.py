"""Work that several annotators share: hand-outs, merges, agreement and adjudication."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from sqlalchemy import Connection, select

from hualun.core.errors import HualunError
from hualun.core.formats.files import AnyPath, displayable_name, errors_naming_file
from hualun.core.i18n import tr
from hualun.core.layers import with_field
from hualun.core.lexicon import Lexicon
from hualun.core.progress import stage
from hualun.core.tags import TagSets
from hualun.core.team.compare.adjudicating import agreed
from hualun.core.team.compare.aligning import link_turns
from hualun.core.team.compare.collation import Collation
from hualun.core.team.compare.comparing import AnnotatorFile, Comparison, place_in
from hualun.core.team.compare.settling import settled_layer, settled_turns
from hualun.core.team.differences import Difference, Site, Version, letters_of
from hualun.core.team.layer_slots import Slot
from hualun.core.team.sides import with_layer_ids, with_layer_names
from hualun.core.turns import Dialog, Place, Turn
from hualun.db import schema
from hualun.db.api.learning import reference
from hualun.db.api.turns import Turns
from hualun.db.ids import new_ids
from hualun.db.opening import visiting
from hualun.db.postgres.address import ServerAddress, locate
from hualun.db.settings import ProjectSettings
from hualun.db.sql import among
from hualun.db.sqlite.copies import drafting
from hualun.db.store import annotations, rows
from hualun.db.store.store import Store
from hualun.db.team import handouts, sides
from hualun.db.team.handouts import MergePlan

_COMPARED = "compared"


class _Location(NamedTuple):
    """Where the project has a disagreement's passage now."""

    turns: list[Turn]
    exclusive: bool = True
    """Whether those turns stand for this passage alone."""
    previous: Turn | None = None
    """The turn before them. Looked up only if there are none."""


class Team:
    """`project.team`: hand-outs, merges and adjudication.

    `hand_out`, `plan` and `compare` only read the project, and are safe on any thread.
    """

    def __init__(
        self, store: Store, turns: Turns, settings: ProjectSettings, back_up: Callable[[], None]
    ) -> None:
        self._store, self._turns, self._settings, self._back_up = store, turns, settings, back_up

    @property
    def compared(self) -> list[Path]:
        """For an adjudication project, the files that it was made from."""
        # Opening a file never reaches out to a server that it names.
        return [each for each in map(locate, self._settings.get(_COMPARED, ())) if isinstance(each, Path)]

    def hand_out(self, path: AnyPath, dialogs: Collection[int] | None = None, tags: bool = True) -> None:
        """Writes these dialogs, or all, as a new project. Never overwrites."""
        with (
            errors_naming_file(Path(path), tr("Nothing was handed out.")),
            drafting(Path(path)) as draft,
        ):
            with self._store.backend.reading() as connection, stage(0, 0.3):
                side = sides.read_side(connection, dialogs)
            if not side.dialogs:
                raise HualunError(tr("a hand-out needs a dialog"))
            if dialogs and side.dialogs.keys() != set(dialogs):
                raise HualunError(tr("one of those dialogs is no longer in the project"))
            with stage(0.3, 1):
                side = side.relinked(self._store.backend.folder, Path(path).resolve().parent)
                kept = {reference.SETTING: self._settings.get(reference.SETTING, "")}
                handouts.make_handout(draft, side, tags, kept)

    def plan(self, path: AnyPath) -> MergePlan:
        """What merging this hand-out would bring, and its conflicts."""
        if self.is_among([path]):
            raise HualunError(tr("A project cannot be merged into itself."))
        with stage(0, 0.5):
            handout = handouts.read_handout(Path(path))
        with (
            self._store.backend.reading() as connection,
            errors_naming_file(Path(path), tr("Nothing was merged.")),
            stage(0.5, 1),
        ):
            return handouts.plan(self._store, connection, handout, {})

    def merge(
        self, plan: MergePlan, choices: Mapping[int, int] | None = None, prefer: int | None = None
    ) -> MergePlan:
        """Merges as one step, and gives what was done and the conflicts that stay open.

        `choices` has the index of a version for a conflict's key, and `prefer` one for all the others.
        A choice lapses if the project has changed at that conflict since the plan was made.
        """
        store, handout, choices = self._store, plan.handout, choices or {}
        if not {*choices.values(), prefer} <= {0, 1, None}:
            raise HualunError(tr("A conflict has two sides: 0 is the project and 1 the hand-out."))
        self._back_up()
        with store.edit(tr("Merge {file}", file=displayable_name(handout.path.name))):
            with stage(0, 0.5), errors_naming_file(handout.path, tr("Nothing was merged.")):
                if plan.revision != store.state["revision"]:
                    seen = {conflict.key: conflict.versions for conflict in plan.conflicts}
                    with stage(0, 0.5):
                        plan = handouts.plan(store, store.connection, handout, {})
                    same = {c.key for c in plan.conflicts if _says_the_same(c, seen.get(c.key, ()))}
                    choices = {key: choice for key, choice in choices.items() if key in same}
                if plan.conflicts and (choices or prefer is not None):
                    with stage(0.5, 1):
                        plan = handouts.plan(store, store.connection, handout, choices, prefer)
            with stage(0.5, 1):
                handouts.write(store, plan)
        return replace(plan, revision=None)

    def is_among(self, paths: Sequence[AnyPath | ServerAddress]) -> bool:
        """Whether the open project is one of these."""
        return any(self._store.backend.is_at(locate(path)) for path in paths)

    def compare(self, paths: Sequence[AnyPath | ServerAddress]) -> Comparison:
        """Compares annotators' files. Disagreements have places here, unless this project is among them."""
        if self.is_among(paths):
            return compare(paths)
        with self._store.backend.reading() as connection:
            names = rows.read_tags(connection)
            with stage(0, 0.4):
                files = _read_files(paths, names)
            ids = {dialog.id for file in files for dialog in file.dialogs}
            known = ids <= set(connection.scalars(select(schema.dialog.c.id)))
            with stage(0.4, 0.55):
                own = _read_file(connection, "", names, ids if known else None)
        with stage(0.55, 1):
            return Comparison(files, own.dialogs)

    def settle(self, disagreement: Difference, annotator: int | None) -> None:
        """Writes this annotator's version, or with None keeps the project's own. Can be done again."""
        if not (site := disagreement.site):
            raise HualunError(
                tr(
                    "This cannot be settled here: the project lacks the turn, or is an annotator's own file."
                    " Start an adjudication project."
                )
            )
        if annotator is not None and not (version := disagreement.versions[annotator]).offered:
            raise HualunError(tr("{who} has confirmed nothing here.", who=version.who))
        with self._store.edit(tr("Settle a disagreement"), disagreement.place):
            if annotator is not None:
                self._adopt(disagreement, site, annotator)
            if not self.is_settled(disagreement):
                rows.insert(self._store.connection, schema.ruling, [(disagreement.key,)])

    def place_of(self, disagreement: Difference) -> Place | None:
        """Where the project has it now. Settling may have split, merged or deleted its turn."""
        if not (site := disagreement.site):
            return None
        location = self._locate(disagreement, site)
        if location.turns:
            return place_in(location.turns, Collation(site.passages[site.position]), site.columns)
        if location.previous:
            return Place(location.previous.id)
        return next(map(Place, self._turns.ids(site.dialogs[0])), None)

    def _locate(self, disagreement: Difference, site: Site) -> _Location:
        passage, turns = site.passages[site.position], self._turns
        if disagreement.place and all(len(version) == 1 for version in passage.values()):
            turn = turns.find(disagreement.place.turn)
            if turn and Collation(passage).columns_of_mixture(letters_of([turn])):
                return _Location([turn])
        own = turns.many([key for dialog in site.dialogs for key in turns.ids(dialog)])
        link = next(link for link in link_turns(site.passages, own) if site.position in link.passages)
        previous = own[link.turns.start - 1] if link.turns.start else None
        return _Location([own[n] for n in link.turns], len(link.passages) == 1, previous)

    def _adopt(self, disagreement: Difference, site: Site, annotator: int) -> None:
        store = self._store
        if field := disagreement.versions[annotator].field:
            stored = rows.read_fields(store.connection, store.lexicon.tags, site.dialogs)
            fields = {key: with_field(stored.get(key, ()), *field) for key in site.dialogs}
            annotations.put_fields(store, fields)
            return
        location, turns = self._locate(disagreement, site), self._turns
        old = {turn.id: turn for turn in location.turns}
        if disagreement.kind in ("turns", "text", "speaker") and not location.exclusive:
            raise HualunError(tr("This project has joined the turn to another. Split it again first."))
        collation = Collation(site.passages[site.position])
        if site.layer:
            slot, kind = Slot(site.layer, site.columns), store.lexicon.tags.definition(site.layer).kind
            new = settled_layer(location.turns, collation, slot, kind, annotator)
        else:
            new = settled_turns(location.turns, collation, disagreement.kind, site.columns, annotator)
        previous = location.previous
        for turn in new:
            if turn.id not in old:
                dialog = previous.dialog if previous else site.dialogs[0]
                turn = turns.get(turns.add(turn._replace(dialog=dialog), previous.id if previous else None))
            elif turn != old.pop(turn.id):
                turns.change("", Place(turn.id), partial(_replacement, turn))
            previous = turn
        for key in old:
            turns.delete(key)

    def is_settled(self, disagreement: Difference) -> bool:
        return bool(self.settled([disagreement]))

    def settled(self, disagreements: Sequence[Difference]) -> set[int]:
        """The keys of those that have been settled here, in one look-up."""
        key = schema.ruling.c.id
        return set(
            self._store.connection.scalars(select(key).where(among(key, (d.key for d in disagreements))))
        )


def compare(paths: Sequence[AnyPath | ServerAddress]) -> Comparison:
    """Agreement between annotators' files, which are only read."""
    with stage(0, 0.5):
        files = _read_files(paths, TagSets())
    with stage(0.5, 1):
        return Comparison(files)


def start_adjudication(comparison: Comparison, path: AnyPath) -> None:
    """Makes a project of all that the annotators agree on. Open it and compare again to settle the rest."""
    with errors_naming_file(Path(path), tr("No project was made.")), drafting(Path(path)) as draft:
        with stage(0, 0.5):
            side = agreed(comparison, lambda: new_ids(1)[0], Path(path).resolve().parent)
        with stage(0.5, 1):
            handouts.make_project(draft, side, {_COMPARED: [each.path for each in comparison.files]})


def _replacement(new: Turn, _old: Turn) -> Turn:
    return new


def _says_the_same(conflict: Difference, seen: Sequence[Version]) -> bool:
    return [version.text for version in conflict.versions] == [version.text for version in seen]


def _read_files(given: Sequence[AnyPath | ServerAddress], names: TagSets) -> list[AnnotatorFile]:
    paths = [locate(path) for path in given]
    if len(paths) < 2 or len({path.resolve() for path in paths}) < len(paths):
        raise HualunError(tr("A comparison takes two or more different files."))
    distinct_stems, files = len({path.stem for path in paths}) == len(paths), {}
    # The first file to name a tag names it for all, so the order that they were given in must not count.
    for n, path in enumerate(sorted(paths, key=lambda path: PurePath(str(path.resolve())))):
        name = displayable_name(path.stem if distinct_stems else str(path))
        with visiting(path) as connection, stage(n / len(paths), (n + 1) / len(paths)):
            file = _read_file(connection, name, names)
        files[path] = file._replace(path=str(path.resolve()))
        names = TagSets([*file.lexicon.tags.by_id.values(), *names.by_id.values()])
    return [files[path] for path in paths]


def _read_file(
    connection: Connection, name: str, names: TagSets, only: Collection[int] | None = None
) -> AnnotatorFile:
    """A tag that was renamed in this file goes by its name in `names`, so that the rename is no dispute."""
    own = rows.read_tags(connection).by_id
    by_id = {key: tag._replace(name=names.name(key) or tag.name) for key, tag in with_layer_ids(own).items()}
    renamed = with_layer_names(by_id).values()
    tags = TagSets(renamed if len({(tag.layer, tag.name) for tag in renamed}) == len(own) else own.values())
    lexicon = Lexicon(tags, rows.read_senses(connection, tags))
    heads = sides.read_dialog_records(connection, tags, only)
    turns = sides.read_turns(connection, lexicon, heads.values())
    dialogs = [
        Dialog(
            head.title,
            [turns[turn] for turn in head.order],
            head.recording,
            head.extra,
            head.digest,
            key,
            head.fields,
        )
        for key, head in heads.items()
    ]
    return AnnotatorFile(name, lexicon, dialogs)
