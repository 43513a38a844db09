from fractions import Fraction

import pytest

import strips
from strips import InputError, Step
from strips.model.problem import Timing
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
        "['(move a b-2)', 'rest']",
        "move ('a', 'b-2')\nrest ()",
        'move("a", "b-2") ; it\'s far\nrest()',
        "[('move', 'a', 'b-2'), ('rest',)]",
        "('move', 'a', 'b-2')\n('rest',)",
        "ff: parsing domain file\nff: found legal plan as follows\n\nstep    0: MOVE A B-2\n        1: REST\n"
        "        2: REACH-GOAL\nplan cost: 2.0\n\ntime spent:    0.00 seconds\n     0.00 seconds total time",
        "rest  (1)\nPlan length: 1 step(s).\n[t=0.1s, 9 KB] Actual search time: 0.1s\nmove a b-2 (1)\nrest  (1)\n"
        "[t=0.1s, 9 KB] Plan length: 2 step(s).\n[t=0.1s, 9 KB] Plan cost: 2\n",
        "Number of literals: 3\n; Plan found with metric 9\n0.000: (rest)  [9.000]\nb (1 | 2);;;; Solution Found\n"
        "; Cost: 2\n0.000: (move a b-2)  [0.001]\n0.001: (rest)  [0.001]\nEND",
        "h(I):2.0\nFound Plan:\n0.0: (move a b-2)\n1.0: (rest)\n\nPlan-Length:2\nMetric (Search):2.0",
        "; Plan found with metric 2\n  (move a b-2)\n(rest)",
    ],
)
def test_ways_to_write_a_plan(text):
    assert to_steps(text) == STEPS


@pytest.mark.parametrize("text", ["", "\n", "; cost = 0 (unit cost)\n", "g=0\nPlan length: 0 step(s).\n"])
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
        ("Found Plan:\n0: (rest)\n(move a b]\n2: (rest)", 3, "missing ')'"),
        ("ff: parsing domain file\nproblem proven unsolvable.", 0, "no plan in it"),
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


WALK = strips.parse(
    "Initial state: At(a)\nGoal: At(c)\nActions:\n Go(x, y)\n  Preconditions: At(x)\n  Effects: At(y), At(b)"
)


@pytest.mark.parametrize(
    "plan",
    [
        "(go a b); (go b c)",
        "Go(A, B); Go(B, C);",
        "go a b; go b c",
        "1. (go a b) [1]; 2. (go b c); done",
        ["(go a b);(go b c)"],
    ],
)
@pytest.mark.parametrize(
    "use",
    [
        strips.validate,
        strips.explain,
        strips.Monitor,
        lambda problem, plan: strips.successor(problem, None, plan),
    ],
)
def test_steps_after_a_semicolon_are_not_dropped(use, plan):
    with pytest.raises(InputError, match="steps follow it"):
        use(WALK, plan)


@pytest.mark.parametrize(
    "remark", ["\n; (go c a)", " ; go to the end", " ; not (go a b)", " ; (at c)", " # (go c a)", ";"]
)
def test_other_comments_stay_comments(remark):
    assert strips.validate(WALK, f"(go a c){remark}").cost == 1


def timed(text):
    domain = WALK.domain.replace(actions=(strips.Action("move", timing=Timing(())), strips.Action("rest")))
    return [(step.action, step.start, step.duration) for step in to_steps(text, None, WALK.replace(domain=domain))]


def test_times_count_for_durative_actions():
    text = "5.001: (move) [ 0.1 ]\n1e-3: (rest) [0.001]\n0: (move)[2] ; cost = 3"
    assert timed(text) == [
        ("move", Fraction("5.001"), Fraction("0.1")),
        ("rest", Fraction("0.001"), None),
        ("move", 0, 2),
    ]
    assert timed("Step 1: (move)\nStep 2: (rest)") == [("move", None, None), ("rest", None, None)]
    assert to_steps("2: (go a b) [3]", None, WALK)[0].start is None


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("0: (move) [-2]", 11, "zero or more"),
        ("0: (move) [1.2.3]", 11, "must be a number"),
        ("0: (move)", 4, "needs its duration"),
        ("0: (rest) (move) [2]", 11, "needs a start time"),
        ("0: (move) [2] [3]", 15, "no step before it"),
    ],
)
def test_bad_times_are_errors_with_their_place(text, column, message):
    with pytest.raises(InputError, match=message) as caught:
        timed(text)
    assert caught.value.diagnostics[0].column == column
