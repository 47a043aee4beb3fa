"""Key policies."""

from __future__ import annotations

from collections.abc import Iterator

from ....aws.policy_inputs import types_with
from ....aws.services.cloudwatch import LOG_GROUP
from ....aws.services.kms import KEY, KEY_POLICY
from ....model import Finding, Level, Outcome, Resource, Stack, graph_rule, quote, rule
from ....model.raw import Raw
from ...common.policy_language.documents import data, findings
from ...common.policy_language.grammar import members, principals
from .shared import API


@rule(
    "kms-key-policy-locks-out",
    Outcome.REJECTED,
    types=types_with("key"),
    source=API + "API_CreateKey.html",
    checked="2026-12-25",
)
def kms_key_policy_locks_out(key: Resource) -> Iterator[Finding]:
    """A key policy lets nobody change it later.

    A key policy replaces the default one, which gave the account full access.

    Add a statement that allows `kms:*` to the account's root, or to the role that deploys.
    """
    if key.flag("bypassPolicyLockoutSafetyCheck", False) is False:
        yield from findings(key, "lockout")


@graph_rule(
    "kms-key-policy-statement-idle",
    Outcome.IGNORED,
    types=types_with("key"),
    source=API + "API_CreateKey.html",
    checked="2026-12-29",
)
def kms_key_policy_statement_idle(key: Resource, stack: Stack) -> Iterator[Finding]:
    """A key policy's statement has no `Action` or no `Resource`, so it has no effect.

    KMS stores such a statement, so this is advice, unless a new log group of the stack relies on it to use the key.

    Give each statement an `Action`, and the `Resource` `*`, which means this key.
    """
    for finding in findings(key, "no-effect"):
        groups = [group for group in stack.users(key, KEY, LOG_GROUP, "kmsKeyId") if group.step.creates]
        statements = _statements(key) or []
        needed = groups and any(map(_names_logs, statements)) and stack.memo(_shuts_out_logs, key.urn)
        effect = "KMS will store a statement that does nothing"
        if needed:
            effect += f", and CloudWatch Logs will refuse the key for {quote(groups[0].name)}"
        yield finding._replace(effect=effect, advice=not needed)


@graph_rule(
    "kms-key-policy-omits-logs",
    Outcome.REJECTED,
    types=LOG_GROUP,
    level=Level.ADVISE,
    source="https://docs.aws.amazon.com/AmazonCloudWatch/latest/logs/encrypt-log-data-kms.html",
    checked="2026-12-25",
)
def kms_key_policy_omits_logs(group: Resource, stack: Stack) -> Iterator[Finding]:
    """A log group is encrypted with a key whose policy does not let CloudWatch Logs use it.

    The default key policy does not.

    Add a statement to the key's policy that allows `logs.REGION.amazonaws.com` to encrypt, decrypt and generate data
    keys.
    """
    named = group["kmsKeyId"]
    key = None if named.blank else stack.target(group, named, KEY)
    if key is not None and stack.memo(_shuts_out_logs, key.urn):
        fix = "Allow logs.REGION.amazonaws.com to encrypt, decrypt and generate data keys in that policy"
        yield Finding(named, f"the key's {KEY.at(key, 'policy').path} grants nothing to CloudWatch Logs", fix)


def _statements(key: Resource) -> list[Raw] | None:
    """None if the policy cannot be read."""
    policy = KEY.at(key, "policy")
    document = {} if policy.absent else data(policy)
    return members(document.get("Statement")) if type(document) is dict else None


def _names_logs(statement: Raw) -> bool:
    return "*" in principals(statement, "AWS") or any(
        name[:5] in ("*", "logs.") for name in principals(statement, "Service")
    )


def _takes_effect(statement: Raw) -> bool:
    return type(statement) is not dict or all(
        statement.get(name) or statement.get(f"Not{name}") for name in ("Action", "Resource")
    )


def _shuts_out_logs(stack: Stack, urn: str) -> bool:
    key = stack.resources[urn]
    # A policy may be set apart from the key, by a resource of this stack or, once the key is deployed, by anything.
    if stack.of(KEY_POLICY) or (KEY.at(key, "policy").absent and not key.step.creates):
        return False
    statements = _statements(key)
    return statements is not None and not any(map(_names_logs, filter(_takes_effect, statements)))
