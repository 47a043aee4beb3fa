"""The grammar of an inline template, which CloudFormation checks before it makes anything."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from ....model import Finding, Outcome, Resource, Value, quote, rule
from ...common.stringified import stands_in
from .reading import TEMPLATED, template_of

_ATTRIBUTES: Final = (
    *("Type", "Properties", "Condition", "DependsOn", "Metadata", "Description", "Version"),
    *("CreationPolicy", "DeletionPolicy", "UpdatePolicy", "UpdateReplacePolicy"),
)
_ARGUMENTS: Final = {"Fn::Equals": 2, "Fn::If": 3, "Fn::Join": 2, "Fn::Select": 2, "Fn::Split": 2}
_REWRITING: Final = r"Transform|Fn::ForEach|::MODULE|<<"
"""Macros, loops, modules and YAML's merges, after which the template is not what it seems."""
_SECTIONS: Final = ("Parameters", "Mappings", "Conditions", "Resources", "Outputs")
_MOST_VALUES: Final = 50_000


@rule(
    "cloudformation-settings-invalid/grammar",
    Outcome.REJECTED,
    types=TEMPLATED,
    checks=(
        "logical-id-invalid",
        "entry-malformed",
        "attribute-unknown",
        "name-unresolved",
        "function-malformed",
        "parameter-value-refused",
    ),
    source="https://github.com/localstack/localstack/tree/main/tests/aws/services/cloudformation",
    checked="2026-12-31",
)
def grammar(resource: Resource) -> Iterator[Finding]:
    """An inline template has a malformed entry or function, names what it does not declare, or refuses a parameter.

    A template with a transform, a loop or a module is not judged.

    Correct the template at the place that the finding names.
    """
    body = resource["templateBody"]
    template = template_of(body)
    whole = body.text() or (repr(plain) if (plain := body.plain()) else "")
    if whole and template.is_map and not re.search(_REWRITING, whole):
        yield from _entry_faults(template)
        yield from _function_faults(template)
        yield from _parameter_faults(template, resource["parameters"])


def _entry_faults(template: Value) -> Iterator[Finding]:
    for section, needed in (("Parameters", "Type"), ("Resources", "Type"), ("Outputs", "Value")):
        for name, entry in template[section].entries().items():
            if not re.fullmatch("[A-Za-z0-9]+", name):
                problem = f"the name {quote(name)} is not alphanumeric"
                yield Finding(entry, problem, "Use letters and digits alone", check="logical-id-invalid")
            if entry[needed].absent:
                yield Finding(entry, f"it has no {needed}", "Add one", check="entry-malformed")
            for key, value in entry.entries().items() if section == "Resources" else ():
                if key not in _ATTRIBUTES:
                    problem = f"a resource has no attribute {quote(key)}"
                    yield Finding(value, problem, "Move it under Properties", True, check="attribute-unknown")
    for row in template.each("Mappings.*.*"):
        if not row.is_map or any(cell.is_map for cell in row.entries().values()):
            problem = "a mapping has two levels of keys, and then texts or lists"
            yield Finding(row, problem, "Give it that shape", advice=row.is_map, check="entry-malformed")


def _functions(template: Value) -> Iterator[tuple[str, Value]]:
    """Each function's name and argument. YAML's aliases can repeat a part without end, so the walk is bounded."""
    pending = [*template.each("Resources.*.Properties"), *template.each("Outputs.*"), *template.each("Conditions.*")]
    for _ in range(_MOST_VALUES):
        if not pending:
            return
        value = pending.pop()
        members = value.entries()
        pending += (*value.items(), *members.values())
        if len(members) == 1 and (name := next(iter(members))).startswith(("Ref", "Fn::")):
            yield name, members[name]


def _function_faults(template: Value) -> Iterator[Finding]:
    declared = {section: set(template[section].entries()) for section in _SECTIONS}
    declared["Parameters or Resources"] = declared["Parameters"] | declared["Resources"]
    doubt = bool(declared["Conditions"])  # What a condition leaves out may never be resolved.
    uses = [
        (name, name.text(), "Resources")
        for each in template.each("Resources.*.DependsOn")
        for name in each.one_or_many()
    ]
    uses += [(name, name.text(), "Conditions") for name in template.each("Resources.*.Condition")]
    for function, argument in _functions(template):
        text, first = argument.text(), argument[0].text()
        if fault := _argument_fault(function, argument):
            yield Finding(argument, f"{function} takes {fault}", "Give it that", doubt, check="function-malformed")
        elif function == "Ref" and not (text or "").startswith("AWS::"):
            uses.append((argument, text, "Parameters or Resources"))
        elif function == "Fn::GetAtt":
            uses.append((argument, (text or first or "").partition(".")[0], "Resources"))
        elif function == "Fn::If":
            uses.append((argument, first, "Conditions"))
        elif function == "Fn::FindInMap" and (missing := _missing_key(template["Mappings"], argument)):
            problem = f"Mappings has no {quote(missing)}"
            yield Finding(argument, problem, "Add it, or correct the key", doubt, check="name-unresolved")
    for place, name, section in uses:
        if name and name not in declared[section]:
            yield Finding(
                place,
                f"{quote(name)} is not in {section}",
                "Declare it, or correct the name",
                doubt,
                check="name-unresolved",
            )


def _argument_fault(function: str, argument: Value) -> str | None:
    """What the function takes, if the argument is not that."""
    count = _ARGUMENTS.get(function)
    if count and not argument.is_map and argument.count() != count:
        return f"a list of {count}"
    if function == "Fn::Select" and argument[0].text() and argument[0].number() is None:
        return "a number first"
    if function == "Fn::GetAtt" and "." not in (argument.text() or "."):
        return "a resource and an attribute"
    return None


def _missing_key(mappings: Value, argument: Value) -> str | None:
    keys: list[str] = []
    for key in argument.items() if argument.count() == 3 else ():
        if not (text := key.text()):
            return None
        keys.append(text)
        if mappings.follow(keys).absent:
            return ".".join(keys)
    return None


def _parameter_faults(template: Value, supplied: Value) -> Iterator[Finding]:
    for name, value in supplied.entries().items():
        declared, text = template["Parameters"].entry(name), value.text()
        # A NoEcho value is a secret, and a stack that was imported has only its mask.
        if not text or stands_in(text) or declared["NoEcho"].given:
            continue
        sort, allowed = declared["Type"].text(), declared["AllowedValues"]
        if sort == "Number" and not re.search("[0-9]", text):
            problem = f"{value} is no number, and the template's Type is Number"
            yield Finding(value, problem, "Give a number", check="parameter-value-refused")
        elif sort == "String" and len(allowed.texts()) == allowed.count() != 0 and text not in allowed.texts():
            problem = f"{value} is not among the template's AllowedValues"
            # YAML has other spellings of true and of numbers.
            doubt = value.flag() is not None or value.number() is not None
            yield Finding(value, problem, f"Use one of {allowed}", doubt, check="parameter-value-refused")
