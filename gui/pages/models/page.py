"""Puts the Models page together."""

from functools import partial

from hualun.core.i18n import mark
from hualun.gui.pages.base import Pages
from hualun.gui.pages.models.chunker import ChunkerPage
from hualun.gui.pages.models.errors import ErrorsPage
from hualun.gui.pages.models.experiments import ExperimentsPage
from hualun.gui.pages.models.inspector.page import InspectorPage
from hualun.gui.pages.models.retraining import RetrainingPage
from hualun.gui.pages.models.subject import Subject
from hualun.gui.pages.models.training_tab import RunsPage
from hualun.gui.session.session import Session


class ModelsPage(Pages):
    """The Models page and its tabs."""

    def __init__(self, session: Session) -> None:
        subject = Subject(session)
        super().__init__(
            session,
            {
                mark("Training"): RunsPage,
                mark("Sense inspector"): partial(InspectorPage, subject=subject),
                mark("Chunk inspector"): partial(ChunkerPage, subject=subject),
                mark("Progress"): RetrainingPage,
                mark("Experiments"): ExperimentsPage,
                mark("Errors"): ErrorsPage,
            },
        )
