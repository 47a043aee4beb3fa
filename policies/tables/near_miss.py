"""Tells a slip of the keyboard from a value that AWS has added since the tables were built."""

from collections.abc import Sequence
from typing import Final

SHORTEST: Final = 6
"""Shorter words that differ in one letter are often both real, as with HTTP and HTTPS."""

_SEPARATORS: Final = str.maketrans("", "", "-_ ")
_SWITCHES: Final = (
    {"enabled", "enable", "active", "on", "true", "yes"},
    {"disabled", "disable", "inactive", "suspended", "off", "false", "no"},
)
"""The words for on and for off, of which each service has chosen its own."""


def near_miss(text: str, known: Sequence[str], any_case: bool) -> str | None:
    """The known value that `text` was probably meant to be."""
    lower = text.lower()
    if text in known or (any_case and lower in map(str.lower, known)):
        return None
    folded = {value.lower().translate(_SEPARATORS): value for value in known}
    word = lower.translate(_SEPARATORS)
    if word in folded:
        return folded[word]
    side = next((side for side in _SWITCHES if word in side), None)
    if side and len(folded) == 2 and all(each & folded.keys() for each in _SWITCHES):
        return folded[min(side & folded.keys())]
    # Values with digits come in series, such as python3.13 and m7g.large, whose next member is one edit away.
    if len(word) < SHORTEST or not word.isalpha():
        return None
    return next((value for other, value in folded.items() if other.isalpha() and _one_edit_apart(word, other)), None)


def _one_edit_apart(one: str, other: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    if abs(len(one) - len(other)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    one, other = one[same:], other[same:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
