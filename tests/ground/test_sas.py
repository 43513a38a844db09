"""The text is run by a reader of the format's own, and must give the optimum that brute force gives."""

from heapq import heappop, heappush
from pathlib import Path

import pytest
from random_tasks import brute_force, random_problem

import strips
from strips.ground.sas import to_sas
from strips.limits.budget import Budget


class Reader:
    def __init__(self, text):
        self.lines = iter(text.splitlines())
        assert self.block("version", self.number) == 3
        self.metric = self.block("metric", self.number)
        self.variables = self.several(lambda: self.block("variable", self.variable))
        self.groups = self.several(lambda: self.block("mutex_group", self.pairs))
        self.initial = self.block("state", lambda: [self.number() for _ in self.variables])
        self.goal = self.block("goal", self.pairs)
        self.operators = self.several(lambda: self.block("operator", self.operator))
        self.rules = self.several(lambda: self.block("rule", lambda: (self.pairs(), self.numbers())))
        assert self.goal and not list(self.lines)

    def block(self, name, read):
        assert next(self.lines) == f"begin_{name}"
        content = read()
        assert next(self.lines) == f"end_{name}"
        return content

    def number(self):
        return int(next(self.lines))

    def numbers(self):
        return [int(word) for word in next(self.lines).split()]

    def several(self, read):
        return [read() for _ in range(self.number())]

    def pairs(self):
        return self.several(self.numbers)

    def variable(self):
        return next(self.lines), self.number(), self.several(lambda: next(self.lines))

    def operator(self):
        return next(self.lines), self.pairs(), self.several(self.numbers), self.number()

    def derived(self, state):
        state = [self.initial[v] if self.variables[v][1] >= 0 else value for v, value in enumerate(state)]
        for layer in sorted({layer for _, layer, _ in self.variables}):
            for body, (variable, _, value) in self.rules * len(self.rules):
                if self.variables[variable][1] == layer and holds(body, state):
                    state[variable] = value
        return tuple(state)

    def cheapest_plan(self):
        queue, seen = [(0, self.derived(self.initial), ())], set()
        while queue:
            cost, state, plan = heappop(queue)
            if state in seen:
                continue
            seen.add(state)
            assert all(value < len(self.variables[v][2]) for v, value in enumerate(state))
            assert all(sum(state[v] == value for v, value in group) <= 1 for group in self.groups)
            if holds(self.goal, state):
                return plan
            for name, prevail, effects, price in self.operators:
                if holds(prevail, state) and all(each[-2] in (-1, state[each[-3]]) for each in effects):
                    fired = {(e[-3], e[-1]) for e in effects if holds(zip(e[1:-3:2], e[2:-3:2], strict=True), state)}
                    assert len(dict(fired)) == len(fired)
                    after = self.derived([dict(fired).get(v, value) for v, value in enumerate(state)])
                    heappush(queue, (cost + (price if self.metric else 1), after, (*plan, f"({name})")))


def holds(pairs, state):
    return all(state[variable] == value for variable, value in pairs)


@pytest.mark.parametrize("seed", range(60))
def test_the_optimum_survives(seed):
    problem = random_problem(seed, huge_costs=False)
    plan = Reader(to_sas(problem, Budget())).cheapest_plan()
    assert (None if plan is None else strips.validate(problem, plan).cost) == brute_force(problem)


@pytest.mark.parametrize("name", ["monkey", "sussman", "shakey"])
def test_mutex_groups_become_variables(name):
    problem = strips.load(Path(__file__).parents[2] / f"examples/{name}.strips")
    reader = Reader(to_sas(problem, Budget()))
    assert any(len(values) > 2 for _, _, values in reader.variables)
    assert strips.validate(problem, reader.cheapest_plan()).cost == strips.solve(problem, optimal=True).plan.cost
