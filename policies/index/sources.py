"""Finds the modules of rules and records, and what each defines."""

from __future__ import annotations

import importlib
import os
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final, TypeVar

from ..model import Rule

T = TypeVar("T")

PACKAGE: Final = __name__.rsplit(".", 2)[0]
RECORDS: Final = "aws.services"
_ROOT: Final = os.path.dirname(os.path.dirname(__file__))
_OTHER_GROUPS: Final = ("changes", "general", "live")


def _modules(package: str) -> dict[str, int]:
    """Each module under a package, with the size of its file."""
    found = {}
    for entry in os.scandir(os.path.join(_ROOT, *package.split("."))):
        name = entry.name
        if name.endswith(".py") and name != "__init__.py":
            found[f"{package}.{name[:-3]}"] = entry.stat().st_size
        elif name.isidentifier() and name != "__pycache__":
            found |= _modules(f"{package}.{name}")
    return dict(sorted(found.items()))


def groups() -> dict[str, dict[str, int]]:
    """The modules of each service, and of each other folder of rules, with their sizes."""
    found: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for module, size in (_modules("rules.services") | _modules(RECORDS)).items():
        found[module.split(".")[2]][module] = size
    return dict(sorted(found.items())) | {name: _modules(f"rules.{name}") for name in _OTHER_GROUPS}


def checksums() -> dict[str, int]:
    """Of each group's names and sizes. Reading the modules would cost each preview more than the rest of the index."""
    return {group: zlib.crc32(repr(modules).encode()) for group, modules in groups().items()}


@cache
def defined_in(module: str, sort: type[T]) -> Sequence[T]:
    """The objects of a class among the names and the `RULES` of a module of the pack, which this imports."""
    names = vars(importlib.import_module(f"{PACKAGE}.{module}"))
    return [found for found in (*names.values(), *names.get("RULES", ())) if isinstance(found, sort)]


def rules_of(modules: Iterable[str]) -> list[Rule]:
    return [rule for module in modules if module.startswith("rules.") for rule in defined_in(module, Rule)]
