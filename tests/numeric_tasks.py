"""Seeded tiny problems with numbers and few states, and their best costs by brute force over `model`."""

import itertools
import random
from fractions import Fraction

from random_tasks import FEATURES, Maker, brute_force, reachable

from strips.model.expressions import TOTAL_COST, TOTAL_TIME, Arithmetic, exact
from strips.model.formulas import And, Atom, Comparison, Not, Parameter
from strips.model.problem import Assignment, Objective
from strips.model.world import World

NUMERIC_FEATURES = (
    "decimals",  # tenths and quarters
    "sums",  # of several changing values, and assignments of one to another
    "products",  # of changing values, `scale-up` and `scale-down`
    "division",  # by zero too
    "missing_values",
    "clashes",  # several assignments in one step, perhaps to one value
    "state_costs",  # increases of total-cost that depend on the state, or stand under `when`
    "objective",  # any expression, minimized or maximized
)
SIMPLE = dict.fromkeys(FEATURES + NUMERIC_FEATURES, False)  # counters that change by whole constants


def numeric_problem(seed, **switches):
    """Switches work as for `random_problem`, whose features are all here too."""
    assert set(switches) <= {*FEATURES, *NUMERIC_FEATURES}, switches
    rng = random.Random(seed)
    switches = {"huge_costs": False, "same_names": False} | switches
    features = {name for name in FEATURES + NUMERIC_FEATURES if switches.get(name, rng.random() < 0.4)}
    kind = rng.choices(("deep", "exclusive", "any"), (6, 2, 2))[0]
    for attempt in itertools.count():
        maker = NumericMaker(rng, features)
        problem = maker.problem(f"numeric-{seed}")
        depths = None if grows_fast(problem) else reachable(problem)
        if depths is None or max(depths.values()) < 3 - attempt // 40:
            continue
        goal = maker.goal(problem, depths, kind if attempt < 100 else "any")
        if goal is not None and (attempt > 100 or any(state.values != next(iter(depths)).values for state in depths)):
            return problem.replace(goal=goal)


def grows_fast(problem):
    """Whether repeating some first step soon gives unwieldy numbers."""
    for step in World(problem).applicable():
        world = World(problem)
        for _ in range(8):
            world.apply(step)
        if any(abs(value.numerator) + value.denominator > 200 for value in world.atoms().values.values()):
            return True
    return False


def best_cost(problem):
    """The least cost, or the greatest if the objective is to be maximized. None if there is no plan."""
    if problem.objective is None:
        return brute_force(problem)
    costs = []
    for state, depth in reachable(problem).items():
        world = World(problem, state)
        world.elapsed = depth  # no objective here rewards more steps
        if world.holds(problem.goal):
            costs.append(world.value(problem.objective.expression))
    return (max if problem.objective.maximize else min)((cost for cost in costs if cost is not None), default=None)


