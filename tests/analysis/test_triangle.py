from hypothesis import given
from hypothesis import strategies as st

from strips.analysis.footprints import NO_NUMBERS, Footprint
from strips.analysis.triangle import TriangleTable, strips_table
from strips.model.formulas import And, Atom, Not, Or, Parameter
from strips.model.plan import Step
from strips.model.problem import Action, Domain, Effect, Problem

atoms = st.sampled_from([Atom(name) for name in "pqrs"])
needs = st.lists(st.tuples(atoms, st.booleans()), max_size=2, unique=True).map(tuple)
footprints = st.builds(Footprint, needs, st.dictionaries(atoms, st.booleans(), max_size=3), st.just(NO_NUMBERS))


def works(suffix, state):
    for needed, given_, _ in suffix:
        if any((atom in state) != truth for atom, truth in needed):
            return False
        state = (state - given_.keys()) | {atom for atom in given_ if given_[atom]}
    return True


@given(st.lists(footprints, max_size=6), needs, st.lists(st.frozensets(atoms), min_size=4, max_size=4))
def test_kernels_agree_with_running_each_suffix(steps, goal, states):
    plan = [*steps, Footprint(goal, {})]
    table = TriangleTable(plan)
    for state in states:
        working = [start for start in range(len(plan)) if works(plan[start:], state)]
        assert table.highest_kernel(state) == max(working, default=None)
        assert [k for k in range(table.first_kernel, len(plan)) if not table.missing(k, state)] == working


def at(place):
    return Atom("at", (place,))


def walk(goal):
    condition = And((at("?x"), Not(Atom("=", ("?x", "?y")))))
    move = Action("move", (Parameter("?x"), Parameter("?y")), condition, (Effect((at("?y"),), (at("?x"),)),))
    domain = Domain("walk", {"object": ()}, {}, {"at": (Parameter("?x"),)}, {}, (move,))
    return Problem("walk", domain, dict.fromkeys("abc", ("object",)), (at("a"),), goal)


def test_kernels_of_a_walk():
    table = strips_table(walk(at("c")), [Step("move", ("a", "b")), Step("move", ("b", "c"))])
    assert [table.kernel(k) for k in range(3)] == [(at("a"),), (at("b"),), (at("c"),)]


def test_no_table_beyond_strips_or_for_steps_that_never_apply():
    assert strips_table(walk(Or((at("b"), at("c")))), []) is None
    for step in Step("fly", ()), Step("move", ("a", "a")), Step("move", ("a", "nowhere")), Step("move", ("a",)):
        assert strips_table(walk(at("c")), [step]) is None
