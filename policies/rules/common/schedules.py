"""The `cron(...)`, `rate(...)` and `at(...)` expressions of EventBridge and the services that borrow them."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from ...model import listing, quote

MAX_LENGTH: Final = 1600
"""The longest expression that any service takes."""


class Dialect(NamedTuple):
    forms: tuple[str, ...]
    layouts: tuple[tuple[str, ...], ...]
    """The ways to read a cron expression's fields, the documented one first. Any one that fits will do."""
    exact_units: bool = False
    """A rate has no spare spaces, and its unit is in lower case and singular exactly when the number is 1."""
    least_minutes: int = 1
    tight: bool = False
    """No space may stand before the expression, or around a rate's number and unit."""


Fault = tuple[str, str]
"""What is wrong, worded to follow the expression, and the fix."""

_FIVE: Final = ("minute", "hour", "day of month", "month", "day of week")
_SIX: Final = (*_FIVE, "year")
_WITH_SECONDS: Final = (_SIX, ("second", *_SIX), ("second", *_FIVE))

EVENT_RULE: Final = Dialect(("cron", "rate"), (_SIX,), exact_units=True, tight=True)
SCHEDULER: Final = Dialect(("cron", "rate", "at"), (_SIX,), tight=True)
BACKUP: Final = Dialect(("cron", "rate"), _WITH_SECONDS)
AUTO_SCALING: Final = Dialect(("cron", "rate", "at"), (*_WITH_SECONDS, _FIVE))
MAINTENANCE_WINDOW: Final = Dialect(("cron", "rate", "at"), _WITH_SECONDS)
ASSOCIATION: Final = Dialect(("cron", "rate", "at"), _WITH_SECONDS, least_minutes=30)

_RANGES: Final = {
    "second": (0, 59),
    "minute": (0, 59),
    "hour": (0, 23),
    "day of month": (1, 31),
    "month": (1, 12),
    "day of week": (1, 7),
    "year": (1970, 2199),
}
_NAMES: Final = {
    "month": ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"),
    "day of week": ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"),
}
_MINUTES: Final = {"minute": 1, "hour": 60, "day": 1440}
_EXAMPLES: Final = {"cron": "cron(0 12 * * ? *)", "rate": "rate(1 hour)", "at": "at(2027-01-31T12:00:00)"}


def schedule_fault(expression: str, dialect: Dialect) -> Fault | None:
    if len(expression) > MAX_LENGTH:
        return None
    trimmed = expression.rstrip() if dialect.tight else expression.strip()
    match = re.fullmatch(r"([a-zA-Z]+) ?\((.*)\)", trimmed, re.DOTALL)
    form = match[1].lower() if match else ""
    if match is None or form not in dialect.forms:
        forms = listing((f"{name}(...)" for name in dialect.forms), joiner="or")
        return f"is not of the form {forms}", f"Write it like {_EXAMPLES['cron']}"
    if form == "rate":
        return _rate_fault(match[2], dialect)
    return _cron_fault(_fields(match[2]), dialect) if form == "cron" else _at_fault(match[2])


def _fields(body: str) -> list[str]:
    """Published templates end each field in a comma, and nothing shows that AWS refuses them."""
    return [field.rstrip(",") or field for field in body.upper().split()]


def _rate_fault(body: str, dialect: Dialect) -> Fault | None:
    body = body if dialect.tight else body.strip()
    match = re.fullmatch(r"([0-9]{1,18}) *(minute|hour|day)(s?)", body if dialect.exact_units else body.lower())
    if match is None or int(match[1]) == 0:
        return "is not a whole number above 0 of minutes, hours or days", f"Write it like {_EXAMPLES['rate']}"
    number, unit = int(match[1]), match[2]
    if dialect.exact_units and (number == 1) == bool(match[3]):
        wanted, ending = ("singular", "") if number == 1 else ("plural", "s")
        return f"needs its unit in the {wanted}", f"Write rate({number} {unit}{ending})"
    if number * _MINUTES[unit] < dialect.least_minutes:
        least = dialect.least_minutes
        return f"runs more often than every {least} minutes", f"Write rate({least} minutes) or longer"
    return None


def _at_fault(body: str) -> Fault | None:
    date = r"[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
    if re.fullmatch(date + r"T([01][0-9]|2[0-4]):[0-5][0-9](:[0-5][0-9])?", body):
        return None
    return "is not a date and time without a zone or a fraction", f"Write it like {_EXAMPLES['at']}"


def _cron_fault(fields: Sequence[str], dialect: Dialect) -> Fault | None:
    layouts = [layout for layout in dialect.layouts if len(layout) == len(fields)]
    if not layouts:
        return f"has {len(fields)} fields, not six", f"Give {listing(_SIX, 6)}, as in {_EXAMPLES['cron']}"
    faults = [_layout_fault(dict(zip(layout, fields, strict=True))) for layout in layouts]
    return faults[0] if all(faults) else None


def _parts(field: str) -> list[str]:
    return [part for part in field.split(",") if part] or [field]


def _layout_fault(fields: dict[str, str]) -> Fault | None:
    for name, field in fields.items():
        if not (field == "?" and name.startswith("day")) and not all(_fits(part, name) for part in _parts(field)):
            low, high = _RANGES[name]
            names = f" or {_NAMES[name][0]} to {_NAMES[name][-1]}" if name in _NAMES else ""
            return f"has {quote(field)} for the {name}", f"Use {low} to {high}{names} there"
    weekday = fields["day of week"]
    if (fields["day of month"] == "?") == (weekday == "?"):
        which = "both" if weekday == "?" else "neither"
        return f"has ? in {which} of the day of month and the day of week", "Put ? in exactly one of the two"
    if "#" in weekday and len(_parts(weekday)) > 1:
        return "has a list beside # in the day of week", "Use one schedule for each such day"
    return None


def _fits(part: str, name: str) -> bool:
    if name == "day of month" and re.fullmatch(r"L(-[0-9]{1,2})?W?", part):
        return True
    if name == "day of month":
        part = part.removesuffix("W")
    elif name == "day of week":
        part = "7" if part == "L" else re.sub(r"(L|#[1-5])$", "", part)
    span, slash, step = part.partition("/")
    if slash and not re.fullmatch(r"[0-9]{1,9}", step):
        return False
    if span == "*" or (slash and span in ("", "0")):
        return True
    # The years are documented to end at 2199, but EventBridge takes 2500, and a far year is a way to never run.
    low, high = (0, 9999) if name == "year" else _RANGES[name]
    return all(
        low <= int(end) <= high if re.fullmatch(r"[0-9]{1,9}", end) else end[:3] in _NAMES.get(name, ())
        for end in span.split("-", 1)
    )
