"""Describes the policies to the engine, and through it to the Pulumi Cloud console."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, Final

import pulumi_policy
from pulumi.runtime.proto import analyzer_pb2
from pulumi_policy import EnforcementLevel, Severity
from pulumi_policy import policy as sdk

from ..model import Level, On, Outcome, Rule
from .notices import SETTINGS
from .settings import PACK_SCHEMA, POLICY_SCHEMA

_ABOUT_POLICIES: Final = "https://www.pulumi.com/docs/insights/policy/"
_PACK_CONFIG: Final = pulumi_policy.PolicyConfigSchema(PACK_SCHEMA)
_POLICY_CONFIG: Final = pulumi_policy.PolicyConfigSchema(POLICY_SCHEMA)
_PROPER: Final = """
    ACL ACM API ARN ASG AWS CIDR DB DMS DNS EBS EC2 ECR ECS EFS EKS ELB EMR FIFO FSx HTTP IAM IOPS IP KMS MQ MSK NAT
    OIDC RDS S3 SES SNS SQS SSM TLS TTL URL VPC VPN WAF AppSync CloudFront CloudTrail CloudWatch CodeBuild CodeDeploy
    CodePipeline DynamoDB ElastiCache EventBridge GuardDuty MemoryDB OpenSearch SageMaker
"""
_NAMES: Final = {word.lower(): word for word in _PROPER.split()} | {
    "apigateway": "API Gateway",
    "route53": "Route 53",
    "sfn": "Step Functions",
}


def _severity(outcome: Outcome, level: Level, midway: bool) -> Severity:
    """`midway` says that a refusal rests on other resources or on what is deployed, so that it leaves more to undo."""
    if outcome is Outcome.DESTROYED:
        return Severity.CRITICAL if level is Level.BLOCK else Severity.HIGH
    if level is Level.ADVISE or outcome in (Outcome.PHANTOM, Outcome.NOTICE):
        return Severity.LOW
    return Severity.HIGH if level is Level.BLOCK and (midway or outcome is Outcome.IGNORED) else Severity.MEDIUM


def severity_of(rule: Rule, outcome: Outcome | None = None) -> Severity:
    return _grade(outcome or rule.outcome, rule.level, rule.graph, rule.on)[1]


def display_name(id: str) -> str:
    words = id.split("-")
    text = " ".join(map(_NAMES.get, words, words))
    return text[:1].upper() + text[1:]


def policies_of(rules: Sequence[Rule]) -> list[Any]:
    """The SDK's description of each policy."""
    described = Counter(rule.id for rule in rules if not rule.name)
    for rule in rules:
        if rule.id not in described:
            raise ValueError(
                f"the check {rule.id}/{rule.name} has no policy: describe it with policy({rule.id!r}, ...)"
            )
    for name, count in described.items():
        if count > 1 or name in ("all", "environments") or not sdk._POLICY_PACK_NAME_RE.fullmatch(name):
            raise ValueError(
                f"{name!r} cannot be a rule's id: an id is unique, is neither 'all' nor 'environments', "
                "and has 1 to 100 letters, digits, hyphens, underscores or periods"
            )
    return [_policy(rule) for rule in rules if not rule.name]


def _answered_by_servicer(*_arguments: object) -> None:
    raise RuntimeError("previewguard needs the version of pulumi-policy that its requirements.txt pins")


@cache
def _grade(outcome: Outcome, level: Level, graph: bool, on: On) -> tuple[EnforcementLevel, Severity, tuple[str, ...]]:
    """The level, the severity and the tags, of which hundreds of policies share a few dozen."""
    enforcement = EnforcementLevel.MANDATORY if level is Level.BLOCK else EnforcementLevel.ADVISORY
    tags = (outcome.value, "advice-only") if level is Level.ADVISE else (outcome.value,)
    return enforcement, _severity(outcome, level, graph or On.CREATES not in on), tags


def _policy(rule: Rule) -> Any:
    kind = pulumi_policy.StackValidationPolicy if rule.graph else pulumi_policy.ResourceValidationPolicy
    level, gravity, tags = _grade(rule.outcome, rule.level, rule.graph, rule.on)
    return kind(
        name=rule.id,
        description=rule.summary,
        validate=_answered_by_servicer,
        enforcement_level=level,
        config_schema=_PACK_CONFIG if rule is SETTINGS else _POLICY_CONFIG,
        display_name=display_name(rule.id),
        severity=gravity,
        tags=[rule.service, *tags] if rule.service else [*tags],
        remediation_steps=rule.remedy or None,
        url=rule.source if rule.source.startswith("https://") else _ABOUT_POLICIES,
    )


def describe(info: analyzer_pb2.AnalyzerInfo, policies: Sequence[Any], *, as_stack_policies: bool) -> None:
    """Add the policies to `info` as the SDK would, but encode once what many of them share."""

    @cache
    def shared(whole: bool, level: EnforcementLevel, severity: Severity, schema: Any) -> bytes:
        common = analyzer_pb2.PolicyInfo(
            policy_type=analyzer_pb2.POLICY_TYPE_STACK if whole else analyzer_pb2.POLICY_TYPE_RESOURCE,
            enforcementLevel=analyzer_pb2.EnforcementLevel.Value(level.name),
            severity=analyzer_pb2.PolicySeverity.Value(f"POLICY_SEVERITY_{severity.name}"),
        )
        common.configSchema.properties.update(schema.properties)
        return common.SerializeToString()

    add = info.policies.add
    for policy in policies:
        whole = as_stack_policies or type(policy) is pulumi_policy.StackValidationPolicy
        add(
            name=policy.name,
            displayName=policy.display_name,
            description=policy.description,
            remediation_steps=policy.remediation_steps,
            url=policy.url,
            tags=policy.tags,
        ).MergeFromString(shared(whole, policy.enforcement_level, policy.severity, policy.config_schema))
