"""The parts of a durative action (Fox and Long, 2003), sorted by when they are read or take effect."""

from __future__ import annotations

from strips.model.connectives import conjoin, merged
from strips.model.expressions import DURATION, Arithmetic, Atom, Number, format_number
from strips.model.formulas import TRUE, Comparison, Forall, Formula, Parameter
from strips.model.problem import Action, Effect, EndEffect, Timing
from strips.model.walking import terms_of
from strips.syntax.numbers import read_number
from strips.syntax.pddl.expressions import read_expression
from strips.syntax.pddl.formulas import Effects, read_condition
from strips.syntax.pddl.names import Names
from strips.syntax.source import MOST_DEPTH, TOO_DEEP

START, THROUGHOUT, END = "at start", "over all", "at end"
FLIPPED = {"=": "=", "<=": ">=", ">=": "<="}
Conditions = dict[str, list[Formula]]  # by when they are read


def duration_fault(constraints: list[Comparison]) -> str:
    """Why no state allows any duration, or "". Each constraint has `DURATION` on its left."""
    least: list[Number] = [0]
    most: list[Number] = []
    for constraint in constraints:
        bound = constraint.right
        if DURATION in terms_of(bound):
            return "a duration cannot depend on itself"
        if isinstance(bound, Arithmetic) and bound.operator == "/" and 0 in bound.operands[1:]:
            return "this duration is undefined, since it divides by zero"
        if not isinstance(bound, Atom | Arithmetic):
            if bound < 0 and constraint.operator != ">=":
                return f"a duration cannot be negative, but this one is {format_number(bound)}"
            least += [bound] if constraint.operator != "<=" else []
            most += [bound] if constraint.operator != ">=" else []
    if most and min(most) < max(least):
        return f"no duration is at least {format_number(max(least))} and at most {format_number(min(most))}"
    return ""


def time_of(names: Names, node: int) -> str:
    """`START`, `THROUGHOUT` or `END` for a list that is so marked, whose content is then at `node + 3`."""
    tree = names.tree
    if tree.head(node) in ("at", "over") and len(tree.arguments(node)) == 2 and tree.is_list(node + 3):
        time = f"{tree.head(node)} {tree.word(node + 2)}"
        return time if time in (START, THROUGHOUT, END) else ""
    return ""


