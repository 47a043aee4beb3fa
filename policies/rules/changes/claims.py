"""The physical objects that resources claim, as keys that can be joined."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import Final, NamedTuple

from ...aws.arn import parse_arn
from ...aws.facts import Identity
from ...aws.identities import identities
from ...model import Deployed, Resource, Stack, Value, listing
from ...model.raw import ENCRYPTED, Raw

_MOST_HIDDEN_INPUTS: Final = 2


class Claim(NamedTuple):
    identity: Identity
    values: tuple[Value, ...]
    key: Hashable | None
    """By the inputs' values; None if one is unknown or missing."""
    rest: Hashable | None
    """The same, without the first input."""

    def through(self, owner_urn: str) -> Hashable | None:
        """The key with the first input taken to name this resource, whatever its value turns out to be."""
        return None if self.rest is None else (owner_urn, self.rest)

    @property
    def at(self) -> Value | str:
        return self.values[-1] if self.values else ""

    @property
    def hidden(self) -> bool:
        """State holds a part of it encrypted, so that its key is a guess from the stored id."""
        return any(value.raw is ENCRYPTED for value in self.values)

    def __str__(self) -> str:
        stated = [f"{value.path} {value}" for value in self.values if value.raw is not None]
        return f"{self.identity.what} ({listing(stated)})" if stated else self.identity.what


def _part(identity: Identity, name: str, raw: Raw) -> int | None:
    """A hash, so that a secret name can be compared without being read."""
    if raw is None or raw == "":
        raw = identity.defaults.get(name, "" if name.endswith("?") else None)
    if type(raw) in (bool, int):
        raw = str(raw).lower()  # One provider's number is the other's text.
    if not isinstance(raw, str):
        return None
    return hash(raw.lower().rstrip(".") if identity.any_case else raw)


def _claims(token: str, inputs: Value, in_the_clear: list[str]) -> Iterator[Claim]:
    for identity in identities(token):
        names = identity.inputs
        choices = [inputs.each(name) if "[]" in name else [inputs[name.removesuffix("?")]] for name in names]
        for values in product(*choices):
            written = [value.raw for value in values]
            for raws in _guesses(written, in_the_clear) if in_the_clear else (written,):
                parts = [_part(identity, name, raw) for name, raw in zip(names, raws, strict=True)]
                rest = None if None in parts[1:] else (identity.what, *parts[1:])
                yield Claim(identity, values, None if None in parts else (*parts[:1], rest), rest)


def _guesses(written: list[Raw], in_the_clear: list[str]) -> Iterable[Sequence[Raw]]:
    if sum(raw is ENCRYPTED for raw in written) > _MOST_HIDDEN_INPUTS:
        return (written,)
    return product(*(in_the_clear if raw is ENCRYPTED else [raw] for raw in written))


def claims(resource: Resource) -> list[Claim]:
    return list(_claims(resource.type, resource.inputs, [])) if identities(resource.type) else []


def stored_claims(old: Deployed) -> list[Claim]:
    """An encrypted input gives a claim for each text that it may be."""
    found = list(_claims(old.type, old.inputs, []))
    if not any(claim.hidden for claim in found):
        return found
    return list(_claims(old.type, old.inputs, _in_the_clear(old, len(found[0].values) > 1)))


def _in_the_clear(old: Deployed, composite: bool) -> list[str]:
    """An id is never encrypted, and it or the ARN nearly always holds the name."""
    texts = {old.id}
    if old.id.startswith("https://"):
        texts.add(old.id.rpartition("/")[2])
    elif arn := parse_arn(old.id):
        texts |= {arn.resource, *re.split("[:/]", arn.resource)[1:]}
    elif composite:
        texts.update(re.split(r"[:/,|]", old.id)[:8], old.id.split("_")[:8])
        texts.update(old.id.split("/", 1), old.id.split(":", 1))
    if (arn := parse_arn(old.outputs["arn"].raw)) and not composite:
        texts.add(re.sub(r"^[\w-]+[:/]", "", arn.resource))
    return sorted(filter(None, texts))


def keys(found: list[Claim]) -> set[Hashable]:
    return {claim.key for claim in found}


def owner(stack: Stack, resource: Resource, claim: Claim) -> Resource | None:
    """The resource of the program that the claim's first input names."""
    kind = claim.identity.owner
    return None if kind is None or not stack.complete else stack.target(resource, claim.values[0], kind)
