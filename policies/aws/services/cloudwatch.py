"""CloudWatch and its logs.

The facts are from the API descriptions in botocore 1.45.8. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ...model.conditions import off, on
from ..facts import Data, Exclusive, Guard, Identity, InUse, Scope, UsesKey
from ..record import AwsObject
from ..updates import Limit, Shape

ALARM: Final = AwsObject(
    "alarm",
    "aws:cloudwatch/metricAlarm:MetricAlarm",
    {
        "aws-native:cloudwatch:Alarm": {
            "name": "alarmName",
            "metricQueries": "metrics",
            "metricQueries[].metric": "metrics[].metricStat",
            "metricQueries[].metric.metricName": "metrics[].metricStat.metric.metricName",
            "metricQueries[].metric.namespace": "metrics[].metricStat.metric.namespace",
            "evaluateLowSampleCountPercentiles": "evaluateLowSampleCountPercentile",
        }
    },
    # https://github.com/ekristen/aws-nuke/issues/462
    facts=[Identity(("name",), True), InUse(("alarmRule",))],
)
COMPOSITE: Final = AwsObject(
    "alarm",
    "aws:cloudwatch/compositeAlarm:CompositeAlarm",
    "aws-native:cloudwatch:CompositeAlarm",
    facts=[Identity(("alarmName",), True), InUse(("alarmRule",))],
)
DASHBOARD: Final = AwsObject(
    "dashboard",
    "aws:cloudwatch/dashboard:Dashboard",
    "aws-native:cloudwatch:Dashboard",
    facts=[Identity(("dashboardName",), True, Scope.ACCOUNT)],
)
METRIC_STREAM: Final = AwsObject(
    "metric stream",
    "aws:cloudwatch/metricStream:MetricStream",
    "aws-native:cloudwatch:MetricStream",
    facts=[Identity(("name",), True)],
)

LOG_GROUP: Final = AwsObject(
    "log group",
    "aws:cloudwatch/logGroup:LogGroup",
    {"aws-native:logs:LogGroup": {"name": "logGroupName"}},
    arn_service="logs",
    facts=[
        Identity(("name",), False),
        Data("its log events", when=[off("skipDestroy")]),
        Guard(
            "deletionProtectionEnabled",
            [on("deletionProtectionEnabled"), off("skipDestroy")],
            "it is deployed with <deletionProtectionEnabled> on",
            "<deletionProtectionEnabled> as false",
        ),
        Limit(
            Shape.FIXED,
            "logGroupClass",
            "https://docs.aws.amazon.com/AmazonCloudWatchLogs/latest/APIReference/API_CreateLogGroup.html",
            "2026-12-29",
            instead="Create a group of the other class under another name",
            package="aws-native",
        ),
        UsesKey("kmsKeyId"),
    ],
)
LOG_STREAM: Final = AwsObject(
    "log stream",
    "aws:cloudwatch/logStream:LogStream",
    {"aws-native:logs:LogStream": {"name": "logStreamName"}},
    facts=[Identity(("logGroupName", "name"), False, owner=LOG_GROUP), Data("its log events")],
)
METRIC_FILTER: Final = AwsObject(
    "metric filter",
    "aws:cloudwatch/logMetricFilter:LogMetricFilter",
    {
        "aws-native:logs:MetricFilter": {
            "name": "filterName",
            "pattern": "filterPattern",
            "metricTransformation": "metricTransformations[]",
            "metricTransformation.name": "metricTransformations[].metricName",
            "metricTransformation.namespace": "metricTransformations[].metricNamespace",
            "metricTransformation.value": "metricTransformations[].metricValue",
        }
    },
    facts=[Identity(("logGroupName", "name"), True, owner=LOG_GROUP)],
)
SUBSCRIPTION_FILTER: Final = AwsObject(
    "subscription filter",
    "aws:cloudwatch/logSubscriptionFilter:LogSubscriptionFilter",
    {"aws-native:logs:SubscriptionFilter": {"name": "filterName", "logGroup": "logGroupName"}},
    facts=[Identity(("logGroup", "name"), True, owner=LOG_GROUP)],
)
LOG_RESOURCE_POLICY: Final = AwsObject(
    "log resource policy",
    "aws:cloudwatch/logResourcePolicy:LogResourcePolicy",
    "aws-native:logs:ResourcePolicy",
    facts=[Identity(("policyName",), True)],
)
LOG_PROTECTION_POLICY: Final = AwsObject(
    "log data protection policy",
    "aws:cloudwatch/logDataProtectionPolicy:LogDataProtectionPolicy",
    facts=[Identity(("logGroupName",), True, owner=LOG_GROUP)],
)
LOG_INDEX_POLICY: Final = AwsObject(
    "log index policy",
    "aws:cloudwatch/logIndexPolicy:LogIndexPolicy",
    facts=[Identity(("logGroupName",), True, owner=LOG_GROUP)],
)
LOG_ACCOUNT_POLICY: Final = AwsObject(
    "log account policy",
    "aws:cloudwatch/logAccountPolicy:LogAccountPolicy",
    "aws-native:logs:AccountPolicy",
    facts=[Identity(("policyType", "policyName"), True)],
)
LOG_DESTINATION: Final = AwsObject(
    "log destination",
    "aws:cloudwatch/logDestination:LogDestination",
    {"aws-native:logs:Destination": {"name": "destinationName"}},
    facts=[Identity(("name",), True)],
)
LOG_DESTINATION_POLICY: Final = AwsObject(
    "log destination policy",
    "aws:cloudwatch/logDestinationPolicy:LogDestinationPolicy",
    facts=[Identity(("destinationName",), True, owner=LOG_DESTINATION, survives=True)],
)
DELIVERY_SOURCE: Final = AwsObject(
    "delivery source",
    "aws:cloudwatch/logDeliverySource:LogDeliverySource",
    "aws-native:logs:DeliverySource",
    facts=[
        Identity(("name",), True),
        InUse(("deliverySourceName",)),
        Exclusive("log source", ("resourceArn", "logType"), sure=False),
    ],
)
DELIVERY_DESTINATION: Final = AwsObject(
    "delivery destination",
    "aws:cloudwatch/logDeliveryDestination:LogDeliveryDestination",
    "aws-native:logs:DeliveryDestination",
    facts=[Identity(("name",), True), InUse(("deliveryDestinationArn",))],
)
DELIVERY: Final = AwsObject(
    "log delivery",
    "aws:cloudwatch/logDelivery:LogDelivery",
    "aws-native:logs:Delivery",
    facts=[Identity(("deliverySourceName", "deliveryDestinationArn"), False, owner=DELIVERY_SOURCE, sure=False)],
)
