"""Step Functions.

The facts are from the API descriptions in botocore 1.45.8. Checked 2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ..facts import Identity, InUse, UsesKey
from ..record import AwsObject

MACHINE: Final = AwsObject(
    "state machine",
    "aws:sfn/stateMachine:StateMachine",
    {
        "aws-native:stepfunctions:StateMachine": {
            "name": "stateMachineName",
            "type": "stateMachineType",
            "definition": "definitionString",
            "loggingConfiguration.logDestination": (
                "loggingConfiguration.destinations[].cloudWatchLogsLogGroup.logGroupArn"
            ),
        }
    },
    arn_service="states",
    facts=[Identity(("name",), True), UsesKey("encryptionConfiguration.kmsKeyId")],
)
ACTIVITY: Final = AwsObject(
    "activity",
    "aws:sfn/activity:Activity",
    "aws-native:stepfunctions:Activity",
    facts=[Identity(("name",), True), UsesKey("encryptionConfiguration.kmsKeyId")],
)
MACHINE_VERSION: Final = AwsObject(
    "state machine version",
    "aws-native:stepfunctions:StateMachineVersion",
    facts=[InUse(("stateMachineVersionArn",))],
)
MACHINE_ALIAS: Final = AwsObject(
    "state machine alias",
    "aws:sfn/alias:Alias",
    {"aws-native:stepfunctions:StateMachineAlias": {"routingConfigurations": "routingConfiguration"}},
)
