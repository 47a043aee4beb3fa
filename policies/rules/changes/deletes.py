"""Deletes that will fail, on a removal as on a replace."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from ...aws.facts import Guard, InUse, MustBeEmpty
from ...aws.identities import generated
from ...aws.record import facts_of
from ...model import DELETES, Action, Deployed, Finding, Outcome, Resource, Stack, graph_rule, listing, policy, quote
from ...model.conditions import either, on, one_of
from ...model.paths import covers, parse_path
from ...model.rows import filled
from ...model.urn import ANY_AWS
from ...plan.order import order_in_doubt
from ...plan.steps import Plan
from ...tables.lifecycle import lifecycle
from .shared import ENGINE, as_deployed, left_to_its_service, record, why_deleted
from .users import Mention, dependents, mentions_after, mentions_left_out, mentions_now, mentions_retained

_EFFECT: Final = "`pulumi up` will fail when it comes to delete it"
_LIKELY: Final = "`pulumi up` will probably fail when it comes to delete it"
# Every service that has one of these inputs refuses a delete while it is on.
_PROTECTIONS: Final = tuple(
    Guard(
        name, [either(on(name), one_of(name, "ACTIVE", "ENABLED"))], f"it is deployed with <{name}> on", f"<{name}> off"
    )
    for name in ("deletionProtection", "deletionProtectionEnabled", "enableDeletionProtection", "deleteProtection")
)

DELETE_WILL_FAIL: Final = policy(
    "delete-will-fail",
    Outcome.REJECTED,
    """A resource is removed or replaced, and its object cannot be deleted as it is deployed.

    The update stops half-way. The delete is made with the settings that are deployed, so changing them in the same
    update does not help.

    Deploy the setting that allows the delete in an update of its own, or keep the object with `retainOnDelete`.
    """,
)


@graph_rule(
    "delete-will-fail/guarded",
    Outcome.REJECTED,
    types=ANY_AWS,
    on=DELETES,
    fallback=True,
    source="https://github.com/pulumi/pulumi-aws/issues/2196",
    checked="2026-12-29",
)
def guarded(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """The deployed object has deletion protection, or needs a final snapshot that has no name.

    Turn the protection off, or name the snapshot, in an update of its own.
    """
    at, kind = as_deployed(resource), record(resource.type)
    guards = facts_of(resource.type, Guard)
    own = {kind.path(resource, guard.input) for guard in guards}
    for guard in (*guards, *(guard for guard in _PROTECTIONS if guard.input not in own)):
        if not resource.type.startswith(guard.package and f"{guard.package}:") or not kind.path(resource, guard.input):
            continue
        if guard.removal_only and resource.step.action is Action.REPLACE:
            continue
        if all(condition(at) for condition in guard.when):
            assert resource.deployed is not None
            yield Finding(
                kind.at(resource, guard.input),
                f"{why_deleted(resource)}, and {filled(guard.problem, at)}",
                f"First deploy {filled(guard.fix, at)}, in an update of its own",
                advice=not guard.sure or resource.deployed.failed or resource.step.unsure,
                effect=_EFFECT,
            )


@graph_rule(
    "delete-will-fail/not-empty",
    Outcome.REJECTED,
    types=ANY_AWS,
    on=DELETES,
    source="https://docs.aws.amazon.com/AmazonS3/latest/API/API_DeleteBucket.html",
    checked="2026-12-29",
)
def not_empty(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A bucket, a repository or the like is deleted without its force flag, and this stack has put something in it.

    Where the stack has only let a service write there, it may still be empty, so that gets advice.

    Deploy `forceDestroy` or `forceDelete` first, or empty it.
    """
    old, at = resource.deployed, as_deployed(resource)
    assert old is not None
    for fact in facts_of(resource.type, MustBeEmpty):
        force = fact.flag_of(resource)
        if force and at(force).flag(False) is not False:
            continue
        pushed = [
            user.name
            for user in dependents(stack, old)
            if (user.type in fact.filled_by and all(user.inputs[name].raw is not flag for name, flag in _NO_PUSH))
            or (user.type.endswith(_CONTENTS) and user.option("retainOnDelete"))
        ]
        writers = [found.user.name for found in mentions_now(stack, old) if found.input in fact.written_through]
        if pushed or writers:
            who = listing(map(quote, dict.fromkeys(pushed or writers)), 3)
            yield Finding(
                force or "",
                f"{why_deleted(resource)}, and {who} {'put' if pushed else 'may have put'} {fact.contents} in it",
                f"First deploy {force} as true, in an update of its own, or empty it" if force else "Empty it first",
                advice=not pushed or resource.step.unsure,
                effect=_EFFECT if pushed else "`pulumi up` will fail to delete it unless it is empty",
            )


