"""One physical object, two resources."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Final

from ...aws.facts import Scope
from ...aws.identities import adopts, survives
from ...model import Action, Deployed, Finding, Level, Outcome, Resource, Stack, graph_rule, quote
from ...model.urn import ANY_AWS
from ...plan.heirs import may_have_migrated, within_a_parent_that_stays
from ...plan.steps import Plan
from ...tables.replace_order import DELETED_FIRST
from .aliases import alias
from .claims import Claim, claims, owner
from .clashes import Clash, clashes, copies
from .moves import reported_with_its_component
from .shared import loss

_SOURCE: Final = "https://github.com/pulumi/pulumi/issues/918"


def _retain(old: Deployed) -> str:
    return f"Deploy {quote(old.name)} with retainOnDelete before you remove it, or remove it with `pulumi state delete`"


def _remedy(resource: Resource, stack: Stack, clash: Clash) -> str:
    old = clash.old
    name = quote(old.name)
    if clash.unfinished:
        if clash.held:
            return "Remove the entry that is marked for deletion with `pulumi state delete`"
        return "Finish the replace first, by deploying the program that began it, and then go back"
    if resource.deployed is None and stack.successor(old.urn) is None:
        if resource.native != old.type.startswith("aws-native:"):
            return (
                f"An alias cannot cross providers: deploy {name} with retainOnDelete first, "
                "then import the object under its new name"
            )
        unseen = "" if stack.complete else f". If both are meant to stay, make this one depend on {name}"
        return f"Give {quote(resource.name)} {alias(stack, old.urn, resource.urn)}{unseen}"
    if clash.held:
        return _retain(old)
    return (
        "Name each resource after its object, not its place in a list, and give each an alias to the resource that "
        f"holds that object now: here {name}"
    )


def _imported_now(resource: Resource, old: Deployed) -> bool | None:
    """As a new resource arrives in an update: True if it was imported, False if a state migration made it of `old`."""
    progress = resource.run.progress(resource.urn) if resource.deployed is None else None
    if progress is None or resource.urn not in progress.state.resources:
        return None
    return old.urn in progress.state.resources


@graph_rule(
    "rename-deletes-live-object",
    Outcome.DESTROYED,
    types=ANY_AWS,
    checks=("held-by-another", "aws:held-by-unfinished-replace", "imported-and-deleted"),
    source=_SOURCE,
    checked="2026-12-25",
    early=True,
)
def rename_deletes_live_object(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """The plan deletes a physical object that a resource of the program still claims.

    A new logical name or parent without an alias is a create and a delete. For a bucket policy, a queue, a policy
    attachment and the like, the create succeeds on the live object and the delete then removes it. A shifted list of
    attachments, a removed duplicate, an import of what another resource manages, and going back after a replace that
    failed half-way end the same way.

    Give the resource an alias to its old name or parent. Before you remove a duplicate, deploy it with
    `retainOnDelete`.
    """
    plan, found = stack.memo(Plan), list(clashes(resource, stack))
    previewed = not stack.run.preview and stack.run.flags.previewed
    for clash in found or copies(resource, stack):
        claim, old, imported = clash.claim, clash.old, resource.step.action is Action.IMPORT
        if not plan.deletes(old) or survives(old, claim.identity):
            continue
        if previewed and (stack.complete or not within_a_parent_that_stays(stack, resource, old)):
            continue
        if not stack.complete and not clash.unfinished:
            seen = _imported_now(resource, old)
            if seen is False or (previewed and not seen):
                continue
            imported = bool(seen)
        if not (clash.held or imported or adopts(resource, claim.identity)):
            continue
        successor = None if clash.unfinished else stack.successor(old.urn)
        if successor is not None and not clash.held and _deleted_in_time(resource, successor):
            continue
        migrated = stack.complete and successor is None and may_have_migrated(stack, resource, old)
        if migrated and not stack.run.preview:
            continue
        how = "leaves the stack" if successor is None else "is replaced by one for another object"
        check = "imported-and-deleted" if imported else "held-by-another"
        if clash.unfinished:
            how, check = "a replace that failed half-way has left waiting to be deleted", "held-by-unfinished-replace"
        elif successor is None and not stack.complete:
            how = "the program has not registered so far"
        # The import is in state by now, so it is too late for an alias.
        remedy = _retain(old) if imported and not stack.complete else _remedy(resource, stack, clash)
        effect, fix = loss(stack, remedy)
        if migrated:
            effect = "If a state migration moved it, nothing is deleted. If it is imported, " + effect
        problem = f"the {claim} is also held by {quote(old.name)}, which {how}"
        yield Finding(claim.at, problem, fix, advice=migrated or not clash.certain, effect=effect, check=check)


def _deleted_in_time(resource: Resource, other: Resource) -> bool:
    """Whether `other` deletes its old object before `resource`, which waits for it, creates that object again."""
    option = other.options.delete_before_replace
    first = other.step.deletes_first or (other.type in DELETED_FIRST if option is None else option)
    return first and resource.settled is not None and other.urn in resource.settled.dependencies


@graph_rule("rename-collides-with-live-object", Outcome.REJECTED, types=ANY_AWS, source=_SOURCE, checked="2026-12-25")
def rename_collides_with_live_object(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A new resource takes the name of an object that is deleted only at the end of the update.

    A new logical name or parent without an alias is a create and then a delete. The create fails, since the name is
    still in use, and the update stops there.

    Give the resource an alias to its old name or parent.
    """
    for clash in clashes(resource, stack):
        claim, old = clash.claim, clash.old
        second = adopts(resource, claim.identity)
        successor = None if clash.unfinished else stack.successor(old.urn)
        if clash.held or second or reported_with_its_component(stack, resource):
            continue
        if successor is not None and (
            successor.step.action is not Action.REPLACE or successor.step.deletes_first is not False
        ):
            continue
        yield Finding(
            claim.at,
            f"the {claim} exists already as {quote(old.name)}, which gives it up only after this is created",
            _remedy(resource, stack, clash),
            advice=not clash.certain or (successor is not None and successor.step.unsure),
            effect="The create will fail, and nothing is deleted"
            if second is False
            else "The create will fail, or else take over the object, which is then deleted",
        )


