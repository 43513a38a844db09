from block_tasks import DOMAIN, task
from state_spaces import spaces

import strips
from strips.ground.grounding import Grounding
from strips.limits.budget import Budget
from strips.search.heuristics.base import DEAD_END
from strips.search.heuristics.ff import FF
from strips.search.heuristics.relaxation import Relaxation
from strips.search.space.state import State
from strips.search.toolkit import Toolkit
from strips.tables.vectors import Ints


def evaluations(space):
    """For each state its number, its facts, FF's estimate and its relaxed plan."""
    budget = Budget()
    ff, state = FF(Relaxation(space.task, budget), budget), State(space.layout, budget)
    for index, packed in enumerate(space.packed[:30]):
        state.load(Ints(budget, packed), 0)
        yield index, space.states[index], ff(state), ff.plan.to_list()


def test_only_true_dead_ends_are_called_so():
    called_dead = [
        index in space.distance
        for space in spaces()
        for index, _, estimate, _ in evaluations(space)
        if estimate == DEAD_END
    ]
    assert len(called_dead) > 100
    assert not any(called_dead)


def test_relaxed_plans_reach_the_goal_in_their_order():
    for space in (space for space in spaces() if not space.task.features()):
        for _, facts, estimate, plan in evaluations(space):
            reached = set(facts)
            for operator in plan:
                assert reached.issuperset(space.task.precondition.row(operator))
                reached.update(space.task.add.row(operator))
            assert estimate == (len(plan) if reached.issuperset(space.task.goal.to_list()) else DEAD_END)


def test_a_goal_wider_than_a_counter_is_explored():
    needs = " ".join(f"(p{n})" for n in range(600))
    actions = " ".join(f"(:action a{n} :effect (p{n}))" for n in range(600))
    domain = (
        f"(define (domain d) (:predicates (g) {needs}) {actions} (:action z :precondition (and {needs}) :effect (g)))"
    )
    assert len(strips.relaxed_plan(strips.parse(domain, "(define (problem p) (:domain d) (:init) (:goal (g)))"))) == 601


def test_landmarks_put_the_bottom_of_a_tower_first():
    problem = strips.revise(strips.parse(DOMAIN, task(0, 3)[0]), goal="(and (on b0 b1) (on b1 b2))")
    problem = strips.revise(
        problem, init=["(handempty)", *(f"({p} b{n})" for p in ("clear", "ontable") for n in range(3))]
    )
    ground = Grounding(problem, Budget()).query(Budget())
    landmarks = Toolkit(ground.task, Budget()).landmarks
    names = [" ".join(str(ground.atom(fact)) for fact in landmarks.facts.row(n)) for n in range(landmarks.facts.count)]
    lower = names.index("(on b1 b2)")
    assert "(holding b1)" in [names[n] for n in landmarks.needs.row(lower)]
    assert [names[n] for n in landmarks.spoils.row(lower)] == ["(on b0 b1)"]
