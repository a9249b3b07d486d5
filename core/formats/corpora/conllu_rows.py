"""The rows of a CoNLL-U sentence, renumbered after its words were split, merged, inserted or deleted."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from hualun.core.turns import Turn, Word

ConlluRow = list[str]
Node = tuple[str, str]
"""An imported row's sentence and its id there."""

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
_ID = re.compile(r"\d{1,6}(?:[-.]\d{1,6})?")
_OF_A_SPELLING = "Translit", "LTranslit", "Gloss", "LGloss", "MGloss", "MSeg", "CorrectForm"
"""The keys of MISC that describe the word itself, rather than its place in the sentence."""


class _ImportedRow(NamedTuple):
    """A row as it was imported, with the number of its sentence."""

    sentence: str
    row: ConlluRow


def misc_of(misc: str) -> dict[str, str]:
    pairs = (item.partition("=") for item in misc.split("|"))
    return {key: _unescaped(value) if "\\" in value else value for key, _, value in pairs}


def _unescaped(value: str) -> str:
    return re.sub(r"\\([p\\])", lambda match: "|" if match[1] == "p" else "\\", value)


def with_misc(misc: str, values: Mapping[str, str]) -> str:
    """The MISC column with these values. Items keep their places. An empty value takes its item out."""
    was, items = misc_of(misc), [] if misc == "_" else misc.split("|")
    for key, value in values.items():
        if was.get(key, "") != value:
            at = next((n for n, item in enumerate(items) if item.partition("=")[0] == key), len(items))
            items[at : at + 1] = (
                [f"{key}=" + value.replace("\\", "\\\\").replace("|", "\\p")] if value else []
            )
    return "|".join(items) or "_"


def as_imported(text: str, words: Sequence[Word]) -> list[ConlluRow] | None:
    """The imported rows, if they are still those of these words."""
    rows = [line.split("\t")[1:] for line in "\n".join([word.extra for word in words]).split("\n")]
    if set(map(len, rows)) != {10}:
        return None
    found = [row for row in rows if row[ID].isdecimal()]
    in_order = [row[ID] for row in found] == list(map(str, range(1, len(words) + 1)))
    same = [row[FORM].strip() for row in found] == [text[word.start : word.end] for word in words]
    return rows if in_order and same else None


def renumbered(text: str, words: Sequence[Word]) -> tuple[list[ConlluRow], str]:
    """Rows for these words with as much of the imported ones as still holds, and their text."""
    forms = [text[word.start : word.end].replace("\t", " ") for word in words]
    joined = [word.end == following.start for word, following in pairwise(words)] + [False]
    if not any(word.extra for word in words):
        return [
            [str(n), form, "_", "_", "_", "_", "_", "_", "_", "SpaceAfter=No" if close else "_"]
            for n, (form, close) in enumerate(zip(forms, joined, strict=True), 1)
        ], text
    imported = [_rows_of(word) for word in words]
    ids = _new_ids(imported)
    kept = [_main_row(str(n), old, ids) for n, old in enumerate(imported, 1)]
    rows = [_respelled(n, form, old) for n, (form, (_, old)) in enumerate(zip(forms, kept, strict=True), 1)]
    same = [form == old[FORM] for form, (_, old) in zip(forms, kept, strict=True)]
    for row, (sentence, _), close in zip(rows, kept, joined, strict=True):
        _redirect(row, sentence, ids)
        row[MISC] = with_misc(row[MISC], {"SpaceAfter": "No" if close else ""})
    ranges = _ranges(imported, ids, same, joined)
    out, spelled, covered = [], [], 0
    for n, (row, old) in enumerate(zip(rows, imported, strict=True), 1):
        if n in ranges:
            covered = int(ranges[n][ID].split("-")[1])
            out.append(ranges[n])
            spelled.append(ranges[n][FORM] + ("" if joined[covered - 1] else " "))
        if n <= covered:
            row[MISC] = with_misc(row[MISC], {"SpaceAfter": ""})
        else:
            spelled.append(row[FORM] + ("" if joined[n - 1] else " "))
        out.append(row)
        for sentence, node in (item for item in old if "." in item.row[ID]):
            node[ID] = ids[sentence, node[ID]]
            _redirect(node, sentence, ids)
            out.append(node)
    return out, "".join(spelled).strip() if ranges else text


