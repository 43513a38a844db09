"""A domain's actions, each compiled when a step first names it."""

from __future__ import annotations

from strips.limits import Limits
from strips.model.compiler import Compiler, Scope
from strips.model.expressions import DURATION, TOTAL_COST
from strips.model.features import actions_by_name, changing_functions, has_durations
from strips.model.formulas import And, Atom
from strips.model.hierarchy import supertypes
from strips.model.problem import Action, Domain, Effect
from strips.model.program import CompiledAction, CompiledEffect, CompiledQuery, Types
from strips.model.walking import assignments_of, conjuncts, leaves, terms_of, terms_read

ACTION_SIZE, EFFECT_SIZE, AXIOM_SIZE = 5, 3, 10  # what compiling one takes, in atoms
LARGE = 40_000  # atoms, which take about a tenth of a second


class CompiledDomain:
    """Get it through `domain.memo_within`."""

    def __init__(self, domain: Domain, limits: Limits) -> None:
        self.supertypes = domain.memo(supertypes)
        self.actions = domain.memo(actions_by_name)
        self.compiled: dict[str, tuple[CompiledAction, ...]] = {}
        self.by_first_type: dict[str, dict[str, list[int]]] = {}
        self.timed = domain.memo(has_durations)
        self.assigns = changing_functions(domain)
        self.costs = TOTAL_COST.predicate in self.assigns or any(action.cost for action in domain.actions)
        self.axioms = None
        if domain.axioms:
            from strips.model.axioms import Derivations

            self.axioms = Derivations(domain.axioms, limits)

    def named(self, name: str, limits: Limits) -> tuple[CompiledAction, ...]:
        if name in self.actions and name not in self.compiled:
            self.compiled[name] = tuple([_schema(action, self.timed, limits) for action in self.actions[name]])
        return self.compiled.get(name, ())

    def narrowed(self, name: str, types: Types) -> tuple[CompiledAction, ...]:
        """Those that take a first argument of these types. A ground task may have thousands of one name."""
        if name not in self.by_first_type:
            index: dict[str, list[int]] = {}
            for number, action in enumerate(self.actions[name]):
                for wanted in action.parameters[0].types if action.parameters else ():
                    index.setdefault(wanted, []).append(number)
            self.by_first_type[name] = index
        index, schemas = self.by_first_type[name], self.compiled[name]
        numbers = {number for own in types for above in self.supertypes[own] for number in index.get(above, ())}
        return tuple([schemas[number] for number in sorted(numbers)])


def compile_if_large(domain: Domain, limits: Limits) -> None:
    """Leave a large domain nothing to compile on demand. Use `domain.memo_within`."""
    size = sum([AXIOM_SIZE + len(leaves(axiom.body)) for axiom in limits.watch(domain.axioms)])
    for action in limits.watch(domain.actions):
        size += ACTION_SIZE + len(leaves(action.precondition))
        for effect in action.effects:
            size += EFFECT_SIZE + len(leaves(effect.condition)) + len(effect.add) + len(effect.delete)
    if size > LARGE:
        schemas = domain.memo_within(CompiledDomain, limits)
        for name in schemas.actions:
            schemas.named(name, limits)
        if schemas.axioms is not None:
            for predicate in schemas.axioms.definitions:
                schemas.axioms.group(predicate, limits)


def _schema(action: Action, timed: bool, limits: Limits) -> CompiledAction:
    limits.keep()
    compiler = Compiler(limits)
    scope = compiler.declare(action.parameters)
    precondition = compiler.solving(action.precondition, scope)
    changes = tuple([compile_change(compiler, effect, scope, timed) for effect in action.effects])
    terms = compiler.atoms([term for term in action.cost if isinstance(term, Atom)], scope)
    fixed = sum([term for term in action.cost if not isinstance(term, Atom)])
    schema = CompiledAction(action, precondition, changes, terms, fixed, compiler.frame)
    if action.timing is not None:
        from strips.model.durative import Phases

        schema.phases = Phases(compiler, action, action.timing, scope)
    return schema


def compile_change(compiler: Compiler, effect: Effect, outer: Scope, timed: bool = True) -> CompiledEffect:
    """If `timed`, even the deletion of what is false counts, since it can interfere."""
    own = compiler.declare(effect.parameters)
    scope, slots = {**outer, **own}, tuple(own.values())
    condition = compiler.conjuncts(effect.condition, scope)
    if own and not effect.add and not effect.assignments and len(effect.delete) == 1 and not timed:
        condition += compiler.conjuncts(effect.delete[0], scope)  # only what is true needs deleting; an index has it
    query = compiler.query(condition, slots, slots)
    assigners = []
    if effect.assignments:
        from strips.model.numeric import assigner

        assigners = [assigner(compiler, assignment, scope) for assignment in effect.assignments]
    return CompiledEffect(
        query, compiler.atoms(effect.add, scope), compiler.atoms(effect.delete, scope), tuple(assigners)
    )


def finders(domain: Domain) -> list[tuple[str, CompiledQuery, list[str], bool]]:
    """For each action its name, a query for arguments, a frame, and whether all answers apply. Use `domain.memo`."""
    found = []
    for action in domain.actions:
        compiler = Compiler()
        scope = compiler.declare(action.parameters)
        precondition = action.precondition
        if action.timing is not None:
            precondition = And(tuple([part for part in conjuncts(precondition) if DURATION not in terms_read(part)]))
        query = compiler.solving(precondition, scope, tuple(scope.values()))
        sure = not (terms_of(*action.cost) or action.timing or assignments_of(action))
        found.append((action.name, query, compiler.frame, sure))
    return found
