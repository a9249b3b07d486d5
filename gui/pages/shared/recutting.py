"""Previews a split or merge of many places, and applies it as one step."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect

from hualun.core.editing.recutting import LONGEST_PRECEDENT, Occurrence
from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.turns import Place, Status, Turn
from hualun.db import Project
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import QUICK
from hualun.gui.widgets.change_preview import with_example
from hualun.gui.widgets.picker import Choice, menu

_CONTEXT = 12
_WORDS_MOVED = 8
"""About how many words are renumbered for each place."""


class Recutter:
    """Asks how and where to re-cut, for the Annotate and Search pages."""

    def __init__(self, session: Session, done: Callable[[], object] = tuple) -> None:
        self._session, self._done = session, done
        self._worker = session.tasks.worker(tr("Preparing the preview"))
        self._near: QRect | None = None

    def ask_for_word(self, turn: Turn, index: int, near: QRect | None = None) -> None:
        """Offers each way to cut a word everywhere. The first repeats a split or merge just made there."""
        here, self._near = Place(turn.id, index), near

        def choice(words: Sequence[str], detail: str) -> Choice:
            def find(project: Project) -> list[Occurrence]:
                return project.boundaries.find(words)

            return Choice(" | ".join(words), partial(self.preview, words, find, here, turn.dialog), detail)

        form, following = turn.form(index), turn.words[index + 1 : index + 2]
        choices = [choice(words, tr("as it is here")) for words in _as_cut(turn, index)]
        splits = ([form[:at].strip(), form[at:].strip()] for at in range(1, min(len(form), 20)))
        choices += [choice(words, tr("split")) for words in splits]
        choices += [choice([turn.text[turn.words[index].start : w.end]], tr("merge")) for w in following]
        if not choices:
            raise HualunError(tr("There is no word to merge with."))
        question = menu(tr("Cut how, everywhere?"), choices, (220, 160, 0))
        self._session.prompts.ask(question._replace(near=near))

    def preview(
        self,
        words: Sequence[str],
        find: Callable[[Project], list[Occurrence]],
        here: Place | None = None,
        dialog: int = 0,
    ) -> None:
        """Shows how many places there are, and asks which to change. The word `here` is always one."""
        quick = self._session.project.counts.words <= 10 * QUICK
        self._session.tasks.look_up(self._worker, quick, find, partial(self._offer, words, here, dialog))

    def _offer(self, words: Sequence[str], here: Place | None, dialog: int, found: list[Occurrence]) -> None:
        if not found:
            raise HualunError(tr("Nothing is left to cut as {words}.", words=" | ".join(words)))
        guessed = [each for each in found if not each.confirmed or each.place == here]
        nearby = [each for each in guessed if each.dialog == dialog]
        choices = []
        if guessed:
            choices.append(self._scope(tr("Where it is unconfirmed"), guessed, words))
        if 0 < len(nearby) < len(guessed):
            choices.append(self._scope(tr("Only in this dialog"), nearby, words))
        if confirmed := len(found) - len(guessed):
            text = tr(
                "Also in {places}, removing the tags there", places=count_of(confirmed, "confirmed place")
            )
            choices.append(self._scope(text, found, words))
        title = tr("Cut as {words}, as one step", words=" | ".join(words))
        other = next((each for each in (*guessed, *found) if each.place != here), found[0])
        question = menu(with_example(title, self._example(other, words)), choices, (360, 0, 110))
        self._session.prompts.ask(question._replace(near=self._near))

    def _scope(self, text: str, found: Sequence[Occurrence], words: Sequence[str]) -> Choice:
        apply = partial(
            self._session.tasks.edit,
            tr("Changing word boundaries"),
            len(found) * _WORDS_MOVED,
            lambda own: own.boundaries.recut(found, words),
            self._tell,
        )
        return Choice(text, apply, right_text=count_of(len(found), "place"))

    def _example(self, found: Occurrence, words: Sequence[str]) -> str:
        turn = self._session.project.turns.get(found.place.turn)
        end = found.start + len("".join(found.forms))
        before, after = turn.text[: found.start][-_CONTEXT:], turn.text[end : end + _CONTEXT]
        change = f"{' | '.join(found.forms)} → {' | '.join(words)}"
        return tr("For example: {text}", text=f"{before}[{change}]{after}")

    def _tell(self, count: int) -> None:
        self._done()
        self._session.say(tr("Changed {places}. Undo takes them all back.", places=count_of(count, "place")))


def _as_cut(turn: Turn, index: int) -> list[list[str]]:
    """The words at the cursor as somebody has cut them: the last split or merge, or else confirmed words."""
    words, forms = turn.words, turn.forms

    def cut_by_hand(at: int) -> bool:
        return 0 <= at < len(words) and words[at].status == Status.SEGMENTED and forms[at].isalnum()

    if words[index].status == Status.SUGGESTED:
        return []
    start, end = index, index + 1
    while cut_by_hand(index) and cut_by_hand(start - 1):
        start -= 1
    while cut_by_hand(index) and cut_by_hand(end):
        end += 1
    ways = [
        forms[start:end] if end - start <= LONGEST_PRECEDENT else [],
        [forms[index]],
        forms[index : index + 2],
    ]
    return [way for n, way in enumerate(ways) if len("".join(way)) > 1 and way not in ways[:n]]
