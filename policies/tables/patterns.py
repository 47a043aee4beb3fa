"""Matches a value against one of AWS's patterns, as the generator translated it.

- `unicode` is the pattern for `regex`, which has a timeout and Unicode's classes, and takes 10 ms to import.
- `ascii` is the same for `re`, on ASCII text of at most `safe` characters, where it cannot backtrack for long.
"""

import re
from functools import cache
from typing import Any, Final

Pattern = dict[str, Any]

TIMEOUT_SECONDS: Final = 0.05

_plain = cache(re.compile)


def matches(pattern: Pattern, text: str) -> bool:
    """Raises TimeoutError if the match takes longer than `TIMEOUT_SECONDS`."""
    if len(text) <= pattern.get("safe", -1) and text.isascii():
        return _plain(pattern["ascii"]).search(text) is not None
    return compiled(pattern["unicode"]).search(text, timeout=TIMEOUT_SECONDS) is not None


@cache
def compiled(source: str) -> Any:
    import regex

    return regex.compile(source, regex.V1)
