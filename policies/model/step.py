"""What `pulumi up` will do with a resource."""

from enum import Enum, Flag, IntEnum, auto
from typing import Final, NamedTuple


class Action(Enum):
    CREATE = "create"
    IMPORT = "import"
    READ = "read"
    SAME = "same"
    UPDATE = "update"
    REPLACE = "replace"
    DELETE = "delete"


class Certainty(IntEnum):
    UNSURE = 0
    """It rests on an unknown or on missing state, or the evidence disagrees. Nothing blocks on it."""
    LIKELY = 1
    """The inputs and the tables say so, and the provider's preview has not confirmed it."""
    CERTAIN = 2


class On(Flag):
    """The steps to which a check applies. Join them with `|`."""

    CREATES = auto()
    """A create, or the new half of a replace: every input is sent."""
    IMPORTS = auto()
    UPDATES = auto()
    UNCHANGED = auto()
    """The provider sees no difference, which it may also do when an input was edited."""
    UNDECIDED = auto()
    """The resource is in the program, and its step is unsure."""
    DELETES = auto()
    """A physical object is deleted: by a removal, or as the old half of a replace."""
    FORGETS = auto()
    """The same steps where none is deleted, as for a component or with `retainOnDelete`."""
    KEPT = UPDATES | UNCHANGED
    """Deployed and not replaced, so that an edit has to be applied in place."""
    PROGRAM = CREATES | IMPORTS | KEPT | UNDECIDED


CREATES: Final = On.CREATES
UPDATES: Final = On.UPDATES
KEPT: Final = On.KEPT
DELETES: Final = On.DELETES
EVERY_STEP: Final = On.PROGRAM | On.DELETES | On.FORGETS


class Step(NamedTuple):
    action: Action
    certainty: Certainty = Certainty.CERTAIN
    causes: tuple[str, ...] = ()
    """The paths of the inputs that cause a replace or an update, or a word such as `--replace` or `provider`."""
    forced: bool = False
    """The engine, not the provider, decided on the replace."""
    deletes_first: bool | None = False
    """Whether a replace deletes the old object before it creates the new; None if that cannot be told."""
    deletes_object: bool = False
    """Whether the replace or the delete makes the provider delete a physical object."""
    phantom: bool = False
    """The preview shows this replace, and `pulumi up` should not make it."""

    @property
    def certain(self) -> bool:
        return self.certainty is Certainty.CERTAIN

    @property
    def unsure(self) -> bool:
        return self.certainty is Certainty.UNSURE

    @property
    def creates(self) -> bool:
        """Whether a create is sent, for a new resource or a replacement."""
        return self.action in (Action.CREATE, Action.REPLACE) and not self.unsure

    @property
    def kept(self) -> bool:
        """Whether the deployed object stays, changed or not."""
        return self.action in (Action.SAME, Action.UPDATE) and not self.unsure

    @property
    def arriving(self) -> On:
        """Which checks apply to the resource as the program has it."""
        return On.UNDECIDED if self.unsure else _ARRIVING.get(self.action, _NO_CHECK)

    @property
    def departing(self) -> On:
        """Which checks apply to the resource as it is deployed."""
        if self.action not in (Action.REPLACE, Action.DELETE) or self.phantom:
            return _NO_CHECK
        return On.DELETES if self.deletes_object else On.FORGETS


_NO_CHECK: Final = On(0)
_ARRIVING: Final = {
    Action.CREATE: On.CREATES,
    Action.REPLACE: On.CREATES,
    Action.IMPORT: On.IMPORTS,
    Action.UPDATE: On.UPDATES,
    Action.SAME: On.UNCHANGED,
}

SAME: Final = Step(Action.SAME)
UNTOLD: Final = Step(Action.SAME, Certainty.UNSURE)
"""Nothing shows what will happen."""
