"""Makes a query for a parent tag find its children too."""

from dataclasses import replace
from typing import Any

from hualun.core.search.query import Cql, Query, Repeat, Slot, Test
from hualun.core.search.values import Value
from hualun.core.tags import Layer, TagSets


def with_descendants(query: Query, tags: TagSets) -> Query:
    """Widens each tag that the query names in full. A pattern such as `n.*` matches only tags' own names."""
    if not isinstance(query, Cql):
        return query

    def value(layer: Layer, old: Value) -> Value:
        if not old.exact:
            return old
        return old.widened(below for name in old.pieces for below in tags.descendants(layer, name))

    def widened(node: Any) -> Any:
        match node:
            case Test("pos" | "sem" as layer):
                return replace(node, value=value("pos" if layer == "pos" else "sem", node.value))
            case Slot():
                return replace(node, condition=widened(node.condition))
            case Repeat():
                return replace(node, part=widened(node.part))
            case Test():
                return node
        return replace(node, parts=tuple(map(widened, node.parts)))

    return replace(query, pattern=widened(query.pattern), label=query.label and value("phrase", query.label))
