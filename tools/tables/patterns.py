"""Turns one of AWS's patterns into the record that `policies.tables.patterns` matches with."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, product, takewhile
from typing import Final

from policies.tables.patterns import Pattern

from .backtracking import safe_length
from .java_regex import (
    ANYTHING,
    Anchor,
    Character,
    Choice,
    Look,
    Node,
    Repeat,
    Series,
    UnsupportedPatternError,
    escape,
    parse,
)

ANY_TEXT: Final = Repeat(Character(ANYTHING), 0, math.inf)
SHORTEST_WORTH_A_SPELLING: Final = 32


@dataclass(frozen=True)
class Translation:
    record: Pattern | None
    """None for a pattern that says nothing beyond a length, and for a list of words."""
    least: int = 0
    most: float = math.inf
    """The length that a pattern of the form `[...]{least,most}` implies."""
    words: tuple[str, ...] = ()
    """What a pattern such as `ON|OFF` lists. AWS adds to such lists, so they count as enums."""


@cache
def translate(pattern: str, whole: bool = False) -> Translation | None:
    """None if it cannot be translated. JSON Schema searches for a pattern; AWS's APIs match the `whole` value."""
    try:
        return _translate(pattern, whole)
    except UnsupportedPatternError:
        return None


def core(pattern: str) -> str:
    """The pattern without its anchors, for telling whether two sources state the same one."""
    return pattern.removeprefix("^").removesuffix("$")


def _translate(pattern: str, whole: bool) -> Translation:
    tree, ignore_case = parse(pattern)
    parts = list(tree.parts) if isinstance(tree, Series) else [tree]
    starts, ends = parts[:1] == [Anchor("^")], parts[-1:] == [Anchor("$")]
    parts = parts[starts : len(parts) - ends]
    # A lone class, or a pattern anchored at one end, was written to be searched for.
    if whole and starts == ends and not isinstance(tree, Character) and not _half_anchored(tree):
        starts = ends = True
        tree = Series((Anchor("^"), *parts, Anchor("$")))
    if _always(tree, "^") or _always(tree, "$"):
        return Translation(None)
    if (words := _words(tree)) and ((starts and ends) or (isinstance(tree, Choice) and not _half_anchored(tree))):
        return Translation(None, words=tuple(sorted(set(words))))
    match parts:
        case [Repeat(Character() as member, least, most)] if starts and ends and not ignore_case:
            if len(member.ascii) == 128:
                return Translation(None, least, most)
            # Where Java searches for a pattern that ends in `$`, the text may end in one line break.
            run = Series((Anchor("^"), Repeat(member, 0, math.inf), Anchor(r"\Z" if whole else "$")))
            spellings = {"alphabet": member.source, "unicode": _spell(run), **_for_re(run)}
            return Translation({"source": pattern, **spellings}, least, most)
    flags = "(?i)" * ignore_case
    record: Pattern = {"source": pattern, "unicode": flags + _spell(tree), **({} if ignore_case else _for_re(tree))}
    if (shape := _without_looks(tree)) != tree:
        record |= {"shape": flags + _spell(shape), "bans": [flags + ban for ban in _bans(parts)] if starts else []}
    return Translation(record)


def _always(node: Node, anchor: str) -> bool:
    """Whether a node matches nothing at one end of any text, so that a search for it cannot fail."""
    match node:
        case Series(parts):
            return all(_always(part, anchor) for part in parts)
        case Choice(branches):
            return any(_always(branch, anchor) for branch in branches)
        case Repeat(body, least):
            return least == 0 or _always(body, anchor)
    return node == Anchor(anchor)


