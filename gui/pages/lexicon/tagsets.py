"""The editor of the tag sets, which are also the annotation guidelines."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, mark, tr
from hualun.core.suggest.tag_matching import matching_tags
from hualun.core.tags import Layer, Tag, check_tag_name
from hualun.db import Change, Project
from hualun.gui.pages.base import Page
from hualun.gui.pages.lexicon.whole_sets import WholeSetCommands
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, tag_texts
from hualun.gui.widgets.change_preview import example, preview, with_example
from hualun.gui.widgets.picker import Choice, LazyChoices, Question, menu
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import LAYER_TITLES, group_title, guideline, tag_question

_FIELDS = {
    "name": Column(mark("Name"), 130, "strong"),
    "chinese": Column(mark("Chinese"), 110),
    "english": Column(mark("English"), 170),
    "parent": Column(mark("Parent"), 130, "muted"),
    "definition": Column(mark("Definition")),
    "examples": Column(mark("Examples"), 220, "muted"),
}


class TagSetsPage(Page):
    """The tab on which tags are added, described, renamed, merged and deleted."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._uses: Counter[int] = Counter()
        self._depths: dict[int, int] = {}
        self._own_layers: dict[Layer, int] = {}
        """The ids of the project's own layers that have labels. They are listed after the built-in sets."""
        empty = tr("This set has no tags yet. Ctrl+N adds one, and Ctrl+P a ready-made set.")
        self.table = Table[int](tr("Tags"), [], self._line, empty)
        self.table.by_cell = True
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.find_field = controls.search_field(tr("Find a tag or a group"), self._list, self.table)
        self.locked = QCheckBox(tr("Locked"))
        self.locked.setToolTip(tr("Suggestions keep to a locked set, and a new tag takes a second step."))
        self.locked.clicked.connect(session.guarded(self.toggle_lock))
        self.layers = controls.combo(tr("Tag set"), map(tr, LAYER_TITLES.values()), self._change_layer)
        self.layers.setSizeAdjustPolicy(self.layers.SizeAdjustPolicy.AdjustToContents)
        self.count, self.guide = controls.label(role="muted"), controls.label(role="muted", wrap=True)
        foot = controls.row(controls.shrinkable(self.guide), margin=8)
        body = controls.column(self.table, controls.rule(), foot, grow=self.table)
        sets = WholeSetCommands(session, self)
        edits = {tr("Add…"): self.add, tr("Parent…"): self.choose_parent, tr("Import…"): sets.import_table}
        buttons = [controls.button(text, session.guarded(act)) for text, act in edits.items()]
        for control in (self.locked, *buttons):
            control.setEnabled(self.project.allows("manager"))
        toolbar = controls.row(
            *(self.layers, self.locked, self.find_field, self.count),
            *buttons,
            controls.button(tr("Export…"), session.guarded(sets.export_table)),
            grow=self.find_field,
        )
        controls.set_content(self, controls.panel(toolbar, body))
        self.setFocusProxy(self.table)
        self.menus = {tr("&Tags"): [*session.bind(self, self), *session.bind(sets, self)]}
        self.table.chosen.connect(lambda: session.attempt(self.edit_cell))
        self.table.moved.connect(self._explain)
        self._change_layer()

    @property
    def layer(self) -> Layer:
        return [*LAYER_TITLES, *self._own_layers][self.layers.currentIndex()]

    def show_layer(self, layer: Layer) -> None:
        self.layers.setCurrentIndex([*LAYER_TITLES, *self._own_layers].index(layer))

    def refresh(self, change: Change) -> None:
        self._list_layers()
        if change.turns or change.forms or change.everything:
            self._uses = self.project.tagsets.uses()
        self._list()

    @command("Add a tag…", "Ctrl+N", "Ins", hint="new tag", needs="manager")
    def add(self) -> None:
        def add(name: str) -> None:
            self.project.tagsets.add(Tag(self.layer, name.strip()))
            self.find_field.clear()
            self._list()
            self.table.go_to(
                self.table.items.index(self.project.tags.id(self.layer, name.strip())),
                list(_FIELDS).index("chinese"),
            )

        self.session.prompts.ask(Question(tr("The new tag's name"), answer=add, latin=True))

    @command("Rename or describe the tag…", "F2", hint="edit", needs="manager")
    def edit_cell(self) -> None:
        tag, column = self._tag, self.table.currentIndex().column()
        if column >= len(_FIELDS) and tag.layer == "phrase":
            self.toggle_clause()
            return
        field = list(_FIELDS)[column if column < len(_FIELDS) else 0]
        if field == "parent":
            self.choose_parent()
            return

        shown = tag_texts.definition_of(tag) if field == "definition" else getattr(tag, field)

        def edit(text: str) -> None:
            if text == shown:  # A translated definition would otherwise replace its original.
                return
            edited = tag._replace(**{field: text.strip()})  # type: ignore[arg-type]
            store = partial(self.project.tagsets.edit, edited)
            if edited.name == tag.name or self.project.tags.find(tag.layer, edited.name):
                store()  # A description, or a name that is refused as taken.
            else:
                check_tag_name(edited.name)
                self._preview(tr("Rename {old} to {new}", old=tag.name, new=edited.name), tag, store)

        title = f"{tr(_FIELDS[field].title)}: {tag.name}"
        self.session.prompts.ask(Question(title, answer=edit, text=shown, latin=field == "name"))

    @command("Put the selected tags under a parent…", "Ctrl+M", hint="parent", needs="manager")
    def choose_parent(self) -> None:
        tags, layer = self.project.tags, self.layer
        ids = self.table.selected or [self._tag.id]
        move = partial(self.project.tagsets.set_parent, ids)
        groups = [name for name in tags.groups(layer) if name and not tags.find(layer, name)]

        def choice(name: str) -> Choice:
            if not name:
                return Choice(tr("No parent"), partial(move, ""))
            if tag := tags.find(layer, name):
                return Choice(name, partial(move, name), tag.title)
            kind = tr("group") if name in groups else tr("new group")
            return Choice(group_title(tags, layer, name), partial(move, name), right_text=kind)

        def choices(typed: str) -> Sequence[Choice]:
            typed = typed.strip()
            exact = [typed] if not typed or typed in groups or tags.find(layer, typed) else []
            found = [name for name in groups if typed in f"{name} {group_title(tags, layer, name)}"]
            return LazyChoices(
                list(dict.fromkeys([*exact, *found, *matching_tags(tags, layer, typed), typed])), choice
            )

        title = tr(
            "Put {tags} under a tag or a group",
            tags=count_of(len(ids), "tag") if ids[1:] else tags.name(ids[0]),
        )
        self.session.prompts.ask(Question(title, choices, widths=(150, 260, 90), preselect=False, latin=True))

    @command("Lock or unlock the set", "F4", hint="lock", needs="manager")
    def toggle_lock(self) -> None:
        try:
            self.project.tagsets.lock(self.layer, not self.project.tags.locked(self.layer))
        finally:
            self.locked.setChecked(self.project.tags.locked(self.layer))

    @command("Find a tag", "Ctrl+F", hint="find")
    def find_tag(self) -> None:
        controls.focus_and_select(self.find_field)

    @command("Merge the tag into another…", "Ctrl+J", hint="merge", needs="manager")
    def merge(self) -> None:
        tag, tags = self._tag, self.project.tags

        def merge(name: str) -> None:
            into = tags.id(tag.layer, name)
            apply = partial(self._edit, lambda project: project.tagsets.merge(tag.id, into))
            self._preview(tr("Merge {one} into {other}", one=tag.name, other=name), tag, apply)

        title = tr("Merge {tag} into", tag=tag.name)
        self.session.prompts.ask(
            tag_question(title, tags, tag.layer, merge, but=tag)._replace(preselect=False)
        )

    @command("Delete the tag…", "Del", hint="delete", needs="manager")
    def delete(self) -> None:
        tag = self._tag
        count = self._count_text(tag)
        outcome = {
            "pos": tr("Delete it with its senses, and unconfirm {count}", count=count),
            "sem": tr("Delete it, and leave {count} with a POS alone", count=count),
            "phrase": tr("Delete it, and unwrap {count}", count=count),
        }.get(tag.layer, tr("Delete it, with {count}", count=count))
        choices = [
            Choice(tr("Merge it into another tag instead"), self.merge),
            Choice(outcome, partial(self._edit, lambda project: project.tagsets.delete(tag.id))),
        ]
        title = tr("Delete {tag}?", tag=tag.name)
        if tag.layer == "phrase" and (trees := self.project.tagsets.count_complete_trees(tag.id)):
            title += "\n" + tr("Complete trees that would become drafts: {n:,}", n=trees)
        title = with_example(title, example(self.project, self.project.tagsets.example(tag.id)))
        self.session.prompts.ask(menu(title, choices))

    @command("The phrase label is a clause, or is none", "Ctrl+B", needs="manager")
    def toggle_clause(self) -> None:
        if (tag := self._tag).layer != "phrase":
            raise HualunError(tr("Only a phrase label can be a clause."))
        self.project.tagsets.edit(tag._replace(clause=not tag.clause))

    @command("Next tag set", "F3", hint="next set")
    def next_layer(self) -> None:
        controls.cycle(self.layers)

    @property
    def _tag(self) -> Tag:
        if not self.table.current:
            raise HualunError(tr("No tag is selected."))
        return self.project.tagsets.get(self.table.current)

    def _count_text(self, tag: Tag) -> str:
        uses = self._uses[tag.id]
        if tag.layer in self._own_layers:
            return count_of(uses, "use")
        return count_of(uses, "phrase") if tag.layer == "phrase" else count_of(uses, "word")

    def _preview(self, title: str, tag: Tag, apply: Callable[[], object]) -> None:
        """Shows how many uses of the tag a change reaches, or makes it at once if there are none."""
        if place := self.project.tagsets.example(tag.id):
            outcome = tr("Retag {count}", count=self._count_text(tag))
            self.session.prompts.ask(preview(title, example(self.project, place), outcome, apply))
        else:
            apply()

    def _edit(self, call: Callable[[Project], object]) -> None:
        self.session.tasks.edit(tr("Editing the tag set"), self._uses[self._tag.id], call)

    def _list_layers(self) -> None:
        own = {layer.name: layer.id for layer in self.project.layers.all() if layer.labelled}
        if own == self._own_layers:
            return
        index, current = self.layers.currentIndex(), self._own_layers.get(self.layer)
        if current:
            index = len(LAYER_TITLES) + list(own.values()).index(current) if current in own.values() else 0
        self._own_layers = own
        with QSignalBlocker(self.layers):
            self.layers.clear()
            self.layers.addItems([tr(title) for title in LAYER_TITLES.values()])
            self.layers.addItems([tr("Labels of {layer}", layer=name) for name in own])
            self.layers.setCurrentIndex(index)

    def _change_layer(self) -> None:
        columns = [column._replace(title=tr(column.title)) for column in _FIELDS.values()]
        clause = Column(tr("Clause"), 60) if self.layer == "phrase" else Column("", 1)
        self.table.show_items(())
        self.table.set_columns([*columns, clause, Column(tr("Uses"), 80, right=True)])
        self._list()

    def _list(self) -> None:
        tags, layer = self.project.tags, self.layer
        self._depths = {key: depth for name, depth in tags.outline(layer) if (key := tags.id(layer, name))}
        found = matching_tags(tags, layer, self.find_field.text().strip())
        self.table.show_keeping([tags.id(layer, name) for name in found])
        self.locked.setChecked(tags.locked(layer))
        self.count.setText(count_of(len(self.table.items), "tag"))
        self._explain()

    def _explain(self) -> None:
        tag = self.project.tags.by_id.get(self.table.current or 0)
        self.guide.setText(guideline(tag) if tag else "")

    def _line(self, key: int) -> Sequence[str]:
        tag = self.project.tags.by_id.get(key) or Tag(self.layer, "")
        # A group has no row, so its members are not indented.
        indent = "  " * self._depths.get(key, 0) if self.project.tags.find(tag.layer, tag.parent) else ""
        parent = group_title(self.project.tags, tag.layer, tag.parent)
        shown = tag._replace(name=indent + tag.name, parent=parent, definition=tag_texts.definition_of(tag))
        return (
            *(getattr(shown, field) for field in _FIELDS),
            "✓" if tag.clause else "",
            f"{self._uses[key]:,}",
        )
