import io
import os
import random
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import pytest

up = pytest.importorskip("unified_planning.shortcuts")

from unified_planning.engines import FailedValidationReason, SequentialPlanValidator  # noqa: E402
from unified_planning.engines import PlanGenerationResultStatus as Verdict  # noqa: E402
from unified_planning.plans import SequentialPlan  # noqa: E402
from unified_planning.test.examples import get_example_problems  # noqa: E402

from strips.integrations.up import StripsEngine, register  # noqa: E402

register()
EXAMPLES = get_example_problems()
BEYOND_CLASSICAL = {"INT_FLUENTS", "REAL_FLUENTS", "CONTINUOUS_TIME", "DISCRETE_TIME", "TAMP", "OVERSUBSCRIPTION"}
BEYOND_CLASSICAL |= {"UNBOUNDED_INT_ACTION_PARAMETERS"}
KINDS = {name: example.problem.kind for name, example in EXAMPLES.items()}
CLASSICAL = [name for name, kind in KINDS.items() if kind.has_action_based() and not kind.features & BEYOND_CLASSICAL]
Place = up.UserType("Place")


def solve(problem, **params):
    with up.OneshotPlanner(name="strips", params=params) as planner:
        return planner.solve(problem)


def agreed_verdict(problem, plan):
    """Our validator's verdict, once it has been compared with the library's own."""
    judge = SequentialPlanValidator()
    judge.skip_checks = True  # it handles undefined values without saying so
    ours, theirs = StripsEngine().validate(problem, plan), judge.validate(problem, plan)
    for field in ("status", "reason", "inapplicable_action", "metric_evaluations"):
        assert getattr(ours, field) == getattr(theirs, field), (plan, ours, theirs)
    return ours


def checked_plan(problem):
    result = solve(problem, optimal=True)
    assert agreed_verdict(problem, result.plan).status
    return [str(step) for step in result.plan.actions]


def test_supports_the_classical_examples():
    assert all(StripsEngine.supports(KINDS[name]) for name in CLASSICAL)
    assert len(CLASSICAL) >= 29


@pytest.mark.parametrize("name", CLASSICAL)
def test_solves_and_validates_each_example(name):
    example = EXAMPLES[name]
    problem, known = example.problem, example.valid_plans[0].actions
    assert agreed_verdict(problem, solve(problem).plan).status
    best = solve(problem, optimal=True)
    assert agreed_verdict(problem, best.plan).status
    assert Fraction(best.metrics["cost"]) <= (example.optimum or len(known))
    rng = random.Random(name)
    for steps in (known[:-1], known[1:], rng.sample(known, len(known))):
        agreed_verdict(problem, SequentialPlan(steps))


def test_the_guarantee_of_optimality_selects_optimal_search():
    problem = EXAMPLES["locations_connected_cost_minimize"].problem
    with up.OneshotPlanner(problem_kind=problem.kind, optimality_guarantee="SOLVED_OPTIMALLY") as planner:
        result = planner.solve(problem)
    assert (result.engine_name, result.status, result.metrics["cost"]) == ("strips-opt", Verdict.SOLVED_OPTIMALLY, "10")
    assert float(result.metrics["engine_internal_time"]) > 0


def test_anytime_plans_get_cheaper_and_end_in_a_verdict():
    problem = EXAMPLES["locations_connected_cost_minimize"].problem
    with up.AnytimePlanner(problem_kind=problem.kind, anytime_guarantee="INCREASING_QUALITY") as planner:
        *early, last = planner.get_solutions(problem, timeout=60)
    costs = [int(result.metrics["cost"]) for result in early]
    assert {result.status for result in early} <= {Verdict.INTERMEDIATE}
    assert costs == sorted(set(costs), reverse=True)
    assert (last.status, last.metrics["cost"]) == (Verdict.SOLVED_OPTIMALLY, "10")


@pytest.mark.parametrize("name", ["basic_oversubscription", "locations_connected_visited_oversubscription"])
def test_serves_the_oversubscription_meta_engine(name):
    problem = EXAMPLES[name].problem
    with up.OneshotPlanner(name="oversubscription[strips]") as planner:
        plan = planner.solve(problem).plan
    assert list(SequentialPlanValidator().validate(problem, plan).metric_evaluations.values()) == [
        EXAMPLES[name].optimum
    ]


