"""Writes the index that lets the pack start without importing its rules, and records new ids so that none is lost.

Each policy and each type has a line, so that a diff shows what changed and two changes merge.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Final

from policies.aws.record import AwsObject
from policies.catalogue import catalogue
from policies.index import POLICIES, TYPES
from policies.index.sources import defined_in, groups, rules_of
from policies.model import Rule

RELEASED: Final = Path(__file__).resolve().parent.parent / "tests" / "released-rule-ids.txt"
_AWS_DOCS: Final = "https://docs.aws.amazon.com/"


def files() -> dict[Path, str]:
    found = groups()
    modules = [module for members in found.values() for module in members]
    records, steps = _records(modules), _steps(modules)
    wildcards = json.dumps(sorted(token for token in steps if token.endswith("*")))
    rows = ",\n".join(json.dumps(row) for group, members in found.items() for row in _rows(group, rules_of(members)))
    types = ([token, records.get(token), steps.get(token, {})] for token in sorted({*records, *steps}))
    return {
        POLICIES: f'{{"wildcards": {wildcards},\n"policies": [\n{rows}\n]}}\n',
        TYPES: "".join(json.dumps(line) + "\n" for line in types),
    }


def _rows(group: str, rules: Sequence[Rule]) -> Iterator[list[object]]:
    service = group.strip("_").replace("_", "-")
    for head in (rule for rule in rules if not rule.name):
        checks = [rule for rule in rules if rule.id == head.id and rule.check is not None] or [head]
        on = reduce(or_, (rule.on for rule in checks))
        graph = all(rule.graph for rule in checks)
        link = next((rule.source for rule in checks if rule.source.startswith(_AWS_DOCS)), checks[0].source)
        doc = f"{head.summary}\n\n{head.remedy}"
        yield [head.id, service, head.outcome.name, head.level.name, graph, on.value, doc, link]


def _records(modules: Sequence[str]) -> dict[str, str]:
    return {
        token: module
        for module in modules
        if module.startswith("aws.")
        for record in defined_in(module, AwsObject)
        if record.module == f"policies.{module}"
        for token in record
    }


def _steps(modules: Sequence[str]) -> dict[str, dict[str, int]]:
    found: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for module in modules:
        for rule in rules_of([module]):
            for token in rule.types:
                found[token][module] = found[token].get(module, 0) | rule.on.value
    return found


def main() -> None:
    for path, text in files().items():
        path.write_text(text, encoding="ascii")
    ids = {
        *RELEASED.read_text(encoding="ascii").split(),
        *(rule.id for rules in catalogue().values() for rule in rules),
    }
    RELEASED.write_text("".join(f"{id}\n" for id in sorted(ids)), encoding="ascii")


if __name__ == "__main__":
    main()
