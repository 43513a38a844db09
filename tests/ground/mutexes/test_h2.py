from itertools import product

import pytest
from state_spaces import Space, made_task, spaces

from strips.ground.mutexes.groups import find_groups
from strips.ground.mutexes.h2 import Mutexes, with_operators
from strips.limits.budget import Budget
from strips.tables.vectors import Ints


def mutexes_of(task, work=10**9):
    mutexes = Mutexes(task, find_groups(task, Budget()), Budget())
    mutexes.refine(work)
    return mutexes


@pytest.mark.parametrize("work", [0, 3000, 10**9])
def test_whatever_lies_on_a_plan_is_kept(work):
    for space in spaces():
        mutexes = mutexes_of(space.task, work)
        if space.optimum is not None:
            useful = set(mutexes.useful_operators().to_list())
            assert not mutexes.unsolvable
            for index in space.distance:
                facts = space.states[index]
                assert all(mutexes.allowed.has(*pair) for pair in product(facts, facts))
                for operator in (operator for operator, after in space.arcs[index].items() if after in space.distance):
                    assert operator in useful
                    assert not mutexes.leads_to_dead_end(space.task, operator, Ints(Budget(), facts))


def test_the_pruned_task_has_the_same_optimum():
    pruned = 0
    for space in spaces():
        kept = mutexes_of(space.task).useful_operators()
        pruned += kept.size < space.task.operator_count
        assert Space(with_operators(space.task, kept, Budget())).optimum == space.optimum
    assert pruned > 20


def test_one_coin_does_not_buy_two_things():
    coin, tea, cake = (0,), (1,), (2,)
    operators = [([coin], [tea], [coin], 1), ([coin], [cake], [coin], 1)]
    assert mutexes_of(made_task([coin, tea, cake], [coin], [tea, cake], operators)).unsolvable


def test_the_backward_pass_finds_dead_ends():
    """The far tile can only be painted while the near one is still bare."""
    atoms = near, far, painted_near, painted_far = [(n,) for n in range(4)]
    operators = [([near], [painted_near], [near], 1), ([near, far], [painted_far], [far], 1)]
    mutexes = mutexes_of(made_task(atoms, [near, far], [painted_near, painted_far], operators))
    assert mutexes.leads_to_dead_end(mutexes.task, 0, mutexes.task.initial)
    assert not mutexes.leads_to_dead_end(mutexes.task, 1, mutexes.task.initial)


def test_facts_past_the_first_word():
    atoms = [(n,) for n in range(130)]
    operators = [([atoms[n]], [atoms[n + 1]], [atoms[n]], 1) for n in range(129)]
    allowed = mutexes_of(made_task(atoms, atoms[:1], atoms[-1:], operators)).allowed
    assert all(allowed.has(one, other) == (one == other) for one, other in product(range(130), repeat=2))
