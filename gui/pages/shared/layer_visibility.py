"""Shows or hides one of the project's own layers, from whichever page."""

from hualun.core.tags import Layer
from hualun.gui.session.session import Session


def set_layer_shown(session: Session, layer: Layer, shown: bool) -> None:
    """A layer that shows is learnt, and borrows the reference's model meanwhile."""
    session.project.labeller.set_hidden(layer, not shown)
    session.training.reconsider()
    session.reference.start()
    session.suggestions.renew()
