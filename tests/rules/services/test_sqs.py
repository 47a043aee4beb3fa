import json

import pytest

from tests.rules.services.receivers import queue_policy
from tests.support import UNKNOWN, Case, Res, each_case, messages, preview, verdicts

QUEUE = Res("aws:sqs/queue:Queue", {"name": "orders"})
NATIVE = Res("aws-native:sqs:Queue", {"queueName": "orders"})
FIFO = NATIVE.edit(queueName="orders.fifo", fifoQueue=True)
ARN = "arn:aws:sqs:us-east-1:123456789012:dead"
DEAD = QUEUE.edit(name="dead").but(name="dead")


def redrive(arn=ARN, count=3):
    return json.dumps({"deadLetterTargetArn": arn, "maxReceiveCount": count})


WIRED = FIFO.edit(redrivePolicy={"deadLetterTargetArn": UNKNOWN, "maxReceiveCount": 3}).but(
    uses={"redrivePolicy": "dead"}
)
SEPARATE = Res("aws:sqs/redrivePolicy:RedrivePolicy", {"queueUrl": "https://sqs/1/a.fifo", "redrivePolicy": redrive()})


def allowing(count):
    sources = [f"{ARN}{number}" for number in range(count)]
    return QUEUE.edit(redriveAllowPolicy=json.dumps({"redrivePermission": "byQueue", "sourceQueueArns": sources}))


