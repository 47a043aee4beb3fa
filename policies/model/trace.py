"""What the running rule has read, noted as it reads, so that no rule has to keep track.

The analyzer withholds the values of a finding whose rule read a secret, reports what an unknown or missing
state left unchecked, and does not block on stored outputs that a refresh is about to replace.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple


class Note(NamedTuple):
    reason: str
    path: str = ""


SECRET: Final = Note("secret")
STORED_OUTPUTS: Final = Note("stored-outputs")
STEP: Final = Note("step")
NO_STATE: Final = Note("no-state")
ERROR: Final = Note("error")


class _Trace(threading.local):
    def __init__(self) -> None:
        self.notes: set[Note] = set()


trace: Final = _Trace()


@contextmanager
def unnoted() -> Iterator[None]:
    """What is read in this block does not count as read by the running rule."""
    outer, trace.notes = trace.notes, set()
    try:
        yield
    finally:
        trace.notes = outer
