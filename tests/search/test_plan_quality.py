"""What the default does for its plans, and for long runs."""

from contextlib import suppress

import pytest
from grid_tasks import carrying
from state_spaces import counter, grounded, spaces

import strips
from strips.limits import LimitReached
from strips.limits.budget import Budget
from strips.search import long_runs
from strips.search.recipes import LAZY, MEMORY, TIMETABLES, WIDTH, Slot, alone, without
from strips.search.session import MOST_OPERATORS_IF_TINY, Search


def test_a_tiny_task_gets_its_optimum():
    tiny = [space for space in spaces() if space.optimum and space.task.operator_count <= MOST_OPERATORS_IF_TINY]
    assert len(tiny) > 100
    for space in tiny:
        (plan,) = Search(space.task, Budget()).first()
        assert space.cost_of(plan) == space.optimum


@pytest.mark.parametrize("loads", [False, True])
def test_post_optimisation_makes_long_plans_much_cheaper(loads):
    def total(timetables):
        searches = [Search(grounded(carrying(seed, loads=loads)), Budget(), timetables=timetables) for seed in range(4)]
        return sum(search.cost for search in searches if list(search.first()))

    assert total(TIMETABLES) < 0.88 * total(without(TIMETABLES, "post-optimisation"))


@pytest.mark.parametrize(("loads", "ratio"), [(False, 1.05), (True, 1.15)])
def test_the_default_is_close_to_what_improve_finds(loads, ratio):
    problems = [carrying(seed, loads=loads) for seed in range(20, 24)]
    best = sum(list(strips.improve(problem, work_limit=100e6))[-1].plan.cost for problem in problems)
    assert sum(strips.solve(problem).plan.cost for problem in problems) <= ratio * best


@pytest.mark.parametrize("seed", range(3))
def test_optimal_has_a_plan_at_five_times_the_work_of_the_default(seed):
    problem = carrying(seed, 9, 12, 3)
    search = Search(grounded(problem), Budget())
    search.until_plan(search.timetable("first plan"))
    result = strips.solve(problem, optimal=True, work_limit=5 * (search.budget.work + 2_000_000))
    assert (result.optimal, result.plan is not None) == (False, True)


def test_members_that_only_fill_memory_are_evicted(monkeypatch):
    monkeypatch.setattr(long_runs, "FIRST_BYTES", 2_000_000)

    def peak(*more):
        search = Search(counter(24), Budget(work_limit=300_000_000))
        with suppress(LimitReached):
            search.until_plan((alone(LAZY), alone(WIDTH), Slot("restarts", (WIDTH,), growth=2), *more))
        return search.budget.limits.peak_bytes

    assert peak(MEMORY._replace(joins=0)) < 0.6 * peak()


def test_a_member_that_waits_with_all_the_memory_has_no_small_one_evicted(monkeypatch):
    monkeypatch.setattr(long_runs, "FIRST_BYTES", 1000)
    search = Search(counter(4), Budget())
    members = [search.portfolio.add("", search.toolkit.engine(LAZY, Budget())) for _ in range(4)]
    for member, size in zip(members, (5000, 600, 200, 200), strict=True):
        member.engine.advance(1)
        member.budget.allocated = size
    next(long_runs.bound_memory(search, MEMORY))
    assert [member.pace for member in members if member in search.portfolio] == [0, 1, 1]


def test_a_bound_on_memory_loses_no_plan(monkeypatch):
    monkeypatch.setattr(long_runs, "FIRST_BYTES", 0)
    monkeypatch.setattr(long_runs, "BYTES_PER_WORK", 0)
    plan = Search(counter(14), Budget()).until_plan((alone(LAZY), alone(WIDTH), MEMORY._replace(joins=0)))
    assert len(plan) == 2**14 - 1
