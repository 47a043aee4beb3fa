"""Replaces that the preview shows and `pulumi up` will not make."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from ...model import Action, Finding, Level, Outcome, Resource, Stack, graph_rule, listing, quote, shell_word
from ...model.urn import ANY_AWS, PROVIDER_PREFIX

if TYPE_CHECKING:
    from ...plan.phantoms import Link, Traced

_LINKS_SHOWN: Final = 5


def _traced(stack: Stack) -> dict[str, Traced]:
    if not any(resource.step.action is Action.REPLACE for resource in stack.resources.values()):
        return {}
    from ...plan.phantoms import Tracer  # Few previews need it.

    return stack.memo(Tracer).traced


def _outputs(link: Link) -> list[str]:
    resource = link.source.resource
    assert resource.deployed is not None
    return list(dict.fromkeys(resource.deployed.outputs.follow(path).path for path, _ in link.outputs))


def _input(traced: Traced, link: Link) -> str:
    return traced.resource.inputs.follow(link.input).path if link.outputs else "provider"


def _chain(traced: Traced, first: Link) -> list[str]:
    """From the real edit to this replace; a long chain is shown by its start and its end."""
    edited = first.source
    edits = listing(dict.fromkeys(edited.resource.inputs.follow(edit.steps).path for edit in edited.edits), 3)
    links: list[str] = []
    while traced is not edited and len(links) < _LINKS_SHOWN:
        link, name = traced.links[0], quote(traced.resource.name)
        shown = "replaced" if traced.phantom else "updated"
        cause = f"its {_input(traced, link)} is unknown" if link.outputs else "its provider is"
        links.append(f"{name} is shown as {shown} because {cause}")
        traced = link.source
    return [
        f"{quote(edited.resource.name)} is updated in place ({edits})",
        f"its preview hides {listing(_outputs(first), 3)}",
        *(() if traced is edited else ("further resources pass the unknown on",)),
        *reversed(links),
    ]


def _remedy(traced: Traced, first: Link) -> str:
    from ...plan.stable_outputs import IDENTIFIER

    edited, link = first.source.resource, traced.links[0]
    name = quote(edited.name)
    provider = traced if link.outputs else link.source
    if provider.resource.type == f"{PROVIDER_PREFIX}kubernetes":
        return (
            f"Set clusterIdentifier on provider {quote(provider.resource.name)} to the cluster's arn; "
            "that stops this from the next deployment on"
        )
    old = traced.resource.deployed
    if link is first and old is not None and edited.deployed is not None:
        is_id = old.inputs.follow(link.input).raw == edited.deployed.id
        if is_id and link.outputs[0][1] is IDENTIFIER:
            return f"Use the id of {name}, which has the same value and stays known"
    return f"To see it for certain, apply the edit alone first: `pulumi up --target {shell_word(edited.urn)}`"


@graph_rule(
    "phantom-replace",
    Outcome.PHANTOM,
    types=(*ANY_AWS, "kubernetes:*", f"{PROVIDER_PREFIX}*"),
    source="https://github.com/pulumi/pulumi-aws-native/issues/2247",
    checked="2026-12-25",
    level=Level.ADVISE,
)
def phantom_replace(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """The preview shows a replace only because an aws-native update hides outputs that it will not change.

    `pulumi up` applies the update first, finds the values as they were, and replaces nothing. No policy can see the
    code that computes an input, nor a change made outside Pulumi since the last refresh; either makes the replace real.

    Nothing needs mending. For a quieter preview, use the resource's `id` where it is the same value, and set
    `clusterIdentifier` on a Kubernetes provider.
    """
    traced = stack.memo(_traced).get(resource.urn)
    if traced is None or not traced.phantom or traced.first is None:
        return
    first, link = traced.first, traced.links[0]
    chain = _chain(traced, first)
    reasons = dict(zip(_outputs(first), (why.because for _, why in first.outputs), strict=False))
    grounds = "; ".join(f"{output} {because}" for output, because in list(reasons.items())[:3])
    verdict = "should not replace it" if link.outputs else "should not replace it on account of its provider"
    protected = ". The protect option fails the preview all the same" if resource.options.protect else ""
    yield Finding(
        listing(dict.fromkeys(_input(traced, each) for each in traced.links), 3),
        f"this replace looks like a phantom: {' -> '.join(chain)}",
        _remedy(traced, first),
        effect=f"`pulumi up` {verdict}, unless the code that computes the value was edited too or the value changed "
        f"outside Pulumi. That rests on the deployed value being the stored output, and on this: {grounds}{protected}",
        chain=chain,
    )
