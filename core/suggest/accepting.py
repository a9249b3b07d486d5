"""Confirms in bulk what turns hold or are offered in their layers."""

from hualun.core import layers
from hualun.core.suggest.layer_suggestions import LayerSuggestion
from hualun.core.suggest.suggester import DOUBT
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Stamp, Turn


def accepted(
    turn: Turn, layer: LayerDefinition, suggestion: LayerSuggestion | None, doubtful: bool, stamp: Stamp
) -> Turn:
    """The turn with its values in the layer confirmed, or else with the suggestion.

    Without `doubtful`, unchecked values and unlikely suggestions are passed over.
    """
    if own := [each for each in turn.annotations if each.layer == layer.name]:
        sure = all(each.confirmed for each in own)
        return layers.confirmed(turn, layer, stamp) if doubtful or sure else turn
    if suggestion is None:
        return turn
    labels, spans = suggestion.labels[:1], suggestion.spans
    chances = [label.chance for label in labels] + [span.chance for span in spans]
    if not doubtful and min(chances, default=1) < DOUBT:
        return turn
    if layer.kind == "span":
        return layers.with_spans(turn, layer.name, [(s.start, s.end, s.label) for s in spans], stamp)
    return layers.with_value(turn, layer, labels[0].label, stamp) if labels else turn
