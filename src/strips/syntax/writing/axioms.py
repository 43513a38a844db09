"""Axioms as PDDL has them, and as planners that rewrite `forall` to `not exists not` can stratify them."""

from itertools import pairwise

from strips.limits import NO_LIMITS
from strips.model.axioms import components_of
from strips.model.connectives import conjoin
from strips.model.features import only_derived
from strips.model.formulas import EQUALS, TRUE, And, Atom, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.hierarchy import objects_of
from strips.model.problem import Axiom, Effect, Problem, signature
from strips.model.walking import map_parts
from strips.syntax.stratification import predicates_in, uses_of
from strips.syntax.writing.names import Namespace
from strips.syntax.writing.walking import Owner, parameters, rewritten, terms


def with_portable_axioms(problem: Problem, names: Namespace) -> Problem:
    if not problem.domain.axioms:
        return problem
    return _Sweeps(_with_plain_heads(_without_stored_heads(problem, names)), names).result()


def _without_stored_heads(problem: Problem, names: Namespace) -> Problem:
    """A derived predicate that is also stated or changed becomes two: the stored one implies the derived one."""
    domain = problem.domain
    derived, unstored = dict.fromkeys([axiom.head.predicate for axiom in domain.axioms]), only_derived(problem)
    twins = {name: names.fresh(f"{name}-stored") for name in derived if name not in unstored}
    if not twins:
        return problem

    def moved(atoms: tuple[Atom, ...]) -> tuple[Atom, ...]:
        return tuple([Atom(twins[atom.predicate], atom.args) if atom.predicate in twins else atom for atom in atoms])

    def change(owner: Owner) -> Owner:
        return owner.replace(add=moved(owner.add), delete=moved(owner.delete)) if isinstance(owner, Effect) else owner

    predicates, axioms = dict(domain.predicates), list(domain.axioms)
    for name, twin in twins.items():
        predicates[name] = predicates[twin] = own = signature(len(predicates[name]))
        args = tuple([parameter.name for parameter in own])
        axioms.append(Axiom(Atom(name, args), Atom(twin, args), own))
    domain = domain.replace(predicates=predicates, axioms=tuple(axioms))
    return rewritten(problem.replace(domain=domain, init=moved(problem.init)), change)


def _with_plain_heads(problem: Problem) -> Problem:
    """A head in PDDL lists the axiom's parameters, each once."""
    axioms = []
    for axiom in problem.domain.axioms:
        variables = Namespace([parameter.name for parameter in parameters(axiom)])
        inner = {parameter.name: parameter for parameter in axiom.parameters}
        outer, conditions = [], [axiom.body]
        for term in axiom.head.args:
            if term not in inner:
                types = dict(axiom.parameters).get(term) or problem.objects[term]
                outer.append(Parameter(variables.fresh("?same"), types))
                conditions.append(Atom(EQUALS, (outer[-1].name, term)))
            else:
                outer.append(inner.pop(term))
        body = Exists(tuple(inner.values()), conjoin(conditions)) if inner else conjoin(conditions)
        axioms.append(Axiom(Atom(axiom.head.predicate, tuple([each.name for each in outer])), body, tuple(outer)))
    return problem.replace(domain=problem.domain.replace(axioms=tuple(axioms)))


class _Sweeps:
    """Replaces each universal quantifier that recursion passes through by a walk along its objects.

    A new derived predicate says that the body holds for all objects up to a given one, in a stated order.
    """

    def __init__(self, problem: Problem, names: Namespace) -> None:
        self.problem, self.names = problem, names
        self.axioms: list[Axiom] = []
        self.init = list(problem.init)
        self.predicates = dict(problem.domain.predicates)
        self.cycles = components_of(uses_of(problem.domain.axioms, NO_LIMITS), NO_LIMITS)

    def result(self) -> Problem:
        for axiom in self.problem.domain.axioms:
            body = self._visit(axiom.body, True, axiom.head.predicate, dict(axiom.parameters))
            self.axioms.append(axiom.replace(body=body))
        domain = self.problem.domain.replace(predicates=self.predicates, axioms=tuple(self.axioms))
        return self.problem.replace(domain=domain, init=tuple(self.init))

    def _visit(self, formula: Formula, positive: bool, head: str, scope: dict[str, tuple[str, ...]]) -> Formula:
        if not isinstance(formula, Exists | Forall):
            return map_parts(formula, lambda part: self._visit(part, positive != isinstance(formula, Not), head, scope))
        body = self._visit(formula.body, positive, head, scope | dict(formula.parameters))
        recursive = any(self.cycles.get(name) is self.cycles[head] for name, _ in predicates_in(formula))
        if not recursive or isinstance(formula, Forall) != positive:
            return formula.replace(body=body)
        body = body if positive else Not(body)
        for index in reversed(range(len(formula.parameters))):
            body = self._sweep(formula.parameters[index], body, scope | dict(formula.parameters[:index]))
        return body if positive else Not(body)

    def _sweep(self, variable: Parameter, body: Formula, scope: dict[str, tuple[str, ...]]) -> Formula:
        members = objects_of(self.problem, variable.types)
        if not members:
            return TRUE
        free = tuple([name for name in terms(body) if name in scope and name != variable.name])
        this, before = variable.name, Namespace([variable.name, *free]).fresh("?before")
        first, last, follows = self._declare("first", 1), self._declare("last", 1), self._declare("follows", 2)
        so_far = self._declare("all-up-to", 1 + len(free))
        self.init += [Atom(first, members[:1]), Atom(last, members[-1:])]
        self.init += [Atom(follows, (later, earlier)) for earlier, later in pairwise(members)]
        step = And((Atom(follows, (this, before)), Atom(so_far, (before, *free))))
        rest = Or((Atom(first, (this,)), Exists((Parameter(before, variable.types),), step)))
        own = (variable, *[Parameter(name, scope[name]) for name in free])
        self.axioms.append(Axiom(Atom(so_far, (this, *free)), conjoin([body, rest]), own))
        return Exists((variable,), And((Atom(last, (this,)), Atom(so_far, (this, *free)))))

    def _declare(self, wanted: str, arity: int) -> str:
        name = self.names.fresh(wanted)
        self.predicates[name] = signature(arity)
        return name
