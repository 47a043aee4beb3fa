"""A rule: a check of one way to fail, and the Pulumi policy that it belongs to."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from .finding import Finding, Outcome
from .resource import Resource
from .stack import Stack
from .step import On
from .urn import full_token

if TYPE_CHECKING:
    from typing_extensions import Unpack

ResourceCheck = Callable[[Resource], Iterable[Finding]]
GraphCheck = Callable[[Resource, Stack], Iterable[Finding]]


class Level(Enum):
    BLOCK = "mandatory"
    """A limit that AWS states or was seen to enforce, an accidental loss, or an edit that can never take effect."""
    WARN = "advisory"
    """Certain, but perhaps deliberate. An organisation may make it mandatory."""
    ADVISE = "always advisory"
    """An inference, an unconfirmed fact, or a quota that can be raised. No configuration makes it block."""


class Rule(NamedTuple):
    id: str
    """The policy's id, which users put in their configuration."""
    outcome: Outcome
    doc: str
    """A one-sentence summary, any explanation, and the fix as the last paragraph."""
    types: tuple[str, ...] = ()
    """Type tokens; a final `*` matches any ending."""
    check: Callable[..., Iterable[Finding]] | None = None
    """None for a rule that only describes a policy."""
    level: Level = Level.BLOCK
    source: str = ""
    """Where the limit is stated."""
    checked: str = ""
    """The day on which the source was read."""
    graph: bool = False
    """It sees the whole stack, so it runs after the program has finished."""
    early: bool = False
    """A graph rule that, in an update with no preview, also runs before each resource is touched. What it then
    gets from `stack.memo` and the look-ups is as of their first use, so there it may rely on them for state alone."""
    fallback: bool = False
    """A general rule, which gives way to any other that reports the same path."""
    despite_refresh: bool = False
    """No drift could undo its findings, so they block under `--refresh` though they rest on stored outputs."""
    live: bool = False
    """A graph rule that also takes an `Aws`, and runs only in previews with live checks on."""
    name: str = ""
    """The check's name within its policy. Empty for the one rule that describes the policy."""
    checks: tuple[str, ...] = ()
    """The names that its findings give, if it finds several faults. `aws:` or `aws-native:` before one says that
    only that provider has the fault."""
    on: On = On.PROGRAM
    once_accepted: bool = False
    """AWS has, or once had, a way to hold what it reports, so a secret in state may have the fault already."""
    service: str = ""
    """The service or other group under which a built-in policy is listed."""

    @property
    def paragraphs(self) -> list[str]:
        return [_one_line(paragraph) for paragraph in self.doc.strip().split("\n\n")]

    @property
    def summary(self) -> str:
        return _one_line(self.doc.strip().partition("\n\n")[0])

    @property
    def remedy(self) -> str:
        _, gap, last = self.doc.strip().rpartition("\n\n")
        return _one_line(last) if gap else ""

    @property
    def check_names(self) -> list[str]:
        """What reports call the faults that it finds."""
        if self.check is None:
            return []
        return [name.rpartition(":")[2] for name in self.checks] or [self.name or self.id]


def _one_line(paragraph: str) -> str:
    return " ".join(paragraph.split()) if "\n" in paragraph else paragraph.strip()


class Traits(TypedDict, total=False):
    """The fields of a `Rule` that its maker may set."""

    source: str
    checked: str
    level: Level
    on: On
    checks: tuple[str, ...]
    early: bool
    fallback: bool
    despite_refresh: bool
    once_accepted: bool


def policy(id: str, outcome: Outcome, doc: str, *, level: Level = Level.BLOCK) -> Rule:
    """Describe a policy that holds the checks `id/NAME`. `outcome` is the worst that they report."""
    return Rule(id, outcome, doc, level=level)


def rule(
    id: str, outcome: Outcome, *, types: Iterable[str], **traits: "Unpack[Traits]"
) -> Callable[[ResourceCheck], Rule]:
    """Make a rule of a function that judges one resource. The docstring is the rule's documentation.

    `id` is a new policy's, or `POLICY/NAME` for one more check of a policy.
    """
    policy_id, _, name = id.partition("/")
    tokens = tuple(map(full_token, [types] if isinstance(types, str) else types))
    return lambda check: Rule(policy_id, outcome, check.__doc__ or id, tokens, check, name=name, **traits)


def graph_rule(
    id: str, outcome: Outcome, *, types: Iterable[str], **traits: "Unpack[Traits]"
) -> Callable[[GraphCheck], Rule]:
    """Make a rule of a function that judges one resource among all the others of its stack."""
    return lambda check: rule(id, outcome, types=types, **traits)(check)._replace(graph=True)  # type: ignore[arg-type]
