"""CloudFormation. The facts are from botocore's `cloudformation` model, read on 2026-12-29."""

from __future__ import annotations

from typing import Final

from ..facts import Identity, InUse, protection
from ..record import AwsObject

STACK: Final = AwsObject(
    "CloudFormation stack",
    {"aws:cloudformation/stack:Stack": {"enableTerminationProtection": None}},
    {
        "aws-native:cloudformation:Stack": {
            "name": "stackName",
            "policyBody": "stackPolicyBody",
            "policyUrl": "stackPolicyUrl",
            "iamRoleArn": "roleArn",
            "onFailure": None,
        }
    },
    facts=[Identity(("name",), adopts=False), protection("enableTerminationProtection")],
)
CHANGE_SET: Final = AwsObject("change set", "aws-native:cloudformation:ChangeSet")
STACK_SET: Final = AwsObject(
    "stack set",
    "aws:cloudformation/stackSet:StackSet",
    {"aws-native:cloudformation:StackSet": {"name": "stackSetName"}},
    facts=[Identity(("name",), adopts=False), InUse(("stackSetName",), not_by=("StackSet",))],
)
STACK_INSTANCE: Final = AwsObject(
    "stack instance",
    "aws:cloudformation/stackSetInstance:StackSetInstance",
    facts=[Identity(("stackSetName", "accountId", "stackSetInstanceRegion?"), None, owner=STACK_SET, sure=False)],
)
STACK_INSTANCES: Final = AwsObject("group of stack instances", "aws:cloudformation/stackInstances:StackInstances")
