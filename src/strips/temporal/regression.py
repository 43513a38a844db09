"""What holds after some effects, said in terms of the state before them (regression; Rintanen, 2008).

A durative action's later conditions and effects read the state after its start. Regressed through the start's
effects, they can stand in one plain action. Terms of types that share no object never coincide, so in most
domains nothing changes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, product

from strips.errors import Diagnostic, UnsupportedError
from strips.model.connectives import all_of, any_of, negated
from strips.model.expressions import Arithmetic, Expression
from strips.model.features import compares, derived_predicates
from strips.model.formulas import EQUALS, FALSE, TRUE, And, Atom, Comparison, Exists, Forall, Formula, Not, Parameter
from strips.model.hierarchy import supertypes
from strips.model.problem import OPERATOR_OF, Action, Assignment, Axiom, Domain, Effect
from strips.model.substitution import bound_atom, substitute
from strips.model.walking import leaves, map_assignment, map_parts, map_terms, terms_of, terms_read

MOST_CASES = 256
TOO_MANY_CASES = f"may change values that it uses again in more than {MOST_CASES} ways"

Case = tuple[Formula, Expression]  # a value, and when it is the one


def _result(assignment: Assignment, before: Expression, amount: Expression, term: Atom) -> Expression:
    """A value that the step itself has given must exist even if it is overwritten."""
    if assignment.operator != "assign":
        return Arithmetic(OPERATOR_OF[assignment.operator], (before, amount))
    return amount if before is term else Arithmetic("+", (amount, Arithmetic("*", (0, before))))


def reads_any(formula: Formula, predicates: set[str], functions: set[str]) -> bool:
    atoms = [leaf.predicate for leaf, _ in leaves(formula) if isinstance(leaf, Atom)]
    return not (predicates.isdisjoint(atoms) and functions.isdisjoint([term[0] for term in terms_read(formula)]))


def derived_from(domain: Domain, predicates: set[str], functions: set[str]) -> set[str]:
    """The derived predicates that rest on any of these."""
    found: set[str] = set()
    while True:
        known = predicates | found
        heads = {axiom.head.predicate for axiom in domain.axioms if reads_any(axiom.body, known, functions)}
        if heads == found:
            return found
        found = heads


class StartRegression:
    """Through one action's start. What it needs in the way of new derived predicates gathers in `axioms`."""

    def __init__(self, domain: Domain, action: Action, label: str) -> None:
        self.domain, self.action, self.label = domain, action, label
        self.types = {**domain.constants, **dict(action.parameters)}  # every variable here has a name of its own
        self.numbers = count()
        self.axioms: list[Axiom] = []
        self.copies: dict[str, str] = {}
        self.effects = [self.renamed(effect) for effect in action.effects]
        self.assigned = [(effect, each) for effect in self.effects for each in effect.assignments]
        written = {atom.predicate for effect in self.effects for atom in (*effect.add, *effect.delete)}
        functions = {each.target.predicate for _, each in self.assigned}
        self.affected = derived_from(domain, written, functions) | (derived_predicates(domain) & written)

    def fresh(self, parameters: tuple[Parameter, ...]) -> tuple[tuple[Parameter, ...], dict[str, str]]:
        names = {name: f"{name}.{next(self.numbers)}" for name, _ in parameters}
        own = tuple([Parameter(names[name], types) for name, types in parameters])
        self.types.update(own)
        return own, names

    def renamed(self, effect: Effect) -> Effect:
        """With variables that nothing else has."""
        own, names = self.fresh(effect.parameters)
        bound = partial(bound_atom, binding=names)
        add, delete = tuple(map(bound, effect.add)), tuple(map(bound, effect.delete))
        assignments = tuple([map_assignment(each, bound) for each in effect.assignments])
        return Effect(add, delete, self.apart(effect.condition, names), own, assignments)

    def alone(self, effect: Effect, assignment: Assignment) -> tuple[Effect, Assignment]:
        own = self.renamed(Effect((), (), effect.condition, effect.parameters, (assignment,)))
        return own, own.assignments[0]

    def apart(self, formula: Formula, names: dict[str, str]) -> Formula:
        """The formula with those names for its free variables, and new ones for the others."""
        if isinstance(formula, Exists | Forall):
            own, inner = self.fresh(formula.parameters)
            return type(formula)(own, self.apart(formula.body, names | inner))
        if isinstance(formula, Atom | Comparison):
            return substitute(formula, names)
        return map_parts(formula, lambda part: self.apart(part, names))

    def after(self, formula: Formula) -> Formula:
        """The formula's variables must be `apart`."""
        if isinstance(formula, Comparison):
            cases = self.cases([formula.left, formula.right])
            return any_of([all_of([guard, Comparison(formula.operator, *sides)]) for guard, sides in cases])
        if isinstance(formula, Atom) and formula.predicate in self.affected:
            return Atom(self._copy(formula.predicate), (*[name for name, _ in self.action.parameters], *formula.args))
        if isinstance(formula, Atom):
            deleted = any_of([self.hits(each, atom, formula) for each in self.effects for atom in each.delete])
            added = any_of([self.hits(each, atom, formula) for each in self.effects for atom in each.add])
            return any_of([added, all_of([formula, negated(deleted)])])
        regressed = map_parts(formula, self.after)
        if isinstance(regressed, Not):
            return negated(regressed.part)
        return all_of(regressed.parts) if isinstance(regressed, And) else regressed

    def same(self, one: Atom, other: Atom) -> Formula:
        if one.predicate != other.predicate:
            return FALSE
        pairs = [pair for pair in zip(one.args, other.args, strict=True) if pair[0] != pair[1]]
        return all_of([Atom(EQUALS, pair) if self._may_coincide(*pair) else FALSE for pair in pairs])

    def _may_coincide(self, one: str, other: str) -> bool:
        """An object may be declared with several types, which `whole_steps` has added to the domain as one."""
        if "?" not in (one[0], other[0]):
            return False
        left, right = set(self.types[one]), set(self.types[other])
        return any(left & above and right & above for above in self.domain.memo(supertypes).values())

    def hits(self, effect: Effect, written: Atom, atom: Atom) -> Formula:
        """That the effect fires with `written` as `atom`. It is true or false even where a value is missing."""
        same = self.same(written, atom)
        if same == FALSE:
            return FALSE
        body = all_of([same, self.fires(effect)])
        return Exists(effect.parameters, body) if effect.parameters else body

    def fires(self, effect: Effect) -> Formula:
        if not compares(effect.condition):
            return effect.condition
        own = (*self.action.parameters, *effect.parameters)
        head = Atom(f"{self.label} fires {next(self.numbers)}", tuple([name for name, _ in own]))
        self.axioms.append(Axiom(head, effect.condition, own))
        return head

    def cases(self, expressions: Sequence[Expression]) -> Iterator[tuple[Formula, list[Expression]]]:
        """The expressions' values afterwards, under conditions of which exactly one holds."""
        terms = list(dict.fromkeys(terms_of(*expressions)))
        for number, chosen in enumerate(product(*[self.values(term, self.assigned) for term in terms])):
            if number == MOST_CASES:
                raise self.refusal(TOO_MANY_CASES)
            values = dict(zip(terms, [value for _, value in chosen], strict=True))
            yield all_of([guard for guard, _ in chosen]), [map_terms(each, values.__getitem__) for each in expressions]

    def values(self, term: Atom, assigned: list[tuple[Effect, Assignment]]) -> list[Case]:
        """After these assignments, one after another."""
        cases: list[Case] = [(TRUE, term)]
        for effect, assignment in assigned:
            hit = self.hits(effect, assignment.target, term)
            if hit == FALSE:
                continue
            own = dict(effect.parameters)
            names = {name: arg for name, arg in zip(assignment.target.args, term.args, strict=True) if name in own}
            if len(names) < len(own):
                raise self.refusal(f"changes {term.predicate} once for each of several objects, and uses it again")
            amount = map_terms(assignment.value, partial(bound_atom, binding=names))
            changed = [(all_of([guard, hit]), _result(assignment, value, amount, term)) for guard, value in cases]
            cases = changed + [(all_of([guard, negated(hit)]), value) for guard, value in cases if hit != TRUE]
            if len(cases) > MOST_CASES:
                raise self.refusal(TOO_MANY_CASES)
        return cases

    def _copy(self, predicate: str) -> str:
        """A derived predicate for what this one is afterwards. It takes the action's arguments first."""
        if predicate not in self.copies:
            name = self.copies[predicate] = f"{predicate} after {self.label}"
            for axiom in self.domain.axioms:
                if axiom.head.predicate == predicate:
                    own, names = self.fresh(axiom.parameters)
                    args = (*[each for each, _ in self.action.parameters], *bound_atom(axiom.head, names).args)
                    body = self.after(self.apart(axiom.body, names))
                    self.axioms.append(Axiom(Atom(name, args), body, self.action.parameters + own))
        return self.copies[predicate]

    def refusal(self, what: str) -> UnsupportedError:
        message = f"durative actions like '{self.action.name}' can be validated but not planned with: it {what}"
        return UnsupportedError([(self.action.origin or Diagnostic(""))._replace(message=message)])
