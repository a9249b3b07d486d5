"""Reads Toolbox and FLEx dictionaries with the standard MDF markers, such as `\\lx` and `\\ps`."""

import re
from collections.abc import Iterator

from hualun.core.errors import InputError
from hualun.core.formats.document import Document, filled_lines
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense

_FIELDS = {
    "ge": "gloss",
    "de": "gloss",
    "gn": "gloss",
    "dn": "gloss",
    "ph": "pinyin",
    "nt": "note",
    "sd": "sem",
}
_NEW_SENSE = ("lx", "se", "ps", "sn")
_HEADER = ("_sh", "_DateStampHasFourDigitYear")


def recognises(text: str) -> bool:
    return text.lstrip().startswith("\\") and bool(re.search(r"(?:^|[\r\n])\\lx[ \t]", text[:5000]))


def read(text: str, document: Document) -> None:
    senses: list[tuple[int, Sense]] = []
    unread: dict[str, None] = {}
    for number, marker, value in _fields(text):
        if marker in ("lx", "se"):
            senses.append((number, Sense(value, "")))
        elif senses and (marker in _NEW_SENSE or marker in _FIELDS):
            line, sense = senses.pop()
            # A POS or a number starts another sense once the last has its own.
            if (marker == "ps" and sense.pos) or (marker == "sn" and (sense.gloss or sense.sem)):
                senses.append((line, sense))
                line, sense = number, Sense(sense.form, sense.pos, pinyin=sense.pinyin)
            senses.append((line, _with_field(sense, marker, value)))
        elif marker not in _HEADER:
            unread[f"\\{marker}"] = None
    for line, sense in senses:
        with document.line():
            if not sense.form or not (sense.pos or sense.sem):
                raise InputError(tr("{word} has no POS", word=sense.form or "\\lx"), line)
            document.senses.append(sense)
    if unread:
        document.remarks.append(tr("these markers were not read: {markers}", markers=" ".join(unread)))


def _with_field(sense: Sense, marker: str, value: str) -> Sense:
    tag = "_".join(value.split())
    match _FIELDS.get(marker, marker):
        case "ps":
            return sense._replace(pos=tag)
        case "sem":
            return sense._replace(sem=sense.sem or tag)
        case "gloss":
            return sense.combined(Sense("", "", gloss=value))
        case "pinyin":
            return sense._replace(pinyin=value)
        case "note":
            return sense.combined(Sense("", "", note=value))
    return sense


def _fields(text: str) -> Iterator[tuple[int, str, str]]:
    """Each field's line, marker and value, which runs on until the next marker."""
    fields: list[tuple[int, list[str]]] = []
    for number, line in filled_lines(text):
        if line.startswith("\\"):
            fields.append((number, line.split()))
        elif fields:
            fields[-1][1].extend(line.split())
    return ((number, marker[1:], " ".join(words)) for number, (marker, *words) in fields)
