"""What a record may say of its object's life. Rules for any type read it, for both providers.

Inputs are named as the record names them. A fact that names an input which a provider lacks does not hold there. A
fact with `sure=False` is unconfirmed, and gives only advice.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..model import Kind, Resource
from ..model.conditions import Condition, blank, off, on


class Scope(Enum):
    """Within what a name is unique."""

    REGION = auto()
    ACCOUNT = auto()
    WORLD = auto()
    """Also for a key whose first input is an id or an ARN, which says the place itself."""


class Identity(NamedTuple):
    """The inputs that name one physical object: a name, a key within a parent, or only the parent."""

    inputs: tuple[str, ...]
    """A final `?` marks an optional input. A first one with `[]` is a list, each member of which makes one object.
    With none, the region or account has one such object."""
    adopts: bool | str | None
    """Whether pulumi-aws's second create succeeds on the live object, as a Put does; or the flag that makes it; None
    if it is known only that it adopts or fails. Cloud Control's always fails."""
    scope: Scope = Scope.REGION
    owner: Kind | None = None
    """The kind of resource that the first input names."""
    what: str = ""
    """The object in words, if not the record's. Types with the same words name the same objects."""
    defaults: Mapping[str, str] = {}
    any_case: bool = False
    """Case and a final dot do not count."""
    adopts_before: tuple[int, int, int] | None = None
    """Versions of pulumi-aws before this one adopt it, whatever later ones do."""
    survives: bool | str = False
    """Its delete only forgets it, so that adopting it and then deleting the old resource does no harm; or the flag
    that makes it so."""
    sure: bool = True


class OwnReplacePolicy(NamedTuple):
    """On pulumi-aws, a policy of its service reports a replace that takes its steps in the wrong order.

    `replace-cannot-finish` leaves that to it, so that one exemption is enough.
    """

    deletes_first: bool
    """The order that it reports."""


class Exclusive(NamedTuple):
    """Something that only one such object may hold at a time, so that a second create fails while the first exists."""

    what: str
    """Such as `network interface` or `priority`. Records with the same words compete."""
    inputs: tuple[str, ...]
    """Together they name it. The last may hold `[]`, and a final `?` marks an optional one."""
    ranges: bool = False
    """The last input is a CIDR range, and any overlap conflicts."""
    when: Sequence[Condition] = ()
    sure: bool = True


class Copy(NamedTuple):
    """What keeps the data after a delete, when the conditions hold of the deployed resource."""

    words: str
    """A clause, in which `{name}` is an input's value: `the final snapshot {finalSnapshotIdentifier} keeps a copy`."""
    when: Sequence[Condition] = ()


class Data(NamedTuple):
    """Users' data that goes with the object, and that the program cannot make again."""

    holds: str
    """Such as `its objects`."""
    durable: bool = True
    """False for what passes through or can be filled again: messages, a stream's records, a cache."""
    when: Sequence[Condition] = ()
    """Such as that it is no replica, and no member of a cluster that has the storage."""
    copies: Sequence[Copy] = ()


class Guard(NamedTuple):
    """The delete fails when the conditions hold of the deployed resource."""

    input: str
    when: Sequence[Condition]
    problem: str
    """A clause about the deployed resource, in which `<name>` is what the provider calls an input."""
    fix: str
    """What to deploy first, such as `<deletionProtection> as false`."""
    package: str = ""
    """`aws` or `aws-native`, if only that provider's delete fails."""
    sure: bool = True
    removal_only: bool = False
    """A policy of its service reports the same on a replace."""


def protection(flag: str) -> Guard:
    return Guard(flag, [on(flag)], f"it is deployed with <{flag}> on", f"<{flag}> as false")


def final_snapshot(name: str, skip: str = "skipFinalSnapshot", when: Sequence[Condition] = ()) -> Guard:
    """pulumi-aws refuses a delete that asks for a final snapshot and has no name for it."""
    problem = f"it is deployed with neither <{name}> nor <{skip}>"
    return Guard(name, [off(skip), blank(name), *when], problem, f"a <{name}>, or <{skip}> as true", package="aws")


class InUse(NamedTuple):
    """AWS refuses to delete it while another object names it."""

    inputs: tuple[str, ...]
    """The last names of the inputs, of any type and in either provider, by which users hold it."""
    not_by: tuple[str, ...] = ()
    """Types that have such an input and hold nothing, by the last part of their token, such as `LaunchTemplate`."""
    unless: str = ""
    """A flag with which the provider detaches it first."""
    sure: bool = True
    only_by: tuple[str, ...] = ()
    """The only types that hold it, named as in `not_by`, where many others have such an input."""
    known_by: tuple[str, ...] = ()
    """The outputs that users take, if they are not its id, ARN, URL or name."""
    lingers: str = ""
    """A clause that says what goes on holding it after its last user has let go."""


class MustBeEmpty(NamedTuple):
    """Its delete fails while it has contents."""

    contents: str
    """Such as `images`."""
    force: str | None
    """The flag with which pulumi-aws empties it first."""
    written_through: tuple[str, ...] = ()
    """The last names of the inputs that make another object write into it, such as a trail's `s3BucketName`."""
    filled_by: tuple[str, ...] = ()
    """The types of other packages that put contents into what they depend on, and leave them there."""

    def flag_of(self, resource: Resource) -> str | None:
        """aws-native has none, since Cloud Control passes a delete nothing but the identifier."""
        return None if resource.native else self.force


class Tagging(NamedTuple):
    """Where its tags are not like its service's."""

    any_case: bool = False
    """Keys that differ only in case are one key."""
    s3_object: bool = False
    """It has the lower limits of an S3 object's tags."""


class UsesKey(NamedTuple):
    """An input that names a KMS key, which must be of the object's own region."""

    input: str
    when: Sequence[Condition] = ()
    """That the provider sends it."""
    encrypts: bool = True
    """The service encrypts with it, so it must be symmetric and enabled."""


class Replaces(NamedTuple):
    """Decides, for pulumi-aws, the inputs whose effect depends on their value. The lifecycle table cannot."""

    inputs: tuple[str, ...]
    """Top-level names."""
    decide: Callable[[Resource], Iterable[tuple[str, bool | None]]]
    """For a deployed resource: each of them that replaces it, with True, or that may, with None."""
