import itertools

import pytest
from random_tasks import random_problem, reachable

import strips
from strips.classic.allowance import Allowance
from strips.classic.clauses import Translator, formula_of
from strips.classic.models import AtomIndex, WorldModel
from strips.classic.prover import Proof, Prover
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Exists
from strips.model.world import World
from strips.syntax.python.values import to_formula

ROADS = strips.parse("""
Axioms:
  forall x y: Road(x, y) -> Reach(x, y)
  forall x y z: Reach(x, y) and Reach(y, z) -> Reach(x, z)
Init: Road(a, b), Road(b, c), Road(c, b), Car(a), Fuel(c)
Goal: Car(c)
Actions:
  Close(x, y)
    Delete: Road(x, y)
""")


class Bench:
    def __init__(self, problem):
        self.problem = problem
        self.allowance = Allowance(Budget())
        self.translator = Translator(problem, self.allowance)
        self.prover = Prover(self.translator)
        self.initial = AtomIndex(problem.init)

    def clause(self, formula):
        return self.translator.clause(to_formula(self.problem, formula) if isinstance(formula, str) else formula, {})

    def model(self, *changes):
        return WorldModel(self.initial, frozenset(changes))

    def proves(self, formula, *changes):
        return self.prover.proves(self.clause(formula), {}, self.model(*changes))


def test_each_proof_gives_its_bindings():
    bench = Bench(ROADS)
    clause = bench.clause("exists x: (Reach(a, x) and not Fuel(x))")
    proofs = bench.prover.attempts(Proof(clause, {}), bench.model())
    assert [str(formula_of(clause, proof.bindings)) for proof in proofs] == ["(and (reach a b) (not (fuel b)))"]


def test_failed_proofs_come_smallest_difference_first():
    bench = Bench(ROADS)
    start = Proof(bench.clause("exists x: (Car(x) and Fuel(x))"), {})
    proofs = bench.prover.attempts(start, bench.model(), lambda conjunct, bindings: True)
    differences = [str(formula_of(proof.difference, proof.bindings)) for proof in proofs]
    assert differences == ["(fuel a)", "(car c)", "(and (car ?x) (fuel ?x))"]


def test_derived_facts_fall_with_their_premises():
    bench = Bench(ROADS)
    assert bench.proves("Reach(a, c), Reach(b, b)")
    assert bench.proves("Reach(a, b), not Reach(a, c), not Reach(b, b)", Atom("road", ("b", "c")))
    assert bench.proves("Reach(a, c)")


def test_models_with_the_same_premises_share_their_consequences():
    bench = Bench(ROADS)
    assert bench.proves("Reach(a, c)")
    assert bench.proves("Reach(a, c)", Atom("car", ("a",)))
    assert len(bench.prover.consequences) == 1


@pytest.mark.parametrize("seed", range(25))
def test_the_prover_agrees_with_the_meaning_of_formulas(seed):
    problem = random_problem(seed, axioms=True, quantifiers=True, negation=True, disjunction=True)
    bench = Bench(problem)
    formulas = [problem.goal, *[Exists(action.parameters, action.precondition) for action in problem.domain.actions]]
    for state in itertools.islice(reachable(problem), 6):
        world, changes = World(problem, state), set(state) ^ set(problem.init)
        assert [bench.proves(each, *changes) for each in formulas] == [world.holds(each) for each in formulas]
