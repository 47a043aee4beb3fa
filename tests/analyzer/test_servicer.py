"""The contract with the policy SDK, and what the engine can send that the stock servicer fails on."""

import inspect
import json
import math
from collections import Counter

import pytest
from google.protobuf import empty_pb2
from pulumi.runtime.proto import analyzer_pb2 as pb
from pulumi.runtime.proto.analyzer_pb2_grpc import AnalyzerServicer
from pulumi_policy import policy as sdk

from policies.analyzer.policies import policies_of
from policies.analyzer.servicer import Servicer
from policies.model import Level, Outcome, Rule
from policies.model.raw import SIGNATURE_KEY
from tests.protocol import diagnostics, started
from tests.support import Res, export_of, requests_of, rules

VOLUME = Res("aws:ebs/volume:Volume", {"availabilityZone": "us-east-1a", "type": "gp3", "size": 1000})


@pytest.fixture
def env(tmp_path):
    (tmp_path / "state.json").write_text(json.dumps(export_of([])))
    return {"PREVIEWGUARD_STATE": tmp_path / "state.json"}


def test_the_sdk_has_the_seam_that_the_pack_uses():
    assert "_PolicyAnalyzerServicer(" in inspect.getsource(sdk.PolicyPack.__init__)
    calls = {name for name in vars(sdk._PolicyAnalyzerServicer) if name[0].isupper()} & set(vars(AnalyzerServicer))
    assert calls - set(vars(Servicer)) == {"GetPluginInfo"}


def test_every_rule_is_a_real_policy(env):
    with started(env, dry_run=False) as (stub, _):
        info = stub.GetAnalyzerInfo(empty_pb2.Empty())
    assert info.name == "previewguard" and info.readme.startswith("# previewguard")
    assert max(Counter(policy.severity for policy in info.policies).values()) < 2 / 3 * len(info.policies)
    assert [policy.name for policy in info.policies] == [rule.id for rule in rules()]
    for policy, rule in zip(info.policies, rules(), strict=True):
        assert policy.policy_type == (pb.POLICY_TYPE_STACK if rule.graph else pb.POLICY_TYPE_RESOURCE)
        assert policy.enforcementLevel == (pb.MANDATORY if rule.level is Level.BLOCK else pb.ADVISORY)
        assert policy.description and policy.remediation_steps and policy.severity
        assert policy.displayName and policy.url.startswith("https://") and rule.outcome.value in policy.tags
        assert ("advice-only" in policy.tags) == (rule.level is Level.ADVISE)
        assert "exempt" in policy.configSchema.properties
        assert ("live" in policy.configSchema.properties) == (rule.id == "settings")


def test_the_policies_are_described_as_the_sdk_would_describe_them():
    own = Rule("no-remedy", Outcome.REJECTED, "A team's rule.")
    every = [*rules(), own]
    arguments = "pack", "1", policies_of(every), sdk.EnforcementLevel.ADVISORY, None, "About", "Pack", "Read me", "aws"
    stock = sdk._PolicyAnalyzerServicer(*arguments).GetAnalyzerInfo(None, None)
    assert Servicer(every, *arguments).GetAnalyzerInfo(None, None) == stock


@pytest.mark.parametrize("name", ["all", "settings", "has space"])
def test_a_teams_rule_needs_a_usable_id(name):
    with pytest.raises(ValueError, match="cannot be a rule's id"):
        policies_of([*rules(), rules()[0]._replace(id=name)])


def test_awkward_values_hide_no_fault(env):
    empty_asset = {SIGNATURE_KEY: "c44067f5952c0a294b673a41bacd8c17", "hash": "e3b0"}
    volume = VOLUME.edit(iops=90_000, asset=empty_asset, odd=[math.nan, math.inf, None, "\0"])
    each, final = requests_of(volume)
    (request,) = (request for request in each if request.urn == volume.urn)
    nested = request.properties
    for _ in range(300):
        nested = nested.get_or_create_struct("deep")
    with started(env) as (stub, _):
        assert not stub.Analyze(request).diagnostics
        assert [d.message.split(":")[0] for d in stub.AnalyzeStack(final).diagnostics] == ["iops"]


def test_an_error_in_the_pack_itself_is_advice_without_its_text(monkeypatch):
    def fail(*_arguments, **_options):
        raise KeyError("hunter2")

    monkeypatch.setattr("policies.analyzer.servicer.Session", fail)
    monkeypatch.setattr("policies.analyzer.servicer.StateSource", lambda name: None)
    monkeypatch.setattr(sdk._PolicyAnalyzerServicer, "__init__", lambda *_: None)
    servicer, (each, final) = Servicer(rules(), "previewguard", "1", []), requests_of(VOLUME)
    for reply in (servicer.Analyze(each[-1], None), servicer.AnalyzeStack(final, None)):
        (found,) = reply.diagnostics
        assert found.enforcementLevel == pb.ADVISORY
        assert "the pack raised KeyError" in found.message and "hunter2" not in found.message


def test_thousands_of_findings_fit_in_a_reply_and_still_block(env):
    name = "é" * 400
    queue = Res("aws:sqs/queue:Queue", {"name": "jobs"})
    old = [queue.but(name=f"old{i}{name}").edit(name=f"q{i}") for i in range(3000)]
    env["PREVIEWGUARD_STATE"].write_text(json.dumps(export_of(old)))
    found = diagnostics([each.but(name=f"new{each.name}") for each in old], env=env)
    assert len({d.urn for d in found if d.enforcementLevel == pb.MANDATORY}) == 3000


@pytest.mark.parametrize("dry_run", [True, False])
def test_only_the_policies_that_apply_count_as_passed(env, dry_run):
    each, final = requests_of(Res("aws:sqs/queue:Queue", {"name": "jobs"}))
    with started(env, dry_run=dry_run) as (stub, _):
        policies = stub.GetAnalyzerInfo(empty_pb2.Empty()).policies

        def passed(kind, reply):
            return {p.name for p in policies if p.policy_type == kind} - {p.policy_name for p in reply.not_applicable}

        assert passed(pb.POLICY_TYPE_RESOURCE, stub.Remediate(each[-1])) == set()
        on_queue = [passed(pb.POLICY_TYPE_RESOURCE, stub.Analyze(request)) for request in each][-1]
        on_stack = passed(pb.POLICY_TYPE_STACK, stub.AnalyzeStack(final))
    assert "sqs-fifo-setting-on-standard-queue" in (on_stack if dry_run else on_queue)
    assert "change-deletes-data" not in on_queue | on_stack or not dry_run
    assert not [name for name in on_queue | on_stack if name.startswith("rds-")]
    assert len(json.dumps(sorted(on_queue))) < 3000
