import json

import pytest

from tests.support import UNKNOWN, Case, Res, each_case, messages, preview

KEY = Res("aws:kms/key:Key", {}, "key")
NATIVE = Res("aws-native:kms:Key", {}, "key")
ID = "1234abcd-12ab-34cd-56ef-1234567890ab"
EAST, WEST = (f"arn:aws:kms:{region}:123456789012:key/" for region in ("us-east-1", "us-west-2"))
MULTI = "mrk-" + ID.replace("-", "")
ALIAS = Res("aws-native:kms:Alias", {"aliasName": "alias/orders", "targetKeyId": ID})
CLASSIC_ALIAS = Res("aws:kms/alias:Alias", {"name": "alias/orders", "targetKeyId": EAST + ID})
REPLICA = Res("aws:kms/replicaKey:ReplicaKey", {"primaryKeyArn": WEST + MULTI})
WIRED = REPLICA.edit(primaryKeyArn=UNKNOWN, region="eu-west-1").but(uses={"primaryKeyArn": "key"})
GROUP = Res("aws:cloudwatch/logGroup:LogGroup", {"kmsKeyId": UNKNOWN}, uses={"kmsKeyId": "key"})


def allowing(*principals):
    statements = [{"Effect": "Allow", "Principal": one, "Action": "kms:*", "Resource": "*"} for one in principals]
    return KEY.edit(policy=json.dumps({"Version": "2012-10-17", "Statement": statements}))


ACCOUNT, LOGS = {"AWS": "123456789012"}, {"Service": "logs.us-east-1.amazonaws.com"}
IDLE = KEY.edit(policy=allowing(ACCOUNT, LOGS).inputs["policy"].replace(', "Resource": "*"}]', "}]"))
SIGNING = KEY.edit(customerMasterKeySpec="RSA_2048", keyUsage="SIGN_VERIFY")
SECRET = Res("aws:secretsmanager/secret:Secret", {"kmsKeyId": UNKNOWN}, uses={"kmsKeyId": "key"})
GRANT = Res(
    "aws:kms/grant:Grant",
    {"keyId": UNKNOWN, "granteePrincipal": UNKNOWN, "operations": ["Sign"]},
    uses={"keyId": "key"},
)

CASES = [
    Case("kms-key-usage-mismatch", KEY.edit(customerMasterKeySpec="ECC_NIST_P256"), {"keyUsage": "SIGN_VERIFY"}, "ECC"),
    Case("kms-key-usage-mismatch", NATIVE.edit(keyUsage="SIGN_VERIFY"), {"keySpec": "RSA_2048"}, "keySpec"),
    Case(
        "kms-key-cannot-rotate",
        KEY.edit(customerMasterKeySpec="RSA_2048", enableKeyRotation=True),
        {"enableKeyRotation": False},
        "customerMasterKeySpec",
    ),
    Case("kms-key-cannot-rotate", NATIVE.edit(origin="EXTERNAL", enableKeyRotation=True), {"origin": None}, "origin"),
    Case(
        "kms-custom-store-key-unfit",
        KEY.edit(customKeyStoreId="cks-1234567890abcdef0", multiRegion=True),
        {"multiRegion": None},
        "multiRegion",
    ),
    Case("kms-alias-malformed", ALIAS.edit(aliasName="orders"), ALIAS, "aliasName"),
    Case("kms-alias-malformed", CLASSIC_ALIAS.edit(name="alias/aws/s3"), CLASSIC_ALIAS, "reserved"),
    Case("kms-alias-malformed", ALIAS.edit(targetKeyId="alias/old"), ALIAS, "not a key"),
    Case("kms-key-in-other-region", CLASSIC_ALIAS.edit(targetKeyId=WEST + ID), CLASSIC_ALIAS, "us-west-2"),
    Case("kms-replica-primary-unfit", REPLICA.edit(primaryKeyArn=WEST + ID), REPLICA, "multiRegion"),
    Case("kms-replica-primary-unfit", REPLICA.edit(primaryKeyArn=EAST + MULTI), REPLICA, "own region"),
    Case("kms-replica-primary-unfit", [WIRED, KEY], [WIRED, KEY.edit(multiRegion=True)], "multiRegion", blocks=False),
    Case("kms-key-policy-omits-logs", [GROUP, KEY], [GROUP, allowing(ACCOUNT, LOGS)], "kmsKeyId", blocks=False),
    Case("kms-key-policy-omits-logs", [GROUP, allowing(ACCOUNT)], [GROUP, allowing("*")], "policy", blocks=False),
    Case("kms-key-policy-locks-out", allowing(LOGS), allowing(ACCOUNT), "kms:PutKeyPolicy"),
    Case("kms-key-policy-locks-out", allowing(LOGS), {"bypassPolicyLockoutSafetyCheck": True}, "kms:PutKeyPolicy"),
    Case("kms-key-policy-statement-idle", IDLE, allowing(ACCOUNT, LOGS), "has no Resource", blocks=False),
    Case(
        "kms-key-policy-statement-idle", [IDLE, GROUP], [allowing(ACCOUNT, LOGS), GROUP], "CloudWatch Logs will refuse"
    ),
    Case("kms-key-usage-mismatch/unfit-for-storage", [SIGNING, SECRET], [KEY, SECRET], "RSA_2048"),
    Case("kms-key-usage-mismatch/grant", [GRANT, KEY], [GRANT, SIGNING], '"Sign"'),
    Case("kms-alias-malformed/alias-for-key", GRANT.edit(keyId="alias/orders"), {"keyId": ID}, "not a key"),
]


