"""HTTP and WebSocket APIs, which share their types and differ in what those take."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from ....aws.arn import arn_of
from ....aws.references import origins
from ....aws.services.apigateway import (
    V2_API,
    V2_AUTHORIZER,
    V2_INTEGRATION,
    V2_ROUTE,
    V2_STAGE,
)
from ....model import Finding, Kind, Level, Outcome, Resource, Stack, graph_rule, listing, quote, rule
from ...common.links import called
from .reading import protocol_of, starts_empty
from .sources import API_V2, PEER

ANYTHING: Final = ()
# For each protocol, the inputs that it refuses, with the values that it refuses of them.
REFUSED: Final = {
    "HTTP": {
        "integrationType": ("AWS", "HTTP", "MOCK"),
        "requestTemplates": ANYTHING,
        "contentHandlingStrategy": ANYTHING,
        "apiKeyRequired": ("true",),
        "defaultRouteSettings.loggingLevel": ("INFO", "ERROR"),
    },
    "WEBSOCKET": {
        "corsConfiguration": ANYTHING,
        "authorizerType": ("JWT",),
        "authorizationType": ("JWT",),
        "integrationSubtype": ANYTHING,
        "payloadFormatVersion": ("2.0",),
    },
}
STATED: Final = ("integrationType", "authorizerType", "authorizationType", "integrationSubtype", "corsConfiguration")
"""Those that block. AWS calls the others unsupported too, and may only ignore them."""

HTTP_SELECTION: Final = "$request.method $request.path"
HTTP_ROUTE_KEY: Final = r"\$default\Z|(?i:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY) /"
SUBTYPE_PARAMETERS: Final = {
    "EventBridge-PutEvents": ("Detail", "DetailType", "Source"),
    "SQS-SendMessage": ("QueueUrl", "MessageBody"),
    "SQS-ReceiveMessage": ("QueueUrl",),
    "SQS-DeleteMessage": ("QueueUrl", "ReceiptHandle"),
    "SQS-PurgeQueue": ("QueueUrl",),
    "Kinesis-PutRecord": ("StreamName", "Data", "PartitionKey"),
    "StepFunctions-StartExecution": ("StateMachineArn",),
    "StepFunctions-StartSyncExecution": ("StateMachineArn",),
    "StepFunctions-StopExecution": ("ExecutionArn",),
}


@rule(
    "apigateway-cors-credentials-with-wildcard",
    Outcome.REJECTED,
    types=V2_API,
    source="https://github.com/aws/aws-cdk/issues/9076",
    checked="2026-12-25",
)
def apigateway_cors_credentials_with_wildcard(api: Resource) -> Iterator[Finding]:
    """An HTTP API allows credentials from any origin.

    List the origins, or turn `allowCredentials` off.
    """
    cors = api["corsConfiguration"]
    if cors["allowCredentials"].flag() and "*" in cors["allowOrigins"].texts():
        yield Finding(
            cors["allowCredentials"], "it is true, and allowOrigins has *", "List the origins, or turn it off"
        )


@graph_rule(
    "apigateway-input-of-other-protocol",
    Outcome.REJECTED,
    types=(*V2_API, *V2_INTEGRATION, *V2_ROUTE, *V2_AUTHORIZER, *V2_STAGE),
    source=API_V2 + "apis-apiid-integrations.html",
    checked="2026-12-25",
)
def apigateway_input_of_other_protocol(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A part of an HTTP API has a setting that only WebSocket APIs take, or the reverse.

    Remove the setting. HTTP APIs have only proxy integrations; WebSocket APIs have no CORS and no JWT authorizers.
    """
    protocol = protocol_of(stack, resource)
    for name, refused in REFUSED.get(protocol or "", {}).items():
        value = resource[name]
        if value.given and (refused is ANYTHING or ("true" if value.flag() else value.text()) in refused):
            problem = f"{value if refused else 'it'} is not for an API whose protocolType is {protocol}"
            effect = "It will be rejected or will have no effect" if name not in STATED else None
            yield Finding(value, problem, "Remove or change it", advice=name not in STATED, effect=effect)


