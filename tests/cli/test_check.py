import json
from pathlib import Path


def test_a_sound_task_and_a_domain_alone(command):
    assert command("check domain.pddl") == (0, "ok: 8 predicates, 4 actions\n", "")
    assert command("check domain.pddl problem.pddl") == (0, "ok: 8 predicates, 4 actions, 15 objects, 28 facts\n", "")
    assert command("check monkey.strips")[0] == 0


def test_warnings_do_not_fail_the_check(command):
    Path("problem.pddl").write_text(Path("problem.pddl").read_text().replace(":domain delivery", ":domain post"))
    code, output, errors = command("check domain.pddl problem.pddl --json")
    (warning,) = json.loads(output)["diagnostics"]
    assert (code, warning["severity"], warning["line"]) == (0, "warning", 5)
    assert errors.count("warning:") == 1


def test_a_likely_slip_is_a_warning(command):
    Path("problem.pddl").write_text(Path("problem.pddl").read_text().replace("(has-cool-box van)", ""))
    code, output, errors = command("check domain.pddl problem.pddl")
    assert code == 0
    assert "1 warning" in output
    assert "(at vaccines hospital)" in errors


def test_a_missing_cost_that_a_step_needs_is_a_warning(command):
    Path("problem.pddl").write_text(Path("problem.pddl").read_text().replace("(= (ride-time market bookshop) 3)", ""))
    code, _, errors = command("check domain.pddl problem.pddl")
    assert code == 0
    assert errors.count("warning:") == 1 and "(ride-time market bookshop)" in errors


def test_a_domain_alone_is_checked_for_unused_parameters(command):
    Path("idle.pddl").write_text("(define (domain d) (:predicates (p)) (:action a :parameters (?x) :effect (p)))")
    assert "never uses its parameter ?x" in command("check idle.pddl")[2]
