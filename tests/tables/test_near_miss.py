import pytest

from policies.tables.near_miss import near_miss

KNOWN = ["PAY_PER_REQUEST", "PROVISIONED", "HTTP", "python3.13"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        pytest.param("provisioned", "PROVISIONED", id="case"),
        pytest.param("pay-per-request", "PAY_PER_REQUEST", id="separator"),
        pytest.param("PayPerRequest", "PAY_PER_REQUEST", id="no-separator"),
        pytest.param("PROVISONED", "PROVISIONED", id="dropped"),
        pytest.param("PROVISIONNED", "PROVISIONED", id="added"),
        pytest.param("PROVISIONEDD", "PROVISIONED", id="added-at-the-end"),
        pytest.param("PROVIZIONED", "PROVISIONED", id="changed"),
        pytest.param("PROVISOINED", "PROVISIONED", id="swapped"),
        pytest.param("Python3.13", "python3.13", id="case-with-digits"),
        pytest.param("PROVISIONED", None, id="listed"),
        pytest.param("PROVIZONED", None, id="two-edits"),
        pytest.param("RESERVED", None, id="new-word"),
        pytest.param("HTTPS", None, id="short-word"),
        pytest.param("python3.14", None, id="next-of-a-series"),
        pytest.param("", None, id="empty"),
    ],
)
def test_near_miss(text, meant):
    assert near_miss(text, KNOWN, any_case=False) == meant


def test_where_case_may_not_matter_only_other_slips_count():
    assert near_miss("provisioned", KNOWN, any_case=True) is None
    assert near_miss("provisoned", KNOWN, any_case=True) == "PROVISIONED"


@pytest.mark.parametrize(
    ("text", "known", "meant"),
    [
        ("Disabled", ["Enabled", "Suspended"], "Suspended"),
        ("Active", ["Enabled", "Suspended"], "Enabled"),
        ("true", ["ON", "OFF"], "ON"),
        ("Enabeld", ["Enabled", "Suspended"], "Enabled"),
        pytest.param("Paused", ["Enabled", "Suspended"], None, id="new-word"),
        pytest.param("Disabled", ["Active", "Inactive", "Deleted"], None, id="more-than-a-switch"),
        pytest.param("Disabled", ["Enabled", "Pending"], None, id="one-side-only"),
    ],
)
def test_another_word_for_on_or_off(text, known, meant):
    assert near_miss(text, known, any_case=False) == meant
