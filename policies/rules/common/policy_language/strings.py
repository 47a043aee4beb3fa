"""What may be wrong with one action, resource, principal or condition of a policy."""

import ipaddress
import re
from functools import lru_cache
from typing import Final, NamedTuple

from ....aws.policy_inputs import IDENTITY, IN_IAM, Flavour
from ....model import quote


class Flaw(NamedTuple):
    problem: str
    fix: str
    advice: bool = False
    effect: str | None = None
    """What AWS does with it, if it does not refuse it."""


_OPERATOR: Final = (
    r"(ForAnyValue:|ForAllValues:)?(String(Not)?(Equals(IgnoreCase)?|Like)|Arn(Not)?(Equals|Like)|(Not)?IpAddress|Bool"
    r"|(Numeric|Date)((Not)?Equals|(Less|Greater)Than(Equals)?)|Binary(Not)?Equals)(IfExists)?"
    r"|(ForAnyValue:|ForAllValues:)?Null"
)
_SERVICE_DOMAINS: Final = (".amazonaws.com", ".amazon.com", ".cn", ".internal", ".aws", ".gov", ".eu", ".uk")
_OWN_SERVICE: Final = {"bucket": "s3", "topic": "sns", "queue": "sqs"}
# Names of API calls that people take for permissions.
_NOT_S3_ACTIONS: Final = {
    "s3:listobjects": "s3:ListBucket",
    "s3:listobjectsv2": "s3:ListBucket",
    "s3:listobjectversions": "s3:ListBucketVersions",
    "s3:headbucket": "s3:ListBucket",
    "s3:headobject": "s3:GetObject",
    "s3:copyobject": "s3:GetObject and s3:PutObject",
    "s3:deleteobjects": "s3:DeleteObject",
    "s3:createmultipartupload": "s3:PutObject",
    "s3:completemultipartupload": "s3:PutObject",
    "s3:uploadpart": "s3:PutObject",
}
_NOT_TOPIC_ACTIONS: Final = ("sns:*", "sns:createtopic", "sns:listtopics", "sns:unsubscribe", "sns:listsubscriptions")


@lru_cache(maxsize=512)
def action_flaw(action: str, flavour: Flavour) -> Flaw | None:
    shown, lower = quote(action), action.lower()
    if action != "*" and not re.fullmatch(r"[A-Za-z0-9.-]+:[^:]*", action):
        fix = 'Write one action to a string, with no wildcard or space in its service, as in "s3:GetObject"'
        return Flaw(f"{shown} is not of the form service:Action", fix, advice=action == "*:*")
    service = lower.partition(":")[0]
    if flavour == "trust" and (service != "sts" or lower == "sts:*"):
        fix = "Name sts:AssumeRole or one of its variants, and put the role's permissions in a policy of their own"
        return Flaw(f"{shown} is not an action that assumes a role", fix, advice="*" in action)
    own = _OWN_SERVICE.get(flavour)
    if own and action != "*" and not service.startswith(own):
        return Flaw(f"{shown} is not an action of {own}", f"Keep only {own}: actions in a {flavour} policy", True)
    if flavour == "bucket" and lower in _NOT_S3_ACTIONS:
        return Flaw(f"{shown} is an API call, and not a permission", f"Write {_NOT_S3_ACTIONS[lower]}", True)
    if flavour == "topic" and lower in _NOT_TOPIC_ACTIONS:
        return Flaw(f"{shown} reaches outside the topic", "List the topic's own actions, such as sns:Publish", True)
    return None


def resource_flaw(resource: str, flavour: Flavour, partition: str | None) -> Flaw | None:
    if flavour not in (*IN_IAM, "bucket"):
        return None
    if resource == "*":
        fix = "Write the bucket's ARN, with /* after it for its objects"
        return Flaw('"*" is not a resource of the bucket', fix, True) if flavour == "bucket" else None
    if not resource.startswith("arn:"):
        flaw = Flaw(f'{quote(resource)} is neither an ARN nor "*"', "Use the resource's arn, and not its name or id")
        # IAM reads an ARN from its second field on, whatever the first is.
        if flavour in IN_IAM and re.match(r"[^:]*:(aws[a-z-]*|\*):", resource):
            effect = "IAM will store it, and it will match nothing"
            return flaw._replace(fix='Remove what comes before "arn:"', advice=True, effect=effect)
        return flaw
    plain = re.sub(r"\$\{[^${}]*\}", "*", resource) if "$" in resource else resource
    found = _arn_flaw(plain, partition if flavour in IDENTITY else None)
    if found is None and flavour == "bucket" and not re.match(r"arn:[^:]*:s3", plain):
        found = Flaw("is not an ARN of S3", "Name only the bucket and its objects", True)
    return found and found._replace(problem=f"{quote(resource, 100)} {found.problem}")


