"""Puts the Models page together."""

from functools import partial

from hualun.core.wording import mark
from hualun.gui.models.chunker import ChunkerPage
from hualun.gui.models.errors import ErrorsPage
from hualun.gui.models.experiments import ExperimentsPage
from hualun.gui.models.inspector import InspectorPage
from hualun.gui.models.runs import RunsPage
from hualun.gui.models.subject import Subject
from hualun.gui.page import Pages
from hualun.gui.session import Session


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
                mark("Experiments"): ExperimentsPage,
                mark("Errors"): ErrorsPage,
            },
        )
