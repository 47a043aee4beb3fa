"""A REST API's own inputs: its endpoint, description and definition."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ....aws.services.apigateway import DOMAIN, REST_API, V2_API
from ....model import CREATES, Finding, Kind, Level, Outcome, Resource, policy, rule
from ....model.conditions import Lookup, either, holding, one_of, other_than
from ....model.rows import combination
from ...common.stringified import stands_in
from .reading import endpoint_types
from .sources import API, PEER, RECORDED


def _lacks_version(at: Lookup) -> bool:
    body = at("body").json()
    if at("body").json_error():  # It is YAML, or nothing that can be read.
        text = at("body").text() or ""
        return "openapi" not in text and "swagger" not in text and not stands_in(text)
    return not body["paths"].absent and body["openapi"].absent and body["swagger"].absent


RULES: Final = (
    policy(
        "apigateway-setting-rejected",
        Outcome.REJECTED,
        "An API or one of its parts has a value, or a combination of inputs, that API Gateway refuses."
        """

        Change the input that the finding names.
        """,
    ),
    combination(
        "apigateway-setting-rejected/private-on-ipv4",
        Kind(REST_API, DOMAIN).native,
        "A private API or domain asks for IPv4 alone.",
        when=[one_of("endpointConfiguration.ipAddressType", "ipv4"), holding("endpointConfiguration.types", "PRIVATE")],
        path="endpointConfiguration.ipAddressType",
        problem="it is ipv4, and the type PRIVATE takes only dualstack",
        fix="Set it to dualstack",
        source=API + "API_EndpointConfiguration.html",
        checked="2026-12-29",
    ),
    combination(
        "apigateway-setting-rejected/endpoint-types-empty",
        REST_API.native,
        "A REST API has an empty list of endpoint types.",
        when=[lambda at: at("endpointConfiguration.types").raw == []],
        path="endpointConfiguration.types",
        problem="it is empty",
        fix="List one type, or remove <endpointConfiguration>",
        source=RECORDED,
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
    combination(
        "apigateway-setting-rejected/description-empty",
        REST_API.native,
        "A REST API's description is an empty text.",
        when=[lambda at: at("description").text() == ""],
        path="description",
        problem="it is an empty text",
        fix="Remove it, or write one",
        source=RECORDED,
        checked="2026-12-29",
        level=Level.ADVISE,
        on=CREATES,
    ),
    combination(
        "apigateway-setting-rejected/definition-not-openapi",
        Kind(REST_API, V2_API),
        "An API's definition does not say which version of OpenAPI it is written in.",
        when=[_lacks_version],
        path="body",
        problem="it has neither an openapi nor a swagger key",
        fix="Give the whole OpenAPI document, encoded once",
        source=RECORDED,
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
    combination(
        "apigateway-setting-rejected/endpoint-setting-unknown",
        Kind(REST_API, DOMAIN).native,
        "An endpoint's type or kind of address is not one that API Gateway is known to have.",
        when=[
            either(
                other_than("types[0]", "EDGE", "REGIONAL", "PRIVATE"), other_than("ipAddressType", "ipv4", "dualstack")
            )
        ],
        path="types",
        problem="it or <ipAddressType> has a value that API Gateway is not known to take",
        fix="Use EDGE, REGIONAL or PRIVATE, with ipv4 or dualstack",
        source=RECORDED,
        checked="2026-12-29",
        level=Level.ADVISE,
        within=("endpointConfiguration",),
    ),
)


@rule(
    "apigateway-endpoint-settings-conflict",
    Outcome.REJECTED,
    types=REST_API,
    level=Level.ADVISE,
    source=PEER,
    checked="2026-12-25",
    checks=("aws-native:several-types", "endpoints-of-public-api"),
)
def apigateway_endpoint_settings_conflict(api: Resource) -> Iterator[Finding]:
    """A REST API has several endpoint types, or has VPC endpoints and is not private.

    Give one type, and make it `PRIVATE` if there are `vpcEndpointIds`.
    """
    types, endpoints = endpoint_types(api), api["endpointConfiguration.vpcEndpointIds"]
    if (types.count() or 0) > 1:
        yield Finding(types, "it lists several, and an API has one", "Keep one", check="several-types")
    elif endpoints.given and any(sort.text() in ("EDGE", "REGIONAL") for sort in types.one_or_many()):
        yield Finding(
            endpoints,
            f"they are set, and types is {types}",
            "Remove them, or make the API PRIVATE",
            check="endpoints-of-public-api",
        )
