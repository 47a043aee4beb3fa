"""Where a resource is."""

from collections.abc import Hashable
from typing import NamedTuple

from .provider import Provider
from .value import Value


class Place(NamedTuple):
    """Equal for resources that are certainly in one region of one account. Its parts are keys that disclose nothing."""

    region: Hashable = None
    account: Hashable = None


def place_of(region: Value, provider: Provider | None) -> Place:
    if provider is None:
        return Place()
    return Place(provider.urn if region.unknown else region.fingerprint, provider.account_key)


def region_of(token: str, inputs: Value, provider: Provider | None) -> Value:
    """pulumi-aws 7 lets each resource name its region; otherwise it is the provider's."""
    own = inputs["region"]
    if provider is None or (own.raw and token.startswith("aws:") and (provider.version or (7,))[0] >= 7):
        return own
    return provider.region
