"""Puts the Review page together."""

from hualun.core.i18n import mark
from hualun.gui.pages.base import Pages
from hualun.gui.pages.review.agreement import AgreementPage
from hualun.gui.pages.review.handouts import HandoutsPage
from hualun.gui.pages.review.overview import OverviewPage
from hualun.gui.pages.review.suspects import SuspectsPage
from hualun.gui.session.session import Session


class ReviewPage(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            {
                mark("Suspects"): SuspectsPage,
                mark("Overview"): OverviewPage,
                mark("Hand-outs"): HandoutsPage,
                mark("Agreement"): AgreementPage,
            },
        )
        if self.project.team.compared:
            self.show_page("Agreement")
