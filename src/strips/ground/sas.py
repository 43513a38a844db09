"""A ground task in the format that Fast Downward's translator hands to its search, version 3.

Mutex groups become variables, the largest first (Helmert, 2009). A fact stays a variable of its own wherever a shared
one would need what the task itself does not: a disjunction for its negation, or a condition on its deletion.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from strips.errors import UnsupportedError
from strips.ground.grounding import Grounding, GroundTask
from strips.ground.mutexes.groups import find_groups
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.model.features import require
from strips.model.problem import Problem

Condition = dict[int, int]  # a value for each of some variables

TRUE, FALSE = 0, 1  # the values of a fact's own variable
ANY = -1
HIGHEST_COST = (1 << 31) - 1


def to_sas(problem: Problem, budget: Budget) -> str:
    require(problem, "the SAS format")
    writer = SasWriter(Grounding(problem, budget).own_task(budget), budget)
    return "\n".join([*writer.lines(problem.metric), ""])


def shared_variables(task: Task, groups: list[list[int]], budget: Budget) -> Iterator[list[int]]:
    taken = {*task.effect_condition.to_list(), *task.effect_add.to_list(), *task.effect_delete.to_list()}
    taken.update(task.negated.to_list())
    deleters, needers = (rows.inverted(task.fact_count, budget) for rows in (task.delete, task.precondition))
    queue = []
    for group in budget.limits.watch(groups):
        knowing = {operator for fact in group for operator in needers.row(fact)}
        queue.append((-len(group), [fact for fact in group if knowing.issuperset(deleters.row(fact))]))
    heapify(queue)
    while queue:
        size, group = heappop(queue)
        left = [fact for fact in group if fact not in taken]
        if len(left) > 1 and len(left) < -size:
            heappush(queue, (-len(left), left))
        elif len(left) > 1:
            taken.update(left)
            yield left


class SasWriter:
    def __init__(self, ground: GroundTask, budget: Budget) -> None:
        self.ground, self.task, self.limits = ground, ground.task, budget.limits
        rows, negated = find_groups(self.task, budget), self.task.negated.to_list()
        self.groups = [[fact for fact in rows.row(group) if negated[fact] < 0] for group in range(rows.count)]
        self.variables = list(shared_variables(self.task, self.groups, budget))
        shared = {fact for facts in self.variables for fact in facts}
        self.variables += [[fact] for fact, positive in enumerate(negated) if positive < 0 and fact not in shared]
        self.place = {fact: (v, value) for v, facts in enumerate(self.variables) for value, fact in enumerate(facts)}
        self.place |= {fact: (self.place[other][0], FALSE) for fact, other in enumerate(negated) if other >= 0}
        self.negations = {fact for fact, positive in enumerate(negated) if positive >= 0}
        self.first_effect = self.task.first_effect.to_list()
        self.emptied: set[int] = set()  # the variables that an operator leaves with none of their facts

    def lines(self, metric: bool) -> Iterator[str]:
        task, costs = self.task, self.task.cost.to_list()
        if all(self.ground.cost(cost).denominator == 1 for cost in set(costs)):
            costs = [int(self.ground.cost(cost)) for cost in costs]
        if max(costs, default=0) > HIGHEST_COST:
            raise UnsupportedError(f"the SAS format takes whole costs up to {HIGHEST_COST:,}, and these do not fit")
        operators = [text for o, cost in self.limits.watch(enumerate(costs)) if (text := self.operator(o, cost))]
        initial = dict(self.place[fact] for fact in task.initial.to_list())
        state = [initial.get(v, len(facts)) for v, facts in enumerate(self.variables)]
        layers = task.layer.to_list()
        variables = [
            self.variable(v, facts, layers[facts[0]] - 1, v in self.emptied or v not in initial)
            for v, facts in self.limits.watch(enumerate(self.variables))
        ]
        goal = self.condition(task.goal.to_list())
        if not goal:  # the format wants one; it is always met if there is none, and never if it contradicts itself
            state.append(FALSE if goal is None else TRUE)
            goal = {len(variables): TRUE}
            variables.append(block("variable", f"var{len(variables)}", -1, 2, "Atom goal()", "NegatedAtom goal()"))
        yield from (block("version", 3), block("metric", int(metric)), counted(variables))
        groups = [[self.place[fact] for fact in group] for group in self.groups]
        yield counted([block("mutex_group", pairs(group)) for group in groups if len(dict(group)) > 1])
        yield from (block("state", *state), block("goal", pairs(sorted(goal.items()))), counted(operators))
        yield counted(list(self.rules()))

    def variable(self, number: int, facts: list[int], layer: int, may_be_empty: bool) -> str:
        atoms = [self.ground.atom(fact) or (f"auxiliary@{fact}", ()) for fact in facts]
        values = [f"Atom {predicate}({', '.join(objects)})" for predicate, objects in atoms]
        if len(facts) == 1 or may_be_empty:
            values.append(f"Negated{values[0]}" if len(facts) == 1 else "<none of those>")
        return block("variable", f"var{number}", layer, counted(values))

    def condition(self, facts: list[int]) -> Condition | None:
        """None if it contradicts itself."""
        condition = dict(map(self.place.__getitem__, facts))
        return condition if len(condition) == len(facts) else None

    def operator(self, operator: int, cost: int) -> str | None:
        before = self.condition(self.task.precondition.row(operator))
        if before is None:
            return None
        effects = [each for each in self.effects(operator, before) if before.get(each[1]) != each[2]]
        if not effects:
            return None
        self.limits.keep()
        changed = {variable for _, variable, _ in effects}
        lines = [
            f"{pairs(sorted(condition.items()), ' ')} {variable} {before.get(variable, ANY)} {value}"
            for condition, variable, value in effects
        ]
        prevail = [pair for pair in sorted(before.items()) if pair[0] not in changed]
        return block("operator", str(self.ground.step(operator))[1:-1], pairs(prevail), counted(lines), cost)

    def effects(self, operator: int, before: Condition) -> Iterator[tuple[Condition, int, int]]:
        """No two that fire together disagree: a deletion gets the condition that nothing adds the fact."""
        task = self.task
        parts: list[tuple[Condition, list[int], list[int]]] = [({}, task.add.row(operator), task.delete.row(operator))]
        for effect in range(self.first_effect[operator], self.first_effect[operator + 1]):
            condition = self.condition(task.effect_condition.row(effect))
            if condition is not None:
                parts.append((condition, task.effect_add.row(effect), task.effect_delete.row(effect)))
        adders: dict[int, list[Condition]] = {}
        for condition, added, _ in parts:
            for variable, value in (self.place[fact] for fact in added if fact not in self.negations):
                adders.setdefault(variable, []).append(condition)
                yield condition, variable, value
        for condition, _, deleted in parts:
            for variable, value in (self.place[fact] for fact in deleted if fact not in self.negations):
                none = len(self.variables[variable])
                if none == 1 or before.get(variable) == value:
                    for case in self.unless(condition, adders.get(variable, [])):
                        self.emptied.add(variable)
                        yield case, variable, none

    def unless(self, condition: Condition, others: list[Condition]) -> list[Condition]:
        """The cases in which the condition holds and none of the others does. Their variables have two values."""
        cases = [condition]
        for other in others:
            earlier, cases = cases, []
            for case in earlier:
                self.limits.keep()
                if any(case.get(variable, value) != value for variable, value in other.items()):
                    cases.append(case)
                else:
                    cases += [case | {variable: 1 - value} for variable, value in other.items() if variable not in case]
        return cases

    def rules(self) -> Iterator[str]:
        for rule, head in self.limits.watch(enumerate(self.task.rule_head.to_list())):
            body = self.condition(self.task.rule_body.row(rule))
            if body is not None and self.place[head][0] not in body:
                yield block("rule", pairs(sorted(body.items())), f"{self.place[head][0]} {FALSE} {TRUE}")


def block(name: str, *lines: object) -> str:
    return "\n".join([f"begin_{name}", *map(str, lines), f"end_{name}"])


def counted(lines: list[str], separator: str = "\n") -> str:
    return separator.join([str(len(lines)), *lines])


def pairs(values: list[tuple[int, int]], separator: str = "\n") -> str:
    return counted([f"{variable} {value}" for variable, value in values], separator)