CASES = [
    Case(
        "sqs-queue-name-invalid", FIFO.edit(queueName="orders"), {"queueName": "orders.fifo"}, "does not end in .fifo"
    ),
    Case("sqs-setting-out-of-range", NATIVE.edit(delaySeconds=901), {"delaySeconds": 900}, "0 to 900"),
    Case(
        "sqs-two-kinds-of-encryption",
        NATIVE.edit(sqsManagedSseEnabled=True, kmsMasterKeyId="alias/a"),
        {"sqsManagedSseEnabled": False},
        "kmsMasterKeyId",
    ),
    Case(
        "sqs-fifo-setting-on-standard-queue",
        QUEUE.edit(deduplicationScope="queue"),
        {"deduplicationScope": None},
        "fifoQueue",
    ),
    Case(
        "sqs-fifo-setting-on-standard-queue",
        NATIVE.edit(contentBasedDeduplication=True),
        FIFO.edit(contentBasedDeduplication=True),
        "fifoQueue",
    ),
    Case(
        "sqs-group-throughput-without-group-deduplication",
        FIFO.edit(fifoThroughputLimit="perMessageGroupId"),
        {"deduplicationScope": "messageGroup"},
        "deduplicationScope",
    ),
    Case(
        "sqs-redrive-policy-invalid",
        QUEUE.edit(redrivePolicy=redrive("dead")),
        {"redrivePolicy": redrive()},
        "not the ARN",
    ),
    Case(
        "sqs-redrive-policy-invalid",
        NATIVE.edit(redriveAllowPolicy={"redrivePermission": "allowAll", "sourceQueueArns": [ARN]}),
        {"redriveAllowPolicy.redrivePermission": "byQueue"},
        "byQueue",
    ),
    Case(
        "sqs-dead-letter-queue-unsuitable",
        [WIRED, DEAD],
        [WIRED, DEAD.edit(name="dead.fifo", fifoQueue=True)],
        "standard queue",
    ),
    Case("sqs-dead-letter-queue-unsuitable", SEPARATE, {"redrivePolicy": redrive(ARN + ".fifo")}, "standard queue"),
    Case(
        "sqs-arn-given-for-url", SEPARATE.edit(queueUrl=ARN), {"queueUrl": "https://sqs/1/a"}, "is an ARN", blocks=False
    ),
    Case(
        "sqs-arn-given-for-url",
        Res("aws-native:sqs:QueueInlinePolicy", {"queue": ARN, "policyDocument": UNKNOWN}),
        {"queue": "https://sqs.us-east-1.amazonaws.com/123456789012/dead"},
        "is an ARN",
        blocks=False,
    ),
    Case(
        "sqs-dead-letter-queue-unsuitable/other-region",
        QUEUE.edit(redrivePolicy=redrive(ARN.replace("us-east-1", "eu-west-1"))),
        {"redrivePolicy": redrive()},
        "eu-west-1",
        blocks=False,
    ),
    Case("sqs-queue-name-invalid/character-refused", NATIVE.edit(queueName="a.b"), NATIVE, "a character"),
    Case("sqs-queue-name-invalid/fifo-suffix-unwanted", FIFO.edit(fifoQueue=None), FIFO, "ends in .fifo"),
    Case("sqs-queue-name-invalid/too-long", NATIVE.edit(queueName="a" * 81), {"queueName": "a" * 80}, "81"),
    Case(
        "sqs-redrive-policy-invalid/count-out-of-range",
        QUEUE.edit(redrivePolicy=redrive(count=0)),
        {"redrivePolicy": redrive(count=1)},
        "between 1",
        blocks=False,
    ),
    Case(
        "sqs-redrive-policy-invalid/target-missing",
        QUEUE.edit(redrivePolicy='{"maxReceiveCount": 3}'),
        {"redrivePolicy": redrive()},
        "missing",
    ),
    Case("sqs-redrive-policy-invalid/sources-missing", allowing(0), allowing(1), "no queue", blocks=False),
    Case("sqs-redrive-policy-invalid/too-many-sources", allowing(11), allowing(10), "11 queues"),
    Case(
        "sqs-dead-letter-queue-unsuitable/refuses-sources",
        [
            DEAD.edit(redriveAllowPolicy='{"redrivePermission": "denyAll"}'),
            QUEUE.edit(redrivePolicy=UNKNOWN).but(uses={"redrivePolicy": "dead"}),
        ],
        {"redriveAllowPolicy": '{"redrivePermission": "allowAll"}'},
        "denyAll",
    ),
    Case(
        "sqs-fifo-setting-on-standard-queue/fifo-set-to-false",
        Res("aws-native:sqs:Queue", {"queueName": "orders", "fifoQueue": False}),
        {"fifoQueue": None},
        "Leave fifoQueue out",
        blocks=False,
    ),
    Case(
        "sqs-fifo-setting-on-standard-queue/deduplication-set-to-false",
        Res("aws-native:sqs:Queue", {"queueName": "orders", "contentBasedDeduplication": False}),
        {"queueName": "orders.fifo", "fifoQueue": True},
        "Leave contentBasedDeduplication out",
        blocks=False,
    ),
]


VERSIONED = queue_policy("sns").but(uses={})
UNVERSIONED = VERSIONED.edit(policy=json.dumps({"Statement": json.loads(VERSIONED.inputs["policy"])["Statement"]}))
CASES += [
    Case("sqs-policy-never-confirmed/policy-without-version", UNVERSIONED, VERSIONED, "time out", blocks=False),
    Case(
        "sqs-policy-never-confirmed/sources-null",
        Res("aws:sqs/queue:Queue", {"redriveAllowPolicy": '{"redrivePermission": "denyAll", "sourceQueueArns": null}'}),
        {"redriveAllowPolicy": '{"redrivePermission": "denyAll"}'},
        "null",
        blocks=False,
    ),
]


@each_case(CASES)
def test_cases(case):
    case.check()


