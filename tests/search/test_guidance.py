"""Ceilings on counted work, at about twice what is needed. A search that has lost its guidance is far above them."""

from functools import cache

import pytest
from block_tasks import DOMAIN, task
from grid_tasks import carrying

import strips

CEILINGS = {  # millions, for the three tasks together
    (None, True): 120,
    ("lazy", True): 70,
    ("lama", True): 60,
    ("lama-ff", True): 55,
    ("lookahead", True): 10,
    ("lookahead-careful", True): 10,
    ("width", True): 20,
    ("width-landmarks", True): 20,
    ("lazy-add", True): 150,
    ("greedy-add", True): 200,
    ("greedy-landmarks", True): 20,
    ("lifted", True): 90,
    ("lazy-goals", False): 6,
    ("greedy-max", False): 25,
    ("astar-hmax", False): 500,
    ("astar-lmcut", False): 160,
    ("astar-scp", False): 55,
}


@cache
def problems(large):
    sizes = ((8, 8), (6, 6), 12) if large else ((4, 3), (4, 3), 7)
    return carrying(1, *sizes[0]), carrying(2, *sizes[1], loads=True), strips.parse(DOMAIN, task(1, sizes[2])[0])


def work(large, millions, **options):
    results = [strips.solve(problem, work_limit=millions * 1e6, **options) for problem in problems(large)]
    return sum(result.stats["work"] for result in results) / 1e6


@pytest.mark.parametrize(("engine", "large"), CEILINGS)
def test_each_engine_stays_under_its_ceiling(engine, large):
    assert work(large, CEILINGS[engine, large], engine=engine) < CEILINGS[engine, large]


def test_an_optimum_stays_under_its_ceiling():
    assert work(False, 80, optimal=True) < 80


def test_the_tasks_are_too_hard_without_guidance():
    assert work(True, 200, engine="lazy-blind") > 600
    assert work(False, 200, engine="astar-blind") > 160
