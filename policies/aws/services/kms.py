"""KMS.

The facts are from the create, put and deletion calls in botocore's KMS model. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ..facts import Copy, Data, Identity, Scope, UsesKey
from ..inline import StandsFor, Sticky, has_statements
from ..record import AwsObject
from ..updates import Limit, Shape

_REFERENCE: Final = "https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/aws-resource-kms-key.html"
_NATIVE: Final = {"policy": "keyPolicy", "deletionWindowInDays": "pendingWindowInDays"}
_WAITING: Final = Copy("`aws kms cancel-key-deletion` brings it back during its waiting period of 7 to 30 days")

KEY: Final = AwsObject(
    "KMS key",
    "aws:kms/key:Key",
    {
        "aws-native:kms:Key": {**_NATIVE, "customerMasterKeySpec": "keySpec", "isEnabled": "enabled"},
        "aws:kms/externalKey:ExternalKey": {"customerMasterKeySpec": "keySpec", "isEnabled": "enabled"},
    },
    arn_service="kms",
    facts=(
        Sticky("policy", "State the policy that the key should have", has_statements),
        Data("the means to decrypt all that it has encrypted", copies=[_WAITING]),
        *(
            Limit(Shape.FIXED, name, _REFERENCE, "2026-12-29", instead="Create another key", package="aws-native")
            for name in ("customerMasterKeySpec", "keyUsage", "multiRegion")
        ),
    ),
)
REPLICA: Final = AwsObject(
    "replica key",
    "aws:kms/replicaKey:ReplicaKey",
    "aws:kms/replicaExternalKey:ReplicaExternalKey",
    {"aws-native:kms:ReplicaKey": _NATIVE},
    arn_service="kms",
    facts=[Identity(("primaryKeyArn",), adopts=False, owner=KEY)],
)
ALIAS: Final = AwsObject(
    "key alias",
    "aws:kms/alias:Alias",
    {"aws-native:kms:Alias": {"name": "aliasName"}},
    arn_service="kms",
    facts=[Identity(("name",), adopts=False), UsesKey("targetKeyId", encrypts=False)],
)
KEY_POLICY: Final = AwsObject(
    "key policy",
    "aws:kms/keyPolicy:KeyPolicy",
    facts=[
        StandsFor(KEY, ("policy",), "keyId"),
        Identity(("keyId",), adopts=True, scope=Scope.WORLD, owner=KEY, survives="bypassPolicyLockoutSafetyCheck"),
    ],
)
GRANT: Final = AwsObject("key grant", "aws:kms/grant:Grant")
CUSTOM_KEY_STORE: Final = AwsObject(
    "custom key store", "aws:kms/customKeyStore:CustomKeyStore", facts=[Identity(("customKeyStoreName",), adopts=False)]
)
