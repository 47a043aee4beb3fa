"""previewguard: makes `pulumi preview` tell the truth about AWS. These names are its public API."""

from __future__ import annotations

import gc
import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .aws import facts, references
    from .aws.arn import arn_of
    from .aws.record import AwsObject
    from .model import (
        CREATES,
        DELETES,
        KEPT,
        UPDATES,
        Action,
        Certainty,
        Deployed,
        Finding,
        Kind,
        Level,
        On,
        Outcome,
        Resource,
        Rule,
        Stack,
        Step,
        Value,
        conditions,
        graph_rule,
        listing,
        policy,
        quote,
        rule,
        shell_word,
    )
    from .model.rows import between, combination, exactly_one, excludes, requires
else:
    # Only the authors of rules need these, and `serve` quietens the collector before it imports anything.
    _MODULES = {"conditions": ".model.conditions", "facts": ".aws.facts", "references": ".aws.references"}
    _NAMES = {"AwsObject": ".aws.record", "arn_of": ".aws.arn"} | dict.fromkeys(
        ("between", "combination", "exactly_one", "excludes", "requires"), ".model.rows"
    )

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return importlib.import_module(_MODULES[name], __name__)
        if name in __all__:
            return getattr(importlib.import_module(_NAMES.get(name, ".model"), __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "CREATES",
    "DELETES",
    "KEPT",
    "UPDATES",
    "Action",
    "AwsObject",
    "Certainty",
    "Deployed",
    "Finding",
    "Kind",
    "Level",
    "On",
    "Outcome",
    "Resource",
    "Rule",
    "Stack",
    "Step",
    "Value",
    "arn_of",
    "between",
    "combination",
    "conditions",
    "exactly_one",
    "excludes",
    "facts",
    "graph_rule",
    "listing",
    "policy",
    "quote",
    "record_of",
    "references",
    "requires",
    "rule",
    "serve",
    "shell_word",
]


def record_of(token: str) -> AwsObject:
    """The pack's record of the object that has this type, with the spellings of both providers."""
    from .aws import record
    from .model.urn import full_token

    if (found := record.record_of(full_token(token))) is None:
        raise LookupError(f"previewguard has no record of {token}: describe it with AwsObject")
    return found


def serve(name: str = "previewguard", rules: Iterable[Rule] = ()) -> None:
    """Run the policy pack, with a team's own `rules` beside the built-in ones. It does not return."""
    # Nearly all that the pack allocates lives until the end, so the collector would walk it again and again in vain.
    gc.freeze()
    gc.set_threshold(100_000)

    from .analyzer.servicer import run_pack
    from .catalogue import all_rules

    run_pack(name, [*all_rules(), *rules])
