"""Names that a syntax allows, changed no more than needed and kept distinct."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from unicodedata import combining, normalize

from strips.model.formulas import EQUALS, OBJECT, Atom, Comparison
from strips.model.problem import Action, Assignment, Problem
from strips.model.walking import map_assignment, map_sides, map_terms
from strips.syntax.notation.nodes import NAME
from strips.syntax.source import fold
from strips.syntax.writing.walking import Owner, owners, parameters, rewritten

# Those of PDDL, and the further ones of the validator VAL, which takes none of them even after a `?`.
KEYWORDS = """and or not imply exists forall when either define domain problem object number preference undefined
    increase decrease assign scale-up scale-down total-cost total-time minimize maximize duration is-violated name
    always sometime within at-most-once sometime-after sometime-before always-within hold-during hold-after after
    supply-demand""".split()
TIMES = {"start": "at", "end": "at", "all": "over"}  # VAL reads `(at start` as a time, whatever follows
_LETTERS = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l", "ı": "i"})


class Namespace:
    def __init__(self, taken: Iterable[str]) -> None:
        self.taken = set(taken)
        self.numbers: dict[str, count[int]] = {}

    def fresh(self, wanted: str) -> str:
        """`wanted` if it is free, and else `wanted-2`, `wanted-3` and so on."""
        name = wanted
        while name in self.taken:
            name = f"{wanted}-{next(self.numbers.setdefault(wanted, count(2)))}"
        self.taken.add(name)
        return name

    def rename(self, names: Iterable[str], allowed: Callable[[str], str]) -> dict[str, str]:
        """A new name for each. Those that are allowed as they stand have the first choice."""
        wanted = {name: allowed(name) for name in names}
        kept = {name: name for name in wanted if wanted[name] == name and name not in self.taken}
        self.taken.update(kept)
        return {name: kept.get(name) or self.fresh(wanted[name]) for name in wanted}


class PddlNames:
    """Plans name only actions and objects, so where two names clash, the other one gives way."""

    def __init__(self, problem: Problem) -> None:
        domain = problem.domain
        reserved = [*KEYWORDS, *[TIMES[name] for name in map(pddl_name, problem.objects) if name in TIMES]]
        self.objects = Namespace(reserved).rename(problem.objects, pddl_name)
        actions = Namespace(reserved)
        first = actions.rename([action.name for action in domain.actions], pddl_name)
        self.actions = [first.pop(each.name, "") or actions.fresh(pddl_name(each.name)) for each in domain.actions]
        self.domain, self.problem = [Namespace(KEYWORDS).fresh(pddl_name(each.name)) for each in (domain, problem)]
        # Some planners read a type as a predicate, so those share their names.
        symbols = Namespace(reserved)
        self.predicates = symbols.rename(domain.predicates, pddl_name) | {EQUALS: EQUALS}
        self.types = symbols.rename([name for name in domain.types if name != OBJECT], pddl_name) | {OBJECT: OBJECT}
        # To VAL a function's name is a keyword from its declaration on.
        symbols.taken.update([*self.objects.values(), *self.actions, self.domain, self.problem])
        self.functions = symbols.rename(domain.functions, pddl_name)
        self.reserved_variables = [f"?{name}" for name in (*KEYWORDS, *self.functions.values()) if name != OBJECT]
        variables = [name for name, _ in parameters(*owners(problem))]
        self.terms = self.objects | Namespace(self.reserved_variables).rename(variables, variable_name)


def variable_name(name: str) -> str:
    return "?" + pddl_name(name[1:].replace("$", "any"))


def pddl_name(name: str) -> str:
    """A letter, then letters, digits, `-` and `_`. Accents are dropped, and other scripts become code points."""
    name = name.lower()
    if not name.isascii():
        letters = [each for each in normalize("NFKD", name).lower().translate(_LETTERS) if not combining(each)]
        name = "".join([f"u{ord(each):x}" if each.isalnum() and not each.isascii() else each for each in letters])
    if re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        return name
    name = "-".join(re.findall(r"[a-z0-9_]+", name))
    return name if name[:1].isalpha() else f"n{name}"


def notation_name(name: str) -> str:
    name = fold(name)
    return name if re.fullmatch(NAME, name) and name[0] != "?" else "-".join(re.findall(r"\w+", name)) or "n"


def with_functions_apart(problem: Problem) -> Problem:
    """The notation tells a function by its name, which no predicate or object may have, and which is no numeral."""
    domain = problem.domain
    names = Namespace([*domain.predicates, *problem.objects])
    new = names.rename(domain.functions, lambda name: name if name[:1].isalpha() else f"f{name}")
    if all(name == new[name] for name in new):
        return problem

    def term(atom: Atom) -> Atom:
        return Atom(new.get(atom.predicate, atom.predicate), atom.args)

    def change(owner: Owner) -> Owner:
        if isinstance(owner, Assignment):
            return map_assignment(owner, term)
        if isinstance(owner, Action):
            return owner.replace(cost=tuple([map_terms(each, term) for each in owner.cost]))
        return map_sides(owner, term) if isinstance(owner, Comparison) else owner

    if objective := problem.objective:
        objective = objective.replace(expression=map_terms(objective.expression, term))
    domain = domain.replace(functions={new[name]: own for name, own in domain.functions.items()})
    values = {term(each): value for each, value in problem.values.items()}
    return rewritten(problem.replace(domain=domain, values=values, objective=objective), change)
