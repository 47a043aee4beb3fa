import subprocess
import sys
import time
from functools import cache

import pytest
import regex

from policies.tables.constraints import PROVIDERS
from policies.tables.mismatch import mismatch
from policies.tables.patterns import matches
from policies.tables.store import rows
from tests.protocol import CHECKOUT

LETTERS = {"alphabet": r"[abc\p{Greek}]", "unicode": r"^[abc\p{Greek}]*$", "ascii": "^[a-c]*$", "safe": 3}


@cache
def committed():
    every = (pattern for provider in PROVIDERS for _, table in rows(provider) for pattern in table["patterns"])
    return list({pattern["unicode"]: pattern for pattern in every}.values())


@pytest.mark.parametrize(
    ("text", "stray"),
    [("", None), ("cab", None), ("cabc", None), ("aλb", None), ("a!?", "!"), ("ab!?", "!"), ("aλ!", "!"), ("aé", "é")],
)
def test_an_alphabet_names_the_first_stray_character(text, stray):
    _, found = mismatch([LETTERS], text)
    assert (found and found.part) == stray
    assert matches(LETTERS, text) == (stray is None)


@pytest.mark.parametrize("plain", [{}, {"ascii": "^(?:a|aa|a{3})+$", "safe": 10}])
def test_a_match_that_backtracks_without_bound_is_stopped(plain):
    start = time.process_time()
    with pytest.raises(TimeoutError):
        matches({"unicode": "^(?:a|aa|a{3})+$", **plain}, "a" * 5000 + "!")
    assert time.process_time() - start < 1


def test_a_short_ascii_text_needs_no_regex():
    script = f"import sys, policies.tables.patterns as p; print(p.matches({LETTERS}, 'cab'), 'regex' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True) == "True False\n"


def test_every_committed_pattern_compiles():
    assert len(committed()) > 2000
    for pattern in committed():
        strays = f"[^{pattern['alphabet']}]" if "alphabet" in pattern else ""
        for source in (pattern["unicode"], strays, pattern.get("shape", ""), *pattern.get("bans", ())):
            regex.compile(source, regex.V1)
