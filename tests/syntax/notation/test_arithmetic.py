import pytest

import strips

TASK = """Init: At(A), Fuel(Van) = 10, Trips = 0, Far(A, B) = 2.5, Far(B, A) = 3
Goal: At(B)
Drive(x, y)
  Pre: At(x)
  Effects: At(y)
"""


def changed(old, new):
    return strips.parse(TASK.replace(old, new))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Fuel(Van) >= 4", "(>= (fuel van) 4)"),
        ("Fuel(Van)-Far(x,y)*2≥-1e1", "(>= (- (fuel van) (* (far ?x ?y) 2)) -10)"),
        ("(Fuel(Van) + 1) / 2 < Trips - 1 - 2 + 3", "(< (/ (+ (fuel van) 1) 2) (+ (- (trips) 1 2) 3))"),
        ("(Trips < 2 or not Trips ≠ 3)", "(or (< (trips) 2) (not (not (= (trips) 3))))"),
        ("Trips = 0 At(x) x != y", "(and (= (trips) 0) (at ?x) (not (= ?x ?y)))"),
        ("3 = Trips, x = 3", "(and (= 3 (trips)) (= ?x 3))"),
        ("Trips > 0 -> -Trips <\n 10-Fuel(Van)", "(or (not (> (trips) 0)) (< (- 0 (trips)) (- 10 (fuel van))))"),
        ("forall z: Far(x, z) <= 1 / 4", "(forall (?z - object) (<= (far ?x ?z) 0.25))"),
        (r"$\mathit{Fuel}(Van) \geq 2 \cdot Trips$", "(>= (fuel van) (* 2 (trips)))"),
    ],
)
def test_conditions(text, meaning):
    problem = changed("Pre: At(x)", f"Pre: {text}")
    assert str(problem.domain.actions[0].precondition) == meaning
    assert strips.parse(strips.to_notation(problem)).domain.actions == problem.domain.actions


def test_effects():
    text = (
        "Fuel(Van) -= Far(x, y), Trips += 1\n Spare := 2, Far(x, y) *= 2 and Far(y, x) /= 2, Last = Trips, Fuel(x) = 0"
    )
    (effect,) = changed("Effects: At(y)", f"Effects: {text}").domain.actions[0].effects
    operators = [change.operator for change in effect.assignments]
    assert operators == "decrease increase assign scale-up scale-down assign assign".split()
    assert str(effect.assignments[-2]) == "(assign (last) (trips))"


def test_the_order_of_the_sections_does_not_decide_what_is_a_function():
    problem = strips.parse("Goal: Left = Right\nInit: Left = 1, Right = 2\nStep\n  Effects: Left += 1")
    assert not problem.objects and strips.validate(problem, "step").valid


@pytest.mark.parametrize(
    ("more", "cost"),
    [
        ("  Cost: Far(x, y) + 1", 3.5),
        ("  Cost: Fuel(Van) * Far(x, y)", 25),
        ("Maximize: Fuel(Van) - total-time", 9),
        ("  Cost: 4\nMinimizar: 2 * total-cost + Trips", 8),
    ],
)
def test_costs_and_metrics(more, cost):
    problem = strips.parse(TASK + more)
    assert strips.validate(problem, "Drive(A, B)").cost == cost
    assert strips.parse(strips.to_notation(problem)) == problem


@pytest.mark.parametrize(
    ("old", "new", "word", "message"),
    [
        ("Pre: At(x)", "Pre: Fuel(Van) >=", ">=", "expected a number or a function after '>='"),
        ("Pre: At(x)", "Pre: Fuel > 1", "Fuel", "takes 1 argument, not 0, going by its use on line 1"),
        ("Pre: At(x)", "Pre: At(x) > 1", "At", "'At' is true or false"),
        ("Pre: At(x)", "Pre: Fuel(Van)", "Fuel", "'Fuel' is a function"),
        ("Pre: At(x)", "Pre: x > 1", "x", "stands for an object"),
        ("Pre: At(x)", "Pre: 0 < Trips < 3", "<", "two sides"),
        ("Pre: At(x)", "Pre: Trips > 2Trips", "2Trips", "written with '*'"),
        ("Pre: At(x)", "Pre: Trips += 1", "Trips += 1", "belongs among the effects"),
        ("Pre: At(x)", "Pre: total-time < 3", "total-time", "only 'Minimize' and 'Maximize'"),
        ("Effects: At(y)", "Effects: Trips > 1", "Trips > 1", "a comparison cannot stand in an effect"),
        ("Effects: At(y)", "Effects: Trips + 1 := 2", "Trips + 1", "expected a function before ':='"),
        ("Effects: At(y)", "Effects: Trips += 2,5", ",5", "decimals take a point"),
        ("Effects: At(y)", "Effects: Trips := Trips ** 2", "2", "expected + - * or /"),
        ("Effects: At(y)", "Add: Trips += 1", "Trips += 1", "goes under 'Effects'"),
        ("Effects: At(y)", "Effects: Trips := Trips // 2", "//", "starts a comment"),
        ("Effects: At(y)", "Effects: Trips := Trips-1", "Trips-1", "put spaces around"),
        ("Effects: At(y)", "Effects: Trips := min(Trips, 3)", "min", "the operators are"),
        ("Trips = 0", "Trips = 1,500", ",500", "thousands"),
        ("Trips = 0", "Trips = 0, Trips = 1", "Trips = 1", "another value"),
        ("Trips = 0", "Trips = Fuel(Van)", "Trips = Fuel(Van)", "gives a function a number"),
        ("Goal: At(B)", "Goal: At(B)\nMinimize: Trips\nMaximize: 1", "Maximize:", "already"),
    ],
)
def test_a_fault_has_its_place(old, new, word, message):
    with pytest.raises(strips.InputError) as caught:
        changed(old, new)
    (error,) = caught.value.diagnostics
    assert (error.source[error.column - 1 :][: error.length], message in error.message) == (word, True)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("Pre: At(x)", "Pre: Fule(Van) > 1", 4, "nothing gives 'Fule' a value, so 'Drive' cannot be used"),
        ("Goal: At(B)", "Goal: Score = 3", 2, "nothing gives 'Score' a value"),
        ("Effects: At(y)", "Effects: At(y), Trips += Far(y, Van)", 5, "Far(A, Van) has no value"),
        ("Effects: At(y)", "Effects: At(y)\nCost: 3\nMinimize: Trips", 7, "costs do not count"),
    ],
)
def test_warnings(old, new, line, message):
    (warning,) = changed(old, new).warnings
    assert (warning.line, message in warning.message) == (line, True)
