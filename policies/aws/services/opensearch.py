"""OpenSearch Service, under its Elasticsearch names too, and OpenSearch Serverless.

The facts are from the create, update and delete calls in botocore's models of both. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ..facts import Data, Identity, UsesKey
from ..record import AwsObject
from ..updates import Limit, Shape

_API: Final = "https://docs.aws.amazon.com/opensearch-service/latest/APIReference/API_"

LEGACY_DOMAIN_TYPE: Final = "aws:elasticsearch/domain:Domain"
DOMAIN: Final = AwsObject(
    "search domain",
    "aws:opensearch/domain:Domain",
    {
        LEGACY_DOMAIN_TYPE: {"engineVersion": "elasticsearchVersion"},
        "aws-native:opensearchservice:Domain": {
            "encryptAtRest": "encryptionAtRestOptions",
            "nodeToNodeEncryption": "nodeToNodeEncryptionOptions",
        },
    },
    arn_service="es",
    facts=(
        Identity(("domainName",), adopts=False),
        Data("its indexes and their automated snapshots"),
        Limit(Shape.NO_DOWNGRADE, "engineVersion", f"{_API}UpgradeDomain.html", "2026-12-29", sure=False),
        Limit(Shape.FIXED, "engineMode", f"{_API}UpdateDomainConfig.html", "2026-12-31", package="aws-native"),
        # pulumi-aws replaces the domain for this.
        Limit(
            Shape.FIXED,
            "ipAddressType",
            f"{_API}UpdateDomainConfig.html",
            "2026-12-29",
            transitions=(("dualstack", "ipv4"),),
            package="aws-native",
        ),
        UsesKey("encryptAtRest.kmsKeyId"),
    ),
)
DOMAIN_POLICY: Final = AwsObject(
    "domain policy",
    "aws:opensearch/domainPolicy:DomainPolicy",
    "aws:elasticsearch/domainPolicy:DomainPolicy",
    facts=[Identity(("domainName",), adopts=True, owner=DOMAIN)],
)
SAML_OPTIONS: Final = AwsObject(
    "domain's SAML options",
    "aws:opensearch/domainSamlOptions:DomainSamlOptions",
    "aws:elasticsearch/domainSamlOptions:DomainSamlOptions",
    facts=[Identity(("domainName",), adopts=True, owner=DOMAIN)],
)
PACKAGE: Final = AwsObject(
    "search package", "aws:opensearch/package:Package", facts=[Identity(("packageName",), adopts=False)]
)
PACKAGE_ASSOCIATION: Final = AwsObject(
    "package association",
    "aws:opensearch/packageAssociation:PackageAssociation",
    facts=[Identity(("domainName", "packageId"), adopts=None, owner=DOMAIN)],
)
COLLECTION: Final = AwsObject(
    "search collection",
    "aws:opensearch/serverlessCollection:ServerlessCollection",
    {"aws-native:opensearchserverless:Collection": {"encryptionConfigs": "encryptionConfig"}},
    facts=(Identity(("name",), adopts=False), Data("its indexes")),
)
SECURITY_POLICY: Final = AwsObject(
    "collection security policy",
    "aws:opensearch/serverlessSecurityPolicy:ServerlessSecurityPolicy",
    "aws-native:opensearchserverless:SecurityPolicy",
    facts=[Identity(("name", "type"), adopts=False)],
)
ACCESS_POLICY: Final = AwsObject(
    "data access policy",
    "aws:opensearch/serverlessAccessPolicy:ServerlessAccessPolicy",
    "aws-native:opensearchserverless:AccessPolicy",
    facts=[Identity(("name", "type"), adopts=False)],
)
LIFECYCLE_POLICY: Final = AwsObject(
    "collection lifecycle policy",
    "aws:opensearch/serverlessLifecyclePolicy:ServerlessLifecyclePolicy",
    "aws-native:opensearchserverless:LifecyclePolicy",
    facts=[Identity(("name", "type"), adopts=False)],
)
SECURITY_CONFIG: Final = AwsObject(
    "collection security configuration",
    "aws:opensearch/serverlessSecurityConfig:ServerlessSecurityConfig",
    "aws-native:opensearchserverless:SecurityConfig",
    facts=[Identity(("name", "type"), adopts=False)],
)
SERVERLESS_ENDPOINT: Final = AwsObject(
    "collection VPC endpoint",
    "aws:opensearch/serverlessVpcEndpoint:ServerlessVpcEndpoint",
    "aws-native:opensearchserverless:VpcEndpoint",
    facts=[Identity(("name",), adopts=False)],
)
