import pytest

import strips
from strips import And, Atom, Exists, InputError, Not, Or, Parameter, Plan, Step
from strips.syntax.python.values import to_facts, to_formula, to_step, to_steps

PROBLEM = strips.parse(
    """(define (domain d) (:types room key) (:predicates (at ?r - room) (seen ?r - room) (lit))
         (:action look :parameters (?x) :effect (seen ?x)))""",
    "(define (problem p) (:objects a b - room k - key) (:init) (:goal (lit)))",
)
AT_A, AT_B, LIT = Atom("at", ("a",)), Atom("at", ("b",)), Atom("lit")


def to_state(problem, atoms):
    return to_facts(problem, atoms).true


@pytest.mark.parametrize("parameters", [("x",), (("?x", "hall"),), (3,), "?x ?x"])
def test_a_quantifier_with_wrong_parameters_is_an_error(parameters):
    with pytest.raises(InputError):
        to_formula(PROBLEM, Exists(parameters, LIT))


@pytest.mark.parametrize("parameters", ["?x - room", ["?X - Room"], [Parameter("?x", "room")]])
def test_a_quantifier_takes_its_parameters_as_an_action_does(parameters):
    assert to_formula(PROBLEM, Exists(parameters, LIT)) == Exists((Parameter("?x", ("room",)),), LIT)


@pytest.mark.parametrize("given", ["(at a)", " ( AT  A ) ", "At(A)", "at a", AT_A, Atom("At", ("A",)), ("at", ["a"])])
def test_an_atom_in_any_form(given):
    (atom,) = to_state(PROBLEM, [given])
    assert (type(atom), atom) == (Atom, AT_A)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("(att a)", "did you mean 'at'"),
        ("At(A, B)", "takes 1 argument"),
        ("(at c)", "unknown object"),
        ("(at ?r)", "unknown variable"),
        ("(at k)", "of type key"),
        *[(given, "expected an atom") for given in ("not At(A)", "(at a) b", "(at a", "", 3, Atom("at", "a"))],
        (Atom("at", (["a"],)), "expected an atom"),
    ],
)
def test_a_bad_atom(given, message):
    with pytest.raises(InputError, match=message):
        to_state(PROBLEM, [given])


def test_what_an_effect_can_add_is_accepted_in_a_state():
    assert to_state(PROBLEM, ["(seen k)"]) == (Atom("seen", ("k",)),)


def test_a_state_is_distinct_and_in_a_fixed_order():
    assert to_state(PROBLEM, ["Lit", "(at b)", AT_A, "(lit)"]) == (LIT, AT_B, AT_A)
    assert to_state(PROBLEM, {"Lit", "(at b)", AT_A}) == (AT_A, AT_B, LIT)
    assert to_state(PROBLEM, "(at a) (lit)") == to_state(PROBLEM, "At(A), Lit") == (AT_A, LIT)


def test_a_state_reports_each_bad_atom():
    with pytest.raises(InputError) as caught:
        to_state(PROBLEM, ["(at c)", "(lit)", "(dark)"])
    assert len(caught.value.diagnostics) == 2


@pytest.mark.parametrize(
    ("given", "formula"),
    [
        ("Lit", LIT),
        ("(or (at a) (not(lit)))", Or((AT_A, Not(LIT)))),
        ("(At(A) or not Lit)", Or((AT_A, Not(LIT)))),
        (["(at a)", Not(Atom("LIT"))], And((AT_A, Not(LIT)))),
        ("(exists (?r - room) (at ?r))", Exists((Parameter("?r", ("room",)),), Atom("at", ("?r",)))),
    ],
)
def test_formulas(given, formula):
    assert to_formula(PROBLEM, given) == formula == to_formula(PROBLEM, formula)


@pytest.mark.parametrize(
    "given",
    ["(at c)", "(and (lit)", Not(Atom("at", ("?r",))), Exists((Parameter("?r", ("hall",)),), LIT), And((3,)), 3],
)
def test_a_bad_formula(given):
    with pytest.raises(InputError):
        to_formula(PROBLEM, given)


def test_steps():
    look = Step("look", ("a",))
    assert to_step("Look(A)") == to_step("1. look a # why not") == to_step(Step("LOOK", ("A",))) == look
    assert to_steps(Plan((look,), 1)) == to_steps(look) == to_steps(["(look a)\n", "; cost = 1\n"]) == (look,)
    with pytest.raises(InputError, match="expected one step"):
        to_step("(look a) (look b)")


def test_strings_may_stand_inside_a_formula():
    monkey = strips.parse("Init: At(A), Low\nGoal: At(B)")
    assert to_formula(monkey, Or((Not("At(A)"), "(low)"))) == Or((Not(Atom("at", ("a",))), Atom("low")))
    assert strips.holds(monkey, None, Exists((Parameter("?x"),), And(("(at ?x)", "not At(B)"))))
    with pytest.raises(InputError, match="unknown variable"):
        to_formula(monkey, Exists((Parameter("?x"),), "(at ?y)"))


@pytest.mark.parametrize("plan", [None, {"(a)", "(b)"}, b"(a)", strips.Result(strips.Status.UNSOLVABLE)])
def test_what_is_no_plan(plan):
    with pytest.raises(TypeError, match="expected a Plan"):
        to_steps(plan)


def test_a_file_name_is_no_plan():
    with pytest.raises(InputError, match="file's name"):
        to_steps("plan.txt")


@pytest.mark.parametrize(
    "goal",
    ["At(K)", "Lit, not At(K)", "exists x - key: At(x)", Exists("?x - key", "(at ?x)"), Exists("?x - key", "At(?x)")],
)
def test_an_argument_of_the_wrong_type_is_an_error_however_it_is_written(goal):
    with pytest.raises(InputError, match="is of type key, but argument 1 of 'at' must be of type room"):
        to_formula(PROBLEM, goal)


@pytest.mark.parametrize("pre", ["(not (at ?k))", "not At(?k)", "(or (lit) (at ?k))", Not(Atom("at", ("?k",)))])
def test_so_is_a_parameter_of_the_wrong_type_deep_in_a_precondition(pre):
    with pytest.raises(InputError, match=r"'\?k' is of type key"):
        strips.revise(PROBLEM, actions=[strips.action("a", "?k - key", pre=pre, add="(lit)")])
    strips.revise(PROBLEM, actions=[strips.action("a", "?k - key", pre=Exists("?k - room", pre), add="(lit)")])


@pytest.mark.parametrize("atom", [("at", [b"a"]), Atom(["at"], ("a",)), Atom("at", (["a"],))])
def test_an_atom_of_anything_but_strings_is_an_error(atom):
    with pytest.raises(InputError, match="expected an atom"):
        to_state(PROBLEM, [atom])
