"""Resources that are replaced only because their provider has another URN."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

from ...aws.identities import adopts, auto_named
from ...aws.places import in_one_place
from ...model import Action, Deployed, Finding, Level, Outcome, Provider, Resource, Stack, graph_rule, listing, quote
from ...model.raw import UNKNOWN, equal
from ...model.urn import PROVIDER_PREFIX
from ...plan.causes import causes
from ...plan.provider_config import active_cluster, config_replaces
from ...plan.providers import provider_switched, replaced_with_provider
from ...plan.steps import Plan
from .aliases import alias
from .claims import claims, stored_claims

_SOURCE: Final = "https://github.com/pulumi/pulumi-aws/issues/2009"


class _Rename(NamedTuple):
    old: Deployed
    before: Provider
    after: Provider
    certain: bool


def _rename(plan: Plan, resource: Resource) -> _Rename | None:
    """None unless the provider's URN changed, the place did not, and nothing else replaces the resource."""
    old, after = resource.deployed, resource.provider
    if old is None or old.provider is None or after is None or not provider_switched(plan.stack, resource):
        return None
    edits = (cause for cause in causes(resource, old, plan.changes(resource)) if not (cause.unknown or cause.hidden))
    if resource.step.causes in (("--replace",), ("taint",)) or any(cause.replacing for cause in edits):
        return None
    had, has = ({claim.key for claim in side} for side in (stored_claims(old), claims(resource)))
    if had and None not in had | has and had.isdisjoint(has):
        return None
    if after.package in ("aws", "aws-native"):
        stays = in_one_place(plan.stack, old, resource)
    elif after.package == "kubernetes":
        stays = _same_cluster(plan, old.provider, after)
    else:
        stays = equal({**old.provider.config.raw, "version": None}, {**after.config.raw, "version": None})
    return None if stays is False else _Rename(old, old.provider, after, certain=bool(stays))


def provider_renamed(stack: Stack, resource: Resource) -> bool:
    """Whether these rules account for its replace."""
    return resource.step.causes == ("provider",) and _rename(stack.memo(Plan), resource) is not None


def _same_cluster(plan: Plan, before: Provider, after: Provider) -> bool | None:
    identifiers = [side.config["clusterIdentifier"].raw for side in (before, after)]
    if all(identifiers) and equal(*identifiers) is not None:
        return equal(*identifiers)
    if after.config["kubeconfig"].raw is UNKNOWN:
        # It will be computed from the same cluster as before, unless that cluster is new or replaced.
        registered = plan.stack.resources.get(after.urn)
        sources = plan.stack.sources(registered, registered["kubeconfig"]) if registered else []
        return not any(source.step.action in (Action.CREATE, Action.REPLACE) for source in sources)
    one, other = active_cluster(before), active_cluster(after)
    if one is not None and other is not None:
        return one.get("server") == other.get("server")
    names = ("kubeconfig", "context", "cluster", "renderYamlToDirectory")
    return equal([before.config[name].raw for name in names], [after.config[name].raw for name in names])


def _change(rename: _Rename) -> str:
    before, after = rename.before, rename.after
    if before.name == after.name:
        return f"the provider {quote(after.name)} has a new parent"
    names = ["the default provider" if side.default else quote(side.name) for side in (before, after)]
    return f"the provider changes from {names[0]} to {names[1]}"


def _fix(stack: Stack, rename: _Rename) -> str:
    if rename.after.default or stack.successor(rename.before.urn) is not None:
        return (
            "No alias can join these two providers while both are in use, or to a default one: "
            "keep the old provider, or make this change with CLI 3.151 or later"
        )
    return f"Give provider {quote(rename.after.name)} {alias(stack, rename.before.urn, rename.after.urn)}"


