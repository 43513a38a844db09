"""Numeric effects, and the bounds that a fluent's type sets."""

from collections import Counter
from collections.abc import Iterator, Sequence

from unified_planning import model as up

from strips.errors import UnsupportedError
from strips.integrations.up.expressions import Binding, Expressions, Lookups
from strips.integrations.up.folding import all_of, any_of, exists, forall, negate, same
from strips.integrations.up.symbols import is_numeric
from strips.model.expressions import Arithmetic, Expression
from strips.model.formulas import FALSE, Comparison, Formula
from strips.model.problem import Assignment, Effect

SIGNS = {"increase": "+", "decrease": "-"}


class Numbers:
    """A bound is a precondition of the effect that could break it. Where effects may add up, it is an invariant."""

    def __init__(self, expressions: Expressions, happenings: Sequence[Sequence[up.Effect]]) -> None:
        self.expressions = expressions
        self.adding_up: set[up.Fluent] = set()
        for effects in happenings:
            sums = [effect for effect in effects if not effect.is_assignment()]
            counts = Counter([effect.fluent.fluent() for effect in sums for _ in range(1 + effect.is_forall())])
            self.adding_up.update([fluent for fluent, count in counts.items() if count > 1])

    def invariants(self) -> Iterator[Formula]:
        symbols = self.expressions.symbols
        for fluent in symbols.problem.fluents:
            if fluent in self.adding_up and _bounds(fluent, 0):
                if fluent in symbols.partial:
                    raise UnsupportedError(f"the bounded fluent {fluent.name} needs all of its initial values")
                for args, _ in symbols.initial_values(fluent):
                    yield from _bounds(fluent, symbols.function(fluent, args))

    def translate(self, effects: Sequence[up.Effect], binding: Binding) -> tuple[list[Effect], list[Formula]]:
        """The numeric ones among the effects of one happening, and what they need."""
        made: list[Effect] = []
        needs: list[Formula] = []
        for effect in effects:
            fluent = effect.fluent.fluent()
            for each in self._instances(effect, binding) if is_numeric(fluent) else ():
                (assignment,) = each.assignments
                new = assignment.value
                if assignment.operator in SIGNS:
                    new = Arithmetic(SIGNS[assignment.operator], (assignment.target, new))
                if fluent not in self.adding_up:
                    needs.append(
                        forall(each.parameters, any_of([negate(each.condition), all_of(_bounds(fluent, new))]))
                    )
                repeats = [negate(_repeats(each, earlier)) for earlier in made]
                made.append(each.replace(condition=all_of([each.condition, *repeats])))
        return made, needs

    def _instances(self, effect: up.Effect, binding: Binding) -> Iterator[Effect]:
        expressions = self.expressions
        operator = "increase" if effect.is_increase() else "decrease" if effect.is_decrease() else "assign"
        parameters, bindings = expressions.bind(effect.forall, binding)
        for inner in bindings:
            lookups: Lookups = {}
            target = expressions.symbols.function(
                effect.fluent.fluent(), expressions.arguments(effect.fluent, inner, lookups)
            )
            value = expressions.number(effect.value, inner, lookups)
            condition = all_of([expressions.formula(effect.condition, inner), *lookups.values()])
            if operator == "assign" and any(name not in target.args for name, _ in parameters):
                expressions.doubt = f"no step may assign to {effect.fluent} twice in one forall, even the same value"
            if condition != FALSE:
                yield Effect((), (), condition, (*parameters, *lookups), (Assignment(operator, target, value),))


def _repeats(effect: Effect, earlier: Effect) -> Formula:
    """When both assign one value to one fluent. The library allows that and PDDL does not, so the later one rests."""
    (own,), (other,) = effect.assignments, earlier.assignments
    if {own.operator, other.operator} != {"assign"} or own.target.predicate != other.target.predicate:
        return FALSE
    equal = [] if own.value == other.value else [Comparison("=", own.value, other.value)]
    places = map(same, own.target.args, other.target.args)
    return exists(earlier.parameters, all_of([*places, earlier.condition, *equal]))


def _bounds(fluent: up.Fluent, value: Expression) -> list[Formula]:
    limits = ((">=", fluent.type.lower_bound), ("<=", fluent.type.upper_bound))
    return [Comparison(operator, value, bound) for operator, bound in limits if bound is not None]
