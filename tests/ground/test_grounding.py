"""The task, interpreted by its documented meaning, against the model's own."""

import heapq
import os
import pickle
import random
import subprocess
import sys

import pytest
from random_tasks import cheapest_plan, random_problem, reachable, successors

from strips.ground.grounding import Grounding
from strips.limits.budget import Budget
from strips.model.world import World


def closure(task, stored):
    facts = set(stored)
    layers, negated = task.layer.to_list(), task.negated.to_list()
    rules = [(head, set(task.rule_body.row(rule))) for rule, head in enumerate(task.rule_head.to_list())]
    for layer in sorted(set(layers) - {0}):
        while fresh := {head for head, body in rules if layers[head] == layer and body <= facts} - facts:
            facts |= fresh
        facts |= {fact for fact, p in enumerate(negated) if p >= 0 and layers[fact] == layer and p not in facts}
    return facts


def moves(task, stored):
    facts, first, negation = closure(task, stored), task.first_effect.to_list(), task.negation.to_list()
    for operator in range(task.operator_count):
        if facts.issuperset(task.precondition.row(operator)):
            add, delete = set(task.add.row(operator)), set(task.delete.row(operator))
            for effect in range(first[operator], first[operator + 1]):
                if facts.issuperset(task.effect_condition.row(effect)):
                    add.update(task.effect_add.row(effect))
                    delete.update(task.effect_delete.row(effect))
            after = (stored - delete) | add
            yield operator, after - {negation[fact] for fact in after}


def optimum(ground):
    task, costs = ground.task, ground.task.cost.to_list()
    queue, closed = [(0, [], frozenset(task.initial.to_list()))], set()
    while queue:
        cost, plan, state = heapq.heappop(queue)
        if closure(task, state).issuperset(task.goal.to_list()):
            return ground.cost(cost)
        if state not in closed:
            closed.add(state)
            for operator, after in moves(task, state):
                heapq.heappush(queue, (cost + costs[operator], [*plan, operator], after))
    return None


def check_contract(task):
    layers, negated, negation = task.layer.to_list(), task.negated.to_list(), task.negation.to_list()
    assert len(layers) == task.atoms.count == task.fact_count
    assert [layer == 0 for layer in layers] == [fact < task.stored_count for fact in range(task.fact_count)]
    assert all(negation[p] == fact and layers[p] == layers[fact] for fact, p in enumerate(negated) if p >= 0)
    changes = [(task.add, task.delete), (task.effect_add, task.effect_delete)]
    for rows in [task.precondition, task.effect_condition, task.rule_body, *changes[0], *changes[1]]:
        assert all(rows.row(i) == sorted(set(rows.row(i))) for i in range(rows.count))
    for adds, deletes in changes:
        for i in range(adds.count):
            add, delete = set(adds.row(i)), set(deletes.row(i))
            assert not add & delete
            assert all(max(negation[f], negated[f]) in delete | {-1} for f in add)
            assert all(max(negation[f], negated[f]) in add | {-1} for f in delete)
    for rule, head in enumerate(task.rule_head.to_list()):
        assert all(layers[fact] + (negated[fact] >= 0) <= layers[head] for fact in task.rule_body.row(rule))


def best_cost(problem, avoid=()):
    best = cheapest_plan(problem, avoid)
    return None if best is None else best[0]


@pytest.mark.parametrize("seed", range(150))
def test_the_optimum_survives(seed):
    problem = random_problem(seed)
    grounding, expected = Grounding(problem, Budget()), best_cost(problem)
    for prune in (True, False):
        ground = grounding.query(Budget(), prune=prune)
        check_contract(ground.task)
        assert optimum(ground) == expected
        assert ground.unreachable_goal is None or expected is None


@pytest.mark.parametrize("seed", range(60))
def test_an_unpruned_task_moves_as_the_model_does(seed):
    problem, rng = random_problem(seed), random.Random(seed)
    ground = Grounding(problem, Budget()).query(Budget(), prune=False)
    world, state = World(problem), frozenset(ground.task.initial.to_list())
    for _ in range(12):
        facts = closure(ground.task, state)
        for fact in range(ground.task.fact_count):
            if atom := ground.atom(fact):
                holds = atom in world.atoms() if fact < ground.task.stored_count else world.holds(atom)
                assert holds == (fact in facts)
        options = [(ground.step(operator), after) for operator, after in moves(ground.task, state)]
        assert {step for step, _ in options} <= set(world.applicable())
        assert {step for step, _, after in successors(problem, world.atoms()) if after != world.atoms()} <= {
            step for step, _ in options
        }
        options = [(step, after) for step, after in options if len(world.readings(step)) == 1]
        if not options:
            break
        step, state = rng.choice(options)
        world.apply(step)


@pytest.mark.parametrize("seed", range(80))
def test_a_query_answers_as_a_fresh_grounding_would(seed):
    problem, rng = random_problem(seed), random.Random(seed)
    grounding = Grounding(problem.replace(goal=next(iter(problem.init), problem.goal)), Budget())
    states = [sorted(state) for state in reachable(problem)]
    atoms = sorted({atom for state in states for atom in state})
    steps = World(problem).applicable()
    for flips in (0, 1, 2):
        state = sorted(set(rng.choice(states)) ^ set(rng.sample(atoms, min(flips, len(atoms)))))
        avoid = rng.sample(steps, min(len(steps), rng.randrange(3)))
        ground = grounding.query(Budget(), state, problem.goal, avoid)
        assert ground is not None or flips
        if ground is not None:
            check_contract(ground.task)
            assert optimum(ground) == best_cost(problem.replace(init=tuple(state)), avoid)


def test_the_task_does_not_depend_on_the_hash_seed():
    code = """if True:
        import pickle, sys
        from strips.limits.budget import Budget
        from strips.ground.grounding import Grounding
        for problem in pickle.load(sys.stdin.buffer):
            task = Grounding(problem, budget := Budget()).query(budget, prune=False).task
            parts = task.atoms, task.precondition, task.add, task.effect_condition, task.rule_body, task.cost
            print(budget.work, [part.to_list() for part in parts])"""
    problems = pickle.dumps([random_problem(seed) for seed in range(15)])
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], input=problems, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert first.count(b"\n") == 15