def _fate(plan: Plan, resource: Resource, old: Deployed) -> tuple[Outcome, str] | None:
    """What the replace does to this resource; None if it does no harm."""
    deletes = plan.deletes(old)
    if deletes and resource.options.delete_before_replace:
        return Outcome.DESTROYED, "It will be deleted, and come back empty"
    fixed = [
        claim
        for claim in claims(resource)
        if claim.identity.sure and not any(auto_named(old, value.path) for value in claim.values)
    ]
    had = {claim.key for claim in stored_claims(old)}
    same = next((claim for claim in fixed if claim.key is not None and claim.key in had), None)
    if same is not None and adopts(resource, same.identity) is False:
        return Outcome.REJECTED, f"Its replacement will fail to create, since the {same} exists"
    if same is not None:
        effect = (
            f"It will be deleted outright: the create returns the same {same}, "
            "and the delete then removes it while state says that it exists"
        )
        return (Outcome.DESTROYED, effect) if deletes else None
    if not deletes:
        return Outcome.NOTICE, "It will come back empty, and the original will be left behind outside the stack"
    names = [name for name in ("name", "metadata.name") if isinstance(resource[name].raw, str)]
    if not any(claim.identity.sure for claim in claims(resource)) and any(not auto_named(old, name) for name in names):
        return Outcome.DESTROYED, "It will fail to create if its name must be unique, and else be deleted with its data"
    return Outcome.DESTROYED, "It will come back empty: a new one is made, and the original is deleted with its data"


@graph_rule(
    "provider-rename-replaces-resource", Outcome.DESTROYED, types="*", source=_SOURCE, checked="2026-12-25", early=True
)
def provider_rename_replaces_resource(resource: Resource, stack: Stack) -> Iterator[Finding]:
    """A resource is replaced only because its provider was renamed, given a new parent or made explicit.

    CLIs up to 3.150 replace every resource of such a provider. Later ones do so only if the provider's own settings
    ask for it, as an unknown `kubeconfig` does. The resource is then deleted outright, fails to create, or comes back
    empty. A move to another region, account or cluster is not reported.

    Give the provider an alias to its old name or parent.
    """
    plan = stack.memo(Plan)
    rename = _rename(plan, resource)
    if rename is None or (replaced := replaced_with_provider(stack, resource)) is False:
        return
    fate = _fate(plan, resource, rename.old)
    if fate is None:
        return
    outcome, effect = fate
    if config_replaces(rename.before, rename.after):
        why = "and since its kubeconfig or cluster is unknown or differs, the engine replaces what it manages"
    else:
        why = "so this CLI replaces the resource" if replaced else "so a CLI older than 3.151 replaces the resource"
    yield Finding(
        "provider",
        f"{_change(rename)} without an alias, {why}",
        _fix(stack, rename),
        advice=not (replaced and rename.certain) or outcome is Outcome.NOTICE,
        effect=effect,
        outcome=outcome,
    )


def _spared(stack: Stack) -> dict[str, list[tuple[Resource, _Rename]]]:
    """For each provider, the resources that only an older CLI would replace."""
    plan = stack.memo(Plan)
    found: defaultdict[str, list[tuple[Resource, _Rename]]] = defaultdict(list)
    for resource in stack.resources.values():
        rename = _rename(plan, resource)
        if rename is not None and replaced_with_provider(stack, resource) is False:
            found[rename.after.urn].append((resource, rename))
    return dict(found)


@graph_rule(
    "provider-renamed-without-alias",
    Outcome.NOTICE,
    types=f"{PROVIDER_PREFIX}*",
    source="https://github.com/pulumi/pulumi/pull/18509",
    checked="2026-12-25",
    level=Level.ADVISE,
)
def provider_renamed_without_alias(provider: Resource, stack: Stack) -> Iterator[Finding]:
    """A provider has a new URN and no alias, which is harmless on this CLI and not on an older one.

    A runner on CLI 3.150 or older would replace every resource of the provider.

    Give the provider an alias to its old name or parent.
    """
    spared = sorted(stack.memo(_spared).get(provider.urn, ()), key=lambda pair: pair[0].urn)
    if spared:
        rename = spared[0][1]
        yield Finding(
            "aliases",
            f"{_change(rename)} without an alias, for {listing(quote(resource.name) for resource, _ in spared)}",
            _fix(stack, rename),
            effect="This CLI replaces nothing for that, but one older than 3.151 would replace each of them",
        )
