"""Differences, and the operators that are relevant to reducing them.

What is left of a failed proof is the difference between the world model and the goal. An operator is relevant if one
of its effects resolves with a literal of the difference, so that the proof could go on. The unifier is all that the
operator is instantiated by: its other parameters stay open until its precondition is proved.
"""

from collections import deque
from collections.abc import Iterable, Iterator

from strips.classic.clauses import Clause, Conjunct, Disjunction, Operator, literals_in
from strips.classic.goal_lists import Chain, Goal, GoalLists
from strips.classic.models import WorldModel
from strips.classic.prover import Proof, Prover
from strips.classic.unification import Bindings, Literal, standardize_apart, substitute, unify

Leftovers = Iterator[tuple[Conjunct, Bindings]]


class Differences:
    def __init__(self, operators: Iterable[Operator], prover: Prover, main: Goal) -> None:
        self.prover = prover
        self.lists = GoalLists(main, prover.axioms)
        self.suppliers: dict[tuple[str, bool], list[tuple[Operator, Literal]]] = {}
        for operator in operators:
            for effect in operator.effects:
                self.suppliers.setdefault((effect.predicate, effect.positive), []).append((operator, effect))
        changing = {predicate for predicate, _ in self.suppliers}
        self.derived_from_changing = {name for name, sources in prover.sources.items() if sources & changing}
        self.known: dict[Literal, list[Goal]] = {}

    def proofs(self, goals: Chain[Goal], model: WorldModel) -> Iterator[Proof]:
        """The proofs of the last goal or, if it has none, its failed proofs, the smallest difference first.

        A difference is of no use if it asks for the very literal that the goal is meant to lead to.
        """

        def may_leave(conjunct: Conjunct, bindings: Bindings) -> bool:
            circular = isinstance(conjunct, Literal) and self.lists.has_purpose(goals, conjunct.under(bindings))
            return not circular and self._reducible(conjunct, bindings)

        proved = False
        for proof in self.prover.attempts(goals.last.start(), model, may_leave):
            if not proof.difference:
                proved = True
                yield proof
            elif proved:
                return
            # Bindings made after a conjunct was left may have made it circular, hopeless or true.
            elif all(may_leave(left, proof.bindings) for left in proof.difference) and any(self._lacking(proof, model)):
                yield proof

    def relevant_operators(self, proof: Proof, model: WorldModel) -> Iterator[Goal]:
        for literal in self._wanted(proof, model):
            yield from self._supplying(literal)

    def _supplying(self, literal: Literal) -> list[Goal]:
        """The operator instances with an effect that resolves with the literal."""
        if literal not in self.known:
            terms = standardize_apart(literal).terms
            self.known[literal] = [
                Goal(operator, substitute(operator.parameters, unifier), literal)
                for operator, effect in self.suppliers.get((literal.predicate, literal.positive), ())
                if (unifier := unify(terms, effect.terms, {})) is not None
            ]
        return self.known[literal]

    def _reducible(self, conjunct: Conjunct, bindings: Bindings) -> bool:
        """Whether any operator might help to make the conjunct true."""
        return any(
            literal.predicate in self.derived_from_changing or self._supplying(literal.under(bindings))
            for literal in literals_in((conjunct,))
        )

    def _wanted(self, proof: Proof, model: WorldModel) -> Iterator[Literal]:
        """The literals of a difference, then those that would lead to them through disjunctions and axioms."""
        agenda: deque[Leftovers] = deque([self._lacking(proof, model)])
        seen = set()
        while agenda:
            for conjunct, bindings in agenda.popleft():
                if isinstance(conjunct, Disjunction):
                    agenda += [self._missing(clause, bindings, model) for clause in conjunct.alternatives]
                elif (literal := conjunct.under(bindings)) not in seen:
                    seen.add(literal)
                    yield literal
                    agenda += self._through_axioms(literal, model)

    def _lacking(self, proof: Proof, model: WorldModel) -> Leftovers:
        """The conjuncts of a difference that have no true instance."""
        for conjunct in proof.difference:
            if not self.prover.proves((conjunct,), proof.bindings, model):
                yield conjunct, proof.bindings

    def _through_axioms(self, literal: Literal, model: WorldModel) -> Iterator[Leftovers]:
        """To gain a derived atom, complete the premises of an axiom. To lose one, take a premise away."""
        for head, body in self.prover.axioms.get(literal.predicate, ()):
            if (unifier := unify(standardize_apart(literal).terms, head.terms, {})) is not None:
                yield (self._missing if literal.positive else self._denials)(body, unifier, model)

    def _missing(self, clause: Clause, bindings: Bindings, model: WorldModel) -> Leftovers:
        for proof in self.prover.attempts(Proof(clause, bindings), model, self._reducible):
            yield from self._lacking(proof, model)

    def _denials(self, clause: Clause, bindings: Bindings, model: WorldModel) -> Leftovers:
        for proof in self.prover.attempts(Proof(clause, bindings), model):
            for denial in map(Literal.negated, literals_in(clause)):
                if not self.prover.is_true(denial, proof.bindings, model):
                    yield denial, proof.bindings
