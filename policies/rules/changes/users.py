"""Finds the resources whose inputs name a deployed object."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from ...aws.facts import Identity, InUse, Scope
from ...aws.identities import identities
from ...aws.places import in_one_place
from ...aws.record import facts_of
from ...model import Action, Deployed, Resource, Stack, Value
from ...model.paths import Path, covers, general_path, parse_path
from ...model.raw import leaves
from ...plan.steps import Plan
from ...tables.lifecycle import lifecycle
from .shared import record

_MAPS: Final = ("requestModels", "responseModels")
"""Inputs whose keys are the user's own, and whose values name objects."""
_UNQUALIFIED: Final = r"^(arn:[^:]+:lambda:[^:]+:[0-9]+:function:[^:]+):[0-9]+$"
_WITHIN: Final = {
    "alarmRule": r"""\b(?:ALARM|OK|INSUFFICIENT_DATA)\s*\(\s*(?:"([^"]{1,600})"|'([^']{1,600})'|([^\s()"']+))\s*\)""",
    "lambdaArn": _UNQUALIFIED,
    "lambdaFunctionArn": _UNQUALIFIED,
    "originAccessIdentity": r"^origin-access-identity/cloudfront/(\w+)$",
    "target": r"^integrations/(\w+)$",
}
"""Inputs that hold names within a longer text, and the pattern whose groups are those names."""
_LONGEST: Final = 10_240


class Mention(NamedTuple):
    user: Resource
    path: Path

    @property
    def input(self) -> str:
        """The last name in the path, other than a map's key."""
        if len(self.path) > 1 and self.path[-2] in _MAPS:
            return str(self.path[-2])
        return next((step for step in reversed(self.path) if isinstance(step, str)), "")

    @property
    def value(self) -> Value:
        return self.user.inputs.follow(self.path)

    @property
    def ignored(self) -> bool:
        """`ignoreChanges` covers it, so something else may have pointed it elsewhere."""
        return any(covers(parse_path(path), self.path) for path in self.user.options.ignore_changes)


def _noun(token: str) -> str:
    """The type as the names of its own inputs start: `userProfile`."""
    word = token.rpartition(":")[2]
    return word[:1].lower() + word[1:]


def names_of(old: Deployed) -> set[str]:
    """The texts by which others name it: its id, its ARN, its URL and its own name."""
    keys = ["arn", "awsId", "url", "name", *(_noun(old.type) + end for end in ("Arn", "Id", "Name", "Url"))]
    keys += [
        identity.inputs[-1] for identity in identities(old.type) if len(identity.inputs) == 1 and not identity.owner
    ]
    keys += [key for fact in facts_of(old.type, InUse) for key in fact.known_by]
    texts = (old.id, *(side[key].raw for key in keys for side in (old.outputs, old.inputs)))
    return {text for text in texts if text and isinstance(text, str)}


def _index(resources: Iterable[Resource]) -> dict[str, list[Mention]]:
    index: defaultdict[str, list[Mention]] = defaultdict(list)
    for resource in resources:
        for path, value in leaves(resource.inputs.raw):
            if isinstance(value, str) and len(value) <= _LONGEST:
                index[value].append(Mention(resource, path))
                if path and (pattern := _WITHIN.get(str(path[-1]))):
                    for name in {found[found.lastindex or 0] for found in re.finditer(pattern, value)}:
                        index[name].append(Mention(resource, path))
    return dict(index)


def _of_program(stack: Stack) -> dict[str, list[Mention]]:
    return _index(stack.resources[urn] for urn in sorted(stack.resources))


def _of_state(stack: Stack) -> dict[str, list[Mention]]:
    """Each with the step of the resource that carries it on."""
    carried = (resource.old_half() for resource in stack.resources.values() if resource.deployed is not None)
    return _index(sorted((*carried, *stack.leaving), key=lambda resource: resource.urn))


def _under_another_parent(old: Deployed, user: Resource) -> bool:
    """A name within a parent, such as a model's in its API, means another object under another parent."""
    for identity in record(old.type).facts(Identity):
        if identity.owner and identity.scope is Scope.WORLD and len(identity.inputs) > 1:
            ours = old.inputs[record(old.type).spelling(old.type).get(identity.inputs[0]) or identity.inputs[0]]
            theirs = record(user.type).at(user, identity.inputs[0])
            if not theirs.absent and theirs.raw != ours.raw:
                return True
    return False


def _mentions(stack: Stack, index: dict[str, list[Mention]], old: Deployed, names: Iterable[str]) -> Iterator[Mention]:
    world = any(identity.scope is Scope.WORLD for identity in identities(old.type))
    for name in sorted(names):
        for mention in index.get(name, ()):
            user = mention.user
            linked = user.settled is not None and old.urn in user.settled.dependencies
            # A bare name means another object in another region or account.
            anywhere = world or linked or name.startswith(("arn:", "https://")) or not user.type.startswith("aws")
            if user.deployed is old or _under_another_parent(old, user):
                continue
            if anywhere or in_one_place(stack, old, user):
                yield mention


def mentions_now(stack: Stack, old: Deployed) -> Iterator[Mention]:
    """In the stored inputs."""
    return _mentions(stack, stack.memo(_of_state), old, names_of(old))


def mentions_after(stack: Stack, old: Deployed) -> Iterator[Mention]:
    """In the program's inputs, by a text that no other resource of the program answers to."""
    names = {name for name in names_of(old) if name not in stack.memo(answered)}
    return _mentions(stack, stack.memo(_of_program), old, names)


def mentions_left_out(stack: Stack, old: Deployed) -> Iterator[Mention]:
    """In a stored input that the program now leaves out, and that pulumi-aws then leaves as it is in AWS."""
    for mention in mentions_now(stack, old):
        user, known = stack.resources.get(mention.user.urn), lifecycle(mention.user.type)
        if user is None or known is None or not user.step.kept:
            continue
        above = (mention.path[:end] for end in range(1, len(mention.path) + 1))
        gone = next((path for path in above if user.inputs.follow(path).absent), None)
        if gone and general_path(gone) in known.kept_on_remove:
            yield Mention(user, mention.path)


def mentions_retained(stack: Stack, old: Deployed) -> Iterator[Mention]:
    """In the stored inputs of an object that the stack gives up and leaves in AWS."""
    for mention in mentions_now(stack, old):
        step, stored = mention.user.step, mention.user.deployed
        given_up = step.action in (Action.DELETE, Action.REPLACE) and not step.phantom
        if given_up and stored is not None and stored.option("retainOnDelete"):
            yield mention


def answered(stack: Stack) -> set[str]:
    """The names of what the stack keeps, and those that its new resources take."""
    names: set[str] = set()
    for resource in stack.resources.values():
        if resource.step.kept and resource.deployed is not None:
            names |= names_of(resource.deployed)
        for identity in identities(resource.type):
            named = not identity.owner or identity.inputs[-1] == f"{_noun(resource.type)}Name"
            own = resource[identity.inputs[-1]].raw if identity.inputs and named else None
            names.update([own] if isinstance(own, str) else ())
        names.update(shown for key in ("id", "arn") if isinstance(shown := resource.outputs[key].raw, str))
    return names


def dependents(stack: Stack, old: Deployed) -> list[Deployed]:
    """The deployed resources that depend on it."""
    return stack.memo(_dependents).get(old.urn, [])


def _dependents(stack: Stack) -> dict[str, list[Deployed]]:
    index: defaultdict[str, list[Deployed]] = defaultdict(list)
    for old in stack.memo(Plan).state.resources.values():
        for urn in old.dependencies:
            index[urn].append(old)
    return dict(index)
