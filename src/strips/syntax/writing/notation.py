"""A problem in textbook notation, which has no durations, no conditional effects, and no quantified ones but `$`.

Its types are flat, so each type that a variable has is listed with all of its objects.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from strips.errors import Diagnostic
from strips.limits.budget import Budget
from strips.model.connectives import conjoin
from strips.model.expressions import TOTAL_COST, TOTAL_TIME
from strips.model.features import features, objective_of
from strips.model.formulas import (
    EQUALS,
    FALSE,
    OBJECT,
    TRUE,
    And,
    Atom,
    Comparison,
    Exists,
    Forall,
    Formula,
    Not,
    Parameter,
)
from strips.model.hierarchy import objects_of
from strips.model.problem import Action, Assignment, Axiom, Effect, Problem
from strips.syntax.complaints import Complaints
from strips.syntax.notation.grammar import NOTHING
from strips.syntax.notation.headings import heading_of
from strips.syntax.notation.meaning import ANY
from strips.syntax.numbers import arithmetic
from strips.syntax.spelling import AS_ACTION, AS_PREDICATE, in_notation, parameter_list, spell
from strips.syntax.writing.layout import filled
from strips.syntax.writing.names import Namespace, notation_name, with_functions_apart
from strips.syntax.writing.walking import Owner, literals_of, names_total_cost, owners, parameters, rewritten, terms

KEYWORDS = ("and", "or", "not", "exists", "forall", TOTAL_COST.predicate, TOTAL_TIME.predicate)
_SAME = Atom(EQUALS, ("?x", "?x"))
ALWAYS, NEVER = Forall((Parameter("?x"),), _SAME), Exists((Parameter("?x"),), Not(_SAME))


def to_notation(problem: Problem, budget: Budget | None = None) -> str:
    """The text of a `.strips` file. An `UnsupportedError` names each construct that the notation lacks."""
    return _NotationWriter(problem, budget or Budget()).text()


class _NotationWriter:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        problem = with_functions_apart(problem)
        self.original, self.budget, self.complaints = problem, budget, Complaints()
        self.types: dict[tuple[str, ...], str] = {}  # a name for each list of types that a variable has
        self.type_names = Namespace(problem.domain.types)
        self.problem = rewritten(problem, self._sayable)
        self.complaints.settle()
        actions = [action.name for action in problem.domain.actions]
        self.priced = names_total_cost(problem)
        symbols = [*problem.domain.predicates, *problem.domain.functions]
        names = [OBJECT, *problem.objects, *symbols, *actions, *self.types.values()]
        self.names = Namespace(KEYWORDS).rename(names, notation_name)
        self.spelling = {
            name + role: typed if (typed := spell(problem.spelling, name, role)).lower() == new else new
            for role, own in (("", self.names), (AS_PREDICATE, symbols), (AS_ACTION, actions))
            for name in own
            for new in [self.names[name]]
        }
        for name, own in problem.domain.predicates.items():
            if not own and self.names[name][0].isdigit():  # after a comparison it would pass for a stray number
                self.spelling[name + AS_PREDICATE] += "()"

    def _sayable(self, owner: Owner) -> Owner:
        """With one type for each variable, `$` for those of effects, and no empty `and` or `or` below the top."""
        if isinstance(owner, Action) and owner.timing:
            self._refuse(owner, "a duration")
        elif isinstance(owner, Action):
            owner = owner.replace(effects=tuple([self._plain(owner, effect) for effect in owner.effects]))
        if isinstance(owner, Action | Axiom | Exists | Forall):
            typed = [Parameter(name, self._type(own)) for name, own in owner.parameters]
            owner = owner.replace(parameters=tuple(typed))
        if isinstance(owner, Exists | Forall) and not owner.parameters:
            return owner.body
        if isinstance(owner, And):
            owner = conjoin([part for part in owner.parts if part is not ALWAYS])
        return ALWAYS if owner == TRUE else NEVER if owner == FALSE else owner

    def _type(self, types: tuple[str, ...]) -> tuple[str]:
        if OBJECT in types:
            return (OBJECT,)
        if types not in self.types:
            name = "-or-".join(types)
            if heading_of(name) and not objects_of(self.original, types):  # it is declared as `name:`
                name += "-type"
            self.types[types] = name if types == (name,) else self.type_names.fresh(name)
        return (self.types[types],)

    def _plain(self, action: Action, effect: Effect) -> Effect:
        is_wild = partial(self._is_wild, effect)
        if effect.condition is not ALWAYS:
            self._refuse(action, "a conditional effect (when)")
        elif effect.parameters and (effect.add or effect.assignments or not all(map(is_wild, effect.delete))):
            self._refuse(action, "a quantified effect (forall) that '$' cannot stand for")
        own = dict(effect.parameters)
        wild = [Atom(name, tuple([ANY if term in own else term for term in args])) for name, args in effect.delete]
        return Effect(effect.add, tuple(wild), assignments=effect.assignments)

    def _is_wild(self, effect: Effect, atom: Atom) -> bool:
        """Whether each variable stands once at most, and ranges over all that can ever be in its place."""
        for name, types in effect.parameters:
            members = set(objects_of(self.original, types))
            self.budget.spend(100 * (len(self.original.objects) + len(self.original.init)))
            if atom.args.count(name) > 1 or (name not in atom.args and not members):
                return False
            if name in atom.args and not members.issuperset(self._ever_at(atom.predicate, atom.args.index(name))):
                return False
        return True

    def _ever_at(self, predicate: str, place: int) -> Iterator[str]:
        problem = self.original
        yield from (atom.args[place] for atom in problem.init if atom.predicate == predicate)
        for action in problem.domain.actions:
            for effect in action.effects:
                own = dict(action.parameters + effect.parameters)
                for term in [atom.args[place] for atom in effect.add if atom.predicate == predicate]:
                    yield from objects_of(problem, own[term]) if term in own else (term,)

    def _refuse(self, action: Action, construct: str) -> None:
        message = f"textbook notation cannot say {construct}, which the action '{action.name}' has; PDDL can"
        self.complaints.refuse((action.origin or Diagnostic(""))._replace(message=message))

    def text(self) -> str:
        problem = self.problem
        notes = [f"# {new} stands for {old!a}" for old, new in self.names.items() if old != new]
        axioms = [f"  {self._axiom(axiom)}" for axiom in problem.domain.axioms]
        actions = [line for action in problem.domain.actions for line in self._action(action)]
        self.complaints.settle()
        values = problem.values.items() if self.priced or features(problem) else ()
        facts: list[Formula] = [*problem.init, *[Comparison("=", *each) for each in values]]
        init = self._list("Initial state: ", self.spelling, facts)
        goal = self._list("Goal: ", self._spelling_in(problem.goal), _conjuncts(problem.goal))
        blocks = [notes, _under("Objects:", self._objects()), _under("Axioms:", axioms), [init, goal, *self._metric()]]
        return "\n\n".join(["\n".join(block) for block in [*blocks, _under("Actions:", actions)] if block]) + "\n"

    def _metric(self) -> list[str]:
        """Where actions have costs, their sum is minimized unless something else is said."""
        objective = objective_of(self.problem)
        if not self.problem.objective and self.problem.metric == self.priced:
            return []
        heading = "Maximize" if objective.maximize else "Minimize"
        return [f"{heading}: {in_notation(self.spelling, objective.expression)}"]

    def _objects(self) -> list[str]:
        lists = {name: objects_of(self.original, types) for types, name in self.types.items()}
        named = {term for atom in self.problem.init for term in atom.args}.union(terms(*owners(self.problem)))
        named.update(*lists.values())
        if others := tuple([name for name in self.problem.objects if name not in named]):
            lists[OBJECT] = others
        lines = []
        for kind, members in lists.items():
            names, kind = [self.spelling[name] for name in members], spell(self.spelling, kind)
            lines.append(f"{filled('  ', names, ',')} - {kind}" if names else f"  {kind}:")
        return lines

    def _spelling_in(self, owner: Owner) -> ChainMap[str, str]:
        """Variables lose their `?`, except where that would leave the name of a constant beside them."""
        constants = {self.names[term] for term in terms(owner) if term in self.problem.objects}
        names = Namespace(KEYWORDS).rename([name for name, _ in parameters(owner)], lambda v: notation_name(v[1:]))
        variables = {}
        for name, new in names.items():
            typed = self.problem.spelling.get(name, new)
            variables[name] = f"?{new}" if new in constants else typed if typed.lower() == new else new
        return ChainMap(variables, self.spelling)

    def _axiom(self, axiom: Axiom) -> str:
        spelling = self._spelling_in(axiom)
        start = f"forall {parameter_list(spelling, axiom.parameters)}: " if axiom.parameters else ""
        body = in_notation(spelling, axiom.body)
        body = body if start and isinstance(axiom.body, Atom) else f"({body})"
        return f"{start}{body} -> {in_notation(spelling, axiom.head)}"

    def _action(self, action: Action) -> Iterator[str]:
        spelling = self._spelling_in(action)
        yield f"  {self.spelling[action.name + AS_ACTION]}({parameter_list(spelling, action.parameters)})"
        yield self._list("    Preconditions: ", spelling, _conjuncts(action.precondition))
        literals = [literal for effect in action.effects for literal in (*literals_of(effect), *effect.assignments)]
        yield self._list("    Effects: ", spelling, literals)
        if self.priced:
            yield f"    Cost: {in_notation(spelling, arithmetic('+', [*action.cost] or [0]))}"

    def _list(self, opening: str, spelling: Mapping[str, str], formulas: Iterable[Formula | Assignment]) -> str:
        items = []
        for formula in formulas:
            self.budget.spend(2000)
            items.append(_unmistakable(in_notation(spelling, formula)))
        return filled(opening, items or ["none"], ",")


def _unmistakable(item: str) -> str:
    """At the start of a line, a bare word could pass for a heading or for an empty list."""
    word = item.partition(" ")[0]
    return f"({item})" if "(" not in word and (heading_of(word) or NOTHING.fullmatch(word)) else item


def _conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return () if formula is ALWAYS else formula.parts if isinstance(formula, And) else (formula,)


def _under(heading: str, lines: list[str]) -> list[str]:
    return [heading, *lines] if lines else []
