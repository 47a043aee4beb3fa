"""Any AWS resource whose last update failed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model import Deployed, Finding, Outcome, Resource, rule, shell_word
from ...model.raw import equal, unwrap
from ...model.urn import ANY_AWS
from ...plan.changes import differences


def _gave_up_waiting(deployed: Deployed) -> bool:
    """Whether the provider failed in its wait, which comes after AWS has accepted the request."""
    # The errors may quote a secret, so they are only matched, and never shown.
    return re.search(r"(?i)\bwaiting for\b", str(deployed.option("initErrors"))) is not None


@rule(
    "retry-after-failure-does-nothing",
    Outcome.IGNORED,
    types=ANY_AWS,
    source="https://github.com/pulumi/pulumi-aws/issues/2555",
    checked="2026-12-25",
    fallback=True,
)
def retry_after_failure_does_nothing(resource: Resource) -> Iterator[Finding]:
    """An update failed and left the refused value in state, so the retry sees nothing to change.

    After a failed update, state holds `initErrors`, the old inputs, and the planned outputs. The provider compares
    the program with those outputs, finds no difference and reports success, while AWS keeps the old value.
    If the update failed while the provider was waiting for it to finish, AWS may have the value, so that gets advice.
    So does a retry that comes with another edit.

    Run `pulumi refresh` so that state holds what AWS has, and mend whatever AWS refused before you retry.
    """
    deployed = resource.deployed
    if deployed is None or not deployed.failed or resource.run.flags.refresh or not resource.step.kept:
        return
    # pulumi-aws is known to store what it planned. aws-native stores what it reads back, which may be the truth.
    edits = [
        (asked, equal(asked.raw, deployed.outputs.follow(change.steps).raw))
        for change in differences(deployed.inputs.raw, resource.inputs.raw)
        if not change.hidden and unwrap(change.new) is not None
        if not resource.ignores((asked := resource.inputs.follow(change.steps)).path)
    ]
    # An edit that the provider does see may replace the resource, or send the lost value along with it.
    doubt = resource.native or _gave_up_waiting(deployed) or not all(lost for _, lost in edits)
    for asked, lost in edits:
        if lost:
            yield Finding(
                asked,
                f"the last update failed, and state holds {asked} as if AWS had accepted it",
                f"Run `pulumi refresh --target {shell_word(resource.urn)}`, then preview again",
                effect="The retry will see no difference, and `pulumi up` will succeed without applying it",
                advice=doubt,
                discreet="the last update failed, and state holds this value as if AWS had accepted it",
            )
