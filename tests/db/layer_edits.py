"""A layer of every kind for the sample project, and every edit of layers with arguments drawn by chance."""

from hualun.core import layers
from hualun.core.tags import LAYER_KINDS
from hualun.core.turns import Place
from hualun.db.history import steps
from tests.db.edits import EDITS, any_dialog, any_place, any_turn, one_of

KINDS = {
    "act": "label",
    "english": "text",
    "time": "span",
    "gloss": "word",
    "date": "dialog",
    "age": "speaker",
}
NAMES, VALUES = [*KINDS, "mood"], ["suggest", "accept", "date", "clock"]


def add_layers(project):
    """Gives the sample's first turns a value in each layer, as its first state."""
    own, (first, second, *_) = project.layers, project.turns.ids()
    dialog = project.turns.get(first).dialog
    for name, kind in KINDS.items():
        own.add(name, kind)
    own.set(first, "act", "suggest")
    own.set(second, "act", "ask")
    own.set(first, "english", "I go tomorrow")
    own.add_span(first, "time", 1, 3, "date", "03-02")
    own.add_span(second, "time", 0, 2, "date")
    own.set_word(Place(first, 1), "gloss", "tomorrow")
    own.set_field(dialog, "date", "03-01")
    own.set_field(dialog, "age", "30", "A")
    with project._store.writing():
        steps.clear(project._store.connection)
    return project


def _layer(project, random, *kinds):
    return one_of(random, (each.name for each in project.layers.all() if not kinds or each.kind in kinds))


def _value(random):
    return random.choice([*VALUES, ""])


def _label(project, random):
    return one_of(random, project.layers.labels(_layer(project, random, "label", "span")))


def add_span(project, random):
    turn = any_turn(project, random)
    start, end = sorted(random.sample(range(len(turn.text) + 1), 2))
    project.layers.add_span(
        turn.id, _layer(project, random, "span"), start, end, _value(random), _value(random)
    )


def remove_span(project, random):
    turn = any_turn(project, random)
    project.layers.remove_span(turn.id, one_of(random, layers.spans(turn)))


def merge_labels(project, random):
    label = _label(project, random)
    project.tagsets.merge(label.id, one_of(random, project.tags.of(label.layer)).id)


def merge_layers(project, random):
    name = _layer(project, random)
    project.layers.merge(name, _layer(project, random, project.layers.get(name).kind))


def remake_layer(project, random):
    old = project.layers.get(_layer(project, random))
    with project.edit("Remake a layer"):
        project.layers.delete(old.name)
        project.layers.add(old.name, old.kind)


_OF_VALUES = [
    *(add_span, add_span, remove_span),
    lambda p, r: p.layers.set(any_turn(p, r).id, _layer(p, r, "label"), _value(r)),
    lambda p, r: p.layers.set(any_turn(p, r).id, _layer(p, r, "text"), _value(r)),
    lambda p, r: p.layers.set_word(any_place(p, r), _layer(p, r, "word"), _value(r)),
    lambda p, r: p.layers.confirm(any_turn(p, r).id, _layer(p, r)),
    lambda p, r: p.layers.clear(any_turn(p, r).id, _layer(p, r)),
    lambda p, r: p.layers.set_field(any_dialog(p, r), _layer(p, r, "dialog"), _value(r)),
    lambda p, r: p.layers.set_field(None, _layer(p, r, "speaker"), _value(r), r.choice("AB")),
]
_OF_DEFINITIONS = [
    *(merge_labels, merge_layers, remake_layer),
    lambda p, r: p.layers.add(r.choice(NAMES), r.choice(list(LAYER_KINDS))),
    lambda p, r: p.layers.add("mood", "label", ["accept"]),
    lambda p, r: p.layers.rename(_layer(p, r), r.choice(NAMES)),
    lambda p, r: p.layers.edit(p.layers.get(_layer(p, r))._replace(guidelines=r.choice("xy"))),
    lambda p, r: p.layers.delete(_layer(p, r)),
    lambda p, r: p.tagsets.edit(_label(p, r)._replace(name=r.choice(VALUES))),
    lambda p, r: p.tagsets.delete(_label(p, r).id),
]
EDITS_WITH_LAYERS = [*EDITS, *_OF_VALUES * 4, *_OF_DEFINITIONS * 2]
