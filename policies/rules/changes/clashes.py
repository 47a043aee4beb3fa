"""Finds the objects that a resource of the program claims while a deployed one gives them up."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ...aws.facts import Identity
from ...aws.identities import identities
from ...aws.places import in_one_place
from ...model import Action, Deployed, Resource, Stack
from ...model.raw import ENCRYPTED
from ...model.trace import Note, trace, unnoted
from ...plan.changes import differences
from ...plan.heirs import namesakes
from ...plan.steps import Plan
from .claims import Claim, claims, keys, owner, stored_claims
from .shared import record


class Clash(NamedTuple):
    claim: Claim
    old: Deployed
    """The deployed resource that gives the object up."""
    held: bool
    """The claimant has the object already, so it creates nothing."""
    certain: bool

    @property
    def unfinished(self) -> bool:
        """The old one is left from a replace that failed half-way."""
        return bool(self.old.option("delete"))


def _gives_up(plan: Plan, old: Deployed, claim: Claim) -> bool:
    successor = plan.stack.successor(old.urn)
    if old.option("delete"):
        return plan.selection.includes(old.urn)
    if successor is None:
        return plan.dropped(old) and old.urn not in plan.stack.memo(_read)
    now = keys(claims(successor))
    return not successor.step.kept and not claim.hidden and claim.key is not None and not now & {claim.key, None}


def _read(stack: Stack) -> set[str]:
    return {resource.urn for resource in stack.leaving if resource.step.action is Action.READ}


def _holders(stack: Stack) -> dict[Hashable, list[tuple[Deployed, Claim]]]:
    """The deployed resources by the objects that they hold; once the stack is complete, only those given up."""
    plan = stack.memo(Plan)
    index: defaultdict[Hashable, list[tuple[Deployed, Claim]]] = defaultdict(list)
    for old in (*plan.state.resources.values(), *plan.state.pending_deletes):
        successor = None if old.option("delete") else stack.successor(old.urn)
        if (stack.complete and successor is not None and successor.step.kept) or not identities(old.type):
            continue
        for claim in stored_claims(old):
            if not stack.complete or _gives_up(plan, old, claim):
                sources = old.property_dependencies.get(str(claim.values[0].steps[0]), ()) if claim.values else ()
                for key in {claim.key, claim.through(sources[0]) if len(sources) == 1 else None} - {None}:
                    index[key].append((old, claim))
                if claim.hidden:
                    index[ENCRYPTED, claim.identity.what].append((old, claim))
    return dict(index)


def _leaving_by_id(stack: Stack) -> dict[tuple[str, str], Deployed]:
    gone = (each.deployed for each in stack.leaving if each.step.action is Action.DELETE)
    return {(old.type, old.id): old for old in gone if old is not None and old.id}


def claimed(stack: Stack) -> set[str]:
    """The URNs of the deployed resources whose object another claims. Get it with `stack.memo(claimed)`."""
    return {clash.old.urn for resource in stack.resources.values() for clash in clashes(resource, stack)}


def clashes(resource: Resource, stack: Stack) -> Iterator[Clash]:
    if resource.step.action is Action.IMPORT and not claims(resource):  # It has no name, and its id says which it is.
        same = stack.memo(_leaving_by_id).get((resource.type, str(resource.outputs["id"].raw)))
        if same is not None and (together := in_one_place(stack, same, resource)) is not False:
            what = Identity((), adopts=False, what=record(resource.type).what)
            yield Clash(Claim(what, (), None, None), same, held=True, certain=bool(together))
    holders = stack.memo(_holders)
    if not holders:
        return
    plan, own = stack.memo(Plan), resource.deployed
    had = set() if own is None else keys(stored_claims(own))
    for claim in claims(resource):
        key = claim.key
        if key is None and (named := owner(stack, resource, claim)) is not None and named.deployed is not None:
            key = claim.through(named.deployed.urn) if named.step.action in (Action.SAME, Action.UPDATE) else None
        held = key in had or (own is not None and (None in had or claim.key is None))
        held |= resource.step.action is Action.IMPORT
        if not held and key not in holders and (ENCRYPTED, claim.identity.what) in holders:
            trace.notes.add(Note(ENCRYPTED.reason, claim.values[-1].path))
        for old, stored in holders.get(key, ()):
            # Before the graph is complete, whether another holder stays is not known, and nothing here is touched.
            if held and not stack.complete and not old.option("delete"):
                continue
            if old is not own and _gives_up(plan, old, stored):
                together = in_one_place(stack, old, resource, claim.identity.scope)
                if together is not False:
                    yield Clash(claim, old, held, certain=bool(together) and claim.identity.sure)
                    break


def _copies(stack: Stack) -> dict[str, Clash]:
    found = {}
    for leaving in stack.leaving:
        old = leaving.deployed
        assert old is not None
        if leaving.step.action is not Action.DELETE or old.option("delete"):
            continue
        for resource in namesakes(stack, old):
            if _same_object(stack, old, resource):
                claim = Claim(Identity((), adopts=False, what=record(old.type).what), (), None, None)
                found[resource.urn] = Clash(claim, old, held=True, certain=bool(in_one_place(stack, old, resource)))
    return found


def _same_object(stack: Stack, old: Deployed, resource: Resource) -> bool:
    """A part often has its owner's ARN or id, and an id such as a statement's is unique only within its owner."""
    with unnoted():
        arn, shown = old.outputs["arn"].raw, resource.outputs["arn"].raw
    same_id = resource.type == old.type and resource.outputs["id"].raw == old.id
    if not same_id or resource.step.action is Action.REPLACE or in_one_place(stack, old, resource) is False:
        return False
    if resource.deployed is None and resource.step.action is not Action.IMPORT and identities(old.type):
        return False  # It was created, and its inputs have shown whether on the same object.
    if arn and isinstance(arn, str):
        return bool(arn == shown)
    edits = (change for change in differences(old.inputs.raw, resource.inputs.raw) if change.old and change.new)
    return resource.step.action is Action.IMPORT and not identities(old.type) and not any(edits)


def copies(resource: Resource, stack: Stack) -> Iterator[Clash]:
    """The same by the object's id, for what no input names, such as a VPC that is imported a second time."""
    if stack.leaving and (clash := stack.memo(_copies).get(resource.urn)):
        yield clash
