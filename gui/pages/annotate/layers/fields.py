"""Lists and edits the fields of the open dialog and of its speakers."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hualun.core import layers
from hualun.core.i18n import tr
from hualun.core.tags import LayerDefinition
from hualun.db import Project
from hualun.gui.pages.annotate.layers.questions import text_question, with_guidelines
from hualun.gui.widgets import tag_texts
from hualun.gui.widgets.picker import Choice, Question, menu


class FieldSlot(NamedTuple):
    """A field of a dialog or of one of its speakers, which may be empty."""

    dialog: int
    layer: LayerDefinition
    speaker: str
    value: str

    @property
    def name(self) -> str:
        return f"{self.speaker} · {self.layer.name}" if self.speaker else self.layer.name


def field_slots(project: Project, dialog: int, wanted: Sequence[LayerDefinition]) -> list[FieldSlot]:
    """The dialog's own fields, and then those of each speaker."""
    head = project.dialogs.head(dialog)
    speakers = project.turns.speakers(dialog) if any(layer.kind == "speaker" for layer in wanted) else ()
    return [
        FieldSlot(dialog, layer, speaker, layers.field(head, layer.name, speaker))
        for speaker in ("", *sorted(speakers))
        for layer in wanted
        if layer.kind == ("speaker" if speaker else "dialog")
    ]


def slots_question(project: Project, slots: Sequence[FieldSlot]) -> Question:
    """Asks which field to edit. A speaker's can also be set in every dialog of that speaker."""

    def choice(slot: FieldSlot, everywhere: bool) -> Choice:
        scope = tr("in every dialog") if everywhere else ""
        act = partial(value_question, project, slot, everywhere)
        return Choice(slot.name, act, slot.value, scope, tag_texts.definition_of(slot.layer.tag))

    choices = [*(choice(slot, False) for slot in slots), *(choice(s, True) for s in slots if s.speaker)]
    return menu(tr("Fields of the dialog and its speakers"), choices, (190, 220, 120))


def value_question(project: Project, slot: FieldSlot, everywhere: bool = False) -> Question:
    def store(value: str) -> None:
        project.layers.set_field(None if everywhere else slot.dialog, slot.layer.name, value, slot.speaker)

    title = slot.name
    if everywhere:
        title = tr("{layer} of {speaker}, in every dialog", layer=slot.layer.name, speaker=slot.speaker)
    known = [value for value, _ in project.layers.values(slot.layer.name).most_common()]
    return with_guidelines(text_question(title, slot.value, known, store), slot.layer)
