from pathlib import Path

import pytest

import strips

FILES = sorted((Path(__file__).parents[2] / "examples/warehouse").glob("*.pddl"))
WAREHOUSE = strips.load(*FILES)
PICK, MOVE = "(pick ant bolts store)", "(move ant store lab)"


def check(plan, problem=WAREHOUSE, **options):
    return strips.validate(problem, plan, goal="(and)", **options)


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (
            f"0: {PICK} [2]\n1: {MOVE} [6.667]",
            f"step 1, {PICK}, cannot go on at 1.000, when step 2, {MOVE}, starts: (at ant store) does not hold",
        ),
        (
            f"0: {PICK} [2]\n0: (pick bee bolts store) [2]",
            f"step 2, (pick bee bolts store), cannot start at 0.000, just as step 1, {PICK}, starts: "
            "one changes (in bolts store) while the other uses it, so they need different times",
        ),
        (f"0: {MOVE} [6.6]", f"step 1, {MOVE}, cannot start at 0.000: it takes 6.666666667, not 6.6"),
        (
            "0: (move ant lab office) [1]",
            "step 1, (move ant lab office), cannot start at 0.000: (at ant lab) does not hold",
        ),
        (
            "0: (move ant store store) [1]",
            "step 1, (move ant store store), cannot start at 0.000: "
            "its duration is undefined, since (distance store store) has no value",
        ),
        ("0: (mvoe ant store lab) [1]", "step 1, (mvoe ant store lab): unknown action 'mvoe'; did you mean 'move'?"),
        (f"{MOVE}\n{PICK}", f"step 2, {PICK}, cannot go on: (at ant store) does not hold"),
    ],
)
def test_a_failure_says_which_step_when_and_against_which_other(plan, reason):
    assert check(plan).reason == reason


def test_what_is_needed_over_all_may_change_at_either_end():
    assert check(f"0: {PICK} [2]\n2: {MOVE} [6.667]\n8.667: (pick ant nuts lab) [2]").reason.startswith("step 3")
    assert (
        str(check(f"2: {MOVE} [6.666]\n0: {PICK} [2]\n8.666: (drop ant bolts lab) [1]"))
        == "valid, cost 9.666, makespan 9.666"
    )


def test_steps_without_times_follow_one_another():
    assert check([PICK, "(move ant store office)"]).makespan == 6
    assert "no start time" in check([strips.Step("pick", ("ant", "bolts", "store")).at(0, 2), MOVE]).reason


def test_a_negative_duration_does_not_apply():
    backwards = strips.revise(WAREHOUSE, values={**WAREHOUSE.values, strips.Atom("speed", ("ant",)): -2})
    assert check(MOVE, backwards).reason.endswith("its duration would be negative, -10")


def test_a_lenient_check_passes_over_a_step_that_fails_halfway():
    verdict = check(f"0: {PICK} [2]\n1: {MOVE} [6.667]\n3: (drop ant bolts store) [1]", strict=False)
    assert (verdict.valid, verdict.skipped) == (True, (0, 2))


def test_a_derived_atom_interferes_through_its_axioms_and_namesakes_are_all_tried():
    problem = strips.parse(
        """(define (domain d) (:predicates (on ?x) (lit) (done)) (:derived (lit) (exists (?x) (on ?x)))
          (:durative-action switch :parameters (?x) :duration (= ?duration 1) :effect (at end (not (on ?x))))
          (:durative-action switch :parameters (?x) :duration (= ?duration 1) :effect (at end (on ?x)))
          (:durative-action read :duration (= ?duration 1) :condition (at start (lit)) :effect (at end (done))))""",
        "(define (problem p) (:domain d) (:objects a b) (:init) (:goal (done)))",
    )
    assert strips.validate(problem, "0: (switch a) [1]\n1.5: (read) [1]")
    assert not strips.validate(problem, "0: (switch a) [1]\n1: (switch b) [1]\n2: (read) [1]")
    assert len(strips.solve(problem).plan) == 2


@pytest.mark.parametrize(("speed", "fault"), [("-2", "may be negative"), ("0", "divides by zero")])
def test_a_value_that_spoils_a_duration_gets_a_warning_at_its_use(speed, fault):
    domain, problem = [path.read_text(encoding="utf-8") for path in FILES]
    (warning,) = strips.parse(domain, problem.replace("(speed ant) 3", f"(speed ant) {speed}")).warnings
    assert warning.message.startswith(f"(speed ant) is {speed}, so the duration of 'move' {fault}")
    assert ":duration" in warning.source
