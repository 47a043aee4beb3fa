"""What several rules read from an API and its parts."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final

from ....aws.services.apigateway import INTEGRATION, METHOD, V2_API
from ....model import Kind, Resource, Stack, Value

INTEGRATING: Final = Kind(INTEGRATION, METHOD.native)
INVOKE_ARN: Final = r"arn:[^:]*:apigateway:"
INVOKE_FIX: Final = (
    "Use the function's invokeArn: arn:aws:apigateway:REGION:lambda:path/2015-03-31/functions/ARN/invocations"
)


def protocol_of(stack: Stack, resource: Resource) -> str | None:
    api = resource if resource.type in V2_API else stack.target(resource, resource["apiId"], V2_API)
    return api.text("protocolType") if api else None


def integration_of(resource: Resource) -> Value:
    """aws-native has no type for an integration, which is a block of its method."""
    return resource["integration"] if resource.native else resource.inputs


def starts_empty(api: Resource) -> bool:
    """Whether the API is created now, with no part but those that the stack gives it."""
    return api.step.creates and all(api[name].blank for name in ("body", "bodyS3Location", "cloneFrom", "target"))


def path_key(stack: Stack, resource: Resource, name: str) -> Hashable | None:
    """A key that is equal for two ids of one path: the id, or what it comes from."""
    value = resource[name]
    if not value.unknown:
        return value.fingerprint
    return tuple(source.urn for source in stack.sources(resource, value)) or None


def endpoint_types(resource: Resource) -> Value:
    """pulumi-aws gives the one type as a text."""
    return resource["endpointConfiguration.types"]
