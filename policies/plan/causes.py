"""What a deployed resource's edited inputs will do, by the lifecycle tables and the paths that the engine obeys."""

import json
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Final, NamedTuple

from ..aws.facts import Replaces
from ..aws.record import facts_of
from ..model import Deployed, Resource, Value
from ..model.paths import ANY, Path, covers, format_path, general_path, overlaps, parse_path
from ..model.raw import ENCRYPTED, Raw, equal, unwrap
from ..tables.lifecycle import Lifecycle, lifecycle
from .changes import Change, differences

_KUBERNETES_IDENTITY: Final = ("metadata.name", "metadata.namespace")
_HELM_IDENTITY: Final = ("name", "namespace")
_PROTOCOL_NUMBERS: Final = {"all": "-1", "icmp": "1", "tcp": "6", "udp": "17", "icmpv6": "58"}


class Effect(Enum):
    NONE = auto()
    """The provider sees no difference."""
    IN_PLACE = auto()
    UNTOLD = auto()
    """It depends on the value, or the tables do not say."""
    REPLACES = auto()
    FORCES = auto()
    """The provider would update it, and `replaceOnChanges` covers it."""


class Cause(NamedTuple):
    path: str
    effect: Effect
    unknown: bool = False
    hidden: bool = False

    @property
    def replacing(self) -> bool:
        return self.effect in (Effect.REPLACES, Effect.FORCES)


@cache
def _parsed(paths: tuple[str, ...]) -> Sequence[Path]:
    return [parse_path(path) for path in paths]


def engine_paths(resource: Resource) -> Sequence[Path]:
    """The paths on which the engine replaces. State's list is the better one, as it has the program's own too."""
    stored = resource.deployed and resource.deployed.replace_on_changes
    known = lifecycle(resource.type) if resource.native and not stored else None
    paths = tuple(stored or (known.replace_paths if known else ()))
    if resource.type.startswith("kubernetes:"):
        paths += _HELM_IDENTITY if resource.type.endswith(":Release") else _KUBERNETES_IDENTITY
    return _parsed(paths)


def causes(resource: Resource, old: Deployed, changes: Sequence[Change]) -> list[Cause]:
    bridged = resource.type.startswith("aws:")
    paths = engine_paths(resource) if changes else ()
    known = lifecycle(resource.type) if bridged and changes else None
    found = []
    for change in changes:
        effect = _bridged(resource, old, change, known) if bridged else Effect.IN_PLACE
        if effect in (Effect.IN_PLACE, Effect.UNTOLD):
            if any(covers(path, change.steps) for path in paths):
                effect = Effect.FORCES if bridged else Effect.REPLACES
            elif any(overlaps(path, change.steps) for path in paths):
                effect = Effect.UNTOLD
        found.append(Cause(resource.inputs.follow(change.steps).path, effect, change.unknown, change.hidden))
    for fact in facts_of(resource.type, Replaces) if bridged and resource.deployed is old else ():
        decided = dict(fact.decide(resource))
        for index, (change, cause) in enumerate(zip(changes, found, strict=False)):
            if change.steps and change.steps[0] in fact.inputs and cause.effect in (Effect.UNTOLD, Effect.REPLACES):
                found[index] = cause._replace(effect=Effect.IN_PLACE)
        found += [Cause(path, Effect.REPLACES, unknown=not sure) for path, sure in decided.items()]
    return found


