"""The form for how each model is trained."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFrame, QGridLayout, QSizePolicy

from hualun.core.i18n import mark, tr
from hualun.core.learning import jobs
from hualun.core.learning.contract import Family, Job
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls


class SettingField(NamedTuple):
    """A setting's title and range."""

    title: str
    low: float
    high: float
    step: float = 1


FIELDS = {
    "hidden": SettingField(mark("Hidden units"), 0, 1000),
    "sem_hidden": SettingField(mark("Semantic hidden units"), 0, 1000),
    "left": SettingField(mark("Window L"), 0, 8),
    "right": SettingField(mark("Window R"), 0, 8),
    "rate": SettingField(mark("Rate"), 0.0001, 10, 0.005),
    "momentum": SettingField(mark("Momentum"), 0, 0.99, 0.05),
    "epochs": SettingField(mark("Epochs, at most"), 1, 100_000),
    "held_out": SettingField(mark("Share held out"), 0, 0.5, 0.05),
    "seed": SettingField(mark("Seed"), 0, 2**31 - 1),
}
_ABOUT: dict[Family, str] = {
    "default": mark("Sees the word, its characters and both sides of it. It needs no download."),
    "pretrained": mark("Also reads a pretrained Chinese BERT. The best suggestions for Chinese."),
    "paper": mark("The two papers' networks, exactly. They have no word segmenter and no parser."),
}
_JOBS = [job for job in jobs.JOBS if job != "layers"]
"""The layers' models have nothing that is worth a column."""


def applies(name: str, job: Job, family: Family) -> bool:
    """Whether a model uses a setting. The paper's sense networks alone have two sizes and no window."""
    papers_senses = (job, family) == ("senses", "paper")
    has_window = not papers_senses and job != "trees"
    special = {"sem_hidden": papers_senses, "left": has_window, "right": has_window}
    return job in jobs.jobs_of(family) and special.get(name, True)


class SettingsForm(QFrame):
    """A box for each setting of each job."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._models = session, session.project.models
        self._families: list[Family] = []
        self.family = controls.combo(tr("Model"), (), self._choose)
        self.install = controls.button(tr("Install the encoder…"), session.events.encoder_wanted.emit)
        self.install.setToolTip(tr("The pretrained models need it."))
        self.automatic = QCheckBox(tr("Learn as you work"))
        self.automatic.setChecked(session.training.automatic)
        self.automatic.setEnabled(not session.project.read_only)
        self.automatic.toggled.connect(lambda on: setattr(session.training, "automatic", on))
        self._about = controls.label(role="muted", wrap=True)
        self.boxes: dict[tuple[Job, str], QDoubleSpinBox] = {}
        grid = QGridLayout(form := QFrame())
        grid.setContentsMargins(0, 0, 0, 0)
        for row, field in enumerate(FIELDS.values(), 1):
            grid.addWidget(controls.label(tr(field.title)), row, 0)
        for column, job in enumerate(_JOBS, 1):
            grid.addWidget(controls.label(tr(jobs.TITLES[job]), "muted"), 0, column)
            grid.setColumnStretch(column, 1)
            for row, name in enumerate(FIELDS, 1):
                if any(applies(name, job, family) for family in jobs.FAMILIES):
                    self.boxes[job, name] = self._box(job, name)
                    grid.addWidget(self.boxes[job, name], row, column)
        head = controls.row(controls.label(tr("Model to train"), "heading"), self.family, grow=self.family)
        foot = controls.row(
            self.automatic, None, controls.button(tr("Defaults"), session.guarded(self.reset))
        )
        parts = head, self._about, form, foot, controls.row(self.install, None), None
        controls.set_content(self, controls.column(*parts, margin=12, spacing=10, paper=True))
        session.suggestions.renewed.connect(self._list_families)
        self._list_families()

    def reset(self) -> None:
        family = self._session.training.family
        for job in jobs.jobs_of(family):
            self._models.set_settings(job, family, jobs.trainer(job, family).defaults)
        self._fill()

    def _box(self, job: Job, name: str) -> QDoubleSpinBox:
        field = FIELDS[name]
        box = QDoubleSpinBox(decimals=0 if field.step == 1 else 4 if name == "rate" else 2)
        box.setKeyboardTracking(False)
        box.setRange(field.low, field.high)
        box.setSingleStep(field.step)
        box.setMinimumWidth(76)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.setButtonSymbols(box.ButtonSymbols.NoButtons)
        box.setAccessibleName(f"{tr(field.title)}: {tr(jobs.TITLES[job])}")
        box.setSpecialValueText(tr("auto") if name.endswith("hidden") else "")

        def store() -> None:
            family, value = self._session.training.family, box.value()
            changes = {name: int(value) if field.step == 1 else value}
            self._models.set_settings(job, family, replace(self._models.settings(job, family), **changes))  # type: ignore[arg-type]

        box.valueChanged.connect(lambda _: store())
        self._session.events.about_to_act.connect(box.interpretText)
        return box

    def _list_families(self) -> None:
        families, selected = self._models.families.available(), self._session.training.family
        if families != self._families or families.index(selected) != self.family.currentIndex():
            self._families = families
            with QSignalBlocker(self.family):
                self.family.clear()
                self.family.addItems([tr(jobs.TITLES[family]) for family in families])
                self.family.setCurrentIndex(families.index(selected))
            self.install.setVisible("pretrained" not in families)
            self._fill()

    def _choose(self) -> None:
        family = self._families[self.family.currentIndex()]
        self._session.attempt(lambda: self._models.families.select(family))
        self._fill()

    def _fill(self) -> None:
        family = self._session.training.family
        self._about.setText(tr(_ABOUT[family]))
        for (job, name), box in self.boxes.items():
            box.setEnabled(applies(name, job, family))
            if box.isEnabled():
                with QSignalBlocker(box):
                    box.setValue(getattr(self._models.settings(job, family), name))
