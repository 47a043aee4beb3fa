"""Gets the deployed state once, in the background, from a file or from the CLI."""

import os
import re
import subprocess
import tempfile
import threading
import time
from typing import Final, NamedTuple

from ..model import State, quote, shell_word
from ..model.text import shorten
from .export import MAX_EXPORT_BYTES, StateError, read_export
from .launcher import Launcher, cli_environment, find_launcher

STATE_VARIABLE: Final = "PREVIEWGUARD_STATE"
SELF_MANAGED: Final = "organization"


class StackName(NamedTuple):
    organization: str
    project: str
    stack: str


class Failure(NamedTuple):
    why: str
    fix: str


class StateSource:
    def __init__(self, name: StackName) -> None:
        self.name = name
        self.failure: Failure | None = None
        """Set once `wait` has found that there is no state."""
        self._launcher = Launcher()
        self._found = threading.Event()
        self._result: State | Failure | None = None
        self._state: State | None = None
        self._export: subprocess.Popen[bytes] | None = None
        self._started = time.monotonic()
        self._thread = threading.Thread(target=self._obtain, name="state", daemon=True)
        self._thread.start()

    @property
    def launcher(self) -> Launcher:
        self._found.wait()
        return self._launcher

    def wait(self, timeout: float) -> State | None:
        """The state, or None. The time counts from the start, and the first answer stands for the whole run."""
        if self._state is None and self.failure is None:
            self._thread.join(max(0.0, self._started + timeout - time.monotonic()))
            result = self._result
            if isinstance(result, State):
                self._state = result
            else:
                self.failure = result or self._failure(
                    f"reading it did not finish within {timeout:g} seconds",
                    "Raise stateTimeoutSeconds in the settings policy",
                )
                if self._export is not None:
                    self._export.kill()
        return self._state

    def types(self) -> list[str]:
        """The deployed types, however long they take. Unlike `wait`, this decides nothing for the run."""
        self._thread.join()
        deployed = self._result.resources.values() if isinstance(self._result, State) else ()
        return list(dict.fromkeys(old.type for old in deployed))

    def _obtain(self) -> None:
        try:
            try:
                self._launcher = find_launcher()
            finally:
                self._found.set()
            file = os.environ.get(STATE_VARIABLE) or self._launcher.file
            result = self._from_file(file) if file else self._from_cli()
            if isinstance(result, Failure) and not file and self.failure is None:
                launcher = find_launcher()  # An upgrade may have deleted the CLI as the export was starting.
                if launcher.found and launcher.executable != self._launcher.executable:
                    self._launcher = launcher
                    result = self._from_cli()
            self._result = result
        except Exception as error:
            self._result = Failure(f"reading it raised {type(error).__name__}", "Report this fault of the pack")

    def _failure(self, why: str, fix: str) -> Failure:
        command = f"pulumi stack export --stack {shell_word(self.name.stack)}"
        return Failure(why, f"{fix}, or save `{command}` and name that file in {STATE_VARIABLE}")

    def _from_file(self, file: str) -> State | Failure:
        fix = f"Unset {STATE_VARIABLE}"
        try:
            with self._launcher.resolve(file).open("rb") as stream:
                return read_export(stream.read(MAX_EXPORT_BYTES + 1), self.name.project, self.name.stack)
        except OSError as error:
            return self._failure(f"the file {quote(file, 200)} cannot be read ({error.strerror})", fix)
        except StateError as error:
            return self._failure(f"the file {quote(file, 200)} {error}", fix)

    def _stack_arguments(self) -> list[str]:
        launcher, name = self._launcher, self.name
        if launcher.flags.command == "analyze":  # It names no organisation, so select the stack as it did.
            return ["--stack", launcher.stack] if launcher.stack else []
        if launcher.found and name.organization in ("", SELF_MANAGED):
            return ["--stack", name.stack]  # An old self-managed backend takes no other form.
        return ["--stack", f"{name.organization or SELF_MANAGED}/{name.project}/{name.stack}"]

    def _from_cli(self) -> State | Failure:
        launcher = self._launcher
        command = [launcher.executable, "stack", "export", "--non-interactive", *self._stack_arguments()]
        fix = "Make sure that the command works here"
        with tempfile.TemporaryFile() as errors:
            try:
                self._export = subprocess.Popen(
                    command,
                    cwd=launcher.folder,
                    env=cli_environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                )
            except OSError as error:
                return self._failure(f"the pulumi CLI cannot be started ({error.strerror})", "Put pulumi on PATH")
            with self._export as export:
                assert export.stdout is not None
                data = export.stdout.read(MAX_EXPORT_BYTES + 1)
            if export.returncode and len(data) <= MAX_EXPORT_BYTES:
                errors.seek(0)
                said = cli_complaint(errors.read(65536).decode(errors="replace"))
                return self._failure(f"`pulumi stack export` failed with status {export.returncode}{said}", fix)
        try:
            return read_export(data, self.name.project, self.name.stack)
        except StateError as error:
            return self._failure(f"the output of `pulumi stack export` {error}", fix)


def cli_complaint(stderr: str) -> str:
    """The CLI's error line, less anything that may be a credential."""
    lines = stderr.strip().splitlines()
    line = next((line for line in lines if line.startswith("error")), lines[0] if lines else "")
    for name, value in os.environ.items():
        if len(value) >= 6 and re.search("TOKEN|SECRET|PASS|KEY", name.upper()):
            line = line.replace(value, "[secret]")
    line = re.sub(r"(?<=://)\S*@|(?<=\?)\S+|\bpul-\w+", "[secret]", line[:2000])
    return f" ({shorten(line, 240)})" if line else ""
