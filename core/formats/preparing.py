"""Makes a document that was read ready for a project: tags mapped, and each dialog recognisable again."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from itertools import chain
from operator import attrgetter

from hualun.core import layers
from hualun.core.editing.annotation_edits import unchecked
from hualun.core.editing.turn_edits import with_tree
from hualun.core.formats.document import Document, ImportOptions
from hualun.core.formats.layer_columns import free_name, known_layer
from hualun.core.tags import LAYERS, Layer, Tag, check_tag_name
from hualun.core.turns import Annotation, Dialog, Field, Status, Turn, Word, plain_tokens

_turn_details = attrgetter("note", "flagged", "end_ms", "number", "complete", "extra")
_details_of_word = attrgetter("note", "flagged", "start_ms", "end_ms", "extra")
_NO_DETAILS = _details_of_word(Word(0, 0))


def digest(turns: Sequence[Turn], fields: Sequence[Field] = ()) -> str:
    """Three hashes with spaces between: of the text, of its annotation, and of details such as notes."""
    if not turns:
        return ""
    text = "\n".join("".join(turn.text.split()) for turn in turns)
    words = list(chain.from_iterable(turn.words for turn in turns))
    annotation = [
        "\n".join([word.pos for word in words]),
        "\n".join([word.sem for word in words]),
        repr([(turn.speaker, turn.start_ms, len(turn.words), *map(tuple, turn.phrases)) for turn in turns]),
        repr([word.end - word.start for word in words]),
    ]
    details = [
        repr(list(map(_turn_details, turns))),
        bytes([word.status for word in words]).hex(),
        *(_word_details(number, turn) for number, turn in enumerate(turns) if not plain_tokens(turn)),
    ]
    if fields or any(turn.annotations for turn in turns):
        values = [sorted(repr(each._replace(stamp=None)) for each in turn.annotations) for turn in turns]
        details.append(repr([sorted(fields), values]))
    parts = text, "".join(annotation), "".join(details)
    return " ".join(blake2b(part.encode(), digest_size=12).hexdigest() for part in parts)


def _word_details(number: int, turn: Turn) -> str:
    """The notes, flags, times and extras of a turn's words, or nothing if they have none."""
    details = list(map(_details_of_word, turn.words))
    return "" if details.count(_NO_DETAILS) == len(details) else repr((number, details))


def earlier_import(digest: str, titles: Mapping[str, str]) -> str | None:
    """The title under which this very dialog came in. Projects of format 1 kept no hash of the details."""
    without_details = digest.rpartition(" ")[0]
    return titles.get(digest, titles.get(without_details))


def tags_in(document: Document) -> dict[Layer, list[str]]:
    """The names of each layer's tags, in order of appearance."""
    turns = [turn for dialog in document.dialogs for turn in dialog.turns]
    tagged = [*document.senses, *chain.from_iterable(turn.words for turn in turns)]
    used = {
        "pos": map(attrgetter("pos"), tagged),
        "sem": map(attrgetter("sem"), tagged),
        "phrase": (phrase.label for turn in turns for phrase in turn.phrases),
    }
    listed = {layer: [tag.name for tag in document.tags if tag.layer == layer] for layer in LAYERS}
    return {layer: list(filter(None, dict.fromkeys(chain(listed[layer], used[layer])))) for layer in LAYERS}


def prepare(document: Document) -> None:
    """Applies the options that are the same for every format."""
    document.dialogs = [d._replace(digest=digest(d.turns, d.fields)) for d in document.dialogs]
    if document.layers:
        _prepare_layers(document)
    if document.format == "jsonl":  # the one format that states each field by itself
        document.dialogs = [d._replace(turns=list(map(_consistent, d.turns))) for d in document.dialogs]
    options = document.options
    if not options.unchecked and not any(options.tag_map.values()):
        return
    names: Mapping[Layer, Mapping[str, str]] = {layer: options.tag_map.get(layer, {}) for layer in LAYERS}
    for name in chain.from_iterable(mapping.values() for mapping in names.values()):
        check_tag_name(name)
    highest = Status.UNCHECKED if options.unchecked else Status.CONFIRMED
    pos, sem, label = (names[layer].get for layer in LAYERS)

    def word(old: Word) -> Word:
        new = old._replace(
            pos=pos(old.pos, old.pos), sem=sem(old.sem, old.sem), status=min(old.status, highest)
        )
        return new._replace(stamp=None) if old.stamp and old.status > highest else new

    def turn(old: Turn) -> Turn:
        phrases = tuple(phrase._replace(label=label(phrase.label, phrase.label)) for phrase in old.phrases)
        new = old._replace(words=tuple(map(word, old.words)), phrases=phrases)
        return new._replace(complete=False, tree_stamp=None) if options.unchecked else new

    document.dialogs = [d._replace(turns=list(map(turn, d.turns))) for d in document.dialogs]
    document.senses = [s._replace(pos=pos(s.pos, s.pos), sem=sem(s.sem, s.sem)) for s in document.senses]
    document.tags = mapped_tags(document.tags, options)


def new_tags(document: Document) -> list[Tag]:
    """The tags that a prepared document lists, after those that define its layers."""
    return [*(definition.tag for definition in document.layers), *document.tags]


def _prepare_layers(document: Document) -> None:
    """Puts each layer into the project's of that name, or beside it if that is of another kind."""
    options, names = document.options, dict[Layer, Layer]()
    for definition in document.layers:
        taken = list(names.values())
        name = free_name(definition.name, taken)
        while (known := known_layer(name, document.known_layers)) and known.kind != definition.kind:
            name = free_name(definition.name, taken := [*taken, name])
        names[definition.name] = known.name if known else name
    document.layers = [each._replace(name=names[each.name]) for each in document.layers]
    document.tags = [tag._replace(layer=names.get(tag.layer, tag.layer)) for tag in document.tags]

    def annotation(old: Annotation) -> Annotation:
        name = names.get(old.layer, old.layer)
        new = old._replace(layer=name, label=options.tag_map.get(name, {}).get(old.label, old.label))
        return unchecked(new) if options.unchecked or not old.confirmed else new

    def dialog(old: Dialog) -> Dialog:
        turns = [layers.with_annotations(turn, set(map(annotation, turn.annotations))) for turn in old.turns]
        fields = (each._replace(layer=names.get(each.layer, each.layer)) for each in old.fields)
        return old._replace(turns=turns, fields=tuple(sorted(fields)))

    document.dialogs = list(map(dialog, document.dialogs))


def mapped_tags(tags: Sequence[Tag], options: ImportOptions) -> list[Tag]:
    """The tags under the project's names for them. One that is mapped onto its own parent loses that."""
    mapped = []
    for tag in tags:
        names = options.tag_map.get(tag.layer, {})
        name, parent = (names.get(each, each) for each in (tag.name, tag.parent))
        mapped.append(tag._replace(name=name, parent="" if parent == name else parent))
    return mapped


def _consistent(turn: Turn) -> Turn:
    """The turn with stamps only on confirmed words, and with a draft tree if any word is a suggestion."""
    if any(word.stamp and not word.confirmed for word in turn.words):
        turn = turn._replace(words=tuple(w if w.confirmed else w._replace(stamp=None) for w in turn.words))
    if turn.complete and any(word.status == Status.SUGGESTED for word in turn.words):
        return with_tree(turn, turn.phrases)
    return turn
