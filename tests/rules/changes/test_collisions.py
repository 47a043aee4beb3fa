import time

import pytest

from policies.aws.identities import identities
from policies.model.paths import parse_path
from policies.model.run import Flags
from tests.cases import all_records
from tests.support import UNKNOWN, Case, Res, each_case, messages, preview, provider, secret, verdicts
from tests.twins import put

LOSS, FAILS = "rename-deletes-live-object", "rename-collides-with-live-object"
FORCED, TWICE = "forced-replace-deletes-live-object", "two-resources-claim-one-object"

QUEUE = Res("aws:sqs/queue:Queue", {"name": "jobs"}, "old")
RENAMED = QUEUE.but(name="new")
GROUP = Res("aws:cloudwatch/logGroup:LogGroup", {"name": "app"}, "old")
NATIVE = Res("aws-native:sqs:Queue", {"queueName": "jobs"}, "old")
TASKS = QUEUE.edit(name="tasks")
PENDING = QUEUE.but(stored={"delete": True})
TAINTED = QUEUE.but(stored={"taint": True})


def attachment(name, policy):
    inputs = {"role": "worker", "policyArn": f"arn:aws:iam::aws:policy/{policy}"}
    return Res("aws:iam/rolePolicyAttachment:RolePolicyAttachment", inputs, name)


CASES = [
    Case(LOSS, RENAMED, RENAMED.but(aliases=(QUEUE,)), 'the name "old"', deployed=QUEUE),
    Case(LOSS, RENAMED, {"name": "tasks"}, "cannot cross providers", deployed=NATIVE),
    Case(FAILS, GROUP.but(name="new"), GROUP.but(name="new", aliases=(GROUP,)), "will fail", deployed=GROUP),
    Case(FAILS, NATIVE.but(name="new"), NATIVE.but(name="new", aliases=(NATIVE,)), "will fail", deployed=NATIVE),
    Case(FORCED, QUEUE, QUEUE.but(delete_before_replace=True), "deleteBeforeReplace", deployed=TAINTED),
    Case(FORCED, QUEUE.but(replaced=True), QUEUE.but(replaced=True, delete_before_replace=True), "option", QUEUE),
    Case(f"{LOSS}/held-by-unfinished-replace", QUEUE.but(replaced=True), TASKS, "half-way", [TASKS, PENDING]),
    *(
        Case(f"{LOSS}/imported-and-deleted", new, new.but(aliases=(old,), outputs=None), "also held", old)
        for old in (QUEUE, NATIVE)
        for new in [old.but(name="new", outputs={"arn": "arn:aws:sqs:us-east-1:123456789012:jobs"})]
    ),
    Case(LOSS, NATIVE, [NATIVE, NATIVE.but(name="copy")], "retainOnDelete", [NATIVE, NATIVE.but(name="copy")]),
    Case(TWICE, [NATIVE, NATIVE.but(name="new")], {"queueName": "tasks"}, "will fail", blocks=False),
    Case(TWICE, [QUEUE, RENAMED], {"name": "tasks"}, "overwrites", blocks=False),
    Case(TWICE, [GROUP, GROUP.but(name="new")], {"name": "web"}, "second create will fail", blocks=False),
]


@each_case(CASES)
def test_cases(case):
    case.check()


def test_message():
    assert messages(LOSS, RENAMED, QUEUE) == [
        'name: the queue (name "jobs") is also held by "old", which leaves the stack. `pulumi up` will delete it from '
        'AWS, while state goes on saying that it exists. Give "new" an alias with the name "old".'
    ]


def test_every_type_with_an_identity_is_stopped_unless_aliased():
    tokens = sorted(token for record in all_records() for token in record if identities(token))
    assert len(tokens) > 5
    for token in tokens:
        identity, old = identities(token)[0], Res(token, {}, "old")
        for name in identity.inputs:
            put(old.inputs, parse_path(name.removesuffix("?").replace("[]", "[0]")), "thing")
        ours = [v for v in preview(old.but(name="new"), old) if v.rule in (LOSS, FAILS)]
        harmless = identity.survives is True and identity.adopts is True
        assert any(v.blocks for v in ours) == (identity.sure and not harmless), token
        assert not [v for v in preview(old.but(name="new", aliases=(old,)), old) if v.rule in (LOSS, FAILS)], token


