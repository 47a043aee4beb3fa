"""Pulumi's resource names: `urn:pulumi:STACK::PROJECT::PARENT_TYPE$TYPE::NAME`."""

from typing import Final, NamedTuple

ROOT_TYPE: Final = "pulumi:pulumi:Stack"
PROVIDER_PREFIX: Final = "pulumi:providers:"
ANY_AWS: Final = ("aws:*", "aws-native:*")
"""For a rule's `types`: every type of both providers."""
_PREFIX: Final = "urn:pulumi:"


class Urn(NamedTuple):
    stack: str
    project: str
    qualified_type: str
    name: str

    @property
    def type(self) -> str:
        return self.qualified_type.rpartition("$")[2]

    @property
    def root(self) -> str:
        """The URN of the stack itself."""
        return f"{_PREFIX}{self.stack}::{self.project}::{ROOT_TYPE}::{self.project}-{self.stack}"


def parse_urn(urn: str) -> Urn:
    """A name may itself hold `::`. The parts that a malformed URN lacks are empty."""
    stack, project, qualified_type, name = [*urn.removeprefix(_PREFIX).split("::", 3), "", "", ""][:4]
    return Urn(stack, project, qualified_type, name)


def full_token(token: str) -> str:
    """The CLI prints `aws:dynamodb/table:Table` as `aws:dynamodb:Table`, and rules may name it either way."""
    if not token.startswith("aws:") or "/" in token or token.count(":") != 2 or token.endswith("*"):
        return token
    _, module, name = token.split(":")
    return f"aws:{module}/{name[:1].lower()}{name[1:]}:{name}"


def short_token(token: str) -> str:
    """A type of any package as the CLI prints it."""
    start, _, name = token.rpartition(":")
    return f"{start.removesuffix('/' + name[:1].lower() + name[1:])}:{name}"
