from strips.classic.models import AtomIndex, WorldModel
from strips.classic.unification import Literal, Variable
from strips.model.formulas import Atom

ANY = Variable("$", 0, frozenset("abc"))
AB, AC, BA, BC = (Atom("near", tuple(pair)) for pair in ("ab", "ac", "ba", "bc"))


def test_a_model_is_the_initial_one_with_its_changes():
    model = WorldModel(AtomIndex([AB, AC]), frozenset([AC, BC]))
    assert [atom in model for atom in (AB, AC, BA, BC)] == [True, False, False, True]
    assert set(model.candidates(Literal("near", (ANY, ANY)))) == {AB, BC}
    assert model.additions["near"].atoms == {BC}


def test_a_wildcard_deletes_what_it_matches_and_nothing_else():
    model = WorldModel(AtomIndex([AB, AC, BA]))
    assert model.changed_by([Literal("near", ("a", ANY), False)]) == {AB, AC}
    assert model.changed_by([Literal("near", ("a", ANY._replace(objects=frozenset("c"))), False)]) == {AC}
    assert model.changed_by([Literal("near", (ANY, ANY), False)]) == set()


def test_an_add_wins_over_a_delete():
    model = WorldModel(AtomIndex([AB, AC]))
    effects = [Literal(*AB), Literal(*BC), Literal("near", ("a", ANY), False), Literal(*BC, False)]
    assert model.changed_by(effects) == {AC, BC}
