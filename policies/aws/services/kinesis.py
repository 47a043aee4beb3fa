"""Kinesis. The facts are from botocore's `kinesis` and `kinesisvideo` models, read on 2026-12-29."""

from __future__ import annotations

from typing import Final

from ...model import Kind
from ..facts import Data, Identity, InUse, Scope, UsesKey
from ..record import AwsObject

STREAM: Final = AwsObject(
    "stream",
    "aws:kinesis/stream:Stream",
    {
        "aws-native:kinesis:Stream": {
            "retentionPeriod": "retentionPeriodHours",
            "encryptionType": "streamEncryption.encryptionType",
            "kmsKeyId": "streamEncryption.keyId",
            "shardLevelMetrics": "desiredShardLevelMetrics",
            "warmThroughputMibPs": "warmThroughputMiBps",
        }
    },
    arn_service="kinesis",
    facts=[
        Identity(("name",), adopts=False),
        Data("its records", durable=False),
        # Only a registered consumer holds it, and many types that merely write to a stream have such an input.
        InUse(
            ("streamArn",),
            (
                "KinesisStreamingDestination",
                "RealtimeLogConfig",
                "Endpoint",
                "Stream",
                "Table",
                "GlobalTable",
                "InstanceStorageConfig",
            ),
            "enforceConsumerDeletion",
            sure=False,
        ),
        UsesKey("kmsKeyId"),
    ],
)
CONSUMER: Final = AwsObject(
    "stream consumer",
    "aws:kinesis/streamConsumer:StreamConsumer",
    {"aws-native:kinesis:StreamConsumer": {"name": "consumerName"}},
    arn_service="kinesis",
    facts=[Identity(("streamArn", "name"), False, Scope.WORLD, STREAM)],
)
RESOURCE_POLICY: Final = AwsObject(
    "stream policy",
    "aws:kinesis/resourcePolicy:ResourcePolicy",
    {"aws-native:kinesis:ResourcePolicy": {"policy": "resourcePolicy"}},
    facts=[Identity(("resourceArn",), True, Scope.WORLD, Kind(STREAM, CONSUMER))],
)
VIDEO_STREAM: Final = AwsObject(
    "video stream",
    "aws:kinesis/videoStream:VideoStream",
    "aws-native:kinesisvideo:Stream",
    facts=[Identity(("name",), adopts=False), Data("its media", durable=False)],
)