def test_statuses():
    problem = EXAMPLES["robot_loader_adv"].problem.clone()
    planner, log = StripsEngine(), io.StringIO()
    assert planner.solve(problem, timeout=0, output_stream=log).status is Verdict.TIMEOUT
    assert "TIMEOUT" in log.getvalue()
    large, _ = places(*map(str, range(200)))
    large.add_fluent("near", p=Place, q=Place, default_initial_value=True)
    assert solve(large, memory_limit=1).status is Verdict.MEMOUT
    assert solve(problem, work_limit=1).status is Verdict.UNSOLVABLE_INCOMPLETELY
    with pytest.warns(UserWarning, match="ignores the argument 'heuristic'"):
        planner.solve(problem, heuristic=lambda state: 0)
    problem.add_goal(up.Not(problem.goals[0]))
    assert solve(problem).status is Verdict.UNSOLVABLE_PROVEN


@pytest.mark.parametrize("name", ["basic_tils", "basic_oversubscription", "basic_unbounded_int_action_param"])
def test_refuses_by_name_what_the_library_only_warns_of(name):
    with pytest.warns(UserWarning, match="cannot establish"):
        result = solve(EXAMPLES[name].problem)
    assert result.status is Verdict.UNSUPPORTED_PROBLEM
    assert "does not support" in result.log_messages[0].message


def test_registering_twice_adds_one_engine():
    register()
    assert up.get_environment().factory.preference_list.count("strips") == 1


def places(*names):
    problem = up.Problem("places")
    return problem, [problem.add_object(name, Place) for name in names]


def action(problem, name, **parameters):
    made = up.InstantaneousAction(name, **parameters)
    problem.add_action(made)
    return made


def test_names_that_differ_in_case_or_are_not_words_stay_apart():
    problem, (lower, upper, odd) = places("a", "A", "?a (=)")
    low, high = (problem.add_fluent(name, p=Place, default_initial_value=False) for name in ("at", "At"))
    for name, fluent in (("go", low), ("GO", high)):
        go = action(problem, name, x=Place, X=Place)
        go.add_precondition(up.Equals(go.X, odd))
        go.add_effect(fluent(go.x), True)
    problem.add_goal(up.And(low(upper), high(lower), up.Not(low(lower)), up.Not(high(upper))))
    assert sorted(checked_plan(problem)) == ["GO(a, ?a (=))", "go(A, ?a (=))"]


def test_arithmetic_on_integer_parameters():
    problem, cell = up.Problem("line"), up.IntType(0, 4)
    at = problem.add_fluent("and", i=cell, default_initial_value=False)
    free = problem.add_fluent("free", i=cell, default_initial_value=True)
    hop = action(problem, "hop", i=cell, far=up.BoolType(), j=cell)
    hop.add_precondition(up.And(at(hop.i), free(hop.j), free(hop.j - 1), up.Iff(hop.far, up.Equals(hop.j, hop.i + 2))))
    hop.add_precondition(up.And(up.LT(hop.i, hop.j), up.LE(hop.j - hop.i, 2)))
    hop.add_effect(at(hop.j), True)
    hop.add_effect(free(hop.i), False)
    problem.set_initial_value(at(0), True)
    problem.add_goal(at(4))
    assert checked_plan(problem) == ["hop(0, true, 2)", "hop(2, true, 4)"]


def test_fluents_as_arguments_and_as_values():
    problem, (a, b, c) = places("a", "b", "c")
    here = problem.add_fluent("here", Place, default_initial_value=a)
    after = problem.add_fluent("after", Place, p=Place, default_initial_value=c)
    lit, odd = problem.add_fluent("lit", p=Place, default_initial_value=False), problem.add_fluent("odd")
    fine = problem.add_fluent("fine", truth=up.BoolType(), default_initial_value=False)
    step = action(problem, "step")
    step.add_effect(here, after(here))
    step.add_effect(odd, up.Not(odd))
    for node, value in ((after(a), b), (lit(c), True), (odd, False), (fine(True), True)):
        problem.set_initial_value(node, value)
    problem.add_goal(up.And(lit(here), fine(odd)))
    assert checked_plan(problem) == ["step"] * 3


def test_two_values_for_one_fluent_make_a_step_inapplicable():
    problem, (a, b) = places("a", "b")
    here, lit = problem.add_fluent("here", Place, default_initial_value=a), problem.add_fluent("lit", p=Place)
    follow, dim, place = action(problem, "follow"), action(problem, "dim"), up.Variable("place", Place)
    follow.add_effect(here, place, lit(place), forall=[place])
    dim.add_effect(lit(a), False)
    problem.set_initial_value(lit(a), True)
    problem.set_initial_value(lit(b), True)
    problem.add_goal(up.Equals(here, b))
    assert checked_plan(problem) == ["dim", "follow"]
    assert agreed_verdict(problem, SequentialPlan([follow()])).reason is FailedValidationReason.INAPPLICABLE_ACTION


