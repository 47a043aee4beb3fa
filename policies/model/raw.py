"""Property data as the pack holds it: plain JSON values, plus markers for what JSON cannot say."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from .paths import Path

Raw = Any

MAX_DEPTH: Final = 100
"""Anything nested deeper is not judged. AWS's own shapes stop near 20."""
DYNAMIC_REFERENCE: Final = "{{resolve:"
"""Starts the name of a parameter or a secret, which AWS may put in its place before it validates the text."""


class Unknown:
    """Stands where a value cannot be seen."""

    __slots__ = ("reason",)

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def __repr__(self) -> str:
        return f"[{self.reason}]"


UNKNOWN: Final = Unknown("unknown")
"""Not computed until `pulumi up`."""
ENCRYPTED: Final = Unknown("encrypted")
"""A secret in the deployed state, which the pack never decrypts."""
UNREADABLE: Final = Unknown("unreadable")
"""Malformed, or left by a failed update."""
TOO_LARGE: Final = Unknown("too-large")
"""Longer, or nested deeper, than the pack reads."""


class Secret:
    """A value that may be judged and must not be printed."""

    __slots__ = ("value",)

    def __init__(self, value: Raw) -> None:
        self.value = value

    def __repr__(self) -> str:
        return "[secret]"


class Asset(NamedTuple):
    """A file or an archive, known by the hash of its content."""

    hash: str


# How Pulumi tags these on the wire and in state (sdk/go/common/resource/sig in pulumi/pulumi).
SIGNATURE_KEY: Final = "4dabf18193072939515e22adb298388d"
SECRET_SIGNATURE: Final = "1b47061264138c4ac30d75fd1eb44270"
UNKNOWN_SENTINEL: Final = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
_ASSET_SIGNATURES: Final = ("c44067f5952c0a294b673a41bacd8c17", "0def7320c3a5731c473e5ecbe6d01bc7")
_REFERENCE_SIGNATURE: Final = "5cf8f73096256a8f31e491e813e4eb8e"


def untag(tagged: dict[str, Raw]) -> Raw:
    """The meaning of an object that carries `SIGNATURE_KEY`."""
    signature = tagged[SIGNATURE_KEY]
    if signature == SECRET_SIGNATURE:
        return Secret(tagged["value"]) if "value" in tagged else ENCRYPTED
    if signature in _ASSET_SIGNATURES and tagged.get("hash"):
        return Asset(str(tagged["hash"]))
    if signature == _REFERENCE_SIGNATURE:
        return tagged.get("id") or tagged.get("urn")
    return UNREADABLE


def unwrap(raw: Raw) -> Raw:
    while type(raw) is Secret:
        raw = raw.value
    return raw


def equal(left: Raw, right: Raw, depth: int = 0) -> bool | None:
    """Whether two values are the same; None when only an unknown could tell. A null counts as absent."""
    left, right = unwrap(left), unwrap(right)
    if type(left) is Unknown or type(right) is Unknown or depth > MAX_DEPTH:
        return None
    if type(left) is dict and type(right) is dict:
        pairs = [(left.get(key), right.get(key)) for key in left.keys() | right.keys()]
    elif type(left) is list and type(right) is list and len(left) == len(right):
        pairs = list(zip(left, right, strict=True))
    else:
        return bool(left == right) or (left != left and right != right)  # NaN is legal in state
    verdict: bool | None = True
    for one, other in pairs:
        same = equal(one, other, depth + 1)
        if same is False:
            return False
        verdict = verdict and same
    return verdict


def fill_secrets(stored: Raw, current: Raw, depth: int = 0, *, assume: bool = True) -> Raw:
    """`stored`, secret wherever `current` is. With `assume`, each encrypted value is taken to be the current one."""
    if stored is ENCRYPTED:
        return current if assume and current is not None else stored
    if type(current) is Secret:
        return Secret(fill_secrets(unwrap(stored), current.value, depth + 1, assume=assume))
    if depth > MAX_DEPTH or type(stored) is not type(current):
        return stored
    if type(stored) is dict:
        return {key: fill_secrets(item, current.get(key), depth + 1, assume=assume) for key, item in stored.items()}
    if type(stored) is list and len(stored) == len(current):
        return [fill_secrets(item, now, depth + 1, assume=assume) for item, now in zip(stored, current, strict=True)]
    return stored


def too_deep(raw: Raw) -> bool:
    level = [raw]
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for item in level
            if type(item) in (dict, list)
            for child in (item.values() if type(item) is dict else item)
        ]
        if not level:
            return False
    return True


def leaves(raw: Raw, path: Path = ()) -> Iterator[tuple[Path, Raw]]:
    """Each scalar with its path. Secrets are unwrapped and nothing is noted, so print none."""
    raw = unwrap(raw)
    if type(raw) in (dict, list) and len(path) < MAX_DEPTH:
        for step, item in raw.items() if type(raw) is dict else enumerate(raw):
            yield from leaves(item, (*path, step))
    elif raw is not None:
        yield path, raw
