"""The editor of the tag sets, which are also the annotation guidelines."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, mark, tr
from hualun.core.tags import Layer, Tag, check_tag_name
from hualun.db import Change, Project
from hualun.gui.pages.base import Page
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.change_preview import example, preview, with_example
from hualun.gui.widgets.picker import Choice, Question, menu
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import LAYER_TITLES, PRESET_TITLES, guideline, tag_question

_FIELDS = {
    "name": Column(mark("Name"), 90, "strong"),
    "chinese": Column(mark("Chinese"), 110),
    "english": Column(mark("English"), 170),
    "definition": Column(mark("Definition")),
    "examples": Column(mark("Examples"), 220, "muted"),
}


class TagSetsPage(Page):
    """The tab on which tags are added, described, renamed, merged and deleted."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._uses: Counter[int] = Counter()
        empty = tr("This set has no tags yet. Ctrl+N adds one, and Ctrl+P a ready-made set.")
        self.table = Table[int](tr("Tags"), [], self._line, empty)
        self.table.by_cell = True
        self.layers = controls.combo(tr("Tag set"), map(tr, LAYER_TITLES.values()), self._change_layer)
        self.count, self.guide = controls.label(role="muted"), controls.label(role="muted", wrap=True)
        foot = controls.row(controls.shrinkable(self.guide), margin=8)
        body = controls.column(self.table, controls.rule(), foot, grow=self.table)
        controls.set_content(self, controls.panel(controls.row(self.layers, self.count, None), body))
        self.setFocusProxy(self.table)
        self.menus = {tr("&Tags"): session.bind(self, self)}
        self.table.chosen.connect(lambda: session.attempt(self.edit_cell))
        self.table.moved.connect(self._explain)
        self._change_layer()

    @property
    def layer(self) -> Layer:
        return list(LAYER_TITLES)[self.layers.currentIndex()]

    def refresh(self, change: Change) -> None:
        if change.turns or change.forms or change.everything:
            self._uses = self.project.tagsets.uses()
        self._list()

    @command("Add a tag…", "Ctrl+N", "Ins", hint="new tag")
    def add(self) -> None:
        def add(name: str) -> None:
            self.project.tagsets.add(Tag(self.layer, name.strip()))
            self.table.go_to(len(self.table.items), 1)

        self.session.prompts.ask(Question(tr("The new tag's name"), answer=add, latin=True))

    @command("Rename or describe the tag…", "F2", hint="edit")
    def edit_cell(self) -> None:
        tag, column = self._tag, self.table.currentIndex().column()
        if column >= len(_FIELDS) and tag.layer == "phrase":
            self.toggle_clause()
            return
        field = list(_FIELDS)[column if column < len(_FIELDS) else 0]

        def edit(text: str) -> None:
            edited = tag._replace(**{field: text.strip()})  # type: ignore[arg-type]
            store = partial(self.project.tagsets.edit, edited)
            if edited.name == tag.name or self.project.tags.find(tag.layer, edited.name):
                store()  # A description, or a name that is refused as taken.
            else:
                check_tag_name(edited.name)
                self._preview(tr("Rename {old} to {new}", old=tag.name, new=edited.name), tag, store)

        title = f"{tr(_FIELDS[field].title)}: {tag.name}"
        self.session.prompts.ask(
            Question(title, answer=edit, text=getattr(tag, field), latin=field == "name")
        )

    @command("Merge the tag into another…", "Ctrl+J", hint="merge")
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

    @command("Delete the tag…", "Del", hint="delete")
    def delete(self) -> None:
        tag = self._tag
        count = self._count_text(tag)
        outcome = {
            "pos": tr("Delete it with its senses, and unconfirm {count}", count=count),
            "sem": tr("Delete it, and leave {count} with a POS alone", count=count),
            "phrase": tr("Delete it, and unwrap {count}", count=count),
        }[tag.layer]
        choices = [
            Choice(tr("Merge it into another tag instead"), self.merge),
            Choice(outcome, partial(self._edit, lambda project: project.tagsets.delete(tag.id))),
        ]
        title = tr("Delete {tag}?", tag=tag.name)
        if tag.layer == "phrase" and (trees := self.project.tagsets.count_complete_trees(tag.id)):
            title += "\n" + tr("Complete trees that would become drafts: {n:,}", n=trees)
        title = with_example(title, example(self.project, self.project.tagsets.example(tag.id)))
        self.session.prompts.ask(menu(title, choices))

    @command("The phrase label is a clause, or is none", "Ctrl+B")
    def toggle_clause(self) -> None:
        if (tag := self._tag).layer != "phrase":
            raise HualunError(tr("Only a phrase label can be a clause."))
        self.project.tagsets.edit(tag._replace(clause=not tag.clause))

    @command("Add a ready-made set…", "Ctrl+P")
    def add_preset(self) -> None:
        choices = [
            Choice(tr(title), partial(self.project.tagsets.add_preset, name), tr(detail))
            for name, (title, detail) in PRESET_TITLES.items()
        ]
        self.session.prompts.ask(menu(tr("Add the tags that the project lacks from"), choices, (170, 330, 0)))

    @command("Next set: POS, semantic classes, phrase labels", "F3", hint="next set")
    def next_layer(self) -> None:
        controls.cycle(self.layers)

    @property
    def _tag(self) -> Tag:
        if not self.table.current:
            raise HualunError(tr("No tag is selected."))
        return self.project.tagsets.get(self.table.current)

    def _count_text(self, tag: Tag) -> str:
        uses = self._uses[tag.id]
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

    def _change_layer(self) -> None:
        columns = [column._replace(title=tr(column.title)) for column in _FIELDS.values()]
        clause = Column(tr("Clause"), 60) if self.layer == "phrase" else Column("", 1)
        self.table.show_items(())
        self.table.set_columns([*columns, clause, Column(tr("Uses"), 80, right=True)])
        self._list()

    def _list(self) -> None:
        self.table.show_keeping([tag.id for tag in self.project.tags.of(self.layer)])
        self.count.setText(count_of(len(self.table.items), "tag"))
        self._explain()

    def _explain(self) -> None:
        tag = self.project.tags.by_id.get(self.table.current or 0)
        self.guide.setText(guideline(tag) if tag else "")

    def _line(self, key: int) -> Sequence[str]:
        tag = self.project.tags.by_id.get(key) or Tag(self.layer, "")
        return *(getattr(tag, field) for field in _FIELDS), "✓" if tag.clause else "", f"{self._uses[key]:,}"