def _object_of(stack: Stack, resource: Resource, claim: Claim) -> Hashable | None:
    named = owner(stack, resource, claim)
    key = claim.key if named is None else claim.through(named.urn)
    if key is None or claim.identity.scope is Scope.WORLD:
        return key
    return key, resource.place if claim.identity.scope is Scope.REGION else resource.place.account


def _duplicates(stack: Stack) -> dict[str, list[tuple[Claim, Resource]]]:
    """For each resource, its claims on objects that another has the better right to: deployed, or first by URN."""
    alike: defaultdict[Hashable, list[tuple[Resource, Claim]]] = defaultdict(list)
    for resource in stack.resources.values():
        for claim in claims(resource):
            # Twice what an account has one of is nearly always two accounts, told apart outside the program.
            if claim.identity.sure and claim.values:
                alike[claim.key if claim.identity.owner is None else claim.rest].append((resource, claim))
    # Only claims that are alike need their owner and their place looked up.
    rivals = (each for key, group in alike.items() if key is not None and len(group) > 1 for each in group)
    first: dict[Hashable, Resource] = {}
    found: defaultdict[str, list[tuple[Claim, Resource]]] = defaultdict(list)
    for resource, claim in sorted(rivals, key=lambda each: (each[0].deployed is None, each[0].urn)):
        key = _object_of(stack, resource, claim)
        if key is not None and first.setdefault(key, resource) is not resource:
            found[resource.urn].append((claim, first[key]))
    return dict(found)


@graph_rule(
    "two-resources-claim-one-object",
    Outcome.IGNORED,
    types=ANY_AWS,
    source="https://github.com/pulumi/pulumi-aws/issues/1980",
    checked="2026-12-25",
    level=Level.ADVISE,
)
def two_resources_claim_one_object(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """Two resources of the program name one physical object.

    Where AWS accepts the second create, the last to be applied overwrites the other, and removing either deletes the
    object. Elsewhere the second create fails.

    Merge the two into one resource. If both are deployed, give the one that goes `retainOnDelete` first.
    """
    for claim, other in stack.memo(_duplicates).get(resource.urn, ()):
        fails = resource.step.creates and adopts(resource, claim.identity) is False
        yield Finding(
            claim.at,
            f"{quote(other.name)} claims the same {claim}",
            "Merge them into one resource" + ("" if resource.deployed is None else ", after setting retainOnDelete"),
            effect="The second create will fail"
            if fails
            else "The last one applied overwrites the other, and removing either deletes it from AWS",
            outcome=Outcome.REJECTED if fails else None,
        )
