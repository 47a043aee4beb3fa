"""CloudFormation stacks and stack sets, and what they must say of their templates."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from typing import Final

from ....aws.services.cloudformation import CHANGE_SET, STACK, STACK_INSTANCE, STACK_INSTANCES, STACK_SET
from ....model import (
    CREATES,
    Finding,
    Kind,
    Level,
    Outcome,
    Resource,
    Stack,
    Value,
    graph_rule,
    listing,
    policy,
    quote,
    rule,
)
from ....model.conditions import (
    blank,
    both,
    chosen,
    either,
    given,
    lacking,
    matching,
    not_matching,
    off,
    on,
    one_of,
    wired,
)
from ....model.rows import combination
from ...common.links import called
from ...common.stringified import stands_in
from .reading import MAX_BODY_BYTES, TEMPLATED, template_of

INVALID: Final = policy(
    "cloudformation-settings-invalid",
    Outcome.REJECTED,
    """A stack or a stack set has a name, a template, parameters or targets that CloudFormation refuses.

    Change the input that the finding names.
    """,
)
_ID: Final = INVALID.id
_API: Final = "https://docs.aws.amazon.com/AWSCloudFormation/latest/APIReference/API_"
_RECORDED: Final = "https://github.com/localstack/localstack/tree/main/tests/aws/services/cloudformation/api"
_row = partial(combination, source=f"{_API}CreateStack.html", checked="2026-12-29")
_set_row = partial(_row, source=f"{_API}CreateStackSet.html")
_INSTANCES: Final = Kind(STACK_INSTANCE, STACK_INSTANCES)
_SERVICE_MANAGED: Final = one_of("permissionModel", "SERVICE_MANAGED")
_UNITS: Final = "deploymentTargets.organizationalUnitIds"
_IAM_NAMES: Final = {
    **{f"AWS::IAM::{sort}": f"{sort}Name" for sort in ("Role", "User", "Group", "ManagedPolicy", "InstanceProfile")},
    **{f"AWS::IAM::{sort}": "" for sort in ("Policy", "AccessKey", "UserToGroupAddition")},
}
"""The types that need a capability, each with the property that gives it a name."""


def _is_unreadable(body: Value) -> bool:
    text = body.text() or ""
    return 0 < len(text) <= MAX_BODY_BYTES and not stands_in(text) and template_of(body).absent


RULES: Final = (
    _row(
        f"{_ID}/name-invalid",
        Kind(STACK, STACK_SET),
        "A stack's name is not a letter followed by letters, digits and hyphens.",
        when=[not_matching("name", "[A-Za-z][A-Za-z0-9-]{0,127}")],
        path="name",
        problem="{name} is not a letter and up to 127 more letters, digits and hyphens",
        fix="Rename it",
        on=CREATES,
    ),
    _row(
        f"{_ID}/no-template",
        TEMPLATED,
        "A stack has no template.",
        when=[blank("templateBody", "templateUrl"), off("usePreviousTemplate")],
        path="templateBody",
        problem="it is not set, nor is <templateUrl>",
        fix="Set one of the two",
        on=CREATES,
    ),
    _row(
        f"{_ID}/two-templates",
        Kind(STACK, CHANGE_SET),
        "A stack has both a template and a template's URL.",
        when=[given("templateBody"), given("templateUrl")],
        path="templateBody",
        problem="it cannot be set together with <templateUrl>",
        fix="Keep one of the two",
        on=CREATES,
    ),
    _row(
        f"{_ID}/two-stack-policies",
        STACK,
        "A stack has both a policy and a policy's URL.",
        when=[given("policyBody"), given("policyUrl")],
        path="policyBody",
        problem="it cannot be set together with <policyUrl>",
        fix="Keep one of the two",
        on=CREATES,
    ),
    _set_row(
        f"{_ID}/template-url-not-https",
        TEMPLATED,
        "A template's URL starts with `s3://`.",
        when=[matching("templateUrl", "^s3://")],
        path="templateUrl",
        problem="{templateUrl} does not start with https://",
        fix="Write it like https://BUCKET.s3.amazonaws.com/KEY",
    ),
    _row(
        f"{_ID}/rollback-set-twice",
        STACK.classic,
        "A stack says in two ways what to do when it fails.",
        when=[on("disableRollback"), given("onFailure")],
        path="onFailure",
        problem="it cannot be set together with <disableRollback>",
        fix="Keep one of the two",
        on=CREATES,
    ),
    _set_row(
        f"{_ID}/auto-deployment-self-managed",
        STACK_SET,
        "A self-managed stack set deploys to new accounts by itself.",
        when=[on("autoDeployment.enabled"), one_of("permissionModel", "SELF_MANAGED", default="SELF_MANAGED")],
        path="autoDeployment",
        problem="it is only for the <permissionModel> SERVICE_MANAGED",
        fix="Remove it, or change the model",
        level=Level.ADVISE,
    ),
    _set_row(
        f"{_ID}/service-managed-without-auto-deployment",
        STACK_SET,
        "A service-managed stack set does not say whether it deploys to new accounts.",
        when=[_SERVICE_MANAGED, lambda at: at("autoDeployment").absent],
        path="autoDeployment",
        problem="it is not set, and <permissionModel> is SERVICE_MANAGED",
        fix="Set it, with enabled as true or false",
        on=CREATES,
    ),
    _set_row(
        f"{_ID}/service-managed-with-role",
        STACK_SET,
        "A service-managed stack set names a role of its own.",
        when=[_SERVICE_MANAGED, wired("administrationRoleArn")],
        path="administrationRoleArn",
        problem="it is only for the <permissionModel> SELF_MANAGED",
        fix="Remove it",
        level=Level.ADVISE,
    ),
    _row(
        f"{_ID}/accounts-and-units-without-filter",
        _INSTANCES,
        "Stack instances go to both accounts and units, with nothing to say how the two combine.",
        when=[given(_UNITS), given("deploymentTargets.accounts"), blank("deploymentTargets.accountFilterType")],
        path="deploymentTargets.accountFilterType",
        problem="it is not set, and there are both accounts and units",
        fix="Set it, for example to INTERSECTION",
        on=CREATES,
        source=f"{_API}DeploymentTargets.html",
    ),
    _row(
        f"{_ID}/template-outside-s3",
        TEMPLATED,
        "A template's URL is not one of S3.",
        when=[matching("templateUrl", r"\Ahttps?://(?![^/]*(amazonaws\.|\.aws|s3|localhost))")],
        path="templateUrl",
        problem="{templateUrl} is not in S3",
        fix="Upload the template to a bucket",
        level=Level.ADVISE,
        checked="2026-12-31",
    ),
    _row(
        f"{_ID}/count-beside-percentage",
        STACK_SET.native,
        "A stack set limits its failures or its concurrency both by a count and by a percentage.",
        within=["operationPreferences"],
        when=[
            given("/stackInstancesGroup"),  # Without instances there is no operation to send them with.
            either(
                *(
                    both(chosen(f"{name}Count"), chosen(f"{name}Percentage"))
                    for name in ("failureTolerance", "maxConcurrent")
                )
            ),
        ],
        path="/operationPreferences",
        problem="it has both a count and a percentage for one limit",
        fix="Keep one of the two",
        source=f"{_API}StackSetOperationPreferences.html",
        checked="2026-12-31",
    ),
    _row(
        f"{_ID}/url-as-template",
        TEMPLATED,
        "A template's URL is given as the template itself.",
        when=[matching("templateBody", r"\A(https?|s3|file)://\S+\s*\Z")],
        path="templateBody",
        problem="it is a URL, and not a template",
        fix="Give the template's text, or its place in S3 as <templateUrl>",
        source=_RECORDED,
        checked="2026-12-31",
    ),
    _row(
        f"{_ID}/template-unreadable",
        TEMPLATED.native,
        "An inline template is neither JSON nor YAML.",
        when=[lambda at: _is_unreadable(at("templateBody"))],
        path="templateBody",
        problem="it can be read neither as JSON nor as YAML",
        fix="Correct its syntax",
        source=_RECORDED,
        checked="2026-12-31",
        # CloudFormation's reader of YAML may take what this one does not.
        level=Level.ADVISE,
    ),
    _row(
        f"{_ID}/stack-policy-invalid",
        STACK,
        "A stack policy is a bare statement.",
        when=[lambda at: at("policyBody").json()["Effect"].given],
        path="policyBody",
        problem="it has Effect at its top",
        fix="Put the statement in a list under Statement",
        source=_RECORDED,
        checked="2026-12-31",
    ),
    _row(
        f"{_ID}/stack-policy-not-json",
        STACK.native,
        "A stack policy is a text that is not JSON.",
        when=[lambda at: bool(at("policyBody").json_error()) and not stands_in(at("policyBody").text() or "")],
        path="policyBody",
        problem="it is not JSON",
        fix="Give a policy document, or its place in S3 as <policyUrl>",
        source=_RECORDED,
        checked="2026-12-31",
        # What was recorded is the API's answer, and Cloud Control's handler stands before it.
        level=Level.ADVISE,
    ),
)


@graph_rule(
    f"{_ID}/targets-of-other-model",
    Outcome.REJECTED,
    types=_INSTANCES,
    on=CREATES,
    level=Level.ADVISE,
    source=f"{_API}CreateStackInstances.html",
    checked="2026-12-29",
)
def targets_of_other_model(instances: Resource, stack: Stack) -> Iterator[Finding]:
    """A service-managed stack set is deployed to no unit, or a self-managed one to a unit.

    Give `organizationalUnitIds` for the model SERVICE_MANAGED, and accounts for SELF_MANAGED.
    """
    stack_set, units = stack.target(instances, instances["stackSetName"], STACK_SET), instances[_UNITS]
    model = stack_set and stack_set.text("permissionModel", "SELF_MANAGED")
    if stack_set and ((model == "SERVICE_MANAGED" and units.blank) or (model == "SELF_MANAGED" and units.given)):
        yield Finding(
            units,
            f"it is {units}, and {called(stack_set)} is {model}",
            "Target units only, and always, with SERVICE_MANAGED",
        )


def _is_a_name(name: Value) -> bool:
    built = name.entry("Fn::Sub").given or name.entry("Fn::Join").given
    return built or bool(name.text()) or name["Ref"].text() not in (None, "AWS::NoValue")


def _capability_faults(resource: Resource, template: Value) -> Iterator[Finding]:
    listed = resource["capabilities"]
    iam = [each for each in template["Resources"].entries().values() if each["Type"].text() in _IAM_NAMES]
    # A name that a condition decides may turn out to be none.
    names = (each["Properties"].entry(_IAM_NAMES[each["Type"].text() or ""]) for each in iam)
    named = any(_is_a_name(name) for name in names)
    needs = [("CAPABILITY_NAMED_IAM",) if named else ("CAPABILITY_IAM", "CAPABILITY_NAMED_IAM")] if iam else []
    if template["Transform"].given and resource.type in STACK:
        needs.append(("CAPABILITY_AUTO_EXPAND",))
    for choices in needs:
        if lacking("capabilities", *choices)(resource.__getitem__):
            yield Finding(
                listed,
                f"the template needs {choices[0]}",
                "Add it",
                advice=not template["Conditions"].blank,
                check="capability-missing",
            )


def _parameter_faults(resource: Resource, template: Value) -> Iterator[Finding]:
    declared, supplied = template["Parameters"].entries(), resource["parameters"]
    if supplied.unknown or supplied.is_list or not template["Transform"].absent or "Fn::Transform" in declared:
        return
    names = supplied.entries().keys() - {"__defaults"}
    if strangers := sorted(names - declared.keys()):
        yield Finding(
            supplied,
            f"the template has no {listing(map(quote, strangers))}",
            "Remove each, or declare it",
            check="parameter-undeclared",
        )
    # pulumi-aws sends a deployed stack's parameters again when the program has none.
    lacked = sorted(
        name for name, each in declared.items() if name not in names and each.is_map and "Default" not in each.entries()
    )
    if lacked and resource.type in STACK and (names or resource.step.creates):
        yield Finding(
            supplied,
            f"it lacks {listing(map(quote, lacked))}, for which the template has no default",
            "Give each a value",
            check="parameter-missing",
        )


@rule(
    f"{_ID}/template",
    Outcome.REJECTED,
    types=TEMPLATED,
    checks=(
        "template-too-large",
        "template-without-resources",
        "capability-missing",
        "parameter-undeclared",
        "parameter-missing",
    ),
    source=f"{_API}CreateStack.html",
    checked="2026-12-29",
)
def template(resource: Resource) -> Iterator[Finding]:
    """An inline template is too large or has no resources, or the stack lacks a capability or parameter that it needs.

    Put a template of over 51,200 bytes in S3. Acknowledge IAM resources and transforms in `capabilities`, and give
    exactly the parameters that the template declares.
    """
    body = resource["templateBody"]
    text = json.dumps(body.plain(), ensure_ascii=False, separators=(",", ":")) if body.is_map else body.text() or ""
    if (size := len(text.encode(errors="replace"))) > MAX_BODY_BYTES:
        # pulumi-aws takes the white space out of a stack's JSON.
        may_fit = not resource.native and not body.json_error() and len("".join(text.split())) <= MAX_BODY_BYTES
        may_fit |= body.is_map  # How Cloud Control's handler writes an object is not documented.
        problem = f"{size:,} bytes are over the limit of 51,200"
        yield Finding(body, problem, "Put it in S3, and use templateUrl", advice=may_fit, check="template-too-large")
    document = template_of(body)
    if not document.is_map:
        return
    if document["Resources"].blank and document["Transform"].absent:
        yield Finding(body, "it has no Resources", "Define at least one", check="template-without-resources")
    yield from _capability_faults(resource, document)
    yield from _parameter_faults(resource, document)
