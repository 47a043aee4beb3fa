"""Pairs each resource that leaves the stack with a like one that appears: a move without an alias."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from typing import Final, NamedTuple

from ...aws.facts import Data
from ...aws.identities import auto_named, generated
from ...aws.places import in_one_place
from ...aws.record import facts_of
from ...model import Action, Resource, Stack
from ...model.raw import equal, leaves
from ...plan.causes import Effect, causes
from ...plan.changes import differences
from .shared import as_deployed, record

_CANDIDATES: Final = 20
"""How many arrivals are tried for each departure, which keeps a large refactor linear."""
_TAGS: Final = ("tags", "tagsAll")


class Pair(NamedTuple):
    old: Resource
    new: Resource
    data: Data
    close: bool
    """Their logical names are akin, or their inputs are the same."""


def data_of(resource: Resource) -> Data | None:
    """What a deployed resource holds."""
    facts = facts_of(resource.type, Data)
    at = as_deployed(resource)
    return next((fact for fact in facts if all(condition(at) for condition in fact.when)), None)


def _shape(resource: Resource) -> Hashable:
    """Its known scalar inputs, without what follows from its logical name."""
    old = resource.deployed
    return tuple(
        (path, value.replace(resource.name, "") if isinstance(value, str) else value)
        for path, value in sorted(leaves(resource.inputs.raw), key=lambda leaf: str(leaf[0]))
        if type(value) in (str, int, bool) and path and path[0] not in _TAGS
        if not (auto_named(old, str(path[0])) if old else generated(resource, str(path[0])))
    )


_KEYS: Final[tuple[Callable[[Resource], Hashable], ...]] = (
    lambda resource: resource.name,
    lambda resource: resource.name.rpartition("-")[2],
    lambda resource: resource.name.partition("-")[0],
    _shape,
    lambda resource: None,
)


def pairs(stack: Stack) -> dict[str, Pair]:
    """By the URN of the one that leaves. Get it with `stack.memo(pairs)`."""
    departed = [each for each in stack.leaving if each.step.deletes_object and not each.step.causes]
    left = {old.urn: (old, data) for old in departed if (data := data_of(old)) is not None}
    arrived = (each for each in stack.resources.values() if left and each.step.action is Action.CREATE)
    free = {new.urn: new for new in sorted(arrived, key=lambda new: new.urn) if facts_of(new.type, Data)}
    found: dict[str, Pair] = {}
    for key in _KEYS:
        groups: defaultdict[Hashable, deque[Resource]] = defaultdict(deque)
        for new in free.values():
            groups[record(new.type).what, new.native, key(new)].append(new)
        for old, data in [left[urn] for urn in sorted(left.keys() - found.keys())]:
            group = groups[record(old.type).what, old.native, key(old)]
            judged = ((new, _likeness(stack, old, new)) for new in islice(group, _CANDIDATES))
            new, close = _likest(judged) or (old, None)
            if close is not None:
                found[old.urn] = Pair(old, new, data, close)
                group.remove(new)
                del free[new.urn]
    return found


def _likest(judged: Iterable[tuple[Resource, bool | None]]) -> tuple[Resource, bool] | None:
    found = None
    for new, close in judged:
        if close:
            return new, True
        found = found or (None if close is None else (new, False))
    return found


def _likeness(stack: Stack, old: Resource, new: Resource) -> bool | None:
    """None if an alias would not keep the object, since it is elsewhere or would be replaced all the same."""
    stored = old.deployed
    assert stored is not None
    if (together := in_one_place(stack, stored, new)) is False or record(old.type) != record(new.type):
        return None
    edits = []
    for change in differences(stored.inputs.raw, new.inputs.raw):
        name = str(change.steps[0]) if change.steps else ""
        named_anew = (change.old is None or auto_named(stored, name)) and (change.new is None or generated(new, name))
        respelt = isinstance(change.old, str) and equal(change.old.replace(old.name, new.name), change.new)
        if not (change.unknown or change.hidden or named_anew or (respelt and name in _TAGS)):
            edits.append(change)
    if any(cause.effect is Effect.REPLACES for cause in causes(new, stored, edits)):
        return None
    akin = old.name in new.name or new.name in old.name
    return bool(together) and (akin or not edits)
