import math

import pytest

from policies.tables.patterns import matches
from tools.tables.patterns import translate


def accepts(pattern, text, whole):
    return matches(translate(pattern, whole).record, text)


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        pytest.param(r"\w+", "a_1", "é", id="word-is-ascii"),
        pytest.param(r"\d+x", "12x", "٣x", id="digit-is-ascii"),
        pytest.param(r"a\s\S", "a\t\xa0", "a\xa0b", id="space-is-ascii"),
        pytest.param(r"\p{Alnum}+", "a1", "é", id="posix-is-ascii"),
        pytest.param(r"\p{Print}+", "a ~", "a\t", id="print"),
        pytest.param(r"[\p{L}\p{Z}\p{N}_]+", "日é\xa0٣", "a,b", id="unicode-categories"),
        pytest.param(r"\P{C}+", "é!", "a\0", id="negated-category"),
        pytest.param(r"[a-z&&[^b]]+", "ac", "abc", id="intersection"),
        pytest.param(r"[a[0-9]]+", "a0", "a]", id="nested-class"),
        pytest.param(r"[\w-.]+", "a-.", "a,", id="dash-after-a-class"),
        pytest.param(r"[a-zA-Z0-9-_]+", "a-_", "a=", id="dash-after-a-range"),
        pytest.param(r"[+-=]+", "+9=", "a", id="range-of-punctuation"),
        pytest.param(r"[|~]+", "|~", "a", id="set-operators-of-regex"),
        pytest.param(r"[\u0021-\u007E]+\x2f", "a/", " /", id="escapes"),
        pytest.param(r"[ -\uD7FF\uD800\uDC00-\uDBFF\uDFFF]*", "a😀", "\0", id="surrogate-pairs"),
        pytest.param(r"(?i)ab[c-d]", "ABD", "ABE", id="ignore-case"),
        pytest.param(r"(?!aws:)[a-z:]+", "my:aws", "aws:my", id="look-ahead"),
        pytest.param(r"[a-z.]*(?<!\.)", "a.b", "a.", id="look-behind"),
        pytest.param(r"(?<name>a+?)b++", "aabb", "ba", id="named-lazy-possessive"),
        pytest.param(r"\Aa{2,3}b\z", "aaab", "ab", id="bounds-and-anchors"),
        pytest.param(r"a+|b+", "bb", "ab", id="a-choice-is-anchored-as-a-whole"),
    ],
)
def test_a_pattern_means_what_it_means_in_java(pattern, good, bad):
    assert accepts(pattern, good, whole=True)
    assert not accepts(pattern, bad, whole=True)


def test_a_schema_searches_and_an_api_matches_the_whole_value():
    assert accepts("[a-z]+", "Shop 1", whole=False)
    assert not accepts("[a-z]+", "Shop 1", whole=True)


@pytest.mark.parametrize(("pattern", "text"), [("^[a-z]+", "shop 1"), ("[a-z]", "1 a 1"), ("^a+|^b+", "a1")])
def test_a_pattern_written_for_a_search_is_searched_for(pattern, text):
    assert accepts(pattern, text, whole=True)


def test_a_search_may_end_before_one_last_line_break():
    assert [accepts("^[a-z]+$", text, whole=False) for text in ("a\n", "a\n\n", "a\nb")] == [True, False, False]
    assert not accepts("^[a-z]+$", "a\n", whole=True)


def test_one_repeated_class_is_an_alphabet_and_a_length():
    found = translate("^[a-c]{2,5}$")
    assert (found.record["alphabet"], found.least, found.most) == ("[a-c]", 2, 5)


@pytest.mark.parametrize(("pattern", "most"), [(".*", math.inf), (r"^[\s\S]{0,9}$", 9), ("[a-z]*", math.inf)])
def test_a_pattern_that_takes_any_character_has_no_record(pattern, most):
    assert (translate(pattern).record, translate(pattern).most) == (None, most)


@pytest.mark.parametrize("pattern", ["^(ON|OFF)$", "ON|OFF", "^O(N|FF)$"])
def test_a_list_of_words_is_an_enum_and_so_cannot_block(pattern):
    assert (translate(pattern).record, translate(pattern).words) == (None, ("OFF", "ON"))


@pytest.mark.parametrize("pattern", ["(a", "a)", "[a", "*a", "a{3,1}", "a**", "[z-a]", r"(a)\1", r"\p{Nope}+", "(?x)a"])
def test_what_cannot_be_translated_is_left_out(pattern):
    assert translate(pattern, True) is None


@pytest.mark.parametrize(
    ("pattern", "least", "most"),
    [
        pytest.param("^[a-z]+$", 500_000, 1_000_000, id="one-run"),
        pytest.param("^[a-z]+-[a-z]+$", 900, 1000, id="two-runs"),
        pytest.param("[a-z]+-x", 900, 1000, id="one-run-from-any-start"),
        pytest.param("^.*a.*b.*c$", 90, 100, id="three-runs"),
        pytest.param("^(ab)+x$", 500_000, 1_000_000, id="a-fixed-group"),
        pytest.param("^(?!.*a$)(?!.*b$)[a-z]+$", 300_000, 340_000, id="lookaheads-add-up"),
        pytest.param("^((?!.*a$).)+$", 900, 1000, id="a-lookahead-in-a-run"),
        pytest.param("^([a-z]+-?)+x$", 0, 0, id="a-run-in-a-run"),
        pytest.param("^(a|aa)+x$", 0, 0, id="a-choice-in-a-run"),
        pytest.param("^(?=(a+)+x).*$", 0, 0, id="a-run-in-a-run-in-a-lookahead"),
        pytest.param("(?i)^[^a]+x$", 0, 0, id="ignore-case"),
        pytest.param("^[a-z]+(?<!a|bc)$", 0, 0, id="a-lookbehind-that-re-lacks"),
    ],
)
def test_re_gets_only_the_texts_on_which_it_cannot_backtrack_for_long(pattern, least, most):
    assert least <= translate(pattern).record.get("safe", 0) <= most
