"""Limits that AWS's own models state, from the generated tables (docs/tables.md)."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final

from ...model import Finding, Level, Outcome, Resource, Rule, Value, quote, rule
from ...model.raw import leaves
from ...model.rule import ResourceCheck
from ...model.text import listing, shorten
from ...model.trace import SECRET, trace
from ...model.urn import ANY_AWS
from ...tables.constraints import Fault, Key, faults

MODELS: Final = "https://github.com/boto/botocore/tree/develop/botocore/data"
SCHEMAS: Final = "https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/resource-type-schemas.html"

# A text under such a name stays out of messages, even where the program did not mark it as a secret.
CONFIDENTIAL: Final = ("pass", "secret", "token", "credential", "auth", "key", "environment")


def _of_tables(
    id: str, *checks: str, native: bool = False, level: Level = Level.BLOCK
) -> Callable[[ResourceCheck], Rule]:
    """`native` says that only aws-native's schemas state such limits."""
    types, source = (("aws-native:*",), SCHEMAS) if native else (ANY_AWS, MODELS)
    return rule(
        id,
        Outcome.REJECTED,
        types=types,
        source=source,
        checked="2026-12-25",
        level=level,
        fallback=True,
        checks=checks,
    )


@lru_cache(maxsize=8)
def _faults(token: str, inputs: Value) -> list[Fault]:
    """One walk over a resource serves all the rules here."""
    return faults(token, inputs.raw)


def _found(resource: Resource, *keywords: str) -> Iterator[tuple[Value, Fault]]:
    for fault in _faults(resource.type, resource.inputs):
        if fault.keyword in keywords:
            value = resource.inputs
            for step in fault.steps:
                value = value.entry(step) if isinstance(step, Key) else value[step]
            yield value, fault


@lru_cache(maxsize=1)
def _secret_names(inputs: Value) -> set[str]:
    """The names of the inputs, at any depth, whose values are secret."""
    paths = (path for path, _ in leaves(inputs.raw) if inputs.follow(path).secret)
    return {next((step for step in reversed(path) if isinstance(step, str)), "") for path in paths}


def _confidential(fault: Fault) -> bool:
    names = [step.lower() for step in fault.steps if isinstance(step, str) and step != "key"]
    return not fault.in_key and any(word in name for name in names for word in CONFIDENTIAL)


def _text(value: Value, fault: Fault) -> tuple[str, str]:
    """The text at fault, and what a message calls it."""
    if fault.in_key:
        return str(fault.steps[-1]), "the key"
    return value.text() or "", "the value" if _confidential(fault) else str(value)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


@_of_tables("value-length-out-of-range", "too-long", "too-short")
def value_length_out_of_range(resource: Resource) -> Iterator[Finding]:
    """A text is longer or shorter than AWS allows.

    A name that Pulumi generates is the logical name and eight more characters, and it counts like any other.

    Bring the text within the limit. For a generated name, shorten the logical name or set the name yourself.
    """
    for value, fault in _found(resource, "minLength", "maxLength"):
        text, called = _text(value, fault)
        side, fix = ("over", "Shorten it") if fault.keyword == "maxLength" else ("under", "Lengthen it")
        bound = "limit" if fault.keyword == "maxLength" else "minimum"
        yield Finding(
            path=value,
            problem=f"{called} has {_count(len(text), 'character')}, {side} the {bound} of {fault.limit}",
            fix=f"{fix} by {_count(abs(len(text) - fault.limit), 'character')}",
            advice=fault.advice,
            discreet=f"the length is {side} the {bound} of {fault.limit}",
            check="too-long" if side == "over" else "too-short",
        )


@_of_tables("number-out-of-range", "too-large", "too-small")
def number_out_of_range(resource: Resource) -> Iterator[Finding]:
    """A number is outside the range that AWS allows.

    Choose a number within the range.
    """
    for value, fault in _found(resource, "minimum", "maximum"):
        side, way = ("over", "less") if fault.keyword == "maximum" else ("under", "more")
        yield Finding(
            path=value,
            problem=f"{value} is {side} the {fault.keyword} of {fault.limit}",
            fix=f"Use {fault.limit} or {way}",
            advice=fault.advice,
            discreet=f"the number is {side} the {fault.keyword} of {fault.limit}",
            check="too-large" if side == "over" else "too-small",
        )


