"""The `CASES` of every rule's tests, gathered."""

import importlib
import os
from functools import cache
from pathlib import Path

from policies.aws.record import AwsObject
from policies.index import sources

TESTS = Path(__file__).parent


def _group(file):
    folder, *below = file.relative_to(TESTS / "rules").with_suffix("").parts
    return below[0].removeprefix("test_") if folder == "services" else folder


@cache
def all_cases(group=None):
    """Of all rules, or of one service or other group. GROUPS_UNDER_TEST=sqs,sns narrows "all" for a quick run."""
    wanted = [group] if group else list(filter(None, os.environ.get("GROUPS_UNDER_TEST", "").split(",")))
    files = [file for file in sorted(TESTS.glob("rules/**/test_*.py")) if not wanted or _group(file) in wanted]
    modules = (
        importlib.import_module(".".join(file.relative_to(TESTS.parent).with_suffix("").parts)) for file in files
    )
    return [case for module in modules for case in getattr(module, "CASES", ())]


def all_records():
    modules = [module for group in sources.groups().values() for module in group if module.startswith("aws.")]
    return list({id(record): record for module in modules for record in sources.defined_in(module, AwsObject)}.values())
