"""Holds a resource's inputs against the limits of its type. It walks the inputs that are there, not the schema.

A row has `nodes`, the root first, and `patterns`. A node has JSON Schema's keywords, the `advice` list of those that
never block, and `in`: the index of the node for each property, for members (`*`) and for a map's keys (`#`). Its
`clauses` and `advisedClauses` are the formulas of clauses.py.
"""

from functools import cache
from typing import Any, Final, NamedTuple

from ..model.paths import Key as Step
from ..model.raw import DYNAMIC_REFERENCE, MAX_DEPTH, Raw, Unknown, unwrap
from .near_miss import near_miss
from .patterns import matches
from .store import row

Node = dict[str, Any]

PROVIDERS: Final = ("aws-native", "aws")
UNSET_IN_CLASSIC: Final[tuple[Raw, ...]] = ("", 0, -1, [], {})
"""pulumi-aws sends nothing for these, or gives them a meaning of its own."""


class Key(str):
    """A step that is a map's key, and so is the user's text, where other steps are the schema's names."""


class Fault(NamedTuple):
    keyword: str
    steps: tuple[Step, ...]
    limit: Any
    """The bound; the patterns, of which one must match; the missing name; the value that was probably meant; the
    earlier member's position, and the names that must differ; or a clause's breach."""
    advice: bool
    in_key: bool
    """The fault is in the last step, a map's key, and not in the value under it."""


def faults(token: str, inputs: Raw) -> list[Fault]:
    """At most one fault for each text or number."""
    table = _table(token)
    if not table or not table["nodes"]:
        return []
    walk = _Walk(table, classic=token.startswith("aws:"))
    walk.visit(inputs, 0, ())
    return walk.found


def _identity(raw: Raw, depth: int = 0) -> object:
    """Equal for values that are known to be equal."""
    raw = unwrap(raw)
    if raw is None or type(raw) is Unknown or depth > MAX_DEPTH:
        return object()
    if type(raw) is dict:
        return frozenset((key, _identity(each, depth + 1)) for key, each in raw.items() if each is not None)
    return tuple(_identity(each, depth + 1) for each in raw) if type(raw) is list else raw


@cache
def _table(token: str) -> Any:
    provider = token.partition(":")[0]
    return row(provider, token) if provider in PROVIDERS else None


