"""How layers, destinations, mappings and provisioned concurrency relate to their function."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from typing import Final

from ....aws.arn import arn_of
from ....aws.references import guessed, origins, service_of
from ....aws.services.lambda_ import ALIAS, FUNCTION, INVOKE_CONFIG, LAYER, MAPPING, PERMISSION, PROVISIONED, URL
from ....model import Finding, Kind, Level, Outcome, Resource, Stack, Value, graph_rule, quote, rule
from ...common.destinations import region_faults
from ...common.links import called, repeats, rivals
from .sources import API, PEER, RECORDED

_QUALIFIED: Final = Kind(
    URL, INVOKE_CONFIG, PROVISIONED, {token: {"functionName": "function"} for token in PERMISSION.classic}
)


@rule(
    "lambda-setting-rejected/layer-repeated",
    Outcome.REJECTED,
    types=FUNCTION,
    source=RECORDED,
    checked="2026-12-29",
)
def layer_repeated(function: Resource) -> Iterator[Finding]:
    """A function has one layer twice, in one version or in two.

    Keep one version of each layer.
    """
    named = [(layer, parts) for layer in function["layers"].items() if (parts := arn_of(layer))]
    for layer, first in repeats(
        ((*parts[:4], parts.resource.rpartition(":")[0]), layer)
        for layer, parts in named
        if parts.resource.count(":") == 2
    ):
        sort = "the same layer" if layer.same(first) else "another version of the same layer"
        yield Finding(layer, f"{first.path} is {sort}", "Keep one")


@rule(
    "lambda-setting-rejected/qualifiers-disagree",
    Outcome.REJECTED,
    types=_QUALIFIED,
    source=RECORDED,
    checked="2026-12-29",
)
def qualifiers_disagree(resource: Resource) -> Iterator[Finding]:
    """The function's ARN ends in one version or alias, and `qualifier` names another.

    Name the function without a qualifier.
    """
    function, qualifier = _QUALIFIED.at(resource, "functionName"), resource["qualifier"]
    ending = re.fullmatch(r"(?:arn:.*:function:|(?!function:|[0-9]{12}:))[\w-]+:([\w$-]+)", function.text() or "")
    if ending and qualifier.text() and ending[1] != qualifier.text():
        yield Finding(
            qualifier,
            f"it is {qualifier}, and {function.path} ends in {quote(ending[1])}",
            "Name the function by its plain name",
        )


@graph_rule(
    "lambda-setting-rejected/destinations",
    Outcome.REJECTED,
    types=Kind(FUNCTION, INVOKE_CONFIG),
    source=RECORDED,
    checked="2026-12-29",
    checks=("destination-is-itself", "bucket-on-success", "destination-unsupported", "destination-in-other-region"),
)
def destinations(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A dead-letter target or a destination is the function itself, is in another region, or cannot take the event.

    A dead-letter target is a queue or a topic. A destination may also be another function, an event bus or, for
    failures, a bucket.

    Use such a resource, in the function's region.
    """
    dead_letters = resource.type in FUNCTION
    takers = ("sqs", "sns") if dead_letters else ("sqs", "sns", "lambda", "s3", "event-bus")
    sides = [f"destinationConfig.{side}.destination" for side in ("onSuccess", "onFailure")]
    paths = ["deadLetterConfig.targetArn"] if dead_letters else sides
    for arn in (arn for path in paths for arn in resource.each(path)):
        parts, service = arn_of(arn), service_of(stack, resource, arn)
        if not dead_letters and _names_itself(stack, resource, arn):
            yield Finding(
                arn,
                "it is the function that is being configured",
                "Send the events elsewhere",
                arn.unknown,
                check="destination-is-itself",
            )
        elif not dead_letters and _may_name_itself(stack, resource, arn):
            problem = "it is the function that is being configured, if that is in this account and region"
            yield Finding(arn, problem, "Send the events elsewhere", True, check="destination-is-itself")
        elif parts and service == "s3" and "onSuccess" in arn.steps:
            yield Finding(
                arn,
                "a bucket takes only failures",
                "Use a queue, a topic, a function or an event bus",
                check="bucket-on-success",
            )
        elif parts and service not in takers:
            yield Finding(
                arn,
                f"{arn} is not something that Lambda is known to send to",
                "Use a queue or a topic",
                True,
                check="destination-unsupported",
            )
        elif not arn.blank:
            from ....aws.services.sns import TOPIC  # Most functions have no destination, and should not pay.
            from ....aws.services.sqs import QUEUE

            for finding in region_faults(
                stack, resource, arn, Kind(QUEUE, TOPIC), "destination", "destination-in-other-region"
            ):
                yield finding._replace(advice=True)


