"""From a problem to tasks. What depends on neither the state nor the goal is done once, and serves many queries.

    domain ─program→ rules ─exploration→ atoms and instances ─instantiation→ graph ─pruning, assembly→ Task

The graph covers every state whose static atoms are the problem's and whose other atoms were all reached,
because nothing that was not reached can follow from such a state either.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from strips.ground.assembly import Assembly
from strips.ground.exploration import Exploration
from strips.ground.graph import Graph
from strips.ground.instantiation import Instantiation
from strips.ground.markers import CHARGE
from strips.ground.prices import Prices, classical_prices, cost_term
from strips.ground.program import Program, program_of
from strips.ground.pruning import Pruning
from strips.ground.questions import Goal, facts_of, initial_facts
from strips.ground.relations import Database
from strips.ground.scope import Scope
from strips.ground.task import INEXACT, Task
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.features import NUMBERS, compares, counts_cost, features, objective_of, require
from strips.model.formulas import Atom, Comparison, Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.tables.vectors import Ints

if TYPE_CHECKING:
    from strips.ground.numeric.folding import Folding
    from strips.ground.numeric.query import NumericQuery


class Instances:
    """The reached steps of all actions, numbered one action after another."""

    def __init__(self, program: Program, database: Database) -> None:
        self.database = database
        self.actions = database.problem.domain.actions
        self.relations = [database.relations[schema.instance.relation] for schema in program.actions]
        self.offsets = [relation.offset for relation in self.relations]

    def action(self, instance: int) -> int:
        return bisect_right(self.offsets, instance) - 1

    def step(self, instance: int) -> Step:
        action = self.action(instance)
        objects = self.database.names(self.relations[action], instance - self.offsets[action])
        return Step(self.actions[action].name, objects)

    def numbers(self, steps: Iterable[Step], budget: Budget) -> set[int]:
        found = set()
        for step in steps:
            for action, relation in zip(self.actions, self.relations, strict=True):
                if action.name == step.action and (row := self.database.row_of(relation, step.args, Ints(budget))) >= 0:
                    found.add(relation.offset + row)
        return found


class GroundTask:
    """A task, and what its numbers mean.

    `unreachable_goal` is a conjunct of the goal that not even the delete relaxation achieves. If there is
    one, the task's goal is a fact that never holds.

    `exact` says that no cost was rounded down. `monotone` says that the metric is minimized and that no step lowers
    it; otherwise the task's costs only count steps. `variables` has each value's term and the factor that scales it.
    """

    def __init__(self, assembly: Assembly, instances: Instances, prices: Prices, unreachable: Formula | None) -> None:
        self.task: Task = assembly.task
        self.unreachable_goal = unreachable
        self.exact = prices.exact
        self.monotone = prices.start is not None
        self.variables: list[tuple[Atom, int]] = []
        self._origins = assembly.origins()
        self._instances = instances
        self._prices = prices

    def step(self, operator: int) -> Step:
        return self._instances.step(self._origins[operator])

    def action(self, operator: int) -> int:
        """Its position among the domain's actions."""
        return self._instances.action(self._origins[operator])

    def atom(self, fact: int) -> Atom | None:
        """None for a negation, a comparison or an auxiliary fact."""
        row, database = self.task.atoms.row(fact), self._instances.database
        return Atom(database.vocabulary.names[row[0]], tuple([database.objects[i] for i in row[1:]])) if row else None

    def cost(self, whole: int) -> Number:
        """The cost of a plan whose operators' costs add up to this. It is a lower bound unless `exact`."""
        return self._prices.in_own_unit(whole)


