"""Limits on tags that hold across services, judged together with the provider's default tags."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple

from ...aws.facts import Tagging
from ...aws.record import facts_of, record_of
from ...model import Finding, Outcome, Resource, Value, quote, rule
from ...model.raw import Raw
from ...model.urn import ANY_AWS
from ...tables.lifecycle import lifecycle
from ...tables.store import service_of
from ..common.stringified import stands_in

IAM_TAG: Final = "https://docs.aws.amazon.com/IAM/latest/UserGuide/id_tags.html"
ECS_TAG: Final = "https://docs.aws.amazon.com/AmazonECS/latest/APIReference/API_Tag.html"

MAX_TAGS: Final = 50
MAX_OBJECT_TAGS: Final = 10
MAX_KEY: Final = 128
MAX_VALUE: Final = 256
PUNCTUATION: Final = "_.:/=+-@"

# By service, in aws-native's spelling: True where its API text or model states the limit, False where only its
# errors or the general guide do. A service that is missing is not judged.
_COMMON: Final = ("s3", "ec2", "lambda", "rds", "dynamodb", "kms", "secretsmanager", "efs", "elasticache", "ecr")
FIFTY_TAGS: Final = dict.fromkeys((*_COMMON, "elasticloadbalancingv2", "cloudfront", "stepfunctions"), False)
FIFTY_TAGS.update(dict.fromkeys(("iam", "ecs", "eks", "logs", "certificatemanager", "glue", "sagemaker"), True))
STRICT_CHARACTERS: Final = dict.fromkeys(("dynamodb", "kms", "secretsmanager", "sqs", "elasticache", "ecr"), False)
STRICT_CHARACTERS.update(
    dict.fromkeys(
        (
            *("iam", "s3", "lambda", "ecs", "rds", "ssm", "logs", "efs", "cloudfront", "stepfunctions", "wafv2"),
            *("elasticloadbalancingv2", "certificatemanager", "sagemaker", "organizations", "sso"),
        ),
        True,
    )
)
USUAL_LENGTHS: Final = {*FIFTY_TAGS, *STRICT_CHARACTERS, "sns", "events", "cloudwatch", "route53", "kinesis"}

_SERVICE_NAMES: Final = {
    "lb": "elasticloadbalancingv2",
    "alb": "elasticloadbalancingv2",
    "acm": "certificatemanager",
    "sfn": "stepfunctions",
    "ssoadmin": "sso",
    "ebs": "ec2",
}


_USUAL: Final = Tagging()


class Tag(NamedTuple):
    key: str
    key_at: Value
    value: Value
    default: bool = False

    @property
    def called(self) -> str:
        return quote(self.key) + (" in the provider's defaultTags" if self.default else "")


def _service(token: str) -> str:
    name = service_of(token)
    return "logs" if token.startswith("aws:cloudwatch/log") else _SERVICE_NAMES.get(name, name)


def _tagging(resource: Resource) -> Tagging:
    return next(iter(facts_of(resource.type, Tagging)), _USUAL)


@cache
def _input(token: str) -> tuple[str | None, bool]:
    """The input that holds its own tags, and whether it takes default tags though its inputs may not show it."""
    record, known = record_of(token), lifecycle(token) if token.startswith("aws:") else None
    if known is not None and any(path.startswith("tags.") or path == "tags" for path in known.replace_paths):
        return None, False  # Here `tags` selects other resources.
    return (record and record.path_in(token, "tags")) or "tags", known is not None and "tags" in known.in_place


def _own(resource: Resource) -> Value:
    return resource[_input(resource.type)[0] or "tags"]


def _defaults(resource: Resource) -> Value:
    own = _own(resource).raw
    taggable = type(own) is dict or _input(resource.type)[1] or resource["tagsAll"].raw or (own and resource.native)
    overridden = _tagging(resource).s3_object and resource["overrideProvider"].raw
    return resource.setting("defaultTags")["tags"] if taggable and not overridden else Value(None)


@lru_cache(maxsize=1024)
def _is_ordinary(key: str, value: str) -> bool:
    plain = re.fullmatch(r"[\w .:/=+@-]*", key + value, re.ASCII)
    return bool(plain) and 0 < len(key) <= MAX_KEY and len(value) <= MAX_VALUE and key[:4].lower() != "aws:"


@lru_cache(maxsize=4)
def _needs_a_look(resource: Resource) -> bool:
    """A quick test, on the raw data, that lets the usual resource skip all the rules here."""
    pairs: list[tuple[Raw, Raw]] = []
    for raw in (_own(resource).raw, _defaults(resource).raw):
        if type(raw) is dict:
            pairs += raw.items()
        elif type(raw) is list:
            pairs += [(tag.get("key"), tag.get("value")) if type(tag) is dict else (None, None) for tag in raw]
    if not pairs or _input(resource.type)[0] is None:
        return False
    ordinary = all(type(key) is str and type(value) is str and _is_ordinary(key, value) for key, value in pairs)
    if not ordinary or len(pairs) > (MAX_OBJECT_TAGS if _tagging(resource).s3_object else MAX_TAGS):
        return True
    return len({key.lower() for key, _ in pairs}) < len(pairs)


def _tags(resource: Resource) -> Sequence[Tag]:
    """The tags that will be sent and whose keys are known; none if they are all ordinary."""
    if not _needs_a_look(resource):
        return ()
    own = _own(resource)
    tags = [Tag(key, value, value) for key, value in own.entries().items() if not value.absent]
    tags += [Tag(key, tag["key"], tag["value"]) for tag in own.items() if (key := tag["key"].text()) is not None]
    keys = {tag.key for tag in tags}
    # An unknown may override a default.
    if not own.unknown and len(tags) >= len(own.items()):
        defaults = _defaults(resource).entries().items()
        tags += [Tag(key, own, value, True) for key, value in defaults if key not in keys]
    if not resource.native:
        ignored = resource.setting("ignoreTags")
        names, prefixes = set(ignored["keys"].texts()), tuple(ignored["keyPrefixes"].texts())
        tags = [tag for tag in tags if tag.key not in names and not tag.key.startswith(prefixes)]
    return [tag for tag in tags if not stands_in(tag.key)]


def _parts(resource: Resource) -> Iterator[tuple[Value, str, str, int]]:
    """Each key and value: where to report it, what to call it, its text, and its most characters."""
    for tag in _tags(resource):
        yield tag.key_at, f"the key {tag.called}", tag.key, MAX_KEY
        if (text := tag.value.text()) and not stands_in(text):
            yield tag.key_at if tag.default else tag.value, f"the value of {tag.called}", text, MAX_VALUE


@rule(
    "tags-too-many",
    Outcome.REJECTED,
    types=ANY_AWS,
    source="https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutObjectTagging.html",
    checked="2026-12-25",
)
def tags_too_many(resource: Resource) -> Iterator[Finding]:
    """A resource has more tags than it may, once the provider's default tags are added.

    An S3 object takes 10, and most resources 50.

    Remove some tags. On an S3 object, `overrideProvider` can leave out the default tags.
    """
    if not (tags := _tags(resource)) or (certain := FIFTY_TAGS.get(_service(resource.type))) is None:
        return
    is_object = _tagging(resource).s3_object
    most = MAX_OBJECT_TAGS if is_object else MAX_TAGS
    if (count := len({tag.key for tag in tags})) > most:
        defaults = sum(tag.default for tag in tags)
        among = f", {defaults} of them from the provider's defaultTags" if defaults else ""
        other_way = ", or set overrideProvider.defaultTags.tags to {}" if is_object and defaults else ""
        yield Finding(
            _own(resource),
            f"it comes to {count} tags{among}, and the limit is {most}",
            f"Remove {count - most}{other_way}",
            advice=not (certain or is_object),
        )


@rule("tag-key-reserved", Outcome.REJECTED, types=ANY_AWS, source=ECS_TAG, checked="2026-12-25")
def tag_key_reserved(resource: Resource) -> Iterator[Finding]:
    """A tag's key starts with `aws:`, which AWS keeps for its own tags.

    Use another prefix.
    """
    for tag in _tags(resource):
        if tag.key[:4].lower() == "aws:":
            yield Finding(
                tag.key_at,
                f"the key {tag.called} starts with aws:, which is reserved",
                "Use another prefix",
                advice=_service(resource.type) not in USUAL_LENGTHS,
                effect="AWS will reject it, or the provider will leave it out",
            )


@rule("tag-length-out-of-range", Outcome.REJECTED, types=ANY_AWS, source=ECS_TAG, checked="2026-12-25")
def tag_length_out_of_range(resource: Resource) -> Iterator[Finding]:
    """A tag's key is empty or over 128 characters, or its value is over 256.

    Give it a key of 1 to 128 characters and a value of at most 256.
    """
    for at, called, text, most in _parts(resource):
        if not 0 < len(text) <= most and _service(resource.type) in USUAL_LENGTHS:
            problem = f"{called} has {len(text)} characters, and may have 1 to {most}"
            yield Finding(at, problem, f"Cut {len(text) - most}" if text else "Name it, or remove the tag")


@rule("tag-character-not-allowed", Outcome.REJECTED, types=ANY_AWS, source=IAM_TAG, checked="2026-12-25")
def tag_character_not_allowed(resource: Resource) -> Iterator[Finding]:
    """A tag has a character that its service refuses, such as a comma, a bracket or an asterisk.

    EC2 takes any character, so a default tag can work there and fail on IAM, S3, Lambda, ECS, RDS and others.

    Use only letters, digits, spaces and `_ . : / = + - @`.
    """
    for at, called, text, _ in _parts(resource):
        if (certain := STRICT_CHARACTERS.get(_service(resource.type))) is None:
            return
        strays = (one for one in text if one not in PUNCTUATION and unicodedata.category(one)[0] not in "LNZ")
        if stray := next(strays, None):
            yield Finding(
                at,
                f"{called} has {quote(stray)}, which this service does not take in a tag",
                "Use only letters, digits, spaces and the characters _.:/=+-@ there",
                advice=not certain or stray.isspace(),
            )


@rule("tag-key-repeated", Outcome.REJECTED, types=ANY_AWS, source=IAM_TAG, checked="2026-12-25")
def tag_key_repeated(resource: Resource) -> Iterator[Finding]:
    """Two tags have one key. On an IAM role or user, keys that differ only in case are one key.

    Keep one of them, and spell it as the provider's default tags do.
    """
    case_blind = _tagging(resource).any_case
    seen: dict[str, Tag] = {}
    for tag in _tags(resource):
        first = seen.setdefault(tag.key.lower() if case_blind else tag.key, tag)
        if first is not tag and (case_blind or _service(resource.type) in ("s3", "iam")):
            why = ", and IAM ignores case" if first.key != tag.key else ""
            yield Finding(tag.key_at, f"the key {tag.called} repeats {first.called}{why}", "Keep one of them")
        elif first is not tag and _service(resource.type) in ("kms", "sns") and tag.value.same(first.value) is False:
            # Both APIs were recorded to refuse this, but Cloud Control's handler may send only one of the two.
            yield Finding(tag.key_at, f"the key {tag.called} has two values", "Keep one of them", advice=True)