def _names_itself(stack: Stack, config: Resource, arn: Value) -> bool:
    name = config["functionName"]
    if config.text("qualifier", "") not in ("", "$LATEST"):
        return False
    if (parts := arn_of(arn)) and parts.service == "lambda":
        here = (parts.region, parts.account) == (config.region.text(), _account(stack, config))
        return bool(arn.same(name)) or (here and parts.resource == f"function:{name.text()}")
    sources = origins(stack, config, arn)
    return len(sources) == 1 and sources[0] is stack.target(config, name, FUNCTION)


def _may_name_itself(stack: Stack, config: Resource, arn: Value) -> bool:
    parts = arn_of(arn)
    return (
        parts is not None
        and (parts.service, parts.resource) == ("lambda", f"function:{config.text('functionName')}")
        and config.text("qualifier", "") in ("", "$LATEST")
        and config.region.text() in (None, parts.region)
        and _account(stack, config) is None
    )


def _account(stack: Stack, config: Resource) -> str | None:
    """The function's, as its role shows it."""
    function = stack.target(config, config["functionName"], FUNCTION)
    return role.account if function and (role := arn_of(function["role"])) else None


def _feeds(mapping: Resource, stack: Stack) -> Iterator[tuple[Hashable, Value]]:
    ends = [_origin(stack, mapping, mapping[name]) for name in ("functionName", "eventSourceArn")]
    if mapping["eventSourceArn"].blank and (servers := mapping["selfManagedEventSource"].plain()):
        ends[1] = repr(servers)
    subjects: list[object] = [
        [] if mapping[name].blank else mapping[name].plain()
        for name in ("topics", "queues", "documentDbEventSourceConfig")
    ]
    if None not in ends and None not in subjects:
        yield (*ends, repr(subjects), mapping.place), mapping["eventSourceArn"]


def _origin(stack: Stack, mapping: Resource, value: Value) -> Hashable | None:
    sources = origins(stack, mapping, value)
    return value.fingerprint or (sources[0].urn if len(sources) == 1 and service_of(stack, mapping, value) else None)


@graph_rule(
    "lambda-setting-rejected/mapping-repeated", Outcome.REJECTED, types=MAPPING, source=RECORDED, checked="2026-12-29"
)
def mapping_repeated(mapping: Resource, stack: Stack) -> Iterator[Finding]:
    """Two mappings feed one function from one queue, stream or topic.

    Keep one mapping, and give it all the filters.
    """
    for source, other in rivals(stack, mapping, MAPPING, _feeds):
        # Two unknowns from one function may be two of its versions.
        doubt = mapping["functionName"].unknown
        yield Finding(source, f"{called(other)} maps it to the same functionName", "Keep one mapping", doubt)


def _aliases(stack: Stack) -> dict[Hashable, list[Resource]]:
    keyed = (
        ((stack.referent(each, each["functionName"], FUNCTION), each["name"].fingerprint), each)
        for each in stack.of(ALIAS)
    )
    return {key: [alias] for key, alias in keyed if None not in key}


def _provisioned_versions(config: Resource, stack: Stack) -> Iterator[tuple[Hashable, Value]]:
    qualifier = config["qualifier"]
    function = stack.referent(config, config["functionName"], FUNCTION)
    aliases = [alias for alias in stack.sources(config, qualifier, ALIAS) if qualifier.same(alias["name"])]
    aliases = aliases or stack.memo(_aliases).get((function, qualifier.fingerprint), [])
    if any(alias.managed_elsewhere("functionVersion") for alias in aliases):
        return
    version = aliases[0]["functionVersion"] if len(aliases) == 1 else qualifier
    if function is not None and (version.text() or "").isdigit():
        yield (function, version.text()), qualifier


