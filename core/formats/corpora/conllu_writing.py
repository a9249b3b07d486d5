"""Writes CoNLL-U: as it came in but for what was edited, and so that a valid treebank stays valid."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from hualun.core.formats.corpora import conllu_comments, conllu_rows, conllu_trees
from hualun.core.formats.corpora.conllu import ConlluSource, checksum, milliseconds, word_times
from hualun.core.formats.corpora.conllu_comments import Sentence
from hualun.core.formats.corpora.conllu_layers import LayerWriter
from hualun.core.formats.corpora.conllu_rows import (
    DEPS,
    FEATS,
    HEAD,
    ID,
    LEMMA,
    MISC,
    UPOS,
    XPOS,
    ConlluRow,
    with_misc,
)
from hualun.core.formats.corpora.conllu_trees import UNIVERSAL_TAGS
from hualun.core.formats.document import DECIDED, ExportContents, exported_words
from hualun.core.progress import stage, tracked
from hualun.core.turns import Dialog, Status, Turn, Word

_STATUS_OR_TIME_KEY = re.compile("Segmented=|Unchecked=|Align")
_SAMPLED_WORDS = 200


def write(contents: ExportContents) -> bytes:
    dialogs = [dialog for dialog in contents.dialogs if dialog.turns]
    writers = [_DialogWriter(contents, dialog) for dialog in dialogs]
    enhanced = any(writer.enhanced for writer in writers)  # UD wants DEPS in all sentences or in none
    sentences: list[Sentence] = []
    for at, writer in enumerate(writers):
        with stage(at / len(writers), (at + 1) / len(writers)):
            sentences += writer.sentences(first=not at, enhanced=enhanced)
    conllu_comments.mend_file(sentences)
    if enhanced and not any(writer.source.copied_deps for writer in writers):
        rows = [row for sentence in sentences for row in sentence.rows]
        for row in rows if conllu_trees.deps_are_copies(rows) else ():
            row[DEPS] = "_"
    return "".join("\n".join([*s.comments, *map("\t".join, s.rows), "\n"]) for s in sentences).encode()


class _DialogWriter:
    """Makes the sentences of one dialog. New words get the columns that its imported words have."""

    def __init__(self, contents: ExportContents, dialog: Dialog) -> None:
        self._dialog, self._unchecked = dialog, contents.unchecked
        self.source = source = ConlluSource.of(dialog) or ConlluSource()
        self._layers = LayerWriter(contents, dialog, source.comment_keys, source.misc_keys, source.declared)
        imported = (word for turn in dialog.turns for word in turn.words if word.extra)
        rows = [row for word in islice(imported, _SAMPLED_WORDS) for row in conllu_rows.word_rows(word)]
        self._universal = bool(rows) and all(row[UPOS] in UNIVERSAL_TAGS for row in rows)
        self._parsed = any(row[HEAD] != "_" for row in rows)
        self.enhanced = any(row[DEPS] != "_" for row in rows)

    def sentences(self, first: bool, enhanced: bool) -> Iterator[Sentence]:
        for at, turn in enumerate(tracked(self._dialog.turns)):
            words = exported_words(turn, self._unchecked)
            rows = (
                conllu_rows.as_imported(turn.text, words) if turn.extra.startswith(checksum(turn)) else None
            )
            about = {"newdoc": None if at else self._newdoc(first), "sent_id": turn.number or None}
            if edited := rows is None:
                rows, text = conllu_rows.renumbered(turn.text, words)
                about |= {"sent_id": "_".join(turn.number.split()), "text": text}
            assert rows
            word_rows = [row for row in rows if row[ID].isdecimal()]
            retagged = [self._tag(row, word, edited) for row, word in zip(word_rows, words, strict=True)]
            self._layers.fill_misc(turn, words, word_rows)
            if self._parsed and (edited or any(retagged)):
                conllu_trees.mend(rows)
            if self._parsed and enhanced and (edited or any(retagged) or not self.enhanced):
                conllu_trees.connect_enhanced(rows)
            yield Sentence(self._comments(turn, about), rows, self.source.irregular and not edited)

    def _newdoc(self, first: bool) -> str | None:
        """The value of the dialog's `newdoc` comment. A file that named no document is not given a name."""
        if self.source.untitled and "newdoc" in self._dialog.turns[0].extra:
            return ""
        return None if self.source.untitled and first else self._dialog.title

    def _comments(self, turn: Turn, about: dict[str, str | None]) -> list[str]:
        comments = conllu_comments.imported(turn.extra)
        old = dict(map(conllu_comments.parse, reversed(comments)))
        about |= {"speaker": turn.speaker or None, "note": " ".join(turn.note.split()) or None}
        for key, ms in (("start_ms", turn.start_ms), ("end_ms", turn.end_ms)):
            if ms is not None or milliseconds(old.get(key)) is not None:
                about[key] = None if ms is None else str(ms)
        return conllu_comments.updated(comments, about | self._layers.comments(turn, old))

    def _tag(self, row: ConlluRow, word: Word, edited: bool) -> bool:
        """Puts a word's tags, status and times into its row. Tells whether its UPOS has changed."""
        _describe(row, word)
        old, pos = row[UPOS], word.pos or "_"
        if self._universal and edited and old == "_":
            row[UPOS] = "X"
        if self.source.column == "xpos":
            row[XPOS] = pos
        elif row[UPOS] in UNIVERSAL_TAGS and pos not in UNIVERSAL_TAGS:
            row[MISC] = with_misc(row[MISC], {"OwnPos": pos})
            return False
        else:
            row[UPOS] = pos
        if "OwnPos" in row[MISC]:
            row[MISC] = with_misc(row[MISC], {"OwnPos": ""})
        if row[UPOS] != old and old in UNIVERSAL_TAGS:
            # Each language lists the features of each UPOS, and the lemmas of its auxiliaries.
            row[FEATS], row[LEMMA] = "_", "_" if row[UPOS] == "AUX" else row[LEMMA]
        return row[UPOS] != old


@lru_cache(maxsize=1 << 17)
def _with_class(misc: str, sem: str) -> str:
    return with_misc(misc, {"Sem": sem})


def _describe(row: ConlluRow, word: Word) -> None:
    """Puts a word's semantic class, status and times into MISC."""
    untimed = word.start_ms is None and word.end_ms is None
    if untimed and word.status in DECIDED and not _STATUS_OR_TIME_KEY.search(row[MISC]):
        row[MISC] = _with_class(row[MISC], word.sem)
        return
    times = {"AlignBegin": word.start_ms, "AlignEnd": word.end_ms}
    was = dict(zip(times, word_times(row), strict=True))
    changed = {key: "" if ms is None else str(ms) for key, ms in times.items() if ms != was[key]}
    status = {
        "Segmented": "No" if word.status == Status.SUGGESTED else "",
        "Unchecked": "Yes" if word.status == Status.UNCHECKED else "",
    }
    row[MISC] = with_misc(row[MISC], {"Sem": word.sem, **status, **changed})
