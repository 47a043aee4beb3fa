"""Finds the modules of rules and records, and what each defines."""

from __future__ import annotations

import importlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Final, TypeVar

from ..model import Rule

T = TypeVar("T")

_PACKAGE: Final = __name__.rsplit(".", 2)[0]
_ROOT: Final = os.path.dirname(os.path.dirname(__file__))
_OTHER_GROUPS: Final = ("changes", "general", "live")


def _modules(package: str) -> Iterator[str]:
    for name in sorted(os.listdir(os.path.join(_ROOT, *package.split(".")))):
        if name.endswith(".py") and name != "__init__.py":
            yield f"{package}.{name[:-3]}"
        elif name.isidentifier() and name != "__pycache__":
            yield from _modules(f"{package}.{name}")


def groups() -> dict[str, list[str]]:
    """The modules of each service, and of each other folder of rules."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for module in (*_modules("rules.services"), *_modules("aws.services")):
        found[module.split(".")[2]].append(module)
    return dict(sorted(found.items())) | {name: list(_modules(f"rules.{name}")) for name in _OTHER_GROUPS}


@cache
def defined_in(module: str, sort: type[T]) -> Sequence[T]:
    """The objects of a class among the names and the `RULES` of a module of the pack, which this imports."""
    names = vars(importlib.import_module(f"{_PACKAGE}.{module}"))
    return [found for found in (*names.values(), *names.get("RULES", ())) if isinstance(found, sort)]


def rules_of(modules: Iterable[str]) -> list[Rule]:
    return [rule for module in modules if module.startswith("rules.") for rule in defined_in(module, Rule)]
