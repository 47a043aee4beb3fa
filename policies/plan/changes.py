"""How a resource's inputs differ from the stored ones."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from ..model import Resource
from ..model.paths import Key
from ..model.raw import ENCRYPTED, MAX_DEPTH, Raw, Unknown, equal, unwrap

_SCALARS: Final = (str, int, bool)


class Change(NamedTuple):
    steps: tuple[Key, ...]
    old: Raw
    new: Raw

    @property
    def unknown(self) -> bool:
        """The new value is not computed yet."""
        return type(unwrap(self.new)) is Unknown

    @property
    def hidden(self) -> bool:
        """The old value is encrypted, so this may be no change at all."""
        return self.old is ENCRYPTED and not self.unknown

    @property
    def of_tags(self) -> bool:
        """Tags have calls of their own, so this change sends none of the resource's settings."""
        return self.steps[:1] in (("tags",), ("tagsAll",))


def differences(old: Raw, new: Raw, steps: tuple[Key, ...] = ()) -> Iterator[Change]:
    """Each deepest place where two values differ or may differ. Print no value of a change."""
    before, after = unwrap(old), unwrap(new)
    if len(steps) < MAX_DEPTH and type(before) is dict and type(after) is dict:
        for key in sorted(before.keys() | after.keys()):
            one, other = before.get(key), after.get(key)
            if type(one) not in _SCALARS or one != other:
                yield from differences(one, other, (*steps, key))
    elif len(steps) < MAX_DEPTH and type(before) is list and type(after) is list:
        for index in range(max(len(before), len(after))):
            one, other = (side[index] if index < len(side) else None for side in (before, after))
            yield from differences(one, other, (*steps, index))
    elif not equal(before, after):
        yield Change(steps, before, new)


def changes(resource: Resource) -> list[Change]:
    """How the inputs differ from the stored ones; nothing for a resource that is not deployed."""
    old = resource.deployed
    if old is None or old.inputs.raw == resource.inputs.raw:
        return []
    found = differences(old.inputs.raw, resource.inputs.raw)
    # A provider with an unknown setting is not asked to check the inputs, so they lack its defaults and auto-names.
    unchecked = resource.provider is not None and resource.provider.unsettled
    return [change for change in found if not unchecked or change.new is not None]