def _bridged(resource: Resource, old: Deployed, change: Change, known: Lifecycle | None) -> Effect:
    """pulumi-aws compares the inputs with the stored outputs, so spelling out what AWS has changes nothing."""
    steps, before, after = change.steps, unwrap(change.old), unwrap(change.new)
    actual = old.outputs.follow(steps).raw
    if not (before or after) and (after is None or not actual):
        return Effect.NONE if before is None or before == actual == "" else Effect.IN_PLACE
    if after is not None and equal(after, actual):
        return Effect.NONE if before is None else Effect.IN_PLACE
    if change.of_tags or steps == ("region",):
        return Effect.IN_PLACE
    if known is None:
        return Effect.UNTOLD
    if after is None and before == actual == known.defaults.get(general_path(steps)):
        return Effect.NONE

    def among(paths: tuple[str, ...], raw: Raw) -> bool:
        """Whether a path covers the change, or lies within the block that came or went and has a value there."""
        return any(overlaps(path, steps) and _has(raw, path[len(steps) :]) for path in _parsed(paths))

    def exactly(paths: tuple[str, ...]) -> bool:
        return any(len(path) in (len(steps), len(steps) - member) and covers(path, steps) for path in _parsed(paths))

    member = bool(steps) and isinstance(steps[-1], int)
    default = known.defaults.get(general_path(steps))
    if default is not None and None in (before, after):  # The provider fills it in, so it is a change of value or none.
        before, after = (default if side is None else side for side in (before, after))
        if equal(before, after):
            return Effect.NONE
    if any(covers(path, steps) for path in _parsed(known.conditional_paths)):
        return Effect.UNTOLD
    if _respelt(before, after) or _reordered(resource.inputs, old.inputs, steps):
        fixed = any(overlaps(path, steps) for path in _parsed(known.replace_paths))
        return Effect.UNTOLD if fixed else Effect.IN_PLACE
    if after is None:
        if exactly(known.replace_on_remove) or (member and exactly(known.replace_paths)):
            return Effect.REPLACES
        if not member and exactly(known.kept_on_remove):
            return Effect.NONE
        doubted = type(before) in (dict, list) or len(steps) > 1 or exactly(known.undecided)
        return Effect.UNTOLD if doubted and among(known.replace_paths, before) else Effect.IN_PLACE
    if before is None and exactly(known.replace_on_add):
        return Effect.REPLACES
    if among(known.replace_paths, after):
        # Some inputs may be set once in place, and replace only when they are changed.
        added = before is None and not member and not actual and not among(known.replace_on_add, after)
        return Effect.UNTOLD if added else Effect.REPLACES
    if exactly(known.no_diff):
        return Effect.NONE
    if any(overlaps(path, steps) for path in _parsed(known.undecided + known.conditional_paths)):
        return Effect.UNTOLD
    return Effect.IN_PLACE if any(overlaps(path, steps) for path in _parsed(known.in_place)) else Effect.UNTOLD


def _respelt(before: Raw, after: Raw) -> bool:
    """Whether two texts differ only in what the provider often overlooks: case, a final dot, the layout of JSON, or a
    protocol's name for its number."""
    if not isinstance(before, str) or not isinstance(after, str):
        return False
    one, other = (_PROTOCOL_NUMBERS.get(text, text) for text in (before.lower().rstrip("."), after.lower().rstrip(".")))
    try:
        return one == other or json.loads(before) == json.loads(after)
    except (ValueError, RecursionError):
        return False


def _has(raw: Raw, steps: Path) -> bool:
    return not steps or any(value.raw for value in Value(raw).each(format_path(steps)))


def _reordered(new: Value, old: Value, steps: Path) -> bool:
    """Whether the change lies in a list with the same members as before. Most of the provider's lists are sets."""
    depth = next((at for at, step in enumerate(steps) if isinstance(step, int)), None)
    return depth is not None and _same_members(new, old, steps[:depth])


@lru_cache(maxsize=8)
def _same_members(new: Value, old: Value, steps: Path) -> bool:
    """A reordered list has a change for each of its leaves, and each of those asks."""
    one, other = (side.follow(steps).raw for side in (new, old))
    if type(one) is not list or type(other) is not list or len(one) != len(other) or len(one) > 100:
        return False
    return all(any(equal(member, twin) for twin in other) for member in one) and all(
        any(equal(member, twin) for twin in one) for member in other
    )


def drifted(resource: Resource, old: Deployed) -> Iterator[str]:
    """The replacing inputs of pulumi-aws that are unedited, and differ from what AWS last reported."""
    known = lifecycle(resource.type) if resource.type.startswith("aws:") else None
    for name in dict.fromkeys(path[0] for path in _parsed(known.replace_paths if known else ()) if path[0] != ANY):
        asked, actual = resource.inputs[name].raw, old.outputs[name].raw
        comparable = asked and actual and actual is not ENCRYPTED and not resource.ignores(str(name))
        found = differences(actual, asked, (name,)) if comparable else ()
        if any(change.new is not None or isinstance(change.steps[-1], int) for change in found):
            yield str(name)
