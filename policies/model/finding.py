"""What a rule says, and what the analyzer makes of it."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from .value import Value


class Outcome(Enum):
    """What `pulumi up` will do, worst first."""

    DESTROYED = "destroyed"
    REJECTED = "rejected"
    IGNORED = "ignored"
    PHANTOM = "phantom"
    NOTICE = "notice"


class Finding(NamedTuple):
    """Printed as `path: problem. effect. fix.`, so write each part without its full stop."""

    path: Value | str
    problem: str
    fix: str
    advice: bool = False
    """This finding is an inference or rests on an unconfirmed fact, so it never blocks."""
    effect: str | None = None
    """What `up` will do, where the outcome's own sentence would not say it well."""
    outcome: Outcome | None = None
    """Where it differs from the rule's."""
    discreet: str | None = None
    """The problem without any of the user's values, for when the rule has read a secret."""
    chain: Sequence[str] = ()
    """The links from a cause to this finding, for reports to draw."""
    check: str = ""
    """Which of its rule's `checks` this is."""

    @property
    def path_text(self) -> str:
        return self.path.path if isinstance(self.path, Value) else str(self.path)


class Exemption(NamedTuple):
    urn: str
    reason: str
    until: str | None
    origin: str = "policy-config"
    """Or `stack-config`, for one in the stack's own Pulumi config."""


class Verdict(NamedTuple):
    """A finding as users see it. Its texts hold no secret and no control character."""

    rule: str
    urn: str
    outcome: Outcome
    blocks: bool
    path: str
    problem: str
    effect: str
    fix: str
    notes: Sequence[str] = ()
    """Whole sentences on why it does or does not block."""
    unchanged: bool = False
    """The deployed stack has this fault already."""
    exemption: Exemption | None = None
    chain: Sequence[str] = ()
    source_position: str = ""
    would_block: bool = False
    """It is advice only because the configuration lowers its policy's level."""
    check: str = ""
    """The name of the way to fail, within the policy."""

    @property
    def message(self) -> str:
        sentences = [f"{part}." for part in (self.problem, self.effect, self.fix) if part]
        return (f"{self.path}: " if self.path else "") + " ".join([*sentences, *self.notes])

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Sorts the worst first."""
        return not self.blocks, self.exemption is not None, list(Outcome).index(self.outcome)


class Unchecked(NamedTuple):
    """Rules that could not finish on a resource."""

    urn: str
    reason: str
    """`unknown`, `encrypted` or `too-large` for the value at `path`; `no-state`; or `error`."""
    path: str
    rules: Sequence[str]
