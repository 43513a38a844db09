"""Seeded tiny problems with every feature of PDDL, and their optimal costs by brute force over `model`."""

import heapq
import itertools
import random
from fractions import Fraction

from strips.model.formulas import EQUALS, OBJECT, TRUE, And, Atom, Exists, Forall, Not, Or, Parameter
from strips.model.hierarchy import ancestors
from strips.model.problem import Action, Axiom, Domain, Effect, Problem
from strips.model.world import World

FEATURES = (
    "typing",  # with `either` and several parents
    "empty_types",
    "constants",
    "equality",
    "negation",
    "disjunction",
    "quantifiers",
    "conditional_effects",
    "quantified_effects",
    "axioms",  # stratified and recursive
    "stored_derived",  # derived predicates that are also stated and changed
    "costs",  # small integers, zero included, and cost functions
    "decimal_costs",
    "huge_costs",
    "same_names",  # two actions of one name
)
STRIPS = dict.fromkeys(FEATURES, False)
MOST_STATES = 150


def random_problem(seed, **switches):
    """A feature switched to True is offered to every task, to False to none, and otherwise to about half.

    `random_problem(seed, **STRIPS)` is pure STRIPS; `**STRIPS | {"negation": True}` adds one feature.
    """
    assert set(switches) <= set(FEATURES), switches
    rng = random.Random(seed)
    features = {name for name in FEATURES if switches.get(name, rng.random() < 0.5)}
    kind = rng.choices(("deep", "exclusive", "any"), (6, 2, 2))[0]
    for attempt in itertools.count():
        maker = Maker(rng, features)
        problem = maker.problem(f"random-{seed}")
        depths = reachable(problem)
        if depths is not None and (max(depths.values()) >= 3 - attempt // 15):
            goal = maker.goal(problem, depths, kind if attempt < 40 else "any")
            if goal is not None:
                return problem.replace(goal=goal)


def successors(problem, state):
    """(step, cost, state) for each way to go on, by every action of the step's name."""
    world = World(problem, state)
    for step in world.applicable():
        for reading in range(len(world.readings(step))):
            after = World(problem, state)
            after.apply(step, reading)
            yield step, after.spent - world.spent if problem.metric else 1, after.atoms()


def reachable(problem):
    """Each reachable state with its distance in steps, or None if there are too many."""
    queue = [World(problem).atoms()]
    depths = {queue[0]: 0}
    for state in queue:
        for _, _, after in successors(problem, state):
            if after not in depths:
                depths[after] = depths[state] + 1
                queue.append(after)
        if len(queue) > MOST_STATES:
            return None
    return depths


def cheapest_plan(problem, avoid=()):
    """(cost, steps) by Dijkstra's algorithm, or None if there is no plan."""
    order = itertools.count()
    queue, closed = [(0, next(order), World(problem).atoms(), ())], set()
    while queue:
        cost, _, state, steps = heapq.heappop(queue)
        if state not in closed:
            closed.add(state)
            if World(problem, state).holds(problem.goal):
                return cost, steps
            for step, price, after in successors(problem, state):
                if after not in closed and step not in avoid:
                    heapq.heappush(queue, (cost + price, next(order), after, (*steps, step)))
    return None


def brute_force(problem):
    """The optimal cost, or None if there is no plan."""
    found = cheapest_plan(problem)
    return None if found is None else found[0]


class Maker:
    """Every atom that it writes is well typed, so the problems survive being written and read."""

    def __init__(self, rng, features):
        self.rng, self.features = rng, features
        self.counter = itertools.count()
        self.types = {OBJECT: ()}
        if "typing" in features:
            self.types |= {"red": (OBJECT,), "round": (OBJECT,), "cherry": ("red", "round")}
        inhabited = list(self.types)
        if "typing" in features and "empty_types" in features:
            self.types["unicorn"] = ("red",)
        self.above = ancestors(self.types)
        self.objects = {name: (rng.choice(inhabited),) for name in "abcd"[: rng.randint(2, 4)]}
        self.constants = dict(list(self.objects.items())[: rng.randint(1, 2)]) if "constants" in features else {}
        self.stored = {f"p{i}": self.signature(rng.choice((0, 1, 1, 2))) for i in range(rng.randint(3, 5))}
        self.static = {"link": self.signature(rng.choice((1, 2, 2)))}
        count = rng.randint(1, 3) if "axioms" in features else 0
        self.derived = {f"d{i}": self.signature(rng.choice((0, 1, 1, 2))) for i in range(count)}
        self.predicates = self.stored | self.static | self.derived
        if self.derived and "stored_derived" in features:
            self.stored["d0"] = self.derived["d0"]
        self.metric = not features.isdisjoint(("costs", "decimal_costs", "huge_costs"))
        self.functions = {"toll": (Parameter("?x"),)} if self.metric else {}

    def chance(self, feature, probability):
        return feature in self.features and self.rng.random() < probability

    def some_types(self, probability):
        if not self.chance("typing", probability):
            return (OBJECT,)
        return tuple(self.rng.sample(list(self.types)[1:], self.rng.choice((1, 1, 2))))

    def signature(self, arity):
        return tuple(Parameter(f"?x{i}", self.some_types(0.15)) for i in range(arity))

    def variables(self, count):
        return tuple(Parameter(f"?v{next(self.counter)}", self.some_types(0.35)) for _ in range(count))

    def fitting(self, terms, wanted):
        return [term for term, types in terms.items() if all(self.above[own] & set(wanted) for own in types)]

    def atom(self, predicates, terms):
        """None if no predicate can take the terms."""
        for name in self.rng.sample(list(predicates), len(predicates)):
            choices = [self.fitting(terms, parameter.types) for parameter in self.predicates[name]]
            if all(choices):
                return Atom(name, tuple(map(self.rng.choice, choices)))
        return None

    def atoms(self, predicates, terms, count):
        return tuple(dict.fromkeys(filter(None, (self.atom(predicates, terms) for _ in range(count)))))

    def condition(self, terms, positive, negative, depth=2):
        """Only the predicates in `positive` occur unnegated, and only those in `negative` negated."""
        rng = self.rng
        if depth and self.chance("quantifiers", 0.25):
            own = self.variables(rng.choice((1, 1, 2)))
            if rng.random() < 0.2:  # may shadow an outer variable
                own = (own[0]._replace(name="?shadow"), *own[1:])
            return rng.choice((Exists, Forall))(own, self.condition(terms | dict(own), positive, negative, depth - 1))
        if depth and rng.random() < 0.3:
            junction = Or if self.chance("disjunction", 0.7) else And
            return junction(tuple(self.condition(terms, positive, negative, depth - 1) for _ in range(2)))
        if self.chance("negation", 0.3):
            nested = depth if {"disjunction", "quantifiers"} <= self.features else 0
            part = self.condition(terms, negative, positive, max(nested - 1, 0))
            return part.part if isinstance(part, Not) else Not(part)
        if terms and self.chance("equality", 0.15):
            equal = Atom(EQUALS, (rng.choice(list(terms)), rng.choice(list(terms))))
            return Not(equal) if rng.random() < 0.6 else equal
        return self.atom(positive, terms) or TRUE

    def axioms(self):
        names = list(self.derived)
        levels = dict(zip(names, sorted(self.rng.choices((1, 2), k=len(names))), strict=True))
        for name in names:
            below = [other for other in self.predicates if levels.get(other, 0) < levels[name]]
            level = [other for other in names if levels[other] == levels[name]]
            for usable in (below, below + 2 * level, level)[: self.rng.randint(1, 3)]:
                own = self.derived[name] + self.variables(self.rng.choice((0, 0, 1)))
                terms = self.constants | dict(own)
                head = Atom(name, tuple(parameter.name for parameter in self.derived[name]))
                if self.rng.random() < 0.2:
                    head = self.atom([name], terms)
                parts = tuple(self.condition(terms, usable, below) for _ in range(self.rng.randint(1, 2)))
                yield Axiom(head, And(parts), own)

    def amount(self):
        if self.chance("huge_costs", 0.3):
            return self.rng.choice((2**31, 3 * 10**9, 10**12)) + self.rng.randint(0, 3)
        if self.chance("decimal_costs", 0.5):
            return Fraction(self.rng.choice((1, 5, 10, 25, 150, 275)), 100)
        return self.rng.choice((0, 1, 1, 2, 3, 7))

    def action(self, name, parameters):
        rng, every = self.rng, self.predicates
        terms = self.constants | dict(parameters)
        consumed = self.atoms(self.stored, terms, 1)
        extra = [self.condition(terms, every, every) for _ in range(rng.choice((0, 1, 1, 2)))]
        deleted = consumed * (rng.random() < 0.85) + self.atoms(self.stored, terms, rng.choice((0, 0, 1)))
        effects = [Effect(self.atoms(self.stored, terms, rng.choice((1, 1, 2))), deleted)]
        for _ in range(2):
            own = self.variables(1) if self.chance("quantified_effects", 0.3) else ()
            inner = terms | dict(own)
            condition = self.condition(inner, every, every) if self.chance("conditional_effects", 0.4) else TRUE
            add, delete = (self.atoms(self.stored, inner, n) for n in rng.choice(((1, 0), (0, 1), (1, 1))))
            if (own or condition != TRUE) and (add or delete):
                effects.append(Effect(add, delete, condition, own))
        cost = [self.amount() for _ in range(rng.choice((0, 1, 1, 1, 2)) * self.metric)]
        if self.metric and terms and rng.random() < 0.3:
            cost.append(Atom("toll", (rng.choice(list(terms)),)))
        return Action(name, parameters, And((*consumed, *extra)), tuple(effects), tuple(cost))

    def ground_atoms(self, predicates):
        for name in predicates:
            choices = [self.fitting(self.objects, parameter.types) for parameter in self.predicates[name]]
            yield from (Atom(name, args) for args in itertools.product(*choices))

    def problem(self, name):
        rng = self.rng
        actions = [
            self.action(f"act{i}", self.variables(rng.choice((0, 1, 1, 2, 2)))) for i in range(rng.randint(3, 5))
        ]
        if "same_names" in self.features:
            actions.append(self.action(actions[0].name, rng.choice(actions[:2]).parameters))
        domain = Domain(
            "random", self.types, self.constants, self.predicates, self.functions, tuple(actions), tuple(self.axioms())
        )
        init = [atom for atom in self.ground_atoms(self.stored) if rng.random() < 0.25]
        init += [atom for atom in self.ground_atoms(self.static) if rng.random() < 0.6]
        values = {Atom(function, (each,)): self.amount() for function in self.functions for each in self.objects}
        return Problem(name, domain, self.objects, tuple(init), TRUE, values, self.metric)

    def goal(self, problem, depths, kind):
        """`deep`: true in a far state, false in near ones. `exclusive`: each part can be reached, but not all."""
        rng, every = self.rng, self.predicates
        worlds = [World(problem, state) for state in depths]
        parts = list(self.ground_atoms(self.stored | self.derived))
        parts += [self.condition(self.objects, every, every) for _ in range(len(parts) // 2 + 1)]
        rng.shuffle(parts)
        if kind == "any":
            return And(tuple(parts[: rng.randint(1, 3)]))
        truths = {part: {i for i, world in enumerate(worlds) if world.holds(part)} for part in parts}
        if kind == "exclusive":
            pairs = itertools.combinations([part for part in truths if truths[part]], 2)
            return next((And(pair) for pair in pairs if truths[pair[0]].isdisjoint(truths[pair[1]])), None)
        target = rng.randrange(len(worlds) * 3 // 4, len(worlds))  # the states are in order of depth
        chosen, left = [], set(range(len(worlds)))
        for part, truth in truths.items():
            if target in truth and not left <= truth and len(chosen) < 5:
                chosen.append(part)
                left &= truth
        return None if 0 in left else And(tuple(chosen))