def test_a_new_parent_is_a_rename():
    assert verdicts(LOSS, QUEUE.but(parent=Res("my:index:App", {}, "app")), QUEUE)[0].blocks


def test_any_native_type_is_named_by_its_primary_identifier():
    old = Res("aws-native:athena:WorkGroup", {"name": "reports"}, "old")
    assert verdicts(FAILS, old.but(name="new"), old)[0].blocks


@pytest.mark.parametrize(("overwrite", "rule"), [(True, LOSS), (False, FAILS), (None, FAILS)])
def test_a_flag_decides_whether_the_create_adopts(overwrite, rule):
    old = Res("aws:ssm/parameter:Parameter", {"name": "/a", "type": "String", "value": "1"}, "old")
    assert [v.rule for v in preview(old.but(name="new").edit(overwrite=overwrite), old)] == [rule]


@pytest.mark.parametrize(("version", "rule"), [("6.22.0", LOSS), ("7.1.0", FAILS)])
def test_topics_are_adopted_by_old_providers_only(version, rule):
    old = Res("aws:sns/topic:Topic", {"name": "alerts"}, "old", provider=provider(version=version))
    assert [v.rule for v in preview(old.but(name="new"), old)] == [rule]


@pytest.mark.parametrize(
    ("before", "after", "lost"),
    [("AB", "B", ["a0"]), ("ABC", "BC", ["a0", "a1"]), ("AB", "NAB", ["a1", "a2"]), ("AB", "A", []), ("A", "AB", [])],
)
def test_shifted_lists(before, after, lost):
    old, new = ([attachment(f"a{i}", policy) for i, policy in enumerate(side)] for side in (before, after))
    assert [v.urn.split("::")[-1] for v in verdicts(LOSS, new, old)] == lost


def test_a_create_that_waits_for_the_delete_is_safe():
    new = [attachment("a0", "N"), attachment("a1", "A").but(uses={"role": "a0"})]
    assert verdicts(LOSS, new, attachment("a0", "A")) == []


def test_a_removed_duplicate_is_a_loss_even_where_creates_fail():
    assert "retainOnDelete" in messages(LOSS, GROUP, [GROUP, GROUP.but(name="copy")])[0]


def test_an_exclusive_attachment_holds_one_object_for_each_role():
    arn = "arn:aws:iam::aws:policy/A"
    old = Res("aws:iam/policyAttachment:PolicyAttachment", {"roles": ["web", "worker"], "policyArn": arn}, "all")
    assert verdicts(LOSS, attachment("one", "A"), old)[0].blocks


def test_retained_objects_are_not_lost():
    assert preview(RENAMED, QUEUE.but(stored={"retainOnDelete": True})) == []


def test_retain_and_import_is_a_safe_way_to_rename():
    old = GROUP.but(stored={"retainOnDelete": True})
    assert preview(GROUP.but(name="new", outputs={"id": "app"}), old) == []
    assert verdicts(LOSS, GROUP.but(name="new", outputs={"id": "app"}), GROUP)[0].blocks


@pytest.mark.parametrize("flag", ["external", "pendingReplacement"])
def test_what_the_stack_does_not_own_is_not_lost(flag):
    assert preview(RENAMED, QUEUE.but(stored={flag: True})) == []


def role_in(account):
    return provider(account, assumeRoles=f'[{{"roleArn": "arn:aws:iam::{account}:role/deploy"}}]')


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (QUEUE, RENAMED.but(provider=provider("eu", region="eu-west-1"))),
        (QUEUE, RENAMED.edit(region="eu-west-1")),
        (QUEUE.but(provider=role_in("111111111111")), RENAMED.but(provider=role_in("222222222222"))),
        (QUEUE.but(provider=provider("a", profile="a")), RENAMED.but(provider=provider("b", profile="b"))),
    ],
)
def test_another_region_or_account_is_another_object(old, new):
    assert [v.rule for v in preview(new, old)] == ["change-deletes-data"]
    assert preview([old, new]) == []


def test_two_providers_with_different_secret_keys_are_two_accounts():
    one, two = (provider(name, accessKey=secret(f"key-of-{name}")) for name in "ab")
    found = preview([one, RENAMED.but(provider=two)], [QUEUE.but(provider=one), two])
    assert [v.rule for v in found] == ["change-deletes-data"]


