"""Writes the alias that joins a resource to its deployed self, in a form that is right in every stack."""

import json
import re
from typing import Final, NamedTuple

from ...model import Stack
from ...model.text import shorten
from ...model.urn import parse_urn


class _Language(NamedTuple):
    whole: str
    name: str
    type: str
    no_parent: str
    parent: str
    """Takes the old parent's name and its type with those above it."""
    stack: str
    """The expression for the stack's name."""


_LANGUAGES: Final = {
    "python": _Language(
        "the option `aliases=[pulumi.Alias({})]`",
        "name={}",
        "type_={}",
        "parent=pulumi.ROOT_STACK_RESOURCE",
        "parent=pulumi.create_urn({}, {})",
        "pulumi.get_stack()",
    ),
    "nodejs": _Language(
        "the option `aliases: [{{ {} }}]`",
        "name: {}",
        "type: {}",
        "parent: pulumi.rootStackResource",
        "parent: pulumi.createUrn({}, {})",
        "pulumi.getStack()",
    ),
    "go": _Language(
        "the option `pulumi.Aliases([]pulumi.Alias{{{{{}}}}})`",
        "Name: pulumi.String({})",
        "Type: pulumi.String({})",
        "NoParent: pulumi.Bool(true)",
        "ParentURN: pulumi.CreateURN(pulumi.String({}), pulumi.String({}), nil, pulumi.String(ctx.Project()), "
        "pulumi.String(ctx.Stack()))",
        "ctx.Stack()",
    ),
    "dotnet": _Language(
        "the option `Aliases = {{ new Alias {{ {} }} }}`",
        "Name = {}",
        "Type = {}",
        "NoParent = true",
        "ParentUrn = Urn.Create({}, {})",
        "Deployment.Instance.StackName",
    ),
}
_IN_WORDS: Final = _Language(
    "an alias with {}", "the name {}", "the type {}", "no parent", "the parent {} of type {}", "the stack's name"
)


def _literal(text: str) -> str:
    return json.dumps(shorten(text, 300), ensure_ascii=False).replace("`", "\\u0060")


def _name(name: str, stack_name: str, language: _Language) -> str:
    """A logical name that holds the stack's name differs from stack to stack."""
    pieces = re.split(rf"(?<![a-zA-Z0-9])({re.escape(stack_name)})(?![a-zA-Z0-9])", name) if stack_name else [name]
    words = [language.stack if index % 2 else _literal(piece) for index, piece in enumerate(pieces) if piece]
    return " + ".join(words) or '""'


def alias(stack: Stack, old_urn: str, new_urn: str) -> str:
    """What follows `Give the resource`. It holds only the parts of the URN that differ."""
    runtime = stack.run.language()
    language = _LANGUAGES.get("nodejs" if runtime == "bun" else runtime, _IN_WORDS)
    old, new = parse_urn(old_urn), parse_urn(new_urn)
    parts = []
    if old.name != new.name:
        parts.append(language.name.format(_name(old.name, old.stack, language)))
    if old.type != new.type:
        parts.append(language.type.format(_literal(old.type)))
    above = old.qualified_type.rpartition("$")[0]
    if above != new.qualified_type.rpartition("$")[0]:
        state = stack.run.state()
        deployed = state.resources.get(old_urn) if state else None
        parent = _name(parse_urn(deployed.parent).name if deployed else "", old.stack, language)
        parts.append(language.parent.format(parent, _literal(above)) if above else language.no_parent)
    return language.whole.format(", ".join(parts))
