"""A problem as a PDDL domain and problem, which declare the requirements that they use and no others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import assert_never

from strips.limits.budget import Budget
from strips.model.connectives import conjoin
from strips.model.expressions import DURATION, TOTAL_COST, TOTAL_TIME, Arithmetic, Expression, written
from strips.model.features import features, is_durative, objective_of
from strips.model.formulas import OBJECT, And, Atom, Comparison, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.problem import Action, Assignment, Effect, EndEffect, Problem, Timing
from strips.model.walking import conjuncts
from strips.syntax.writing.layout import filled
from strips.syntax.writing.names import Namespace, PddlNames, variable_name
from strips.syntax.writing.portable import portable
from strips.syntax.writing.requirements import requirements
from strips.syntax.writing.walking import literals_of, names_total_cost, terms


def to_pddl(problem: Problem, budget: Budget | None = None) -> tuple[str, str]:
    """The texts of a domain file and a problem file, in ASCII. Their opening comments list the names that changed."""
    budget = budget or Budget()
    writer = _PddlWriter(portable(problem, budget), budget)
    return writer.domain_text(), writer.problem_text()


class _PddlWriter:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.domain, self.budget = problem, problem.domain, budget
        self.names = PddlNames(problem)
        self.typed, self.priced = len(self.domain.types) > 1, names_total_cost(problem)
        named = [*self.domain.constants, *terms(*self.domain.actions, *self.domain.axioms)]
        self.constants = {name: None for name in named if name in problem.objects}

    def domain_text(self) -> str:
        domain, names = self.domain, self.names
        types = {name: parents for name, parents in domain.types.items() if parents}
        functions = ["(total-cost)"] * self.priced + self._signatures(domain.functions, names.functions)
        functions = functions if features(self.problem) else [f"{text} - number" for text in functions]
        sections = [
            *self._section(":requirements", requirements(self.problem)),
            *self._section(":types", self._typed_list(types, names.types)),
            *self._section(":constants", self._objects(self.constants)),
            *self._section(":predicates", self._signatures(domain.predicates, names.predicates)),
            *self._section(":functions", functions),
        ]
        for axiom in domain.axioms:
            head = _list(names.predicates[axiom.head.predicate], *self._parameters(axiom.parameters))
            sections.append(f"\n  (:derived {head}\n{self._condition('    ', axiom.body)})")
        sections += [self._action(name, action) for name, action in zip(names.actions, domain.actions, strict=True)]
        renamed = [
            *_notes("action", zip([action.name for action in domain.actions], names.actions, strict=True)),
            *_notes("predicate", names.predicates.items()),
            *_notes("function", names.functions.items()),
            *_notes("type", names.types.items()),
        ]
        return "\n".join([*renamed, f"(define (domain {names.domain})", *sections]) + ")\n"

    def problem_text(self) -> str:
        problem, names, objective = self.problem, self.names, objective_of(self.problem)
        values = {**problem.values, TOTAL_COST: problem.values.get(TOTAL_COST, 0)}
        if not self.priced:
            del values[TOTAL_COST]
        init = [self._atom(atom, names.predicates) for atom in problem.init]
        init += [_list("=", self._amount(term), written(value)) for term, value in values.items()]
        metric = f"  (:metric {'maximize' if objective.maximize else 'minimize'} {self._amount(objective.expression)})"
        sections = [
            f"  (:domain {names.domain})",
            *self._section(":objects", self._objects([name for name in problem.objects if name not in self.constants])),
            *(self._section(":init", init) or ["  (:init)"]),
            self._condition("  (:goal ", problem.goal) + ")",
            *[metric] * bool(problem.metric or problem.objective or is_durative(problem)),
        ]
        opening = f"(define (problem {names.problem})"
        return "\n".join([*_notes("object", names.objects.items()), opening, *sections]) + ")\n"

    def _section(self, keyword: str, items: list[str]) -> list[str]:
        return [filled(f"  ({keyword} ", items) + ")"] if items else []

    def _objects(self, names: Iterable[str]) -> list[str]:
        return self._typed_list({name: self.problem.objects[name] for name in names}, self.names.objects)

    def _typed_list(self, types: Mapping[str, tuple[str, ...]], names: Mapping[str, str]) -> list[str]:
        items = [names[name] for name in types]
        kinds = [own[0] for own in types.values()] if self.typed else []
        for index, kind in enumerate(kinds):
            if kinds[index + 1 : index + 2] != [kind]:
                items[index] += f" - {self.names.types[kind]}"
        return items

    def _parameters(self, own: tuple[Parameter, ...]) -> list[str]:
        return self._typed_list(dict(own), self.names.terms)

    def _signatures(self, declared: Mapping[str, tuple[Parameter, ...]], names: Mapping[str, str]) -> list[str]:
        """A declaration may repeat a variable, and its `either` limits nothing that matters."""
        signatures = []
        for name, own in declared.items():
            fresh = Namespace(self.names.reserved_variables).fresh
            types = {fresh(variable_name(each)): kinds if len(kinds) == 1 else (OBJECT,) for each, kinds in own}
            signatures.append(_list(names[name], *self._typed_list(types, {each: each for each in types})))
        return signatures

    def _action(self, name: str, action: Action) -> str:
        time = "at start" if action.timing else ""
        effects = [text for effect in action.effects for text in self._effect(effect, time)]
        if action.cost:
            amount = Arithmetic("+", action.cost) if len(action.cost) > 1 else action.cost[0]
            effects.append(_at(time, self._change(Assignment("increase", TOTAL_COST, amount))))
        if action.timing:
            middle = self._timing(action.precondition, action.timing)
            effects += [text for effect in action.timing.effects for text in self._effect(effect, "at end")]
        else:
            middle = [self._condition("    :precondition ", action.precondition)]
        lines = [
            f"\n  (:{'durative-' if action.timing else ''}action {name}",
            f"    :parameters {_list(*self._parameters(action.parameters))}",
            *middle,
            filled("    :effect (and ", effects).rstrip() + "))",  # not all planners read a lone increase
        ]
        return "\n".join(lines)

    def _timing(self, at_start: Formula, timing: Timing) -> list[str]:
        at_end = conjuncts(timing.at_end)
        compared = [part for part in at_end if isinstance(part, Comparison)]
        late = [part for part in compared if part.left == DURATION and part.operator[-1] == "="]
        bounds = [*map(self._formula, timing.duration), *[_at("at end", self._formula(part)) for part in late]]
        conditions = self._timed(at_start, timing.over_all, conjoin([part for part in at_end if part not in late]))
        duration = f"    :duration {_all(bounds) if bounds else '()'}"
        return [duration, filled("    :condition (and ", conditions).rstrip() + ")"]

    def _timed(self, *formulas: Formula) -> list[str]:
        times = zip(("at start", "over all", "at end"), formulas, strict=False)
        return [_at(time, self._formula(part)) for time, formula in times for part in conjuncts(formula)]

    def _effect(self, effect: Effect, time: str) -> list[str]:
        texts = [*map(self._formula, literals_of(effect)), *map(self._change, effect.assignments)]
        if isinstance(effect, EndEffect):
            conditions = self._timed(effect.at_start, effect.over_all, effect.condition)
        elif time:
            conditions = self._timed(effect.condition)
        else:
            conditions = [self._formula(effect.condition)] if conjuncts(effect.condition) else []
        if texts and conditions:
            texts = [_list("when", _all(conditions), _at(time, _all(texts)))]
        else:
            texts = [_at(time, text) for text in texts]
        if texts and effect.parameters:
            texts = [_list("forall", _list(*self._parameters(effect.parameters)), _all(texts))]
        return texts

    def _change(self, change: Assignment) -> str:
        return _list(change.operator, self._amount(change.target), self._amount(change.value))

    def _condition(self, opening: str, formula: Formula) -> str:
        if isinstance(formula, And) and formula.parts:
            return filled(f"{opening}(and ", map(self._formula, formula.parts)) + ")"
        return opening + self._formula(formula)

    def _formula(self, formula: Formula) -> str:
        match formula:
            case Atom():
                return self._atom(formula, self.names.predicates)
            case Comparison(operator, left, right):
                return _list(operator, self._amount(left), self._amount(right))
            case Not(part):
                return _list("not", self._formula(part))
            case And(parts) | Or(parts):
                return _list(type(formula).__name__.lower(), *map(self._formula, parts))
            case Exists(own, body) | Forall(own, body):
                text = self._formula(body)
                return _list(type(formula).__name__.lower(), _list(*self._parameters(own)), text) if own else text
        assert_never(formula)

    def _atom(self, atom: Atom, names: Mapping[str, str]) -> str:
        self.budget.spend(1000)
        return _list(names[atom.predicate], *map(self.names.terms.__getitem__, atom.args))

    def _amount(self, amount: Expression) -> str:
        if isinstance(amount, Arithmetic):  # PDDL 2.1 gives an operator two operands
            first, *rest = map(self._amount, amount.operands)
            return f"({amount.operator} " * len(rest) + first + "".join([f" {text})" for text in rest])
        if isinstance(amount, Atom) and amount not in (DURATION, TOTAL_COST, TOTAL_TIME):
            return self._atom(amount, self.names.functions)
        return written(amount)


def _at(time: str, text: str) -> str:
    return _list(time, text) if time else text


def _notes(kind: str, names: Iterable[tuple[str, str]]) -> Iterator[str]:
    return (f"; the {kind} {new} stands for {old!a}" for old, new in names if old != new)


def _list(*items: str) -> str:
    return f"({' '.join(items)})"


def _all(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else _list("and", *texts)
