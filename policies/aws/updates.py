"""What a record may say of updates in place. The rules in `rules/general/updates.py` read it, for both providers.

Inputs are named as the record names them, and `when` holds of the program's resource. A limit with `sure=False` is
unconfirmed, and gives only advice. An edit on which the provider replaces needs no limit.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..model.conditions import Condition


class Shape(Enum):
    GROWS = auto()
    """A number may not fall."""
    NO_DOWNGRADE = auto()
    """A version, such as `3.6.0` or `OpenSearch_2.11`, may not fall."""
    ONLY_ADDED = auto()
    """A list may not lose a member, nor have one changed."""
    STAYS_ON = auto()
    """A flag may not go from true to false."""
    FIXED = auto()
    """AWS refuses any other value, though the preview shows an update."""
    NOT_SENT = auto()
    """The provider shows an update, or none, and never sends the new value."""


class Limit(NamedTuple):
    shape: Shape
    input: str
    source: str
    checked: str
    when: Sequence[Condition] = ()
    transitions: tuple[tuple[str, str], ...] = ()
    """With `FIXED`: only these changes, from one text to another, are refused. `*` is any."""
    instead: str = ""
    """What the user can do, beyond undoing the edit."""
    package: str = ""
    """`aws` or `aws-native`, if it holds for only that provider."""
    sure: bool = True


class OneAtATime(NamedTuple):
    """The provider sends these inputs in one call, and AWS takes a change to only one of them."""

    inputs: tuple[str, ...]
    source: str
    checked: str
    package: str = ""
    sure: bool = True


class Waits(NamedTuple):
    """Unless the flag is on, a change to these inputs is left for the maintenance window."""

    inputs: tuple[str, ...]
    source: str
    checked: str
    flag: str = "applyImmediately"
    package: str = "aws"


class NeverInPlace(NamedTuple):
    """aws-native shows an update of this input, as it spells it, and the service's update call has no such member."""

    input: str
