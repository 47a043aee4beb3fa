"""The pack's configuration: each policy's level and properties, and the pack-wide `settings`."""

import os
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from ..model import Finding, Level, Rule
from ..model.raw import Raw
from .exemptions import Exemptions, read_exemptions
from .notices import SETTINGS
from .spelling import misspelt

LIVE_VARIABLE: Final = "PREVIEWGUARD_LIVE"
MAX_SECONDS: Final = 3600
ALLOW_KEY: Final = "allowStackExemptions"

# A schema error fails the whole run, so the schemas state types alone and the pack checks the rest.
POLICY_SCHEMA: Final[dict[str, dict[str, Raw]]] = {
    "exempt": {"type": "array"},
    "blockUnchanged": {"type": "boolean"},
    ALLOW_KEY: {"type": "boolean"},
}
PACK_SCHEMA: Final[dict[str, dict[str, Raw]]] = POLICY_SCHEMA | {
    "stateTimeoutSeconds": {"type": "number", "default": 30},
    "live": {"type": "boolean"},
    "liveDeadlineSeconds": {"type": "number", "default": 10},
}
_PYTHON_TYPES: Final = {"array": (list,), "boolean": (bool,), "number": (int, float)}


def schema_of(rule: Rule) -> dict[str, dict[str, Raw]]:
    return PACK_SCHEMA if rule is SETTINGS else POLICY_SCHEMA


class Given(NamedTuple):
    """One policy's configuration as the engine sends it."""

    level: str
    properties: Mapping[str, Raw]


class Settings:
    def __init__(self, rules: Sequence[Rule], given: Mapping[str, Given]) -> None:
        self.mistakes: list[Finding] = []
        self.exemptions = Exemptions()
        self._given = given
        self._properties: dict[str, dict[str, Raw]] = {}
        by_id = {rule.id: rule for rule in rules}
        self.policy_ids = by_id.keys()
        for name in sorted(given):
            if name in by_id:
                if properties := given[name].properties:
                    self._properties[name] = self._checked(by_id[name], properties)
            elif name != "all":
                self.mistakes.append(misspelt("", "policy", name, by_id))
            else:
                for key in given[name].properties:
                    self._refuse(f"all.{key}", "all takes only a level", f"Move it to the {SETTINGS.id} policy")
        self._pack = self._properties.get(SETTINGS.id, {})

    def _checked(self, rule: Rule, properties: Mapping[str, Raw]) -> dict[str, Raw]:
        schema, sound = schema_of(rule), {}
        for key, value in properties.items():
            path = f"{rule.id}.{key}"
            if key not in schema:
                if key in PACK_SCHEMA:
                    self._refuse(path, "this is a setting of the whole pack", f"Move it to the {SETTINGS.id} policy")
                else:
                    self.mistakes.append(misspelt(rule.id, "key", key, [*schema, "enforcementLevel"]))
            elif type(value) not in _PYTHON_TYPES[kind := schema[key]["type"]]:
                self._refuse(path, "the value has the wrong type", f"Give a JSON {kind}")
            elif kind == "number" and not 0 < value <= MAX_SECONDS:
                self._refuse(path, f"{value} is out of range", f"Give a number over 0 and at most {MAX_SECONDS}")
            elif key == "exempt":
                self.exemptions.add(read_exemptions(value, rule.id, self.mistakes))
            else:
                sound[key] = value
        return sound

    def _refuse(self, path: str, problem: str, fix: str) -> None:
        self.mistakes.append(Finding(path, problem, fix, effect="It has no effect"))

    def enabled(self, rule: Rule) -> bool:
        return rule.id not in self._given or self._given[rule.id].level != "disabled"

    def mandatory(self, rule: Rule) -> bool:
        if rule.level is Level.ADVISE:
            return False
        given = self._given.get(rule.id)
        return rule.level is Level.BLOCK if given is None else given.level in ("mandatory", "remediate")

    def blocks_unchanged(self, rule: Rule) -> bool:
        return self._switch(rule.id, "blockUnchanged")

    def allows_stack_exemptions(self, policy: str) -> bool:
        return self._switch(policy, ALLOW_KEY)

    def _switch(self, policy: str, key: str) -> bool:
        """A policy's own value overrides the pack's."""
        return bool(self._properties.get(policy, {}).get(key, self._pack.get(key)))

    @property
    def state_timeout(self) -> float:
        return self._seconds("stateTimeoutSeconds")

    @property
    def live_deadline(self) -> float:
        return self._seconds("liveDeadlineSeconds")

    def _seconds(self, key: str) -> float:
        return float(self._pack.get(key) or PACK_SCHEMA[key]["default"])

    @property
    def live(self) -> bool:
        """The variable, where it is set, overrides the configuration either way."""
        switch = os.environ.get(LIVE_VARIABLE, "").strip().lower()
        return switch in ("1", "true", "yes", "on") if switch else bool(self._pack.get("live"))