ANY_KEY = Res("aws-native:kms:Key", {})
STORED = Res(
    "aws:s3/bucketObjectv2:BucketObjectv2",
    {"bucket": "site", "key": "a", "kmsKeyId": UNKNOWN},
    uses={"kmsKeyId": "key"},
)
COPY = Res("aws:kms/replicaKey:ReplicaKey", {"primaryKeyArn": "arn:aws:kms:eu-west-1:123456789012:key/mrk-1"}, "copy")
SECOND_COPY = COPY.edit(primaryKeyArn=UNKNOWN).but(name="second", uses={"primaryKeyArn": "copy"})
DISABLED = Res("aws:kms/key:Key", {"isEnabled": False}, "key")
CASES += [
    Case(
        "kms-key-usage-mismatch/spec-unknown",
        ANY_KEY.edit(keySpec="AES_256"),
        {"keySpec": "SYMMETRIC_DEFAULT"},
        '"AES_256"',
        blocks=False,
    ),
    Case(
        "kms-key-usage-mismatch/usage-unknown",
        ANY_KEY.edit(keyUsage="ENCRYPT"),
        {"keyUsage": "ENCRYPT_DECRYPT"},
        '"ENCRYPT"',
        blocks=False,
    ),
    *(
        Case("kms-key-usage-mismatch/key-disabled", [DISABLED, user], {"isEnabled": True}, "isEnabled", blocks=False)
        for user in (STORED, Res("aws-native:secretsmanager:Secret", {"kmsKeyId": UNKNOWN}, uses=STORED.uses))
    ),
    Case(
        "kms-key-in-other-region",
        STORED.edit(kmsKeyId="arn:aws:kms:eu-west-1:123456789012:key/1").but(uses={}),
        {"kmsKeyId": None},
        "eu-west-1",
        blocks=False,
    ),
    Case(
        "kms-replica-primary-unfit/primary-is-replica",
        [SECOND_COPY, COPY],
        {"primaryKeyArn": "arn:aws:kms:eu-west-1:123456789012:key/mrk-2"},
        "replica itself",
        blocks=False,
    ),
]


@each_case(CASES)
def test_cases(case):
    case.check()


def test_message():
    assert messages("kms-key-usage-mismatch", NATIVE.edit(keySpec="HMAC_256")) == [
        'keyUsage: ENCRYPT_DECRYPT is not a usage of keySpec "HMAC_256". AWS will reject this. '
        "Set keyUsage to GENERATE_VERIFY_MAC, or choose another keySpec."
    ]


@pytest.mark.parametrize(
    "program",
    [
        KEY.edit(enableKeyRotation=True),
        KEY.edit(customerMasterKeySpec=UNKNOWN, keyUsage="SIGN_VERIFY", enableKeyRotation=True),
        KEY.edit(customerMasterKeySpec="LATTICE_9", keyUsage="SIGN_VERIFY"),
        [GROUP, KEY.edit(policy=UNKNOWN)],
        [GROUP, KEY, Res("aws:kms/keyPolicy:KeyPolicy", {"keyId": UNKNOWN, "policy": UNKNOWN}, "policy")],
    ],
)
def test_valid(program):
    assert [verdict.message for verdict in preview(program) if verdict.rule.startswith("kms-")] == []


def test_a_dynamic_reference_may_be_any_alias():
    assert messages("kms-alias-malformed", ALIAS.edit(aliasName="alias/{{resolve:ssm:/team}}")) == []


def test_an_edwards_key_only_signs():
    key = NATIVE.edit(keySpec="ECC_NIST_EDWARDS25519", keyUsage="KEY_AGREEMENT")
    [message] = messages("kms-key-usage-mismatch", key)
    assert "Set keyUsage to SIGN_VERIFY," in message


@pytest.mark.parametrize(("kind", "count"), [("SecureString", 1), ("String", 0)])
def test_only_a_secure_parameter_uses_its_key(kind, count):
    parameter = Res("aws:ssm/parameter:Parameter", {"type": kind, "keyId": UNKNOWN}, uses={"keyId": "key"})
    assert len(messages("kms-key-usage-mismatch", [SIGNING, parameter])) == count


@pytest.mark.parametrize(("region", "count"), [("eu-west-1", 1), ("eu-north-1", 0)])
def test_a_key_has_one_replica_in_each_region(region, count):
    program = [KEY.edit(multiRegion=True), WIRED, WIRED.edit(region=region).but(name="second")]
    assert len(messages("two-resources-claim-one-object", program)) == count


@pytest.mark.parametrize(("bypass", "count"), [(False, 1), (True, 0)])
def test_deleting_a_key_policy_restores_the_default_unless_the_check_is_bypassed(bypass, count):
    inputs = {"keyId": ID, "policy": allowing(ACCOUNT).inputs["policy"], "bypassPolicyLockoutSafetyCheck": bypass}
    old = Res("aws:kms/keyPolicy:KeyPolicy", inputs, "old")
    assert len(messages("rename-deletes-live-object", old.but(name="new"), old)) == count


def test_a_parameter_that_is_not_secure_sends_no_key():
    parameter = Res("aws:ssm/parameter:Parameter", {"name": "a", "value": "b", "keyId": WEST + ID})
    counts = [
        len(messages("kms-key-in-other-region", parameter.edit(type=sort))) for sort in ("SecureString", "String")
    ]
    assert counts == [1, 0]
