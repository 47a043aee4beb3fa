"""Updates in place that AWS refuses, ignores or puts off, by what the records say."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Final, TypeVar

from ...aws.record import AwsObject, facts_of, record_of
from ...aws.updates import Limit, OneAtATime, Shape, Waits
from ...model import KEPT, Finding, Level, Outcome, Resource, Value, listing, policy, rule
from ...model.raw import equal
from ...model.urn import ANY_AWS
from ..common.engine_versions import Version, older

Fact = TypeVar("Fact", Limit, OneAtATime, Waits)

_SOURCE: Final = "https://github.com/boto/botocore/tree/develop/botocore/data"
"""Each limit names its own page."""

UPDATE_REFUSED: Final = policy(
    "update-refused",
    Outcome.REJECTED,
    """The preview shows an update in place, and AWS does not allow that change to the deployed object.

    Undo the edit, or replace the resource with `replaceOnChanges` or a new name.
    """,
)


def _version(value: Value) -> Version:
    """The leading numbers: 3 and 6 for `3.6.x`, 2 and 11 for `OpenSearch_2.11`."""
    found = re.search(r"[0-9]{1,9}(\.[0-9]{1,9})*", (value.text() or "")[:100])
    return tuple(map(int, found[0].split("."))) if found else ()


def _downgrades(asked: Value, has: Value) -> bool:
    families = {re.split("[0-9]", (side.text() or "").lower(), maxsplit=1)[0] for side in (asked, has)}
    return len(families) == 1 and older(_version(asked), _version(has))


def _shrinks(asked: Value, has: Value) -> bool:
    new, old = asked.number(), has.number()
    return new is not None and old is not None and 0 < new < old


def _loses_member(asked: Value, before: Value) -> bool:
    members = asked.items()
    verbatim = {json.dumps(member.plain(), sort_keys=True) for member in members}
    # Only the rest need comparing with each member, in which an unknown may stand for them. A few are enough.
    missing = [old for old in before.items() if json.dumps(old.plain(), sort_keys=True) not in verbatim][:20]
    return asked.is_list and any(all(old.same(new) is False for new in members) for old in missing)


def _differs(asked: Value, has: Value) -> bool:
    texts = [str(side.raw).lower() for side in (asked, has)]
    return asked.given and not has.unknown and asked.same(has) is False and texts[0] != texts[1]


_SHAPES: Final[dict[Shape, tuple[str, Callable[[Value, Value], bool], str]]] = {
    Shape.GROWS: ("only-grows", _shrinks, "it can only grow"),
    Shape.NO_DOWNGRADE: ("no-downgrade", _downgrades, "it cannot go to an earlier version"),
    Shape.ONLY_ADDED: ("only-added-to", _loses_member, "its members can be added to, and not changed or removed"),
    Shape.STAYS_ON: (
        "stays-on",
        lambda asked, has: asked.flag() is False and has.flag() is True,
        "it cannot be turned off",
    ),
    Shape.FIXED: ("fixed", _differs, "AWS does not allow that on an object that exists"),
    Shape.NOT_SENT: ("", _differs, "the provider never sends it in an update"),
}


def _facts(resource: Resource, sort: type[Fact]) -> list[tuple[AwsObject, Fact]]:
    """The facts of a sort that hold for the resource's provider, each with their record."""
    record, package = record_of(resource.type), resource.type.partition(":")[0]
    return [(record, fact) for fact in facts_of(resource.type, sort) if record and fact.package in ("", package)]


def _edited(record: AwsObject, resource: Resource, name: str) -> Iterator[tuple[Value, Value]]:
    """Each edited value at this name, with what AWS has. Members of a list are matched by position."""
    old = resource.deployed
    assert old is not None
    for asked in record.each(resource, name):
        before = old.inputs.follow(asked.steps)
        if equal(asked.raw, before.raw) is False and not resource.ignores(asked.path):
            actual = resource.actual("").follow(asked.steps)
            # AWS returns a list's members with more in them, and some inputs not at all.
            yield asked, before if actual.raw is None or (asked.is_list and before.is_list) else actual