class Grounding:
    """Read-only once made, so several threads may query it at once."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        require(problem, "grounding", NUMBERS)
        budget.check()
        self.problem = problem
        self.program = program = program_of(problem.domain, budget.limits)
        self.database = database = Database(problem, program.vocabulary, budget)
        stated = [relation.count for relation in database.relations]
        self.numeric = NUMBERS in features(problem)
        if self.numeric:
            database.add_values(budget)
        scope = Scope(database, program.terms, budget)
        Exploration(scope, program.rules).run()
        self.graph = Graph(budget)
        self.graph.number_facts(database)
        Instantiation(scope, self.graph).run(program)
        self.instances = Instances(program, database)
        self.initial = initial_facts(database, stated, budget)
        self.goal = self._goal(problem.goal, budget)
        if self.goal.compound:
            self.goal.expand(self.graph, budget)
        self.graph.finish(budget)
        if self.numeric:
            self.folding = self._folding(self.graph, problem, problem.values, budget)
        else:
            self.prices = self._prices(problem.values, budget)

    def query(
        self,
        budget: Budget,
        state: Iterable[Atom] | None = None,
        goal: Formula | None = None,
        avoid: Iterable[Step] = (),
        prune: bool = True,
        values: Mapping[Atom, Number] | None = None,
    ) -> GroundTask | None:
        """The task of getting from the state to the goal without the avoided steps. `values` are all that there are.

        None if the query is not covered, and needs a grounding of its own. `prune=False` keeps what is irrelevant.
        """
        facts = self.initial if state is None else facts_of(self.database, self.graph, state, budget)
        if facts is None or not self._covers(goal, values):
            return None
        graph, target = (self.graph, self.goal) if goal is None else self._with_goal(goal, budget)
        avoided = self.instances.numbers(avoid, budget)
        return self._task(Pruning(graph, facts, budget), target, avoided, prune, values)

    def own_task(self, budget: Budget, volatile: bool = False) -> GroundTask:
        """For the problem as it is. `volatile` keeps facts that no step deletes, for states that lack them anyway."""
        pruning = Pruning(self.graph, self.initial, budget)
        if volatile:
            pruning.doubt_state()
        return self._task(pruning, self.goal, set(), True, None)

    def step_without_cost(self, budget: Budget) -> tuple[Step, Atom] | None:
        """A step that the delete relaxation reaches but whose cost has no value, and the term that lacks one."""
        pruning = Pruning(self.graph, self.initial, budget)
        prices = self.folding.marks if self.numeric else self.prices.whole
        for fact in self.graph.tests:
            pruning.assume_test(fact, True, True)
        pruning.reach(set(), prices)
        if (unit := pruning.unit_without_price(prices)) >= 0:
            for number in self.graph.profiles[self.graph.profile.to_list()[unit]][1]:
                update, objects = self.graph.updates[number]
                if update.use == CHARGE and (term := cost_term(update, objects)) not in self.problem.values:
                    return self.instances.step(self.graph.instance.to_list()[unit]), term
        return None

    def _covers(self, goal: Formula | None, values: Mapping[Atom, Number] | None) -> bool:
        """Joins have relied on which constants have a value, but never on what it is."""
        if not self.numeric:
            return goal is None or not compares(goal)
        different = () if values is None else values.keys() ^ self.problem.values.keys()
        return not any(term.predicate in self.program.vocabulary.functions for term in different)

    def _task(
        self, pruning: Pruning, target: Goal, avoided: set[int], prune: bool, values: Mapping[Atom, Number] | None
    ) -> GroundTask:
        if self.numeric:
            numeric = self._numeric_query(pruning, target, values)
            numeric.reach(avoided)
        else:
            prices = self.prices if values is None else self._prices(values, pruning.budget)
            pruning.reach(avoided, prices.whole)
        impossible = pruning.first_impossible(target.literals)
        literals = target.literals if impossible < 0 else Ints(pruning.budget)
        unreachable = None if impossible < 0 else target.sources[impossible]
        pruning.want_goal(literals, not prune)
        if not self.numeric:
            pruning.keep_relevant()
            assembly = Assembly(pruning, prices.whole, None, None)
            assembly.keeps_idle = not prune
            assembly.run(self.database, literals, impossible < 0, [])
            return GroundTask(assembly, self.instances, prices, unreachable)
        from strips.ground.numeric.tables import tables_of

        tables = tables_of(numeric, not prune)
        assembly = Assembly(pruning, tables.prices.whole, tables.numbers, tables.groups)
        assembly.keeps_idle = not prune
        assembly.run(self.database, literals, impossible < 0, tables.tests)
        assembly.task.other_features |= 0 if tables.exact else INEXACT
        ground = GroundTask(assembly, self.instances, tables.prices, unreachable)
        ground.variables = tables.meanings()
        return ground

    def _prices(self, values: Mapping[Atom, Number], budget: Budget) -> Prices:
        return classical_prices(self.graph, self.program, values if self.problem.metric else None, budget)

    def _folding(self, graph: Graph, problem: Problem, values: Mapping[Atom, Number], budget: Budget) -> Folding:
        from strips.ground.numeric.folding import Folding

        return Folding(graph, self.program, values, objective_of(problem), counts_cost(problem), budget)

    def _numeric_query(self, pruning: Pruning, target: Goal, values: Mapping[Atom, Number] | None) -> NumericQuery:
        from strips.ground.numeric.query import NumericQuery

        values, folding = self.problem.values if values is None else values, self.folding
        if target is not self.goal or not folding.serves(values):
            problem = self.problem.replace(goal=target.formula)
            if (
                pruning.graph is not self.graph
                or counts_cost(problem) != folding.counts_cost
                or not folding.serves(values)
            ):
                folding = self._folding(pruning.graph, problem, values, pruning.budget)
        return NumericQuery(folding, values, pruning)

    def _goal(self, formula: Formula, budget: Budget) -> Goal:
        goal = Goal(self.database, formula, budget)
        if self.problem.objective is not None:  # a plan is invalid if its metric has no value
            goal.add(Comparison("=", self.problem.objective.expression, self.problem.objective.expression))
        return goal

    def _with_goal(self, formula: Formula, budget: Budget) -> tuple[Graph, Goal]:
        goal = self._goal(formula, budget)
        if not goal.compound:
            return self.graph, goal
        graph = self.graph.copy(budget)
        goal.expand(graph, budget)
        graph.finish(budget)
        return graph, goal
