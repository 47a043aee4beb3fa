"""KMS keys, aliases and replicas."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from ....aws.arn import arn_of
from ....aws.references import origins
from ....aws.services.kms import ALIAS, GRANT, KEY, KEY_POLICY, REPLICA
from ....model import Finding, Kind, Level, Outcome, Resource, Stack, graph_rule, listing, rule
from ....model.conditions import both, either, given, matching, not_matching, on, one_of
from ....model.rows import combination
from ...common.links import called
from ...common.listed_values import listed
from ...common.stringified import stands_in
from .shared import API, NOT_SYMMETRIC

# By how a key spec starts.
USAGES: Final = {
    "SYMMETRIC_DEFAULT": ("ENCRYPT_DECRYPT",),
    "HMAC_": ("GENERATE_VERIFY_MAC",),
    "RSA_": ("ENCRYPT_DECRYPT", "SIGN_VERIFY"),
    "ECC_NIST_EDWARDS": ("SIGN_VERIFY",),
    "ECC_NIST_": ("SIGN_VERIFY", "KEY_AGREEMENT"),
    "ECC_SECG_P256K1": ("SIGN_VERIFY",),
    "ML_DSA_": ("SIGN_VERIFY",),
    "ML_KEM_": ("ENCAPSULATE_DECAPSULATE",),
    "SM2": ("ENCRYPT_DECRYPT", "SIGN_VERIFY", "KEY_AGREEMENT"),
}

OPERATIONS: Final = {
    "ENCRYPT_DECRYPT": (
        "Encrypt",
        "Decrypt",
        "GenerateDataKey",
        "GenerateDataKeyWithoutPlaintext",
        "ReEncryptFrom",
        "ReEncryptTo",
    ),
    "SIGN_VERIFY": ("Sign", "Verify"),
    "GENERATE_VERIFY_MAC": ("GenerateMac", "VerifyMac"),
    "KEY_AGREEMENT": ("DeriveSharedSecret",),
}


@rule("kms-key-usage-mismatch", Outcome.REJECTED, types=KEY, source=API + "API_CreateKey.html", checked="2026-12-25")
def kms_key_usage_mismatch(key: Resource) -> Iterator[Finding]:
    """A key's usage is not one that its spec supports.

    The defaults are `SYMMETRIC_DEFAULT` and `ENCRYPT_DECRYPT`, so a signing or HMAC key must state both.

    Set `keyUsage` and the key's spec together, as in `SIGN_VERIFY` with `RSA_2048` or `ECC_NIST_P256`.
    """
    spec_at, usage_at = KEY.at(key, "customerMasterKeySpec"), key["keyUsage"]
    spec, usage = spec_at.text("SYMMETRIC_DEFAULT") or "", usage_at.text("ENCRYPT_DECRYPT")
    allowed = next((usages for start, usages in USAGES.items() if spec.startswith(start)), None)
    if allowed and usage not in allowed and any(usage in usages for usages in USAGES.values()):
        shown = spec_at if spec_at.given else spec
        yield Finding(
            usage_at,
            f"{usage} is not a usage of {spec_at.path} {shown}",
            f"Set keyUsage to {listing(allowed, joiner='or')}, or choose another {spec_at.path}",
        )


@rule(
    "kms-alias-malformed",
    Outcome.REJECTED,
    types=ALIAS,
    source=API + "API_CreateAlias.html",
    checked="2026-12-25",
    checks=("reserved", "aws-native:malformed", "target-is-alias"),
)
def kms_alias_malformed(alias: Resource) -> Iterator[Finding]:
    """An alias's name lacks `alias/` or starts with `alias/aws/`, or its target is another alias.

    Name it `alias/` and then letters, digits, `/`, `_` and `-`. Give it a key's id or ARN as its target.
    """
    name, target = ALIAS.at(alias, "name"), alias["targetKeyId"]
    if (text := name.text()) and text.startswith("alias/aws/"):
        yield Finding(
            name, f"{name} starts with alias/aws/, which is reserved", "Choose another name", check="reserved"
        )
    elif text and alias.native and not (re.fullmatch(r"alias/[A-Za-z0-9:/_-]+", text) or stands_in(text)):
        problem = f"{name} is not alias/ followed by letters, digits, /, _ and -"
        yield Finding(name, problem, 'Write it like "alias/orders"', check="malformed")
    if re.match(r"(arn:[^/]*:)?alias/", target.text() or ""):
        yield Finding(
            target, f"{target} is an alias, and not a key", "Use the key's id or ARN", check="target-is-alias"
        )


@graph_rule(
    "kms-replica-primary-unfit",
    Outcome.REJECTED,
    types=REPLICA,
    source=API + "API_ReplicateKey.html",
    checked="2026-12-25",
    checks=("single-region", "own-region", "primary-is-replica"),
)
def kms_replica_primary_unfit(replica: Resource, stack: Stack) -> Iterator[Finding]:
    """A replica key's primary is not a multi-Region key, is a replica itself, or is in the replica's own region.

    Set `multiRegion` on the primary, and give the replica a provider or `region` of another region.
    """
    arn = replica["primaryKeyArn"]
    sources = origins(stack, replica, arn)
    if len(sources) == 1 and sources[0].type in REPLICA:
        problem = f"it comes from {called(sources[0])}, which is a replica itself"
        yield Finding(arn, problem, "Use the primary key's ARN", advice=True, check="primary-is-replica")
    if arn.unknown and (primary := stack.target(replica, arn, KEY)):
        single, region = primary.flag("multiRegion", False) is False, primary.region.text()
    elif parts := arn_of(arn):
        single, region = bool(re.match(r"key/[0-9a-f]{8}-", parts.resource)), parts.region
    else:
        return
    if single:
        yield Finding(
            arn,
            "the primary is not a multiRegion key",
            "Create it with multiRegion",
            advice=arn.unknown,
            check="single-region",
        )
    elif region and region == replica.region.text():
        problem = f"the primary is in {replica.region}, the replica's own region"
        yield Finding(arn, problem, "Give the replica another region", advice=arn.unknown, check="own-region")


@graph_rule(
    "kms-key-usage-mismatch/grant",
    Outcome.REJECTED,
    types=GRANT,
    source=API + "API_CreateGrant.html",
    checked="2026-12-29",
)
def kms_grant_operation_unsupported(grant: Resource, stack: Stack) -> Iterator[Finding]:
    """A grant allows an operation that its key does not have.

    Grant only the operations of the key's usage.
    """
    key = stack.target(grant, grant["keyId"], KEY)
    if key is None or (usage := key.text("keyUsage", "ENCRYPT_DECRYPT")) not in OPERATIONS:
        return
    for operation in grant["operations"].items():
        if any(operation.text() in names for other, names in OPERATIONS.items() if other != usage):
            yield Finding(operation, f"the key {called(key)} has the usage {usage}, and so no {operation}", "Remove it")


RULES: Final = (
    combination(
        "kms-alias-malformed/alias-for-key",
        Kind(GRANT, KEY_POLICY),
        "A grant or a key policy names its key by an alias.",
        when=[matching("keyId", r"^(arn:[^/]*:)?alias/")],
        path="keyId",
        problem="{keyId} is an alias, and not a key",
        fix="Use the key's id or ARN",
        source=API + "API_CreateGrant.html",
        checked="2026-12-29",
    ),
    combination(
        "kms-key-cannot-rotate",
        KEY,
        "Automatic rotation is enabled on a key that is asymmetric, HMAC, imported or in a custom key store.",
        when=[
            on("enableKeyRotation"),
            either(
                matching("customerMasterKeySpec", NOT_SYMMETRIC),
                given("customKeyStoreId"),
                one_of("origin", "EXTERNAL"),
            ),
        ],
        path="enableKeyRotation",
        problem="KMS rotates only a key whose <customerMasterKeySpec> is SYMMETRIC_DEFAULT, "
        "with no other origin or customKeyStoreId",
        fix="Remove <enableKeyRotation>",
        source=API + "API_EnableKeyRotation.html",
        checked="2026-12-25",
    ),
    combination(
        "kms-custom-store-key-unfit",
        KEY.classic,
        "A key in a custom key store is multi-Region or not symmetric.",
        when=[
            both(given("customKeyStoreId"), either(on("multiRegion"), matching("customerMasterKeySpec", NOT_SYMMETRIC)))
        ],
        path="customKeyStoreId",
        problem="a custom key store takes only a key whose <customerMasterKeySpec> is SYMMETRIC_DEFAULT, "
        "without <multiRegion>",
        fix="Make it a symmetric key of one region, or remove <customKeyStoreId>",
        source=API + "API_CreateKey.html",
        checked="2026-12-25",
    ),
    combination(
        "kms-key-usage-mismatch/spec-unknown",
        KEY.native,
        "A key's spec is not written as those of KMS are.",
        when=[not_matching("customerMasterKeySpec", r"(?i)SYMMETRIC_DEFAULT|SM2|(HMAC|RSA|ML_[A-Z]+)_[0-9]+|ECC_\w+")],
        path="customerMasterKeySpec",
        problem="{customerMasterKeySpec} is not a spec that KMS is known to have",
        fix="Use one such as SYMMETRIC_DEFAULT, RSA_2048 or HMAC_256",
        source=API + "API_CreateKey.html",
        checked="2026-12-31",
        level=Level.ADVISE,
    ),
    listed(
        "kms-key-usage-mismatch/usage-unknown",
        KEY.native,
        "A key's usage",
        "keyUsage",
        (*OPERATIONS, "ENCAPSULATE_DECAPSULATE"),
        source=API + "API_CreateKey.html",
        checked="2026-12-31",
    ),
)
