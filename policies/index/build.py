"""Makes the index from the source, with a line for each group, policy and type so that two changes merge.

- `policies.json` has each group's checksum, the type tokens that end in `*`, and a row for each policy.
- `types.jsonl` has `[token, the module of its record, {module of rules: the steps that they apply to}]`.
"""

from __future__ import annotations

import importlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Final

from ..model import Rule
from .sources import PACKAGE, RECORDS, checksums, defined_in, groups, rules_of

_AWS_DOCS: Final = "https://docs.aws.amazon.com/"


def texts() -> dict[str, str]:
    """Each file of the index, by name. This imports every rule and record."""
    found = groups()
    modules = [module for members in found.values() for module in members]
    records, steps = _records(modules), _steps(modules)
    sums = _lines(f"{json.dumps(group)}: {value}" for group, value in checksums().items())
    wildcards = json.dumps(sorted(token for token in steps if token.endswith("*")))
    rows = _lines(json.dumps(row) for group, members in found.items() for row in _rows(group, rules_of(members)))
    return {
        "policies.json": f'{{"checksums": {{{sums}}},\n"wildcards": {wildcards},\n"policies": [{rows}]}}\n',
        "types.jsonl": "".join(
            json.dumps([token, records.get(token), steps.get(token, {})]) + "\n" for token in sorted({*records, *steps})
        ),
    }


def _lines(members: Iterable[str]) -> str:
    return "\n" + ",\n".join(members) + "\n"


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
    sort = importlib.import_module(f"{PACKAGE}.aws.record").AwsObject
    return {
        token: module
        for module in modules
        if module.startswith(RECORDS)
        for record in defined_in(module, sort)
        if record.module == f"{PACKAGE}.{module}"
        for token in record
    }


def _steps(modules: Sequence[str]) -> dict[str, dict[str, int]]:
    found: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for module in modules:
        for rule in rules_of([module]):
            for token in rule.types:
                found[token][module] = found[token].get(module, 0) | rule.on.value
    return found
