import pytest

from policies.model.raw import MAX_DEPTH, UNKNOWN, Secret
from policies.tables import constraints
from policies.tables.constraints import Fault, faults

CLASSIC, NATIVE = "aws:shop/thing:Thing", "aws-native:shop:Thing"
LOWER = {"source": "^[a-z]+$", "alphabet": "[a-z]", "unicode": "^[a-z]*$"}
DIGITS = {"source": "^[0-9]+$", "alphabet": "[0-9]", "unicode": "^[0-9]*$"}


@pytest.fixture
def walk(monkeypatch):
    """The faults of the input `it`, whose node comes first; the nodes after it have the indexes from 2."""

    def walk(value, *nodes, token=NATIVE):
        table = {"nodes": [{"in": {"it": 1}}, *nodes], "patterns": [LOWER, DIGITS]}
        monkeypatch.setattr(constraints, "_table", lambda _: table)
        return faults(token, {"it": value, "other": "left alone"})

    return walk


def keywords(found):
    return [fault.keyword for fault in found]


def test_a_fault_has_its_place_and_its_limit(walk):
    found = walk([{"size": 1}, {"size": 9}], {"in": {"*": 2}}, {"in": {"size": 3}}, {"maximum": 5})
    assert found == [Fault("maximum", ("it", 1, "size"), 5, advice=False, in_key=False)]


def test_a_map_has_limits_on_keys_and_on_values(walk):
    found = walk({"long": "x", "k": "long"}, {"in": {"#": 2, "*": 2}}, {"maxLength": 3})
    assert [(fault.steps, fault.in_key) for fault in found] == [(("it", "long"), True), (("it", "k"), False)]


def test_a_repeat_must_be_known_to_be_one(walk):
    members = [{"a": [1]}, {"a": [UNKNOWN]}, {"a": [UNKNOWN]}, Secret({"a": [1], "b": None})]
    assert walk(members, {"uniqueItems": True}) == [Fault("uniqueItems", ("it", 3), (0, ()), False, False)]


def test_members_may_have_to_differ_in_some_properties(walk):
    members = [{"id": "a", "size": 1}, {"size": 1}, {"size": 1}, {"id": "a", "size": 2}]
    assert [fault.steps for fault in walk(members, {"uniqueKeys": ["id"]})] == [("it", 3, "id")]


def test_only_the_listed_keywords_are_advice(walk):
    node = {"minimum": 2, "maximum": 5, "advice": ["maximum"]}
    assert [walk(number, node)[0].advice for number in (1, 6)] == [False, True]


def test_a_text_has_one_fault_at_most(walk):
    assert keywords(walk("ABCD", {"maxLength": 3, "pattern": [0], "enum": ["abcd"]})) == ["maxLength"]


@pytest.mark.parametrize("text", ["😀😀😀", "é"])
def test_a_length_is_counted_in_the_kindest_unit(walk, text):
    assert walk(text, {"minLength": 2, "maxLength": 3}) == []


@pytest.mark.parametrize(("text", "count"), [("abc", 0), ("123", 0), ("a1", 1)])
def test_one_of_the_patterns_is_enough(walk, text, count):
    assert len(walk(text, {"pattern": [0, 1]})) == count


@pytest.mark.parametrize("text", ["{{resolve:ssm:/shop/name}}", "arn:aws-cn:iam::123456789012:role/a"])
def test_a_text_that_the_models_do_not_describe_passes(walk, text):
    assert walk(text, {"pattern": [0]}) == []


@pytest.mark.parametrize("value", [UNKNOWN, None, True, "9", [9], {"a": 9}])
def test_a_value_of_another_kind_passes(walk, value):
    assert walk(value, {"maximum": 0}) == []


def test_secrets_are_walked(walk):
    assert keywords(walk(Secret([Secret(Secret(9))]), {"in": {"*": 2}}, {"maximum": 5})) == ["maximum"]


@pytest.mark.parametrize("value", ["", 0, -1, [], {}])
def test_an_empty_value_is_unset_only_in_pulumi_aws(walk, value):
    node = {"minLength": 2, "minimum": 2, "minItems": 2, "minProperties": 2}
    assert walk(value, node, token=CLASSIC) == []
    assert len(walk(value, node)) == 1


@pytest.mark.parametrize("items", [["a", "a", "b"], ["a", Secret("a"), "b"]])
def test_pulumi_aws_sends_a_repeated_text_once(walk, items):
    assert walk(items, {"maxItems": 2}, token=CLASSIC) == []
    assert keywords(walk(items, {"maxItems": 2})) == ["maxItems"]


def test_null_members_are_not_sent(walk):
    assert walk(["a", None], {"maxItems": 1}) == walk({"a": "x", "b": None}, {"maxProperties": 1}) == []


def test_pulumi_aws_does_not_send_reserved_keys(walk):
    assert walk({"a": "x", "aws:b": "x", "__defaults": []}, {"maxProperties": 1}, token=CLASSIC) == []


@pytest.mark.parametrize(
    ("token", "enabled", "count"),
    [(CLASSIC, False, 0), (CLASSIC, Secret(False), 0), (CLASSIC, True, 1), (CLASSIC, None, 1), (NATIVE, False, 1)],
)
def test_a_block_that_is_switched_off(walk, token, enabled, count):
    assert len(walk({"enabled": enabled, "size": 9}, {"in": {"size": 2}}, {"maximum": 5}, token=token)) == count


def test_required_properties(walk):
    found = walk({"a": UNKNOWN, "b": None, "c": False}, {"required": ["a", "b", "c", "d"]})
    assert [fault.limit for fault in found] == ["b", "d"]


def test_a_shape_that_holds_itself_is_walked_to_a_bounded_depth(walk):
    value = {}
    for _ in range(5000):
        value = {"not": value}
    assert len(walk(value, {"required": ["name"], "in": {"not": 1}})) == MAX_DEPTH


def test_a_resource_pays_for_one_slow_match(walk, monkeypatch):
    tried = []

    def slow(pattern, text):
        tried.append(text)
        raise TimeoutError

    monkeypatch.setattr(constraints, "matches", slow)
    assert walk(["A", "B", "C"], {"in": {"*": 2}}, {"pattern": [0, 1]}) == []
    assert tried == ["A"]
