"""A mapping's values count wherever atoms are taken, and a subclass of `str` is a string."""

import enum

import numpy
import pytest

import strips
from strips import Atom, InputError

ARMED, SAFE, AMMO = Atom("armed"), Atom("safe"), Atom("ammo")


def built(init=(), goal="(safe)", **parts):
    actions = [strips.action("act", **parts)]
    domain = strips.build_domain(predicates=["(armed)", "(safe)"], functions=["(ammo)"], actions=actions)
    return strips.build_problem(domain, init=init, goal=goal)


@pytest.mark.parametrize("false", [False, 0, numpy.False_])
def test_false_means_false(false):
    problem = built({"armed": false}, {"armed": false, "safe": True}, pre={"armed": false}, add="(safe)")
    assert problem == built((), ["(not (armed))", "(safe)"], pre="(and (not (armed)))", add="(safe)")
    assert strips.state(problem, {"armed": false, "safe": True}) == {SAFE}
    assert strips.holds(problem, {"safe": True}, [{"armed": false}, "(safe)"])
    assert strips.validate(problem, "(act)", state={"armed": false}, goal={"armed": false}).valid
    assert len(strips.Planner(problem).solve(state={"armed": false}, goal={"armed": false}).plan) == 0
    assert strips.revise(problem, init={"armed": false, "safe": True}).init == (SAFE,)


def test_add_sets_what_a_mapping_says():
    problem = built({"armed": True, "ammo": 6}, add={"armed": False, "safe": True, "ammo": 0})
    after = strips.successor(problem, None, "(act)")
    assert (set(after), after.values) == ({SAFE}, {AMMO: 0})
    assert strips.holds(problem, None, {"ammo": 6}) and not strips.holds(problem, {"ammo": 5}, {"ammo": 6})


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        *[({"pre": {"armed": value}}, "expected True or False") for value in (None, "no", 0.5, [], 2)],
        ({"init": {"armed": None}}, "expected True or False"),
        ({"init": ["(= (ammo) 1)", "(= (ammo) 2)"]}, "two values"),
        ({"init": {"amred": False}}, "did you mean 'armed'"),
        ({"init": {"ammo": True}}, "expected a number for"),
        ({"delete": {"armed": False}}, "only a mapping under `add`"),
        ({"cost": {"(ammo)": 2}}, "expected a number"),
    ],
)
def test_a_value_that_is_unclear_is_an_error(parts, message):
    with pytest.raises(InputError, match=message):
        built(**parts)


def test_a_later_entry_replaces_an_earlier_one_however_it_is_spelt():
    problem = built({ARMED: True, AMMO: 6, "(ARMED)": False, "ammo": 5})
    assert (problem.init, problem.values) == ((), {AMMO: 5})
    assert strips.revise(problem, values={**problem.values, "(ammo)": 2}).values == {AMMO: 2}


def test_the_sets_may_be_mappings():
    problem = strips.from_sets({"p", "q"}, {"o": ({"p": False}, {"q"}, ())}, {"p": False}, {"p": False, "q": True})
    assert strips.to_sets(problem) == ({"p", "q"}, {"o": (set(), {"p"}, {"q"}, set())}, set(), ({"q"}, {"p"}))
    with pytest.raises(InputError, match="mapping with False"):
        strips.from_sets({"p"}, {"o": ((), {"p": False}, ())}, (), {"p"})


@pytest.mark.parametrize("text", [numpy.str_, lambda word: enum.Enum("Word", {"WORD": word}, type=str).WORD])
def test_a_subclass_of_str_is_a_string(text):
    go = strips.action(text("go"), text("?a ?b - room"), pre=text("(at ?a)"), add=text("At(?b)"), cost=text("(far ?b)"))
    domain = strips.build_domain(
        types=[text("room")], predicates=[text("(at ?r)")], functions={text("far"): text("?r")}, actions=[go]
    )
    at_a, values = Atom(text("at"), (text("a"),)), {text("(far a)"): text("1"), Atom("far", (text("b"),)): 2}
    objects = {text("a"): text("room"), text("b"): text("room")}
    problem = strips.build_problem(domain, objects=objects, init=[at_a], goal=text("(at b)"), values=values)
    step = strips.Step(text("go"), (text("a"), text("b")))
    assert strips.solve(problem).plan.steps == (step,)
    for plan in (text("(go a b)"), [text("(go a b)")], text("1. Go(A, B)"), [step], strips.Plan((step,), 2)):
        assert strips.validate(problem, plan, state=[at_a], goal=Atom("at", (text("b"),))).cost == 2
    assert text("(at b)") in strips.successor(problem, [text("(at a)")], step)
    assert strips.Planner(problem).solve(state=text("(at a)"), goal=[text("At(B)")], engine=text("lazy"))
    assert (
        strips.parse(*map(text, strips.to_pddl(problem))).goal == strips.parse(text(strips.to_notation(problem))).goal
    )
    assert strips.solve(strips.from_sets([text("p")], {text("o"): ((), [text("p")], ())}, (), [text("p")]))
