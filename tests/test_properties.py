"""What holds for every rule, tried on each rule's own cases and on their fixes."""

import copy
import math
import os
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from policies.index import sources
from tests.cases import all_cases
from tests.protocol import CHECKOUT
from tests.support import UNKNOWN, Res, preview, secret

each = pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.rule)

AWKWARD = [
    *(None, UNKNOWN, secret(UNKNOWN), True, 0, -1, 0.5, 1e300, math.nan),
    *("", " ", "{", "[]", '{"a": null}', "\0é\n", "9" * 5000, "a-" * 10_000, secret("x")),
    *([], [None], [UNKNOWN], [[]], [{}], [7, "a"], {}, {"": None}),
]
SCALARS = st.sampled_from(AWKWARD) | st.text(max_size=20) | st.floats() | st.integers(-10, 70_000)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
)
MOST_PLACES = 40
KNOWN = "long-enough-for-a-password"
STRIDE = 1 if os.environ.get("THOROUGH") else 13
"""Each place gets two awkward values, other than its neighbours', and one case in 13 gets drawn values too.
THOROUGH=1 tries them all."""


def drawing(case, examples):
    """For an inner function: on a test, hypothesis nests its settings once for each case, and overflows the stack."""
    return lambda check: seed(case.rule + case.says)(settings(max_examples=examples)(given(st.data())(check)))


def listed(resources):
    return [resources] if isinstance(resources, Res) else list(resources)


def paths(value, path=()):
    """Every place in the inputs; of a long list or map, the first and the last."""
    if path:
        yield path
    members = list(value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ())
    if isinstance(value, dict) and value.keys() == secret(0).keys():
        return
    for step, member in members if len(members) <= 12 or not path else (members[0], members[-1]):
        yield from paths(member, (*path, step))


def places(program):
    return [(index, path) for index, resource in enumerate(program) for path in paths(resource.inputs)][:MOST_PLACES]


def value_at(program, place):
    value = program[place[0]].inputs
    for step in place[1]:
        value = value[step]
    return value


def put(program, place, value):
    index, (*above, last) = place
    holder = inputs = copy.deepcopy(program[index].inputs)
    for step in above:
        holder = holder[step]
    holder[last] = value
    return [*program[:index], program[index].but(inputs=inputs), *program[index + 1 :]]


def judgement(verdicts):
    return {(verdict.rule, verdict.urn, verdict.blocks) for verdict in verdicts}


@cache
def source_of(rule_id):
    modules = (module for group in sources.groups().values() for module in group)
    own = [module for module in modules if any(rule.id == rule_id for rule in sources.rules_of([module]))]
    return "".join((CHECKOUT / "policies" / f"{module.replace('.', '/')}.py").read_text("utf-8") for module in own)


def sound(verdicts):
    """`preview` has failed already on an internal error."""
    return all(len(verdict.message.encode()) < 20_000 and "\n" not in verdict.message for verdict in verdicts)


@each
def test_an_awkward_value_at_any_input_raises_nothing(case):
    program = case.resources
    for number, place in enumerate(places(program)):
        for value in AWKWARD[(number + len(case.says)) % STRIDE :: STRIDE]:
            assert sound(preview(put(program, place, value), case.deployed))


@pytest.mark.parametrize("case", all_cases()[::STRIDE], ids=lambda case: case.rule)
def test_any_value_in_the_program_or_the_state_raises_nothing(case):
    @drawing(case, 5)
    def check(data):
        program, deployed = case.resources, listed(case.deployed) or case.resources
        if places(program):
            program = put(program, data.draw(st.sampled_from(places(program))), data.draw(VALUES))
        if places(deployed):
            deployed = put(deployed, data.draw(st.sampled_from(places(deployed))), data.draw(VALUES))
        assert sound(preview(program, deployed))

    check()


@each
def test_an_unknown_adds_no_block(case):
    for program in (case.resources, listed(case.fixed)):
        # A fault that blocked already may pass from its own rule to a general one.
        blocking = [v for v in preview(program, case.deployed) if v.blocks]
        before = {(v.urn, key) for v in blocking for key in (v.rule, v.path)}
        # A rename that no longer shows its name still deletes the old object.
        before |= {(v.urn, "move-loses-data") for v in blocking if v.rule.startswith("rename-")}
        for place in places(program):
            after = preview(put(program, place, UNKNOWN), case.deployed)
            added = [v.message for v in after if v.blocks and not before & {(v.urn, v.rule), (v.urn, v.path)}]
            assert added == [], place


@each
def test_a_secret_changes_no_verdict_and_is_not_printed(case):
    program = case.resources
    before = preview(program, case.deployed)
    for place in places(program):
        value = value_at(program, place)
        after = preview(put(program, place, secret(value)), case.deployed)
        assert judgement(after) == judgement(before), place
        # A value that stands elsewhere too, or in a rule's fixed words, may rightly be printed.
        if isinstance(value, str) and len(value) >= 6 and repr([program, case.deployed]).count(value[:50]) == 1:
            shown = [v for v in after if value[:50] in " ".join([v.message, *v.chain])]
            assert [v.message for v in shown if "secret" not in v.problem and value not in source_of(v.rule)] == []


@pytest.mark.parametrize("case", [case for case in all_cases() if len(case.resources) > 1], ids=lambda case: case.rule)
def test_the_order_of_resources_changes_nothing(case):
    program, before = case.resources, Counter(preview(case.resources, case.deployed))
    for shuffled in (program[::-1], [*program[1:], program[0]]):
        assert Counter(preview(shuffled, case.deployed)) == before


def settled(value):
    if isinstance(value, dict):
        return {key: settled(member) for key, member in value.items()}
    return [settled(member) for member in value] if isinstance(value, list) else KNOWN if value == UNKNOWN else value


@each
def test_a_stack_that_is_deployed_and_unchanged_never_blocks(case):
    stored_outputs = {resource.urn: resource.outputs for resource in listed(case.deployed)}
    program = [
        resource.but(inputs=settled(resource.inputs), outputs=None, replaced=False) for resource in case.resources
    ]
    deployed = [resource.but(outputs=stored_outputs.get(resource.urn)) for resource in program]
    for update in (False, True):
        assert [v.message for v in preview(program, deployed, update=update) if v.blocks] == []
