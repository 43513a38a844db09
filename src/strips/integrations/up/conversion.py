"""A unified-planning problem as a `Problem` with the same plans, and plans converted both ways."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from unified_planning import model as up
from unified_planning.plans import ActionInstance, SequentialPlan

from strips.errors import UnsupportedError
from strips.integrations.up.costs import Costs
from strips.integrations.up.effects import effects_defined, no_conflicts, translate_effects
from strips.integrations.up.expressions import Binding, Expressions, NoValue
from strips.integrations.up.features import SOLVED
from strips.integrations.up.folding import all_of
from strips.integrations.up.symbols import Symbols, Term
from strips.limits.budget import Budget
from strips.model.formulas import FALSE, Formula, Parameter
from strips.model.plan import Step
from strips.model.problem import Action, Domain, Problem
from strips.syntax.python.problem import BUILT

FOREIGN = "?"  # no name of ours


class Conversion:
    """An action with integer or Boolean parameters becomes one schema for each choice of them."""

    def __init__(self, source: up.Problem, budget: Budget) -> None:
        kind = source.kind
        if beyond := kind.features - SOLVED:  # the library only warns when an engine is chosen by name
            raise UnsupportedError(f"strips does not support {', '.join(sorted(beyond))}")
        self.source = source
        self.symbols = Symbols(source, budget)
        self.expressions = Expressions(self.symbols)
        self.costs = Costs(self.expressions, source.quality_metrics)
        self.schemas: dict[str, tuple[up.Action, tuple[Term, ...]]] = {}
        try:
            # An invariant holds in every state if it holds before each step and at the end.
            self.invariant = self.expressions.requirement(source.state_invariants, {})
            self.problem = self._problem()
        except ArithmeticError as error:
            raise UnsupportedError(f"the goal or an invariant has no meaning: {error}") from None

    def to_plan(self, steps: Iterable[Step]) -> SequentialPlan:
        instances = []
        for step in steps:
            action, fixed = self.schemas[step.action]
            objects, others = map(self.symbols.originals.get, step.args), iter(fixed)
            args = [next(objects if p.type.is_user_type() else others) for p in action.parameters]
            instances.append(ActionInstance(action, args))
        return SequentialPlan(instances, self.source.environment)

    def to_step(self, instance: ActionInstance) -> Step:
        """An action that is not the problem's gives a step of no action, whatever its name."""
        action = instance.action
        if not self.source.has_action(action.name) or (
            (own := self.source.action(action.name)) is not action and own != action
        ):
            return Step(FOREIGN)
        args = [self.symbols.constant(node) for node in instance.actual_parameters]
        return Step(self._name(instance.action, args), tuple(term for term in args if isinstance(term, str)))

    def _problem(self) -> Problem:
        symbols, costs = self.symbols, self.costs
        actions = tuple(schema for action in self.source.actions for schema in self._schemas(action))
        goal = all_of([self.expressions.requirement(self.source.goals, {}), self.invariant])
        init = (*symbols.initial_atoms(), *costs.priced)
        name = symbols.names.fresh(self.source.name or "problem")
        domain = Domain(name, symbols.types, symbols.objects, symbols.predicates, costs.functions, actions)
        # With an origin it is not checked again by the rules for text, which know no fluent "and" and no cost 1/3.
        return Problem(name, domain, symbols.objects, init, goal, costs.values, costs.metric is not None, origin=BUILT)

    def _schemas(self, action: up.InstantaneousAction) -> Iterator[Action]:
        parameters, bindings = self.expressions.bind(action.parameters, {})
        for binding in bindings:
            with suppress(NoValue, ZeroDivisionError):  # the action has no meaning for these integers
                required = self.expressions.requirement(action.preconditions, binding)
                if required != FALSE:
                    yield self._schema(action, parameters, binding, required)

    def _schema(
        self, action: up.InstantaneousAction, parameters: tuple[Parameter, ...], binding: Binding, required: Formula
    ) -> Action:
        self.symbols.budget.limits.keep(1 + len(action.preconditions) + len(action.effects))
        cost, priced = self.costs.of(action, binding)
        given = self.expressions, action.effects, binding
        precondition = all_of([required, self.invariant, priced, *effects_defined(*given), *no_conflicts(*given)])
        name = self._name(action, binding.values())
        self.schemas[name] = action, _fixed(binding.values())
        return Action(name, parameters, precondition, tuple(translate_effects(*given)), cost)

    def _name(self, action: up.Action, args: Iterable[Term]) -> str:
        fixed = _fixed(args)
        return self.symbols.names.of(("action", action.name, fixed), "-".join(map(str, (action.name, *fixed))))


def _fixed(args: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(term for term in args if not isinstance(term, str))
