"""What the two inspectors look at: a turn of the project, or a text that was typed in."""

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.db import Change
from hualun.gui.pages.base import Page
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.activations import ActivationView
from hualun.gui.widgets.overrides import safe_overrides


class Subject:
    """The turn and the word under inspection. A typed text is a turn with no id."""

    def __init__(self, session: Session) -> None:
        self._project, self.word = session.project, 0
        self.problem = ""
        """Why the typed text is no turn."""
        self.turn = self._project.turns.find(session.position.last("word").turn)

    def show_place(self, place: Place) -> None:
        self.turn, self.word = self._project.turns.find(place.turn), place.word
        self.problem = ""

    def type(self, text: str) -> None:
        self.turn, self.word = None, 0
        self.problem = ""
        if text.strip():
            # What is half typed, such as a speaker alone, is not worth an error.
            try:
                self.turn = self._project.inspector.read(text)
            except HualunError as error:
                self.problem = str(error)

    def reread(self) -> None:
        if self.turn and self.turn.id:
            self.turn = self._project.turns.find(self.turn.id)
        self.word = min(self.word, len(self.turn.words) - 1) if self.turn else 0


@safe_overrides
class SubjectPage(Page):
    """The base of both inspectors: a field for the text, and the activations for it."""

    shows_words = True

    def __init__(self, session: Session, subject: Subject, column: int) -> None:
        super().__init__(session)
        self.subject = subject
        self.activations = ActivationView(lambda: self.project.tags, column)
        self.field = controls.text_field(tr("Type any text, or press Ctrl+G on a word of any page"))
        self.field.textEdited.connect(lambda text: session.attempt(lambda: self._type(text)))
        self.field.returnPressed.connect(self.setFocus)
        self.setFocusProxy(self.activations)

    @property
    def notice(self) -> str:
        """What to say while there is no turn."""
        return self.subject.problem or self.field.placeholderText()

    @property
    def blind(self) -> bool:
        """Whether blind mode hides what the models make of this turn."""
        return bool(SubjectPage.place(self) and self.project.settings.get("blind"))

    def inspect(self) -> None:
        raise NotImplementedError

    def place(self) -> Place | None:
        turn = self.subject.turn
        return Place(turn.id, self.subject.word) if turn and turn.id else None

    def show_place(self, place: Place) -> None:
        self.subject.show_place(place)
        self.resuggest()

    def refresh(self, change: Change) -> None:
        self.resuggest()

    def resuggest(self) -> None:
        self.subject.reread()
        if not self.field.hasFocus():
            self.field.setText(self.subject.turn.text if self.subject.turn else "")
        self.inspect()

    def showEvent(self, event: object) -> None:
        """The other inspector may have changed the subject."""
        self.resuggest()

    def _type(self, text: str) -> None:
        self.subject.type(text)
        self.inspect()
