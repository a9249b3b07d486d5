"""Builds ELAN files for tests."""

from itertools import count
from xml.sax.saxutils import escape

TYPES = {
    "top": "",
    "same": 'CONSTRAINTS="Symbolic_Association"',
    "coded": 'CONSTRAINTS="Symbolic_Association" CONTROLLED_VOCABULARY_REF="codes"',
    "parts": 'CONSTRAINTS="Symbolic_Subdivision"',
    "stretches": 'CONSTRAINTS="Time_Subdivision"',
    "inside": 'CONSTRAINTS="Included_In"',
}


def tier(name, annotations, type="top", parent="", who=""):
    """An annotation is (start, end, text) or (its parent's index, text). A slot without a time is a str."""
    return name, annotations, type, parent, who


def eaf(*tiers, media=""):
    slots, ids, lines, numbers = {}, {}, [], count(1)
    for name, annotations, type, parent, who in tiers:
        about = (f' PARENT_REF="{parent}"' if parent else "") + (f' PARTICIPANT="{who}"' if who else "")
        lines.append(f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{type}"{about}>')
        for at, (*place, text) in enumerate(annotations):
            ids[name, at] = key = f"a{next(numbers)}"
            if len(place) == 2:
                start, end = (slots.setdefault(time, f"ts{len(slots)}") for time in place)
                element, link = "ALIGNABLE", f'TIME_SLOT_REF1="{start}" TIME_SLOT_REF2="{end}"'
            else:
                element, link = "REF", f'ANNOTATION_REF="{ids[parent, place[0]]}"'
                if at and annotations[at - 1][0] == place[0]:
                    link += f' PREVIOUS_ANNOTATION="{ids[name, at - 1]}"'
            lines.append(
                f'<ANNOTATION><{element}_ANNOTATION ANNOTATION_ID="{key}" {link}>'
                f"<ANNOTATION_VALUE>{escape(text)}</ANNOTATION_VALUE></{element}_ANNOTATION></ANNOTATION>"
            )
        lines.append("</TIER>")
    times = [
        f'<TIME_SLOT TIME_SLOT_ID="{key}"' + ("/>" if isinstance(time, str) else f' TIME_VALUE="{time}"/>')
        for time, key in slots.items()
    ]
    types = [f'<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="{name}" {about}/>' for name, about in TYPES.items()]
    head = ["<ANNOTATION_DOCUMENT>", f"<HEADER>{media}</HEADER>", "<TIME_ORDER>", *times, "</TIME_ORDER>"]
    return "\n".join([*head, *lines, *types, "</ANNOTATION_DOCUMENT>"])
