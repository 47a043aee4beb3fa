"""Finds the rules for a type token and a step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from ..model import Action, On, Resource, Rule
from ..model.urn import short_token


def by_type(rules: Iterable[Rule]) -> Callable[[str], Sequence[Rule]]:
    """A look-up of the rules for a type token, in the order given."""
    listed = list(rules)
    positions: defaultdict[str, list[int]] = defaultdict(list)
    for position, rule in enumerate(listed):
        for token in rule.types:
            positions[token].append(position)
    prefixes = [token[:-1] for token in positions if token.endswith("*")]

    @cache
    def rules_for(token: str) -> Sequence[Rule]:
        forms = (token, short_token(token))
        keys = [*forms, *(f"{prefix}*" for prefix in prefixes for form in forms if form.startswith(prefix))]
        return [listed[position] for position in sorted({at for key in keys for at in positions.get(key, ())})]

    return rules_for


def halves(resource: Resource) -> Iterator[tuple[On, Resource]]:
    """The resource as the program has it, and as it is deleted, each with the step for which it is checked."""
    step = resource.step
    if step.action is Action.SAME and resource.deployed is None and not step.unsure:
        return  # It is not targeted, so it will not be created.
    if arriving := step.arriving:
        yield arriving, resource
    # In an update, the preview has judged the deletes, and knew more.
    judged = resource.run.flags.previewed and not resource.run.preview
    if (departing := step.departing) and not judged:
        yield departing, resource.old_half() if step.action is Action.REPLACE else resource
