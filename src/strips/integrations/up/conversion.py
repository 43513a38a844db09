"""A unified-planning problem as a `Problem` with the same plans, and plans converted both ways."""

from fractions import Fraction

from unified_planning import model as up
from unified_planning.plans import ActionInstance, SequentialPlan, TimeTriggeredPlan

from strips.errors import UnsupportedError
from strips.integrations.up.actions import Actions
from strips.integrations.up.costs import Costs
from strips.integrations.up.expressions import Expressions
from strips.integrations.up.features import SOLVED
from strips.integrations.up.folding import all_of
from strips.integrations.up.symbols import Symbols
from strips.limits.budget import Budget
from strips.model.durative import EPSILON
from strips.model.plan import Plan, Step
from strips.model.problem import Domain, Problem
from strips.syntax.python.problem import BUILT

FOREIGN = "?"  # no name of ours


class Conversion:
    def __init__(self, source: up.Problem, budget: Budget) -> None:
        kind = source.kind
        if beyond := kind.features - SOLVED:  # the library only warns when an engine is chosen by name
            raise UnsupportedError(f"strips does not support {', '.join(sorted(beyond))}")
        self.source = source
        self.timed: bool = kind.has_continuous_time()
        if self.timed and source.epsilon is not None and source.epsilon > EPSILON:
            raise UnsupportedError(f"strips does not support an epsilon above {float(EPSILON)}")
        self.symbols = Symbols(source, budget)
        self.expressions = Expressions(self.symbols)
        try:
            self.costs = Costs(self.expressions, source.quality_metrics, self.timed)
            self.actions = Actions(self.expressions, self.costs)
            self.problem = self._problem()
        except ArithmeticError as error:
            raise UnsupportedError(f"the goal, the metric or an invariant has no meaning: {error}") from None

    def to_plan(self, plan: Plan) -> SequentialPlan | TimeTriggeredPlan:
        instances = list(map(self._instance, plan))
        if not self.timed:
            return SequentialPlan(instances, self.source.environment)
        # Where no durative action can ever apply, the steps have no times of their own.
        starts = [at * EPSILON if step.start is None else Fraction(step.start) for at, step in enumerate(plan)]
        durations = [None if step.duration is None else Fraction(step.duration) for step in plan]
        return TimeTriggeredPlan(list(zip(starts, instances, durations, strict=True)), self.source.environment)

    def to_step(self, instance: ActionInstance) -> Step:
        """An action that is not the problem's gives a step of no action, whatever its name."""
        action = instance.action
        own = self.source.action(action.name) if self.source.has_action(action.name) else None
        if own is not action and own != action:
            return Step(FOREIGN)
        args = [self.symbols.constant(node) for node in instance.actual_parameters]
        return Step(self.actions.name(own, args), tuple(term for term in args if isinstance(term, str)))

    def _instance(self, step: Step) -> ActionInstance:
        action, fixed = self.actions.originals[step.action]
        objects, others = map(self.symbols.originals.get, step.args), iter(fixed)
        return ActionInstance(action, [next(objects if p.type.is_user_type() else others) for p in action.parameters])

    def _problem(self) -> Problem:
        symbols, costs = self.symbols, self.costs
        actions = tuple(schema for action in self.source.actions for schema in self.actions.schemas(action))
        goal = all_of([self.expressions.requirement(self.source.goals, {}), self.actions.invariant])
        init, values = (*symbols.initial_atoms(), *costs.priced), {**dict(symbols.initial_numbers()), **costs.values}
        name = symbols.names.fresh(self.source.name or "problem")
        domain = Domain(name, symbols.types, symbols.objects, symbols.predicates, symbols.functions, actions)
        # With an origin it is not checked again by the rules for text, which know no fluent "and" and no cost 1/3.
        return Problem(
            name, domain, symbols.objects, init, goal, values, costs.counted, origin=BUILT, objective=costs.objective
        )