def _faults(resource: Resource, *shapes: Shape) -> Iterator[Finding]:
    for record, limit in _facts(resource, Limit):
        if limit.shape not in shapes:
            continue
        check, breaks, words = _SHAPES[limit.shape]
        for asked, has in _edited(record, resource, limit.input):
            listed = any(
                old in ("*", has.text()) and new in ("*", asked.text())
                for old, new in limit.transitions or [("*", "*")]
            )
            if listed and breaks(asked, has) and all(each(partial(record.at, resource)) for each in limit.when):
                instead = limit.instead or "replace the resource, by naming this input in replaceOnChanges"
                yield Finding(
                    asked,
                    f"it changes from {has} to {asked}, and {words}",
                    f"Keep {has}, or {instead[:1].lower()}{instead[1:]}",
                    # With nothing stored, the program may only be spelling out AWS's default.
                    advice=not limit.sure or has.absent,
                    check=check,
                )


@rule(
    "update-refused/one-way",
    Outcome.REJECTED,
    types=ANY_AWS,
    checks=("only-grows", "no-downgrade", "aws-native:only-added-to", "stays-on"),
    on=KEPT,
    fallback=True,
    despite_refresh=True,
    source=_SOURCE,
    checked="2026-12-29",
)
def one_way(resource: Resource) -> Iterator[Finding]:
    """An input goes back on a change that AWS makes one way only: a size, a version, a list's member or a switch.

    Keep the deployed value, or replace the resource.
    """
    return _faults(resource, Shape.GROWS, Shape.NO_DOWNGRADE, Shape.ONLY_ADDED, Shape.STAYS_ON)


@rule(
    "update-refused/fixed",
    Outcome.REJECTED,
    types=ANY_AWS,
    on=KEPT,
    fallback=True,
    despite_refresh=True,
    source=_SOURCE,
    checked="2026-12-29",
)
def fixed(resource: Resource) -> Iterator[Finding]:
    """An input is changed that is fixed once the object exists, though the provider shows an update.

    Keep the deployed value, or replace the resource.
    """
    return _faults(resource, Shape.FIXED)


@rule("update-not-sent", Outcome.IGNORED, types="aws:*", on=KEPT, fallback=True, source=_SOURCE, checked="2026-12-29")
def not_sent(resource: Resource) -> Iterator[Finding]:
    """An input is changed that the provider sends only when it creates the object.

    Keep the deployed value, or replace the resource.
    """
    return _faults(resource, Shape.NOT_SENT)


def _changed(record: AwsObject, resource: Resource, names: tuple[str, ...]) -> list[Value]:
    return [asked for name in names for asked, has in list(_edited(record, resource, name))[:1] if _differs(asked, has)]


@rule(
    "update-refused/one-at-a-time",
    Outcome.REJECTED,
    types="aws:*",
    on=KEPT,
    fallback=True,
    source=_SOURCE,
    checked="2026-12-29",
)
def one_at_a_time(resource: Resource) -> Iterator[Finding]:
    """Several inputs are changed together, of which AWS takes one in each update.

    Deploy the changes one after the other.
    """
    for record, fact in _facts(resource, OneAtATime):
        if len(edits := _changed(record, resource, fact.inputs)) > 1:
            problem = (
                f"it changes together with {listing(edit.path for edit in edits[1:])}, and AWS takes one at a time"
            )
            yield Finding(edits[0], problem, "Deploy the changes one after the other", advice=not fact.sure)


@rule(
    "update-waits-for-window",
    Outcome.IGNORED,
    types="aws:*",
    on=KEPT,
    level=Level.WARN,
    fallback=True,
    source=_SOURCE,
    checked="2026-12-29",
)
def waits_for_window(resource: Resource) -> Iterator[Finding]:
    """A change is left for the next maintenance window, while `pulumi up` reports it done.

    Set `applyImmediately`, or expect the change in the window.
    """
    for record, fact in _facts(resource, Waits):
        flag = record.at(resource, fact.flag)
        if flag.flag(False) is not False:
            continue
        for asked in _changed(record, resource, fact.inputs):
            yield Finding(
                asked,
                f"it changes to {asked} while {flag.path} is off",
                f"Set {flag.path} to true, or expect the change in the window",
                effect="`pulumi up` will succeed, and AWS will make the change in the next maintenance window",
            )
