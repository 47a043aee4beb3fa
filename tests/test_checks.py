"""Every check fires in a case on each provider that it names, and every record agrees with the SDKs."""

import ast
import sys
from pathlib import Path

import pytest

from policies.aws.record import AwsObject
from policies.index import sources
from policies.model import Finding
from policies.model.urn import parse_urn
from tests.cases import all_cases
from tests.protocol import CHECKOUT
from tests.sdks import has_path, inputs_of, misfits
from tests.support import Res, preview
from tests.twins import twin

PACKAGES = ("aws", "aws-native")
# Modules of pulumi-aws 5, each with the module that has its types today.
FORMER_MODULES = {"elasticloadbalancingv2": "lb", "applicationloadbalancing": "alb", "elasticloadbalancing": "elb"}
each_group = pytest.mark.parametrize("group", [name for name in sources.groups() if name != "live"])


def wanted(rules):
    """Each check with each provider that it names; a check of any type needs a case on one."""
    for rule in rules:
        packages = {token.partition(":")[0] for token in rule.types} & set(PACKAGES) or {"any"}
        for declared, name in zip(rule.checks or rule.check_names, rule.check_names, strict=True):
            only = declared.rpartition(":")[0]
            yield from ((rule.id, name, package) for package in ([only] if only else packages))


def faults(program):
    """Where a program is none that the pinned SDKs could send. One on an older provider is taken on trust."""
    return [
        f"{resource.type}{path}"
        for resource in ([program] if isinstance(program, Res) else program)
        if not (resource.provider and resource.provider.inputs.get("version", "7")[:2] in ("5.", "6."))
        if resource.type.startswith("aws")
        for path in (misfits(resource.inputs, inputs_of(resource.type)) if inputs_of(resource.type) else [" is none"])
    ]


def fired(program, case):
    verdicts = preview(program, case.deployed, **case.circumstances)
    return {
        (verdict.rule, verdict.check, package)
        for verdict in verdicts
        for package in (parse_urn(verdict.urn).type.partition(":")[0], "any")
    }


@pytest.fixture
def places_reached(monkeypatch):
    reached, make = set(), Finding.__new__

    def noting(*arguments, **options):
        caller = sys._getframe(1)
        reached.add((caller.f_code.co_filename, caller.f_lineno))
        return make(*arguments, **options)

    monkeypatch.setattr(Finding, "__new__", noting)
    return reached


def places_of_findings(modules):
    for file in (CHECKOUT / "policies" / f"{module.replace('.', '/')}.py" for module in modules):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Finding":
                yield str(file), node.lineno


@each_group
def test_every_check_fires_on_each_of_its_providers(group, places_reached):
    modules = sources.groups()[group]
    rules = sources.rules_of(modules)
    needed, seen, problems, hints = set(wanted(rules)), set(), [], {}
    for case in all_cases(group):
        seen |= fired(case.program, case) - fired(case.fixed, case)
        if wrong := faults(case.fixed):
            problems.append(f"the fix of {case.rule} is no real program: {wrong}")
    for case in all_cases(group):
        for package in PACKAGES:
            if any(key[0] == case.rule.partition("/")[0] and key[2] == package for key in needed - seen):
                try:
                    other = twin(case, package)
                except (TypeError, AttributeError):  # The two providers give an input different shapes.
                    continue
                if wrong := faults([*other.program, *other.fix]):
                    hint = f"; a derived case does not fit at {wrong[0]}: write one, or add to the record's spellings"
                    hints[case.rule.partition("/")[0], package] = hint
                else:
                    seen |= fired(other.program, other) - fired(other.fix, other)
    declared = {(rule.id, name) for rule in rules for name in rule.check_names}
    ids = {rule.id for rule in rules}
    problems += sorted(
        {f"{id}/{name} is not declared" for id, name, _ in seen if id in ids and (id, name) not in declared}
    )
    problems += [
        f"{id}/{name} never fires on {package}{hints.get((id, package), '')}"
        for id, name, package in sorted(needed - seen)
    ]
    unreached = set(places_of_findings(modules)) - places_reached
    problems += [f"no case reaches {Path(file).name}:{line}" for file, line in sorted(unreached)]
    assert not problems, "\n".join(problems)


@each_group
def test_records_agree_with_the_sdks_and_rules_name_no_type_themselves(group):
    problems = []
    for module in sources.groups()[group]:
        for record in sources.defined_in(module, AwsObject) if module.startswith("aws.") else ():
            for token in record:
                package, _, rest = token.partition("/")
                if current := FORMER_MODULES.get(package.removeprefix("aws:")):
                    problems += [] if f"aws:{current}/{rest}" in record else [f"{token} lacks its present name"]
                    continue
                if inputs_of(token) is None:
                    problems += [] if token.endswith("V2") else [f"the SDK has no {token}"]
                    continue
                spelt = filter(None, record.spelling(token).values())
                problems += [f"{token} has no input {path}" for path in spelt if not has_path(token, path)]
        if module.startswith("rules."):
            tree = ast.parse((CHECKOUT / "policies" / f"{module.replace('.', '/')}.py").read_text("utf-8"))
            texts = [node.value for node in ast.walk(tree) if isinstance(getattr(node, "value", None), str)]
            tokens = [text for text in texts if text.startswith("aws") and text.count(":") == 2 and inputs_of(text)]
            problems += [f"{module} names {token}: give it a record" for token in tokens]
    assert not problems, "\n".join(problems)