@rule(
    "apigateway-route-selection-invalid",
    Outcome.REJECTED,
    types=V2_API,
    source=API_V2 + "apis.html",
    checked="2026-12-25",
    checks=("missing-on-websocket", "set-on-http"),
)
def apigateway_route_selection_invalid(api: Resource) -> Iterator[Finding]:
    """A WebSocket API has no route selection expression of its own, or an HTTP API has one.

    For WebSocket, use one such as `$request.body.action`. For HTTP, leave it out.
    """
    expression, protocol = api["routeSelectionExpression"], api.text("protocolType")
    if (text := expression.text("")) is None:
        return
    standard = re.sub(r"[{}]", "", text) in ("", HTTP_SELECTION)
    if protocol == "WEBSOCKET" and standard:
        # pulumi-aws fills in the expression of HTTP APIs, and AWS does not document that WebSocket APIs refuse it.
        fix = "Set it, to $request.body.action for instance"
        yield Finding(
            expression, "the protocolType WEBSOCKET needs one", fix, advice=bool(text), check="missing-on-websocket"
        )
    elif protocol == "HTTP" and not standard:
        yield Finding(expression, f"{expression} is not for the protocolType HTTP", "Remove it", check="set-on-http")


@graph_rule(
    "apigateway-route-invalid",
    Outcome.REJECTED,
    types=(*V2_ROUTE, *V2_API),
    level=Level.ADVISE,
    source=PEER,
    checked="2026-12-25",
    checks=("key-malformed", "path-goes-on", "authorized-after-connect", "target-malformed"),
)
def apigateway_route_invalid(route: Resource, stack: Stack) -> Iterator[Finding]:
    """A route's key or target has the wrong form, or a WebSocket route other than `$connect` is authorized.

    Write HTTP keys like `GET /pets` or `$default`, and targets like `integrations/ID`.
    """
    key, target = route["routeKey"], route["target"]
    text, protocol = key.text(), protocol_of(stack, route)
    if text and protocol == "HTTP" and not re.match(HTTP_ROUTE_KEY, text):
        yield Finding(
            key, f"{key} is neither a method and a path nor $default", "Write it like GET /pets", check="key-malformed"
        )
    elif text and protocol == "HTTP" and re.search(r"\+\}/.|[^ ]/\Z", text):
        yield Finding(
            key,
            f"{key} ends in a slash, or goes on after a greedy variable",
            "End the path earlier",
            check="path-goes-on",
        )
    elif (
        text
        and protocol == "WEBSOCKET"
        and text != "$connect"
        and route.text("authorizationType") in ("CUSTOM", "AWS_IAM")
    ):
        problem = f"it is set for the routeKey {key}, and only $connect takes one"
        yield Finding(
            route["authorizationType"], problem, "Move it to the $connect route", check="authorized-after-connect"
        )
    if route.type in V2_ROUTE and (text := target.text()) and not text.startswith("integrations/"):
        yield Finding(
            target,
            f"{target} does not start with integrations/",
            "Put integrations/ before the id",
            check="target-malformed",
        )


