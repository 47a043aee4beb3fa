"""Writes the index that lets the pack start without importing its rules, and records new ids so that none is lost."""

from pathlib import Path
from typing import Final

from policies.catalogue import catalogue
from policies.index import FOLDER, build

RELEASED: Final = Path(__file__).resolve().parent.parent / "tests" / "released-rule-ids.txt"


def main() -> None:
    for name, text in build.texts().items():
        (FOLDER / name).write_text(text, encoding="ascii")
    ids = {
        *RELEASED.read_text(encoding="ascii").split(),
        *(rule.id for rules in catalogue().values() for rule in rules),
    }
    RELEASED.write_text("".join(f"{id}\n" for id in sorted(ids)), encoding="ascii")


if __name__ == "__main__":
    main()
