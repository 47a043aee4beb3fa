"""Replaces that create first, while the old object still holds what the new one needs."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Final, NamedTuple

from ...aws.facts import Exclusive
from ...aws.identities import adopts, auto_named, respelt, survives
from ...aws.places import in_one_place
from ...aws.record import facts_of
from ...model import Action, Finding, Outcome, Resource, Stack, Value, graph_rule, policy, quote
from ...model.urn import ANY_AWS
from ...plan.providers import provider_switched
from ...plan.steps import Plan
from ..common.cidrs import network
from .claims import Claim, claims, keys, stored_claims
from .clashes import clashes
from .shared import ENGINE, left_to_its_service, loss, record, why_deleted

_DELETE_FIRST: Final = "Set the deleteBeforeReplace option on this resource"

REPLACE_CANNOT_FINISH: Final = policy(
    "replace-cannot-finish",
    Outcome.REJECTED,
    """A replace takes its two steps in an order that AWS refuses.

    Created first, the new object cannot have the name, or anything else that only one may hold. Deleted first, the old
    one cannot go while others use it.

    Choose the other order with `deleteBeforeReplace`, and let Pulumi generate the name of what is in use.
    """,
)


def _kept_claims(resource: Resource, stack: Stack) -> Iterator[Claim]:
    """The objects that a replacement claims while the resource that it replaces still has them."""
    old, step = resource.deployed, resource.step
    if old is None or step.action is not Action.REPLACE or step.phantom:
        return
    if step.deletes_first is not False and step.deletes_object:
        return
    if step.causes == ("provider",) and provider_switched(stack, resource):
        return
    had = keys(stored_claims(old)) - {None}
    for claim in claims(resource):
        fixed = claim.key in had and not any(auto_named(old, value.path) for value in claim.values)
        if fixed and in_one_place(stack, old, resource, claim.identity.scope):
            yield claim


def _lost_claims(resource: Resource, stack: Stack) -> Iterator[Claim]:
    """Those that the replacement takes over, and the delete then removes."""
    for claim in _kept_claims(resource, stack):
        old, identity = resource.deployed, claim.identity
        if old and resource.step.deletes_object and adopts(resource, identity) and not survives(old, identity):
            yield claim


@graph_rule(
    "forced-replace-deletes-live-object",
    Outcome.DESTROYED,
    types="aws:*",
    source=ENGINE,
    checked="2026-12-29",
    early=True,
)
def forced_replace_deletes_live_object(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A replace creates the same physical object again, and then deletes it.

    `--replace`, a taint, `replaceOnChanges`, `replacementTrigger`, `replaceWith` and a replaced provider all create
    first, whatever the provider would ask for.

    Set the `deleteBeforeReplace` option on the resource.
    """
    if stack.complete and not stack.run.preview and stack.run.flags.previewed:
        return
    caught = () if stack.complete else stack.memo(Plan).caught.get(resource.urn, ())
    for replaced in (resource, *caught):
        for claim in _lost_claims(replaced, stack):
            at, (effect, fix) = claim.at, loss(stack, _DELETE_FIRST)
            problem = f"{why_deleted(replaced)}, and the replacement, which is created first, is the same {claim}"
            if replaced is not resource:
                at, name = "", quote(replaced.name)
                problem = (
                    f"it depends on {name}, which {replaced.step.causes[0]} has just created again as the same {claim}"
                )
                fix = f"Remove the entry of {name} that is marked for deletion with `pulumi state delete`, and set "
                fix += "deleteBeforeReplace on it"
            yield Finding(at, problem, fix, advice=replaced.step.unsure or not claim.identity.sure, effect=effect)