class DurativeAction:
    """Gathers the parts of one action. `?duration` must be among the functions of `names` meanwhile."""

    def __init__(self, names: Names, derived: frozenset[str]) -> None:
        self.names, self.tree, self.derived = names, names.tree, derived
        self.duration: list[Comparison] = []
        self.conditions = no_conditions()
        self.at_start = Effects(names, derived)
        self.at_end: list[EndEffect] = []

    def read_duration(self, node: int) -> None:
        tree = self.tree
        if read_number(tree.word(node)) is not None:
            tree.warn(node, f"other planners need this written as (= ?duration {tree.word(node)})")
            self._constrain(node, Comparison("=", DURATION, read_expression(self.names, node, 0)))
            return
        for part in tree.operands(node, tree.end(node), "and"):
            time = time_of(self.names, part)
            if time in (START, END):
                for inner in tree.operands(part + 3, tree.end(part), "and"):
                    self._read_constraint(inner, time)
            elif not tree.is_empty(part):
                self._read_constraint(part, START)

    def _read_constraint(self, node: int, time: str) -> None:
        tree = self.tree
        operator, sides = tree.head(node), tree.arguments(node)
        if operator not in FLIPPED or len(sides) != 2 or DURATION.predicate not in map(tree.word, sides):
            tree.expected(node, "(= ?duration EXPRESSION), or the same with <= or >=")
            return
        flipped = tree.word(sides[0]) != DURATION.predicate
        bound = sides[0] if flipped else sides[1]
        operator = FLIPPED[operator] if flipped else operator
        constraint = Comparison(operator, DURATION, read_expression(self.names, bound, 1))
        if time == END:
            self.conditions[END].append(constraint)
        else:
            self._constrain(bound, constraint)

    def _constrain(self, node: int, constraint: Comparison) -> None:
        if fault := duration_fault([*self.duration, constraint]):
            self.tree.error(node, fault)
        else:
            self.duration.append(constraint)

    def read_condition(self, node: int, found: Conditions, depth: int = 0) -> None:
        tree, names = self.tree, self.names
        for part in tree.operands(node, tree.end(node), "and"):
            if time := time_of(names, part):
                found[time].append(read_condition(names, part + 3, depth + 1))
            elif depth >= MOST_DEPTH:
                tree.error(part, TOO_DEEP)
            elif tree.head(part) != "forall":
                self._report_untimed(part, "a condition", "(at start ...), (over all ...) or (at end ...)")
            elif tree.has_arguments(part, 2, "(forall (VARIABLES) CONDITION)"):
                parameters, inner = names.parameter_list(part + 2), no_conditions()
                outer = names.bind(parameters)
                self.read_condition(tree.end(part + 2), inner, depth + 2)
                names.variables = outer
                for time, formulas in inner.items():
                    found[time] += [Forall(parameters, conjoin(formulas))] if formulas else []

    def read_effect(self, node: int, when: Conditions, parameters: tuple[Parameter, ...] = (), depth: int = 0) -> None:
        tree, names = self.tree, self.names
        for part in tree.operands(node, tree.end(node), "and"):
            time, head = time_of(names, part), tree.head(part)
            if time == START and (when[THROUGHOUT] or when[END]):
                tree.error(part, "an effect at the start cannot depend on a condition that is read later")
            elif time == START:
                self.at_start.read(part + 3, tuple(when[START]), parameters, depth)
            elif time == END:
                self._read_end_effect(part + 3, when, parameters, depth)
            elif depth >= MOST_DEPTH:
                tree.error(part, TOO_DEEP)
            elif head not in ("when", "forall"):
                self._report_untimed(part, "an effect", "(at start ...) or (at end ...)")
            elif head == "when" and tree.has_arguments(part, 2, "(when CONDITION EFFECT)"):
                inner = {time: list(formulas) for time, formulas in when.items()}
                self.read_condition(part + 2, inner, 1)
                self.read_effect(tree.end(part + 2), inner, parameters, depth + 1)
            elif head == "forall" and tree.has_arguments(part, 2, "(forall (VARIABLES) EFFECT)"):
                outer = names.variables
                self.read_effect(tree.end(part + 2), when, self.at_start.quantify(part, parameters), depth + 1)
                names.variables = outer

    def _read_end_effect(self, node: int, when: Conditions, parameters: tuple[Parameter, ...], depth: int) -> None:
        reader = Effects(self.names, self.derived)
        reader.read(node, tuple(when[END]), parameters, depth + 1)  # only a step's start has a cost of its own
        earlier = conjoin(when[START]), conjoin(when[THROUGHOUT])
        self.at_end += [at_end(effect, *earlier) for effect in reader.effects]

    def _report_untimed(self, node: int, what: str, forms: str) -> None:
        tree = self.tree
        inner = range(node, tree.end(node))
        for each in inner:
            if tree.word(each) == "#t":
                return tree.refuse(each, "continuous effects")
        if tree.head(node) == "preference":
            read_condition(self.names, node, 0)  # which refuses it
        elif any(time_of(self.names, each) for each in inner[1:]):
            tree.error(node, f"the time comes first, as in (at start ({tree.head(node)} ...))")
        elif not tree.is_empty(node):
            tree.error(node, f"{what} of a durative action needs a time: write {forms}")


def at_end(effect: Effect, at_start: Formula = TRUE, over_all: Formula = TRUE) -> EndEffect:
    if isinstance(effect, EndEffect):
        return effect
    return EndEffect(
        effect.add, effect.delete, effect.condition, effect.parameters, effect.assignments, at_start, over_all
    )


def no_conditions() -> Conditions:
    return {START: [], THROUGHOUT: [], END: []}


def read_durative(names: Names, action: Action, parts: dict[str, int], derived: frozenset[str]) -> Action:
    """The action, whose name and parameters are read already, with all its other parts."""
    reader = DurativeAction(names, derived)
    names.functions[DURATION.predicate] = ()
    if ":duration" in parts:
        reader.read_duration(parts[":duration"])
    if ":condition" in parts:
        reader.read_condition(parts[":condition"], reader.conditions)
    if ":effect" in parts:
        reader.read_effect(parts[":effect"], no_conditions())
    del names.functions[DURATION.predicate]
    start, throughout, end = map(conjoin, reader.conditions.values())
    timing = Timing(tuple(reader.duration), throughout, end, merged(reader.at_end))
    effects, cost = merged(reader.at_start.effects), tuple(reader.at_start.costs)
    return action.replace(precondition=start, effects=effects, cost=cost, timing=timing)
