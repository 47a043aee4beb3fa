"""The functions behind an API."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ....aws.services.apigateway import AUTHORIZER, INTEGRATION, V2_AUTHORIZER, V2_INTEGRATION
from ....model import CREATES, Finding, Kind, Level, Outcome, Resource, Stack, graph_rule
from ...common.admission import closed_faults

_CALLERS: Final = Kind(
    INTEGRATION,
    AUTHORIZER.classic.aliased(uri="authorizerUri", credentials="authorizerCredentials"),
    V2_INTEGRATION.classic.aliased(uri="integrationUri", credentials="credentialsArn"),
    V2_AUTHORIZER.classic.aliased(uri="authorizerUri", credentials="authorizerCredentialsArn"),
)


@graph_rule(
    "apigateway-setting-rejected/function-closed",
    Outcome.IGNORED,
    types=_CALLERS,
    on=CREATES,
    level=Level.ADVISE,
    source="https://docs.aws.amazon.com/lambda/latest/dg/services-apigateway.html",
    checked="2026-12-31",
)
def function_closed(caller: Resource, stack: Stack) -> Iterator[Finding]:
    """An integration or an authorizer calls a new function with neither a role nor the function's permission.

    Add a Lambda `Permission` for `apigateway.amazonaws.com`.
    """
    if _CALLERS.at(caller, "credentials").blank:
        for finding in closed_faults(stack, caller, _CALLERS.at(caller, "uri"), "apigateway"):
            yield finding._replace(effect="`pulumi up` will succeed, and requests will fail with status 500", check="")
