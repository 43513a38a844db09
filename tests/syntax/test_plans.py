import pytest

from strips import InputError, Step
from strips.syntax.python.values import to_steps

STEPS = (Step("move", ("a", "b-2")), Step("rest"))


@pytest.mark.parametrize(
    "text",
    [
        "(move a b-2)\n(rest )\n; cost = 2 (unit cost)\n",
        "\ufeff\r\n  (MOVE A  B-2) ; first\r\n\r\n(Rest)",
        "(move a\n  b-2)(rest)",
        "0.000: (move a b-2) [1.000]\n1.001: (rest) [1]",
        "step    0: MOVE A B-2\n        1: REST\n",
        "move a b-2 (1)\nrest (1)\n",
        "Move(A, B-2)\nRest",
        "Move(A,B-2), Rest()",
        "1. Move(A, B-2)  # first\n2. Rest  // second",
        "1) (move a b-2)\n2) (rest)",
        "1 (move a b-2)\n2 (rest)",
        "Step 1: **(move a b-2)**.\nStep 2: `(rest)`.",
        "Plan:\n```pddl\n- (move a, b-2)\n- (rest)\n```\n",
        "[PLAN]\n(move a b-2) -> (rest)\n[PLAN END]",
        '["(move a b-2)", "(rest)"]',
    ],
)
def test_ways_to_write_a_plan(text):
    assert to_steps(text) == STEPS


@pytest.mark.parametrize("text", ["", "\n", "; cost = 0 (unit cost)\n"])
def test_the_empty_plan(text):
    assert to_steps(text) == ()


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("(rest)\n(move a b\n(rest)", 2, "missing ')'"),
        ("(rest))", 1, "expected a step"),
        ("(rest)\n()", 2, "expected a step"),
        ("(move (a) b)", 1, "expected a step"),
        ("Here is the plan:\n(rest)", 1, "expected a step"),
        ("2: (rest)\n1: (rest)", 2, "put the steps in order"),
        ("(move c\ufffdte)", 1, "UTF-8"),
        ("(define (problem p)\n(:init))", 1, "the plan file comes last"),
    ],
)
def test_nothing_is_skipped(text, line, message):
    with pytest.raises(InputError) as caught:
        to_steps(text)
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic.line == line
    assert message in diagnostic.message


@pytest.mark.parametrize(
    "text", ["Sure! Here it is.\n(rest)", "1. **Move(A, B)** - walk to the box", "(rest) and so on"]
)
def test_prose_is_an_error_and_no_unknown_step(text):
    with pytest.raises(InputError, match="expected a step"):
        to_steps(text)
