"""The keys that other objects name, as their records say."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import cast

from ....aws.arn import arn_of
from ....aws.facts import UsesKey
from ....aws.record import facts_of, record_of
from ....aws.references import guessed
from ....aws.services.kms import KEY
from ....model import CREATES, UPDATES, Finding, Kind, Level, Outcome, Resource, Stack, Value, graph_rule, quote, rule
from ....model.urn import ANY_AWS
from ...common.links import called
from .shared import API, NOT_SYMMETRIC, RECORDED


def _keys(resource: Resource) -> Iterator[tuple[UsesKey, Value]]:
    """Each key that it names and its provider sends."""
    for fact in facts_of(resource.type, UsesKey):
        at = partial(cast(Kind, record_of(resource.type)).at, resource)
        if not (key := at(fact.input)).blank and all(condition(at) for condition in fact.when):
            yield fact, key


def _encrypting(resource: Resource, stack: Stack) -> Iterator[tuple[Value, Resource]]:
    """Each key of the stack with which it is encrypted, and the input that names it."""
    for fact, named in _keys(resource):
        if fact.encrypts and (key := stack.target(resource, named, KEY)):
            yield named, key


@rule(
    "kms-key-in-other-region",
    Outcome.REJECTED,
    types=ANY_AWS,
    source=API + "API_CreateAlias.html",
    checked="2026-12-25",
)
def kms_key_in_other_region(resource: Resource) -> Iterator[Finding]:
    """An alias, a secret, a parameter or a data store names a KMS key of another region.

    Use a key of the resource's own region, such as a replica of a multi-Region key.
    """
    for fact, key in _keys(resource):
        there = (arn := arn_of(key)) and arn.region
        if there and (here := resource.region.text()) and here != there:
            problem = f"the key is in {quote(there)}, and this resource in {resource.region}"
            yield Finding(key, problem, "Use a key of this region", advice=fact.encrypts)


@graph_rule(
    "kms-key-usage-mismatch/unfit-for-storage",
    Outcome.REJECTED,
    types=ANY_AWS,
    on=CREATES | UPDATES,
    source=API + "API_CreateKey.html",
    checked="2026-12-29",
)
def kms_key_unfit_for_storage(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A secret, a parameter, a log group or a data store is encrypted with an asymmetric or HMAC key.

    Use a key of the spec `SYMMETRIC_DEFAULT`.
    """
    for named, key in _encrypting(resource, stack):
        if re.match(NOT_SYMMETRIC, (spec := KEY.at(key, "customerMasterKeySpec")).text() or ""):
            problem = f"the key {called(key)} has the spec {spec}, and AWS's services encrypt only with symmetric keys"
            yield Finding(named, problem, "Use a key of the spec SYMMETRIC_DEFAULT", advice=guessed(named))


@graph_rule(
    "kms-key-usage-mismatch/key-disabled",
    Outcome.REJECTED,
    types=ANY_AWS,
    on=CREATES,
    level=Level.ADVISE,
    source=RECORDED + "/s3",
    checked="2026-12-31",
)
def kms_key_disabled(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """Something new is encrypted with a key that the stack disables.

    Enable the key, or use another.
    """
    for named, key in _encrypting(resource, stack):
        if (enabled := KEY.at(key, "isEnabled")).flag() is False:
            yield Finding(named, f"{enabled.path} of the key {called(key)} is false", "Enable the key, or use another")
