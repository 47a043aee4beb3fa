"""One preview or update, from its first resource to its stack policies."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING, Final

from pulumi.runtime.proto import analyzer_pb2

from ..deployed.launcher import cli_version
from ..deployed.progress import ProgressReader
from ..deployed.project import runtime
from ..deployed.source import StateSource
from ..index import checks_for
from ..model import Action, Finding, On, Outcome, Resource, Rule, Stack, Unchecked, Verdict
from ..model.run import Run
from ..model.step import EVERY_STEP, SAME
from ..model.trace import ERROR
from ..model.urn import Urn
from ..plan.final import settle
from ..plan.steps import Plan
from .decode import Decoder, settled
from .dispatch import by_type, halves
from .judge import Judge
from .notices import LIVE_INCOMPLETE, SETTINGS, STATE_UNAVAILABLE, pack_failed, state_unavailable
from .reporting import Reporting, reports_wanted
from .settings import Settings

if TYPE_CHECKING:
    from .live import LiveChecks

FIRST_CLI_WITH_CONFIGURE_STACK: Final = (3, 170)
_COMMANDS_THAT_APPLY_NO_PROGRAM: Final = ("destroy", "refresh", "import")


class Session:
    def __init__(
        self, pack: str, rules: Sequence[Rule], settings: Settings, source: StateSource, *, preview: bool, recent: bool
    ) -> None:
        """`recent` says that the engine called ConfigureStack."""
        self._settings, self._source = settings, source
        version = cache(lambda: cli_version(source.launcher))

        def cli_at_least(major: int, minor: int) -> bool | None:
            if recent and (major, minor) <= FIRST_CLI_WITH_CONFIGURE_STACK:
                return True
            found = version()
            return None if found is None else found >= (major, minor, 0)

        language = cache(lambda: runtime(source.launcher.folder))
        timeout = settings.state_timeout
        self._run = Run(preview, source.launcher.flags, cache(lambda: source.wait(timeout)), cli_at_least, language)
        if not preview:
            self._run = self._run._replace(progress=ProgressReader(source, timeout))
        self._idle = self._run.flags.command in _COMMANDS_THAT_APPLY_NO_PROGRAM
        self._decoder = Decoder(self._run)
        self._judge = Judge(settings)
        self._stack = Stack(self._run)
        self._root = Urn(source.name.stack, source.name.project, "", "").root

        own = by_type(rule for rule in rules if rule.check is not None)

        @cache
        def rules_for(token: str, steps: On) -> Sequence[Rule]:
            rules = (*checks_for(token, steps), *(rule for rule in own(token) if rule.on & steps))
            return [*filter(settings.enabled, rules)]

        self._rules_for = rules_for
        self._met: set[tuple[str, On]] = set()
        """Each type and step that has been judged."""
        self._live: LiveChecks | None = None
        if preview and settings.live:  # During an update, AWS and the state both move.
            from . import live

            def live_rules(token: str, steps: On) -> list[Rule]:
                return [rule for rule in checks_for(token, steps, live=True) if settings.enabled(rule)]

            self._live = live.LiveChecks(live_rules, self._stack, settings.live_deadline, source.launcher.resolve)

        self._state_missed = self._has_failed = False
        self._pending: list[Verdict] = []
        self._said: dict[tuple[str, str, str], bool] = {}
        """Whether each check that has spoken of a resource has blocked."""
        for mistake in settings.mistakes:
            self._notice(SETTINGS, mistake)
        self._reporting: Reporting | None = None
        if reports_wanted() and not self._idle:
            self._judge.unchecked = []
            self._reporting = Reporting(
                pack, [rule for rule in rules if not rule.name], source, preview, partial(self._notice, SETTINGS)
            )

    def resource(self, request: analyzer_pb2.AnalyzeRequest) -> list[Verdict]:
        """A preview is judged with the final graph, which alone shows each step. An update cannot wait for that."""
        if self._idle:
            return []
        resource = self._decoder.resource(request)
        self._stack.add(resource)
        on_arrival = self._on_arrival
        if on_arrival or (self._live is not None and self._live.concerns(resource)):
            # This waits for the state, which the engine starts to rewrite once the first resource is answered.
            resource.step = self._stack.memo(Plan).derive(resource)
        if self._live is not None:
            self._live.begin(resource)
        if not on_arrival:
            return self._answer([])
        # Stack policies come after the changes, so with no preview to stop them, losses are judged now. So is a new
        # resource, since a preview cannot tell its import from a state migration.
        hurried = not self._run.preview and (not self._run.flags.previewed or resource.new)
        return self._answer(list(self._apply(resource, lambda rule: not rule.graph or (rule.early and hurried))))

    @property
    def _on_arrival(self) -> bool:
        """A service that runs the pack over loose resources need not send a final graph. An engine does, and it is
        known by the stack's own resource, which it sends first."""
        if not self._run.preview or self._root in self._stack.resources:
            return not self._run.preview
        return not self._source.launcher.found and self._run.state() is None

    def stack(self, request: analyzer_pb2.AnalyzeStackRequest) -> list[Verdict]:
        if self._idle or not self._stack.resources:
            return []
        stack, preview = self._stack, self._run.preview
        registered = set(stack.resources)
        self._complete(request.resources)
        settle(stack, registered, self._failed)
        if (state := self._run.state()) is not None:
            name, urns = self._source.name, {*stack.resources, *state.resources}
            for unmatched in self._settings.exemptions.unmatched(name.project, name.stack, urns):
                self._notice(SETTINGS, unmatched)
        verdicts: list[Verdict] = []
        for resource in (*map(stack.resources.__getitem__, sorted(registered)), *stack.leaving):
            try:
                arrived = not preview and resource.step.action is not Action.DELETE
                verdicts += filter(self._is_news, self._apply(resource, attrgetter("graph") if arrived else None))
            except Exception as error:
                self._failed(error, resource)
        return self._answer(verdicts + self._live_verdicts())

    def _live_verdicts(self) -> list[Verdict]:
        try:
            found, shortfalls = ([], []) if self._live is None else self._live.finish(self._judge)
        except Exception as error:
            found, shortfalls = [], [pack_failed(error)]
        for shortfall in shortfalls:
            self._notice(LIVE_INCOMPLETE, shortfall)
        return found

    def _failed(self, error: Exception, resource: Resource | None = None) -> None:
        """An error of the pack's own is said once, and must not cost other resources their findings."""
        if not self._has_failed:
            self._has_failed = True
            self._notice(SETTINGS, pack_failed(error))
        if resource is not None and self._judge.unchecked is not None:
            self._judge.unchecked.append(Unchecked(resource.urn, ERROR.reason, "", [SETTINGS.id]))

    def policies_for(self, token: str | None) -> set[str]:
        """The policies that have a check for this type, or for a type and a step that the stack has."""
        met = {(token, EVERY_STEP)} if token else self._met
        live = [rule for each in met for rule in checks_for(*each, live=True)] if self._live else []
        return {rule.id for rule in (*live, *(rule for each in met for rule in self._rules_for(*each)))}

    def _complete(self, messages: Iterable[analyzer_pb2.AnalyzerResource]) -> None:
        stack, selection = self._stack, self._stack.memo(Plan).selection
        for message in messages:
            if message.urn not in stack.resources:
                # A refresh lists all that is deployed, whether or not the program still has it.
                if self._run.flags.refresh and (selection.includes(message.urn) or stack.successor(message.urn)):
                    continue
                stack.add(self._decoder.unregistered(message))
                stack.resources[message.urn].step = SAME
            stack.resources[message.urn].settled = settled(message)
        stack.complete = True

    def _is_news(self, verdict: Verdict) -> bool:
        """After a real update, whatever was to be rejected has been accepted."""
        blocked = self._said.get((verdict.rule, verdict.check, verdict.urn))
        if not self._run.preview:
            return blocked is None and verdict.outcome is not Outcome.REJECTED
        return blocked is None or (verdict.blocks and not blocked)

    def _apply(self, resource: Resource, only: Callable[[Rule], bool] | None) -> Iterator[Verdict]:
        for step, half in halves(resource):
            self._met.add((resource.type, step))
            if rules := self._rules_for(resource.type, step):
                yield from self._judge.judge(rules if only is None else filter(only, rules), half, self._stack)

    def _notice(self, rule: Rule, finding: Finding) -> None:
        """Say something about the run as a whole, with the next answer."""
        if self._settings.enabled(rule):
            self._pending.append(self._judge.verdict(rule, self._root, finding))

    def _answer(self, verdicts: list[Verdict]) -> list[Verdict]:
        if self._source.failure is not None and not self._state_missed:
            self._state_missed = True
            self._notice(STATE_UNAVAILABLE, state_unavailable(self._source.failure))
        verdicts, self._pending = self._pending + verdicts, []
        for verdict in verdicts:
            key = verdict.rule, verdict.check, verdict.urn
            self._said[key] = verdict.blocks or self._said.get(key, False)
        if self._reporting is not None:
            unchecked, self._judge.unchecked = self._judge.unchecked or [], []
            self._reporting.add(verdicts, unchecked, self._stack)
            verdicts, self._pending = verdicts + self._pending, []
        return verdicts
