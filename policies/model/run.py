"""The operation that the pack is taking part in."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from .state import State

FINISHED: Final = ""
"""For `Run.progress`, in place of a URN: the update has taken all its steps."""


class Flags(NamedTuple):
    """What the CLI was asked to do. The defaults stand where its command line cannot be seen."""

    command: str = ""
    previewed: bool = False
    """A preview of this update has already passed the pack."""
    refresh: bool = False
    targets: Sequence[str] = ()
    target_dependents: bool = False
    excludes: Sequence[str] = ()
    exclude_dependents: bool = False
    replaces: Sequence[str] = ()


class Progress(NamedTuple):
    """State, read again in the middle of an update."""

    state: State
    current: bool
    """It has every step that has finished."""


class Run(NamedTuple):
    preview: bool
    """False while an update is really changing things."""
    flags: Flags
    state: Callable[[], State | None]
    """Waits for the deployed state; None if it cannot be had."""
    cli_at_least: Callable[[int, int], bool | None]
    """Whether the running CLI has this major and minor version or a later one; None if it will not say."""
    language: Callable[[], str] = str
    """The runtime that the project file names, such as `python`; empty if it cannot be seen."""
    progress: Callable[[str], Progress | None] = lambda urn: None
    """What an update has saved by the time that this resource arrives. It costs an export, so ask only to block."""