def test_the_step_that_breaks_an_invariant_is_the_one_blamed():
    problem = up.Problem("stove")
    hot, safe = (problem.add_fluent(name, default_initial_value=False) for name in ("hot", "safe"))
    heat, guard = action(problem, "heat"), action(problem, "guard")
    heat.add_effect(hot, True)
    guard.add_effect(safe, True)
    problem.add_state_invariant(up.Implies(hot, safe))
    problem.add_goal(hot)
    assert checked_plan(problem) == ["guard", "heat"]
    for steps in ([heat()], [heat(), guard()]):
        assert agreed_verdict(problem, SequentialPlan(steps)).inapplicable_action is steps[0]


def test_a_fluent_is_set_before_it_is_read():
    problem = up.Problem("unknown")
    shut, done = problem.add_fluent("shut"), problem.add_fluent("done", default_initial_value=False)
    leave = action(problem, "leave")
    leave.add_precondition(up.Not(shut))
    leave.add_effect(done, True)
    problem.add_goal(done)
    assert solve(problem).status is Verdict.UNSOLVABLE_INCOMPLETELY
    action(problem, "unlock").add_effect(shut, False)
    assert checked_plan(problem) == ["unlock", "leave"]


def test_costs_are_exact_and_an_action_without_one_does_not_apply():
    problem, (a, b, c) = places("a", "b", "c")
    at = problem.add_fluent("reached", p=Place, default_initial_value=False)
    length = problem.add_fluent("length", up.RealType(), p=Place, q=Place)
    go = action(problem, "walk", p=Place, q=Place)
    go.add_precondition(at(go.p))
    go.add_effect(at(go.q), True)
    for node, value in ((at(a), True), (length(a, b), 1), (length(b, c), Fraction(1, 2))):
        problem.set_initial_value(node, value)
    problem.add_goal(at(c))
    problem.add_quality_metric(up.MinimizeActionCosts({go: length(go.p, go.q) / 3 + 1}))
    result = solve(problem, optimal=True)
    assert (result.status, result.metrics["cost"]) == (Verdict.SOLVED_OPTIMALLY, "5/2")
    problem.set_initial_value(length(a, c), -9)
    assert solve(problem).status is Verdict.UNSUPPORTED_PROBLEM


def test_cancelling_ends_a_solve():
    cancel = threading.Event()
    cancel.set()
    assert solve(EXAMPLES["basic"].problem, cancel=cancel).status is Verdict.UNSOLVABLE_INCOMPLETELY


def test_without_a_metric_no_plan_is_called_optimal():
    problem = EXAMPLES["robot_loader"].problem
    with up.AnytimePlanner(name="strips") as anytime, up.OneshotPlanner(name="strips-opt") as optimal:
        results = [list(anytime.get_solutions(problem))[-1], optimal.solve(problem)]
    assert [result.status for result in results] == [Verdict.SOLVED_SATISFICING] * 2
    assert not StripsEngine.satisfies(up.OptimalityGuarantee.SOLVED_OPTIMALLY)


def test_an_unused_fluent_without_a_value_leaves_an_optimum_proved():
    problem = EXAMPLES["locations_connected_cost_minimize"].problem.clone()
    problem.add_fluent("unused")
    problem.add_fluent("unused_number", up.IntType())
    assert solve(problem, optimal=True).status is Verdict.SOLVED_OPTIMALLY


def test_another_action_of_the_same_name_is_not_the_problems():
    problem = up.Problem("twins")
    done = problem.add_fluent("done", default_initial_value=False)
    own = action(problem, "finish")
    own.add_effect(done, True)
    problem.add_goal(done)
    assert agreed_verdict(problem, SequentialPlan([own.clone()()])).status
    assert not agreed_verdict(problem, SequentialPlan([up.InstantaneousAction("finish")()])).status


def test_two_assignments_of_one_object_must_be_written_alike():
    problem, (a, b) = places("a", "b")
    here = problem.add_fluent("here", Place, p=Place, default_initial_value=a)
    both = action(problem, "both", p=Place, q=Place)
    both.add_effect(here(both.p), here(a))
    both.add_effect(here(both.q), here(both.q))
    plans = [SequentialPlan([both(*pair)]) for pair in ((a, a), (b, b), (a, b))]
    assert [bool(agreed_verdict(problem, plan).status) for plan in plans] == [True, False, True]


def test_the_librarys_own_harness_finds_no_error():
    """Its example basic_undef_numeric lists as valid a plan that its own validator rejects too."""
    folder = Path(pytest.importorskip("up_test_cases").__file__).parent
    script = "import strips.integrations.up, report; strips.integrations.up.register(); report.main()"
    arguments = [
        "strips",
        "strips-opt",
        "-p",
        "unified_planning.test",
        "-t",
        "0.1",
        "-f",
        "basic",
        "cost",
        "-b",
        "undef_num",
    ]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([*sys.path, str(folder)])}
    done = subprocess.run([sys.executable, "-c", script, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    assert "strips-opt" in done.stdout
