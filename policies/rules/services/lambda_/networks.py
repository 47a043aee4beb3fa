"""A function's subnets, security groups and file system."""

from __future__ import annotations

from collections.abc import Iterator

from ....aws.references import named, origins
from ....aws.services.lambda_ import FUNCTION
from ....model import CREATES, UPDATES, Finding, Level, Outcome, Resource, Stack, graph_rule
from ...common.links import called
from ...common.waiting import race, starts_without


@graph_rule(
    "lambda-setting-rejected/network",
    Outcome.REJECTED,
    types=FUNCTION,
    on=CREATES | UPDATES,
    level=Level.ADVISE,
    checks=("network-in-two-vpcs", "vpc-dedicated"),
    source="https://docs.aws.amazon.com/lambda/latest/dg/configuration-vpc.html",
    checked="2026-12-31",
)
def network(function: Resource, stack: Stack) -> Iterator[Finding]:
    """A function's subnets and security groups are in different VPCs, or their VPC has dedicated tenancy.

    Take them all from one VPC of default tenancy.
    """
    if not (ids := function.each("vpcConfig.subnetIds[]")):
        return
    from ....aws.services.vpc import SECURITY_GROUP, SUBNET, VPC  # Most functions are in no VPC, and should not pay.
    from ...common.subnets import other_vpc

    subnets = named(stack, function, ids, SUBNET)
    if not subnets:
        return
    (place, first), *others = subnets
    groups = named(stack, function, function.each("vpcConfig.securityGroupIds[]"), SECURITY_GROUP)
    for value, other in (*others, *groups):
        if other_vpc(stack, first, other):
            problem = f"{called(other)} is in another VPC than the subnet {called(first)}"
            yield Finding(value, problem, "Take both from one VPC", check="network-in-two-vpcs")
    vpc = stack.target(first, first["vpcId"], VPC)
    if vpc and vpc.text("instanceTenancy") == "dedicated":
        problem = f"the instanceTenancy of {called(vpc)} is dedicated"
        yield Finding(place, problem, "Use a VPC of default tenancy, and peer the two", check="vpc-dedicated")


@graph_rule(
    "lambda-setting-rejected/mount-target-not-awaited",
    Outcome.REJECTED,
    types=FUNCTION,
    on=CREATES | UPDATES,
    level=Level.ADVISE,
    source="https://www.pulumi.com/registry/packages/aws/api-docs/lambda/function/",
    checked="2026-12-31",
)
def mount_target_not_awaited(function: Resource, stack: Stack) -> Iterator[Finding]:
    """A function mounts a file system, and waits for none of its new mount targets, which take minutes to be ready.

    Add the mount targets to `dependsOn`.
    """
    for config in FUNCTION.at(function, "fileSystemConfig").one_or_many():
        from ....aws.services.efs import ACCESS_POINT, FILE_SYSTEM, MOUNT_TARGET

        for point in origins(stack, function, config["arn"], ACCESS_POINT):
            system = stack.target(point, point["fileSystemId"], FILE_SYSTEM)
            targets = stack.users(system, FILE_SYSTEM, MOUNT_TARGET, "fileSystemId") if system else []
            if targets and all(starts_without(stack, function, target) for target in targets):
                yield race(config["arn"], targets[0])