@graph_rule(
    "lambda-setting-rejected/version-provisioned-twice",
    Outcome.REJECTED,
    types=PROVISIONED,
    source=RECORDED,
    checked="2026-12-29",
)
def version_provisioned_twice(config: Resource, stack: Stack) -> Iterator[Finding]:
    """One version has provisioned concurrency both by its number and through an alias, or through two aliases.

    Provision the version once.
    """
    for qualifier, other in rivals(stack, config, PROVISIONED, _provisioned_versions):
        if qualifier.same(other["qualifier"]) is False:
            yield Finding(
                qualifier, f"{called(other)} provisions the same version", "Keep one of them", advice=config.step.kept
            )


@graph_rule(
    "lambda-setting-rejected/package-in-other-region",
    Outcome.REJECTED,
    types=Kind(FUNCTION, LAYER),
    source=API.format("FunctionCode"),
    checked="2026-12-29",
)
def package_in_other_region(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """The bucket that holds a function's or a layer's package is in another region.

    Upload the package to a bucket in the function's own region.
    """
    name = Kind(FUNCTION, LAYER).at(resource, "s3Bucket")
    if name.blank:
        return
    from ....aws.services.s3 import BUCKET

    buckets = stack.sources(resource, name, BUCKET)
    if len(buckets) == 1 and (name.unknown or name.same(BUCKET.at(buckets[0], "bucket"))):
        there, here = buckets[0].region.text(), resource.region.text()
        if there and here and there != here:
            doubt = guessed(name) or (name.unknown and len(stack.sources(resource, name)) > 1)
            problem = f"{called(buckets[0])} is in {quote(there)}, and this resource in {quote(here)}"
            yield Finding(name, problem, f"Use a bucket in {quote(here)}", doubt)


@graph_rule(
    "lambda-concurrency-over-reserved/in-all",
    Outcome.REJECTED,
    types=FUNCTION,
    level=Level.ADVISE,
    source=RECORDED,
    checked="2026-12-31",
)
def provisioned_in_all(function: Resource, stack: Stack) -> Iterator[Finding]:
    """A function's versions and aliases together provision more concurrency than it reserves.

    Raise `reservedConcurrentExecutions` to their sum.
    """
    reserved = function["reservedConcurrentExecutions"]
    if (most := reserved.number()) is None or most < 0:
        return
    configs = stack.users(function, FUNCTION, PROVISIONED, "functionName")
    amounts = [config.number("provisionedConcurrentExecutions") or 0 for config in configs]
    # One that is too large by itself is reported where it stands.
    if sum(amounts) > most and (most == 0 or max(amounts) <= most):
        yield Finding(
            reserved, f"{most} is under the {sum(amounts)} that are provisioned", f"Raise it to {sum(amounts)}"
        )


@graph_rule(
    "lambda-setting-rejected/function-in-other-region",
    Outcome.REJECTED,
    types=_QUALIFIED,
    level=Level.ADVISE,
    source=PEER,
    checked="2026-12-31",
)
def function_in_other_region(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A permission, a URL or another setting is made in another region than its function's.

    Give it the function's provider or `region`.
    """
    yield from region_faults(stack, resource, _QUALIFIED.at(resource, "functionName"), FUNCTION, "function")


def _provisioned_by_alias(alias: Resource, stack: Stack) -> Iterator[tuple[Hashable, Value]]:
    version = alias["functionVersion"]
    if not ALIAS.at(alias, "provisionedConcurrentExecutions").number() or alias.managed_elsewhere("functionVersion"):
        return
    function = stack.referent(alias, alias["functionName"], FUNCTION)
    if function is not None and (version.text() or "").isdigit():
        yield (function, version.text()), version


@graph_rule(
    "lambda-setting-rejected/aliases-provision-one-version",
    Outcome.REJECTED,
    types=ALIAS.native,
    level=Level.ADVISE,
    source=RECORDED,
    checked="2026-12-31",
)
def aliases_provision_one_version(alias: Resource, stack: Stack) -> Iterator[Finding]:
    """Two aliases of one version both have provisioned concurrency.

    Provision the version once.
    """
    for version, other in rivals(stack, alias, ALIAS.native, _provisioned_by_alias):
        yield Finding(version, f"{called(other)} provisions the same version", "Provision it through one of them")
