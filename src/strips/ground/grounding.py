"""From a problem to tasks. What depends on neither the state nor the goal is done once, and serves many queries.

    domain ─program→ rules ─exploration→ atoms and instances ─instantiation→ graph ─pruning, assembly→ Task

The graph covers every state whose static atoms are the problem's and whose other atoms were all reached,
because nothing that was not reached can follow from such a state either.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from strips.ground.assembly import Assembly
from strips.ground.costs import Costs
from strips.ground.exploration import Exploration
from strips.ground.graph import Graph
from strips.ground.instantiation import Instantiation
from strips.ground.program import Program, program_of
from strips.ground.pruning import Pruning
from strips.ground.questions import Goal, facts_of, initial_facts
from strips.ground.relations import Database
from strips.ground.scope import Scope
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.model.formulas import Atom, Formula
from strips.model.plan import Step
from strips.model.problem import Cost, Problem
from strips.tables.vectors import Ints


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
    """

    def __init__(self, assembly: Assembly, instances: Instances, costs: Costs, unreachable: Formula | None) -> None:
        self.task: Task = assembly.task
        self.unreachable_goal = unreachable
        self._origins = assembly.origins()
        self._instances = instances
        self._costs = costs

    def step(self, operator: int) -> Step:
        return self._instances.step(self._origins[operator])

    def atom(self, fact: int) -> Atom | None:
        """None for a negation or an auxiliary fact."""
        row, database = self.task.atoms.row(fact), self._instances.database
        return Atom(database.vocabulary.names[row[0]], tuple([database.objects[i] for i in row[1:]])) if row else None

    def cost(self, whole: int) -> Cost:
        """One of the task's costs, or a sum of them, in the problem's own unit."""
        return self._costs.exact(whole)


class Grounding:
    """Read-only once made, so several threads may query it at once."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        budget.check()
        program = program_of(problem.domain, budget.limits)
        self.database = database = Database(problem, program.vocabulary, budget)
        stated = [relation.count for relation in database.relations]
        scope = Scope(database, program.terms, budget)
        self.costs = Costs(program, database, budget)
        Exploration(scope, program.rules).run()
        self.graph = Graph(budget)
        self.graph.number_facts(database)
        Instantiation(scope, self.graph).run(program, self.costs)
        self.instances = Instances(program, database)
        self.initial = initial_facts(database, stated, budget)
        self.goal = Goal(database, problem.goal, budget)
        if self.goal.compound:
            self.goal.expand(self.graph, budget)
        self.graph.finish(budget)

    def query(
        self,
        budget: Budget,
        state: Iterable[Atom] | None = None,
        goal: Formula | None = None,
        avoid: Iterable[Step] = (),
        prune: bool = True,
    ) -> GroundTask | None:
        """The task of getting from the state to the goal without the avoided steps.

        None if the state is not covered, and needs a grounding of its own. `prune=False` keeps what is irrelevant.
        """
        facts = self.initial if state is None else facts_of(self.database, self.graph, state, budget)
        if facts is None:
            return None
        graph, target = (self.graph, self.goal) if goal is None else self._with_goal(goal, budget)
        return self._task(Pruning(graph, facts, budget), target, self.instances.numbers(avoid, budget), prune, budget)

    def own_task(self, budget: Budget, volatile: bool = False) -> GroundTask:
        """For the problem as it is. `volatile` keeps facts that no step deletes, for states that lack them anyway."""
        pruning = Pruning(self.graph, self.initial, budget)
        if volatile:
            pruning.doubt_state()
        return self._task(pruning, self.goal, set(), True, budget)

    def _task(self, pruning: Pruning, target: Goal, avoided: set[int], prune: bool, budget: Budget) -> GroundTask:
        pruning.reach(avoided)
        if (faulty := pruning.instance_without_cost()) >= 0:
            action = self.instances.actions[self.instances.action(faulty)]
            raise self.costs.fault(action, self.instances.step(faulty))
        impossible = pruning.first_impossible(target.literals)
        literals = target.literals if impossible < 0 else Ints(budget)
        pruning.keep_relevant(literals, not prune)
        assembly = Assembly(pruning)
        assembly.run(self.database, literals, impossible < 0)
        return GroundTask(assembly, self.instances, self.costs, None if impossible < 0 else target.sources[impossible])

    def _with_goal(self, formula: Formula, budget: Budget) -> tuple[Graph, Goal]:
        goal = Goal(self.database, formula, budget)
        if not goal.compound:
            return self.graph, goal
        graph = self.graph.copy(budget)
        goal.expand(graph, budget)
        graph.finish(budget)
        return graph, goal
