import pytest

import strips

DOMAIN = """(define (domain kiln) (:types pot)
  (:predicates (in ?p - pot) (lit) (shut) (fired ?p - pot)) (:functions (size ?p - pot) (gas))
  (:durative-action fire
    :parameters (?p - pot)
    :duration (and (>= ?duration (size ?p)) (>= 9 ?duration) (at end (<= ?duration (gas))))
    :condition (and (at start (and (in ?p) (not (lit)))) (over all (shut))
                    (forall (?q - pot) (and (at start (not (fired ?q))) (at end (in ?q)))))
    :effect (and (at start (lit)) (at end (not (lit))) (at end (decrease (gas) (* 2 ?duration)))
                 (at start (increase (total-cost) 3))
                 (forall (?q - pot)
                   (when (and (at start (in ?q)) (over all (lit)) (at end (shut))) (at end (fired ?q))))
                 (at start (when (shut) (assign (size ?p) 1))))))
"""
PROBLEM = """(define (problem p) (:domain kiln) (:objects jug - pot)
  (:init (in jug) (shut) (= (size jug) 2) (= (gas) 9))
  (:goal (fired jug)) (:metric minimize (+ (total-time) (total-cost))))"""


def changed(old, new):
    assert (DOMAIN + PROBLEM).count(old) == 1
    return strips.parse(DOMAIN.replace(old, new), PROBLEM.replace(old, new))


def test_each_part_goes_to_its_time():
    (action,) = strips.parse(DOMAIN, PROBLEM).domain.actions
    timing = action.timing
    assert [*map(str, timing.duration)] == ["(>= ?duration (size ?p))", "(<= ?duration 9)"]
    assert str(action.precondition) == "(and (in ?p) (not (lit)) (forall (?q - pot) (not (fired ?q))))"
    assert str(timing.over_all) == "(shut)"
    assert str(timing.at_end) == "(and (<= ?duration (gas)) (forall (?q - pot) (in ?q)))"
    assert [(len(each.add), str(each.condition)) for each in action.effects] == [(1, "(and)"), (0, "(shut)")]
    assert action.cost == (3,)
    plain, quantified = timing.effects
    assert [*map(str, plain.delete + plain.assignments)] == ["(lit)", "(decrease (gas) (* 2 ?duration))"]
    assert [*map(str, (quantified.at_start, quantified.over_all, quantified.condition))] == [
        "(in ?q)",
        "(lit)",
        "(shut)",
    ]


def test_it_is_written_as_it_was_read():
    problem = strips.parse(DOMAIN, PROBLEM)
    assert strips.parse(*strips.to_pddl(problem)) == problem == strips.revise(problem, name="p")
    assert strips.validate(problem, "0: (fire jug) [2]").cost == 5
    with pytest.raises(strips.UnsupportedError, match="cannot say a duration, which the action 'fire' has"):
        strips.to_notation(problem)


DURATION = "(and (>= ?duration (size ?p)) (>= 9 ?duration) (at end (<= ?duration (gas))))"


@pytest.mark.parametrize(
    ("old", "new", "word", "message"),
    [
        (f":duration {DURATION}", "", "fire", "needs a duration"),
        (DURATION, "(= ?duration -2.5)", "-2.5", "cannot be negative, but this one is -2.5"),
        (DURATION, "(= ?duration (- 1 2))", "-", "cannot be negative"),
        (DURATION, "(= ?duration (/ (gas) 0))", "/", "undefined"),
        (DURATION, "(= ?duration (szie ?p))", "szie", "did you mean 'size'"),
        (DURATION, "(= ?duration (* 2 ?duration))", "*", "cannot depend on itself"),
        (DURATION, "(= ?duration)", "=", "expected (= ?duration EXPRESSION)"),
        (DURATION, "(= ?durtion 3)", "=", "expected (= ?duration EXPRESSION)"),
        (DURATION, "(< ?duration 3)", "<", "with <= or >="),
        ("(>= ?duration (size ?p))", "(>= ?duration 10)", "9", "at least 10 and at most 9"),
        ("(over all (shut))", "(shut)", "shut", "needs a time"),
        ("(over all (shut))", "(not (over all (shut)))", "not", "the time comes first"),
        ("(over all (shut))", "(over all (at end (shut)))", "at", "once around"),
        ("(at start (lit))", "(lit)", "lit", "write (at start ...) or (at end ...)"),
        ("(at start (lit))", "(over all (lit))", "over", "write (at start ...) or (at end ...)"),
        ("(at start (lit))", "(at start (assign ?duration 1))", "?duration", "no effect can change"),
        ("(at end (fired ?q))", "(at start (fired ?q))", "at", "read later"),
        (":condition", ":precondition", ":precondition", "has a :condition"),
        ("(:goal (fired jug))", "(:goal (> ?duration 1))", "?duration", "only a durative action"),
    ],
)
def test_a_fault_has_its_place(old, new, word, message):
    with pytest.raises(strips.InputError) as caught:
        changed(old, new)
    (error,) = caught.value.diagnostics
    assert (error.source[error.column - 1 :][: error.length], message in error.message) == (word, True)


def test_a_duration_s_value_must_be_given_and_not_negative():
    domain = DOMAIN.replace(DURATION, "(= ?duration (size ?p))").replace("(assign (size ?p) 1)", "")
    domain = domain.replace("(when (shut) )", "()")
    with pytest.raises(strips.InputError, match=r"<problem>:2:\d+: error: a duration cannot be negative"):
        strips.parse(domain, PROBLEM.replace("jug) 2", "jug) -2"))
    (warning,) = strips.parse(domain, PROBLEM.replace("(= (size jug) 2)", "")).warnings
    assert (warning.line, "nothing gives 'size' a value" in warning.message) == (5, True)


def test_a_bare_number_is_a_duration():
    problem = changed(DURATION, "4")
    assert problem == changed(DURATION, "(= ?duration 4)")
    assert "(= ?duration 4)" in problem.warnings[0].message


@pytest.mark.parametrize(
    ("old", "new", "feature"),
    [
        ("(at start (lit))", "(decrease (gas) (* #t 2))", "continuous effects"),
        ("(over all (shut))", "(preference calm (over all (shut)))", "preferences"),
        ("(in jug)", "(at 3.5 (in jug))", "timed initial literals"),
        ("(in jug)", "(at 3 (= (gas) 1))", "timed initial literals"),
    ],
)
def test_what_stays_refused(old, new, feature):
    with pytest.raises(strips.UnsupportedError, match=feature):
        changed(old, new)
