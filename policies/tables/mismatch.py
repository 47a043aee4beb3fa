"""Finds the part of a text at which it stops fitting a pattern, and puts that into words.

A pattern that is one repeated class also has that class as `alphabet`. One with lookarounds has `shape`, which is the
pattern without them, and `bans`, which find what its negative lookarounds forbid.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits, punctuation
from typing import Any, Final, NamedTuple

from ..model.text import listing, quote
from .patterns import TIMEOUT_SECONDS, Pattern, compiled

PRINTABLE: Final = ascii_letters + digits + punctuation + " "
LONGEST_HINT: Final = 16
SECONDS_FOR_A_TRIAL: Final = TIMEOUT_SECONDS / 25
RUNS: Final = {
    "a letter": ascii_letters,
    "a lower-case letter": ascii_lowercase,
    "a capital": ascii_uppercase,
    "a digit": digits,
    '"a" to "f"': "abcdef",
    '"A" to "F"': "ABCDEF",
}


class Mismatch(NamedTuple):
    kind: str
    """`stray`, a character that is allowed nowhere; `banned`, a part; `misplaced`, a character; or `unfinished`."""
    position: int
    part: str
    """What the text has there."""
    expected: tuple[str, ...] = ()
    """What could stand there: single characters, or one longer text. None can if the text has to end."""


def mismatch(patterns: Sequence[Pattern], text: str) -> tuple[Pattern, Mismatch | None]:
    """Of the patterns that a text fails, the one that it follows furthest, and how it fails if that can be told."""
    found = []
    for pattern in patterns:
        with suppress(TimeoutError):
            if each := _mismatch(pattern, text):
                found.append((pattern, each))
    return max(found, key=lambda pair: pair[1].position, default=(patterns[-1], None))


def _mismatch(pattern: Pattern, text: str) -> Mismatch | None:
    if "alphabet" in pattern:
        stray = compiled(f"[^{pattern['alphabet']}]").search(text)
        return Mismatch("stray", stray.start(), stray[0]) if stray else None
    shape = compiled(pattern.get("shape", pattern["unicode"]))
    if shape.search(text, timeout=TIMEOUT_SECONDS):
        bans = (compiled(ban).search(text, timeout=TIMEOUT_SECONDS) for ban in pattern.get("bans", ()))
        return next((Mismatch("banned", found.start(), found[0]) for found in bans if found and found[0]), None)
    # An unanchored pattern may begin anywhere, so no one place is at fault.
    if shape.search("\0", pos=1, partial=True):
        return None
    end = bisect_left(range(1, len(text) + 1), True, key=lambda length: not _can_go_on(shape, text[:length]))
    return Mismatch("misplaced" if text[end:] else "unfinished", end, text[end : end + 1], _expected(shape, text[:end]))


def _can_go_on(shape: Any, start: str) -> bool:
    return shape.match(start, partial=True, timeout=SECONDS_FOR_A_TRIAL) is not None


def _expected(shape: Any, start: str) -> tuple[str, ...]:
    forced = ""
    while True:
        choices = tuple(each for each in PRINTABLE if _can_go_on(shape, start + forced + each))
        if len(choices) != 1 or len(forced) == LONGEST_HINT or shape.match(start + forced, timeout=TIMEOUT_SECONDS):
            return (forced,) if forced else choices
        forced += choices[0]


def explained(found: Mismatch, pattern: str) -> tuple[str, str]:
    """The problem and the fix."""
    if found.kind == "stray":
        return f"holds {_character(found.part)}, which {pattern} does not allow", "Remove or replace that character"
    place = f"at character {found.position + 1}" if found.position else "at its start"
    if found.kind == "banned":
        return f"has {quote(found.part)} {place}, which {pattern} forbids", "Remove or replace that part"
    wanted = f"takes {_choices(found.expected)}" if found.expected else "takes no more"
    if found.kind == "unfinished":
        return f"ends too soon for {pattern}, which next {wanted}", "Complete it, or change its end"
    return f"has {_character(found.part)} {place}, where {pattern} {wanted}", "Change it there"


def _choices(expected: tuple[str, ...]) -> str:
    left, words = set(expected), []
    for name, members in RUNS.items():
        if left.issuperset(members):
            words.append(name)
            left -= set(members)
    if len(left) > len(PRINTABLE) // 5 and words:
        return "another character"
    return listing([*words, *map(quote, sorted(left))], most=8, joiner="or")


def _character(character: str) -> str:
    return quote(character) + ("" if character.isascii() else f" (U+{ord(character):04X})")