@_of_tables("value-breaks-pattern")
def value_breaks_pattern(resource: Resource) -> Iterator[Finding]:
    """A text has a character or a form that AWS does not allow there.

    Common causes are punctuation in a tag or a name, a typographic dash in a description, and a name where an ARN
    belongs or the reverse. A name that Pulumi generates starts with the logical name, whatever that holds.

    Change the text to match the pattern. For a generated name, change the logical name or set the name yourself.
    """
    for value, fault in _found(resource, "pattern"):
        from ...tables.mismatch import explained, mismatch  # Most previews have no such fault, and should not pay.

        text, called = _text(value, fault)
        pattern, found = mismatch(fault.limit, text)
        named = f"the pattern {shorten(pattern['source'], 200)}"
        problem, fix = f"does not match {named}", "Change it to match"
        if found and not _confidential(fault):
            problem, fix = explained(found, named)
        elif found and found.part:
            problem += f", from character {found.position + 1}"
        discreet = f"it does not match the pattern {shorten(fault.limit[-1]['source'], 200)}"
        yield Finding(value, f"{called} {problem}", fix, advice=fault.advice, discreet=discreet)


@_of_tables("list-size-out-of-range", "too-many", "too-few")
def list_size_out_of_range(resource: Resource) -> Iterator[Finding]:
    """A list or a map has more or fewer members than AWS allows.

    Add or remove members until the count is within the limit.
    """
    for value, fault in _found(resource, "minItems", "maxItems", "minProperties", "maxProperties"):
        over = fault.keyword.startswith("max")
        limit = f"{'over the limit' if over else 'under the minimum'} of {fault.limit}"
        yield Finding(
            path=value,
            problem=f"it has {_count(value.count() or 0, 'member')}, {limit}",
            fix=f"Give it {'at most' if over else 'at least'} {fault.limit}",
            advice=fault.advice,
            discreet=f"the number of members is {limit}",
            check="too-many" if over else "too-few",
        )


@_of_tables("nested-input-missing", native=True)
def nested_input_missing(resource: Resource) -> Iterator[Finding]:
    """An object inside an aws-native resource lacks a property that Cloud Control requires.

    The provider checks only the resource's top-level inputs.

    Set the property, or remove the object that needs it.
    """
    for value, fault in _found(resource, "required"):
        yield Finding(
            path=value[fault.limit],
            problem="it is required and not set",
            fix=f"Set {fault.limit}",
            advice=fault.advice,
            discreet=f"the required {fault.limit} is not set",
        )


@_of_tables("enum-value-misspelled", level=Level.ADVISE)
def enum_value_misspelled(resource: Resource) -> Iterator[Finding]:
    """A text is not one of the values that AWS lists, and differs from one by letter case, a separator or one letter.

    Another word for one side of a switch counts too, such as `Disabled` for `Suspended`. A value that is merely missing
    from the list gets no finding, since AWS adds values all the time.

    Use the listed spelling.
    """
    for value, fault in _found(resource, "enum"):
        called = "the key" if fault.in_key else str(value)
        yield Finding(value, f"{called} is not a value that AWS lists", f"Use {quote(fault.limit)}", advice=True)


@_of_tables("list-member-repeated", "same-member", "same-key", native=True)
def list_member_repeated(resource: Resource) -> Iterator[Finding]:
    """A list of an aws-native resource holds a member twice, where its schema wants each to be unique.

    The usual cause is two lists joined, such as a team's tags and a resource's own.

    Remove the repeated member.
    """
    for value, fault in _found(resource, "uniqueItems", "uniqueKeys"):
        first, names = fault.limit
        problem = f"it has the same {listing(names)} as" if names else "it repeats"
        problem += f" member [{first}] of the list"
        yield Finding(
            value,
            problem,
            "Remove or change one of the two",
            advice=fault.advice,
            discreet=problem,
            check="same-key" if names else "same-member",
        )


@_of_tables("inputs-do-not-combine", "missing", "excluded", "wrong-value", native=True)
def inputs_do_not_combine(resource: Resource) -> Iterator[Finding]:
    """Inputs of an aws-native resource break a condition of its schema: one needs, excludes or limits another.

    The provider checks none of these, so the preview passes and Cloud Control or the service refuses the request.

    Set what is missing, or remove what does not belong.
    """
    for value, fault in _found(resource, "clause"):
        breach = fault.limit
        # The condition is in the schema's words, but that it holds gives away the value of an input that it names.
        telling = not _secret_names(resource.inputs).isdisjoint(re.findall(r"\w+", breach.problem))
        if telling:
            trace.notes.add(SECRET)
        discreet = None if telling else breach.problem
        yield Finding(value, breach.problem, breach.fix, advice=fault.advice, discreet=discreet, check=breach.check)
