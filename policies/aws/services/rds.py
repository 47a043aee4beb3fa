"""RDS and Aurora.

The facts are from the create and delete calls in botocore's RDS model, and the provider's requests. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ...model import Kind
from ...model.conditions import blank, given, off, on, over
from ..facts import Copy, Data, Exclusive, Guard, Identity, InUse, Scope, UsesKey, final_snapshot, protection
from ..inline import Sticky
from ..record import AwsObject
from ..updates import Limit, NeverInPlace, Shape

_API: Final = "https://docs.aws.amazon.com/AmazonRDS/latest/APIReference/API_"


def _named(name: str, what: str = "") -> Identity:
    return Identity((name,), adopts=False, what=what, any_case=True)


def _on_removal(*guards: Guard) -> list[Guard]:
    """On a replace, `rds-replace-cannot-delete` reports them."""
    return [guard._replace(removal_only=True) for guard in guards]


_COPIES: Final = (
    Copy(
        "the final snapshot {finalSnapshotIdentifier} keeps a copy",
        [given("finalSnapshotIdentifier"), off("skipFinalSnapshot")],
    ),
    Copy(
        "its automated backups are kept until they expire",
        [off("deleteAutomatedBackups", True), over("backupRetentionPeriod", 0)],
    ),
)
_NATIVE: Final = {
    "masterUserSecretKmsKeyId": "masterUserSecret.kmsKeyId",
    "enabledCloudwatchLogsExports": "enableCloudwatchLogsExports",
    "iamDatabaseAuthenticationEnabled": "enableIamDatabaseAuthentication",
    "finalSnapshotIdentifier": None,
    "skipFinalSnapshot": None,
}
_WINDOWS: Final = {"backupWindow": "preferredBackupWindow", "maintenanceWindow": "preferredMaintenanceWindow"}

INSTANCE: Final = AwsObject(
    "database",
    "aws:rds/instance:Instance",
    {
        "aws-native:rds:DbInstance": {
            **_NATIVE,
            **_WINDOWS,
            "identifier": "dbInstanceIdentifier",
            "clusterIdentifier": "dbClusterIdentifier",
            "caCertIdentifier": "caCertificateIdentifier",
            "instanceClass": "dbInstanceClass",
            "username": "masterUsername",
            "password": "masterUserPassword",
            "parameterGroupName": "dbParameterGroupName",
            "performanceInsightsEnabled": "enablePerformanceInsights",
            "replicateSourceDb": "sourceDbInstanceIdentifier",
            "snapshotIdentifier": "dbSnapshotIdentifier",
            "vpcSecurityGroupIds": "vpcSecurityGroups",
        }
    },
    facts=(
        Sticky("multiAz", "Set it to false", lambda value: value.flag() is True),
        _named("identifier"),
        Data("its databases", when=[blank("replicateSourceDb", "clusterIdentifier")], copies=_COPIES),
        *_on_removal(
            # An instance of a cluster may be deleted whatever this flag says.
            protection("deletionProtection")._replace(when=[on("deletionProtection"), blank("clusterIdentifier")]),
            final_snapshot("finalSnapshotIdentifier", when=[blank("replicateSourceDb")]),
            Guard(
                "skipFinalSnapshot",
                [given("replicateSourceDb"), off("skipFinalSnapshot")],
                "it is a read replica, which can have no final snapshot, and is deployed without <skipFinalSnapshot>",
                "<skipFinalSnapshot> as true",
                package="aws",
            ),
        ),
        Limit(
            Shape.NOT_SENT,
            "engineLifecycleSupport",
            "https://github.com/hashicorp/terraform-provider-aws/issues/40870",
            "2026-12-29",
            package="aws",
            sure=False,
        ),
        UsesKey("kmsKeyId"),
    ),
)
CLUSTER_INSTANCE: Final = AwsObject(
    "cluster instance", "aws:rds/clusterInstance:ClusterInstance", facts=[_named("identifier", "database")]
)
CLUSTER: Final = AwsObject(
    "database cluster",
    "aws:rds/cluster:Cluster",
    {
        "aws-native:rds:DbCluster": {
            **_NATIVE,
            "clusterIdentifier": "dbClusterIdentifier",
            "applyImmediately": None,
            "masterPassword": "masterUserPassword",
            "serverlessv2ScalingConfiguration": "serverlessV2ScalingConfiguration",
        }
    },
    facts=(
        NeverInPlace("masterUsername"),
        _named("clusterIdentifier"),
        Data("its databases", when=[blank("replicationSourceIdentifier")], copies=_COPIES),
        *_on_removal(protection("deletionProtection"), final_snapshot("finalSnapshotIdentifier")),
        Limit(Shape.FIXED, "clusterScalabilityType", f"{_API}CreateDBCluster.html", "2026-12-29", package="aws-native"),
        UsesKey("kmsKeyId"),
    ),
)
GLOBAL_CLUSTER: Final = AwsObject(
    "global database",
    "aws:rds/globalCluster:GlobalCluster",
    "aws-native:rds:GlobalCluster",
    facts=(
        Identity(("globalClusterIdentifier",), adopts=False, scope=Scope.ACCOUNT, any_case=True),
        InUse(("globalClusterIdentifier",), unless="forceDestroy"),
        Limit(Shape.NO_DOWNGRADE, "engineVersion", f"{_API}ModifyGlobalCluster.html", "2026-12-29", sure=False),
    ),
)
SUBNET_GROUP: Final = AwsObject(
    "DB subnet group",
    "aws:rds/subnetGroup:SubnetGroup",
    {"aws-native:rds:DbSubnetGroup": {"name": "dbSubnetGroupName", "description": "dbSubnetGroupDescription"}},
    facts=(_named("name"), InUse(("dbSubnetGroupName",))),
)
PARAMETER_GROUP: Final = AwsObject(
    "DB parameter group",
    "aws:rds/parameterGroup:ParameterGroup",
    {"aws-native:rds:DbParameterGroup": {"name": "dbParameterGroupName"}},
    facts=(
        _named("name"),
        InUse(
            ("parameterGroupName", "dbParameterGroupName"),
            not_by=("ReplicationGroup", "GlobalReplicationGroup", "Cluster"),
            unless="skipDestroy",
        ),
    ),
)
CLUSTER_PARAMETER_GROUP: Final = AwsObject(
    "DB cluster parameter group",
    "aws:rds/clusterParameterGroup:ClusterParameterGroup",
    {"aws-native:rds:DbClusterParameterGroup": {"name": "dbClusterParameterGroupName"}},
    facts=(_named("name"), InUse(("dbClusterParameterGroupName",))),
)
OPTION_GROUP: Final = AwsObject(
    "option group",
    "aws:rds/optionGroup:OptionGroup",
    {"aws-native:rds:OptionGroup": {"name": "optionGroupName", "options": "optionConfigurations"}},
    facts=(_named("name"), InUse(("optionGroupName",), unless="skipDestroy")),
)
PROXY: Final = AwsObject(
    "database proxy",
    "aws:rds/proxy:Proxy",
    {"aws-native:rds:DbProxy": {"name": "dbProxyName", "auths": "auth"}},
    facts=[_named("name")],
)
PROXY_TARGET_GROUP: Final = AwsObject(
    "proxy target group",
    "aws:rds/proxyDefaultTargetGroup:ProxyDefaultTargetGroup",
    {"aws-native:rds:DbProxyTargetGroup": {"connectionPoolConfig": "connectionPoolConfigurationInfo"}},
    facts=[Identity(("dbProxyName",), adopts=True, owner=PROXY, survives=True)],
)
PROXY_TARGET: Final = AwsObject(
    "proxy target",
    "aws:rds/proxyTarget:ProxyTarget",
    facts=(
        Identity(
            ("dbProxyName", "targetGroupName", "dbInstanceIdentifier?", "dbClusterIdentifier?"), False, owner=PROXY
        ),
        Exclusive("proxy target group", ("dbProxyName", "targetGroupName"), sure=False),
    ),
)
PROXY_ENDPOINT: Final = AwsObject(
    "proxy endpoint",
    "aws:rds/proxyEndpoint:ProxyEndpoint",
    "aws-native:rds:DbProxyEndpoint",
    facts=[_named("dbProxyEndpointName")],
)
CLUSTER_ENDPOINT: Final = AwsObject(
    "cluster endpoint",
    "aws:rds/clusterEndpoint:ClusterEndpoint",
    {
        "aws-native:rds:DbClusterEndpoint": {
            "clusterEndpointIdentifier": "dbClusterEndpointIdentifier",
            "clusterIdentifier": "dbClusterIdentifier",
        }
    },
    facts=[_named("clusterEndpointIdentifier")],
)
EVENT_SUBSCRIPTION: Final = AwsObject(
    "RDS event subscription",
    "aws:rds/eventSubscription:EventSubscription",
    {"aws-native:rds:EventSubscription": {"name": "subscriptionName", "snsTopic": "snsTopicArn"}},
    facts=[_named("name")],
)
ROLE_ASSOCIATION: Final = AwsObject(
    "database role association",
    "aws:rds/roleAssociation:RoleAssociation",
    facts=(
        Identity(("dbInstanceIdentifier", "roleArn"), adopts=False, owner=INSTANCE),
        Exclusive("database feature", ("dbInstanceIdentifier", "featureName"), sure=False),
    ),
)
CLUSTER_ROLE_ASSOCIATION: Final = AwsObject(
    "cluster role association",
    "aws:rds/clusterRoleAssociation:ClusterRoleAssociation",
    facts=(
        Identity(("dbClusterIdentifier", "roleArn"), adopts=False, owner=CLUSTER),
        Exclusive("cluster feature", ("dbClusterIdentifier", "featureName"), sure=False),
    ),
)
SNAPSHOT: Final = AwsObject(
    "DB snapshot",
    "aws:rds/snapshot:Snapshot",
    "aws-native:rds:DbSnapshot",
    {"aws:rds/snapshotCopy:SnapshotCopy": {"dbSnapshotIdentifier": "targetDbSnapshotIdentifier"}},
    facts=(_named("dbSnapshotIdentifier"), Data("the databases as they were")),
)
CLUSTER_SNAPSHOT: Final = AwsObject(
    "DB cluster snapshot",
    "aws:rds/clusterSnapshot:ClusterSnapshot",
    "aws-native:rds:ClusterSnapshot",
    {
        "aws:rds/clusterSnapshotCopy:ClusterSnapshotCopy": {
            "dbClusterSnapshotIdentifier": "targetDbClusterSnapshotIdentifier"
        }
    },
    facts=(_named("dbClusterSnapshotIdentifier"), Data("the databases as they were")),
)
ACTIVITY_STREAM: Final = AwsObject(
    "activity stream",
    "aws:rds/clusterActivityStream:ClusterActivityStream",
    facts=[Identity(("resourceArn",), adopts=None, scope=Scope.WORLD, owner=CLUSTER)],
)
BACKUP_REPLICATION: Final = AwsObject(
    "backup replication",
    "aws:rds/instanceAutomatedBackupsReplication:InstanceAutomatedBackupsReplication",
    facts=[Identity(("sourceDbInstanceArn",), adopts=None, owner=INSTANCE)],
)
INTEGRATION: Final = AwsObject(
    "zero-ETL integration",
    "aws:rds/integration:Integration",
    "aws-native:rds:Integration",
    facts=[_named("integrationName")],
)

# These read every database by the names of an instance's inputs.
_MEMBER: Final = CLUSTER_INSTANCE.aliased(**_WINDOWS, parameterGroupName="dbParameterGroupName")
MEMBER: Final = Kind(_MEMBER, INSTANCE.native)
"""What can be an instance of a cluster."""
DATABASE: Final = Kind(
    INSTANCE,
    CLUSTER.aliased(
        **_WINDOWS,
        identifier="clusterIdentifier",
        username="masterUsername",
        password="masterPassword",
        passwordWo="masterPasswordWo",
        dbName="databaseName",
        instanceClass="dbClusterInstanceClass",
        parameterGroupName="dbClusterParameterGroupName",
        replicateSourceDb="replicationSourceIdentifier",
    ),
)
ANY: Final = Kind(DATABASE, _MEMBER)
