"""ELAN's controlled vocabularies, which a dialog keeps so that its tiers go out with them."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from hualun.core.formats.tiers.tier import Tier
from hualun.core.formats.tiers.tier_names import layer_type
from hualun.core.formats.tiers.tier_source import TierSource, Vocabulary
from hualun.core.turns import Dialog

TYPE_JOINT = ": "
"""A vocabulary belongs to a tier type, so each needs its own, as in `label layer: acts`."""


def read(root: Element) -> dict[str, Vocabulary]:
    """The vocabulary of each tier that has one, by the tier's name."""
    listed = {
        each.get("CV_ID"): Vocabulary(
            each.get("CV_ID", ""),
            {
                entry.text: entry.get("DESCRIPTION", "")
                for entry in (*each.iterfind("CV_ENTRY"), *each.iterfind("CV_ENTRY_ML/CVE_VALUE[1]"))
                if entry.text
            },
        )
        for each in root.iterfind("CONTROLLED_VOCABULARY")
    }
    of_types = {
        each.get("LINGUISTIC_TYPE_ID"): listed.get(each.get("CONTROLLED_VOCABULARY_REF", ""))
        for each in root.iterfind("LINGUISTIC_TYPE")
    }
    return {
        tier.get("TIER_ID", ""): vocabulary
        for tier in root.iterfind("TIER")
        if (vocabulary := of_types.get(tier.get("LINGUISTIC_TYPE_REF")))
    }


def of_tiers(tiers: Iterable[Tier], dialogs: Iterable[Dialog]) -> dict[str, Vocabulary]:
    """The vocabularies of the tiers to be written, with the values that have come into use since."""
    names: dict[str, str] = {}
    merged: dict[str, Vocabulary] = {}
    for dialog in dialogs:
        for tier_name, kept in TierSource.of(dialog).vocabularies.items():
            names.setdefault(tier_name, kept.name)
            merged.setdefault(kept.name, kept).values.update(kept.values)
    found = {}
    for tier in tiers:
        if tier.name in names and tier.type != layer_type("span"):  # whose values go out as JSON
            found[tier.name] = vocabulary = merged[names[tier.name]]
            for interval in tier.intervals:
                vocabulary.values.setdefault(interval.text, "")
    return found