@rule(
    "apigateway-http-integration-incomplete",
    Outcome.REJECTED,
    types=V2_INTEGRATION,
    source=API_V2 + "apis-apiid-integrations.html",
    checked="2026-12-25",
    checks=("payload-version-unsupported", "input-missing", "link-to-no-listener", "parameter-missing"),
)
def apigateway_http_integration_incomplete(integration: Resource) -> Iterator[Finding]:
    """An integration of an HTTP API has a payload format, URI or set of inputs that does not suit its type.

    Keep format 2.0 for Lambda. Give an HTTP proxy its method, a VPC link its id and a listener's ARN, and a service
    integration its role and required parameters.
    """
    sort, subtype = integration.text("integrationType"), integration["integrationSubtype"]
    version, uri = integration["payloadFormatVersion"], integration["integrationUri"]
    if version.text() == "2.0" and (sort == "HTTP_PROXY" or subtype.given):
        cause = "an integrationSubtype" if subtype.given else "the integrationType HTTP_PROXY"
        yield Finding(
            version, f"2.0 is only for Lambda, and this has {cause}", "Use 1.0", check="payload-version-unsupported"
        )
    linked = integration.text("connectionType") == "VPC_LINK"
    for name, needed, cause in (
        ("integrationMethod", sort == "HTTP_PROXY", "integrationType is HTTP_PROXY"),
        ("connectionId", linked, "connectionType is VPC_LINK"),
        ("credentialsArn", subtype.given, "integrationSubtype is set"),
    ):
        if needed and integration[name].blank:
            yield Finding(
                integration[name], f"it is missing, and {cause}", "Set it", advice=True, check="input-missing"
            )
    if linked and (parts := arn_of(uri)) and parts.resource.startswith(("loadbalancer/", "targetgroup/")):
        yield Finding(
            uri,
            "it is not the ARN of a listener, and connectionType is VPC_LINK",
            "Use the listener's",
            check="link-to-no-listener",
        )
    parameters = integration["requestParameters"]
    required = SUBTYPE_PARAMETERS.get(subtype.text() or "", ())
    if missing := [name for name in required if parameters[name].absent]:
        problem = f"they lack {listing(missing)}, which the integrationSubtype {subtype} needs"
        yield Finding(parameters, problem, "Add what is missing", advice=True, check="parameter-missing")


@graph_rule(
    "apigateway-settings-for-missing-route",
    Outcome.REJECTED,
    types=V2_STAGE,
    level=Level.ADVISE,
    source=PEER,
    checked="2026-12-25",
)
def apigateway_settings_for_missing_route(stage: Resource, stack: Stack) -> Iterator[Finding]:
    """A stage has settings for a route key that its new API does not have.

    Use the key of one of the API's routes, and make the stage depend on that route.
    """
    settings = stage["routeSettings"]
    api = stack.target(stage, stage["apiId"], V2_API) if settings.given else None
    if api is None or not starts_empty(api):
        return
    known = stack.memo(_route_keys)
    keys = settings.entries() if stage.native else [key.text() for key in settings.each("[].routeKey")]
    for key in keys if None not in known else ():
        if key and key not in known:
            yield Finding(settings, f"no route has the routeKey {quote(key)}", "Add the route, or correct the key")


def _route_keys(stack: Stack) -> set[str | None]:
    return {route.text("routeKey") for route in stack.of(V2_ROUTE)}


@graph_rule(
    "apigateway-http-integration-incomplete/link-to-address",
    Outcome.REJECTED,
    types=V2_INTEGRATION,
    source="https://github.com/anomalyco/sst/issues/5510",
    checked="2026-12-31",
)
def link_to_address(integration: Resource, stack: Stack) -> Iterator[Finding]:
    """An HTTP API's private integration names a URL, a load balancer or a target group, and not a listener.

    Use the ARN of a listener, or of a Cloud Map service.
    """
    if integration.text("connectionType") != "VPC_LINK" or protocol_of(stack, integration) != "HTTP":
        return
    from ....aws.services.elb import BALANCER, TARGET_GROUP  # Few APIs have a link, and the rest should not pay.

    uri, fix = integration["integrationUri"], "Use the ARN of a listener, or of a Cloud Map service"
    sources = origins(stack, integration, uri)
    if (uri.text() or "").startswith(("http://", "https://")):
        yield Finding(uri, "it is a URL, and connectionType is VPC_LINK", fix)
    elif len(sources) == 1 and sources[0].type in Kind(BALANCER, TARGET_GROUP):
        yield Finding(uri, f"it comes from {called(sources[0])}, which is no listener", fix, advice=True)
