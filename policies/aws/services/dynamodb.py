"""DynamoDB.

The facts are from the create, update and delete calls in botocore's DynamoDB model. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ...model.conditions import on
from ..facts import Copy, Data, Exclusive, Identity, Scope, UsesKey, protection
from ..inline import StandsFor, switched_off
from ..record import AwsObject
from ..updates import Limit, NeverInPlace, Shape

_REFERENCE: Final = (
    "https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/aws-resource-dynamodb-table.html"
)
_NATIVE: Final = {
    "name": "tableName",
    "ttl": "timeToLiveSpecification",
    "attributes": "attributeDefinitions",
    "attributes[].name": "attributeDefinitions[].attributeName",
    "attributes[].type": "attributeDefinitions[].attributeType",
    "globalSecondaryIndexes[].keySchemas": "globalSecondaryIndexes[].keySchema",
    "streamViewType": "streamSpecification.streamViewType",
    "serverSideEncryption.enabled": "sseSpecification.sseEnabled",
    **{
        f"{indexes}[].{name}": f"{indexes}[].{spelt}"
        for indexes in ("globalSecondaryIndexes", "localSecondaryIndexes")
        for name, spelt in (
            ("name", "indexName"),
            ("projectionType", "projection.projectionType"),
            ("nonKeyAttributes", "projection.nonKeyAttributes"),
        )
    },
}

TABLE: Final = AwsObject(
    "table",
    "aws:dynamodb/table:Table",
    {
        "aws-native:dynamodb:Table": {
            **_NATIVE,
            "pointInTimeRecovery": "pointInTimeRecoverySpecification",
            "pointInTimeRecovery.enabled": "pointInTimeRecoverySpecification.pointInTimeRecoveryEnabled",
            "serverSideEncryption.kmsKeyArn": "sseSpecification.kmsMasterKeyId",
        },
        "aws-native:dynamodb:GlobalTable": {
            **_NATIVE,
            "replicas[].regionName": "replicas[].region",
            "replicas[].kmsKeyArn": "replicas[].sseSpecification.kmsMasterKeyId",
            "globalTableWitness": "globalTableWitnesses",
            "provisionedThroughput": "writeProvisionedThroughputSettings",
            "globalSecondaryIndexes[].provisionedThroughput": (
                "globalSecondaryIndexes[].writeProvisionedThroughputSettings"
            ),
            "deletionProtectionEnabled": "replicas[0].deletionProtectionEnabled",
        },
    },
    arn_service="dynamodb",
    facts=(
        switched_off("ttl"),
        switched_off("pointInTimeRecovery"),
        NeverInPlace("keySchema"),
        Identity(("name",), adopts=False),
        Data("its items", copies=[Copy("a system backup is kept for 35 days", [on("pointInTimeRecovery.enabled")])]),
        protection("deletionProtectionEnabled"),
        Limit(
            Shape.GROWS, "warmThroughput.readUnitsPerSecond", _REFERENCE, "2026-12-29", package="aws-native", sure=False
        ),
        Limit(
            Shape.GROWS,
            "warmThroughput.writeUnitsPerSecond",
            _REFERENCE,
            "2026-12-29",
            package="aws-native",
            sure=False,
        ),
        UsesKey("serverSideEncryption.kmsKeyArn"),
    ),
)
REPLICA: Final = AwsObject(
    "table replica",
    "aws:dynamodb/tableReplica:TableReplica",
    facts=[StandsFor(TABLE, ("replicas",), "globalTableArn"), Identity(("globalTableArn",), adopts=False, owner=TABLE)],
)
INDEX: Final = AwsObject(
    "global secondary index",
    "aws:dynamodb/globalSecondaryIndex:GlobalSecondaryIndex",
    facts=[Identity(("tableName", "indexName"), adopts=False, owner=TABLE)],
)
FIRST_GLOBAL_TABLE: Final = AwsObject(
    "global table",
    "aws:dynamodb/globalTable:GlobalTable",
    facts=[Identity(("name",), adopts=False, scope=Scope.ACCOUNT)],
)
"""A global table of version 2017.11.29, which joins tables that exist."""
ITEM: Final = AwsObject("table item", "aws:dynamodb/tableItem:TableItem")
RESOURCE_POLICY: Final = AwsObject(
    "table policy",
    "aws:dynamodb/resourcePolicy:ResourcePolicy",
    facts=[Identity(("resourceArn",), adopts=True, scope=Scope.WORLD, owner=TABLE)],
)
STREAMING_DESTINATION: Final = AwsObject(
    "streaming destination",
    "aws:dynamodb/kinesisStreamingDestination:KinesisStreamingDestination",
    facts=(
        Identity(("tableName", "streamArn"), adopts=False, owner=TABLE),
        Exclusive("table's Kinesis destination", ("tableName",), sure=False),
    ),
)
CONTRIBUTOR_INSIGHTS: Final = AwsObject(
    "Contributor Insights setting",
    "aws:dynamodb/contributorInsights:ContributorInsights",
    facts=[Identity(("tableName", "indexName?"), adopts=True, owner=TABLE)],
)
TAG: Final = AwsObject(
    "table tag", "aws:dynamodb/tag:Tag", facts=[Identity(("resourceArn", "key"), adopts=True, scope=Scope.WORLD)]
)
BACKUP: Final = AwsObject("table backup", "aws-native:dynamodb:Backup", facts=[Data("the items as they were")])
