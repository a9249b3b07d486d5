"""The editor of the project's own layers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, mark, tr
from hualun.core.layers import check_layer_name, layer_name
from hualun.core.tags import LAYER_KINDS, Layer, LayerDefinition, LayerKind
from hualun.db import Change, Project
from hualun.gui.pages.base import Page
from hualun.gui.pages.shared.layer_visibility import set_layer_shown
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import QUICK
from hualun.gui.widgets import controls, tag_texts
from hualun.gui.widgets.change_preview import example, preview, with_example
from hualun.gui.widgets.picker import Choice, Question, menu
from hualun.gui.widgets.tables import Column, Table

_COLUMNS = {
    "name": Column(mark("Name"), 130, "strong"),
    "kind": Column(mark("Kind"), 190, "muted"),
    "chinese": Column(mark("Chinese"), 110),
    "english": Column(mark("English"), 170),
    "guidelines": Column(mark("Guidelines")),
    "shown": Column(mark("Shown"), 60),
    "values": Column(mark("Values"), 80, right=True),
}
_USES: dict[LayerKind, str] = {
    "label": mark("dialog act, topic"),
    "text": mark("translation, comment"),
    "span": mark("time expression, repair, name"),
    "word": mark("gloss, pinyin"),
    "dialog": mark("date, setting"),
    "speaker": mark("age, gender"),
}


class _Value(NamedTuple):
    """A label or a text of a layer, and how often it is used."""

    text: str
    about: str
    uses: int


def _kind_question(title: str, kinds: Sequence[LayerKind], chosen: Callable[[LayerKind], object]) -> Question:
    choices = [
        Choice(tr(LAYER_KINDS[kind]), partial(chosen, kind), tr(_USES[kind]), alias=kind) for kind in kinds
    ]
    return menu(title, choices, (230, 260, 0))


class LayersPage(Page):
    """The tab on which layers are added, described, renamed, merged and deleted."""

    def __init__(self, session: Session, show_labels: Callable[[Layer], object]) -> None:
        super().__init__(session)
        self._show_labels = show_labels
        self._worker = session.tasks.worker(tr("Reading the columns"))
        self._counts: dict[Layer, int] = {}
        columns = [column._replace(title=tr(column.title)) for column in _COLUMNS.values()]
        empty = tr(
            "A layer holds what senses do not: dialog acts, translations, time expressions, glosses, or a"
            " speaker's age. Ctrl+N adds one."
        )
        self.table = Table[int](tr("Layers"), columns, self._line, empty)
        self.table.by_cell = True
        self.values = Table[_Value](
            tr("Values"),
            [Column("", 320), Column("", 0, "muted"), Column("", 80, right=True)],
            lambda value: (value.text, value.about, f"{value.uses:,}"),
            tr("Nothing yet. The Annotate page fills the layer."),
        )
        self.count = controls.label(role="muted")
        self.heading = controls.shrinkable(controls.label(role="heading"))
        self.guide = controls.shrinkable(controls.label(role="muted", wrap=True))
        self.labels_button = controls.button(tr("Edit the labels"), session.guarded(self.edit_labels))
        buttons = {
            tr("Add…"): self.add,
            tr("From a column…"): self.add_from_column,
            tr("Merge…"): self.merge,
            tr("Delete…"): self.delete,
        }
        toolbar = controls.row(
            self.count, None, *(controls.button(text, session.guarded(act)) for text, act in buttons.items())
        )
        head = controls.column(controls.row(self.heading, self.labels_button, grow=self.heading), self.guide)
        self._details = controls.panel(head, self.values)
        layers = controls.panel(toolbar, self.table)
        controls.set_content(
            self, controls.split("layers", {layers: 300, self._details: 340}, self._details, vertical=True)
        )
        self.setFocusProxy(self.table)
        self.menus = {tr("&Layers"): session.bind(self, self)}
        self.table.chosen.connect(lambda: session.attempt(self.edit_cell))
        self.values.chosen.connect(lambda: session.attempt(self.edit_labels))
        self.table.moved.connect(self._show_values)

    def refresh(self, change: Change) -> None:
        if change.layers or change.tags or change.settings:
            self._counts = self.project.layers.counts()
            self.table.show_keeping([layer.id for layer in self.project.layers.all()])
            self.count.setText(count_of(len(self._counts), "layer"))
            self._details.setVisible(bool(self._counts))
            self._show_values()

    @command("Add a layer…", "Ctrl+N", "Ins", hint="new layer", needs="manager")
    def add(self) -> None:
        def add(kind: LayerKind, name: str) -> None:
            self.project.layers.add(name.strip(), kind)
            self._go_to(name.strip())

        def ask_name(kind: LayerKind) -> Question:
            title = tr("The new layer's name, as queries and files will use it")
            return Question(title, answer=partial(add, kind), latin=True)

        self.session.prompts.ask(_kind_question(tr("What does the layer hold?"), list(LAYER_KINDS), ask_name))

    @command("Make a layer of an imported column…", "Ctrl+I", needs="manager")
    def add_from_column(self) -> None:
        def make(heading: str, kind: LayerKind) -> None:
            self.session.tasks.edit(
                tr("Editing layers"),
                self.project.counts.turns,
                lambda own: own.layers.from_column(heading, kind),
                lambda _: self._go_to(layer_name(heading)),
            )

        def ask_kind(heading: str, guessed: LayerKind) -> Question:
            kinds = [guessed, *(kind for kind in LAYER_KINDS if kind not in (guessed, "word"))]
            return _kind_question(
                tr("What does {column} hold?", column=heading), kinds, partial(make, heading)
            )

        def offer(columns: dict[str, LayerKind]) -> None:
            if not columns:
                raise HualunError(tr("Every imported column is a layer already."))
            choices = [
                Choice(heading, partial(ask_kind, heading, kind), tr(LAYER_KINDS[kind]))
                for heading, kind in columns.items()
            ]
            self.session.prompts.ask(menu(tr("Columns that are kept but not shown"), choices, (230, 260, 0)))

        quick = self.project.counts.turns <= QUICK
        self.session.tasks.look_up(self._worker, quick, lambda own: own.layers.kept_columns(), offer)

    @command("Rename or describe the layer…", "F2", hint="edit", needs="manager")
    def edit_cell(self) -> None:
        layer, field = self._layer, list(_COLUMNS)[self.table.currentIndex().column()]
        if field == "shown":
            self.toggle_shown()
            return
        field = field if field in ("chinese", "english", "guidelines") else "name"

        shown = tag_texts.definition_of(layer.tag) if field == "guidelines" else getattr(layer, field)

        def edit(text: str) -> None:
            if text == shown:
                return
            edited = layer._replace(**{field: text.strip()})  # type: ignore[arg-type]
            store = partial(self.project.layers.edit, edited)
            if edited.name == layer.name or edited.name in self._counts or not self._counts[layer.name]:
                store()  # A description, an unused layer, or a name that is refused as taken.
            else:
                check_layer_name(edited.name)
                title = tr("Rename {old} to {new}", old=layer.name, new=edited.name)
                outcome = tr("Rename it, with {count}", count=self._count_text(layer))
                self.session.prompts.ask(preview(title, self._example(layer), outcome, store))

        title = f"{tr(_COLUMNS[field].title)}: {layer.name}"
        self.session.prompts.ask(Question(title, answer=edit, text=shown, latin=field == "name"))

    @command("Edit the layer's labels", "F3", hint="labels")
    def edit_labels(self) -> None:
        if not (layer := self._layer).labelled:
            raise HualunError(tr("The layer {name} holds free text, and has no labels.", name=layer.name))
        self._show_labels(layer.name)

    @command("Show or hide the layer", "Shift+F7")
    def toggle_shown(self) -> None:
        self._set_shown(self._layer, self._layer.name in self.project.labeller.hidden)

    @command("Merge the layer into another…", "Ctrl+J", hint="merge", needs="manager")
    def merge(self) -> None:
        layer = self._layer

        def confirm(into: Layer) -> Question:
            title = tr("Merge {one} into {other}", one=layer.name, other=into)
            if clashes := self.project.layers.count_clashes(layer.name, into):
                title += "\n" + tr("Values that give way to those of {other}: {n:,}", other=into, n=clashes)
            apply = partial(self._edit, layer, lambda own: own.layers.merge(layer.name, into))
            return preview(
                title, self._example(layer), tr("Merge {count}", count=self._count_text(layer)), apply
            )

        choices = [
            Choice(other.name, partial(confirm, other.name), other.title)
            for other in self.project.layers.all()
            if other.kind == layer.kind and other != layer
        ]
        if not choices:
            raise HualunError(tr("No other layer is of the same kind as {name}.", name=layer.name))
        question = menu(tr("Merge {tag} into", tag=layer.name), choices, (150, 260, 0))
        self.session.prompts.ask(question._replace(preselect=False))

    @command("Delete the layer…", "Del", hint="delete", needs="manager")
    def delete(self) -> None:
        layer = self._layer
        choices = [
            Choice(tr("Hide it instead"), partial(self._set_shown, layer, False)),
            Choice(
                tr("Delete it, with {count}", count=self._count_text(layer)),
                partial(self._edit, layer, lambda own: own.layers.delete(layer.name)),
            ),
        ]
        title = with_example(tr("Delete {tag}?", tag=layer.name), self._example(layer))
        self.session.prompts.ask(menu(title, choices))

    @property
    def _layer(self) -> LayerDefinition:
        if not (tag := self.project.tags.by_id.get(self.table.current or 0)):
            raise HualunError(tr("No layer is selected."))
        return LayerDefinition.of(tag)

    def _set_shown(self, layer: LayerDefinition, shown: bool) -> None:
        set_layer_shown(self.session, layer.name, shown)
        self.table.redraw()

    def _go_to(self, name: Layer) -> None:
        if (layer := self.project.tags.layers.get(name)) and layer.id in self.table.items:
            self.table.go_to(self.table.items.index(layer.id), list(_COLUMNS).index("chinese"))

    def _count_text(self, layer: LayerDefinition) -> str:
        return count_of(self._counts[layer.name], "value")

    def _example(self, layer: LayerDefinition) -> str:
        return example(self.project, self.project.layers.example(layer.name))

    def _edit(self, layer: LayerDefinition, call: Callable[[Project], object]) -> None:
        self.session.tasks.edit(tr("Editing layers"), self._counts[layer.name], call)

    def _show_values(self) -> None:
        """Lists the current layer's labels, or else its texts, with their counts."""
        if self.table.current not in self.project.tags.by_id:
            self.values.show_items(())
            return
        layer = self._layer
        counts = self.project.layers.values(layer.name)
        labels = [
            _Value(
                tag.name,
                " · ".join(filter(None, (tag.title, tag_texts.definition_of(tag)))),
                counts[tag.name],
            )
            for tag in self.project.layers.labels(layer.name)
        ]
        self.heading.setText(f"{layer.name}  {tag_texts.title_of(layer.tag)}")
        self.guide.setText(tag_texts.definition_of(layer.tag))
        self.guide.setVisible(bool(layer.guidelines))
        self.labels_button.setVisible(layer.labelled)
        self.values.show_items(
            labels or [_Value(text, "", count) for text, count in counts.most_common()], -1
        )

    def _line(self, key: int) -> Sequence[str]:
        if not (tag := self.project.tags.by_id.get(key)):
            return [""] * len(_COLUMNS)
        layer = LayerDefinition.of(tag)
        shown = "" if layer.name in self.project.labeller.hidden else "✓"
        described = layer.chinese, layer.english, tag_texts.definition_of(tag)
        count = self._counts.get(layer.name, 0)
        return layer.name, tr(LAYER_KINDS[layer.kind]), *described, shown, f"{count:,}"