@graph_rule(
    "replace-cannot-finish/name-still-held", Outcome.REJECTED, types=ANY_AWS, source=ENGINE, checked="2026-12-29"
)
def name_still_held(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A replacement has the same fixed name as the old object, which still exists when it is created.

    Set the `deleteBeforeReplace` option, or give the replacement another name.
    """
    step = resource.step
    for claim in _kept_claims(resource, stack):
        if not (second := adopts(resource, claim.identity)) and not left_to_its_service(resource):
            order = "is created first" if step.deletes_object else "leaves the old one in place"
            yield Finding(
                claim.at,
                f"{why_deleted(resource)}, and the replacement {order}, while the {claim} exists",
                f"{_DELETE_FIRST}, or give it another name" if step.deletes_object else "Give it another name",
                advice=step.unsure or not claim.identity.sure,
                effect="The create will fail" + ("" if second is False else ", or else take over what is then deleted"),
            )


class _Hold(NamedTuple):
    holder: Resource
    fact: Exclusive
    value: Value
    slot: Hashable
    """All that names it, but for a range."""
    span: tuple[int, int]


def _holds(resource: Resource) -> Iterator[_Hold]:
    kind = record(resource.type)
    for fact in facts_of(resource.type, Exclusive):
        names = respelt(kind, resource.type, fact.inputs)
        if not names or not all(condition(lambda name: kind.at(resource, name)) for condition in fact.when):
            continue
        *above, last = names
        parts = [_part(resource[name.removesuffix("?")], name) for name in above]
        for value in () if None in parts else resource.each(last.removesuffix("?")):
            if fact.ranges and (found := network(value)):
                span = int(found.network_address), int(found.broadcast_address)
                yield _Hold(resource, fact, value, (fact.what, *parts, found.version), span)
            elif not fact.ranges and (part := _part(value, last)) is not None:
                yield _Hold(resource, fact, value, (fact.what, *parts, part), (0, 0))


def _part(value: Value, name: str) -> int | None:
    if value.raw in (None, ""):
        return 0 if name.endswith("?") else None
    return hash(str(value.raw)) if type(value.raw) in (str, int, bool) else None


def _lingering(stack: Stack) -> dict[Hashable, list[_Hold]]:
    """What the objects hold that are deleted only at the end of the update, or never."""
    replaced = (
        each for each in stack.resources.values() if each.step.action is Action.REPLACE and not each.step.phantom
    )
    halves = [each.old_half() for each in replaced if each.step.deletes_first is False]
    index: defaultdict[Hashable, list[_Hold]] = defaultdict(list)
    for old in (*halves, *(each for each in stack.leaving if each.step.action is Action.DELETE)):
        for hold in _holds(old):
            index[hold.slot].append(hold)
    return {slot: sorted(found, key=lambda hold: (hold.span, hold.holder.urn)) for slot, found in index.items()}


@graph_rule("replace-cannot-finish/still-held", Outcome.REJECTED, types=ANY_AWS, source=ENGINE, checked="2026-12-29")
def still_held(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A resource is created while an object that goes only later holds its interface, volume, port, priority or range.

    For a replace, set the `deleteBeforeReplace` option. Otherwise remove the old holder in an update of its own.
    """
    step = resource.step
    if step.action not in (Action.CREATE, Action.REPLACE) or step.phantom or not facts_of(resource.type, Exclusive):
        return
    lingering = stack.memo(_lingering)
    if not lingering or any(clashes(resource, stack)) or any(_kept_claims(resource, stack)):
        return
    for hold in _holds(resource):
        others = lingering.get(hold.slot, [])
        # Deployed ranges do not overlap each other, so only the last that starts within or before this one can.
        at = bisect_right(others, hold.span[1], key=lambda other: other.span[0])
        other = others[at - 1] if at else None
        if other is None or other.span[1] < hold.span[0] or other.holder.deployed is None:
            continue
        if not (together := in_one_place(stack, other.holder.deployed, resource)) and together is not None:
            continue
        own = other.holder.urn == resource.urn and step.action is Action.REPLACE
        if own and left_to_its_service(resource):
            continue
        holder = "the object that this replaces" if own else f"the deployed {quote(other.holder.name)}"
        relation = f"overlaps {other.value} of" if hold.fact.ranges else f"is the {hold.fact.what} of"
        yield Finding(
            hold.value,
            f"{hold.value} {relation} {holder}, which is deleted only after this is created",
            _DELETE_FIRST
            if own
            else f"Free it in an update of its own, or give this an alias to {quote(other.holder.name)}",
            advice=step.unsure or other.holder.step.unsure or not (hold.fact.sure and together),
            effect="The create will fail",
        )