def test_iam_has_no_regions():
    moved = attachment("new", "A").but(provider=provider("eu", region="eu-west-1"))
    assert verdicts(LOSS, moved, attachment("old", "A"))[0].blocks


def test_an_account_that_cannot_be_confirmed_gives_advice():
    (verdict,) = verdicts(LOSS, RENAMED.but(provider=provider("named", profile="prod")), QUEUE)
    assert not verdict.blocks


def test_an_unknown_owner_is_followed_through_dependencies():
    queue = NATIVE.but(name="queue", outputs={"queueUrl": "https://q/jobs"})
    old = Res("aws:sqs/queuePolicy:QueuePolicy", {"queueUrl": "https://q/jobs"}, "old", uses={"queueUrl": "queue"})
    edited = queue.but(outputs={"queueUrl": UNKNOWN}).edit(visibilityTimeout=60)
    new = old.but(name="new").edit(queueUrl=UNKNOWN)
    assert verdicts(LOSS, [edited, new], [queue, old])[0].blocks
    assert verdicts(LOSS, [edited.edit(queueName="other"), new], [queue, old]) == []


def test_a_secret_name_is_compared_and_not_shown():
    (message,) = messages(LOSS, RENAMED.edit(name=secret("jobs")), QUEUE)
    assert "jobs" not in message


@pytest.mark.parametrize(
    ("flags", "count"),
    [
        (Flags(targets=[RENAMED.urn]), 0),
        (Flags(targets=[RENAMED.urn, QUEUE.urn]), 1),
        (Flags(targets=["**Queue**"]), 1),
        (Flags(excludes=[QUEUE.urn]), 0),
        (Flags(refresh=True), 1),
        (Flags(command="destroy"), 0),
        (Flags(command="import"), 0),
    ],
)
def test_flags(flags, count):
    assert [v.blocks for v in preview(RENAMED, QUEUE, flags=flags)] == [True] * count


def test_a_forced_replace_of_an_auto_named_resource_makes_a_new_object():
    flags = Flags(replaces=[QUEUE.urn])
    assert verdicts(FORCED, QUEUE, QUEUE, flags=flags)[0].blocks
    auto = QUEUE.edit(name="old-1a2b3c4")
    assert verdicts(FORCED, auto, auto, flags=flags) == []


class TestAnUpdateWithNoPreview:
    def test_the_loss_is_reported_once_and_before_the_create(self):
        (verdict,) = preview(RENAMED, QUEUE, update=True)
        assert verdict.blocks
        assert "has not registered so far" in verdict.problem

    def test_a_duplicate_after_its_twin_does_not_block(self):
        assert [(v.rule, v.blocks) for v in preview([QUEUE, RENAMED], QUEUE, update=True)] == [(TWICE, False)]

    def test_a_duplicate_before_its_twin_passes_if_a_preview_has(self):
        found = preview([RENAMED, QUEUE], QUEUE, update=True, flags=Flags("up", previewed=True))
        assert [(v.rule, v.blocks) for v in found] == [(TWICE, False)]

    def test_deployed_duplicates_do_not_block(self):
        assert not any(v.blocks for v in preview([RENAMED, QUEUE], [QUEUE, RENAMED], update=True))

    def test_a_removed_duplicate_is_reported_afterwards(self):
        assert "has deleted it" in messages(LOSS, QUEUE, [QUEUE, RENAMED], update=True)[0]


def test_time_is_linear():
    def seconds(size):
        old = [QUEUE.but(name=f"old{i}").edit(name=f"q{i}") for i in range(size)]
        started = time.process_time()
        assert len(verdicts(LOSS, [queue.but(name="n" + queue.name) for queue in old], old)) == size
        return time.process_time() - started

    seconds(10)
    assert seconds(3200) < 24 * seconds(400)


@pytest.mark.parametrize(("skip", "blocks"), [(True, False), (False, True)])
def test_skip_destroy_keeps_the_object(skip, blocks):
    token = "aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock"
    old = Res(token, {"bucket": "shop-assets", "skipDestroy": skip}, "old")
    assert any(verdict.blocks for verdict in preview(old.but(name="new"), old)) == blocks


