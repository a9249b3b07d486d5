"""Why the sense networks chose as they did."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer

from hualun.core.i18n import tr
from hualun.core.learning import inspection
from hualun.core.learning.contract import SenseModel
from hualun.core.suggest.suggester import Suggestion
from hualun.core.tags import pair_name
from hualun.core.turns import Place
from hualun.gui.pages.models.subject import Subject, SubjectPage
from hualun.gui.pages.shared.concordance import Concordance
from hualun.gui.pages.shared.sense_options import AlphaSlider, OptionTable
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Column

Similar = list[tuple[Place, float]]


class InspectorPage(SubjectPage):
    """The Sense inspector tab."""

    def __init__(self, session: Session, subject: Subject) -> None:
        super().__init__(session, subject, column=106)
        self._suggestions: Sequence[Suggestion] = ()
        self._cosines: dict[Place, float] = {}
        self._model: SenseModel | None = None
        """The one whose layers show."""
        self._asked: object = None
        self._worker = session.tasks.worker(tr("Finding similar contexts"))
        self.options, self.slider = OptionTable(session, ""), AlphaSlider(session)
        self.verdict = controls.label(wrap=True)
        last = Column(tr("Sense and likeness"), 180, "muted")
        self.similar = Concordance(
            session, tr("The words with the nearest hidden state show here."), last, self._likeness
        )
        notes = controls.column(controls.shrinkable(self.verdict), self.slider, margin=8, spacing=8)
        below = controls.panel(controls.label(tr("Similar contexts"), "heading"), self.similar)
        self.lay_out("inspector", controls.column(self.options, notes, grow=self.options, paper=True), below)
        self.menus = {tr("&Inspector"): session.bind(self, self)}
        self.activations.picked.connect(self._pick)
        # The search reads the whole corpus, so it waits until the cursor rests.
        self._resting = QTimer(self, singleShot=True, interval=200)
        self._resting.timeout.connect(self._find_similar)

    def place(self) -> Place | None:
        return self.similar.current if self.similar.hasFocus() else super().place()

    def inspect(self) -> None:
        turn, suggester = self.subject.turn, self.session.suggestions.suggester
        self._model, blind = suggester.model, self.blind
        if not turn or not suggester.model or blind:
            self._suggestions = ()
            untrained = tr("Activations appear once a model has been trained on some confirmed words.")
            notice = self.field.placeholderText() if suggester.model else untrained
            self.activations.show_notice(tr("Activations are hidden in blind mode.") if blind else notice)
            self.options.show_items(())
            self.similar.show_items(())
            self.verdict.clear()
            return
        layers, listing = suggester.activations(turn), self.project.lexicon.listing
        self._suggestions = suggester.suggest([turn])[0]
        self.activations.show_layers(
            turn.forms, layers, inspection.settled_by_fusion(layers, turn.forms, listing)
        )
        self._pick(self.subject.word)

    @command("Type a text to inspect", "F2", hint="type a text")
    def type_text(self) -> None:
        controls.focus_and_select(self.field)

    @command("More weight to the POS network", "Alt+Right", hint="raise α")
    def raise_alpha(self) -> None:
        self.slider.slider.setValue(self.slider.slider.value() + 5)

    @command("More weight to the semantic network", "Alt+Left", hint="lower α")
    def lower_alpha(self) -> None:
        self.slider.slider.setValue(self.slider.slider.value() - 5)

    @command("Between the activations and the similar contexts", "F6", hint="similar contexts")
    def swap_focus(self) -> None:
        controls.swap_focus(self.activations, self.similar)

    def _pick(self, word: int) -> None:
        self.subject.word, options = word, self._suggestions[word].options
        self.activations.move_to(word)
        best = options[0].pair if options else None
        self.options.show_options(self.activations.forms[word], options, best)
        own = pair_name(*map(self.project.tags.name, inspection.own_choice(self.activations.layers, word)))
        fused = pair_name(*best) if best else "_"
        lines = [tr("Alone, the networks choose {own}. Fused, they choose {fused}.", own=own, fused=fused)]
        if word in self.activations.marked:
            lines = [
                tr(
                    "≠ The networks' own choices, {own}, are no listed sense. Fusion settles on {fused}.",
                    own=own,
                    fused=fused,
                )
            ]
        if self.subject.turn and (found := self.subject.turn.words[word]).confirmed:
            lines.append(tr("Confirmed as {sense}.", sense=pair_name(found.pos, found.sem)))
        self.verdict.setText(" ".join(lines))
        controls.set_role(self.verdict, "notice" if word in self.activations.marked else "")
        self._resting.start()

    def _find_similar(self) -> None:
        model, models, own = self._model, self.project.models, SubjectPage.place(self)
        asked = id(model), self.subject.turn, self.subject.word
        if not model or not self.isVisible() or not self.activations.layers or asked == self._asked:
            return
        self._asked, state = asked, inspection.hidden_states(self.activations.layers)[self.subject.word]

        def find() -> Similar:
            data = models.snapshot(trees=False)
            return inspection.similar_contexts(model, data.corpus, data.listing, state)

        def take(similar: Similar) -> None:
            self._cosines = {place: cosine for place, cosine in similar if place != own}
            self.similar.show_items(list(self._cosines))

        self._worker.compute(find, take)

    def _likeness(self, place: Place) -> str:
        word = self.project.turns.get(place.turn).words[place.word]
        return f"{self._cosines[place]:.2f}  {pair_name(word.pos, word.sem)}"
