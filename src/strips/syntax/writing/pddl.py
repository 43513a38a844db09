"""A problem as a PDDL domain and problem, which declare the requirements that they use and no others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from strips.limits.budget import Budget
from strips.model.formulas import EQUALS, OBJECT, TRUE, And, Atom, Exists, Forall, Formula, Not, Or, Parameter
from strips.model.problem import Action, Cost, Effect, Problem
from strips.syntax.notation.scope import conjoin
from strips.syntax.writing.layout import decimal, filled
from strips.syntax.writing.names import Namespace, pddl_name
from strips.syntax.writing.portable import portable
from strips.syntax.writing.walking import Owner, literals_of, owners, parameters, terms, within

KEYWORDS = """and or not imply exists forall when either define domain problem object number preference undefined
    increase decrease assign scale-up scale-down total-cost total-time minimize maximize""".split()
REQUIREMENTS = """strips typing equality negative-preconditions disjunctive-preconditions existential-preconditions
    universal-preconditions conditional-effects derived-predicates action-costs""".split()


def to_pddl(problem: Problem, budget: Budget | None = None) -> tuple[str, str]:
    """The texts of a domain file and a problem file, in ASCII. Their opening comments list the names that changed."""
    budget = budget or Budget()
    writer = _Writer(portable(problem, budget), budget)
    return writer.domain_text(), writer.problem_text()


def _requirement(part: Owner) -> str:
    match part:
        case Atom() if part.predicate == EQUALS:
            return "equality"
        case Not(Atom()):
            return "negative-preconditions"
        case Not() | Or():
            return "disjunctive-preconditions"
        case Exists():
            return "existential-preconditions"
        case Forall():
            return "universal-preconditions"
        case Effect() if part.parameters or conjoin([part.condition]) != TRUE:
            return "conditional-effects"
    return "strips"


class _Writer:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.domain, self.budget = problem, problem.domain, budget
        domain = problem.domain
        self.typed = len(domain.types) > 1
        # Some planners read a type as a predicate, so those share their names. Plans name only actions and objects.
        symbols = Namespace(KEYWORDS)
        self.predicates = symbols.rename(domain.predicates, pddl_name) | {EQUALS: EQUALS}
        self.functions = symbols.rename(domain.functions, pddl_name)
        self.types = symbols.rename([name for name in domain.types if name != OBJECT], pddl_name) | {OBJECT: OBJECT}
        self.objects = Namespace(KEYWORDS).rename(problem.objects, pddl_name)
        variables = [name for name, _ in parameters(*owners(problem))]
        self.terms = self.objects | Namespace(()).rename(variables, _variable_name)
        actions = Namespace(KEYWORDS)
        first = actions.rename([action.name for action in domain.actions], pddl_name)
        self.actions = [
            first.pop(action.name, "") or actions.fresh(pddl_name(action.name)) for action in domain.actions
        ]
        named = [*domain.constants, *terms(*domain.actions, *domain.axioms)]
        self.constants = {name: None for name in named if name in problem.objects}
        self.name = Namespace(KEYWORDS).fresh(pddl_name(domain.name))

    def domain_text(self) -> str:
        domain = self.domain
        types = {name: parents for name, parents in domain.types.items() if parents}
        functions = [
            f"{text} - number" for text in ["(total-cost)", *self._signatures(domain.functions, self.functions)]
        ]
        sections = [
            *self._section(":requirements", self._requirements()),
            *self._section(":types", self._typed_list(types, self.types)),
            *self._section(":constants", self._objects(self.constants)),
            *self._section(":predicates", self._signatures(domain.predicates, self.predicates)),
            *self._section(":functions", functions if self.problem.metric else []),
        ]
        for axiom in domain.axioms:
            head = _list(self.predicates[axiom.head.predicate], *self._parameters(axiom.parameters))
            sections.append(f"\n  (:derived {head}\n{self._condition('    ', axiom.body)})")
        sections += [self._action(name, action) for name, action in zip(self.actions, domain.actions, strict=True)]
        renamed = [
            *_notes("action", zip([action.name for action in domain.actions], self.actions, strict=True)),
            *_notes("predicate", self.predicates.items()),
            *_notes("function", self.functions.items()),
            *_notes("type", self.types.items()),
        ]
        return "\n".join([*renamed, f"(define (domain {self.name})", *sections]) + ")\n"

    def problem_text(self) -> str:
        problem = self.problem
        init = [self._atom(atom, self.predicates) for atom in problem.init]
        init += [_list("=", self._amount(atom), self._amount(value)) for atom, value in problem.values.items()]
        sections = [
            f"  (:domain {self.name})",
            *self._section(":objects", self._objects([name for name in problem.objects if name not in self.constants])),
            *(self._section(":init", init + ["(= (total-cost) 0)"] * problem.metric) or ["  (:init)"]),
            self._condition("  (:goal ", problem.goal) + ")",
            *["  (:metric minimize (total-cost))"] * problem.metric,
        ]
        opening = f"(define (problem {Namespace(KEYWORDS).fresh(pddl_name(problem.name))})"
        return "\n".join([*_notes("object", self.objects.items()), opening, *sections]) + ")\n"

    def _requirements(self) -> list[str]:
        used = {_requirement(part) for owner in owners(self.problem) for part in within(owner)}
        others = {"typing": self.typed, "derived-predicates": self.domain.axioms, "action-costs": self.problem.metric}
        return [f":{name}" for name in REQUIREMENTS if name == "strips" or name in used or others.get(name)]

    def _section(self, keyword: str, items: list[str]) -> list[str]:
        return [filled(f"  ({keyword} ", items) + ")"] if items else []

    def _objects(self, names: Iterable[str]) -> list[str]:
        return self._typed_list({name: self.problem.objects[name] for name in names}, self.objects)

    def _typed_list(self, types: Mapping[str, tuple[str, ...]], names: Mapping[str, str]) -> list[str]:
        items = [names[name] for name in types]
        kinds = [own[0] for own in types.values()] if self.typed else []
        for index, kind in enumerate(kinds):
            if kinds[index + 1 : index + 2] != [kind]:
                items[index] += f" - {self.types[kind]}"
        return items

    def _parameters(self, own: tuple[Parameter, ...]) -> list[str]:
        return self._typed_list(dict(own), self.terms)

    def _signatures(self, declared: Mapping[str, tuple[Parameter, ...]], names: Mapping[str, str]) -> list[str]:
        """A declaration may repeat a variable, and its `either` limits nothing that matters."""
        signatures = []
        for name, own in declared.items():
            variables = Namespace(())
            types = {
                variables.fresh(_variable_name(each)): kinds if len(kinds) == 1 else (OBJECT,) for each, kinds in own
            }
            signatures.append(_list(names[name], *self._typed_list(types, {each: each for each in types})))
        return signatures

    def _action(self, name: str, action: Action) -> str:
        effects = [text for effect in action.effects for text in self._effect(effect)]
        effects += [_list("increase", "(total-cost)", self._amount(term)) for term in action.cost]
        lines = [
            f"\n  (:action {name}",
            f"    :parameters {_list(*self._parameters(action.parameters))}",
            self._condition("    :precondition ", action.precondition),
            filled("    :effect (and ", effects).rstrip() + "))",  # not all planners read a lone increase
        ]
        return "\n".join(lines)

    def _effect(self, effect: Effect) -> list[str]:
        texts = [self._formula(literal) for literal in literals_of(effect)]
        if texts and conjoin([effect.condition]) != TRUE:
            texts = [_list("when", self._formula(effect.condition), _all(texts))]
        if texts and effect.parameters:
            texts = [_list("forall", _list(*self._parameters(effect.parameters)), _all(texts))]
        return texts

    def _condition(self, opening: str, formula: Formula) -> str:
        if isinstance(formula, And) and formula.parts:
            return filled(f"{opening}(and ", map(self._formula, formula.parts)) + ")"
        return opening + self._formula(formula)

    def _formula(self, formula: Formula) -> str:
        match formula:
            case Atom():
                return self._atom(formula, self.predicates)
            case Not(part):
                return _list("not", self._formula(part))
            case And(parts) | Or(parts):
                return _list(type(formula).__name__.lower(), *map(self._formula, parts))
            case Exists(own, body) | Forall(own, body):
                text = self._formula(body)
                return _list(type(formula).__name__.lower(), _list(*self._parameters(own)), text) if own else text

    def _atom(self, atom: Atom, names: Mapping[str, str]) -> str:
        self.budget.spend(1000)
        return _list(names[atom.predicate], *map(self.terms.__getitem__, atom.args))

    def _amount(self, amount: Cost | Atom) -> str:
        return self._atom(amount, self.functions) if isinstance(amount, Atom) else decimal(amount)


def _variable_name(name: str) -> str:
    return "?" + pddl_name(name[1:].replace("$", "any"))


def _notes(kind: str, names: Iterable[tuple[str, str]]) -> Iterator[str]:
    return (f"; the {kind} {new} stands for {old!a}" for old, new in names if old != new)


def _list(*items: str) -> str:
    return f"({' '.join(items)})"


def _all(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else _list("and", *texts)
