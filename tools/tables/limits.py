"""Weighs what the sources say about one value: the looser limit wins, and only a trusted one may block."""

import re
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, Final, NamedTuple

from policies.tables.patterns import Pattern

from . import formats
from .patterns import core, translate
from .view import BOUNDS, View, loosest

MOST_ENUM_VALUES: Final = 60
"""Longer lists are catalogues of instance types, regions and the like, which grow every month."""
NO_LIMIT: Final = 2**31 - 1
"""A bound this large only restates the width of an integer."""
ESCAPED_TWICE: Final = re.compile(r"(?<!\\)\\\\[dpsuwDSW+.]")
"""Some API models have a pattern as it would stand in a Java string. What the service makes of it cannot be told."""
LEAST_SIZES: Final = ("minLength", "minItems", "minProperties")


class Sources(NamedTuple):
    schema: View
    """The CloudFormation schema, with cfn-lint's patches."""
    api: View
    published: View = View()
    """The CloudFormation schema without patches. Cloud Control enforces it, so it is empty for pulumi-aws."""

    def holding(self, kind: str) -> "Sources":
        return Sources(*(view.holding(kind) for view in self))

    def field(self, name: str) -> "Sources":
        return Sources(*(view.field(name) for view in self))

    @property
    def element(self) -> "Sources":
        return Sources(*(view.element for view in self))

    @property
    def key(self) -> "Sources":
        return Sources(*(view.key for view in self))


@dataclass(eq=False)
class Node:
    """The limits on a value, and the nodes of what it holds. Nodes may form cycles."""

    limits: dict[str, Any] = field(default_factory=dict)
    advice: set[str] = field(default_factory=set)
    """The limits that never block."""
    children: dict[str, "Node"] = field(default_factory=dict)
    """By property name; `*` for the members of a list or map, and `#` for a map's keys."""

    def add(self, keyword: str, value: object, trusted: bool) -> None:
        self.limits[keyword] = value
        if not trusted:
            self.advice.add(keyword)

    def at(self, place: str) -> "Node":
        """The node at a dotted path, or an empty one."""
        return reduce(lambda node, step: node.children.get(step) or Node(), place.split("."), self)

    def grow(self, place: str) -> "Node":
        """The node at a dotted path, which is added if it is missing."""
        return reduce(lambda node, step: node.children.setdefault(step, Node()), place.split("."), self)


def weigh(kind: str, sources: Sources, *, reviewed: bool) -> Node:
    """The limits on a value of a kind. The API alone can block only where its mapping has been `reviewed`."""
    node = Node()
    for keyword in BOUNDS.get(kind, ()):
        _weigh_bound(node, keyword, sources, reviewed)
    if kind == "string":
        if not (sources.schema.bound("maxLength") or sources.api.bound("maxLength", whole=True)) and (
            documented := sources.api.bound("documentedMaxLength")
        ):
            node.add("maxLength", documented, trusted=False)
        _weigh_pattern(node, sources, reviewed)
        if "pattern" not in node.limits and (form := formats.PATTERNS.get(sources.schema.agreed("format"))):
            node.add("pattern", _records([form], whole=False), trusted=False)
        _weigh_enum(node, sources, reviewed)
    elif kind == "number":
        for keyword in set(BOUNDS[kind]) - node.limits.keys():
            documented = sources.api.bound(f"{keyword}InProse")
            # pulumi-aws gives 0 and -1 a meaning of their own.
            if documented is not None and sources.api.bound(keyword) is None and not (reviewed and documented <= 1):
                node.add(keyword, documented, trusted=False)
    elif kind == "list" and not reviewed and sources.schema.agreed("uniqueItems"):
        node.add("uniqueItems", True, trusted=bool(sources.published.agreed("uniqueItems")))
    return node


def _weigh_bound(node: Node, keyword: str, sources: Sources, reviewed: bool) -> None:
    schema, api = sources.schema.bound(keyword), sources.api.bound(keyword, whole=True)
    stated = [value for value in (schema, api) if value is not None]
    if not stated:
        return
    limit = loosest(keyword, stated)
    # pulumi-aws takes an empty value as unset, so it never meets a least size of one.
    if abs(limit) >= NO_LIMIT or (keyword in LEAST_SIZES and limit <= (1 if reviewed else 0)):
        return
    published = sources.published.bound(keyword)
    enforced = published is not None and loosest(keyword, [published, limit]) == limit
    forbids_empty = limit == 1 and keyword in LEAST_SIZES
    if schema is None and not reviewed:
        # The request's parameter is known only by its name.
        if not forbids_empty and keyword not in BOUNDS["list"] + BOUNDS["map"]:
            node.add(keyword, int(limit) if limit == int(limit) else limit, trusted=False)
        return
    # Programs pass empty lists freely, and a resource handler commonly leaves them out.
    if forbids_empty and sources.published and not enforced and (keyword != "minLength" or api is None):
        return
    # It may also spread a long list over several calls.
    handler_may_mend = not reviewed and (forbids_empty or keyword.endswith(("Items", "Properties")))
    trusted = enforced or (api is not None and not handler_may_mend)
    node.add(keyword, int(limit) if limit == int(limit) else limit, trusted)


def _weigh_pattern(node: Node, sources: Sources, reviewed: bool) -> None:
    schema, api = sources.schema.patterns, sources.api.patterns
    if any(map(ESCAPED_TWICE.search, api)):
        api = []
    by_schema, by_api = _records(schema, whole=False), _records(api, whole=True)
    if by_schema is None or by_api is None:
        return
    enforced = bool(sources.published.patterns) and set(sources.published.patterns) <= set(schema)
    trusted = enforced or bool(by_api)
    if list(map(core, schema)) == list(map(core, api)) and by_api:
        # The same pattern twice, which the API matches against the whole value and the schema only searches for.
        if reviewed or schema == [f"^{api[0]}$"] or all("alphabet" in record for record in by_schema or [{}]):
            by_schema = by_api
        elif all("alphabet" in record for record in by_api):
            by_schema, trusted = by_api, False
        else:
            by_api = by_schema
    if by_schema or by_api:
        distinct = {record.get("alphabet", record["unicode"]): record for record in by_schema + by_api}
        node.add("pattern", list(distinct.values()), trusted and (reviewed or bool(by_schema)))


def _records(patterns: list[str], whole: bool) -> list[Pattern] | None:
    """Empty if the source lets any text through; None if what it allows cannot be told."""
    readings = [translate(pattern, whole) for pattern in patterns]
    if not all(readings):
        return None
    records = [reading.record for reading in readings if reading and reading.record]
    return records if len(records) == len(readings) else []


def _weigh_enum(node: Node, sources: Sources, reviewed: bool) -> None:
    values = sorted({*sources.schema.enum, *sources.api.enum})
    if (sources.api.enum if reviewed else values) and len(values) <= MOST_ENUM_VALUES:
        # Many APIs ignore letter case, and only the schemas say which.
        exact = not reviewed and sources.schema.enum and not sources.schema.ignores_case
        node.add("enum" if exact else "enumAnyCase", values, trusted=False)