@pytest.mark.parametrize(("arn", "blocks"), [("arn:aws:sns:us-east-1:123456789012:alerts", False), (UNKNOWN, True)])
def test_a_retained_object_may_be_imported_into_aws_native(arn, blocks):
    old = Res("aws:sns/topic:Topic", {"name": "alerts"}, "old", stored={"retainOnDelete": True})
    new = Res("aws-native:sns:Topic", {"topicName": "alerts"}, "new", outputs={"topicName": "alerts", "topicArn": arn})
    assert any(verdict.blocks for verdict in preview(new, old)) == blocks


@pytest.mark.parametrize(
    ("old", "name"),
    [
        (QUEUE.but(id="https://sqs.us-east-1.amazonaws.com/123456789012/jobs"), "jobs"),
        (GROUP.but(id="/shop/app"), "/shop/app"),
        (Res("aws:sns/topic:Topic", {}, "old", id="arn:aws:sns:us-east-1:123456789012:alerts"), "alerts"),
        (Res("aws:ecs/cluster:Cluster", {}, "old", id="arn:aws:ecs:us-east-1:123456789012:cluster/main"), "main"),
    ],
)
def test_an_encrypted_name_is_found_in_the_stored_id(old, name):
    old = old.edit(name=secret(name))
    (verdict,) = [v for v in preview(old.but(name="new"), old) if v.rule in (LOSS, FAILS)]
    assert verdict.blocks and name not in verdict.message
    assert not [v for v in preview(old.but(name="new").edit(name=secret("app")), old) if v.rule in (LOSS, FAILS)]


def test_a_rename_with_a_new_profile_is_advice():
    old, new = (provider(profile=name) for name in ("dev", "ci"))
    assert [v.blocks for v in verdicts(LOSS, RENAMED.but(provider=new), QUEUE.but(provider=old))] == [False]


def test_a_move_within_a_parent_that_keeps_its_id_may_be_a_state_migration():
    app = Res("my:index:App", {}, "app")
    (verdict,) = verdicts(LOSS, RENAMED.but(parent=app, outputs={"id": "jobs"}), QUEUE.but(parent=app))
    assert not verdict.blocks and "state migration" in verdict.message
    assert verdicts(LOSS, RENAMED.but(parent=app), QUEUE.but(parent=app))[0].blocks


@pytest.mark.parametrize(("glob", "blocks"), [("*::old", True), ("**::old", False), ("urn:pulumi:dev::*::**", False)])
def test_a_star_in_a_flag_stops_at_a_colon(glob, blocks):
    assert any(v.blocks for v in verdicts(LOSS, RENAMED, QUEUE, flags=Flags(excludes=[glob]))) == blocks
    assert any(v.blocks for v in verdicts(FORCED, QUEUE, QUEUE, flags=Flags(replaces=[glob]))) != blocks


def test_an_import_of_what_has_no_name_is_known_by_its_id():
    key = Res("aws:kms/key:Key", {"description": "data"}, "old", id="1234")
    assert [(v.rule, v.blocks) for v in preview(key.but(name="new", outputs={"id": "1234"}), key)] == [(LOSS, True)]
    assert verdicts(LOSS, key.but(name="new", outputs={"id": "5678"}), key) == []


def test_an_import_is_known_by_its_id_where_no_input_names_the_object():
    old = Res("aws:ec2/vpc:Vpc", {"cidrBlock": "10.0.0.0/16"}, "old", id="vpc-1")
    assert [v.blocks for v in verdicts(LOSS, old.but(name="new", outputs={"id": "vpc-1"}), old)] == [True]
    assert verdicts(LOSS, old.but(name="new", outputs={"id": "vpc-2"}), old) == []


@pytest.mark.parametrize(("account", "blocks"), [("111111111111", [True]), ("222222222222", [])])
def test_stored_arns_show_that_two_profiles_lead_to_one_account(account, blocks):
    one, other = provider("one", profile="a"), provider("other", profile="b")
    old = QUEUE.but(provider=one, outputs={"arn": "arn:aws:sqs:us-east-1:111111111111:jobs"})
    topic = Res("aws:sns/topic:Topic", {}, provider=other, outputs={"arn": f"arn:aws:sns:us-east-1:{account}:t"})
    program = [RENAMED.but(provider=other), topic.but(outputs=None), one]
    assert [verdict.blocks for verdict in verdicts(LOSS, program, [old, topic])] == blocks
