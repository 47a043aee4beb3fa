"""One AWS object under its several type tokens."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from .resource import Resource
from .state import Deployed
from .urn import full_token
from .value import Value

Spelling = Mapping[str, str | None]


class Kind:
    """Type tokens, each with the inputs that it spells differently from the rule; None for one that it lacks.

    Kind("aws:lambda/function:Function", {"aws-native:lambda:Function": {"name": "functionName"}})

    `Kind(QUEUE, TOPIC)` joins kinds, with their spellings.
    """

    __slots__ = ("_spellings",)

    def __init__(self, *types: str | Mapping[str, Spelling] | Kind) -> None:
        self._spellings: dict[str, Spelling] = {}
        for entry in types:
            if isinstance(entry, Kind):
                self._spellings |= entry._spellings
            elif isinstance(entry, str):
                self._spellings[full_token(entry)] = {}
            else:
                self._spellings |= {full_token(token): spelling for token, spelling in entry.items()}

    def of_package(self, package: str) -> Kind:
        """Its types in `aws` or in `aws-native`."""
        return Kind({token: names for token, names in self._spellings.items() if token.startswith(f"{package}:")})

    def aliased(self, **names: str) -> Kind:
        """The same types, with further names for some of their inputs, so that one rule can read several objects."""
        return Kind(
            {
                token: {**spelling, **{alias: spelling.get(name, name) for alias, name in names.items()}}
                for token, spelling in self._spellings.items()
            }
        )

    @property
    def classic(self) -> Kind:
        return self.of_package("aws")

    @property
    def native(self) -> Kind:
        return self.of_package("aws-native")

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings)

    def __contains__(self, token: object) -> bool:
        return token in self._spellings

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Kind) and self._spellings == other._spellings)

    def __hash__(self) -> int:
        return hash(next(iter(self._spellings), ""))

    def spelling(self, token: str) -> Spelling:
        return self._spellings.get(token, {})

    def path(self, resource: Resource | Deployed, name: str) -> str | None:
        """The path of `name` on this resource. Respelling `a` respells `a.b` and `a[].b` too."""
        return self.path_in(resource.type, name) if self._spellings.get(resource.type) else name

    def path_in(self, token: str, name: str) -> str | None:
        spelling = self._spellings.get(token)
        if not spelling:
            return name
        end = len(name)
        while end > 0:
            if name[:end] in spelling:
                start = spelling[name[:end]]
                return None if start is None else start + name[end:]
            end = max(name.rfind(".", 0, end), name.rfind("[", 0, end))
        return name

    def at(self, resource: Resource | Deployed, name: str) -> Value:
        """The input that this resource has for `name`."""
        path = self.path(resource, name)
        return Value(None, None, name) if path is None else resource.inputs[path]

    def each(self, resource: Resource | Deployed, name: str) -> list[Value]:
        path = self.path(resource, name)
        return [] if path is None else resource.inputs.each(path)

    def actual(self, resource: Resource, name: str) -> Value:
        """What AWS has for `name`, by the stored outputs."""
        path = self.path(resource, name)
        return Value(None, None, name) if path is None else resource.actual(path)

    def previous(self, resource: Resource, name: str) -> Value:
        """What the program last asked for as `name`."""
        path = self.path(resource, name)
        return Value(None, None, name) if path is None else resource.previous(path)
