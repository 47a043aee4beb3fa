import random
import re

from policies.tables.mismatch import PRINTABLE
from policies.tables.patterns import compiled
from tests.tables.test_patterns import committed


def beginnings(full, chance):
    """Ever longer texts that may still come to match."""
    text = ""
    for _ in range(80):
        yield text
        tries = (text + each for each in chance.sample(PRINTABLE, len(PRINTABLE)))
        if (text := next((each for each in tries if full.match(each, partial=True)), None)) is None:
            return


def test_both_spellings_of_every_committed_pattern_agree():
    chance, fitting = random.Random(0), 0
    plain = [pattern for pattern in committed() if "ascii" in pattern]
    for pattern in plain:
        quick, full = re.compile(pattern["ascii"]), compiled(pattern["unicode"])
        texts = [start + end for start in beginnings(full, chance) for end in ("", "\n", chr(chance.randrange(128)))]
        found = [text for text in texts if quick.search(text)]
        assert found == [text for text in texts if full.search(text)], pattern["source"]
        fitting += bool(found)
    assert fitting > 0.7 * len(plain) > 1000
