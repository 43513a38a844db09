"""A `Planner` answers each query as a fresh `solve` would, whatever it was asked before."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from random_tasks import STRIPS, cheapest_plan, random_problem, reachable, successors

from strips.api.building import action, build_domain, build_problem, revise
from strips.api.states import validate
from strips.errors import InputError
from strips.limits import Status
from strips.model.formulas import And, Atom, Not
from strips.model.hierarchy import objects_of
from strips.planner import Planner, solve


def queries(problem, rng, count):
    """States that can be reached, and others with atoms flipped: static ones, and ones that no action gives."""
    derived = {axiom.head.predicate for axiom in problem.domain.axioms}
    atoms = [
        Atom(name, args)
        for name, parameters in problem.domain.predicates.items()
        for args in itertools.product(*(objects_of(problem, types) for _, types in parameters))
    ]
    stored, states = [atom for atom in atoms if atom.predicate not in derived], list(reachable(problem))
    while count:
        state = set(rng.choice(states)) ^ set(rng.sample(stored, min(len(stored), rng.choice((0, 0, 1, 3)))))
        goal = And(tuple(rng.choice((atom, atom, Not(atom))) for atom in rng.choices(atoms, k=2)))
        query = {name: value for name, value in (("state", state), ("goal", goal)) if rng.random() < 0.7}
        fresh = revise(problem, init=query.get("state", problem.init), goal=query.get("goal", problem.goal))
        if reachable(fresh) is not None:
            steps = [step for step, _, _ in successors(fresh, None)]
            count -= 1
            yield fresh, query | {"avoid": rng.sample(steps, min(len(steps), rng.choice((0, 0, 0, 2))))}


def check(planner, fresh, query, optimal):
    result, best = planner.solve(**query, optimal=optimal), cheapest_plan(fresh, query["avoid"])
    assert result.status is (Status.UNSOLVABLE if best is None else Status.SOLVED)
    if not query["avoid"]:
        assert result.status is solve(fresh, optimal=optimal).status
    if best is not None:
        assert validate(fresh, result.plan).cost == result.plan.cost
        assert set(result.plan).isdisjoint(query["avoid"])
        assert not optimal or (result.optimal and result.plan.cost == best[0])


@pytest.mark.parametrize("seed", range(30))
def test_it_answers_as_a_fresh_solve_would(seed):
    problem, rng = random_problem(seed, **STRIPS if seed % 3 == 0 else {}), random.Random(seed)
    planner = Planner(problem)
    for fresh, query in queries(problem, rng, 6):
        check(planner, fresh, query, optimal=rng.random() < 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_several_threads_may_use_it_at_once(seed):
    problem = random_problem(seed)
    planner, asked = Planner(problem), list(queries(problem, random.Random(seed), 12))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda pair: check(planner, *pair, optimal=True), asked))


def test_a_goal_nested_too_deeply_is_refused_by_a_tiny_planner():
    domain = build_domain(predicates=["(p)"], actions=[action("a", add="(p)")])
    planner, goal = Planner(build_problem(domain, objects=[], init=[], goal="(p)")), Atom("p")
    for _ in range(5000):
        goal = Not(goal)
    with pytest.raises(InputError, match="nested too deeply"):
        planner.solve(goal=goal)
