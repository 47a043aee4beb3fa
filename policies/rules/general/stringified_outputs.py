"""Any AWS resource with an input that was built from an Output as if it were text."""

from __future__ import annotations

import base64
from collections.abc import Iterator

from ...model import Finding, Outcome, Resource, rule
from ...model.paths import Key
from ...model.raw import Raw, Secret
from ...model.urn import ANY_AWS
from ..common.stringified import Residue, residue


def _search(raw: Raw, steps: tuple[Key, ...], found: list[tuple[tuple[Key, ...], Residue]]) -> None:
    for step, member in raw.items() if type(raw) is dict else enumerate(raw):
        while type(member) is Secret:
            member = member.value
        kind = type(member)
        if type(step) is str and len(step) > 13 and (left := residue(step)):
            found.append((steps, left))
        elif kind is str:
            if len(member) > 13 and (left := residue(member) or residue(_user_data(step, member))):
                found.append(((*steps, step), left))
        elif kind is dict or kind is list:
            _search(member, (*steps, step), found)


def _user_data(step: Key, text: str) -> str:
    try:
        return base64.b64decode(text).decode("latin-1") if step in ("userData", "userDataBase64") else ""
    except ValueError:
        return ""


@rule(
    "output-turned-into-text",
    Outcome.REJECTED,
    types=ANY_AWS,
    source="https://github.com/pulumi/pulumi/issues/4824",
    checked="2026-12-25",
)
def output_turned_into_text(resource: Resource) -> Iterator[Finding]:
    """An input holds the placeholder that an Output, a promise or an object prints, in place of its value.

    An Output in an f-string, a template literal or `fmt.Sprintf` prints a warning or an address. Where AWS checks the
    text, `up` fails. Elsewhere it succeeds, and leaves a policy or a setting that names nothing.

    Build the text inside `apply`, or with the SDK's helpers, such as `Output.format` and `pulumi.interpolate`.
    """
    found: list[tuple[tuple[Key, ...], Residue]] = []
    if type(raw := resource.inputs.raw) is dict:
        _search(raw, (), found)
    for steps, left in found:
        if steps[:1] == ("tagsAll",) and any(other[:1] == ("tags",) for other, _ in found[:50]):
            continue
        value = resource.inputs.follow(steps)
        problem = f"it holds what {left.what} prints when it is turned into text, in place of its value"
        effect = "AWS will reject this, or store the placeholder"
        yield Finding(value, problem, left.fix, advice=not left.certain, effect=effect, discreet=problem)
