"""The targets of a REST API's VPC links."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ....aws.arn import arn_of
from ....aws.services.apigateway import VPC_LINK
from ....aws.services.elb import BALANCER
from ....model import Finding, Level, Outcome, Resource, Stack, Value, graph_rule
from ....model.conditions import more_than
from ....model.rows import combination
from ...common.stringified import stands_in
from .sources import API, PEER


def _is_no_balancer(target: Value) -> bool:
    text, parts = target.text(), arn_of(target)
    return (
        parts.resource.startswith(("listener/", "targetgroup/")) if parts else bool(text) and not stands_in(text or "")
    )


RULES: Final = (
    combination(
        "apigateway-setting-rejected/link-target-not-a-network-balancer",
        VPC_LINK,
        "A REST API's VPC link names no ARN, or that of a listener or a target group.",
        when=[lambda at: any(_is_no_balancer(target) for target in at("targetArn").one_or_many())],
        path="targetArn",
        problem="it is not the ARN of a load balancer",
        fix="Use the arn of a network load balancer",
        source=API + "API_CreateVpcLink.html",
        checked="2026-12-29",
    ),
    combination(
        "apigateway-setting-rejected/link-to-several-targets",
        VPC_LINK.native,
        "A REST API's VPC link has more than one target.",
        when=[more_than("targetArns", 1)],
        path="targetArns",
        problem="it lists several, and a link takes one",
        fix="Make a link for each",
        source=PEER,
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
)


@graph_rule(
    "apigateway-setting-rejected/link-to-application-balancer",
    Outcome.REJECTED,
    types=VPC_LINK,
    source=API + "API_CreateVpcLink.html",
    checked="2026-12-31",
)
def link_to_application_balancer(link: Resource, stack: Stack) -> Iterator[Finding]:
    """A REST API's VPC link leads to an application load balancer, and takes only a network one.

    Put a network load balancer in front, or use an `apigatewayv2` link.
    """
    for target in VPC_LINK.at(link, "targetArn").one_or_many():
        balancer = stack.target(link, target, BALANCER) if target.unknown else None
        sort = balancer and BALANCER.at(balancer, "loadBalancerType").text("application")
        if sort == "application" or ":loadbalancer/app/" in (target.text() or ""):
            fix = "Use a network load balancer, or an apigatewayv2 link"
            yield Finding(target, "it names an application load balancer", fix, advice=target.unknown)