def word_rows(word: Word) -> list[ConlluRow]:
    """The rows that a word was imported with, without ranges and empty nodes."""
    return [each.row for each in _rows_of(word) if each.row[ID].isdecimal()]


def _rows_of(word: Word) -> list[_ImportedRow]:
    lines = (line.split("\t") for line in word.extra.split("\n"))
    return [
        _ImportedRow(sentence, row) for sentence, *row in lines if len(row) == 10 and _ID.fullmatch(row[ID])
    ]


def _new_ids(imported: Sequence[list[_ImportedRow]]) -> dict[Node, str]:
    ids: dict[Node, str] = {}
    for n, rows in enumerate(imported, 1):
        empty = [(sentence, row[ID]) for sentence, row in rows if "." in row[ID]]
        ids |= {node: f"{n}.{k}" for k, node in enumerate(empty, 1)}
        ids |= {(sentence, row[ID]): str(n) for sentence, row in rows if row[ID].isdecimal()}
    return ids


def _main_row(new_id: str, imported: list[_ImportedRow], ids: Mapping[Node, str]) -> _ImportedRow:
    """A word's imported row. Of merged words, it is that of the one that the others hang on."""
    return min(
        (item for item in imported if item.row[ID].isdecimal()),
        key=lambda item: (item.row[HEAD] != "0", ids.get((item.sentence, item.row[HEAD])) == new_id),
        default=_ImportedRow("", ["_", "", "_", "_", "_", "_", "_", "_", "_", "_"]),
    )


def _respelled(number: int, form: str, old: ConlluRow) -> ConlluRow:
    """A word's row. What described another spelling goes, and its place in the sentence stays."""
    if form == old[FORM]:
        return [str(number), *old[FORM:]]
    misc = with_misc(old[MISC], dict.fromkeys(_OF_A_SPELLING, ""))
    lemma = form if old[LEMMA] == old[FORM] and old[UPOS] != "AUX" else "_"  # auxiliaries are listed by lemma
    return [str(number), form, lemma, old[UPOS], "_", "_", *old[HEAD:MISC], misc]


def lost_descriptions(turn: Turn) -> int:
    """How many imported words lose a lemma, features or a gloss by being respelled, split or merged."""
    changed = (
        row
        for word in turn.words
        if word.extra and f"\t{(form := turn.text[word.start : word.end])}\t" not in word.extra
        for row in word_rows(word)
        if row[FORM].strip() != form
    )
    return sum(
        row[LEMMA] not in ("_", row[FORM])
        or row[FEATS] != "_"
        or any(map(misc_of(row[MISC]).get, _OF_A_SPELLING))
        for row in changed
    )


def _redirect(row: ConlluRow, sentence: str, ids: Mapping[Node, str]) -> None:
    def links(text: str, separator: str) -> list[tuple[str, str]]:
        pairs = (link.partition(":") for link in text.split(separator))
        return [
            (new, name)
            for head, _, name in pairs
            if (new := "0" if head == "0" else ids.get((sentence, head)))
        ]

    row[HEAD] = "0" if row[HEAD] == "0" else ids.get((sentence, row[HEAD]), "_")
    deps = sorted(
        {link for link in links(row[DEPS], "|") if link[0] != row[ID]}, key=lambda d: (float(d[0]), d)
    )
    row[DEPS] = "|".join(map(":".join, deps)) or "_"
    if elements := misc_of(row[MISC]).get("CxnElt"):  # these name their construction's word by its id
        row[MISC] = with_misc(row[MISC], {"CxnElt": ",".join(map(":".join, links(elements, ",")))})


def _ranges(
    imported: Sequence[list[_ImportedRow]],
    ids: Mapping[Node, str],
    same: Sequence[bool],
    joined: Sequence[bool],
) -> dict[int, ConlluRow]:
    """The multiword tokens whose words are all still there, by their first word."""
    ranges = {}
    for sentence, row in (item for rows in imported for item in rows if "-" in item.row[ID]):
        old = row[ID].split("-")
        first, last = (int(ids.get((sentence, end), "0")) for end in old)
        if 0 < first < last and last - first == int(old[1]) - int(old[0]) and all(same[first - 1 : last]):
            misc = with_misc(row[MISC], {"SpaceAfter": "No" if joined[last - 1] else ""})
            ranges[first] = [f"{first}-{last}", *row[FORM:MISC], misc]
    return ranges
