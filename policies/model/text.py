"""Users' text, made fit to stand in a message."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Final

# Control characters, line and direction marks, lone surrogates, and the engine's own colour markup.
_UNSAFE: Final = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|(?<=<\{)%|(?<=#)#(?=\[|vso\[)"


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quote(text: str, limit: int = 60) -> str:
    """`text` in double quotes, cut short."""
    return json.dumps(shorten(text, limit), ensure_ascii=False)


def listing(words: Iterable[object], most: int = 5, joiner: str = "and") -> str:
    """`a, b and c`; past `most` words, the rest are counted."""
    texts = [str(word) for word in words]
    if len(texts) > most:
        texts = [*texts[:most], f"{len(texts) - most} more"]
    return f"{', '.join(texts[:-1])} {joiner} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def counted(number: int, noun: str) -> str:
    """`1 stack`, `1,200 stacks`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def shell_word(text: str) -> str:
    """`text` as one argument of a command that a message suggests."""
    import shlex  # Rarely needed, and start-up is paid on every preview.

    return shlex.quote(text)


def inert(text: str) -> str:
    """One line that no terminal, engine or CI log reads as an instruction."""
    return re.sub(_UNSAFE, lambda match: f"\\u{ord(match[0]):04x}", text)
