"""The activations behind an answer, and how α fuses the two outputs."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hualun.core.explain import layers
from hualun.core.explain.answer import Answer
from hualun.core.explain.context import Context
from hualun.core.i18n import mark, tr
from hualun.core.tags import pair_name
from hualun.gui.pages.shared.sense_options import AlphaSlider
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.activations import ActivationView

_AGREED = mark("Alone, the networks choose {own}. Fused, they choose {fused}.")
_SETTLED = mark("≠ The networks' own choices, {own}, are no listed sense. Fusion settles on {fused}.")


class LayersPane(QWidget):
    """Heat maps of the turn's words. Bare marks have none, since the model does not read them."""

    picked = Signal(int)
    """Carries the word's index in the whole turn."""

    def __init__(self, session: Session, activations: ActivationView) -> None:
        super().__init__()
        self._session, self._activations = session, activations
        self._words: Sequence[int] = ()
        self.alpha = AlphaSlider(session)
        self._fusion = controls.shrinkable(controls.label(role="muted", wrap=True))
        notes = controls.row(self._fusion, self.alpha, margin=8, grow=self._fusion)
        controls.set_content(self, controls.column(activations, notes, grow=activations, paper=True))
        activations.picked.connect(lambda column: self.picked.emit(self._words[column]))

    def show_answer(self, answer: Answer | None) -> None:
        suggester = self._session.suggestions.suggester
        if not answer or not suggester.model:
            untrained = tr("Activations appear once a model has been trained on some confirmed words.")
            self._activations.show_notice("" if suggester.model else untrained)
            self._fusion.clear()
            return
        turn, word, self._words = Context.of(answer.turn, answer.word, suggester.lexicon)
        found = suggester.activations(turn)
        settled = layers.settled_by_fusion(found, turn.forms, suggester.lexicon.listing)
        self._activations.show_layers(turn.forms, found, settled)
        self._activations.move_to(word)
        own = pair_name(*suggester.lexicon.tags.names(layers.own_choice(found, word)))
        sentence = _SETTLED if word in settled else _AGREED
        self._fusion.setText(tr(sentence, own=own, fused=pair_name(*answer.sense.pair)))
