"""A managed resource that the program now only reads.

The engine sends a read to neither Analyze nor AnalyzeStack (GenerateReadSteps and AnalyzeResources in its
step_generator.go). One shows only as a dependency on a URN that the final graph lacks.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

from ...aws.places import in_one_place
from ...model import DELETES, Action, Deployed, Finding, Outcome, Resource, Stack, graph_rule, quote
from ...model.raw import Raw, leaves
from ...model.urn import ANY_AWS, parse_urn
from ...plan.final import NOW_READ, STILL_EXPORTED
from ...plan.steps import Plan
from .shared import ENGINE, loss, record
from .users import answered, names_of

_WORD: Final = re.compile(r"[\w.+@-]+(?:(?::+/*|/)[\w.+@-]+)*")
"""A name, an ARN or a URL within a longer text."""
_UNIQUE: Final = ("arn:", "https://")
_ADDRESSES: Final = ("address", "endpoint", "dnsName", "repositoryUrl", "bucketDomainName", "bucketRegionalDomainName")


class _Reads(NamedTuple):
    by_text: dict[tuple[str, str], tuple[str, Resource]]
    """For a kind of object and a text in an input that is built on a read of that kind: the read, and its user."""
    unplaced: dict[str, str]
    """For a kind of object, a new read of it whose users do not show which object it is."""


def _texts(raw: Raw) -> Iterator[str]:
    for _, value in leaves(raw):
        if not isinstance(value, str):
            continue
        yield value
        # Within a longer text, a plain word may be a name by chance.
        for word in (word for word in _WORD.findall(value) if not word.isalpha()):
            yield word
            if word.startswith("arn:aws:s3:::") or not word.startswith(_UNIQUE):
                yield re.split(r"/|:[^:]*$", word.removeprefix("arn:aws:s3:::"))[0]  # Less a key, a tag or a port.


def _reads(stack: Stack) -> _Reads:
    state, reads = stack.memo(Plan).state, _Reads({}, {})
    shown: defaultdict[str, bool] = defaultdict(bool)
    for user in map(stack.resources.__getitem__, sorted(stack.resources)):
        for urn in user.settled.dependencies if user.settled else ():
            if stack.successor(urn) is not None or urn in state.resources:
                continue
            assert user.settled is not None
            inputs = [user[name].raw for name, urns in user.settled.property_dependencies.items() if urn in urns]
            texts, what = set(_texts(inputs)), record(parse_urn(urn).type).what
            shown[urn] |= urn in state.reads or any(text.startswith(_UNIQUE) for text in texts)
            for text in texts:
                reads.by_text.setdefault((what, text), (urn, user))
    placed = {_read_of(stack, reads, each.deployed) for each in stack.leaving if each.deployed}
    for urn in sorted(urn for urn, named in shown.items() if not named and urn not in placed):
        reads.unplaced.setdefault(record(parse_urn(urn).type).what, urn)
    return reads


def _read_of(stack: Stack, reads: _Reads, old: Deployed) -> str | None:
    if not reads.by_text:
        return None
    addresses = {text for key in _ADDRESSES if (text := old.outputs[key].raw) and isinstance(text, str)}
    for name in sorted(names_of(old) | addresses):
        read, user = reads.by_text.get((record(old.type).what, name), ("", None))
        if user is None or name in stack.memo(answered):
            continue
        # A bare name means another object in another region or account.
        unique = name in addresses or name.startswith(_UNIQUE) or not user.type.startswith("aws")
        if unique or in_one_place(stack, old, user):
            return read
    return None


@graph_rule(
    "rename-deletes-live-object/read-and-deleted",
    Outcome.DESTROYED,
    types=ANY_AWS,
    on=DELETES,
    despite_refresh=True,
    source=ENGINE,
    checked="2026-12-29",
)
def read_and_deleted(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A managed resource becomes a `get` of the same object under another logical name, so the object is deleted.

    The engine does not show a pack its reads. One is known by a resource that is built on it. It is suspected, which
    gets advice, from a stack output, or from a new read of the same kind whose users do not show which object it is.

    Give the `get` the logical name and parent that the managed resource has, or deploy `retainOnDelete` first.
    """
    old = resource.deployed
    if old is None or resource.step.action is not Action.DELETE or old.option("delete"):
        return
    name, reads = quote(old.name), stack.memo(_reads)
    effect, fix = loss(stack, f"Name the get {name}, with the same parent, or first deploy retainOnDelete")
    if not stack.run.preview:  # State has only the read, so no refresh brings the object back.
        fix = "Restore the object. For the other stacks: give the get the old logical name and parent"
    if (read := _read_of(stack, reads, old)) or NOW_READ in resource.step.causes:
        how = f"as {quote(parse_urn(read).name)}" if read else "with get"
        yield Finding("", f"{name} is removed, while the program reads its object {how}", fix, effect=effect)
    elif STILL_EXPORTED in resource.step.causes:
        effect = "Unless the program reads it with get under the same logical name, `pulumi up` will delete it"
        yield Finding("", f"{name} is removed, and the stack still exports it", fix, True, effect)
    elif stack.run.preview and (read := reads.unplaced.get(record(old.type).what)):
        problem = f"{name} is removed, while the program starts to read {quote(parse_urn(read).name)}"
        yield Finding("", problem, fix, True, f"If the two are one object, {effect}")
