from pathlib import Path

import pytest
from random_tasks import random_problem

import strips

MISTAKES = Path(__file__).parent / "mistakes"
EXAMPLES = Path(__file__).parents[2] / "examples"
SUSSMAN = (EXAMPLES / "sussman.strips").read_text(encoding="utf-8")
DELIVERY = [(EXAMPLES / f"delivery/{name}.pddl").read_text(encoding="utf-8") for name in ("domain", "problem")]


@pytest.mark.parametrize("path", sorted(MISTAKES.iterdir()), ids=lambda path: path.stem)
def test_the_real_mistake_comes_first(path):
    command, mentions = path.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ").split(": ")
    problem = strips.load(path)
    first = str(strips.check(problem)[0]) if command == "check" else strips.explain(problem).fixes[0].text
    assert all(mention in first for mention in mentions.split("; ")), first


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("missing-add", "Add At(y) to the effects of Sail", 7),
        ("swapped-arguments", "Swap the arguments in the effects of Unload: write Cargo(c, p) for Cargo(p, c)", 19),
        ("misspelt-effect", "Respell a name in the effects of Load: write Aboard(c) for Abaord(c)", 16),
        ("contradiction", "Drop not Aboard(c) from the precondition of Unload", 18),
    ],
)
def test_a_fix_has_its_line_and_leads_the_text(name, text, line):
    path = MISTAKES / f"{name}.strips"
    found = strips.explain(strips.load(path))
    assert found.as_json()["fixes"][0]["text"] == found.fixes[0].text == f"{text} ({path}:{line})"
    assert str(found).index(text) < str(found).index("Cause 1")
    assert "Port(Hay)" not in found.causes[0].text
    assert text in strips.to_html(found)


def test_a_fix_in_pddl_can_be_written_out():
    domain, problem = DELIVERY
    fix = strips.explain(strips.parse(domain, problem.replace("(has-cool-box van)", ""))).fixes[0]
    assert fix.text.startswith("Add (has-cool-box ") and fix.line == 11
    assert strips.validate(strips.parse(*strips.to_pddl(fix.problem)), fix.plan)


def test_a_cyclic_goal_blames_no_step_for_its_own_need():
    found = strips.explain(strips.parse(SUSSMAN.replace("Goal: On(A, B), On(B, C)", "Goal: On(A, B), On(B, A)")))
    assert len(found.conflicting_goals) == 2
    assert all(cause.used_by != cause.needed_by and "c" not in cause.used_by.args for cause in found.causes)


def test_every_fix_is_a_sound_problem_with_a_plan():
    count = 0
    for seed in range(8):
        problem = random_problem(seed)
        for fix in strips.explain(problem.replace(init=problem.init[::3])).fixes:
            assert strips.validate(fix.problem.replace(), fix.plan), (seed, fix.text)
            count += 1
    assert count > 5


def test_the_missing_door_of_a_long_corridor():
    doors = ", ".join(f"Door(R{n}, R{n + 1}), " * (n != 200) + f"Door(R{n + 1}, R{n})" for n in range(300))
    go = "Go(x, y)\nPre: At(x), Door(x, y)\nEffects: At(y), not At(x)"
    found = strips.explain(strips.parse(f"Init: At(R0), {doors}\nGoal: At(R300)\nActions:\n{go}"))
    assert found.fixes[0].text.startswith("Add Door(R200, R201) to the initial state")


def test_a_forgotten_effect_goes_under_its_condition():
    problem = strips.parse(
        """(define (domain lift) (:predicates (at ?f) (waits ?p ?f) (rides ?p) (wants ?p ?f) (served ?p))
          (:action move :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))
          (:action stop :parameters (?f) :precondition (at ?f) :effect (and
            (forall (?p) (when (waits ?p ?f) (and (rides ?p) (not (waits ?p ?f)))))
            (forall (?p) (when (and (rides ?p) (wants ?p ?f)) (not (rides ?p)))))))""",
        """(define (problem p) (:domain lift) (:objects low high ann bob)
          (:init (at low) (waits ann low) (wants ann high) (waits bob high) (wants bob low))
          (:goal (and (served ann) (served bob))))""",
    )
    text = strips.explain(problem).fixes[0].text
    assert text.startswith("Add (served ?p) to the effects of stop when (and (rides ?p) (wants ?p ?f))")
