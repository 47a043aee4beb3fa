"""What the pack must know of its rules and records before it imports them.

Importing them all would cost each preview some tenths of a second, and seconds on a fresh runner with no bytecode.
`make docs` writes the two files, and a test fails when they are out of date.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final

from ..model import Level, On, Outcome, Rule
from .sources import rules_of

POLICIES: Final = Path(__file__).with_name("policies.json")
"""The type tokens that end in `*`, and a row for each policy."""
TYPES: Final = Path(__file__).with_name("types.jsonl")
"""Lines of `[token, the module of its record, {a module of rules: the steps that they apply to}]`."""

_policies = cache(lambda: json.loads(POLICIES.read_bytes()))
_types = cache(TYPES.read_bytes)


@cache
def _traits(outcome: str, level: str, on: int) -> tuple[Outcome, Level, On]:
    return Outcome[outcome], Level[level], On(on)


def policies() -> list[Rule]:
    """What the engine must know of each policy. No rule is imported."""
    found = []
    for id, service, outcome, level, graph, on, doc, source in _policies()["policies"]:
        outcome, level, on = _traits(outcome, level, on)
        found.append(Rule(id, outcome, doc, (), None, level, source, graph=graph, on=on, service=service))
    return found


@cache
def _type(token: str) -> tuple[str | None, dict[str, int]]:
    """A token's line, which is all of that file that gets parsed."""
    lines = _types()
    start = lines.find(f"[{json.dumps(token)},".encode())
    _, record, steps = json.loads(lines[start : lines.index(b"\n", start)]) if start >= 0 else (token, None, {})
    return record, steps


@cache
def checks_for(token: str, steps: On, *, live: bool = False) -> Sequence[Rule]:
    """The built-in rules for any of these steps of a type, either those that ask AWS or the others.

    This imports their modules, and no other.
    """
    keys = {token, *(key for key in _policies()["wildcards"] if token.startswith(key[:-1]))}
    bits = steps.value  # Arithmetic on flags is slow.
    modules = {module for key in keys for module, on in _type(key)[1].items() if on & bits}
    wanted = sorted(module for module in modules if module.startswith("rules.live.") == live)
    return [rule for rule in rules_of(wanted) if rule.on._value_ & bits and not keys.isdisjoint(rule.types)]


def module_of_object(token: str) -> str | None:
    """The module that has this type's record."""
    return _type(token)[0]
