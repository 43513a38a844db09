from fractions import Fraction

import pytest

import strips
from strips import And, Atom, Effect, Parameter, Step
from strips.limits import Limits
from strips.limits.budget import Budget
from strips.model.world import World
from strips.syntax.notation.fragments import read_in_notation
from strips.syntax.notation.reading import read_notation
from strips.syntax.spelling import show

WORLD = strips.parse("Objects: a, b - T\nInit: P, Q, R, S, At(a), On(a, b)\nGoal: P")


def action(body, header="Act(x)", init="P, Q, At(a), On(a, b)"):
    return strips.parse(f"Init: {init}\nGoal: P\nActions:\n{header}\n{body}").domain.actions[0]


@pytest.mark.parametrize(
    ("text", "pddl"),
    [
        ("not P and Q or R -> S", "(or (not (or (and (not (p)) (q)) (r))) (s))"),
        ("¬P ∧ Q ∨ R → S", "(or (not (or (and (not (p)) (q)) (r))) (s))"),
        ("!P & ~Q | R", "(or (and (not (p)) (not (q))) (r))"),
        ("P -> Q -> R", "(or (not (p)) (or (not (q)) (r)))"),
        ("P->Q", "(or (not (p)) (q))"),
        ("P or Q, R", "(and (or (p) (q)) (r))"),
        ("P Q or R\nS", "(and (p) (or (q) (r)) (s))"),
        ("P\n  OR Q", "(or (p) (q))"),
        ("P (Q or R)", "(and (p) (or (q) (r)))"),
        ("not(P, Q) not(At(a))", "(and (not (and (p) (q))) (not (at a)))"),
        ("P, Q, and R.", "(and (p) (q) (r))"),
        ("P(), On( a b ),", "(and (p) (on a b))"),
        ("a = b or a != B", "(or (= a b) (not (= a b)))"),
        ("exists x: At(x) or P, Q", "(and (exists (?x - object) (or (at ?x) (p))) (q))"),
        (
            "P and forall x y: On(x, y) -> Q R",
            "(and (p) (forall (?x - object ?y - object) (or (not (on ?x ?y)) (q))) (r))",
        ),
        ("not ∃x, y - T: (At(x) At(y))", "(not (exists (?x - t ?y - t) (and (at ?x) (at ?y))))"),
    ],
)
def test_formulas(text, pddl):
    (formula,) = read_in_notation(text, WORLD, "formula")
    assert str(formula) == pddl
    assert read_in_notation(show(WORLD, formula), WORLD, "formula") == [formula]


def test_only_the_names_in_the_header_are_variables():
    assert action("Pre: On(x, y)\nAdd: P").precondition == Atom("on", ("?x", "y"))


def test_the_three_lists_of_effects_add_up():
    effect = Effect((Atom("at", ("?x",)), Atom("p")), (Atom("at", ("a",)), Atom("q")))
    assert action("Effects: not At(a) and At(x)\nAdd: P\nDel: Q").effects == (effect,)


def test_each_dollar_matches_any_object_and_an_add_wins():
    problem = strips.parse("Init: On(a, b) On(b, b) On(c, a) P\nGoal: P\nAct(x)\nDelete: On($, $)\nAdd: On(x, a)")
    assert problem.domain.actions[0].effects[1].parameters == (Parameter("?$1"), Parameter("?$2"))
    world = World(problem)
    assert world.apply(Step("act", ("c",)))
    assert set(world.atoms()) == {Atom("p"), Atom("on", ("c", "a"))}


@pytest.mark.parametrize("word", ["", "none", "Ninguna", "—"])
def test_empty_lists(word):
    assert action(f"Pre: {word}\nAdd: P").precondition == And(())


@pytest.mark.parametrize(("text", "cost"), [("3", 3), ("0", 0), ("2.5", Fraction(5, 2)), ("0,25", Fraction(1, 4))])
def test_an_action_without_a_cost_costs_one(text, cost):
    problem = strips.parse(f"Init: P\nGoal: P\nA\nAdd: P\nCoste: {text}\nB\nAdd: P")
    assert problem.metric
    assert [each.cost for each in problem.domain.actions] == [(cost,), (1,)]


@pytest.mark.parametrize(
    "objects",
    [
        "a, b - Room\nc - Box",
        "a b: Room, c: Box",
        "Room: a, b\nBox: c",
        "Room:\n a\n b\nBox:\n c",
        "a,\nb - Room c: Box",
    ],
)
def test_ways_to_declare_objects(objects):
    problem = strips.parse(f"Objects:\n{objects}\nInit: P(d)\nGoal: P(a)\nGo(x, y: Room, z - Box)\nAdd: P(x)")
    assert problem.objects == {"a": ("room",), "b": ("room",), "c": ("box",), "d": ("object",)}
    assert [each.types for each in problem.domain.actions[0].parameters] == [("room",), ("room",), ("box",)]


def test_conditions_read_the_closure_of_the_stored_atoms():
    text = "Axioms: forall x y: Near(x, y) -> Near(y, x)\nInit: Near(a, b)\nGoal: Near(b, a)\nPart\nDelete: Near(a, b)"
    problem = strips.parse(text)
    world = World(problem)
    assert world.holds(problem.goal)
    world.apply(Step("part"))
    assert not world.holds(problem.goal)


def test_a_denied_initial_atom_is_simply_false():
    assert strips.parse("Init: P ∧ ¬Q\nGoal: P").init == (Atom("p"),)


def test_names_that_start_like_keywords_or_headings():
    problem = strips.parse("Init:\ngoal-reached\nnot-busy\nnotable\nCost(a)\nExists(x')\nGoal: notable")
    assert " ".join(map(str, problem.init)) == "(goal-reached) (not-busy) (notable) (cost a) (exists x')"


def test_each_role_of_a_word_keeps_its_spelling():
    problem = strips.parse("Init: Box(box)\nGoal: BOX(BOX)\nbOx(Thing)\nAdd: Box(Thing)")
    assert show(problem, problem.goal) == "Box(box)"
    assert show(problem, Step("box", ("box",))) == "bOx(box)"
    assert show(problem, problem.domain.actions[0].effects[0].add[0]) == "Box(Thing)"
    assert show(problem.replace(spelling={}), problem.goal) == "(box box)"


@pytest.mark.parametrize(
    ("limits", "status"),
    [({"time_limit": 0}, strips.Status.OUT_OF_TIME), ({"memory_limit": 1}, strips.Status.OUT_OF_MEMORY)],
)
def test_limits(limits, status):
    with pytest.raises(strips.LimitReached) as caught:
        read_notation(
            f"Goal: P(a1)\nInit: {' '.join(f'P(a{i})' for i in range(20_000))}", "big", Budget(Limits(**limits))
        )
    assert caught.value.status is status
