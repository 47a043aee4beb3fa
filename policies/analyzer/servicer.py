"""The seam with the policy SDK.

Every rule is a real policy, so that Pulumi's configuration works on it. The stock servicer, though, decodes each
resource again for each policy, drops secretness and fails on an empty asset, so this one answers in its place.
It rests on private names of the SDK, which is why the SDK is pinned and a contract test holds them.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Final

import pulumi_policy
from google.protobuf import empty_pb2, struct_pb2
from pulumi.runtime.proto import analyzer_pb2
from pulumi_policy import policy as sdk

from ..deployed.source import StackName, StateSource
from ..model import Rule, Verdict
from ..model.urn import parse_urn
from .decode import DEFAULTS_KEY, decode_struct
from .digest import digest
from .judge import Judge
from .notices import NOTICES, SETTINGS, pack_failed
from .policies import describe, policies_of, severity_of
from .preload import Preloader
from .reporting import reports_wanted
from .session import Session
from .settings import Given, Settings
from .stack_config import admit_stack_exemptions

_MAX_URN_LENGTH: Final = 4096
_LEVELS: Final = {number: name.lower() for name, number in analyzer_pb2.EnforcementLevel.items()}


class Servicer(sdk._PolicyAnalyzerServicer):
    def __init__(self, rules: Sequence[Rule], name: str, version: str, policies: list[Any], *about: Any) -> None:
        super().__init__(name, version, policies[:1], *about)
        self._name, self._checks, self._policies = name, rules, policies
        self._rules = [rule for rule in rules if not rule.name]
        self._by_id = {rule.id: rule for rule in self._rules}
        self._settings = Settings(self._rules, {})
        self._source: StateSource | None = None
        self._stack_request: analyzer_pb2.AnalyzerStackConfigureRequest | None = None
        self._session: Session | None = None
        self._preloader: Preloader | None = None
        self._preview = os.environ.get("PULUMI_DRY_RUN") != "false"
        self._lock = threading.Lock()
        self._filled_in: dict[str, struct_pb2.Value] = {}
        self._no_remediation = cache(
            lambda: analyzer_pb2.RemediateResponse(not_applicable=self._not_applicable((), stack=False))
        )
        self._silence: dict[str, analyzer_pb2.AnalyzeResponse] = {}
        """For each type, the answer when there is no finding."""

    def GetAnalyzerInfo(self, request: empty_pb2.Empty, context: object) -> analyzer_pb2.AnalyzerInfo:
        """The SDK describes the pack. For the policies it would take twice as long, and encode one schema for each."""
        info: analyzer_pb2.AnalyzerInfo = super().GetAnalyzerInfo(request, context)  # type: ignore[no-untyped-call]
        del info.policies[:]
        describe(info, self._policies, as_stack_policies=self._judged_at_the_end)
        return info

    @property
    def _judged_at_the_end(self) -> bool:
        """In a preview every policy waits for the final graph. Saying so keeps the engine from reporting each as
        passed on each resource."""
        return self._stack_request is not None and self._stack_request.dry_run

    def _not_applicable(self, applied: Collection[str], *, stack: bool) -> list[analyzer_pb2.PolicyNotApplicable]:
        """The engine counts a policy of this type as passed unless it is told otherwise."""
        late = self._judged_at_the_end
        ids = () if late and not stack else (rule.id for rule in self._rules if (rule.graph or late) == stack)
        return [analyzer_pb2.PolicyNotApplicable(policy_name=id) for id in ids if id not in applied]

    def ConfigureStack(
        self, request: analyzer_pb2.AnalyzerStackConfigureRequest, _context: object
    ) -> analyzer_pb2.AnalyzerStackConfigureResponse:
        self._preview = request.dry_run or not request.stack  # `pulumi policy analyze` sends an empty request.
        self._stack_request = request
        if request.stack:
            self._source = StateSource(StackName(request.organization, request.project, request.stack))
            self._preloader = Preloader(self._source) if request.dry_run else None
            if reports_wanted():
                self._session_for("")  # Clear an earlier run's reports, in case the engine refuses the configuration.
        return analyzer_pb2.AnalyzerStackConfigureResponse()

    def Configure(self, request: analyzer_pb2.ConfigureAnalyzerRequest, _context: object) -> empty_pb2.Empty:
        given = {
            name: Given(_LEVELS[c.enforcementLevel], decode_struct(c.properties) if c.HasField("properties") else {})
            for name, c in request.policyConfig.items()
        }
        self._settings = Settings(self._rules, given)
        self._session = None
        return empty_pb2.Empty()

    def Remediate(self, request: analyzer_pb2.AnalyzeRequest, _context: object) -> analyzer_pb2.RemediateResponse:
        """Only this call shows which inputs the provider filled in. The engine takes that list out for `Analyze`."""
        if DEFAULTS_KEY in (fields := request.properties.fields):
            self._filled_in[request.urn] = fields[DEFAULTS_KEY]
        return self._no_remediation()

    def Analyze(self, request: analyzer_pb2.AnalyzeRequest, _context: object) -> analyzer_pb2.AnalyzeResponse:
        if self._preloader is not None:
            self._preloader.give_way()
        if (filled_in := self._filled_in.pop(request.urn, None)) is not None:
            request.properties.fields[DEFAULTS_KEY].CopyFrom(filled_in)
        found, token = self._diagnostics(request.urn, lambda session: session.resource(request)), request.type
        if token not in self._silence:
            applied = () if self._judged_at_the_end else self._applied(token)
            self._silence[token] = analyzer_pb2.AnalyzeResponse(
                not_applicable=self._not_applicable(applied, stack=False)
            )
        silence = self._silence[token]
        return (
            analyzer_pb2.AnalyzeResponse(diagnostics=found, not_applicable=silence.not_applicable) if found else silence
        )

    def AnalyzeStack(self, request: analyzer_pb2.AnalyzeStackRequest, _context: object) -> analyzer_pb2.AnalyzeResponse:
        if not request.resources:
            return analyzer_pb2.AnalyzeResponse()
        found = self._diagnostics(request.resources[0].urn, lambda session: session.stack(request))
        applied = {*self._applied(None), *(rule.id for rule in NOTICES)}
        return analyzer_pb2.AnalyzeResponse(diagnostics=found, not_applicable=self._not_applicable(applied, stack=True))

    def _applied(self, token: str | None) -> Collection[str]:
        with self._lock, suppress(Exception):  # The session has met the same error, and has reported it.
            return () if self._session is None else self._session.policies_for(token)
        return ()

    def _session_for(self, urn: str) -> Session:
        if self._session is None:
            # Old CLIs and `pulumi policy analyze` name the stack only in the URNs.
            name = parse_urn(urn)
            source = self._source or StateSource(
                StackName(os.environ.get("PULUMI_ORGANIZATION", ""), name.project, name.stack)
            )
            admit_stack_exemptions(self._settings, self._name, self._stack_request, source)
            self._session = Session(
                self._name, self._checks, self._settings, source, preview=self._preview, recent=source is self._source
            )
        return self._session

    def _diagnostics(
        self, urn: str, ask: Callable[[Session], Sequence[Verdict]]
    ) -> list[analyzer_pb2.AnalyzeDiagnostic]:
        try:
            with self._lock:
                verdicts = ask(self._session_for(urn))
        except Exception as error:  # The engine would fail the preview, and print the error's text.
            verdicts = [Judge(self._settings).verdict(SETTINGS, urn, pack_failed(error))]
        return [self._diagnostic(verdict) for verdict in digest(verdicts)] if verdicts else []

    def _diagnostic(self, verdict: Verdict) -> analyzer_pb2.AnalyzeDiagnostic:
        rule = self._by_id[verdict.rule]
        return analyzer_pb2.AnalyzeDiagnostic(
            policyName=rule.id,
            policyPackName=self._name,
            description=rule.summary[:1000] if verdict.fix else "",
            message=verdict.message,
            enforcementLevel=analyzer_pb2.MANDATORY if verdict.blocks else analyzer_pb2.ADVISORY,
            urn=verdict.urn if len(verdict.urn) <= _MAX_URN_LENGTH else "",
            severity=analyzer_pb2.PolicySeverity.Value(f"POLICY_SEVERITY_{severity_of(rule, verdict.outcome).name}"),
        )


def run_pack(name: str, rules: Sequence[Rule]) -> None:
    """Serve the engine until it ends the process."""
    sdk._PolicyAnalyzerServicer = lambda *stock_arguments: Servicer(rules, *stock_arguments)  # type: ignore[misc, assignment]
    pulumi_policy.PolicyPack(
        name,
        policies_of(rules),
        description="Says what pulumi up will really do on AWS.",
        display_name=name,
        readme=Path(__file__).with_name("readme.md").read_text("utf-8"),
        provider="aws",
        tags=["aws", "aws-native", "preview"],
    )
