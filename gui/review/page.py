"""Puts the Review page together."""

from hualun.core.wording import mark
from hualun.gui.page import Pages
from hualun.gui.review.agreement import AgreementPage
from hualun.gui.review.handouts import HandoutsPage
from hualun.gui.review.overview import OverviewPage
from hualun.gui.review.suspects import SuspectsPage
from hualun.gui.session import Session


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