def _words(node: Node) -> list[str]:
    """Every text that a node spells out; none if it has a class or a repeat. A bare dot is taken as a dot."""
    match node:
        case Anchor():
            return [""]
        case Character(source):
            return ["."] if source == ANYTHING else list(node.ascii) if len(node.ascii) == 1 else []
        case Repeat(body, 0, 1):
            return ["", *words] if (words := _words(body)) else []
        case Choice(branches):
            each = [_words(branch) for branch in branches]
            return [word for words in each for word in words] if all(each) else []
        case Series(parts):
            return ["".join(pieces) for pieces in product(*map(_words, parts))]
    return []


def _half_anchored(tree: Node) -> bool:
    """Whether some branch, as in `^a|^b`, is anchored at one end only."""
    branches = [each.parts for each in getattr(tree, "branches", ()) if isinstance(each, Series)]
    return any((parts[:1] == (Anchor("^"),)) != (parts[-1:] == (Anchor("$"),)) for parts in branches)


def _without_looks(node: Node) -> Node:
    match node:
        case Look():
            return Series(())
        case Series(parts):
            return Series(tuple(map(_without_looks, parts)))
        case Choice(branches):
            return Choice(tuple(map(_without_looks, branches)))
        case Repeat(body, least, most):
            return Repeat(_without_looks(body), least, most)
    return node


def _bans(parts: Sequence[Node]) -> Iterator[str]:
    """What the negative lookaheads at the start of a pattern forbid, and the lookbehinds at its end."""
    for look in takewhile(lambda part: isinstance(part, Look), parts):
        if isinstance(look, Look) and look.opening == "(?!":
            for branch in look.body.branches if isinstance(look.body, Choice) else (look.body,):
                inner = list(branch.parts) if isinstance(branch, Series) else [branch]
                inner = inner[inner[:1] == [Anchor("^")] : len(inner) - (inner[-1:] == [ANY_TEXT])]
                yield _spell(Series(tuple(inner[1:] if inner[:1] == [ANY_TEXT] else [Anchor("^"), *inner])))
    for look in takewhile(lambda part: isinstance(part, Look), reversed(parts)):
        if isinstance(look, Look) and look.opening == "(?<!":
            yield _spell(look.body) + "$"


def _for_re(tree: Node) -> Pattern:
    """The spelling for ASCII text, unless `re` cannot take it or could backtrack for long on an everyday value."""
    source, safe = _spell(tree, _ascii_class), safe_length(tree)
    try:
        re.compile(source)
    except re.error:  # It takes no lookbehind of varying width.
        return {}
    return {"ascii": source, "safe": safe} if safe >= SHORTEST_WORTH_A_SPELLING else {}


def _unicode_class(character: Character) -> str:
    lone = re.fullmatch(r"\[\\?([ -~])\]", character.source)
    return re.escape(lone[1]) if lone else character.source


def _ascii_class(character: Character) -> str:
    members = sorted(character.ascii)
    if len(members) == 1:
        return re.escape(members[0])
    runs = ([each for _, each in run] for _, run in groupby(enumerate(members), lambda pair: ord(pair[1]) - pair[0]))
    ranges = "".join(escape(run[0]) + f"-{escape(run[-1])}" * (len(run) > 1) for run in runs)
    return f"[{ranges}]" if ranges else r"[^\x00-\x7f]"


def _spell(node: Node, spell_class: Callable[[Character], str] = _unicode_class) -> str:
    match node:
        case Character():
            return spell_class(node)
        case Anchor(source):
            return source
        case Look(opening, body):
            return f"{opening}{_spell(body, spell_class)})"
        case Series(parts):
            return "".join(_spell(part, spell_class) for part in parts)
        case Choice(branches):
            return f"(?:{'|'.join(_spell(branch, spell_class) for branch in branches)})"
        case Repeat(body, least, most):
            text = _spell(body, spell_class)
            bounds = f"{{{least},{'' if most == math.inf else most}}}"
            bounds = {"{0,}": "*", "{1,}": "+", "{0,1}": "?"}.get(bounds, bounds)
            return (text if isinstance(body, Character | Choice) else f"(?:{text})") + bounds
