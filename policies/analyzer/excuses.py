"""Why a finding that would block does not: the fault is not this update's doing, or the step is not known."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Final, NamedTuple

from ..model import Action, Finding, Level, On, Outcome, Resource, Rule, Stack, Value
from ..model.raw import ENCRYPTED, equal
from ..model.trace import SECRET, STEP, STORED_OUTPUTS, Note

Check = Callable[[Resource, Stack], Sequence[Finding]]

_SAVES_IMPORTS_FIRST: Final = (3, 277)
"""The earliest CLI seen to save an import before it sends the resource to a pack. 3.150 sends it first."""


class Excuse(NamedTuple):
    words: str
    """The start of a sentence that may end in `, so this does not block`."""
    unchanged: bool = False
    """The fault is in AWS already."""
    auditable: bool = False
    """`blockUnchanged` overrides it."""


DEPLOYED: Final = Excuse("It is deployed like this already", unchanged=True, auditable=True)
IMPORTED: Final = Excuse("The resource is imported as it is", unchanged=True, auditable=True)
HIDDEN: Final = Excuse("The stored value is a secret that cannot be read, and may be the same", auditable=True)
NO_STATE: Final = Excuse("Without the deployed state, nothing shows that this is being changed", auditable=True)
STALE: Final = Excuse("This rests on state that the refresh may correct")
UNSURE: Final = Excuse("Its step is not certain")
UNCONFIRMED: Final = Excuse("During an update, the resource's step cannot be confirmed")


def excuses(
    rule: Rule, check: Check, resource: Resource, stack: Stack, findings: Sequence[Finding], read: Collection[Note]
) -> list[Excuse | None]:
    """One for each finding of a rule. `read` is what the rule read to find them."""
    can_block = rule.level is Level.BLOCK and not all(finding.advice for finding in findings)
    general = _of_circumstances(rule, resource, read, can_block)
    step, old = resource.step, resource.deployed
    goes = step.creates or step.action is Action.DELETE
    if old is None or rule.early or rule.live or not rule.on & On.UNCHANGED or goes:
        return [general] * len(findings)

    def deployed(*, assume_secrets: bool) -> list[bool]:
        # Removing a companion makes a new fault, but AWS can reject only what it is sent.
        whole = rule.outcome is not Outcome.REJECTED
        twins = stack.as_deployed(assume_secrets=assume_secrets, with_leaving=whole) if rule.graph else stack
        twin = twins.resources.get(old.urn) if rule.graph else resource.as_deployed(assume_secrets=assume_secrets)
        return _matched(rule, findings, check(twin, twins) if twin else ())

    assumed = deployed(assume_secrets=True)
    seen = deployed(assume_secrets=False) if any(assumed) and SECRET in read else assumed
    return [
        DEPLOYED if there else general if not perhaps or _never_accepted(rule, resource, finding, read) else HIDDEN
        for finding, perhaps, there in zip(findings, assumed, seen, strict=True)
    ]


def _of_circumstances(rule: Rule, resource: Resource, read: Collection[Note], can_block: bool) -> Excuse | None:
    run, step = resource.run, resource.step
    if run.state() is None:
        return None if step.creates else NO_STATE
    if rule.early:
        return None
    if step.action is Action.IMPORT:
        return IMPORTED
    done = resource.settled is not None and rule.outcome is Outcome.DESTROYED and not run.flags.previewed
    if not run.preview and not step.certain and not done:
        # Until it is over, an import looks like a create, and a replace by a new option like an update. A preview
        # has told them apart already. With none, what AWS refuses on any step is sure, and state may show the rest.
        on_step = rule.on is not On.PROGRAM or STEP in read
        if step.action is Action.CREATE and run.flags.previewed:
            return UNCONFIRMED
        if step.action is Action.CREATE and (on_step or not _refused_always(rule)):
            return _unless_created(resource) if can_block and not rule.graph else UNCONFIRMED
        if run.flags.previewed and (on_step or step.action is Action.REPLACE):
            return UNCONFIRMED
    if step.unsure and not rule.on & On.UNDECIDED:
        return UNSURE
    return STALE if STORED_OUTPUTS in read and run.flags.refresh and not rule.despite_refresh else None


def _unless_created(resource: Resource) -> Excuse | None:
    progress = resource.run.progress(resource.urn)
    if progress is not None and resource.urn in progress.state.resources:
        return IMPORTED
    sure = progress is not None and progress.current and resource.run.cli_at_least(*_SAVES_IMPORTS_FIRST)
    return None if sure else UNCONFIRMED


def _refused_always(rule: Rule) -> bool:
    return rule.outcome is Outcome.REJECTED and not rule.once_accepted


def _never_accepted(rule: Rule, resource: Resource, finding: Finding, read: Collection[Note]) -> bool:
    """Whether the fault lies in a secret's own value, and AWS cannot have it, so that the secret must be edited."""
    value = finding.path
    if not _refused_always(rule) or rule.graph or STEP in read or not isinstance(value, Value):
        return False
    return value.secret and resource.previous(value.path).raw is ENCRYPTED and not resource.ignores(value.path)


def _matched(rule: Rule, findings: Sequence[Finding], deployed: Sequence[Finding]) -> list[bool]:
    """Which findings are among the deployed ones. Each of those excuses one finding, the likest first."""
    left: dict[tuple[str, str], dict[str, list[Finding]]] = {}
    for finding in deployed:
        left.setdefault(_identity(finding), {}).setdefault(finding.problem, []).append(finding)
    matched = []
    for finding in findings:
        same = left.get(_identity(finding), {}).get(finding.problem)
        matched.append(bool(same and same.pop()))
    # Across a graph the words may differ though the fault is the same: a value turns unknown, a resource is renamed.
    for index, finding in enumerate(findings if rule.graph else ()):
        for others in () if matched[index] else left.get(_identity(finding), {}).values():
            if others and _may_be_one_value(finding.path, others[-1].path):
                matched[index] = bool(others.pop())
                break
    return matched


def _identity(finding: Finding) -> tuple[str, str]:
    """The check and the path, in which a list may have been reordered."""
    return finding.check, re.sub(r"\[[0-9]+\]", "[]", finding.path_text)


def _may_be_one_value(one: Value | str, other: Value | str) -> bool:
    if not isinstance(one, Value) or not isinstance(other, Value) or one.is_list or one.is_map:
        return True
    return equal(one.raw, other.raw) is not False
