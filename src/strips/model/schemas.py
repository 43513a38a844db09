"""A domain's actions, each compiled when a step first names it."""

from __future__ import annotations

from strips.limits import Limits
from strips.model.compiler import Compiler, Scope
from strips.model.formulas import Atom, Formula
from strips.model.hierarchy import supertypes
from strips.model.problem import Action, Domain, Effect
from strips.model.program import Change, Query, Schema, Types
from strips.model.walking import leaves

ACTION_SIZE, EFFECT_SIZE, AXIOM_SIZE = 5, 3, 10  # what compiling one takes, in atoms
LARGE = 40_000  # atoms, which take about a tenth of a second


class Schemas:
    """Get it through `domain.memo_within`."""

    def __init__(self, domain: Domain, limits: Limits) -> None:
        self.supertypes = domain.memo(supertypes)
        self.actions: dict[str, list[Action]] = {}
        for action in domain.actions:
            self.actions.setdefault(action.name, []).append(action)
        self.compiled: dict[str, tuple[Schema, ...]] = {}
        self.by_first_type: dict[str, dict[str, list[int]]] = {}
        self.axioms = None
        if domain.axioms:
            from strips.model.axioms import Axioms

            self.axioms = Axioms(domain.axioms, limits)

    def named(self, name: str, limits: Limits) -> tuple[Schema, ...]:
        if name in self.actions and name not in self.compiled:
            self.compiled[name] = tuple([_schema(action, limits) for action in self.actions[name]])
        return self.compiled.get(name, ())

    def narrowed(self, name: str, types: Types) -> tuple[Schema, ...]:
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
    size = sum([AXIOM_SIZE + _size(axiom.body) for axiom in limits.watch(domain.axioms)])
    for action in limits.watch(domain.actions):
        size += ACTION_SIZE + _size(action.precondition)
        for effect in action.effects:
            size += EFFECT_SIZE + _size(effect.condition) + len(effect.add) + len(effect.delete)
    if size > LARGE:
        schemas = domain.memo_within(Schemas, limits)
        for name in schemas.actions:
            schemas.named(name, limits)
        if schemas.axioms is not None:
            for predicate in schemas.axioms.definitions:
                schemas.axioms.group(predicate, limits)


def _size(formula: Formula) -> int:
    return len(leaves(formula))


def _schema(action: Action, limits: Limits) -> Schema:
    limits.keep()
    compiler = Compiler(limits)
    scope = compiler.declare(action.parameters)
    precondition = compiler.query(compiler.conjuncts(action.precondition, scope))
    changes = tuple([_change(compiler, effect, scope) for effect in action.effects])
    terms = compiler.atoms([term for term in action.cost if isinstance(term, Atom)], scope)
    fixed = sum([term for term in action.cost if not isinstance(term, Atom)])
    return Schema(action, precondition, changes, terms, fixed, compiler.frame)


def _change(compiler: Compiler, effect: Effect, outer: Scope) -> Change:
    own = compiler.declare(effect.parameters)
    scope, slots = {**outer, **own}, tuple(own.values())
    condition = compiler.conjuncts(effect.condition, scope)
    if own and not effect.add and len(effect.delete) == 1:  # only what is true needs deleting, and an index has it
        condition += compiler.conjuncts(effect.delete[0], scope)
    query = compiler.query(condition, slots, slots)
    return Change(query, compiler.atoms(effect.add, scope), compiler.atoms(effect.delete, scope))


def finders(domain: Domain) -> list[tuple[str, Query, list[str]]]:
    """For each action its name, a query for the arguments with which it applies, and a frame. Use `domain.memo`."""
    found = []
    for action in domain.actions:
        compiler = Compiler()
        scope = compiler.declare(action.parameters)
        slots = tuple(scope.values())
        query = compiler.query(compiler.conjuncts(action.precondition, scope), slots, slots)
        found.append((action.name, query, compiler.frame))
    return found
