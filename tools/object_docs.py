"""The page that lists what the records say of each type's life."""

from collections.abc import Iterator
from typing import Final

from policies.aws.facts import Data, Exclusive, Guard, Identity, InUse, MustBeEmpty
from policies.aws.record import AwsObject
from policies.aws.updates import Limit, OneAtATime, Waits
from policies.index import sources
from policies.model.urn import short_token

_INTRODUCTION: Final = """\
# Objects

What the rules on [renames, replaces and deletes](replaces.md) and on updates know of each type. A `?` marks a fact that
is unconfirmed and gives only advice.

| Column | Meaning |
|---|---|
| Identity | The inputs that name it, and whether a second create fails or adopts it. aws-native's always fails. |
| Data | What a delete loses. A move blocks for all but passing data. |
| A delete fails | For a setting, for its contents, or while another object uses it |
| Only one may hold | What a second object cannot have while the first exists |
| Updates | The inputs that cannot be changed freely in place |

A type that is not listed is covered by the [generated tables](tables.md) alone: an aws-native type by its primary
identifier, and a pulumi-aws type, as advice, by a name that cannot be edited. A flag such as `deletionProtection` is
heeded on every type."""


def _identity(fact: Identity) -> str:
    second = {True: "adopts", False: "fails", None: "fails or adopts"}
    what = f"adopts with `{fact.adopts}`" if isinstance(fact.adopts, str) else second[fact.adopts]
    names = " + ".join(name.removesuffix("?") for name in fact.inputs) or "the only one"
    return f"{names}: {what}{'?' * (not fact.sure)}"


def _row(record: AwsObject) -> list[str]:
    deletes = [
        *(guard.input + "?" * (not guard.sure) for guard in record.facts(Guard)),
        *(fact.contents for fact in record.facts(MustBeEmpty)),
        *("in use" + "?" * (not fact.sure) for fact in record.facts(InUse)),
    ]
    updates = [
        *(limit.input + "?" * (not limit.sure) for limit in record.facts(Limit)),
        *(name for fact in record.facts(OneAtATime) for name in fact.inputs),
        *(name for fact in record.facts(Waits) for name in fact.inputs),
    ]
    cells = [
        [_identity(fact) for fact in record.facts(Identity)],
        [fact.holds + " (passing)" * (not fact.durable) for fact in record.facts(Data)],
        deletes,
        [fact.what + "?" * (not fact.sure) for fact in record.facts(Exclusive)],
        updates,
    ]
    return ["; ".join(dict.fromkeys(cell)) for cell in cells]


def page() -> Iterator[str]:
    yield _INTRODUCTION
    for group, modules in sources.groups().items():
        own = [module for module in modules if module.startswith("aws.")]
        records = {
            each: None
            for module in own
            for each in sources.defined_in(module, AwsObject)
            if each.module.endswith(module)
        }
        rows = [(record, cells) for record in records if any(cells := _row(record))]
        if rows:
            yield f"## {group.replace('_', '-').strip('-')}"
            lines = ["| Types | Identity | Data | A delete fails | Only one may hold | Updates |", "|---" * 6 + "|"]
            for record, cells in rows:
                types = ", ".join(f"`{short_token(token)}`" for token in record)
                lines.append(f"| {' | '.join([types, *cells])} |")
            yield "\n".join(lines)