class NumericMaker(Maker):
    """`x` and `level` change, and `size` does not. Most changes are guarded, so that the states are few."""

    def __init__(self, rng, features):
        super().__init__(rng, features)
        self.metric = self.metric or "state_costs" in features
        own = (Parameter("?x"),)
        self.functions = {"x": (), "y": (), "level": own, "size": own} | ({"toll": own} if self.metric else {})

    def number(self, choices=(0, 1, 1, 2, 2, 3)):
        if self.chance("decimals", 0.4):
            return exact(Fraction(self.rng.choice(("0.1", "0.2", "0.3", "0.5", "1.5", "0.25"))))
        return self.rng.choice(choices)

    def term(self, terms, names=("x", "x", "y", "level")):
        name = self.rng.choice([name for name in names if terms or not self.functions[name]] or ["y"])
        return Atom(name, tuple(self.rng.choice(list(terms)) for _ in self.functions[name]))

    def constant(self, terms):
        return self.term(terms, ("size",)) if terms and self.rng.random() < 0.25 else self.number()

    def expression(self, terms):
        if self.chance("division", 0.2):
            return Arithmetic("/", (self.term(terms), self.rng.choice((self.constant, self.term))(terms)))
        if self.chance("products", 0.25):
            return Arithmetic("*", (self.term(terms), self.term(terms)))
        if self.chance("sums", 0.4):
            scaled = Arithmetic("*", (self.constant(terms), self.term(terms)))
            return Arithmetic(self.rng.choice("+-"), (self.term(terms), self.rng.choice((scaled, self.term(terms)))))
        return self.term(terms)

    def comparison(self, terms):
        sides = [self.expression(terms), self.term(terms) if self.chance("sums", 0.2) else self.constant(terms)]
        self.rng.shuffle(sides)
        comparison = Comparison(self.rng.choice(("<", "<=", "=", ">=", ">")), *sides)
        return Not(comparison) if self.chance("negation", 0.3) else comparison

    def condition(self, terms, positive, negative, depth=2):
        if self.rng.random() < 0.35:
            return self.comparison(terms)
        return super().condition(terms, positive, negative, depth)

    def assignment(self, terms):
        """With a condition that keeps the value within bounds."""
        target, kinds = self.term(terms), ["increase", "increase", "decrease", "decrease", "assign"]
        kind = self.rng.choice(kinds + ["scale-up", "scale-down"] * ("products" in self.features))
        amount = (
            self.expression(terms) if self.rng.random() < 0.25 and "sums" in self.features else self.constant(terms)
        )
        if kind.startswith("scale"):
            amount = self.rng.choice((2, 2, -1, 0))
        bounds = {
            "increase": [Comparison("<", target, 3)],
            "decrease": [Comparison(">", target, self.rng.choice((0, 0, -2)))],
            "scale-up": [Comparison("<", target, 3), Comparison(">", target, -3)],
            "scale-down": [Comparison(">=", target, 1)],
        }
        return Assignment(kind, target, amount), bounds.get(kind, [])

    def action(self, name, parameters):
        action, effects, guards = super().action(name, parameters), [], []
        for effect in action.effects:
            terms = self.constants | dict(parameters + effect.parameters)
            count = 2 if self.chance("clashes", 0.3) else self.rng.random() < 0.75
            made = [self.assignment(terms) for _ in range(count)]
            assignments, bounds = [each for each, _ in made], [bound for _, own in made for bound in own]
            if self.chance("state_costs", 0.4):
                term = self.term(terms)
                assignments.append(
                    Assignment("increase", TOTAL_COST, self.rng.choice((2, Arithmetic("*", (term, term)))))
                )
            if effects and bounds:
                effect = effect.replace(condition=And((effect.condition, *bounds)))
            else:
                guards += bounds
            effects.append(effect.replace(assignments=tuple(assignments)))
        kept = action.precondition.parts[self.rng.random() < 0.5 :]  # without what it consumes, a step can repeat
        return action.replace(precondition=And((*kept, *guards)), effects=tuple(effects))

    def problem(self, name):
        problem = super().problem(name)
        values = {term: value for term, value in problem.values.items() if term.predicate == "toll"}
        for function in ("x", "y", "level", "size"):
            for args in itertools.product(self.objects, repeat=len(self.functions[function])):
                values[Atom(function, args)] = self.number()
        problem = problem.replace(values={t: v for t, v in values.items() if not self.chance("missing_values", 0.2)})
        if not self.chance("objective", 0.8):
            return problem
        maximize, expression = self.rng.random() < 0.4, self.expression(self.objects)
        if self.rng.random() < 0.5:
            expression = Arithmetic("-" if maximize else "+", (expression, TOTAL_TIME))
        return problem.replace(metric=False, objective=Objective(expression, maximize))

    def ground_atoms(self, predicates):
        """For a goal, also comparisons of each value with the numbers that it may well reach."""
        yield from super().ground_atoms(predicates)
        if predicates is not self.stored and predicates is not self.static:
            yield from (self.comparison(self.objects) for _ in range(20))
