"""Custom domains, their certificates and their base paths."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ....aws.places import outside_us_east_1
from ....aws.references import region_named
from ....aws.services.acm import CERTIFICATE_SOURCE
from ....aws.services.apigateway import BASE_PATH, DOMAIN, V2_DOMAIN
from ....model import CREATES, UPDATES, Finding, Kind, Level, Outcome, Resource, Stack, graph_rule, quote
from ....model.conditions import given, matching, one_of
from ....model.rows import combination
from ...common.destinations import region_faults
from .reading import endpoint_types
from .sources import GUIDE, PEER

EDGE_REGION: Final = "us-east-1"

RULES: Final = (
    combination(
        "apigateway-setting-rejected/base-path-with-slash",
        BASE_PATH,
        "A REST API's base path has a slash between two segments.",
        when=[matching("basePath", "[^/]/[^/]")],
        path="basePath",
        problem="{basePath} has several segments, which only version 2 of the API maps",
        fix="Use an apigatewayv2 ApiMapping, or one segment",
        source="https://github.com/hashicorp/terraform-provider-aws/issues/21986",
        checked="2026-12-29",
        on=CREATES | UPDATES,
        once_accepted=True,
    ),
    combination(
        "apigateway-setting-rejected/domain-in-capitals",
        Kind(DOMAIN, V2_DOMAIN),
        "A custom domain's name has capital letters.",
        when=[matching("domainName", r"\A[a-z0-9*.-]*[A-Z][A-Za-z0-9.-]*\Z"), matching("domainName", r"\.")],
        path="domainName",
        problem="{domainName} has capital letters",
        fix="Write it in lower case",
        source=PEER,
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
    combination(
        "apigateway-setting-rejected/mutual-tls-on-old-policy",
        DOMAIN,
        "A domain has mutual TLS with the security policy TLS_1_0.",
        when=[one_of("securityPolicy", "TLS_1_0"), given("mutualTlsAuthentication")],
        path="securityPolicy",
        problem="TLS_1_0 does not go with <mutualTlsAuthentication>",
        fix="Use TLS_1_2",
        source=PEER,
        checked="2026-12-29",
        level=Level.ADVISE,
    ),
)


@graph_rule(
    "apigateway-domain-certificate-mismatch",
    Outcome.REJECTED,
    types=(*DOMAIN, *V2_DOMAIN),
    source=GUIDE + "how-to-custom-domains-prerequisites.html",
    checked="2026-12-25",
    checks=("other-region", "edge-input-on-regional", "regional-input-on-edge", "edge-outside-us-east-1"),
)
def apigateway_domain_certificate_mismatch(domain: Resource, stack: Stack) -> Iterator[Finding]:
    """A custom domain's certificate is in the wrong region, or in the input of the other endpoint type.

    Give an edge domain a `certificateArn` in us-east-1, and a regional one a `regionalCertificateArn` in its region.
    """
    if domain.type in V2_DOMAIN:
        for settings in V2_DOMAIN.each(domain, "domainNameConfiguration"):
            # A domain that is moving from edge to regional has a configuration for each.
            if settings["endpointType"].text("REGIONAL") not in (None, "EDGE"):
                yield from region_faults(
                    stack, domain, settings["certificateArn"], CERTIFICATE_SOURCE, "certificate", check="other-region"
                )
        return
    types = endpoint_types(domain)
    sort = (types[0] if types.is_list else types).text("EDGE")
    edge, regional = domain["certificateArn"], domain["regionalCertificateArn"]
    if sort == "REGIONAL" and not edge.blank and regional.blank:
        problem = "it is for edge domains, and endpointConfiguration.types is REGIONAL"
        yield Finding(
            edge, problem, "Move it to regionalCertificateArn", advice=edge.unknown, check="edge-input-on-regional"
        )
    elif sort == "EDGE" and not regional.blank and edge.blank:
        problem = "it is for regional domains, and endpointConfiguration.types is EDGE, as it is by default"
        yield Finding(
            regional,
            problem,
            "Set the type to REGIONAL, or use certificateArn",
            advice=True,
            check="regional-input-on-edge",
        )
    elif sort == "REGIONAL":
        yield from region_faults(stack, domain, regional, CERTIFICATE_SOURCE, "certificate", check="other-region")
    elif sort == "EDGE" and outside_us_east_1(region := region_named(stack, domain, edge, CERTIFICATE_SOURCE)):
        problem = f"the certificate is in {quote(region or '')}, and an edge domain reads only {EDGE_REGION}"
        yield Finding(
            edge, problem, f"Issue it in {EDGE_REGION}, or make the domain REGIONAL", check="edge-outside-us-east-1"
        )
