"""Narrows the list of dialogs to those with a field's value or a label."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.tags import LAYER_KINDS, LayerDefinition
from hualun.db import Change
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, tag_texts
from hualun.gui.widgets.drawing import tooltip
from hualun.gui.widgets.picker import Choice, Question, menu

_WIDTHS = 200, 220, 70


class LayerFilter(QPushButton):
    """The button that names the values which a dialog must have. It hides when their layers do."""

    def __init__(self, session: Session, changed: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._project, self._changed = session, session.project, changed
        self._wanted: dict[int, str | int] = {}
        """By layer id, a field's value or a label's id, so that both follow a rename."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(session.guarded(self.ask))
        session.suggestions.renewed.connect(self._show_conditions)

    @property
    def in_use(self) -> bool:
        return bool(self._wanted)

    def keep(self, dialogs: Iterable[int]) -> list[int]:
        """Those of the dialogs that have every wanted value."""
        having = [self._project.layers.dialogs_with(layer.name, value) for layer, value in self._conditions()]
        return [dialog for dialog in dialogs if all(dialog in each for each in having)]

    def refresh(self, change: Change) -> None:
        if change.tags:
            known = self._project.tags.by_id
            self._wanted = {
                layer: value
                for layer, value in self._wanted.items()
                if layer in known and (isinstance(value, str) or value in known)
            }
        self._show_conditions()

    def is_reached_by(self, change: Change) -> bool:
        return self.in_use and (change.tags or not change.layers.isdisjoint(self._wanted))

    def ask(self) -> None:
        if not (layers := self._layers()):
            raise HualunError(tr("The project has no fields or labels. The Lexicon page defines them."))
        lifting = [
            Choice(tr("Remove the filter"), partial(self._want, layer, ""), f"{layer.name}: {value}")
            for layer, value in self._conditions()
        ]
        choices = [
            Choice(
                layer.name,
                partial(self._value_question, layer),
                tag_texts.title_of(layer.tag) or tr(LAYER_KINDS[layer.kind]),
            )
            for layer in layers
        ]
        question = menu(tr("Filter the dialogs by"), [*lifting, *choices], _WIDTHS)
        self._session.prompts.ask(question._replace(near=QRect(self.mapToGlobal(QPoint()), self.size())))

    def _value_question(self, layer: LayerDefinition) -> Question:
        def title(name: str) -> str:
            return tag_texts.title_of(tag) if (tag := self._project.tags.find(layer.name, name)) else ""

        if not (values := self._project.layers.values(layer.name)):
            raise HualunError(tr("The layer {name} has no values yet.", name=layer.name))
        choices = [
            Choice(value, partial(self._want, layer, value), title(value), count_of(count, "use"))
            for value, count in values.most_common()
        ]
        return menu(tr("Dialogs in which {layer} is", layer=layer.name), choices, _WIDTHS)

    def _want(self, layer: LayerDefinition, value: str) -> None:
        self._wanted.pop(layer.id, None)
        if value:
            self._wanted[layer.id] = self._project.tags.id(layer.name, value) if layer.labelled else value
        self._show_conditions()
        self._changed()

    def _layers(self) -> list[LayerDefinition]:
        return [layer for layer in self._project.layers.all() if layer.labelled or layer.is_field]

    def _conditions(self) -> list[tuple[LayerDefinition, str]]:
        name = self._project.tags.name
        return [
            (layer, value if isinstance(value, str) else name(value))
            for layer in self._layers()
            if (value := self._wanted.get(layer.id))
        ]

    def _show_conditions(self) -> None:
        conditions = [f"{layer.name}: {value}" for layer, value in self._conditions()]
        self.setText(" · ".join(conditions).replace("&", "&&") or tr("By field or label…"))
        self.setToolTip(tooltip(*conditions))
        controls.set_role(self, "primary" if conditions else "")
        shown = any(layer.name not in self._session.suggestions.hidden_layers for layer in self._layers())
        self.setVisible(shown or self.in_use)
