import json
from pathlib import Path

VALIDATE = "validate domain.pddl problem.pddl plan"


def test_an_invalid_plan_names_the_step_and_what_was_unmet(command):
    Path("plan").write_text("(drive van depot station)\n(drive van depot hospital)\n")
    code, output, _ = command(VALIDATE)
    assert code == 1
    assert "step 2, (drive van depot hospital)" in output
    assert "(at van depot)" in output
    report = json.loads(command(f"{VALIDATE} --json")[1])
    assert (report["valid"], report["index"], report["unmet"]) == (False, 1, ["(at van depot)"])


def test_lenient_validation_passes_over_a_step_that_does_not_apply(command):
    plan = command("solve monkey.strips")[1]
    Path("plan").write_text(f"{plan.splitlines()[-2]}\n{plan}")
    code, output, _ = command("validate monkey.strips plan")
    assert code == 1
    assert "Level(high)" in output
    assert command("validate monkey.strips plan --lenient") == (
        0,
        "valid: 5 steps, cost 4\nskipped step 1, TakeBananas(B)\n",
        "",
    )
    assert json.loads(command("validate monkey.strips plan --lenient --json")[1])["skipped"] == [0]


def test_an_unknown_action_is_invalid_and_broken_text_is_bad_input(command):
    Path("plan").write_text("(fly van)")
    assert command(VALIDATE)[0] == 1
    Path("plan").write_text("\n(drive van")
    code, _, errors = command(VALIDATE)
    assert code == 31
    assert errors.startswith("plan:2:1: error: missing ')'")


def test_an_answer_may_be_any_text(command):
    plan = command("solve monkey.strips")[1]
    Path("answer").write_text(f"Sure! Here it is:\n{plan}\nEnjoy.")
    assert command("validate monkey.strips answer")[0] == 31
    assert command("validate monkey.strips answer --answer")[:2] == (0, "valid: 4 steps, cost 4\n")
    Path("answer").write_text("I give up.")
    said = "invalid: the answer has no steps\nno_steps: 0 steps read, 0% of the goals met\n"
    assert command("validate monkey.strips answer --answer")[:2] == (1, said)
    report = json.loads(command("validate monkey.strips answer --answer --json")[1])
    assert (report["fault"], report["goals_met"], report["steps"]) == ("no_steps", 0, [])