@pytest.mark.parametrize(
    ("rule", "queue", "count"),
    [
        ("sqs-queue-name-invalid", NATIVE.edit(queueName="q" * 80), 0),
        ("sqs-queue-name-invalid", NATIVE.edit(queueName="q" * 81), 1),
        ("sqs-queue-name-invalid", NATIVE.edit(queueName="a.b"), 1),
        ("sqs-queue-name-invalid", FIFO.edit(fifoQueue=None), 1),
        ("sqs-queue-name-invalid", FIFO.edit(fifoQueue=UNKNOWN), 0),
        ("sqs-setting-out-of-range", NATIVE.edit(messageRetentionPeriod=60, maximumMessageSize=1_048_576), 0),
        ("sqs-setting-out-of-range", NATIVE.edit(messageRetentionPeriod=59, maximumMessageSize=1_048_577), 2),
        ("sqs-redrive-policy-invalid", QUEUE.edit(redrivePolicy=redrive(count="1000")), 0),
        ("sqs-redrive-policy-invalid", QUEUE.edit(redrivePolicy=redrive(count=1001)), 1),
        ("sqs-redrive-policy-invalid", QUEUE.edit(redrivePolicy=redrive(count=0)), 1),
        ("sqs-redrive-policy-invalid", QUEUE.edit(redrivePolicy="{}"), 0),
        (
            "sqs-redrive-policy-invalid",
            NATIVE.edit(redriveAllowPolicy={"redrivePermission": "byQueue", "sourceQueueArns": [ARN] * 10}),
            0,
        ),
        (
            "sqs-redrive-policy-invalid",
            NATIVE.edit(redriveAllowPolicy={"redrivePermission": "byQueue", "sourceQueueArns": [ARN] * 11}),
            1,
        ),
        ("sqs-dead-letter-queue-unsuitable", QUEUE.edit(redrivePolicy=redrive(ARN.replace("us-east", "eu-west"))), 1),
        ("sqs-dead-letter-queue-unsuitable", WIRED.but(uses={}), 0),
    ],
)
def test_bounds(rule, queue, count):
    assert len(messages(rule, queue)) == count


def test_message():
    assert messages("sqs-dead-letter-queue-unsuitable", [WIRED.edit(redrivePolicy=UNKNOWN), DEAD]) == [
        "redrivePolicy: a FIFO queue has a standard queue as its deadLetterTargetArn. "
        "AWS will reject this. Give both queues the same fifoQueue."
    ]


@pytest.mark.parametrize(("scope", "count"), [("messageGroup", 0), ("queue", 1)])
def test_a_deployed_queue_keeps_its_scope(scope, count):
    queue = QUEUE.edit(name="orders.fifo", fifoQueue=True)
    program, deployed = (
        queue.edit(fifoThroughputLimit="perMessageGroupId"),
        queue.but(outputs={"deduplicationScope": scope}),
    )
    assert len(messages("sqs-group-throughput-without-group-deduplication", program, deployed)) == count


def test_a_standard_queue_is_told_once_about_its_throughput():
    found = preview(QUEUE.edit(fifoThroughputLimit="perMessageGroupId"))
    assert [verdict.rule for verdict in found] == ["sqs-fifo-setting-on-standard-queue"]


@pytest.mark.parametrize("queue", [FIFO, QUEUE.edit(name="orders.fifo", fifoQueue=True)])
def test_without_state_the_kept_scope_is_not_known(queue):
    fast = queue.edit(fifoThroughputLimit="perMessageGroupId").but(outputs={"arn": "arn:aws:sqs:::jobs"})
    assert messages("sqs-group-throughput-without-group-deduplication", fast, None) == []


def test_names_and_arns_may_be_dynamic_references():
    queue = NATIVE.edit(queueName="{{resolve:ssm:name}}", redrivePolicy=redrive("{{resolve:ssm:dead}}"))
    assert [verdict.message for verdict in preview(queue) if verdict.blocks] == []


def test_an_allow_policy_that_is_managed_elsewhere_does_not_block():
    dead = DEAD.edit(redriveAllowPolicy='{"redrivePermission": "denyAll"}').but(ignore_changes=["redriveAllowPolicy"])
    source = QUEUE.edit(redrivePolicy=UNKNOWN).but(uses={"redrivePolicy": "dead"})
    found = verdicts("sqs-dead-letter-queue-unsuitable/refuses-sources", [dead, source], dead)
    assert [verdict.blocks for verdict in found] == [False]
