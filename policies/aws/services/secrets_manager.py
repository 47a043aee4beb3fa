"""Secrets Manager.

The facts are from the create, put and delete calls in botocore's Secrets Manager model. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ...model.conditions import over
from ..facts import Copy, Data, Identity, UsesKey
from ..inline import StandsFor, Sticky, has_statements
from ..record import AwsObject

SECRET: Final = AwsObject(
    "secret",
    "aws:secretsmanager/secret:Secret",
    {"aws-native:secretsmanager:Secret": {"replicas": "replicaRegions"}},
    arn_service="secretsmanager",
    facts=(
        Sticky("policy", 'Set it to "{}" to remove the policy', has_statements),
        Identity(("name",), adopts=False),
        Data(
            "its values",
            copies=[Copy("it can be restored for {recoveryWindowInDays} days", [over("recoveryWindowInDays", 0)])],
        ),
        UsesKey("kmsKeyId"),
    ),
)
VERSION: Final = AwsObject("secret version", "aws:secretsmanager/secretVersion:SecretVersion")
POLICY: Final = AwsObject(
    "secret policy",
    "aws:secretsmanager/secretPolicy:SecretPolicy",
    {"aws-native:secretsmanager:ResourcePolicy": {"secretArn": "secretId", "policy": "resourcePolicy"}},
    facts=[StandsFor(SECRET, ("policy",), "secretArn"), Identity(("secretArn",), adopts=True, owner=SECRET)],
)
ROTATION: Final = AwsObject(
    "secret rotation",
    "aws:secretsmanager/secretRotation:SecretRotation",
    {"aws-native:secretsmanager:RotationSchedule": {"rotateImmediately": "rotateImmediatelyOnUpdate"}},
    facts=[Identity(("secretId",), adopts=True, owner=SECRET)],
)
