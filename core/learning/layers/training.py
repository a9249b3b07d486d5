"""Trains the models of label and span layers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hualun.core.corpus import Floats, Ints, Listing
from hualun.core.learning.contract import (
    PREPARING,
    Progress,
    Settings,
    Trained,
    Trainer,
    Work,
    staged,
    watched,
)
from hualun.core.learning.encoder import vectors as encoder
from hualun.core.learning.encoder.vectors import Vectors
from hualun.core.learning.layers import classifier, features, span_finder
from hualun.core.learning.layers.classifier import ItemFeatures
from hualun.core.learning.layers.examples import LabelledRange, LayerExamples, likeliest_spans, markings
from hualun.core.learning.layers.model import (
    LayerCalibration,
    LayerData,
    LayerModel,
    LayerModels,
    Network,
    lengths_of,
    span_items,
    turn_items,
)
from hualun.core.learning.layers.span_chart import SpanChart, states_of
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.network.training import hold_out, spans

DEFAULTS = Settings(hidden=64, rate=0.6, momentum=0.9, epochs=8, held_out=0.2)
_FEWEST_TO_TEST = 10
_SHARPNESSES = np.geomspace(0.25, 2.5, 21).tolist()
_LEEWAY = 0.4
"""About how far the logarithm of a sharpness lies from 0, before any held-out turn is seen."""


def train(pretrained: bool, data: LayerData, _: Listing, settings: Settings) -> Work[Trained]:
    """Scores are by layer: the share of turns labelled right, or the F1 of labelled spans."""
    models, scores = dict(data.kept), {}
    for index, examples in enumerate(data.examples):
        work = _train_layer(examples, pretrained, settings)
        stretch = index / len(data.examples), (index + 1) / len(data.examples)
        # The curves of several networks would not make one.
        models[examples.layer], score = yield from staged(watched(work, _without_loss), *stretch)
        if score is not None:
            scores[examples.name] = score
    return Trained(LayerModels(models), {**data.kept_scores, **scores})


def _train_layer(
    all_examples: LayerExamples, pretrained: bool, settings: Settings
) -> Work[tuple[LayerModel, float | None]]:
    examples = all_examples.take(encoder.sampled_turns([turn.text for turn in all_examples.turns]).tolist())
    plain, score = yield from staged(_train_network(examples, None, settings), 0, 0.2 if pretrained else 1)
    model = LayerModel(plain, None, "", len(all_examples.turns), all_examples.digest)
    if not pretrained:
        return model, score
    vectors = yield from staged(encoder.encode([turn.text for turn in examples.turns]), 0.2, 0.6)
    network, score = yield from staged(_train_network(examples, vectors, settings), 0.6, 1)
    return replace(model, pretrained=network, encoder_id=vectors.encoder_id), score


def _train_network(
    examples: LayerExamples, vectors: Vectors | None, settings: Settings
) -> Work[tuple[Network, float | None]]:
    """Calibrates and scores a trial on held-out turns, and then learns from all."""
    rng = np.random.default_rng(settings.seed)
    trained, held = (
        _subset(examples, vectors, turns) for turns in hold_out(len(examples.turns), settings.held_out, rng)
    )
    if len(held[0].turns) < _FEWEST_TO_TEST or not trained[0].has_labels:
        return (yield from _fit(examples, vectors, settings, rng)), None
    trial = yield from staged(_fit(*trained, settings, rng), 0, 0.45)
    trial = replace(trial, calibration=(yield from _calibration(trial, *held)))
    score = _score(trial, *held)
    network = yield from staged(_fit(examples, vectors, settings, rng), 0.45, 1)
    calibration = trial.calibration._replace(coverage=network.calibration.coverage)
    return replace(network, calibration=calibration), score


def _fit(
    examples: LayerExamples, vectors: Vectors | None, settings: Settings, rng: np.random.Generator
) -> Work[Network]:
    finders = []
    if examples.spans:
        characters, ways = features.CharacterInputs.of(examples.turns), markings(examples.spans)
        for number, marking in enumerate(ways):
            work = span_finder.train(characters, vectors, _states(examples, marking), settings, rng)
            finders.append(
                (yield from staged(work, 0.7 * number / len(ways), 0.7 * (number + 1) / len(ways)))
            )
    items, labels = _labelled_items(examples, vectors)
    labelling = classifier.train(items, labels, examples.label_names, settings, rng)
    labeller = yield from staged(labelling, 0.7 if finders else 0, 1)
    # Good and Turing's estimate: new labels turn up about as often as labels that have been seen once.
    seen_once = np.count_nonzero(np.unique(labels, return_counts=True)[1] == 1)
    return Network(labeller, finders, LayerCalibration(1, 1, 1 - (seen_once + 0.5) / (len(labels) + 1)))


def _calibration(network: Network, held: LayerExamples, vectors: Vectors | None) -> Work[LayerCalibration]:
    calibration = network.calibration
    if held.has_labels:
        items, labels = _labelled_items(held, vectors)
        scores, right = network.classifier.scores(items), labels[:, None] == network.classifier.labels
        best = yield from _best_sharpness(lambda sharpness: softmax(scores * sharpness)[right])
        calibration = calibration._replace(label_sharpness=best)
    if network.finders:
        characters, states = features.CharacterInputs.of(held.turns), _states(held, markings(held.spans)[0])
        scores, cells = network.finders[0].scores(characters, vectors), (np.arange(len(states)), states)
        best = yield from _best_sharpness(
            lambda sharpness: SpanChart(scores * sharpness, characters.sequences).states[cells]
        )
        calibration = calibration._replace(span_sharpness=best)
    return calibration


def _best_sharpness(right_chances: Callable[[float], Floats]) -> Work[float]:
    losses = []
    for sharpness in _SHARPNESSES:
        # A floor keeps a few wrongly labelled turns from deciding.
        losses.append((np.log(sharpness) / _LEEWAY) ** 2 / 2 - np.log(right_chances(sharpness) + 0.001).sum())
        yield PREPARING._replace(done=0.45)
    return float(_SHARPNESSES[int(np.argmin(losses))])


def _score(network: Network, held: LayerExamples, vectors: Vectors | None) -> float | None:
    if not network.finders:
        chances = network.chances(turn_items(held.turns, vectors))
        best = [max(each, key=each.__getitem__) for each in chances]
        return 100 * float(np.mean(np.equal(best, held.labels)))
    right = {*zip(*_labelled_spans(held), strict=True)}
    found = {(span, label) for span, label, _ in likeliest_spans(network.spans(held.turns, vectors))}
    return 200 * len(right & found) / (len(right) + len(found)) if right else None


def _labelled_spans(examples: LayerExamples) -> tuple[Sequence[LabelledRange], Sequence[int]]:
    spans = [LabelledRange(turn, s.start, s.end) for turn, own in enumerate(examples.spans) for s in own]
    return spans, [span.label for own in examples.spans for span in own]


def _labelled_items(examples: LayerExamples, vectors: Vectors | None) -> tuple[ItemFeatures, Ints]:
    if not examples.spans:
        return turn_items(examples.turns, vectors), np.array(examples.labels, np.int64)
    spans, labels = _labelled_spans(examples)
    return span_items(examples.turns, spans, vectors), np.array(labels, np.int64)


def _states(examples: LayerExamples, marking: Sequence[LabelledRange]) -> Ints:
    """Each character's place in a span."""
    rows = np.append(0, lengths_of(examples.turns).cumsum())
    turns, starts, ends = np.array([(s.turn, s.start, s.end) for s in marking], np.int64).reshape(-1, 3).T
    return states_of(rows[turns] + starts, rows[turns] + ends - 1, int(rows[-1]))


def _subset(
    examples: LayerExamples, vectors: Vectors | None, turns: Ints
) -> tuple[LayerExamples, Vectors | None]:
    lengths = lengths_of(examples.turns)
    rows = spans((lengths.cumsum() - lengths)[turns], lengths[turns])
    return examples.take(turns.tolist()), replace(vectors, codes=vectors.codes[rows]) if vectors else None


def _without_loss(step: Progress) -> Progress:
    return Progress(step.epoch, step.done)


DEFAULT = Trainer(DEFAULTS, partial(train, False), LayerModels.load)
PRETRAINED = Trainer(DEFAULTS, partial(train, True), LayerModels.load)
