"""Stages, and the other settings around an API."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from ....aws.arn import arn_of
from ....aws.services.apigateway import MODEL, STAGE, V2_STAGE
from ....model import Finding, Level, Outcome, Resource, quote, rule
from ....model.conditions import not_matching
from ....model.rows import combination
from ...common.stringified import stands_in
from .sources import API, PEER

RULES: Final = (
    combination(
        "apigateway-model-name-not-alphanumeric",
        MODEL,
        "A model's name has something other than letters and digits, as a generated name does.",
        when=[not_matching("name", r"[A-Za-z0-9]+")],
        path="name",
        problem="{name} is not alphanumeric",
        fix="Set <name> to letters and digits alone",
        source=API + "API_CreateModel.html",
        checked="2026-12-25",
    ),
)


@rule(
    "apigateway-stage-name-or-variable-invalid",
    Outcome.REJECTED,
    types=(*STAGE, *V2_STAGE),
    source=API + "API_CreateStage.html",
    checked="2026-12-25",
    checks=("stage-name", "variable-name", "variable-value"),
)
def apigateway_stage_name_or_variable_invalid(stage: Resource) -> Iterator[Finding]:
    """A stage's name, or the name or value of one of its variables, has a character that API Gateway refuses.

    Use letters, digits, `-` and `_` in the stage's name, and no hyphens in those of variables.
    """
    rest = stage.type in STAGE
    name = stage["stageName"] if rest else V2_STAGE.at(stage, "name")
    if (text := name.text()) and not re.fullmatch(r"[A-Za-z0-9_-]{1,128}", text) and (rest or text != "$default"):
        yield Finding(
            name,
            f"{name} is not a valid name",
            "Use up to 128 letters, digits, - and _",
            advice=not rest,
            check="stage-name",
        )
    for key, value in stage["variables" if rest else "stageVariables"].entries().items():
        if not re.fullmatch(r"[A-Za-z0-9_]+", key):
            yield Finding(
                value,
                f"{quote(key)} is not a valid name",
                "Use letters, digits and _",
                advice=not rest,
                check="variable-name",
            )
        elif rest and re.search(r"[^A-Za-z0-9._~:/?#&=, -]", text := value.text() or "") and not stands_in(text):
            fix = "Use letters, digits and -._~:/?#&=, alone"
            yield Finding(
                value, f"{value} has a character that a stage variable cannot hold", fix, check="variable-value"
            )


@rule(
    "apigateway-access-log-invalid",
    Outcome.REJECTED,
    types=(*STAGE, *V2_STAGE),
    source=API + "API_AccessLogSettings.html",
    checked="2026-12-25",
    checks=("request-id-missing", "several-lines", "stream-misnamed", "destination-unsupported"),
)
def apigateway_access_log_invalid(stage: Resource) -> Iterator[Finding]:
    """An access log's format lacks the request id or has several lines, or its destination cannot take the log.

    Put `$context.requestId` in a format of one line. Log to a log group, or to a stream named `amazon-apigateway-...`.
    """
    settings = STAGE.at(stage, "accessLogSettings")
    layout, destination = settings["format"], settings["destinationArn"]
    if (text := layout.text()) and not re.search(r"context\.(requestId|extendedRequestId)", text):
        yield Finding(
            layout, "it has no $context.requestId", "Add it", advice=stage.type in V2_STAGE, check="request-id-missing"
        )
    elif text and "\n" in text.strip():
        yield Finding(
            layout, "it has several lines", "Write it on one", advice=stage.type in V2_STAGE, check="several-lines"
        )
    parts = arn_of(destination)
    if parts and parts.service == "firehose" and not parts.resource.startswith("deliverystream/amazon-apigateway-"):
        yield Finding(
            destination,
            "the stream's name does not start with amazon-apigateway-",
            "Rename the stream",
            check="stream-misnamed",
        )
    elif destination.text() and (parts is None or parts.service not in ("logs", "firehose")):
        yield Finding(
            destination,
            f"{destination} is not a log group's ARN",
            "Use one",
            advice=True,
            check="destination-unsupported",
        )


@rule(
    "apigateway-method-setting-path-invalid",
    Outcome.REJECTED,
    types=STAGE.native,
    level=Level.ADVISE,
    source=PEER,
    checked="2026-12-25",
)
def apigateway_method_setting_path_invalid(stage: Resource) -> Iterator[Finding]:
    """A stage's method setting has a resource path that does not start with a slash.

    Write `/*` for every resource, and `/~1pets` for `/pets`.
    """
    for path in stage.each("methodSettings[].resourcePath"):
        if (text := path.text()) and not text.startswith("/"):
            yield Finding(path, f"{path} does not start with a slash", "Write it like /* or /~1pets")
