"""Reads the CLI's command line, and the variables that stand for flags, as the CLI does.

Checked 2026-12-29 against pkg/cmd/pulumi of pulumi/pulumi 3.277.0. A test holds the tables against the CLI's own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Final

OPTION_PREFIX: Final = "PULUMI_OPTION_"
FIRST_CLI_WITH_OPTION_VARIABLES: Final = (3, 208, 0)

_COMMANDS: Final = {
    **dict.fromkeys(("up", "update"), "up"),
    **dict.fromkeys(("preview", "pre"), "preview"),
    **dict.fromkeys(("destroy", "down", "dn"), "destroy"),
    **{name: name for name in ("refresh", "import", "watch", "analyze", "publish")},
}
SHORT: Final = {
    "C": "cwd",
    "c": "config",
    "f": "skip-preview",
    "m": "message",
    "p": "parallel",
    "r": "refresh",
    "s": "stack",
    "t": "target",
    "v": "verbose",
    "x": "exclude",
}
# Flags that take the next word. `--refresh`, `--suppress-permalink` and `--attach-debugger` need `=` for a value.
TAKES_VALUE: Final = frozenset(
    (
        *("color", "cwd", "memprofilerate", "otel-traces", "profiling", "tracing", "tracing-header", "verbose"),
        *("client", "coherence-window", "config", "config-file", "event-log", "exec-agent", "exec-kind", "file"),
        *("import-file", "message", "output", "override-env", "parallel", "path", "plan", "policy-pack"),
        *("policy-pack-config", "save-plan", "secrets-provider", "stack"),
        *("exclude", "replace", "target", "target-replace"),
    )
)

_LISTS: Final = ("target", "exclude", "replace", "target-replace")
_SWITCHES: Final = ("target-dependents", "exclude-dependents", "skip-preview")
_OF_AN_UPDATE: Final = (*_LISTS, *_SWITCHES, "refresh", "stack")
# The flags that the pack cares for. A variable has no effect on a command that lacks its flag.
_FLAGS_OF: Final = {
    "up": _OF_AN_UPDATE,
    "preview": _OF_AN_UPDATE,
    "watch": ("refresh", "stack"),
    "analyze": ("stack", "file"),
}
_TRUE: Final = ("1", "t", "true")


class Arguments:
    """The words after the executable, split as Go's pflag splits them. Only a variable is split at commas."""

    def __init__(self, words: Sequence[str]) -> None:
        self.command = ""
        self._given: defaultdict[str, list[str]] = defaultdict(list)
        rest = iter(words)
        for word in rest:
            if word == "--":
                break
            if word.startswith("--"):
                name, equals, value = word[2:].partition("=")
                self._given[name].append(value if equals else next(rest, "") if name in TAKES_VALUE else "true")
            elif word.startswith("-"):
                for position, letter in enumerate(word[1:], 2):
                    name, tail = SHORT.get(letter, letter), word[position:]
                    if name in TAKES_VALUE or tail.startswith("="):
                        self._given[name].append(tail.removeprefix("=") if tail else next(rest, ""))
                        break
                    self._given[name].append("true")
            elif not self.command:
                self.command = _COMMANDS.get(word, "")

    def options_in(self, environment: Mapping[str, str]) -> dict[str, str]:
        """The values that `PULUMI_OPTION_*` variables give to this command's flags."""
        variables = {name: OPTION_PREFIX + name.upper().replace("-", "_") for name in _FLAGS_OF.get(self.command, ())}
        return {name: environment[variable] for name, variable in variables.items() if environment.get(variable)}

    def preset(self, options: Mapping[str, str]) -> None:
        """The CLI applies these before its command line, which adds to a list and overrides anything else."""
        for name, value in options.items():
            if name not in _SWITCHES or value.lower() in ("1", "true", "0", "false"):
                self._given[name][:0] = _comma_list(value) if name in _LISTS else [value]

    def every(self, *names: str) -> tuple[str, ...]:
        return tuple(value for name in names for value in self._given[name])

    def last(self, name: str) -> str | None:
        return self._given[name][-1] or None if self._given[name] else None

    def switch(self, name: str, default: bool = False) -> bool:
        value = self.last(name)
        return default if value is None else value.lower() in _TRUE


def _comma_list(value: str) -> list[str]:
    """One row of CSV; what Go refuses as such, a quote within a bare field for one, is a single value."""
    import csv  # Rarely needed, and start-up is paid on every preview.

    try:
        row = next(csv.reader([value.partition("\n")[0]], strict=True))
    except csv.Error:
        return [value]
    return [value] if any('"' in field and field.replace('"', '""') not in value for field in row) else row
