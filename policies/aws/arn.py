"""Amazon Resource Names."""

from typing import NamedTuple

from ..model import Value
from ..model.raw import Raw


class Arn(NamedTuple):
    partition: str
    service: str
    region: str
    account: str
    resource: str


def parse_arn(text: Raw) -> Arn | None:
    parts = text.split(":", 5) if isinstance(text, str) else []
    return Arn(*parts[1:]) if len(parts) == 6 and parts[0] == "arn" else None


def arn_of(value: Value) -> Arn | None:
    """None for anything but a known ARN."""
    return parse_arn(value.text())
