"""What a record may say of pulumi-aws inputs that outlive their removal, or that a separate resource can manage.

Seen in the plans of terraform-provider-aws 6.46.0, or stated in the pulumi-aws 7.51 reference. Checked 2026-12-25.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model import Kind, Resource, Stack, Value
from .record import facts_of


class Sticky(NamedTuple):
    """Leaving the input out means "do not manage this". The lifecycle table has the rest, without a remedy."""

    input: str
    instead: str
    """What does take it away."""
    in_force: Callable[[Value], bool] = lambda value: value.given
    """Whether a value does anything that leaving it out would not."""
    empty_too: bool = False
    """An empty list or text is not applied either."""


def emptied(name: str) -> Sticky:
    return Sticky(name, "Set it to [] to remove what it held")


def switched_off(name: str) -> Sticky:
    def enabled(value: Value) -> bool:
        return any(block["enabled"].flag() for block in value.one_or_many())

    return Sticky(name, "Keep the block, with enabled set to false", enabled)


def separately(word: str) -> str:
    return f"Manage it with a separate {word}, and change it or delete that"


def has_statements(policy: Value) -> bool:
    return policy.secret or policy.json()["Statement"].given


class StandsFor(NamedTuple):
    """This resource manages what an input of another would."""

    owner: Kind
    inputs: tuple[str, ...]
    """The owner's, in each of its spellings."""
    names_owner: str
    """The input of this resource that names the owner."""
    only_if: tuple[str, object] | None = None
    """An input, and the value that makes it stand for these."""


def standalones(stack: Stack, owner: Resource) -> dict[str, Sequence[Resource]]:
    """For each input of `owner`, the resources of the stack that manage what it would."""
    return stack.memo(_standalones).get(owner.urn, {})


def _standalones(stack: Stack) -> dict[str, dict[str, Sequence[Resource]]]:
    found: defaultdict[str, defaultdict[str, dict[Resource, None]]] = defaultdict(lambda: defaultdict(dict))
    users = (each for each in stack.resources.values() if not each.native and facts_of(each.type, StandsFor))
    for user in sorted(users, key=lambda user: user.urn):
        for fact in facts_of(user.type, StandsFor):
            if fact.only_if is None or (user[fact.only_if[0]].raw or False) == fact.only_if[1]:
                owners = {stack.target(user, value, fact.owner) for value in user.each(fact.names_owner)}
                for owner in (each for each in owners if each is not None and not each.native):
                    for name in fact.inputs:
                        found[owner.urn][name][user] = None
    return {urn: {name: list(each) for name, each in inputs.items()} for urn, inputs in found.items()}
