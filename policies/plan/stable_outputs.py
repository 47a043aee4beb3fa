"""The aws-native outputs that a preview blanks and an update in place leaves as they are.

This is an allow-list: an output that is not here, nor part of the primary identifier, may change.
Checked 2026-12-25 against the API text in botocore 1.45.8 and the saved plan of pulumi/pulumi-aws-native#2247.
"""

from typing import Final, NamedTuple

from ..tables.lifecycle import lifecycle


class Stable(NamedTuple):
    because: str
    unless: tuple[str, ...] = ()
    """The inputs whose change moves it."""


IDENTIFIER: Final = Stable("is the primary identifier, which an update may not change")
_OBSERVED: Final = Stable("has been seen to survive an update")
_DOCUMENTED: Final = Stable("is documented as lasting")
_ASSIGNED: Final = Stable("is assigned once, as far as is known")
_PORT: Final = ("port",)

_STABLE: Final[dict[str, dict[str, Stable]]] = {
    "eks:Cluster": {
        "endpoint": _OBSERVED,
        "openIdConnectIssuerUrl": _OBSERVED,
        "clusterSecurityGroupId": _ASSIGNED,
        "certificateAuthorityData": Stable(
            "lasts until EKS rotates the cluster's CA, which only a refresh would show",
            unless=("activeCertificateAuthorityId", "certificateAuthority"),
        ),
    },
    "iam:ManagedPolicy": {"policyId": _ASSIGNED},
    "rds:DbInstance": {
        "dbiResourceId": _DOCUMENTED,
        "endpoint.address": _ASSIGNED,
        "endpoint.hostedZoneId": _ASSIGNED,
        "endpoint.port": _DOCUMENTED._replace(unless=_PORT),
    },
    "rds:DbCluster": {
        "dbClusterResourceId": _DOCUMENTED,
        "endpoint.address": _ASSIGNED,
        "readEndpoint.address": _ASSIGNED,
        "endpoint.port": _ASSIGNED._replace(unless=_PORT),
    },
    "rds:DbProxy": dict.fromkeys(("endpoint", "vpcId"), _ASSIGNED),
    "dynamodb:Table": {"streamArn": _DOCUMENTED._replace(unless=("streamSpecification",))},
    "elasticloadbalancingv2:LoadBalancer": dict.fromkeys(
        ("dnsName", "canonicalHostedZoneId", "loadBalancerFullName"), _ASSIGNED
    ),
    "elasticloadbalancingv2:TargetGroup": {"targetGroupFullName": _ASSIGNED},
    "ec2:Vpc": dict.fromkeys(("defaultSecurityGroup", "defaultNetworkAcl"), _ASSIGNED),
    "ec2:SecurityGroup": {"groupId": _ASSIGNED},
    "ec2:Instance": {"privateIp": _DOCUMENTED, "vpcId": _ASSIGNED},
    "lambda:Url": {"functionUrl": _ASSIGNED},
    "ecr:Repository": {"repositoryUri": _ASSIGNED},
    "s3:Bucket": dict.fromkeys(("domainName", "regionalDomainName", "dualStackDomainName"), _ASSIGNED),
    "cloudfront:Distribution": {"domainName": _ASSIGNED},
    "route53:HostedZone": {"nameServers": _ASSIGNED},
    "apigateway:RestApi": {"rootResourceId": _ASSIGNED._replace(unless=("body", "bodyS3Location"))},
    "apigatewayv2:Api": {"apiEndpoint": _ASSIGNED},
    "cognito:UserPool": dict.fromkeys(("providerName", "providerUrl"), _ASSIGNED),
    "wafv2:WebAcl": {"labelNamespace": _ASSIGNED},
}


def stable_outputs(token: str) -> dict[str, Stable]:
    known = lifecycle(token)
    identifiers = dict.fromkeys(known.primary_identifier if known else (), IDENTIFIER)
    if "awsId" in identifiers:  # State written before aws-native 1.64 calls it `id`.
        identifiers["id"] = IDENTIFIER
    return _STABLE.get(token.removeprefix("aws-native:"), {}) | identifiers
