"""Chunks as columns, a word a line: its form, its POS, and B-, I- or O."""

from collections.abc import Collection, Iterator

from hualun.core.formats.document import ExportContents
from hualun.core.progress import tracked
from hualun.core.trees import chunk_spans, is_punctuation, span_text, walk
from hualun.core.turns import Turn


def write(contents: ExportContents) -> bytes:
    """Writes the complete trees, with a blank line after each."""
    turns = [turn for dialog in contents.dialogs for turn in dialog.turns if turn.complete]
    clauses = contents.tags.clauses
    return "".join("".join(_lines(turn, clauses)) + "\n" for turn in tracked(turns)).encode()


def _lines(turn: Turn, clauses: Collection[str]) -> Iterator[str]:
    """A line for each word. A chunk has the label of the innermost phrase round it."""
    labels, opened = [], ["chunk"]
    for kind, at in walk(turn.phrases, len(turn.words)):
        if kind == "open":
            opened.append(turn.phrases[at].label)
        elif kind == "close":
            opened.pop()
        else:
            labels.append(opened[-1])
    for start, end in chunk_spans(turn.phrases, len(turn.words), clauses):
        outside = is_punctuation(span_text(turn, start, end))
        for at in range(start, end):
            word = turn.words[at]
            chunk = "O" if outside else f"{'I' if at > start else 'B'}-{labels[at]}"
            pos = word.pos if word.confirmed and word.pos else "_"
            yield f"{'_'.join(turn.form(at).split())}\t{pos}\t{chunk}\n"