_NO_PUSH: Final = (("skipPush", True), ("push", False))
_CONTENTS: Final = (":BucketObject", ":BucketObjectv2")


def _can_hold(noun: str, fact: InUse) -> bool:
    return noun in fact.only_by if fact.only_by else noun not in fact.not_by


def _holding(mentions: Iterator[Mention], facts: Sequence[InUse]) -> list[tuple[Mention, InUse]]:
    return [
        (mention, fact)
        for mention in mentions
        for fact in facts
        if mention.input in fact.inputs and _can_hold(mention.user.type.rpartition(":")[2], fact)
        if mention.path[0] not in ("tags", "tagsAll")
    ]


def _goes_first(mention: Mention, old: Deployed) -> bool:
    """The engine first deletes each dependent that would be replaced if the input that it takes from `old` changed."""
    user, known = mention.user, lifecycle(mention.user.type)
    if user.step.deletes_first or known is None or user.settled is None:
        return bool(user.step.deletes_first)
    built_on = old.urn in user.settled.property_dependencies.get(str(mention.path[0]), ())
    return built_on and any(covers(parse_path(path), mention.path) for path in known.replace_paths)


def _in_force(resource: Resource) -> list[InUse]:
    at = as_deployed(resource)
    return [fact for fact in facts_of(resource.type, InUse) if not fact.unless or at(fact.unless).flag(False) is False]


def _users(held: Sequence[tuple[Mention, InUse]]) -> str:
    return listing(dict.fromkeys(f"{quote(mention.user.name)} ({mention.input})" for mention, _ in held), 3)


