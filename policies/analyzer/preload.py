"""Loads the rules and the tables of the deployed types while the pack would otherwise wait for the program."""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from typing import Final

from ..aws.record import record_of
from ..deployed.source import StateSource
from ..index import checks_for
from ..model import KEPT
from ..tables.lifecycle import lifecycle

_PAUSE_SECONDS: Final = 0.05


class Preloader:
    """It only fills caches, so nothing waits for it, and whatever it has not reached is loaded when needed."""

    def __init__(self, source: StateSource) -> None:
        self._called = False
        threading.Thread(target=self._load, args=(source,), name="preload", daemon=True).start()

    def give_way(self) -> None:
        """A resource has arrived. While more do, a second thread would only contend with them for the interpreter."""
        self._called = True

    def _load(self, source: StateSource) -> None:
        with suppress(Exception):  # The session will meet it again, and report it.
            checks_for("aws:", KEPT)  # Those for any type, and for the steps that most resources take.
            for token in source.types():
                while self._called:
                    self._called = False
                    time.sleep(_PAUSE_SECONDS)
                checks_for(token, KEPT)
                record_of(token)
                lifecycle(token)
