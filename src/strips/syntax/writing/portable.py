"""Rewrites a problem into the part of PDDL that planners agree on. Its plans and their costs stay the same."""

from collections.abc import Mapping

from strips.limits.budget import Budget
from strips.model.features import features
from strips.model.formulas import OBJECT, Atom, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.hierarchy import objects_of, supertypes
from strips.model.problem import Action, Axiom, Cost, Effect, Problem
from strips.syntax.connectives import conjoin
from strips.syntax.notation.lexicon import signature
from strips.syntax.writing.axioms import with_portable_axioms
from strips.syntax.writing.names import Namespace
from strips.syntax.writing.walking import Owner, names_total_cost, owners, parameters, rewritten, terms

ANY = (OBJECT,)


def portable(problem: Problem, budget: Budget) -> Problem:
    domain = problem.domain
    names = Namespace([*domain.predicates, *domain.functions, *domain.types])
    problem = with_portable_axioms(problem, names)
    problem = _with_one_cost(problem, names, budget)
    return _with_type_tree(problem) or _without_types(problem, names, budget)


def _untyped(declared: tuple[Parameter, ...]) -> tuple[Parameter, ...]:
    return tuple([Parameter(name) for name, _ in declared])


def _with_one_cost(problem: Problem, names: Namespace, budget: Budget) -> Problem:
    """Planners read one increase for each action, so a sum becomes a number or a function of its own."""
    if features(problem):  # only planners that read sums will get this
        free = tuple([action.replace(cost=()) for action in problem.domain.actions])
        return problem if names_total_cost(problem) else problem.replace(domain=problem.domain.replace(actions=free))
    functions, values, actions = dict(problem.domain.functions), dict(problem.values), []
    for action in problem.domain.actions:
        fixed = sum([term for term in action.cost if not isinstance(term, Atom)])
        atoms = [term for term in action.cost if isinstance(term, Atom)]
        if not problem.metric or not atoms:
            action = action.replace(cost=(fixed,) if problem.metric and action.cost else ())
        elif len(action.cost) > 1:
            total = Atom(names.fresh(f"cost-of-{action.name}"), tuple([t for t in terms(*atoms) if t[0] == "?"]))
            functions[total.predicate] = signature(len(total.args))
            values |= {Atom(total.predicate, row): cost + fixed for row, cost in _sums(problem, atoms, budget)}
            action = action.replace(cost=(total,))
        actions.append(action)
    domain = problem.domain.replace(actions=tuple(actions), functions=functions if problem.metric else {})
    return problem.replace(domain=domain, values=values if problem.metric else {})


def _sums(problem: Problem, atoms: list[Atom], budget: Budget) -> list[tuple[tuple[str, ...], Cost]]:
    """The sum of the atoms' values for each binding of their variables that gives them all one: a hash join."""
    variables: list[str] = []
    sums: list[tuple[tuple[str, ...], Cost]] = [((), 0)]
    for atom in atoms:
        shared = [name for name in variables if name in atom.args]
        fresh = [term for term in terms(atom) if term[0] == "?" and term not in variables]
        matches: dict[tuple[str, ...], list[tuple[tuple[str, ...], Cost]]] = {}
        for (function, args), value in problem.values.items():
            binding = {term: arg for term, arg in zip(atom.args, args, strict=False) if term[0] == "?"}
            if function == atom.predicate and args == _bound(atom.args, binding):
                matches.setdefault(_bound(shared, binding), []).append((_bound(fresh, binding), value))
        before, sums = sums, []
        for row, cost in before:
            found = matches.get(_bound(shared, dict(zip(variables, row, strict=True))), [])
            budget.spend(2000 + 500 * len(found))
            budget.limits.keep(len(found))
            sums += [(row + more, cost + value) for more, value in found]
        variables += fresh
    return sums


def _bound(names: tuple[str, ...] | list[str], binding: Mapping[str, str]) -> tuple[str, ...]:
    return tuple([binding.get(name, name) for name in names])


def _with_type_tree(problem: Problem) -> Problem | None:
    """The problem with one parent for each type and one type for each object and variable, if that is enough."""
    above = problem.domain.memo(supertypes)

    def lowest(types: tuple[str, ...]) -> tuple[str, ...]:
        return tuple({name: None for name in types if not any(name in above[other] for other in set(types) - {name})})

    parents = {name: lowest(own or ANY) for name, own in problem.domain.types.items() if name != OBJECT}
    narrowed = {own: lowest(own) for own in set(problem.objects.values())}
    lists = [*parents.values(), *narrowed.values(), *[types for _, types in parameters(*owners(problem))]]
    if any(len(types) != 1 for types in lists) or any(name in above[own[0]] for name, own in parents.items()):
        return None
    domain = problem.domain.replace(types={OBJECT: ()} | parents)
    return problem.replace(domain=domain, objects={name: narrowed[own] for name, own in problem.objects.items()})


def _without_types(problem: Problem, names: Namespace, budget: Budget) -> Problem:
    """Few planners read `either`, several parents or objects of several types. All read static predicates."""
    used = dict.fromkeys([types for _, types in parameters(*owners(problem)) if OBJECT not in types])
    tests = {types: names.fresh(f"is-{'-or-'.join(types)}") for types in used}

    def change(owner: Owner) -> Owner:
        if not isinstance(owner, Action | Axiom | Effect | Exists | Forall):
            return owner
        guards: list[Formula] = [Atom(tests[types], (name,)) for name, types in owner.parameters if types in tests]
        field = "precondition" if isinstance(owner, Action) else "condition" if isinstance(owner, Effect) else "body"
        inner = getattr(owner, field)
        guarded = Or((Not(conjoin(guards)), inner)) if guards and type(owner) is Forall else conjoin([*guards, inner])
        return owner.replace(parameters=_untyped(owner.parameters), **{field: guarded})

    init = list(problem.init)
    for types, test in tests.items():
        budget.spend(100 * len(problem.objects))
        init += [Atom(test, (name,)) for name in objects_of(problem, types)]
    predicates = {name: _untyped(own) for name, own in problem.domain.predicates.items()}
    domain = problem.domain.replace(
        types={OBJECT: ()},
        predicates=predicates | dict.fromkeys(tests.values(), signature(1)),
        functions={name: _untyped(own) for name, own in problem.domain.functions.items()},
    )
    problem = problem.replace(domain=domain, objects=dict.fromkeys(problem.objects, ANY), init=tuple(init))
    return rewritten(problem, change)
