"""Commands that tick hits and retag them."""

from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, mark, tr
from hualun.core.search.hits import Hit
from hualun.core.search.retagging import RetagPlan
from hualun.core.tags import Layer, pair_name
from hualun.db import Project, Retagged
from hualun.gui.pages.search.results import Results
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import QUICK
from hualun.gui.widgets.picker import Choice, Question, menu
from hualun.gui.widgets.tag_questions import sense_question, tag_question

_NO_TARGET = mark("Only a hit that is a whole word, or has a target, can be retagged.")


class RetagCommands:
    """The commands of the Retag menu."""

    def __init__(self, session: Session, results: Results, ticked: Callable[[], object]) -> None:
        self._session, self._project = session, session.project
        self._results, self._ticked = results, ticked
        self._worker = session.tasks.worker(tr("Preparing the preview"))
        results.typed.connect(lambda text: session.attempt(partial(self.retag_hit, text)))
        results.clicked.connect(lambda index: None if index.column() else self._toggle())

    @command("Retag this hit…", "F2", typed="a–z", hint="retag", needs="annotator")
    def retag_hit(self, typed: str = "") -> None:
        hit = self._results.current and self._results.now(self._results.current)
        if not hit or not hit.targeted:
            raise HualunError(tr(_NO_TARGET))

        def retag(pos: str, sem: str) -> None:
            self._project.words.confirm([hit.place], pos, sem)
            self._results.go_to(self._results.row + 1)

        self._session.prompts.ask(self._sense_question(hit, retag)._replace(text=typed, select=False))

    @command("Tick or untick the hit", "Space", hint="tick")
    def tick(self) -> None:
        self._toggle()
        self._results.go_to(self._results.row + 1)

    @command("Tick all the hits, or none", "Ctrl+A", hint="tick all")
    def tick_all(self) -> None:
        results = self._results
        results.ticked = set() if len(results.ticked) >= len(results.items) else set(results.items)
        self._ticked()

    @command("Give the ticked hits a sense…", "Ctrl+R", hint="retag ticked", needs="annotator")
    def retag_ticked(self) -> None:
        hits = self._hits
        question = self._sense_question(hits[0], partial(self._preview, hits))
        self._session.prompts.ask(question._replace(title=self._title))

    @command("Give the ticked hits a POS, and keep their classes…", "Ctrl+Shift+R", needs="annotator")
    def retag_pos(self) -> None:
        self._ask_tag("pos", lambda name: self._preview(self._hits, name, None))

    @command("Give the ticked hits a semantic class, and keep their POS…", needs="annotator")
    def retag_class(self) -> None:
        self._ask_tag("sem", lambda name: self._preview(self._hits, None, name))

    @property
    def _hits(self) -> list[Hit]:
        if not (hits := self._results.ticked_in_order()):
            raise HualunError(tr("Tick some hits first: Space ticks one, and Ctrl+A all."))
        return hits

    @property
    def _title(self) -> str:
        return tr("Retag {hits} as", hits=count_of(len(self._hits), "hit"))

    def _toggle(self) -> None:
        if hit := self._results.current:
            self._results.ticked ^= {hit}
            self._ticked()

    def _sense_question(self, hit: Hit, chosen: Callable[[str, str], object]) -> Question:
        lexicon = self._project.lexicon
        return sense_question(lexicon, hit.form, [sense.pair for sense in lexicon.listed(hit.form)], chosen)

    def _ask_tag(self, layer: Layer, chosen: Callable[[str], object]) -> None:
        self._session.prompts.ask(tag_question(self._title, self._project.tags, layer, chosen, new=True))

    def _preview(self, hits: Sequence[Hit], pos: str | None, sem: str | None) -> None:
        def plan(project: Project) -> RetagPlan:
            return project.search.plan(filter(None, project.search.current(hits)), pos, sem)

        self._session.tasks.look_up(self._worker, len(hits) <= QUICK, plan, self._offer)

    def _offer(self, plan: RetagPlan) -> None:
        if not plan.retags:
            raise HualunError(tr(_NO_TARGET))
        apply = partial(
            self._session.tasks.edit,
            tr("Retagging"),
            len(plan.retags),
            lambda own: own.search.retag(plan),
            self._tell,
        )
        new = set(plan.new_senses)
        lines = [
            Choice(
                f"{was.form}  {pair_name(was.pos, was.sem) or '_'} → {pair_name(now.pos, now.sem)}",
                apply,
                tr("new sense") if now in new else "",
                f"{count:,}",
            )
            for was, now, count in plan.changes
        ]
        title = tr("Enter retags {words}, as one step", words=count_of(len(plan.retags), "word"))
        if same := len(plan.retags) - sum(count for *_, count in plan.changes):
            title += "\n" + tr("{n:,} of them have these tags already", n=same)
        if plan.passed_over:
            title += "\n" + tr(
                "{hits} cannot be retagged, and will be left", hits=count_of(plan.passed_over, "hit")
            )
        self._session.prompts.ask(
            menu(title, lines or [Choice(tr("They have these tags already"), apply)], (340, 100, 70))
        )

    def _tell(self, retagged: Retagged) -> None:
        self._results.ticked = set()
        self._ticked()
        self._session.say(
            tr("Retagged {words}. Undo takes them all back.", words=count_of(retagged.words, "word"))
        )
