"""What an inline template's conditions leave out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Final

from ....aws.services.cloudformation import CHANGE_SET, STACK
from ....model import CREATES, Finding, Kind, Level, Outcome, Resource, Value, quote, rule
from ...common.stringified import stands_in
from .reading import template_of

_MOST_VALUES: Final = 50_000
_MOST_DEPTH: Final = 4


@rule(
    "cloudformation-settings-invalid/reference-left-out",
    Outcome.REJECTED,
    types=Kind(STACK, CHANGE_SET),
    on=CREATES,
    level=Level.ADVISE,
    source="https://github.com/localstack/localstack/blob/main/tests/aws/services/cloudformation/engine/test_conditions.py",
    checked="2026-12-31",
)
def reference_left_out(resource: Resource) -> Iterator[Finding]:
    """A resource or an output of an inline template refers to a resource that a false condition leaves out.

    Give both the same condition, or put the reference in an `Fn::If`.
    """
    template = template_of(resource["templateBody"])
    if not template["Conditions"].given or not template["Transform"].absent:
        return
    holds = _judge(template, resource["parameters"])
    conditions = {name: entry["Condition"].text() for name, entry in template["Resources"].entries().items()}
    omitted = {name: condition for name, condition in conditions.items() if condition and holds(condition) is False}
    entries = [*template.each("Resources.*"), *template.each("Outputs.*")] if omitted else []
    made = [each for each in entries if each["Condition"].absent or holds(each["Condition"].text() or "")]
    for name, place in _references([each[part] for each in made for part in ("Properties", "Value")]):
        if name in omitted:
            problem = f"{quote(name)} is left out, since {quote(omitted[name])} is false"
            yield Finding(place, problem, "Give this the same Condition, or use Fn::If")


def _references(pending: list[Value]) -> Iterator[tuple[str, Value]]:
    """Those outside any `Fn::If`. YAML's aliases can repeat a part without end, so the walk is bounded."""
    for _ in range(_MOST_VALUES):
        if not pending:
            return
        value = pending.pop()
        for key, member in value.entries().items():
            if key in ("Ref", "Fn::GetAtt"):
                yield (member.text() or member[0].text() or "").partition(".")[0], member
            elif key != "Fn::If":
                pending.append(member)
        pending += value.items()


def _judge(template: Value, supplied: Value) -> Callable[[str], bool | None]:
    """Whether a named condition holds; None if that cannot be told."""

    def text(operand: Value) -> str | None:
        if name := operand["Ref"].text():
            declared, value = template["Parameters"].entry(name), supplied.entry(name)
            if declared["Type"].text() != "String":
                return None
            operand = declared["Default"] if value.absent else value
        found = operand.text()
        return None if found is None or stands_in(found) else found

    def truth(test: Value, depth: int) -> bool | None:
        if depth > _MOST_DEPTH or test.count() != 1 or not test.is_map:
            return None
        [(function, argument)] = test.entries().items()
        if function == "Condition":
            return named(argument.text() or "", depth + 1)
        if function == "Fn::Equals":
            one, other = text(argument[0]), text(argument[1])
            # YAML has several spellings of true.
            doubt = one is None or other is None or (one != other and one.lower() == other.lower())
            return None if doubt else one == other
        answers = [truth(each, depth + 1) for each in argument.items()[:10]]
        if not answers or None in answers:
            return None
        return {"Fn::Not": not answers[0], "Fn::And": all(answers), "Fn::Or": any(answers)}.get(function)

    @cache
    def named(name: str, depth: int = 0) -> bool | None:
        return truth(template["Conditions"].entry(name), depth)

    return named
