"""From a problem to tasks. What depends on neither the state nor the goal is done once, and serves many queries.

    domain ─program→ rules ─exploration→ atoms and instances ─instantiation→ graph ─pruning, numbering, assembly→ Task

The graph covers every state whose static atoms are the problem's and whose other atoms were all reached,
because nothing that was not reached can follow from such a state either.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from strips.ground.assembly import Assembly
from strips.ground.exploration import Saturation
from strips.ground.graph import Graph
from strips.ground.ground_task import GroundTask as GroundTask
from strips.ground.ground_task import Instances
from strips.ground.instantiation import Instantiation
from strips.ground.markers import CHARGE
from strips.ground.numbering import Numbering
from strips.ground.prices import ActionCosts, cost_term
from strips.ground.program import program_of
from strips.ground.pruning import Pruning
from strips.ground.questions import GroundGoal, facts_of, initial_facts
from strips.ground.relations import Database
from strips.ground.scope import JoinScope
from strips.ground.task import INEXACT, Task
from strips.limits.budget import Budget
from strips.model.expressions import Number
from strips.model.features import NUMBERS, compares, features, require
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Problem
from strips.tables.vectors import Ints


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
        scope = JoinScope(database, program.terms, budget)
        Saturation(scope, program.rules).run()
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
            from strips.ground.numeric.valuation import Valuation

            self.valuation = Valuation(problem, self.graph, program, budget)
        else:
            self.costs = ActionCosts(problem, self.graph, program, budget)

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
        prices = self.valuation.own.marks if self.numeric else self.costs.own.whole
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
        self, pruning: Pruning, target: GroundGoal, avoided: set[int], prune: bool, values: Mapping[Atom, Number] | None
    ) -> GroundTask:
        task = Task(pruning.budget)
        if self.numeric:
            query = self.valuation.query(pruning, None if target is self.goal else target.formula, values)
            query.reach(avoided)
        else:
            prices = self.costs.own if values is None else self.costs.given(values, pruning.budget)
            pruning.reach(avoided, prices.whole)
        impossible = pruning.first_impossible(target.literals)
        literals = target.literals if impossible < 0 else Ints(pruning.budget)
        pruning.want_goal(literals, not prune)
        if self.numeric:
            tables = self.valuation.tables(query, not prune)
            task.numbers, task.other_features = tables.numbers, 0 if tables.exact else INEXACT
            prices, groups, tests, variables = tables.prices, tables.groups, tables.tests, tables.meanings()
        else:
            pruning.keep_relevant()
            groups, tests, variables = None, [], []
        numbering = Numbering(pruning, task)
        numbering.run(self.database, literals, impossible < 0, tests)
        ground = GroundTask(task, Assembly(numbering, prices.whole, groups, not prune).run(), self.instances, prices)
        ground.unreachable_goal, ground.variables = None if impossible < 0 else target.sources[impossible], variables
        return ground

    def _goal(self, formula: Formula, budget: Budget) -> GroundGoal:
        goal = GroundGoal(self.database, formula, budget)
        if self.problem.objective is not None:  # a plan is invalid if its metric has no value
            goal.add(self.problem.objective.has_value())
        return goal

    def _with_goal(self, formula: Formula, budget: Budget) -> tuple[Graph, GroundGoal]:
        goal = self._goal(formula, budget)
        if not goal.compound:
            return self.graph, goal
        graph = self.graph.copy(budget)
        goal.expand(graph, budget)
        graph.finish(budget)
        return graph, goal
