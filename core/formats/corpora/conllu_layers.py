"""A project's layers in CoNLL-U: those on words in MISC, and the others in comments.

`# layers = act:label gloss:word` says which keys are layers. Any other key is one only if the user says so,
or if the project has a layer of its name, so a treebank's own comments stay out of the window.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from hualun.core import layers
from hualun.core.formats.corpora.conllu_rows import MISC, ConlluRow, misc_of, with_misc
from hualun.core.formats.document import Document, ExportContents
from hualun.core.formats.layer_cells import LayerCells, cell_text, unchecked_layers
from hualun.core.formats.layer_columns import cell_value, known_layer
from hualun.core.tags import LAYER_KINDS, LayerDefinition, LayerKind
from hualun.core.turns import Dialog, Turn, Word

DECLARATION = "layers"
UNCHECKED = "unchecked_layers"
_OWN_COMMENTS = {"newdoc", "newpar", "sent_id", "parallel_id", "text", "speaker", "speaker_id", "note"}
_OWN_COMMENTS |= {"newdoc_id", "start_ms", "end_ms", DECLARATION, UNCHECKED}
_OWN_MISC = {"SpaceAfter", "Sem", "Segmented", "Unchecked", "AlignBegin", "AlignEnd", "OwnPos", "_"}


def _declared(declaration: str) -> dict[str, LayerKind]:
    pairs = (item.partition(":") for item in declaration.split())
    return {name: kind for name, _, kind in pairs if name and kind in LAYER_KINDS}


def _misc_key(name: str) -> str:
    return name[0].upper() + name[1:]


class LayerReader:
    """Finds the comments and MISC keys of a file that are layers, and gathers their values."""

    def __init__(
        self, document: Document, comments: Iterable[Mapping[str, str]], miscs: Iterable[str]
    ) -> None:
        self.cells = LayerCells(document)
        self.declared: dict[str, LayerKind] = {}
        keys: dict[str, None] = {}
        for about in comments:
            self.declared |= _declared(about.get(DECLARATION, ""))
            keys |= dict.fromkeys(key for key, value in about.items() if value and key not in _OWN_COMMENTS)
        misc_keys = {item.partition("=")[0] for misc in miscs for item in misc.split("|") if "=" in item}
        self._on_words = {_misc_key(name): name for name, kind in self.declared.items() if kind == "word"}
        self.comment_keys = [key for key in keys if self._is_layer(document, key, on_words=False)]
        self.misc_keys = [
            key
            for key in sorted(misc_keys - _OWN_MISC)
            if self._is_layer(document, self._on_words.get(key, key), on_words=True)
        ]

    def _is_layer(self, document: Document, heading: str, on_words: bool) -> bool:
        kind = document.options.layer_kinds.get(heading) or self.declared.get(heading)
        known = known_layer(heading, document.known_layers)
        if not kind and known and known.kind in ("label", "text", "word"):  # `# time = 9:30` holds no spans
            kind = known.kind
        if kind and kind != "skip" and (kind == "word") == on_words:
            return True
        document.layer_columns.setdefault(heading, "skip")
        return False

    def add(self, about: Mapping[str, str], rows: Sequence[ConlluRow], line: int) -> None:
        """Gathers the values of the sentence that was added last."""
        for key in filter(about.__contains__, self.comment_keys):
            self.cells.add(key, self.declared.get(key), about[key], line)
        miscs = [misc_of(row[MISC]) for row in rows] if self.misc_keys else []
        for key in self.misc_keys:
            if any(texts := [misc.get(key, "") for misc in miscs]):
                self.cells.add(self._on_words.get(key, key), "word", texts, line)
        self.cells.mark_unchecked(about.get(UNCHECKED, ""))


class LayerWriter:
    """Writes the layers of one dialog, each under the key that it came in by, if it did."""

    def __init__(
        self,
        contents: ExportContents,
        dialog: Dialog,
        comment_keys: Collection[str],
        misc_keys: Collection[str],
        declared: Collection[str],
    ) -> None:
        self._dialog, self._unchecked = dialog, contents.unchecked
        used = {each.layer for turn in dialog.turns for each in turn.annotations}
        used |= {field.layer for field in dialog.fields}
        known = {name: each for name, each in sorted(contents.tags.layers.items()) if name in used}
        on_words = {name: each for name, each in known.items() if each.kind == "word"}
        others = {name: each for name, each in known.items() if name not in on_words}
        # A key whose layer has been emptied, renamed or deleted stands for None, and is taken out.
        self._comments = {key: known_layer(key, others) for key in comment_keys}
        self._miscs = {key: known_layer(key, on_words) for key in misc_keys}
        imported = [*self._comments.values(), *self._miscs.values()]
        items = []
        for name, definition in known.items():
            key = f"_{name}" if name in _OWN_COMMENTS or _misc_key(name) in _OWN_MISC else name
            if definition not in imported and name in on_words:
                self._miscs[_misc_key(key)] = definition
            elif definition not in imported:
                self._comments[key] = definition
            if definition not in imported or key in declared:
                items.append(f"{key}:{definition.kind}")
        self._declaration = " ".join(items)
        self._described: set[tuple[str, str]] = set()
        self._started = False

    def comments(self, turn: Turn, old: Mapping[str, str]) -> dict[str, str | None]:
        """The values of the next turn's comments. A field is written at the first turn that it applies to."""
        values: dict[str, str | None] = {}
        if _declared(old.get(DECLARATION, "")) or (self._declaration and not self._started):
            values[DECLARATION] = self._declaration or None
        self._started = True
        for key, definition in self._comments.items():
            values[key] = self._value(turn, definition, old.get(key)) if definition else None
        values[UNCHECKED] = (unchecked_layers(turn) if self._unchecked else "") or None
        return values

    def _value(self, turn: Turn, definition: LayerDefinition, old: str | None) -> str | None:
        if definition.is_field:
            subject = definition.name, turn.speaker if definition.kind == "speaker" else ""
            if subject in self._described and old is None:
                return None
            self._described.add(subject)
        text = " ".join(cell_text(cell_value(turn, definition, self._dialog, self._unchecked)).split())
        same = old and definition.labelled and layers.label_name(old) == text
        return old if same else text or None

    def fill_misc(self, turn: Turn, words: Sequence[Word], rows: Sequence[ConlluRow]) -> None:
        for key, definition in self._miscs.items():
            texts = definition and cell_value(turn, definition, self._dialog, self._unchecked)
            by_start = dict(zip((word.start for word in turn.words), texts or (), strict=False))
            for word, row in zip(words, rows, strict=True):
                row[MISC] = with_misc(row[MISC], {key: by_start.get(word.start, "").replace("\t", " ")})
