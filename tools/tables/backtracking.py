"""Bounds how long a matcher with no timeout can backtrack on a pattern."""

import math
from bisect import bisect_right
from typing import Final

from .java_regex import Anchor, Choice, Look, Node, Repeat, Series

MOST_WAYS: Final = 1e6
"""`re` tries that many in a few hundredths of a second."""


def safe_length(tree: Node) -> int:
    """The longest text that a search can divide among the pattern's parts in at most `MOST_WAYS` ways."""
    anchored = isinstance(tree, Series) and tree.parts[:1] == (Anchor("^"),)
    lengths = range(1, int(MOST_WAYS))
    return bisect_right(lengths, MOST_WAYS, key=lambda length: sum(_ways(tree, length)) * (1 if anchored else length))


def _ways(node: Node, length: int) -> tuple[float, float]:
    """The ways after which what follows is tried, and those within lookarounds, which nothing backtracks into."""
    match node:
        case Series(parts):
            ways, aside = 1.0, 0.0
            for each, more in (_ways(part, length) for part in parts):
                ways, aside = ways * each, aside + (more and ways * more)
            return ways, aside
        case Choice(branches):
            found = [_ways(branch, length) for branch in branches]
            return sum(each for each, _ in found), sum(more for _, more in found)
        case Look(_, body):
            return 1.0, sum(_ways(body, length))
        case Repeat(body, least, most):
            (each, more), rounds = _ways(body, length), min(most, max(least, length))
            if each > 1 and rounds * math.log(each) > math.log(MOST_WAYS):
                return math.inf, 0.0
            return (rounds - least + 1) * each**rounds, rounds and rounds * each**rounds * more
    return 1.0, 0.0
