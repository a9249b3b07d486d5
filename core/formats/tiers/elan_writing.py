"""Writes an ELAN document.

pympi searches a tier for each annotation that it adds and builds the whole tree, so the text is written here.
"""

import mimetypes
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from html import escape
from urllib.parse import quote

from hualun.core.errors import HualunError
from hualun.core.formats.document import NOT_XML, ExportContents
from hualun.core.formats.tiers import vocabularies
from hualun.core.formats.tiers.elan import UNTIMED
from hualun.core.formats.tiers.speech_tiers import TIMED_WORDS
from hualun.core.formats.tiers.tier import Tier
from hualun.core.formats.tiers.tier_source import Vocabulary, time_origin
from hualun.core.formats.tiers.tier_writing import tiers_of
from hualun.core.i18n import tr
from hualun.core.progress import stage, tracked
from hualun.core.turns import Dialog

_CONSTRAINTS = {"words": "Symbolic_Subdivision", TIMED_WORDS: "Included_In"}


@lru_cache(maxsize=1 << 16)
def _xml(text: str) -> str:
    if found := NOT_XML.search(text):
        raise HualunError(
            tr("ELAN cannot hold the character {character!r} in {text!r}", character=found[0], text=text[:40])
        )
    return escape(text).replace("\t", "&#9;").replace("\r", "&#13;")


def write(contents: ExportContents) -> bytes:
    with stage(0, 0.6):
        tiers = tiers_of(contents, for_praat=False)
    listed = vocabularies.of_tiers(tiers, contents.dialogs)
    times: list[int] = []
    with stage(0.6, 1):
        body = ["\n".join(_tier_lines(tier, listed, times)) for tier in tracked(tiers)]
    spoken = [dialog for dialog in contents.dialogs if dialog.turns]
    lines = [
        *_head(tiers, spoken[0] if len(spoken) == 1 else None),
        "<TIME_ORDER>",
        *(
            f'<TIME_SLOT TIME_SLOT_ID="ts{key}" TIME_VALUE="{time}"/>'
            for key, time in sorted(enumerate(times, 1), key=lambda slot: slot[1])
        ),
        "</TIME_ORDER>",
        *body,
        *_type_lines(tiers, listed),
        *_vocabulary_lines(listed),
        "</ANNOTATION_DOCUMENT>\n",
    ]
    return b"\n".join(map(str.encode, lines))


def _constraint(tier: Tier) -> str:
    return _CONSTRAINTS.get(tier.type, "Symbolic_Association") if tier.parent else ""


def _is_aligned(tier: Tier) -> bool:
    return not _constraint(tier).startswith("Symbolic")


def _type_name(tier: Tier, listed: Mapping[str, Vocabulary]) -> str:
    vocabulary = listed.get(tier.name)
    return _xml(f"{tier.type}{vocabularies.TYPE_JOINT}{vocabulary.name}") if vocabulary else tier.type


def _tier_lines(tier: Tier, listed: Mapping[str, Vocabulary], times: list[int]) -> Iterator[str]:
    """A tier as XML. The times that it refers to are added to `times`."""
    parent = f' PARENT_REF="{_xml(tier.parent)}"' if tier.parent else ""
    participant = "" if tier.participant is None else f' PARTICIPANT="{_xml(tier.participant)}"'
    type_name = _type_name(tier, listed)
    yield f'<TIER LINGUISTIC_TYPE_REF="{type_name}"{parent}{participant} TIER_ID="{_xml(tier.name)}">'
    aligned, last = _is_aligned(tier), None
    element = "ALIGNABLE_ANNOTATION" if aligned else "REF_ANNOTATION"
    for each in tier.intervals:
        if aligned:
            times += [each.start, each.end]
            place = f'TIME_SLOT_REF1="ts{len(times) - 1}" TIME_SLOT_REF2="ts{len(times)}"'
        else:
            previous = f' PREVIOUS_ANNOTATION="{last.id}"' if last and last.parent == each.parent else ""
            place, last = f'ANNOTATION_REF="{each.parent}"{previous}', each
        yield (
            f'<ANNOTATION><{element} ANNOTATION_ID="{each.id}" {place}>'
            f"<ANNOTATION_VALUE>{_xml(each.text)}</ANNOTATION_VALUE></{element}></ANNOTATION>"
        )
    yield "</TIER>"


def _type_lines(tiers: Sequence[Tier], listed: Mapping[str, Vocabulary]) -> Iterator[str]:
    for name, tier in {_type_name(tier, listed): tier for tier in tiers}.items():
        values = f' CONTROLLED_VOCABULARY_REF="{_xml(listed[tier.name].name)}"' if tier.name in listed else ""
        constraint = f' CONSTRAINTS="{_constraint(tier)}"' if tier.parent else ""
        yield (
            f'<LINGUISTIC_TYPE{constraint}{values} GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="{name}"'
            f' TIME_ALIGNABLE="{str(_is_aligned(tier)).lower()}"/>'
        )
    if listed:
        yield '<LANGUAGE LANG_ID="und"/>'
    for constraint in dict.fromkeys(filter(None, map(_constraint, tiers))):
        yield f'<CONSTRAINT DESCRIPTION="{constraint.replace("_", " ")}" STEREOTYPE="{constraint}"/>'


def _vocabulary_lines(listed: Mapping[str, Vocabulary]) -> Iterator[str]:
    for name, values in {each.name: each.values for each in listed.values()}.items():
        yield f'<CONTROLLED_VOCABULARY CV_ID="{_xml(name)}"><DESCRIPTION LANG_REF="und"/>'
        for number, (value, description) in enumerate(values.items()):
            yield (
                f'<CV_ENTRY_ML CVE_ID="cveid{number}">'
                f'<CVE_VALUE DESCRIPTION="{_xml(description)}" LANG_REF="und">{_xml(value)}</CVE_VALUE>'
                "</CV_ENTRY_ML>"
            )
        yield "</CONTROLLED_VOCABULARY>"


def _head(tiers: Sequence[Tier], only_dialog: Dialog | None) -> list[str]:
    date = datetime.now().astimezone().isoformat(timespec="seconds")
    made_up = (f"{each.start}-{each.end}" for tier in tiers for each in tier.intervals if not each.timed)
    return [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<ANNOTATION_DOCUMENT AUTHOR="" DATE="{date}" FORMAT="3.0" VERSION="3.0"'
        ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
        ' xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">',
        '<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">',
        *([_media(only_dialog)] if only_dialog and only_dialog.recording else []),
        f'<PROPERTY NAME="lastUsedAnnotationId">{sum(len(tier.intervals) for tier in tiers)}</PROPERTY>',
        f'<PROPERTY NAME="{UNTIMED}">{" ".join(made_up)}</PROPERTY>',
        "</HEADER>",
    ]


def _media(dialog: Dialog) -> str:
    recording, origin = dialog.recording, time_origin(dialog)
    kind = mimetypes.guess_type(recording)[0] or "unknown"
    link = quote(recording if recording.startswith(("../", "/")) else f"./{recording}")
    offset = f' TIME_ORIGIN="{origin}"' if origin else ""
    return (
        f'<MEDIA_DESCRIPTOR MEDIA_URL="file:{link}" MIME_TYPE="{kind}" RELATIVE_MEDIA_URL="{link}"{offset}/>'
    )
