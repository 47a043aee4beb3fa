"""What the rules of this package have in common."""

from __future__ import annotations

from typing import Final

from ...aws.facts import OwnReplacePolicy
from ...aws.record import AwsObject, facts_of, record_of
from ...model import Action, Deployed, Resource, Stack, Value, listing
from ...model.conditions import Lookup

ENGINE: Final = "https://github.com/pulumi/pulumi/blob/v3.277.0/pkg/resource/deploy/step_generator.go"


def loss(stack: Stack, fix: str) -> tuple[str, str]:
    """The effect and the fix of deleting an object that state keeps. They differ once an update has gone through."""
    if stack.complete and not stack.run.preview:
        return "This update has deleted it, and state says that it exists", "Run `pulumi up --refresh` to restore it"
    return "`pulumi up` will delete it from AWS, while state goes on saying that it exists", fix


def record(token: str) -> AwsObject:
    """An empty one for a type that has none."""
    return record_of(token) or AwsObject(token.rpartition(":")[2], token)


def as_deployed(resource: Resource) -> Lookup:
    """Reads a deployed object: what AWS last reported, or else what was last asked for."""
    kind, old = record(resource.type), resource.deployed
    assert old is not None

    def at(name: str) -> Value:
        asked = kind.at(resource, name)
        actual = kind.actual(resource, name) if not asked.secret else asked
        return asked if actual.raw is None or old.failed else actual

    return at


def why_deleted(resource: Resource) -> str:
    """A clause such as `a change of name replaces it`."""
    step = resource.step
    if step.action is Action.DELETE:
        return "it is left from an unfinished replace" if _pending(resource.deployed) else "it is removed"
    causes = listing(step.causes, 3)
    return (
        f"{causes} replaces it" if step.forced else f"a change of {causes} replaces it" if causes else "it is replaced"
    )


def _pending(old: Deployed | None) -> bool:
    return old is not None and bool(old.option("delete"))


def left_to_its_service(replaced: Resource) -> bool:
    """Whether the order of this replace is for another policy to judge."""
    step = replaced.step
    if replaced.native or step.causes == ("provider",):
        return False
    return OwnReplacePolicy(bool(step.deletes_first)) in facts_of(replaced.type, OwnReplacePolicy)
