"""Small ground tasks with their whole state spaces, worked out on Python sets."""

import heapq
import random
from functools import cache

from random_tasks import STRIPS, random_problem

from strips.ground.grounding import Grounding
from strips.ground.mutexes.groups import find_groups
from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.heuristics.abstractions.growth import Growth
from strips.search.pruning.analysis import Analysis
from strips.search.recipes import ABSTRACTIONS
from strips.search.space.layout import Layout
from strips.search.space.state import State
from strips.search.toolkit import Toolkit
from strips.tables.rows import Rows
from strips.tables.vectors import Ints, Longs

COSTS = ([1], [1], [0, 1], [0, 1, 2, 7], [0, 700, 2**33 + 1, 2**40])


def made_task(atoms, initial, goal, operators):
    """Operators are (precondition, add, delete, cost), over the atoms."""
    budget = Budget()
    number = {atom: index for index, atom in enumerate(atoms)}
    task = Task(budget)
    task.fact_count = task.stored_count = len(atoms)
    task.negation, task.negated, task.layer = (Ints(budget, [fill] * len(atoms)) for fill in (-1, -1, 0))
    task.atoms = Rows(budget, atoms)
    task.initial, task.goal = (Ints(budget, sorted({number[atom] for atom in part})) for part in (initial, goal))
    task.operator_count = len(operators)
    parts = [(needs, adds, set(deletes) - set(adds)) for needs, adds, deletes, _ in operators]
    task.precondition, task.add, task.delete = (
        Rows(budget, [sorted({number[atom] for atom in part[i]}) for part in parts]) for i in range(3)
    )
    task.cost = Longs(budget, [operator[3] for operator in operators])
    task.first_effect = Ints(budget, [0] * (len(operators) + 1))
    return task


def machines(seed):
    """Copies of one random machine that share some variables, which makes for groups, symmetries and commuting.

    An atom is (variable, copy, value). Some operators set or delete a value without asking for the old one.
    """
    rng = random.Random(seed)
    copies, costs = rng.randint(1, 3), rng.choice(COSTS)
    sizes = [rng.randint(2, 3) for _ in range(rng.randint(2, 5 - copies // 2 - copies // 3))]
    shared = [index > 0 and rng.random() < 0.6 for index in range(len(sizes))]

    def atom(variable, copy, value):
        return variable, 0 if shared[variable] else copy, value

    schemas = []
    for _ in range(rng.randint(2, 4) * len(sizes)):
        needs, adds, deletes = [], [], []
        for place, variable in enumerate(rng.sample(range(len(sizes)), rng.choice((1, 1, 2, 2)))):
            old, new = ((variable, value) for value in rng.sample(range(sizes[variable]), 2))
            kind = rng.choices(("move", "need", "reset", "use", "erase"), (12, 12 * place, 1, 1, 1))[0]
            needs += [old] if kind in ("move", "need", "use") else []
            adds += [new] if kind in ("move", "reset") else []
            deletes += [(variable, value) for value in range(sizes[variable])] if kind == "reset" else []
            deletes += [old] if kind in ("move", "use", "erase") else []
        schemas.append((needs, adds, deletes, rng.choice(costs)))
    operators = [
        (*([atom(variable, copy, value) for variable, value in part] for part in schema[:3]), schema[3])
        for schema in schemas
        for copy in range(copies)
    ]
    if rng.random() < 0.2:  # nearly symmetric
        operators[0] = (*operators[0][:3], operators[0][3] + 1)
    slots = sorted({atom(variable, copy, 0)[:2] for variable in range(len(sizes)) for copy in range(copies)})
    atoms = [(*slot, value) for slot in slots for value in range(sizes[slot[0]])]
    initial = [(*slot, rng.randrange(sizes[slot[0]])) for slot in slots]
    wanted = [rng.randrange(size) if index == 0 or rng.random() < 0.5 else None for index, size in enumerate(sizes)]
    goal = [(*slot, wanted[slot[0]]) for slot in slots if wanted[slot[0]] is not None]
    rng.shuffle(atoms)
    return made_task(atoms, initial, goal, operators)


def switches(count):
    off, on = ([(value, switch) for switch in range(count)] for value in range(2))
    return made_task(off + on, off, on, [([a], [b], [a], 1) for a, b in zip(off, on, strict=True)])


def grounded(problem):
    return Grounding(problem, Budget()).query(Budget()).task


class Space:
    """`states` are the reachable sets of facts, `packed` their plain packings, `distance` their true costs to go."""

    def __init__(self, task):
        self.task = task
        self.layout = Layout(task, Budget())
        state = State(self.layout, Budget())
        needs = [set(task.precondition.row(operator)) for operator in range(task.operator_count)]
        self.costs = task.cost.to_list()
        self.packed, self.states, self.arcs = [tuple(state.packed.to_list())], [], []
        number = {self.packed[0]: 0}
        for packed in self.packed:
            state.load(Ints(Budget(), packed), 0)
            facts = frozenset(state.true.to_list())
            arcs = {}
            for operator in (operator for operator, need in enumerate(needs) if need <= facts):
                state.successor(operator)
                after = tuple(state.next.to_list())
                arcs[operator] = number.setdefault(after, len(number))
                if len(number) > len(self.packed):
                    self.packed.append(after)
            self.states.append(facts)
            self.arcs.append(arcs)
        self.goals = {index for index, facts in enumerate(self.states) if facts >= set(task.goal.to_list())}
        self.distance = self.distances()
        self.optimum = self.distance.get(0)

    def distances(self):
        incoming = [[] for _ in self.states]
        for source, arcs in enumerate(self.arcs):
            for operator, target in arcs.items():
                incoming[target].append((source, self.costs[operator]))
        found, queue = {}, sorted((0, goal) for goal in self.goals)
        while queue:
            distance, index = heapq.heappop(queue)
            if index not in found:
                found[index] = distance
                for source, cost in incoming[index]:
                    heapq.heappush(queue, (distance + cost, source))
        return found

    def cost_of(self, plan):
        """Fails unless the operators are a plan."""
        index = 0
        for operator in plan:
            index = self.arcs[index][operator]
        assert index in self.goals
        return sum(self.costs[operator] for operator in plan)


@cache
def spaces(count=60):
    """Machines, then STRIPS with negation and costs, then every feature."""
    tasks = [machines(seed) for seed in range(4 * count)]
    tasks += [grounded(random_problem(seed, **STRIPS | {"negation": True, "costs": True})) for seed in range(count)]
    tasks += [grounded(random_problem(seed)) for seed in range(count)]
    return [Space(task) for task in tasks]


def analysed(task, without=()):
    """The toolkit of the pruned task."""
    analysis = Analysis(task, find_groups(task, Budget()), Budget())
    list(analysis.find_mutexes("h2" not in without))
    if "symmetries" not in without and not analysis.mutexes.unsolvable:
        list(analysis.find_symmetries())
    return Toolkit(analysis.task, Budget(), analysis)


def grown(analysis, states, work, without=()):
    """Abstractions after two rounds for these states."""
    growth = Growth(analysis, Budget(), set(ABSTRACTIONS.techniques) - set(without))
    for samples in (states[:1], states):
        list(growth.improve([Ints(Budget(), facts) for facts in samples], work))
    return growth


def counter(bits):
    """A binary counter, whose only plan takes 2**bits - 1 steps."""
    off, on = ([(value, bit) for bit in range(bits)] for value in range(2))
    steps = [([*on[:bit], off[bit]], [*off[:bit], on[bit]], [*on[:bit], off[bit]], 1) for bit in range(bits)]
    return made_task(off + on, off, on, steps)
