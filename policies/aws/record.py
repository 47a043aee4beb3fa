"""The record of one kind of AWS object, for both providers."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

from ..index import module_of_object
from ..index.sources import defined_in
from ..model import Kind
from ..model.kind import Spelling

Fact = TypeVar("Fact")


class AwsObject(Kind):
    """Its type tokens with their spellings, and the facts that the general rules read.

    Inputs are named as pulumi-aws 7 names them. A token stands in one record only.
    """

    __slots__ = ("_facts", "arn_service", "module", "what")

    def __init__(
        self, what: str, *types: str | Mapping[str, Spelling], arn_service: str = "", facts: Sequence[object] = ()
    ) -> None:
        super().__init__(*types)
        self.what = what
        """The object in words, such as `queue`."""
        self.arn_service = arn_service
        """The service in its ARN, for an object to which others send."""
        self._facts = facts
        self.module: str = sys._getframe(1).f_globals["__name__"]
        """Where it is defined, which tells it from a record that a module only imports."""

    def facts(self, sort: type[Fact]) -> list[Fact]:
        return [fact for fact in self._facts if isinstance(fact, sort)]


@cache
def record_of(token: str) -> AwsObject | None:
    """Loads the records of that token's service alone."""
    module = module_of_object(token)
    return None if module is None else next(record for record in defined_in(module, AwsObject) if token in record)


@cache
def _facts_of(token: str, sort: type[object]) -> Sequence[object]:
    record = record_of(token)
    return () if record is None else record.facts(sort)


def facts_of(token: str, sort: type[Fact]) -> Sequence[Fact]:
    return _facts_of(token, sort)  # type: ignore[return-value, arg-type]
