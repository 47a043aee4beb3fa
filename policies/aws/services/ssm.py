"""Systems Manager.

The facts are from the create, put, register and delete calls in botocore's SSM model. Checked 2026-12-29.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...model import Resource
from ...model.conditions import one_of
from ..facts import Identity, InUse, Replaces, UsesKey
from ..record import AwsObject
from ..updates import Limit, Shape


def _leaves_advanced(parameter: Resource) -> Iterator[tuple[str, bool | None]]:
    """No call takes a parameter back to the Standard tier."""
    tier = parameter["tier"]
    if parameter.actual("tier").text() == "Advanced" and (tier.unknown or tier.text() == "Standard"):
        yield "tier", None if tier.unknown else True


PARAMETER: Final = AwsObject(
    "parameter",
    "aws:ssm/parameter:Parameter",
    "aws-native:ssm:Parameter",
    facts=(
        Identity(("name",), adopts="overwrite"),
        Replaces(("tier",), _leaves_advanced),
        Limit(
            Shape.FIXED,
            "type",
            "https://docs.aws.amazon.com/systems-manager/latest/APIReference/API_PutParameter.html",
            "2026-12-29",
            package="aws-native",
            sure=False,
        ),
        UsesKey("keyId", when=[one_of("type", "SecureString")]),
    ),
)
DOCUMENT: Final = AwsObject(
    "SSM document", "aws:ssm/document:Document", "aws-native:ssm:Document", facts=[Identity(("name",), adopts=False)]
)
ASSOCIATION: Final = AwsObject("SSM association", "aws:ssm/association:Association", "aws-native:ssm:Association")
WINDOW: Final = AwsObject(
    "maintenance window", "aws:ssm/maintenanceWindow:MaintenanceWindow", "aws-native:ssm:MaintenanceWindow"
)
WINDOW_TARGET: Final = AwsObject(
    "maintenance window target",
    "aws:ssm/maintenanceWindowTarget:MaintenanceWindowTarget",
    "aws-native:ssm:MaintenanceWindowTarget",
)
WINDOW_TASK: Final = AwsObject(
    "maintenance window task",
    "aws:ssm/maintenanceWindowTask:MaintenanceWindowTask",
    {
        "aws-native:ssm:MaintenanceWindowTask": {
            f"taskInvocationParameters.{name[0].lower()}{name[1:]}Parameters": (
                f"taskInvocationParameters.maintenanceWindow{name}Parameters"
            )
            for name in ("Automation", "Lambda", "RunCommand", "StepFunctions")
        }
    },
)
PATCH_BASELINE: Final = AwsObject(
    "patch baseline",
    "aws:ssm/patchBaseline:PatchBaseline",
    {
        "aws-native:ssm:PatchBaseline": {
            "approvalRules": "approvalRules.patchRules",
            "globalFilters": "globalFilters.patchFilters",
            "approvalRules[].patchFilters": "approvalRules.patchRules[].patchFilterGroup.patchFilters",
        }
    },
    facts=[InUse(("baselineId",), not_by=("DefaultPatchBaseline",))],
)
PATCH_GROUP: Final = AwsObject(
    "patch group registration",
    "aws:ssm/patchGroup:PatchGroup",
    facts=[Identity(("baselineId", "patchGroup"), adopts=None, owner=PATCH_BASELINE)],
)
DEFAULT_PATCH_BASELINE: Final = AwsObject(
    "default patch baseline",
    "aws:ssm/defaultPatchBaseline:DefaultPatchBaseline",
    facts=[Identity(("operatingSystem",), adopts=True)],
)
DATA_SYNC: Final = AwsObject(
    "resource data sync",
    "aws:ssm/resourceDataSync:ResourceDataSync",
    {"aws-native:ssm:ResourceDataSync": {"name": "syncName"}},
    facts=[Identity(("name",), adopts=False)],
)
SERVICE_SETTING: Final = AwsObject(
    "SSM service setting",
    "aws:ssm/serviceSetting:ServiceSetting",
    "aws-native:ssm:ServiceSetting",
    facts=[Identity(("settingId",), adopts=True)],
)
ACTIVATION: Final = AwsObject("SSM activation", "aws:ssm/activation:Activation")
