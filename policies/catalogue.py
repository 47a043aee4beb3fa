"""Every policy that the pack ships."""

from __future__ import annotations

from . import index, rules  # noqa: F401 (a tool that preloads the rules finds them by their package)
from .analyzer.notices import NOTICES
from .index import sources
from .model import Rule


def catalogue() -> dict[str, list[Rule]]:
    """Every rule in full, by service or other group. This imports them all."""
    found = {group: sources.rules_of(modules) for group, modules in sources.groups().items()}
    return {"pack": list(NOTICES)} | {group: members for group, members in found.items() if members}


def all_rules() -> list[Rule]:
    """One description of each policy, without its checks, which load when their types appear."""
    return [*NOTICES, *index.policies()]
