"""Single inputs of REST methods, their authorizers, integrations and responses."""

from __future__ import annotations

from typing import Final

from ....aws.services.apigateway import AUTHORIZER, GATEWAY_RESPONSE, INTEGRATION, METHOD, V2_AUTHORIZER, V2_ROUTE
from ....model import Kind, Level
from ....model.conditions import blank, matching, not_matching, one_of, other_than, over
from ....model.rows import combination
from ...common.listed_values import listed
from .sources import API, RECORDED
from .verbs import VERBS

RESPONSE_TYPES: Final = """
    DEFAULT_4XX DEFAULT_5XX UNAUTHORIZED ACCESS_DENIED API_CONFIGURATION_ERROR AUTHORIZER_CONFIGURATION_ERROR
    AUTHORIZER_FAILURE BAD_REQUEST_BODY BAD_REQUEST_PARAMETERS EXPIRED_TOKEN INTEGRATION_FAILURE INTEGRATION_TIMEOUT
    INVALID_API_KEY INVALID_SIGNATURE MISSING_AUTHENTICATION_TOKEN QUOTA_EXCEEDED REQUEST_TOO_LARGE RESOURCE_NOT_FOUND
    THROTTLED UNSUPPORTED_MEDIA_TYPE WAF_FILTERED
"""


RULES: Final = (
    combination(
        "apigateway-setting-rejected/verb-unknown",
        METHOD.native,
        "A method's verb is not one that API Gateway is known to have.",
        when=[other_than("httpMethod", *VERBS)],
        path="httpMethod",
        problem="{httpMethod} is not a verb that API Gateway is known to have",
        fix="Use GET, PUT, POST, DELETE, PATCH, OPTIONS, HEAD or ANY",
        source=RECORDED,
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
    listed(
        "apigateway-setting-rejected/integration-type-unknown",
        METHOD.native,
        "An integration's type",
        "integration.type",
        ("AWS_PROXY", "HTTP_PROXY", "AWS", "HTTP", "MOCK"),
        source=RECORDED,
        checked="2026-12-31",
    ),
    combination(
        "apigateway-setting-rejected/authorizer-cache-too-long",
        Kind(AUTHORIZER, V2_AUTHORIZER).native,
        "An authorizer's results are cached for more than an hour.",
        when=[over("authorizerResultTtlInSeconds", 3600)],
        path="authorizerResultTtlInSeconds",
        problem="{authorizerResultTtlInSeconds} seconds is over the limit of 3600",
        fix="Lower it to 3600",
        source=API + "API_CreateAuthorizer.html",
        checked="2026-12-29",
    ),
    combination(
        "apigateway-setting-rejected/provider-not-a-user-pool",
        AUTHORIZER,
        "A Cognito authorizer names something other than a user pool's ARN.",
        when=[one_of("type", "COGNITO_USER_POOLS"), not_matching("providerArns[0]", r"arn:[^:]*:cognito-idp:.*")],
        path="providerArns",
        problem="{providerArns[0]} is not the ARN of a user pool",
        fix="Use the user pool's arn",
        source=API + "API_CreateAuthorizer.html",
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
    combination(
        "apigateway-setting-rejected/status-code-malformed",
        METHOD.native,
        "A response's status is not three digits from 100 to 599.",
        when=[not_matching("statusCode", "[1-5][0-9][0-9]")],
        path="statusCode",
        problem="{statusCode} is not a status from 100 to 599",
        fix="Name one status, such as 200",
        source=RECORDED,
        checked="2026-12-29",
        within=("methodResponses[]", "integration.integrationResponses[]"),
    ),
    combination(
        "apigateway-setting-rejected/authorization-unknown",
        METHOD,
        "A method's authorization type is not one that API Gateway is known to have.",
        when=[other_than("authorization", "NONE", "AWS_IAM", "CUSTOM", "COGNITO_USER_POOLS", "JWT")],
        path="authorization",
        problem="{authorization} is not a type that API Gateway is known to have",
        fix="Use NONE, AWS_IAM, CUSTOM or COGNITO_USER_POOLS",
        source=API + "API_PutMethod.html",
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
    combination(
        "apigateway-setting-rejected/response-type-malformed",
        GATEWAY_RESPONSE,
        "A gateway response's type is not one that API Gateway is known to have.",
        when=[not_matching("responseType", "|".join(RESPONSE_TYPES.split()))],
        path="responseType",
        problem="{responseType} is not the name of a response type",
        fix="Write it like DEFAULT_4XX or UNAUTHORIZED",
        source=API + "API_PutGatewayResponse.html",
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
    *(
        combination(
            f"apigateway-setting-rejected/{noun}-not-an-id",
            kind,
            f"A method names its {noun} by a name or an ARN, and not by its id.",
            when=[matching(name, r"\A[a-z0-9]*[A-Z_/:-][\w/:-]*\Z")],
            path=name,
            problem=f"{{{name}}} is not an id",
            fix=f"Use the {noun}'s id",
            source=RECORDED,
            checked="2026-12-31",
            level=Level.ADVISE,
        )
        for noun, name, kind in (
            ("authorizer", "authorizerId", Kind(METHOD, V2_ROUTE)),
            ("validator", "requestValidatorId", METHOD),
        )
    ),
    combination(
        "apigateway-setting-rejected/service-without-role",
        Kind(INTEGRATION, METHOD.native.aliased(uri="integration.uri", credentials="integration.credentials")),
        "An integration calls an AWS service other than Lambda, and has no role.",
        when=[
            matching("uri", r"\Aarn:[^:]*:apigateway:[^:]*:(dynamodb|events|firehose|kinesis|s3|sns|sqs|states):"),
            blank("credentials"),
        ],
        path="credentials",
        problem="it is missing, and only Lambda can be called without a role",
        fix="Give a role that API Gateway can assume",
        source=API + "API_PutIntegration.html",
        checked="2026-12-31",
        level=Level.ADVISE,
    ),
)
