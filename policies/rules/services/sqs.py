"""SQS queues and their dead-letter settings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...aws.arn import arn_of
from ...aws.services.sqs import QUEUE, QUEUE_POLICY, REDRIVE_ALLOW_POLICY, REDRIVE_POLICY
from ...model import CREATES, UPDATES, Finding, Kind, Level, Outcome, Resource, Stack, Value, graph_rule, rule
from ...model.conditions import given, off, on
from ...model.rows import combination
from ..common.destinations import is_fifo, region_faults
from ..common.fifo import NAME_CHECKS, fifo_only_faults, name_faults
from ..common.links import called
from ..common.stringified import stands_in

CREATE_QUEUE: Final = "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/APIReference/API_CreateQueue.html"

REDRIVING: Final = Kind(QUEUE, REDRIVE_POLICY)
QUEUE_URL_USER: Final = Kind(QUEUE_POLICY, REDRIVE_POLICY, REDRIVE_ALLOW_POLICY)

MAX_NAME_LENGTH: Final = 80
MAX_RECEIVE_COUNT: Final = 1000
MAX_SOURCE_QUEUES: Final = 10
RANGES: Final = {
    "delaySeconds": (0, 900),
    "maximumMessageSize": (1024, 1_048_576),
    "messageRetentionPeriod": (60, 1_209_600),
    "receiveMessageWaitTimeSeconds": (0, 20),
    "visibilityTimeout": (0, 43_200),
    "kmsDataKeyReusePeriodSeconds": (60, 86_400),
}

RULES: Final = (
    combination(
        "sqs-two-kinds-of-encryption",
        QUEUE.native,
        "A queue asks for both a KMS key and the encryption that SQS manages.",
        when=[on("sqsManagedSseEnabled"), given("kmsMasterKeyId")],
        path="sqsManagedSseEnabled",
        problem="it is on beside <kmsMasterKeyId>, and a queue takes one kind of encryption",
        fix="Remove <sqsManagedSseEnabled> or <kmsMasterKeyId>",
        source=CREATE_QUEUE,
        checked="2026-12-25",
    ),
    combination(
        "sqs-fifo-setting-on-standard-queue/fifo-set-to-false",
        QUEUE.native,
        "A standard queue has <fifoQueue> as false, which SQS calls an unknown attribute.",
        when=[lambda at: at("fifoQueue").flag() is False],
        on=CREATES,
        path="fifoQueue",
        problem="it is false, and a standard queue does not take it at all",
        fix="Leave <fifoQueue> out",
        source="https://github.com/aws/aws-cdk/pull/31922",
        checked="2026-12-31",
        level=Level.ADVISE,
    ),
    combination(
        "sqs-fifo-setting-on-standard-queue/deduplication-set-to-false",
        QUEUE.native,
        "A standard queue has <contentBasedDeduplication> as false, which SQS calls an unknown attribute.",
        when=[lambda at: at("contentBasedDeduplication").flag() is False, off("fifoQueue")],
        on=CREATES,
        path="contentBasedDeduplication",
        problem="it is false, and a standard queue does not take it at all",
        fix="Leave <contentBasedDeduplication> out",
        source="https://github.com/localstack/localstack/tree/main/tests/aws/services/sqs",
        checked="2026-12-31",
        level=Level.ADVISE,
    ),
)


@rule(
    "sqs-queue-name-invalid",
    Outcome.REJECTED,
    types=QUEUE.native,
    source=CREATE_QUEUE,
    checked="2026-12-25",
    checks=NAME_CHECKS,
)
def sqs_queue_name_invalid(queue: Resource) -> Iterator[Finding]:
    """A queue's name is too long, has a character that SQS refuses, or disagrees with `fifoQueue`.

    Use up to 80 letters, digits, hyphens and underscores, and end the name in `.fifo` exactly when the queue is FIFO.
    """
    yield from name_faults(queue["queueName"], queue["fifoQueue"], MAX_NAME_LENGTH, "SQS")


@rule("sqs-setting-out-of-range", Outcome.REJECTED, types=QUEUE.native, source=CREATE_QUEUE, checked="2026-12-25")
def sqs_setting_out_of_range(queue: Resource) -> Iterator[Finding]:
    """A queue's delay, message size, retention, wait or timeout is outside the range that SQS takes.

    Choose a value within the range. Times are in seconds, and sizes in bytes.
    """
    for name, (low, high) in RANGES.items():
        number = queue.number(name)
        if number is not None and not low <= number <= high:
            yield Finding(queue[name], f"{number} is outside {low} to {high}", f"Use {low if number < low else high}")


@rule("sqs-fifo-setting-on-standard-queue", Outcome.REJECTED, types=QUEUE, source=CREATE_QUEUE, checked="2026-12-25")
def sqs_fifo_setting_on_standard_queue(queue: Resource) -> Iterator[Finding]:
    """A standard queue has a setting that only FIFO queues take.

    Remove the setting, or set `fifoQueue` and end the name in `.fifo`.
    """
    settings = [queue[name] for name in ("deduplicationScope", "fifoThroughputLimit") if queue[name].given]
    if queue.native and queue.flag("contentBasedDeduplication"):
        settings.append(queue["contentBasedDeduplication"])
    yield from fifo_only_faults(settings, queue["fifoQueue"], "queues")


@rule(
    "sqs-group-throughput-without-group-deduplication",
    Outcome.REJECTED,
    types=QUEUE,
    source=CREATE_QUEUE,
    checked="2026-12-25",
)
def sqs_group_throughput_without_group_deduplication(queue: Resource) -> Iterator[Finding]:
    """A FIFO queue counts its throughput per message group, but removes duplicates across the whole queue.

    Set `deduplicationScope` to `messageGroup`.
    """
    limit, scope = queue["fifoThroughputLimit"], queue["deduplicationScope"]
    if limit.text() != "perMessageGroupId" or not queue.flag("fifoQueue"):
        return
    # A deployed queue keeps the scope that it has when the program names none.
    kept = queue.actual("deduplicationScope") if scope.blank and not queue.step.creates else scope
    if kept.blank or kept.text() == "queue":
        problem = f"perMessageGroupId needs deduplicationScope to be messageGroup, and it is {scope}"
        yield Finding(limit, problem, "Set deduplicationScope to messageGroup")


@rule(
    "sqs-redrive-policy-invalid",
    Outcome.REJECTED,
    types=(*REDRIVING, *REDRIVE_ALLOW_POLICY),
    source=CREATE_QUEUE,
    checked="2026-12-25",
    checks=(
        "target-missing",
        "target-not-a-queue",
        "count-out-of-range",
        "too-many-sources",
        "sources-unused",
        "sources-missing",
    ),
)
def sqs_redrive_policy_invalid(queue: Resource) -> Iterator[Finding]:
    """A redrive policy, or the policy that says which queues may redrive, lacks a key or has a value that SQS refuses.

    Give `deadLetterTargetArn` a queue's ARN and `maxReceiveCount` 1 to 1,000. List up to ten `sourceQueueArns`, and
    only with `byQueue`.
    """
    policy, allowed = queue["redrivePolicy"].json(), queue["redriveAllowPolicy"].json()
    if policy.is_map and policy.given:
        target, count = policy["deadLetterTargetArn"], policy["maxReceiveCount"]
        if target.absent:
            yield Finding(target, "it is missing", "Add it, spelt with this case", check="target-missing")
        elif (text := target.text()) and not ((arn := arn_of(target)) and arn.service == "sqs") and not stands_in(text):
            yield Finding(
                target,
                f"{target} is not the ARN of a queue",
                "Use the queue's arn, not its URL or name",
                check="target-not-a-queue",
            )
        number = count.number()
        if count.absent or (number is not None and not 1 <= number <= MAX_RECEIVE_COUNT):
            yield Finding(
                count,
                f"it is {count}",
                f"Set it to between 1 and {MAX_RECEIVE_COUNT}",
                advice=True,
                check="count-out-of-range",
            )
    if allowed.is_map and allowed.given:
        yield from _allow_policy_faults(allowed["redrivePermission"], allowed["sourceQueueArns"])


def _allow_policy_faults(permission: Value, sources: Value) -> Iterator[Finding]:
    mode, count = permission.text("allowAll"), sources.count() or 0
    if count > MAX_SOURCE_QUEUES:
        yield Finding(
            sources,
            f"it lists {count} queues, over the limit of {MAX_SOURCE_QUEUES}",
            "Use allowAll",
            check="too-many-sources",
        )
    elif count and mode in ("allowAll", "denyAll"):
        yield Finding(
            sources,
            f"it is set while redrivePermission is {mode}",
            "Set redrivePermission to byQueue",
            check="sources-unused",
        )
    elif mode == "byQueue" and sources.blank:
        yield Finding(
            sources,
            "redrivePermission is byQueue, and no queue is listed",
            "List one",
            advice=True,
            check="sources-missing",
        )


@graph_rule(
    "sqs-dead-letter-queue-unsuitable",
    Outcome.REJECTED,
    types=REDRIVING,
    source=CREATE_QUEUE,
    checked="2026-12-25",
    checks=("other-type", "other-region"),
)
def sqs_dead_letter_queue_unsuitable(queue: Resource, stack: Stack) -> Iterator[Finding]:
    """A queue and its dead-letter queue are not both FIFO or both standard, or are in different regions.

    Give the queue a dead-letter queue of its own type, in its own region.
    """
    policy = queue["redrivePolicy"]
    if policy.blank:
        return
    target = policy.json()["deadLetterTargetArn"]
    if target.unknown:
        target = policy.holding(target.raw)
    own = queue.flag("fifoQueue", False) if queue.type in QUEUE else _url_is_fifo(queue, stack)
    other = is_fifo(stack, queue, target, QUEUE)
    if own is not None and other is not None and own != other:
        sorts = ("FIFO", "standard") if own else ("standard", "FIFO")
        problem = "a {} queue has a {} queue as its deadLetterTargetArn".format(*sorts)
        yield Finding(policy, problem, "Give both queues the same fifoQueue", check="other-type")
    for finding in region_faults(stack, queue, target, QUEUE, "queue in deadLetterTargetArn", check="other-region"):
        yield finding._replace(path=policy, advice=True)


def _url_is_fifo(policy: Resource, stack: Stack) -> bool | None:
    url = policy.text("queueUrl")
    return url.endswith(".fifo") if url else is_fifo(stack, policy, policy["queueUrl"], QUEUE)


@rule(
    "sqs-arn-given-for-url",
    Outcome.REJECTED,
    types=QUEUE_URL_USER,
    level=Level.ADVISE,
    source="https://github.com/badmintoncryer/cdk-preflight/blob/main/docs/rules.md",
    checked="2026-12-25",
)
def sqs_arn_given_for_url(policy: Resource) -> Iterator[Finding]:
    """A queue's policy names the queue by its ARN, where SQS wants its URL.

    Use the queue's `url`, or `queueUrl` with aws-native.
    """
    for url in QUEUE_URL_USER.each(policy, "queueUrl"):
        if arn_of(url):
            yield Finding(url, f"{url} is an ARN", "Use the queue's URL")


@graph_rule(
    "sqs-dead-letter-queue-unsuitable/refuses-sources",
    Outcome.REJECTED,
    types=REDRIVING,
    source=CREATE_QUEUE,
    checked="2026-12-29",
)
def sqs_dead_letter_queue_refuses_sources(queue: Resource, stack: Stack) -> Iterator[Finding]:
    """A queue's dead-letter queue lets no queue redrive to it.

    Set the dead-letter queue's `redrivePermission` to `allowAll`, or to `byQueue` with this queue.
    """
    policy = queue["redrivePolicy"]
    dead = None if policy.blank else stack.target(queue, policy.json()["deadLetterTargetArn"], QUEUE)
    if dead is not None and dead["redriveAllowPolicy"].json()["redrivePermission"].text() == "denyAll":
        problem = f"the redrivePermission of {called(dead)} is denyAll"
        doubt = not queue.step.creates or dead.managed_elsewhere("redriveAllowPolicy")
        yield Finding(policy, problem, "Set that to allowAll or byQueue", advice=doubt)


@rule(
    "sqs-policy-never-confirmed",
    Outcome.REJECTED,
    types=Kind(QUEUE, QUEUE_URL_USER).classic,
    on=CREATES | UPDATES,
    level=Level.ADVISE,
    checks=("policy-without-version", "sources-null"),
    source="https://github.com/pulumi/pulumi-aws/issues/3083",
    checked="2026-12-31",
)
def sqs_never_confirmed(queue: Resource) -> Iterator[Finding]:
    """A queue's policy has no `Version`, or its redrive allow policy has a null list of sources.

    SQS stores such a document in another form, and pulumi-aws waits in vain for the two to be equal. The second is
    reported in https://github.com/hashicorp/terraform-provider-aws/issues/42453.

    Set `Version` to 2012-10-17, and leave out what is null.
    """
    effect = "The provider will wait for SQS to return the same document, and time out"
    policy, allowed = queue["policy"].json(), queue["redriveAllowPolicy"].json()
    # Published examples create a queue together with such a policy.
    if policy["Statement"].given and policy["Version"].absent and not (queue.type in QUEUE and queue.step.creates):
        yield Finding(
            policy["Version"], "it is missing", 'Set it to "2012-10-17"', effect=effect, check="policy-without-version"
        )
    if (sources := allowed.entries().get("sourceQueueArns")) is not None and sources.absent:
        yield Finding(sources, "it is null", "Leave it out", effect=effect, check="sources-null")
