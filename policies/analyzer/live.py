"""Runs the live rules: once as each resource arrives, which starts the calls, and again when AWS has answered."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..live.gaps import Cause
from ..live.survey import Survey
from ..model import Finding, On, Resource, Rule, Stack, Verdict
from ..model.step import EVERY_STEP
from .dispatch import halves
from .judge import Judge


class LiveChecks:
    def __init__(
        self, rules: Callable[[str, On], Iterable[Rule]], stack: Stack, deadline: float, resolve: Callable[[str], Path]
    ) -> None:
        self._survey = Survey(deadline, resolve)
        self._rules = cache(lambda token, steps: [*map(self._bound, rules(token, steps))])
        self._stack, self._deadline = stack, deadline
        self._resources: list[Resource] = []

    def _bound(self, rule: Rule) -> Rule:
        check = rule.check
        assert check is not None
        return rule._replace(check=lambda resource, stack: check(resource, stack, self._survey.view(resource)))

    def concerns(self, resource: Resource) -> bool:
        return bool(self._rules(resource.type, EVERY_STEP))

    def begin(self, resource: Resource) -> None:
        if self.concerns(resource):
            self._resources.append(resource)
            self._rehearse(self._subjects(resource))

    def _subjects(self, resource: Resource) -> Iterator[tuple[Sequence[Rule], Resource]]:
        return ((self._rules(resource.type, step), half) for step, half in halves(resource))

    def _rehearse(self, subjects: Iterable[tuple[Sequence[Rule], Resource]]) -> None:
        """Run the rules only for the questions that they ask."""
        for rules, resource in subjects:
            for rule in rules:
                with suppress(Exception):  # The judge will meet it again, and report it.
                    list(rule.check(resource, self._stack))  # type: ignore[misc]

    def finish(self, judge: Judge) -> tuple[list[Verdict], Sequence[Finding]]:
        """The verdicts, and what went unchecked. An answer may lead to another question, hence the loop."""
        survey, end = self._survey, time.monotonic() + self._deadline
        resources = sorted((*self._resources, *self._stack.leaving), key=lambda resource: resource.urn)
        subjects = [subject for resource in resources for subject in self._subjects(resource)]
        self._rehearse(subjects)
        while survey.inquiry.settle(end):
            self._rehearse(subjects)
        survey.inquiry.close()
        survey.gaps.clear()
        if self._stack.run.state() is None:
            survey.gaps[Cause.NO_STATE] = {(resource.urn, ""): resource for resource in self._resources}
        verdicts = [verdict for rules, resource in subjects for verdict in judge.judge(rules, resource, self._stack)]
        return verdicts, list(survey.shortfalls())
