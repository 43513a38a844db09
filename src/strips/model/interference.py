"""What happenings read and write, and when two may not share a time (Fox and Long, 2003, definition 12).

An access is a key and a mode. Two accesses of one key interfere unless they have the same mode and that is
not `SET`. A happening reads every atom and value that its conditions and expressions mention, whichever
of them decide the matter, and for a derived atom whatever its axioms mention. It writes what the effects
that fire do.

Quantifiers are not multiplied out. A quantified variable stays in the key as the place where it first
occurs and its types, and a write also touches each such pattern that covers it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from strips.model.expressions import DURATION, TOTAL_COST, Expression
from strips.model.features import changing_functions, changing_predicates, counts_cost
from strips.model.formulas import Atom, Comparison, Exists, Forall, Formula, Parameter
from strips.model.problem import ADDITIVE, Action, Axiom, Domain, Effect
from strips.model.program import Transition
from strips.model.walking import parts_of, terms_of
from strips.model.world import World

READ, ADD, DELETE, INCREASE, SET = range(5)
VALUE = "="  # before a function's name, which a predicate may share

Key = tuple[str, tuple[Any, ...]]  # an argument is an object, or such a pair
Access = tuple[Key, int]
Scope = Mapping[str, Any]  # in a template, an action's parameter is its position


class Mentions:
    """For each action, templates of the keys that it reads at its start, over all and at its end. Use `domain.memo`."""

    def __init__(self, domain: Domain) -> None:
        values = {VALUE + name for name in (*changing_functions(domain), TOTAL_COST.predicate)}
        self.changing = changing_predicates(domain) | values
        self.axioms: dict[str, list[Axiom]] = {}
        for axiom in domain.axioms:
            self.axioms.setdefault(axiom.head.predicate, []).append(axiom)
        self.patterns: dict[str, dict[tuple[Any, ...], None]] = {}  # the keys' variables, with None for the rest
        self.phases = {id(action): self._phases(action) for action in domain.actions}
        self._possible: dict[int, list[tuple[list[Key], list[int]]]] = {}

    def possible(self, action: Action) -> list[tuple[list[Key], list[int]]]:
        """For its start and its end, templates of the keys that it may access, and the modes."""
        if id(action) not in self._possible:
            scope = {parameter.name: position for position, parameter in enumerate(action.parameters)}
            first, during, last = self.phases[id(action)]
            ends = []
            for read, effects in ((first, action.effects), (last, action.timing.effects if action.timing else ())):
                modes = dict.fromkeys(read + during, READ)
                for effect in effects:
                    written = [(atom, "", ADD) for atom in effect.add] + [(atom, "", DELETE) for atom in effect.delete]
                    for each in effect.assignments:
                        written.append((each.target, VALUE, INCREASE if each.operator in ADDITIVE else SET))
                    inner = _within(scope, effect.parameters)
                    for (name, args), kind, mode in written:
                        key = kind + name, _canonical(tuple([inner.get(arg, arg) for arg in args]))
                        modes[key] = mode if modes.get(key, mode) == mode else SET
                ends.append((list(modes), list(modes.values())))
            self._possible[id(action)] = ends
        return self._possible[id(action)]

    def _phases(self, action: Action) -> tuple[list[Key], ...]:
        scope = {parameter.name: position for position, parameter in enumerate(action.parameters)}
        start: dict[Key, None] = {}
        during: dict[Key, None] = {}
        end: dict[Key, None] = {}
        self._formula(action.precondition, scope, start)
        self._terms(action.cost, scope, start)
        for effect in action.effects:
            self._effect(effect, scope, start)
        if action.timing is not None:
            self._terms([bound.right for bound in action.timing.duration], scope, start)
            self._formula(action.timing.over_all, scope, during)
            self._formula(action.timing.at_end, scope, end)
            for late in action.timing.effects:
                self._effect(late, scope, end)
                self._formula(late.at_start, _within(scope, late.parameters), start)
                self._formula(late.over_all, _within(scope, late.parameters), during)
        return tuple([[key for key in keys if key[0] in self.changing] for keys in (start, during, end)])

    def _effect(self, effect: Effect, scope: Scope, found: dict[Key, None]) -> None:
        scope = _within(scope, effect.parameters)
        self._formula(effect.condition, scope, found)
        self._terms([assignment.value for assignment in effect.assignments], scope, found)

    def _formula(self, formula: Formula, scope: Scope, found: dict[Key, None]) -> None:
        pending = [(formula, scope)]  # a chain of axioms may be longer than Python's stack
        while pending:
            formula, scope = pending.pop()
            if isinstance(formula, Comparison):
                self._terms((formula.left, formula.right), scope, found)
            elif isinstance(formula, Atom):
                args = tuple([scope.get(term, term) for term in formula.args])
                if self._note(formula.predicate, args, found):
                    for axiom in self.axioms.get(formula.predicate, ()):
                        given = {term: arg for term, arg in zip(axiom.head.args, args, strict=True) if term[0] == "?"}
                        pending.append((axiom.body, {**_within({}, axiom.parameters), **given}))
            elif isinstance(formula, Exists | Forall):
                pending.append((formula.body, _within(scope, formula.parameters)))
            else:
                pending += [(part, scope) for part in parts_of(formula)]

    def _terms(self, expressions: Iterable[Expression], scope: Scope, found: dict[Key, None]) -> None:
        for term in terms_of(*expressions):
            if term != DURATION:
                self._note(VALUE + term.predicate, tuple([scope.get(name, name) for name in term.args]), found)

    def _note(self, name: str, args: tuple[Any, ...], found: dict[Key, None]) -> bool:
        """Says whether it is new."""
        args = _canonical(args)
        if (name, args) in found:
            return False
        found[name, args] = None
        pattern = tuple([arg if type(arg) is tuple else None for arg in args])
        if any(pattern):
            self.patterns.setdefault(name, {})[pattern] = None
        return True


def _within(scope: Scope, parameters: tuple[Parameter, ...]) -> Scope:
    return {**scope, **{name: (object(), types) for name, types in parameters}}


def _canonical(args: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([(args.index(arg), arg[1]) if type(arg) is tuple else arg for arg in args])


def reads(templates: list[Key], args: tuple[str, ...]) -> list[Key]:
    return [(name, tuple([args[arg] if type(arg) is int else arg for arg in own])) for name, own in templates]


def writes(world: World, mentions: Mentions, transition: Transition) -> list[Access]:
    modes: dict[Key, int] = dict.fromkeys(transition.added, ADD)
    for edit in transition.deleted:
        modes[edit] = DELETE if modes.get(edit, DELETE) == DELETE else SET
    if transition.schema.action.cost and counts_cost(world.problem):
        modes[VALUE + TOTAL_COST.predicate, ()] = INCREASE
    for term in transition.values or ():
        modes[VALUE + term.predicate, term.args] = SET if term in transition.overwritten else INCREASE
    if mentions.patterns:
        for name, args in list(modes):
            for pattern in mentions.patterns.get(name, ()):
                pairs = list(zip(args, pattern, strict=True))
                if all(own is None or (arg == args[own[0]] and world.has_type(arg, own[1])) for arg, own in pairs):
                    modes[name, tuple([own or arg for arg, own in pairs])] = INCREASE
    return list(modes.items())


def atom_of(key: Key) -> Atom:
    """For a message. A quantified variable is shown as `?`."""
    return Atom(key[0].removeprefix(VALUE), tuple([arg if isinstance(arg, str) else "?" for arg in key[1]]))
