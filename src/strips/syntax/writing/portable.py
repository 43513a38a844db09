"""Rewrites a problem into the part of PDDL that planners agree on. Its plans and their costs stay the same."""

from strips.limits.budget import Budget
from strips.model.connectives import conjoin
from strips.model.expressions import Arithmetic
from strips.model.features import features
from strips.model.formulas import OBJECT, Atom, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.hierarchy import objects_of, supertypes
from strips.model.problem import Action, Axiom, Effect, Problem, signature
from strips.model.tabulation import table, variables_of
from strips.model.walking import terms_of
from strips.syntax.writing.axioms import with_portable_axioms
from strips.syntax.writing.names import Namespace
from strips.syntax.writing.walking import Owner, names_total_cost, owners, parameters, rewritten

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
        if not problem.metric or not terms_of(*action.cost):
            fixed = sum([term for term in action.cost if not isinstance(term, Atom)])
            action = action.replace(cost=(fixed,) if problem.metric and action.cost else ())
        elif len(action.cost) > 1:
            amount = Arithmetic("+", action.cost)
            total = Atom(names.fresh(f"cost-of-{action.name}"), variables_of(amount))
            functions[total.predicate] = signature(len(total.args))
            values |= table(total.predicate, amount, problem.values, budget.limits)
            action = action.replace(cost=(total,))
        actions.append(action)
    domain = problem.domain.replace(actions=tuple(actions), functions=functions if problem.metric else {})
    return problem.replace(domain=domain, values=values if problem.metric else {})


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
