"""unified-planning's actions as schemas. One with integer or Boolean parameters gives a schema for each choice."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from unified_planning import model as up

from strips.errors import UnsupportedError
from strips.integrations.up.costs import Costs
from strips.integrations.up.effects import effects_defined, no_conflicts, translate_effects, written_alike
from strips.integrations.up.expressions import Binding, Expressions, NoValue
from strips.integrations.up.folding import all_of, negate
from strips.integrations.up.numbers import Numbers
from strips.integrations.up.symbols import Term, is_numeric
from strips.model.durative import EPSILON
from strips.model.expressions import DURATION, Arithmetic
from strips.model.formulas import FALSE, Comparison, Formula, Parameter
from strips.model.problem import Action, Effect, EndEffect, Timing


class Actions:
    def __init__(self, expressions: Expressions, costs: Costs) -> None:
        self.expressions = expressions
        self.symbols = expressions.symbols
        self.costs = costs
        source = self.symbols.problem
        self.numbers = Numbers(expressions, [effects for action in source.actions for effects in _happenings(action)])
        self.originals: dict[str, tuple[up.Action, tuple[Term, ...]]] = {}  # with the choice, by a schema's name
        # An invariant holds in every state if it holds before each start and end of a step, and after the last.
        self.invariant = all_of([expressions.requirement(source.state_invariants, {}), *self.numbers.invariants()])

    def name(self, action: up.Action, args: Iterable[Term]) -> str:
        fixed = tuple(term for term in args if not isinstance(term, str))
        name = self.symbols.names.of(("action", action.name, fixed), "-".join(map(str, (action.name, *fixed))))
        self.originals[name] = action, fixed
        return name

    def schemas(self, action: up.Action) -> Iterator[Action]:
        parameters, bindings = self.expressions.bind(action.parameters, {})
        for binding in bindings:
            with suppress(NoValue, ZeroDivisionError):  # the action has no meaning for these integers
                durative = isinstance(action, up.DurativeAction)
                required = self.expressions.requirement(
                    _conditions(action)[0] if durative else action.preconditions, binding
                )
                if required != FALSE:
                    schema = self._start(action, parameters, binding, required)
                    yield self._with_timing(schema, action, binding) if durative else schema

    def _start(
        self, action: up.Action, parameters: tuple[Parameter, ...], binding: Binding, required: Formula
    ) -> Action:
        cost, charges, priced = self.costs.of(action, binding)
        needs, effects = self._happening(_happenings(action)[0], binding, required)
        precondition = all_of([required, priced, needs])
        return Action(self.name(action, binding.values()), parameters, precondition, (*effects, *charges), cost)

    def _happening(self, effects: Sequence[up.Effect], binding: Binding, held: Formula) -> tuple[Formula, list[Effect]]:
        """Effects that happen at once, and what must hold for them to."""
        self.symbols.budget.limits.keep(2 + 2 * len(effects))
        numeric, bounds = self.numbers.translate(effects, binding)
        symbolic = self.expressions, [effect for effect in effects if not is_numeric(effect.fluent.fluent())], binding
        needs = [
            self.invariant,
            *effects_defined(self.expressions, effects, binding),
            *no_conflicts(*symbolic),
            *written_alike(self.expressions, effects, binding),
            *bounds,
        ]
        return all_of(needs), [*translate_effects(*symbolic, held), *numeric]

    def _with_timing(self, start: Action, action: up.DurativeAction, binding: Binding) -> Action:
        over_all, at_end = (self.expressions.requirement(nodes, binding) for nodes in _conditions(action)[1:])
        needs, effects = self._happening(_happenings(action)[1], binding, at_end)
        duration, strictly = self._duration(action.duration, binding)
        precondition, first = all_of([start.precondition, *strictly]), start.effects
        if not self.symbols.problem.self_overlapping:
            variables = [name for name, _ in start.parameters]
            running = self.symbols.predicate(self.symbols.names.fresh(f"running-{start.name}"), variables)
            precondition, first = all_of([precondition, negate(running)]), (*first, Effect((running,)))
            effects.append(Effect((), (running,)))
        last = [EndEffect(each.add, each.delete, each.condition, each.parameters, each.assignments) for each in effects]
        timing = Timing(duration, over_all, all_of([at_end, needs]), tuple(last))
        return start.replace(precondition=precondition, effects=first, timing=timing)

    def _duration(
        self, interval: up.DurationInterval, binding: Binding
    ) -> tuple[tuple[Comparison, ...], list[Formula]]:
        """PDDL has no open bounds. The planner tries a duration's bounds, so those move inward a little."""
        lower, upper = (self.expressions.plain_number(node, binding) for node in (interval.lower, interval.upper))
        strictly: list[Formula] = []
        if interval.is_left_open():
            strictly.append(Comparison(">", DURATION, lower))
            lower = Arithmetic("+", (lower, EPSILON))
        if interval.is_right_open():
            strictly.append(Comparison("<", DURATION, upper))
            upper = Arithmetic("-", (upper, EPSILON))
        if strictly:
            self.expressions.doubt = f"a duration keeps {float(EPSILON)} away from an open bound"
        if lower == upper:
            return (Comparison("=", DURATION, lower),), strictly
        return (Comparison(">=", DURATION, lower), Comparison("<=", DURATION, upper)), strictly


def _happenings(action: up.Action) -> list[list[up.Effect]]:
    """The effects at its start and, if it is durative, at its end."""
    if not isinstance(action, up.DurativeAction):
        return [action.effects]
    happenings: list[list[up.Effect]] = [[], []]
    for time, effects in action.effects.items():
        happenings[_is_end(time)] += effects
    return happenings


def _conditions(action: up.DurativeAction) -> list[list[up.FNode]]:
    """Those at start, over all and at end."""
    parts: list[list[up.FNode]] = [[], [], []]
    at_start, over_all, at_end = parts
    for interval, nodes in action.conditions.items():
        from_end, to_end = _is_end(interval.lower), _is_end(interval.upper)
        if not from_end and not interval.is_left_open():
            at_start += nodes
        if to_end and not from_end:
            over_all += nodes
        if to_end and not interval.is_right_open():
            at_end += nodes
    return parts


def _is_end(time: up.Timing) -> bool:
    if time.delay or time.is_global():
        raise UnsupportedError(f"strips does not support conditions or effects at {time}")
    return bool(time.is_from_end())
