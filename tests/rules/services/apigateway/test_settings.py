from tests.support import UNKNOWN, Case, Res, each_case, messages, preview

BALANCING = "arn:aws:elasticloadbalancing:us-east-1:123456789012:"
API = Res("aws:apigateway/restApi:RestApi", {"name": "shop"}, "api")
NATIVE_API = API.but(type="aws-native:apigateway:RestApi")
PLAN = Res("aws:apigateway/usagePlan:UsagePlan", {})
DOMAIN = Res("aws:apigateway/domainName:DomainName", {"domainName": "a.example.com", "certificateArn": UNKNOWN})
DOCUMENTED = Res(
    "aws:apigateway/documentationPart:DocumentationPart",
    {"restApiId": "api", "location": {"type": "API"}, "properties": "{}"},
)


def part(kind, native=False, /, **inputs):
    if native:
        return Res(f"aws-native:apigateway:{kind}", {"restApiId": "api", **inputs})
    return Res(f"aws:apigateway/{kind[0].lower()}{kind[1:]}:{kind}", {"restApi": "api", **inputs})


CASES = [
    Case(
        "apigateway-setting-rejected/private-on-ipv4",
        NATIVE_API.edit(endpointConfiguration={"types": ["PRIVATE"], "ipAddressType": "ipv4"}),
        {"endpointConfiguration.types": ["REGIONAL"]},
        "dualstack",
    ),
    Case(
        "apigateway-setting-rejected/endpoint-types-empty",
        NATIVE_API.edit(endpointConfiguration={"types": []}),
        NATIVE_API,
        "empty",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/description-empty",
        NATIVE_API.edit(description=""),
        NATIVE_API,
        "empty",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/definition-not-openapi",
        API.edit(body='{"paths": {}}'),
        {"body": '{"openapi": "3.0.1", "paths": {}}'},
        "neither",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/integration-type-unknown",
        part("Method", True, resourceId="root", httpMethod="GET", integration={"type": "STUB"}),
        {"integration.type": "MOCK"},
        '"STUB"',
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/verb-unknown",
        part("Method", True, resourceId="root", httpMethod="*"),
        {"httpMethod": "ANY"},
        "ANY",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/authorizer-cache-too-long",
        part(
            "Authorizer",
            True,
            type="COGNITO_USER_POOLS",
            providerArns=[UNKNOWN],
            identitySource="method.request.header.A",
            authorizerResultTtlInSeconds=3601,
        ),
        {"authorizerResultTtlInSeconds": 3600},
        "3601",
    ),
    Case(
        "apigateway-setting-rejected/provider-not-a-user-pool",
        part(
            "Authorizer",
            type="COGNITO_USER_POOLS",
            identitySource="method.request.header.A",
            providerArns=["arn:aws:cognito-identity:us-east-1:123456789012:identitypool/a"],
        ),
        {"providerArns": [UNKNOWN]},
        "user pool",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/model-without-schema",
        part("Model", name="Pet", contentType="application/json"),
        {"schema": "{}"},
        "missing",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/model-name-built-in",
        part("Model", name="Error", contentType="application/json", schema="{}"),
        {"name": "Fault"},
        "starts with",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/key-value-length",
        Res("aws-native:apigateway:ApiKey", {"value": "k" * 19}),
        {"value": "k" * 20},
        "20 to 128",
    ),
    Case(
        "apigateway-setting-rejected/key-value-length",
        Res("aws-native:apigateway:ApiKey", {"value": "k" * 129}),
        {"value": "k" * 128},
        "20 to 128",
    ),
    Case(
        "apigateway-setting-rejected/key-name-too-long",
        Res("aws:apigateway/apiKey:ApiKey", {"name": "k" * 1025}),
        {"name": "k" * 1024},
        "1024",
    ),
    Case(
        "apigateway-setting-rejected/canary-without-stage",
        part("Deployment", True, deploymentCanarySettings={"percentTraffic": 5}),
        {"stageName": "live"},
        "missing",
    ),
    Case(
        "apigateway-setting-rejected/method-path-malformed",
        part("MethodSettings", stageName="live", methodPath="pets/GET/", settings={"metricsEnabled": True}),
        {"methodPath": "pets/GET"},
        "verb",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/method-cache-too-long",
        part("MethodSettings", stageName="live", methodPath="*/*", settings={"cacheTtlInSeconds": 3601}),
        {"settings.cacheTtlInSeconds": 3600},
        "3601",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/method-cache-too-long",
        part("Stage", True, methodSettings=[{"cacheTtlInSeconds": 3601}]),
        {"methodSettings[0].cacheTtlInSeconds": 3600},
        "3601",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/quota-offset-too-large",
        PLAN.edit(quotaSettings={"limit": 9, "period": "DAY", "offset": 1}),
        {"quotaSettings.period": "WEEK"},
        "DAY",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/quota-incomplete",
        PLAN.edit(quotaSettings={"limit": 0, "period": "DAY"}),
        {"quotaSettings.limit": 1},
        "1 or more",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/throttle-path-malformed",
        PLAN.edit(apiStages=[{"apiId": "api", "stage": "live", "throttles": [{"path": "/pets"}]}]),
        {"apiStages[0].throttles[0].path": "/pets/GET"},
        "verb",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/link-target-not-a-network-balancer",
        Res("aws:apigateway/vpcLink:VpcLink", {"targetArn": f"{BALANCING}listener/net/a/1/2"}),
        {"targetArn": f"{BALANCING}loadbalancer/net/a/1"},
        "load balancer",
    ),
    Case(
        "apigateway-setting-rejected/link-target-not-a-network-balancer",
        Res("aws-native:apigateway:VpcLink", {"targetArns": ["shop"]}),
        {"targetArns": [UNKNOWN]},
        "load balancer",
    ),
    Case(
        "apigateway-setting-rejected/link-to-several-targets",
        Res("aws-native:apigateway:VpcLink", {"targetArns": [f"{BALANCING}loadbalancer/net/a/{n}" for n in (1, 2)]}),
        {"targetArns[1]": None},
        "several",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/base-path-with-slash",
        part("BasePathMapping", domainName="a.example.com", basePath="api/v1"),
        {"basePath": "v1"},
        "several segments",
    ),
    Case(
        "apigateway-setting-rejected/domain-in-capitals",
        DOMAIN.edit(domainName="API.example.com"),
        DOMAIN,
        "capital",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/mutual-tls-on-old-policy",
        DOMAIN.edit(securityPolicy="TLS_1_0", mutualTlsAuthentication={"truststoreUri": "s3://a/b.pem"}),
        {"securityPolicy": "TLS_1_2"},
        "TLS_1_2",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/documented-entity-unnamed",
        DOCUMENTED.edit({"location.type": "MODEL"}),
        {"location.name": "Pet"},
        "MODEL",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/documented-location-field-invalid",
        DOCUMENTED.edit({"location.path": "/pets"}),
        {"location.type": "RESOURCE"},
        "other fields",
    ),
    Case(
        "apigateway-setting-rejected/endpoint-setting-unknown",
        NATIVE_API.edit(endpointConfiguration={"types": ["PUBLIC"]}),
        {"endpointConfiguration.types": ["REGIONAL"]},
        "not known",
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/status-code-malformed",
        part("Method", True, resourceId="root", httpMethod="GET", methodResponses=[{"statusCode": "2XX"}]),
        {"methodResponses[0].statusCode": "200"},
        "2XX",
    ),
    Case(
        "apigateway-setting-rejected/authorization-unknown",
        part("Method", resourceId="root", httpMethod="GET", authorization="IAM"),
        {"authorization": "AWS_IAM"},
        '"IAM"',
        blocks=False,
    ),
    Case(
        "apigateway-setting-rejected/response-type-malformed",
        Res("aws:apigateway/response:Response", {"restApiId": "api", "responseType": "4XX"}),
        {"responseType": "DEFAULT_4XX"},
        "DEFAULT_4XX",
        blocks=False,
    ),
]


@each_case(CASES)
def test_cases(case):
    case.check()


def test_message():
    assert messages("apigateway-setting-rejected", Res("aws-native:apigateway:ApiKey", {"value": "short"})) == [
        "value: it is not 20 to 128 characters long. AWS will reject this. "
        "Give 20 to 128 characters, or leave it to API Gateway."
    ]


def test_a_location_may_spell_out_the_defaults():
    spelt = DOCUMENTED.edit(location={"type": "RESOURCE", "path": "/", "method": "*", "statusCode": "*"})
    assert messages("apigateway-setting-rejected", spelt) == []


def test_a_private_domain_is_another_object_than_the_public_one_of_its_name():
    def blocked(new):
        return [verdict.rule for verdict in preview(new.but(name="new"), DOMAIN) if verdict.blocks]

    assert blocked(DOMAIN) == ["rename-collides-with-live-object"]
    assert blocked(DOMAIN.edit(endpointConfiguration={"types": "PRIVATE"}, policy='{"Statement": []}')) == []
