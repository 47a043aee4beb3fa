"""ElastiCache.

The facts are from the create, modify and delete calls in botocore's ElastiCache model. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ...model import Kind
from ...model.conditions import blank, given
from ..facts import Copy, Data, Identity, InUse, UsesKey
from ..inline import Sticky
from ..record import AwsObject
from ..updates import Limit, Shape

_API: Final = "https://docs.aws.amazon.com/AmazonElastiCache/latest/APIReference/API_"


def _named(name: str) -> Identity:
    return Identity((name,), adopts=False, any_case=True)


_SNAPSHOT: Final = Copy("the final snapshot {finalSnapshotIdentifier} keeps a copy", [given("finalSnapshotIdentifier")])
_NATIVE: Final = {
    "nodeType": "cacheNodeType",
    "parameterGroupName": "cacheParameterGroupName",
    "subnetGroupName": "cacheSubnetGroupName",
    "maintenanceWindow": "preferredMaintenanceWindow",
}

GROUP: Final = AwsObject(
    "replication group",
    "aws:elasticache/replicationGroup:ReplicationGroup",
    {
        "aws-native:elasticache:ReplicationGroup": {
            **_NATIVE,
            "description": "replicationGroupDescription",
            "nodeGroupConfigurations": "nodeGroupConfiguration",
        }
    },
    facts=(
        _named("replicationGroupId"),
        Data("its keys", durable=False, when=[blank("globalReplicationGroupId")], copies=[_SNAPSHOT]),
        InUse(("primaryReplicationGroupId",), sure=False),
        Sticky("securityGroupIds", "List the groups that it is to have", empty_too=True),
        UsesKey("kmsKeyId"),
    ),
)
CLUSTER: Final = AwsObject(
    "cache cluster",
    "aws:elasticache/cluster:Cluster",
    {
        "aws-native:elasticache:CacheCluster": {
            **_NATIVE,
            "clusterId": "clusterName",
            "availabilityZone": "preferredAvailabilityZone",
            "securityGroupIds": "vpcSecurityGroupIds",
        }
    },
    facts=(
        _named("clusterId"),
        Data("its keys", durable=False, when=[blank("replicationGroupId")], copies=[_SNAPSHOT]),
    ),
)
SERVERLESS: Final = AwsObject(
    "serverless cache",
    "aws:elasticache/serverlessCache:ServerlessCache",
    {"aws-native:elasticache:ServerlessCache": {"name": "serverlessCacheName"}},
    facts=(
        _named("name"),
        Data(
            "its keys",
            durable=False,
            copies=[Copy("the final snapshot {finalSnapshotName} keeps a copy", [given("finalSnapshotName")])],
        ),
        Limit(Shape.NO_DOWNGRADE, "majorEngineVersion", f"{_API}ModifyServerlessCache.html", "2026-12-29", sure=False),
        UsesKey("kmsKeyId"),
    ),
)
GLOBAL_GROUP: Final = AwsObject(
    "global datastore",
    "aws:elasticache/globalReplicationGroup:GlobalReplicationGroup",
    {"aws-native:elasticache:GlobalReplicationGroup": {"parameterGroupName": "cacheParameterGroupName"}},
    facts=(
        Identity(("globalReplicationGroupIdSuffix",), adopts=False, any_case=True),
        InUse(("globalReplicationGroupId",)),
    ),
)
PARAMETER_GROUP: Final = AwsObject(
    "cache parameter group",
    "aws:elasticache/parameterGroup:ParameterGroup",
    {"aws-native:elasticache:ParameterGroup": {"family": "cacheParameterGroupFamily", "name": None}},
    facts=(
        _named("name"),
        # A global datastore gives each of its members a copy.
        InUse(("parameterGroupName", "cacheParameterGroupName"), not_by=("Instance", "GlobalReplicationGroup")),
    ),
)
SUBNET_GROUP: Final = AwsObject(
    "cache subnet group",
    "aws:elasticache/subnetGroup:SubnetGroup",
    {"aws-native:elasticache:SubnetGroup": {"name": "cacheSubnetGroupName"}},
    facts=(_named("name"), InUse(("subnetGroupName", "cacheSubnetGroupName"))),
)
USER: Final = AwsObject(
    "cache user", "aws:elasticache/user:User", "aws-native:elasticache:User", facts=[_named("userId")]
)
USER_GROUP: Final = AwsObject(
    "cache user group",
    "aws:elasticache/userGroup:UserGroup",
    "aws-native:elasticache:UserGroup",
    facts=(_named("userGroupId"), InUse(("userGroupIds", "userGroupId"), not_by=("UserGroupAssociation",))),
)
USER_GROUP_ASSOCIATION: Final = AwsObject(
    "cache user's membership",
    "aws:elasticache/userGroupAssociation:UserGroupAssociation",
    facts=[Identity(("userGroupId", "userId"), adopts=None, owner=USER_GROUP)],
)

CACHE: Final = Kind(GROUP.aliased(name="replicationGroupId"), CLUSTER.aliased(name="clusterId"))
"""A cache of nodes."""
