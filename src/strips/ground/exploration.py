"""Fills the relations with all that the rules can derive: semi-naive evaluation (Bancilhon, 1986).

A rule remembers how many rows of each relation it has joined. In its turn it takes one literal at a time and
joins that literal's new rows with the remembered rows of the others, so no combination comes twice.
"""

from __future__ import annotations

from collections import deque

from strips.ground.conditions import Literal
from strips.ground.joins import Join, windows_on
from strips.ground.ordering import Window
from strips.ground.program import Rule
from strips.ground.scope import JoinScope

FEW_ROWS = 16  # so few do not deserve a join order of their own
SHARED = -1


class RuleRun:
    """How far one rule has come."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.gates_passed = 0
        self.queued = True
        self.started = False
        self.windows: list[Window] = []
        self.joins: dict[int, Join] = {}  # by the literal that has the new rows


class Saturation:
    def __init__(self, scope: JoinScope, rules: list[Rule]) -> None:
        self.scope = scope
        self.queue = deque([RuleRun(rule) for rule in scope.budget.limits.watch(rules)])
        self.readers: list[list[RuleRun]] = [[] for _ in scope.budget.limits.watch(scope.relations)]
        self.waiting: list[dict[tuple[int, ...], list[RuleRun]]] = [{} for _ in scope.relations]  # at gates

    def run(self) -> None:
        while self.queue:
            runner = self.queue.popleft()
            runner.queued = False
            self.scope.budget.spend(100)
            if runner.started:
                self.resume(runner)
            elif self.pass_gates(runner):
                self.start(runner)

    def pass_gates(self, runner: RuleRun) -> bool:
        while runner.gates_passed < len(runner.rule.gates):
            gate = runner.rule.gates[runner.gates_passed]
            if self.scope.find(gate) < 0:
                self.waiting[gate.relation].setdefault(self.objects_of(gate), []).append(runner)
                return False
            runner.gates_passed += 1
        return True

    def start(self, runner: RuleRun) -> None:
        runner.started = True
        if runner.rule.instance is not None:
            relation = self.scope.relations[runner.rule.instance.relation]
            relation.is_listed = runner.rule.is_distinct
        runner.windows = windows_on(self.scope, runner.rule.query)
        for literal in runner.rule.query.literals:
            if not literal.static:
                self.readers[literal.relation].append(runner)
        self.fire(runner.rule, self.join_for(runner, SHARED))

    def join_for(self, runner: RuleRun, literal: int) -> Join:
        if literal not in runner.joins:
            runner.joins[literal] = Join(self.scope, runner.rule.query, runner.windows)
        return runner.joins[literal]

    def resume(self, runner: RuleRun) -> None:
        for i in range(len(runner.windows)):
            window = runner.windows[i]
            if window.high < window.relation.count and not window.literal.static:
                window.low, window.high = window.high, window.relation.count
                self.fire(runner.rule, self.join_for(runner, i if window.high > FEW_ROWS else SHARED))
                window.low = 0

    def fire(self, rule: Rule, join: Join) -> None:
        grown = 0  # a bit for each head; the last one stands for all the rest
        fired = False
        join.start()
        while join.advance():
            self.scope.budget.spend(60 + 20 * len(rule.heads))
            if rule.instance is None or self.add(rule.instance):
                fired = True
                for i in range(len(rule.heads)):
                    if self.add(rule.heads[i]):
                        grown |= 1 << min(i, 30)
        if fired and rule.instance is not None:
            self.wake(self.readers[rule.instance.relation])
        for i in range(len(rule.heads)):
            if grown >> min(i, 30) & 1:
                head = rule.heads[i]
                self.wake(self.readers[head.relation])

    def add(self, head: Literal) -> bool:
        if not self.scope.add(head):
            return False
        waiting = self.waiting[head.relation]
        if waiting:
            self.wake(waiting.pop(self.objects_of(head), []))
        return True

    def objects_of(self, literal: Literal) -> tuple[int, ...]:
        return tuple([self.scope.binding[slot] for slot in literal.slots])

    def wake(self, runners: list[RuleRun]) -> None:
        for runner in runners:
            if not runner.queued:
                runner.queued = True
                self.queue.append(runner)
