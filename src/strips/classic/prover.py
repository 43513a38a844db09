"""A resolution prover that extracts bindings, and that keeps what is left of a proof when it fails.

The negated goal is the set of support: each step resolves one of its literals with an atom of the world model, most
constrained literal first, until the clause is empty. The bindings made on the way are the answer (Green, 1969). The
world is closed, so a negative literal is proved by the absence of its atom.

What axioms give is worked out forwards, when a proof first asks about their predicate; that ends even on a recursive
axiom. The consequences are filed under the changes that they depend on, so models share them for as long as they
share their premises, and no longer.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from strips.classic.clauses import Clause, Conjunct, Disjunction, Translator, literals_in
from strips.classic.models import AtomIndex, WorldModel
from strips.classic.unification import Bindings, Literal, Term, is_ground, substitute, unify, variables_in
from strips.model.formulas import EQUALS, Atom, Parameter
from strips.model.substitution import bindings as true_instances
from strips.model.world import World

# Ranks for `_breadth`, above any number of atoms.
SPLIT = 1 << 40
ENUMERATE = 1 << 41

Permit = Callable[[Conjunct, Bindings], bool]  # whether a proof may go on with this conjunct unproved


class Proof(NamedTuple):
    """A proof under way. It is complete when nothing is pending and the difference is empty."""

    pending: Clause
    bindings: Bindings
    difference: Clause = ()  # what has been left unproved


def _never(conjunct: Conjunct, bindings: Bindings) -> bool:
    return False


class Prover:
    def __init__(self, translator: Translator) -> None:
        self.problem, self.allowance, self.axioms = translator.problem, translator.allowance, translator.axioms()
        self.sources = {predicate: self._sources(predicate) for predicate in self.axioms}
        self.consequences: dict[tuple[str, frozenset[Atom]], AtomIndex] = {}

    def attempts(self, start: Proof, model: WorldModel, may_leave: Permit = _never) -> Iterator[Proof]:
        """Every complete proof, then those that must leave one conjunct unproved, then two, and so on."""
        postponed = {0: [start]}
        while postponed:
            size = min(postponed)
            stack = [iter(postponed.pop(size))]
            while stack:
                proof = next(stack[-1], None)
                if proof is None:
                    stack.pop()
                elif len(proof.difference) > size:
                    later = postponed.setdefault(len(proof.difference), [])
                    later.append(proof)
                    self.allowance.budget.limits.afford(len(later))
                elif proof.pending:
                    stack.append(self._resolve(proof, model, may_leave))
                else:
                    yield proof

    def proves(self, clause: Clause, bindings: Bindings, model: WorldModel) -> bool:
        return next(self.attempts(Proof(clause, bindings), model), None) is not None

    def is_true(self, conjunct: Conjunct, bindings: Bindings, model: WorldModel) -> bool:
        """Whether the bindings make a conjunct ground, and it follows from the model."""
        return is_ground(substitute(conjunct.terms, bindings)) and self.proves((conjunct,), bindings, model)

    def _resolve(self, proof: Proof, model: WorldModel, may_leave: Permit) -> Iterator[Proof]:
        """The ways to go on. Ground conjuncts leave no choice, so all of them are settled first."""
        still_open, difference = [], list(proof.difference)
        for conjunct in proof.pending:
            self.allowance.count_inference()
            terms = substitute(conjunct.terms, proof.bindings)
            if not is_ground(terms):
                still_open.append(conjunct)
            elif not self._holds(conjunct, terms, proof.bindings, model):
                if not may_leave(conjunct, proof.bindings):
                    return iter(())
                difference.append(conjunct)
        settled = Proof(tuple(still_open), proof.bindings, tuple(difference))
        if still_open and len(difference) == len(proof.difference):
            return self._branch(settled, model, may_leave)
        return iter([settled])

    def _holds(self, conjunct: Conjunct, terms: tuple[Term, ...], bindings: Bindings, model: WorldModel) -> bool:
        if isinstance(conjunct, Disjunction):
            return any(self.proves(clause, bindings, model) for clause in conjunct.alternatives)
        if conjunct.predicate == EQUALS:
            return (terms[0] == terms[1]) == conjunct.positive
        atom = Literal(conjunct.predicate, terms).atom()
        return (atom in self._facts(conjunct.predicate, model)) == conjunct.positive

    def _branch(self, proof: Proof, model: WorldModel, may_leave: Permit) -> Iterator[Proof]:
        """The resolvents on the conjunct that has the fewest, and then the proof that leaves it unproved."""
        pending, bindings, difference = proof
        place = min(range(len(pending)), key=lambda each: self._breadth(pending[each], bindings, model))
        conjunct, rest = pending[place], pending[:place] + pending[place + 1 :]
        if isinstance(conjunct, Disjunction):
            yield from (Proof(clause + rest, bindings, difference) for clause in conjunct.alternatives)
        elif conjunct.positive:
            for unifier in self._unifiers(conjunct.under(bindings), bindings, model):
                if unifier is not None:
                    yield Proof(rest, unifier, difference)
            if may_leave(conjunct, bindings):
                yield Proof(rest, bindings, (*difference, conjunct))
        else:  # absence proves nothing about a variable, so try each of its objects
            variable = variables_in(conjunct.under(bindings).terms)[0]
            yield from (Proof(pending, {**bindings, variable: name}, difference) for name in sorted(variable.objects))

    def _unifiers(self, literal: Literal, bindings: Bindings, model: WorldModel) -> Iterator[Bindings | None]:
        if literal.predicate == EQUALS:
            yield unify(literal.terms[:1], literal.terms[1:], bindings)
        for atom in self._facts(literal.predicate, model).candidates(literal):
            self.allowance.count_inference()
            yield unify(literal.terms, atom.args, bindings)

    def _breadth(self, conjunct: Conjunct, bindings: Bindings, model: WorldModel) -> int:
        if isinstance(conjunct, Disjunction):
            return SPLIT
        if not conjunct.positive:
            return ENUMERATE
        return len(self._facts(conjunct.predicate, model).candidates(conjunct.under(bindings)))

    def _facts(self, predicate: str, model: WorldModel) -> AtomIndex | WorldModel:
        """Where the true atoms of a predicate are to be found."""
        if predicate not in self.axioms:
            return model
        premises = frozenset([atom for atom in model.changes if atom.predicate in self.sources[predicate]])
        if (predicate, premises) not in self.consequences:
            world = World(self.problem, None, self.allowance.budget)
            world.update([atom for atom in premises if atom in model], premises)
            names = tuple([f"?{place}" for place in range(len(self.problem.domain.predicates[predicate]))])
            rows = true_instances(world, tuple(map(Parameter, names)), Atom(predicate, names))
            self.allowance.keep_atoms(len(rows))
            self.allowance.count_inference(len(rows))
            self.consequences[predicate, premises] = AtomIndex([Atom(predicate, tuple(row.values())) for row in rows])
        return self.consequences[predicate, premises]

    def _sources(self, predicate: str) -> set[str]:
        """The predicate, and all that its truth depends on."""
        found, frontier = {predicate}, [predicate]
        while frontier:
            read = {each.predicate for _, body in self.axioms.get(frontier.pop(), ()) for each in literals_in(body)}
            frontier += read - found
            found |= read
        return found
