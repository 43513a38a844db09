"""Conditions, actions and axioms in the form that is run.

Every variable and every object that a formula names has a slot in a frame, a list of object names.
A query is a sequence of instructions: a filter passes or fails, and a generator fills slots from
each of its rows in turn. `compiler` writes them and `store` runs them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from strips.model.expressions import Atom, Number
from strips.model.problem import Action, Cost

Slots = tuple[int, ...]
Types = tuple[str, ...]
Edit = tuple[str, tuple[str, ...]]  # an atom

FRESH = 0  # a filter that passes once for each row in its slots, which are all that matter to what follows
COMPARE = 1  # a filter that calls its `test`
TEST, SAME, ANY = 2, 3, 4  # filters: an atom, an equality, and "one of the branches has an answer"
SCAN, COPY, UNION, EACH = 5, 6, 7, 8  # generators: those three with slots to fill, and the objects of a type


class Instruction:
    """A generator's `fills` has, for each slot, the types to fill it with, or None to compare with it instead."""

    def __init__(
        self,
        kind: int,
        slots: Slots = (),
        predicate: str = "",
        positive: bool = True,
        branches: tuple[CompiledQuery, ...] = (),
        fills: tuple[Types | None, ...] = (),
        known: tuple[int, ...] = (),
        test: Any = None,
    ) -> None:
        self.kind = kind
        self.test = test
        self.slots = slots
        self.predicate = predicate
        self.positive = positive
        self.branches = branches
        self.fills = fills
        self.known = known  # the positions whose slots are filled beforehand: the key to an index
        self.key = tuple([slots[position] for position in known])


class CompiledQuery:
    """An answer is the row in the `outputs` slots when the last instruction has passed."""

    def __init__(self, instructions: tuple[Instruction, ...], outputs: Slots = (), remembers: bool = False) -> None:
        self.instructions = instructions
        self.outputs = outputs
        self.remembers = remembers  # whether there is a FRESH among them


class CompiledAxiom:
    """Once a row has been bound by `trigger`, the query's answers are rows of `predicate`."""

    def __init__(self, predicate: str, trigger: Instruction, query: CompiledQuery, frame: list[str]) -> None:
        self.predicate = predicate
        self.trigger = trigger
        self.query = query
        self.frame = frame


class CompiledEffect:
    """For each answer to the query, atoms to add and to delete, and assignments to make."""

    def __init__(
        self,
        query: CompiledQuery,
        add: tuple[Instruction, ...],
        delete: tuple[Instruction, ...],
        assigners: tuple[Callable[..., None], ...],
    ) -> None:
        self.assigners = assigners
        self.query = query
        self.add = add
        self.delete = delete


class CompiledAction:
    """An action. Its parameters have the first slots."""

    def __init__(
        self,
        action: Action,
        precondition: CompiledQuery,
        changes: tuple[CompiledEffect, ...],
        cost_terms: tuple[Instruction, ...],
        fixed_cost: Cost,
        frame: list[str],
    ) -> None:
        self.action = action
        self.types = tuple([parameter.types for parameter in action.parameters])
        self.precondition = precondition
        self.changes = changes
        self.cost_terms = cost_terms
        self.fixed_cost = fixed_cost
        self.frame = frame
        self.phases: Any = None  # of a durative action

    def binding(self, frame: list[str]) -> dict[str, str]:
        return dict(zip([parameter.name for parameter in self.action.parameters], frame, strict=False))


class Transition:
    """What a step, or one end of a durative step, would do to the state for which it was worked out."""

    def __init__(self, schema: CompiledAction) -> None:
        self.schema = schema
        self.added: list[Edit] = []
        self.deleted: list[Edit] = []
        self.price: Cost = 0  # the action's `cost`, which comes on top of any new value of total-cost
        self.values: dict[Atom, Number] | None = None  # the new ones
        self.overwritten: Any = ()  # those of them that are not merely increased or decreased
        self.length: Number = 1  # what it adds to total-time
        self.negative = False  # whether it increases total-cost by less than nothing
        self.fault: tuple[Any, ...] = ()  # why it cannot be made, like the arguments of `Undefined`