def _arn_flaw(arn: str, own_partition: str | None) -> Flaw | None:
    # IAM takes an ARN that stops early, such as arn:aws:logs:*, unless one of its fields is empty.
    fields = arn.split(":", 5)
    _, partition, service, region, account, name = [*fields, "*", "*", "*", "*"][:6]
    if len(fields) < 6 and "::" in arn:
        fix = "Write arn:partition:service:region:account:resource, and keep the colons of empty fields"
        return Flaw(f"has {len(fields)} of an ARN's 6 fields", fix, advice=fields[-1] == "*")
    if "*" not in partition and not re.fullmatch(r"aws[a-z-]*", partition):
        return Flaw("names no partition", f'Start it with "arn:{own_partition or "aws"}:"')
    if own_partition and partition in ("aws", "aws-cn", "aws-us-gov") and partition != own_partition:
        return Flaw("is in a partition other than the provider's", f'Start it with "arn:{own_partition}:"', True)
    if not service or "*" in service:
        return Flaw("does not name one service", 'Name the service, or write "*" for the whole ARN', True)
    if service == "iam" and region.strip("*"):
        return Flaw("names a region, and IAM's ARNs have none", "Write arn:aws:iam::account:resource")
    if service == "route53" and region.strip("*"):
        return Flaw("names a region, and Route 53's ARNs have none", "Write arn:aws:route53:::resource", True)
    if service == "iam" and name != "root" and not re.search(r"[/*?]", name):
        return Flaw("does not say what kind of IAM resource it is", "Put role/, user/ or policy/ before the name", True)
    # Access points, jobs and the like have both a region and an account, and a kind before their names.
    in_bucket = not account or not re.search(r"[/*]", name)
    if service == "s3" and in_bucket and (region.strip("*") or account.strip("*")):
        return Flaw("names a region or an account, and a bucket's ARN has neither", "Write arn:aws:s3:::bucket")
    return None


@lru_cache(maxsize=512)
def principal_flaw(kind: str, name: str) -> Flaw | None:
    shown = quote(name, 100)
    if "*" in name and (name != "*" or kind == "Service"):
        fix = "Name each principal, or match a pattern with a Condition such as ArnLike on aws:PrincipalArn"
        return Flaw(f"{shown} has a wildcard, which a principal's name cannot have", fix, name == "*")
    if kind == "Service":
        if re.fullmatch(r"arn:.*|[0-9]{12}", name):
            return Flaw(f"{shown} is not a service", 'Put it under "AWS" or "Federated"')
        if not name.lower().endswith(_SERVICE_DOMAINS):
            return Flaw(f"{shown} is not a service principal", 'Write it in full, as in "lambda.amazonaws.com"', True)
    elif kind == "Federated" and "https://" in name:
        return Flaw(f"{shown} holds a URL", "Use the identity provider's ARN, which has no https://", True)
    elif kind == "AWS" and name.endswith(".amazonaws.com") and not name.startswith("arn:"):
        return Flaw(f"{shown} is a service", 'Put it under "Service"')
    elif kind == "AWS" and (arn := re.match(r"arn:[^:]*:(?:iam|sts)::([^:]*):([^/]*)", name)):
        if arn[2] in ("group", "instance-profile", "policy", "oidc-provider", "saml-provider"):
            fix = 'Put it under "Federated"' if arn[2].endswith("provider") else "Name a role, a user or an account"
            return Flaw(f"{shown} is the ARN of an IAM {arn[2]}, which cannot be an AWS principal", fix)
        if not re.fullmatch(r"[0-9]{12}|[a-z][a-z0-9-]*", arn[1]):
            return Flaw(f"{shown} has no account number of 12 digits", "Correct the account number")
        if arn[2] != "root" and "/" not in name:
            return Flaw(f"{shown} is neither an account's root nor a role or user", "End it with root or role/NAME")
    elif kind == "AWS" and not re.fullmatch(r"\*|[0-9]{4}(-?[0-9]{4}){2}|A[A-Z0-9]{15,}(:.*)?|[0-9a-f]{64,}", name):
        fix = "Use an account number of 12 digits, or the ARN of a role or user"
        return Flaw(f"{shown} is neither an account nor the ARN of a role or user", fix, advice=name.startswith("AWS:"))
    return None


@lru_cache(maxsize=64)
def operator_flaw(operator: str) -> Flaw | None:
    if re.fullmatch(_OPERATOR, operator):
        return None
    fix = "Use an operator such as StringEquals, ArnLike or Bool, spelt so, around the condition's key"
    return Flaw(f"{quote(operator)} is not a condition operator", fix, True)


def address_flaw(address: str) -> Flaw | None:
    try:
        # IAM is not known to mind leading zeros, which Python refuses.
        ipaddress.ip_network(re.sub(r"\b0{1,2}(?=[0-9])", "", address.strip()), strict=False)
    except ValueError:
        return Flaw(f"{quote(address)} is not an IP address or range", 'Write one like "203.0.113.0/24"', True)
    return None


def operand_flaw(operator: str, operand: str) -> Flaw | None:
    """A number or a date that is neither. A policy variable may be either."""
    if "Numeric" in operator and not re.match(r"[-+. ]*[0-9]|\$", operand):
        return Flaw(f"{quote(operand)} is not a number", "Give a number, or use a String operator", True)
    if "Date" in operator and not re.match(r" *([0-9]{4}|[0-9]+$|\$)", operand):
        return Flaw(f"{quote(operand)} is not a date", 'Write one like "2030-01-31T00:00:00Z"', True)
    return None
