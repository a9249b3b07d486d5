"""The command that splits or merges the words of hits."""

from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.editing.recutting import Occurrence
from hualun.core.errors import HualunError
from hualun.core.formats.text.escapes import escape, hide, reveal
from hualun.core.i18n import count_of, tr
from hualun.core.search.hits import Hit
from hualun.db import Project
from hualun.gui.pages.search.results import Results
from hualun.gui.pages.shared.recutting import Recutter
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Question


class RecutCommands:
    """Re-cuts the ticked hits, or all of them if none is ticked."""

    def __init__(self, session: Session, results: Results, search_again: Callable[[], object]) -> None:
        self._session, self._results = session, results
        self._recutter = Recutter(session, search_again)

    @command("Split or merge the hits…", "Ctrl+J", hint="split or merge", needs="annotator")
    def recut_hits(self) -> None:
        if not (hits := self._results.ticked_in_order() or list(self._results.items)):
            raise HualunError(tr("Search for the words first."))
        title = tr("Cut {hits} how? A space splits, and none merges.", hits=count_of(len(hits), "hit"))
        answer = partial(self._preview, hits)
        self._session.prompts.ask(Question(title, answer=answer, text=escape(hits[0].match), select=False))

    def _preview(self, hits: Sequence[Hit], typed: str) -> None:
        words = list(map(reveal, hide(typed).split()))

        def find(project: Project) -> list[Occurrence]:
            starts = {(hit.turn, start) for hit in hits for start in (hit.start, hit.word_start)}
            found = project.boundaries.find(words, dict.fromkeys(hit.turn for hit in hits))
            return [each for each in found if (each.place.turn, each.start) in starts]

        self._recutter.preview(words, find)