class _Walk:
    __slots__ = ("classic", "found", "nodes", "patterns", "timed_out")

    def __init__(self, table: dict[str, Any], classic: bool) -> None:
        self.nodes, self.patterns, self.classic = table["nodes"], table["patterns"], classic
        self.found: list[Fault] = []
        self.timed_out = False

    def visit(self, raw: Raw, index: int, steps: tuple[Step, ...]) -> None:
        raw = unwrap(raw)
        if (self.classic and raw in UNSET_IN_CLASSIC) or len(steps) > MAX_DEPTH:
            return
        kind, node = type(raw), self.nodes[index]
        if kind is str:
            self.text(raw, node, steps)
        elif kind is dict:
            self.mapping(raw, node, steps)
        elif kind is list:
            self.sequence(raw, node, steps)
        elif kind is float or kind is int:
            if "minimum" in node and raw < node["minimum"]:
                self.report("minimum", node, steps)
            elif "maximum" in node and raw > node["maximum"]:
                self.report("maximum", node, steps)
        for keyword in ("clauses", "advisedClauses"):
            for clause in node.get(keyword, ()):
                from .breaches import breaches  # Few types have clauses.

                for breach in breaches(clause, raw):
                    advice = keyword != "clauses" or not breach.sure or keyword in node.get("advice", ())
                    self.found.append(Fault("clause", (*steps, *breach.steps), breach, advice, False))

    def text(self, text: str, node: Node, steps: tuple[Step, ...], in_key: bool = False) -> None:
        if DYNAMIC_REFERENCE in text:
            return
        # AWS counts characters, UTF-16 units or bytes. The first gives the least length and the last the greatest.
        size, least = len(text), node.get("minLength", 0)
        if size > node.get("maxLength", size):
            self.report("maxLength", node, steps, in_key=in_key)
        elif size < least and len(text.encode(errors="replace")) < least:
            self.report("minLength", node, steps, in_key=in_key)
        elif "pattern" in node and not self.fits(text, node["pattern"]):
            # A resource handler may leave an empty text out.
            doubtful = "pattern" in node.get("advice", ())
            if text or not doubtful:
                patterns = [self.patterns[at] for at in node["pattern"]]
                self.found.append(Fault("pattern", steps, patterns, doubtful or not text, in_key))
        elif (known := node.get("enum") or node.get("enumAnyCase")) and (
            meant := near_miss(text, known, any_case="enum" not in node)
        ):
            self.found.append(Fault("enum", steps, meant, True, in_key))

    def fits(self, text: str, indexes: list[int]) -> bool:
        """After one match has run out of time, every text of the resource fits."""
        try:
            for index in indexes:
                if self.timed_out or matches(self.patterns[index], text):
                    return True
        except TimeoutError:
            self.timed_out = True
            return True
        # The models describe the commercial partition, and many spell out `arn:aws:` and the form of its regions.
        return text.startswith("arn:aws-")

    def sequence(self, items: list[Raw], node: Node, steps: tuple[Step, ...]) -> None:
        if len(items) < node.get("minItems", 0):
            self.report("minItems", node, steps)
        elif len(items) > node.get("maxItems", len(items)) and self.sent(items) > node["maxItems"]:
            self.report("maxItems", node, steps)
        if len(items) > 1 and ("uniqueItems" in node or "uniqueKeys" in node):
            self.repeats(items, node, steps)
        member = node["in"].get("*") if "in" in node else None
        if member is not None:
            for position, item in enumerate(items):
                self.visit(item, member, (*steps, position))

    def repeats(self, items: list[Raw], node: Node, steps: tuple[Step, ...]) -> None:
        names = node.get("uniqueKeys", ())
        whole: dict[object, int] = {}
        keyed: dict[object, int] = {}
        for position, item in enumerate(map(unwrap, items)):
            if "uniqueItems" in node and (first := whole.setdefault(_identity(item), position)) < position:
                self.report("uniqueItems", node, (*steps, position), (first, ()))
            elif names and type(item) is dict:
                first = keyed.setdefault(_identity([item.get(name) for name in names]), position)
                if first < position:
                    self.report("uniqueKeys", node, (*steps, position, names[0]), (first, names))

    def sent(self, items: list[Raw]) -> int:
        """How many members reach AWS. Many of pulumi-aws's lists are sets, which send a repeated text once."""
        given = [item for item in map(unwrap, items) if item is not None]
        return len({item if self.classic and type(item) is str else at for at, item in enumerate(given)})

    def mapping(self, entries: dict[str, Raw], node: Node, steps: tuple[Step, ...]) -> None:
        children = node.get("in", {})
        for name in node.get("required", ()):
            if entries.get(name) is None:
                self.report("required", node, steps, name)
        if "*" in children or "#" in children or "minProperties" in node or "maxProperties" in node:
            self.map(entries, node, steps)
            return
        # Of many blocks that are switched off, pulumi-aws sends only the switch.
        if self.classic and steps and unwrap(entries.get("enabled")) is False:
            return
        for name, raw in entries.items():
            if name in children:
                self.visit(raw, children[name], (*steps, name))

    def map(self, entries: dict[str, Raw], node: Node, steps: tuple[Step, ...]) -> None:
        # pulumi-aws leaves AWS's own tags alone, and its bridge keeps notes under `__defaults`.
        unsent = ("aws:", "__defaults") if self.classic else ()
        keys = [key for key, raw in entries.items() if raw is not None and not key.startswith(unsent)]
        if len(keys) < node.get("minProperties", 0):
            self.report("minProperties", node, steps)
        elif len(keys) > node.get("maxProperties", len(keys)):
            self.report("maxProperties", node, steps)
        children = node.get("in", {})
        for key in keys:
            if "#" in children:
                self.text(key, self.nodes[children["#"]], (*steps, Key(key)), in_key=True)
            if "*" in children:
                self.visit(entries[key], children["*"], (*steps, Key(key)))

    def report(
        self, keyword: str, node: Node, steps: tuple[Step, ...], limit: Any = None, in_key: bool = False
    ) -> None:
        advice = keyword in node.get("advice", ())
        self.found.append(Fault(keyword, steps, node[keyword] if limit is None else limit, advice, in_key))