@graph_rule(
    "delete-will-fail/still-used", Outcome.REJECTED, types=ANY_AWS, on=DELETES, source=ENGINE, checked="2026-12-29"
)
def still_used(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """An object is deleted while a resource that stays still names it, and AWS refuses to delete one that is in use.

    Point that resource elsewhere, or keep the object with `retainOnDelete`.
    """
    old, facts = resource.deployed, _in_force(resource)
    if old is None or not facts or resource.step.deletes_first:
        return
    if held := _holding(mentions_after(stack, old), facts):
        # Where the order is not known, the replacement's name may not be either, and may be the one that is used.
        doubt = resource.step.unsure or resource.step.deletes_first is None
        yield Finding(
            "",
            f"{why_deleted(resource)}, and it is still used by {_users(held)}",
            "Point its users elsewhere, or first deploy it with retainOnDelete",
            advice=doubt or not any(fact.sure and not mention.ignored for mention, fact in held),
            effect=_EFFECT,
        )


def _only_left_out(stack: Stack, mention: Mention) -> bool:
    """Another edit may take the input's place, and another resource may take over a list."""
    edits = stack.memo(Plan).changes(mention.user)
    return len(mention.path) == 1 and all(change.new is None or change.of_tags for change in edits)


@graph_rule(
    "delete-will-fail/not-released",
    Outcome.REJECTED,
    types=ANY_AWS,
    on=DELETES,
    checks=("aws:input-left-out", "user-retained", "released-too-late"),
    source="https://github.com/terraform-aws-modules/terraform-aws-rds-aurora/issues/466",
    checked="2026-12-31",
)
def not_released(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """An object is deleted that the program no longer names, while AWS still has it in use.

    pulumi-aws keeps a database's parameter group, and the like, when the input is left out. A user with
    `retainOnDelete` stays in AWS. CloudFront keeps the replicas of a Lambda@Edge function for up to some hours:
    https://docs.aws.amazon.com/AmazonCloudFront/latest/DeveloperGuide/lambda-edge-delete-replicas.html.

    Name another object in the user's input, or keep this one with `retainOnDelete` and delete it later.
    """
    old, facts = resource.deployed, _in_force(resource)
    if old is None or not facts or resource.step.deletes_first or _holding(mentions_after(stack, old), facts):
        return
    why = why_deleted(resource)
    if held := _holding(mentions_left_out(stack, old), facts):
        certain = not resource.step.unsure and any(fact.sure and _only_left_out(stack, each) for each, fact in held)
        yield Finding(
            "",
            f"{why}, and it stays in use by {_users(held)}, since leaving that input out changes nothing",
            "Set that input to another value, such as AWS's default",
            advice=not certain,
            effect=_EFFECT if certain else _LIKELY,
            check="input-left-out",
        )
    elif held := _holding(mentions_retained(stack, old), facts):
        problem = f"{why}, and it is used by {_users(held)}, which retainOnDelete leaves in AWS"
        yield Finding("", problem, "First deploy it with retainOnDelete too", True, _LIKELY, check="user-retained")
    elif held := _holding(mentions_now(stack, old), [fact for fact in facts if fact.lingers]):
        yield Finding(
            "",
            f"{why}, and it is used by {_users(held)} until this update. {held[0][1].lingers}",
            "First deploy it with retainOnDelete, and delete it later",
            advice=True,
            effect=_LIKELY,
            check="released-too-late",
        )


@graph_rule(
    "replace-cannot-finish/deleted-while-in-use",
    Outcome.REJECTED,
    types=ANY_AWS,
    on=DELETES,
    fallback=True,
    source="https://github.com/pulumi/pulumi-terraform-bridge/blob/v3.120.0/pkg/tfbridge/schema.go",
    checked="2026-12-29",
)
def deleted_while_in_use(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A replace deletes the object first, for its fixed name or by option, while other resources still use it.

    pulumi-aws deletes first for a name that is written out even when the name changes. That rests on its source alone,
    so it gets advice.

    Let Pulumi generate the name, or give the replacement another and set `deleteBeforeReplace` to false.
    """
    old, new, step = resource.deployed, stack.resources.get(resource.urn), resource.step
    if old is None or new is None or step.action is not Action.REPLACE or not step.deletes_first:
        return
    facts, known = _in_force(resource), lifecycle(resource.type)
    name = known.auto_named if known else None
    if not facts or left_to_its_service(new):
        return
    held = [pair for pair in _holding(mentions_now(stack, old), facts) if not _goes_first(pair[0], old)]
    if not held:
        return
    fix = "Set deleteBeforeReplace to false, with a name that Pulumi generates or a new one"
    if name and new[name].given and not generated(new, name):
        fix = f"Remove {name} so that Pulumi generates one, or change it and set deleteBeforeReplace to false"
    # A user that no longer depends on it may be updated, or deleted, before it.
    waiting = [stack.resources.get(mention.user.urn) for mention, fact in held if fact.sure and not mention.ignored]
    certain = any(user and user.settled and resource.urn in user.settled.dependencies for user in waiting)
    doubt = step.unsure or not certain or order_in_doubt(new)
    yield Finding(
        step.causes[0] if step.causes else "",
        f"{why_deleted(resource)}, and it is deleted first, while it is used by {_users(held)}",
        fix,
        advice=doubt,
        effect=_LIKELY if doubt else _EFFECT,
    )
