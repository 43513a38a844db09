"""What the steps of a plan need and give, as far as their actions say it outside quantifiers and conditions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from strips.model.formulas import EQUALS, TRUE, Atom, Formula, Not
from strips.model.plan import Step
from strips.model.problem import Action, Problem
from strips.model.walking import conjuncts
from strips.model.world import World
from strips.tables.atoms import acyclic

Truths = dict[Atom, bool]
Template = tuple[str, tuple[Any, ...], bool]  # an argument is an object, or a parameter's position


class Sketch:
    """`opaque` says that the step may do more than it `gives`."""

    def __init__(self, step: Step, needs: Truths, gives: Truths, opaque: bool) -> None:
        self.step, self.needs, self.gives, self.opaque = step, needs, gives, opaque


class Sketcher:
    def __init__(self, problem: Problem) -> None:
        self.world = World(problem, ())
        self.has_axioms = bool(problem.domain.axioms)
        self.templates: dict[int, tuple[list[Template], list[Template], bool]] = {}

    def sketches(self, steps: Iterable[Step]) -> list[Sketch]:
        return [self.sketch(step) for step in steps]

    def sketch(self, step: Step) -> Sketch:
        actions = self.world.actions(step)
        action = actions[0]
        if id(action) not in self.templates:
            self.templates[id(action)] = self.templates_of(action)
        needs, gives, opaque = self.templates[id(action)]
        return Sketch(step, filled(needs, step[1]), filled(gives, step[1]), opaque or len(actions) > 1)

    def templates_of(self, action: Action) -> tuple[list[Template], list[Template], bool]:
        places = {parameter.name: place for place, parameter in enumerate(action.parameters)}
        plain = [effect for effect in action.effects if not effect.parameters and effect.condition == TRUE]
        gives = [(atom, False) for effect in plain for atom in effect.delete]
        gives += [(atom, True) for effect in plain for atom in effect.add]
        needs = list(literals_of(action.precondition).items())
        opaque = len(plain) < len(action.effects) or any(effect.assignments for effect in plain)
        return templates(needs, places), templates(gives, places), opaque or self.has_axioms


def templates(literals: list[tuple[Atom, bool]], places: dict[str, int]) -> list[Template]:
    return [(atom[0], tuple([places.get(term, term) for term in atom[1]]), truth) for atom, truth in literals]


def filled(patterns: list[Template], objects: tuple[str, ...]) -> Truths:
    truths = {}
    for predicate, terms, truth in patterns:
        args = tuple([objects[term] if type(term) is int else term for term in terms])
        truths[acyclic(Atom, predicate, args)] = truth
    return truths


def literals_of(condition: Formula) -> Truths:
    """Among its conjuncts."""
    parts = [(part.part, False) if isinstance(part, Not) else (part, True) for part in conjuncts(condition)]
    return {atom: truth for atom, truth in parts if isinstance(atom, Atom) and atom[0] != EQUALS}


def still_of_use(sketches: list[Sketch], goal: Truths, world: World) -> list[Sketch]:
    """The steps that give something which a later one of them or the goal needs, unless that holds now and none of
    them undoes it in between. An opaque step is also kept, if one before it is."""
    useful = [False] * len(sketches)
    first_change: dict[Atom, int] = {}  # by a useful step
    earliest, again = len(sketches), True
    while again:
        again = False
        needed = dict(goal)
        for position in range(len(sketches) - 1, -1, -1):
            sketch = sketches[position]
            wanted = useful[position] or (sketch.opaque and position > earliest)
            for atom, truth in sketch.gives.items():
                if not wanted and needed.get(atom) is truth:
                    wanted = first_change.get(atom, position) < position or world.holds(atom) != truth
            if wanted:
                again = again or not useful[position]
                useful[position], earliest = True, min(earliest, position)
                for atom in sketch.gives:
                    first_change[atom] = min(position, first_change.get(atom, position))
                    needed.pop(atom, None)
                needed.update(sketch.needs)
    return [sketches[position] for position in range(len(sketches)) if useful[position]]


def regressed(sketches: list[Sketch], goal: Truths) -> Truths:
    """What must hold before the steps."""
    needed = dict(goal)
    for position in range(len(sketches) - 1, -1, -1):
        sketch = sketches[position]
        for atom in sketch.gives:
            needed.pop(atom, None)
        needed.update(sketch.needs)
    return needed
