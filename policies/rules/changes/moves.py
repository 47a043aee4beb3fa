"""Data that a move, a replace or a removal deletes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

from ...aws.facts import Data
from ...model import DELETES, Action, Deployed, Finding, Level, Outcome, Resource, Stack, graph_rule, listing, quote
from ...model.rows import filled
from ...model.urn import ANY_AWS, parse_urn
from ...plan.steps import Plan
from .aliases import alias
from .clashes import claimed, clashes
from .pairs import Pair, data_of, pairs
from .provider_rename import provider_renamed
from .shared import ENGINE, as_deployed, record, why_deleted

_ALIASES_SHOWN: Final = 3


def _copy(resource: Resource, data: Data) -> str:
    at = as_deployed(resource)
    kept = (copy.words for copy in data.copies if all(condition(at) for condition in copy.when))
    return filled(next(kept, "nothing in its settings keeps a copy"), at)


def _new_ancestors(stack: Stack, resource: Resource) -> list[Resource]:
    """Its parents that are new too, nearest first."""
    found: list[Resource] = []
    while (parent := stack.resources.get(resource.options.parent)) is not None and parent not in found:
        if parent.deployed is not None or not parent.options.parent:
            break
        found.append(resource := parent)
    return found


def _gone_ancestors(stack: Stack, old: Deployed) -> list[Deployed]:
    plan, found = stack.memo(Plan), list[Deployed]()
    while (parent := plan.state.resources.get(old.parent)) is not None and parent not in found and plan.dropped(parent):
        found.append(old := parent)
    return found


def _moves(stack: Stack) -> dict[str, list[Pair]]:
    """The pairs of each move, by the URN of the resource on which it is reported."""
    groups: defaultdict[str, list[Pair]] = defaultdict(list)
    for pair in stack.memo(pairs).values():
        assert pair.old.deployed is not None
        above = _new_ancestors(stack, pair.new) or _gone_ancestors(stack, pair.old.deployed) or [pair.new]
        groups[above[-1].urn].append(pair)
    found = {}
    for urn, group in groups.items():
        group.sort(key=lambda pair: (not pair.data.durable, pair.new.urn))
        # One with a fixed name is not deleted with its data: the rules on collisions speak of it.
        if not all(any(clashes(pair.new, stack)) for pair in group):
            found[urn if urn in stack.resources and len(group) > 1 else group[0].new.urn] = group
    return found


def _reported(stack: Stack) -> set[str]:
    groups = stack.memo(_moves).values()
    return {pair.new.urn for group in groups if any(map(_blocks, group)) for pair in group}


def reported_with_its_component(stack: Stack, resource: Resource) -> bool:
    return resource.urn in stack.memo(_reported)


def _blocks(pair: Pair) -> bool:
    return pair.close and pair.data.durable


def _inherited(stack: Stack, pair: Pair) -> tuple[str, str] | None:
    """The URNs of an old and a new component, if the child would inherit an alias between those and find itself."""
    assert pair.old.deployed is not None
    new, gone = (
        [pair.new, *_new_ancestors(stack, pair.new)],
        [pair.old.deployed, *_gone_ancestors(stack, pair.old.deployed)],
    )
    if len(new) != len(gone) or len(new) < 2:
        return None
    for child, parent, old_child, old_parent in zip(new, new[1:], gone, gone[1:], strict=False):
        # The engine exchanges the parent's name where the child's begins with it.
        name = old_parent.name + child.name[len(parent.name) :] if child.name.startswith(parent.name) else child.name
        if (name, child.type) != (old_child.name, parse_urn(old_child.urn).type):
            return None
    return gone[-1].urn, new[-1].urn


def _remedy(stack: Stack, group: Sequence[Pair]) -> str:
    components = {_inherited(stack, pair) for pair in group}
    if len(components) == 1 and (urns := components.pop()):
        return f"Give {quote(parse_urn(urns[1]).name)} {alias(stack, *urns)}, which its children inherit"
    each = [f"{quote(pair.new.name)} {alias(stack, pair.old.urn, pair.new.urn)}" for pair in group[:_ALIASES_SHOWN]]
    more = f", and likewise the other {len(group) - len(each)}" if len(group) > len(each) else ""
    return f"Give {'; '.join(each)}{more}"


@graph_rule("move-loses-data", Outcome.DESTROYED, types="*", despite_refresh=True, source=ENGINE, checked="2026-12-29")
def move_loses_data(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A resource that holds data has a new logical name, parent or component type, and no alias.

    Pulumi creates an empty one and deletes the original. The pack knows a move by a like resource appearing as the old
    one leaves. It is advice for what holds only passing data, such as a queue or a cache, and where the two have
    neither a name nor their settings in common. A moved component gets one finding.

    Give it an alias to its old name, parent or type. If the new one is another thing, remove the old one in an update
    of its own.
    """
    group = stack.memo(_moves).get(resource.urn) if stack.leaving else None
    if not group or (not stack.run.preview and stack.run.flags.previewed):
        return
    moved = listing((f"the {record(pair.old.type).what} {quote(pair.old.name)}" for pair in group), 8)
    first = group[0]
    if len(group) == 1:
        problem = f"this looks like {moved}, moved or renamed without an alias"
        lost = f"the original with {first.data.holds}; {_copy(first.old, first.data)}"
    else:
        problem, lost = f"{moved} are moved without aliases", "the originals with their data"
    advice = not any(map(_blocks, group))
    fix, effect = _remedy(stack, group), f"`pulumi up` will create anew, and delete {lost}"
    if not stack.run.preview:
        fix, effect = f"Restore the data. For the other stacks: {fix}", f"This update has deleted {lost}"
    yield Finding("aliases", problem, fix, advice, effect)


@graph_rule(
    "change-deletes-data",
    Outcome.DESTROYED,
    types=ANY_AWS,
    checks=("replaced", "removed"),
    on=DELETES,
    level=Level.WARN,
    despite_refresh=True,
    source=ENGINE,
    checked="2026-12-29",
)
def change_deletes_data(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A database, a bucket or something else that holds data is replaced or removed.

    That may be deliberate, so it is advice unless the configuration makes it mandatory. The finding says what is lost,
    which input causes the replace, and whether a final snapshot or a recovery window keeps a copy.

    Undo the change, or copy the data first. To keep the object and only stop managing it, deploy `retainOnDelete`.
    """
    data, step = data_of(resource), resource.step
    replaced = step.action is Action.REPLACE
    if data is None:
        return
    pair = None if replaced else stack.memo(pairs).get(resource.urn)
    if pair is not None and reported_with_its_component(stack, pair.new):
        return
    if not replaced and resource.urn in stack.memo(claimed):
        return
    if replaced and provider_renamed(stack, stack.resources[resource.urn]):
        return
    verb = f"`pulumi up` {'may' if step.unsure else 'will'} delete"
    if not stack.run.preview:
        verb = f"This update {'may have' if step.unsure else 'has'} deleted"
    yield Finding(
        step.causes[0] if replaced and step.causes and not step.forced else "",
        f"the {record(resource.type).what} {quote(resource.name)} holds data, and {why_deleted(resource)}",
        "Undo the change, or copy the data first" if replaced else "To keep it, first deploy it with retainOnDelete",
        advice=step.unsure,
        effect=f"{verb} it with {data.holds}; {_copy(resource, data)}",
        check="replaced" if replaced else "removed",
    )
