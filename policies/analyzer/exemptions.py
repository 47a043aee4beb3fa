"""Exemptions: how an entry is written, and which one covers a finding."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Final, NamedTuple

from ..model import Exemption, Finding, quote
from ..model.raw import Raw
from ..model.urn import parse_urn
from .globs import Globs
from .notices import SETTINGS
from .spelling import misspelt

KEYS: Final = ("urn", "reason", "until")
NOT_APPLIED: Final = "This exemption is not applied"
STACK_CONFIG: Final = "stack-config"


class Entry(NamedTuple):
    policy: str
    """`settings` stands for every policy."""
    glob: str
    path: str
    """Where it is written."""
    shown: Exemption
    """What may be printed of it."""


def read_exemptions(entries: Raw, policy: str, mistakes: list[Finding]) -> Iterator[Entry]:
    """The sound entries. An entry with any mistake exempts nothing, lest a misspelt `until` make it permanent."""
    for index, entry in enumerate(entries):
        path = f"{policy}.exempt[{index}]"
        if faults := list(faults_of(entry, path)):
            mistakes.extend(fault._replace(effect=NOT_APPLIED) for fault in faults)
        else:
            exemption = exemption_of(entry)
            yield Entry(policy, exemption.urn, path, exemption)


def exemption_of(entry: dict[str, Raw]) -> Exemption:
    return Exemption(entry["urn"].strip(), entry["reason"].strip(), _until(entry) or None)


def _until(entry: dict[str, Raw]) -> str:
    return "" if entry.get("until") is None else str(entry["until"]).strip()


def faults_of(entry: Raw, path: str, keys: Sequence[str] = KEYS) -> Iterator[Finding]:
    if not isinstance(entry, dict):
        example = '{"policy": "ID", ' if "policy" in keys else "{"
        yield Finding(path, "the entry is not an object", f'Write it as {example}"urn": "*::NAME", "reason": "WHY"}}')
        return
    for key in entry:
        if key not in keys:
            yield misspelt(path, "key", key, keys)
    urn = entry["urn"].strip() if isinstance(entry.get("urn"), str) else ""
    which = f"the entry for {quote(urn, 200)}" if urn else "the entry"
    if not urn:
        yield Finding(path, "the entry has no urn", 'Give a URN, or a pattern such as "*::NAME"')
    elif not urn.startswith(("urn:", "urn*", "*")):
        yield Finding(f"{path}.urn", f"{quote(urn, 200)} can match no URN", f"Write {quote('*::' + urn, 200)}")
    if not isinstance(entry.get("reason"), str) or not entry["reason"].strip():
        yield Finding(path, f"{which} has no reason", "Say in its reason, in words, why the finding is accepted")
    if (until := _until(entry)) and not _is_date(until):
        yield Finding(f"{path}.until", f"{quote(until)} in {which} is not a date", "Write it as YYYY-MM-DD")


def _is_date(text: str) -> bool:
    try:
        return bool(re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text) and date.fromisoformat(text))
    except ValueError:
        return False


def expired(exemption: Exemption, today: date) -> bool:
    """An exemption holds through the whole of its `until` day."""
    return exemption.until is not None and exemption.until < today.isoformat()


class Exemptions:
    """Every exemption of a run, indexed by policy and URN."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._numbers: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self._globs: Globs | None = None
        self._matches: dict[str, list[str]] = {}

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            numbers = self._numbers[entry.policy, entry.glob]
            # A repeat that ends no later than the one before it can never be chosen.
            if not numbers or _last_day(entry) > _last_day(self._entries[numbers[-1]]):
                numbers.append(len(self._entries))
                self._entries.append(entry)
        self._globs, self._matches = None, {}

    def covering(self, policy: str, urn: str, today: date) -> Exemption | None:
        """The first exemption in force for this finding, else the first that has expired. The policy's own lead."""
        if not self._entries:
            return None
        if urn not in self._matches:
            self._globs = self._globs or Globs(entry.glob for entry in self._entries)
            self._matches[urn] = self._globs.matching(urn)
        found = [
            (expired(self._entries[number].shown, today), scope != policy, number)
            for scope in (policy, SETTINGS.id)
            for glob in self._matches[urn]
            for number in self._numbers.get((scope, glob), ())
        ]
        return self._entries[min(found)[-1]].shown if found else None

    def unmatched(self, project: str, stack: str, urns: Iterable[str]) -> Iterator[Finding]:
        """A notice for each exemption that is meant for this very stack and matches none of these URNs."""
        meant = [
            entry
            for entry in self._entries
            if entry.shown.origin == STACK_CONFIG or parse_urn(entry.glob)[:2] == (stack, project)
        ]
        if not meant:
            return
        globs = Globs(entry.glob for entry in meant)
        used = {glob for urn in urns for glob in globs.matching(urn)}
        for entry in meant:
            if entry.glob not in used:
                yield Finding(
                    entry.path,
                    f"{quote(entry.shown.urn, 200)} matches no resource of this stack, in the program or deployed",
                    "Correct its urn, or remove it",
                    effect="It exempts nothing",
                )


def _last_day(entry: Entry) -> str:
    return entry.shown.until or date.max.isoformat()
