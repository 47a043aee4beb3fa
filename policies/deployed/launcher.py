"""Finds the Pulumi CLI that started the pack.

The engine tells a pack neither the project's folder, which may name the backend, nor flags such as `--target`.
The CLI is an ancestor of the pack's process, and both can be read from it. A process's name proves nothing: a wrapper
is often called `pulumi`, and the binary under it something else.
"""

import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import psutil

from ..model.provider import parse_version
from ..model.run import Flags
from .arguments import FIRST_CLI_WITH_OPTION_VARIABLES, OPTION_PREFIX, Arguments
from .binary import is_cli
from .project import always_refreshes

ON_PATH: Final = "pulumi"
_BINARY_NAMES: Final = ("pulumi", "pulumi.exe", ".pulumi-wrapped")
_VERSION_TIMEOUT_SECONDS: Final = 10


class Launcher(NamedTuple):
    executable: str = ON_PATH
    """A file that is known to be the CLI, or else the name to look up on PATH."""
    folder: Path | None = None
    """The CLI's working directory; None when no CLI is among the pack's ancestors."""
    flags: Flags = Flags()
    stack: str | None = None
    """The value of `--stack`."""
    file: str | None = None
    """The state file of `pulumi policy analyze --file`."""

    @property
    def found(self) -> bool:
        """Whether a CLI is among the pack's ancestors. If not, the flags are only defaults."""
        return self.folder is not None

    def resolve(self, path: str) -> Path:
        """A path that the user gave, which is relative to the CLI and not to the pack."""
        return (self.folder or Path.cwd()) / os.path.expanduser(path)


def find_launcher() -> Launcher:
    """The nearest CLI, which lies below all of its wrappers."""
    for process in _ancestors():
        with suppress(psutil.Error, OSError):
            words = process.cmdline()
            if executable := _executable(process, words):
                return describe(executable, Path(process.cwd()), words[1:], process.environ())
    return Launcher()


def _ancestors() -> Iterator[psutil.Process]:
    with suppress(psutil.Error, OSError):
        process = psutil.Process().parent()
        while process is not None:
            yield process
            process = process.parent()


def _executable(process: psutil.Process, words: Sequence[str]) -> str | None:
    """What to run as this process's CLI; None if it is no CLI."""
    path = process.exe()
    name = os.path.basename(path).lower()
    command = Arguments(words[1:]).command
    if not command and "pulumi" not in name:
        return None  # Spares a search through every large program above the pack.
    # Linux keeps the running file here, even once its path is deleted or holds another.
    running = f"/proc/{process.pid}/exe" if psutil.LINUX else path
    if is_cli(running):
        return running if os.path.exists(path) else ON_PATH  # The CLI fails where nothing is left at its own path.
    # Under an emulator or a loader, the program is the first argument.
    if len(words) > 1 and os.path.isabs(words[1]) and os.path.isfile(words[1]) and is_cli(words[1]):
        return words[1]
    # The file is gone, unreadable or packed. Its command line and folder still hold, but it is not run.
    return ON_PATH if command and name in _BINARY_NAMES else None


def describe(executable: str, folder: Path, words: Sequence[str], environment: Mapping[str, str]) -> Launcher:
    given = Arguments(words)
    command = given.command
    if options := given.options_in(environment):
        version = cli_version(Launcher(executable))
        if version is None or version >= FIRST_CLI_WITH_OPTION_VARIABLES:
            given.preset(options)
    by_project = command in ("up", "preview") and given.last("refresh") is None and always_refreshes(folder)
    flags = Flags(
        command=command,
        previewed=command == "up" and not given.switch("skip-preview"),
        refresh=given.switch("refresh", by_project),
        targets=given.every("target", "target-replace"),
        target_dependents=given.switch("target-dependents"),
        excludes=given.every("exclude"),
        exclude_dependents=given.switch("exclude-dependents"),
        replaces=given.every("replace", "target-replace"),
    )
    file = given.last("file") if command == "analyze" else None
    return Launcher(executable, folder, flags, given.last("stack"), file)


def cli_version(launcher: Launcher) -> tuple[int, int, int] | None:
    try:
        answer = subprocess.run(
            [launcher.executable, "version"],
            env=cli_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_VERSION_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return parse_version(answer.stdout.decode(errors="replace"))


def cli_environment() -> dict[str, str]:
    """The pack's own, less the stack's decrypted config and the options meant for the outer command."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name != "PULUMI_CONFIG" and not name.startswith(OPTION_PREFIX)
    }
    return kept | {"PULUMI_SKIP_UPDATE_CHECK": "true"}
