"""Means-ends analysis: a best-first search over nodes of (world model, goal list).

Fikes and Nilsson, "STRIPS: A New Approach to the Application of Theorem Proving to Problem Solving" (1971).
The goal list holds the main goal and then the preconditions of the operators that wait to be applied; the last is
worked on first. If it can be proved, its operator is applied and it leaves the list. If not, the precondition of a
relevant operator joins the list.

The search never loops: no node is made twice, no operator instance is twice on one goal list, and a model that is
reached again keeps the shorter of its plans, so no plan passes through a model twice.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, groupby, islice
from typing import NamedTuple

from strips.classic.allowance import Allowance
from strips.classic.differences import Differences
from strips.classic.goal_lists import Chain, Goal
from strips.classic.models import WorldModel
from strips.classic.prover import Proof
from strips.classic.trace import Why
from strips.classic.unification import Bindings, Literal, instances, substitute
from strips.model.formulas import Atom
from strips.model.plan import Step

BATCH = 32  # successors made at a time: an open parameter can give a node as many as there are objects
MAIN_GOAL_WEIGHT = 3
PATIENCE = 50  # after this many nodes, a step of the plan weighs half as much as a literal of a difference


class Node(NamedTuple):
    model: WorldModel
    goals: Chain[Goal]
    plan: Chain[Step]
    distance: int  # the size of the main goal's smallest difference
    subgoal_distances: Chain[int]  # the same for the subgoals, summed up to each depth
    parent: Node | None = None
    proof: Proof | None = None  # the attempt at the parent's goal that led here
    step: Step | None = None  # the operator instance that was applied, if the attempt succeeded

    @property
    def depth(self) -> int:
        return self.goals.depth

    @property
    def solved(self) -> bool:
        return self.distance == 0


def evaluation(node: Node, nodes_made: int) -> float:
    """Lower is better: the differences that remain, the main goal's most of all, and the length of the plan so far.

    That length counts for less as the search grows. So a small task gets a short plan, and a large one gets a plan.
    """
    if node.solved:
        return 0
    thrift = PATIENCE / (PATIENCE + nodes_made)
    return MAIN_GOAL_WEIGHT * node.distance + node.subgoal_distances.last + thrift * node.plan.depth


class MeansEnds:
    def __init__(self, differences: Differences, allowance: Allowance) -> None:
        self.differences = differences
        self.prover = differences.prover
        self.allowance = allowance
        self.lists = differences.lists
        self.made: set[tuple[WorldModel, Chain[Goal]]] = set()
        self.reached: dict[frozenset[Atom], tuple[WorldModel, Chain[Step]]] = {}
        self.fate: tuple[Why, Node] | None = None  # why the last node taken up might be left, and a node that shows it

    def nodes(self, model: WorldModel) -> Iterator[Node]:
        """The nodes in the order in which they are taken up, each once."""
        root = Node(model, self.lists.main, Chain(Step("")), 1, Chain(0))
        self.reached[model.changes] = model, root.plan
        frontier: list[tuple[float, int, int, Node, Iterator[list[Node]]]] = []
        order = count(0, -1)  # of equals the newest goes first, so that a line of thought is followed through
        self.made.add((model, root.goals))
        batch = [self._measured(root) or root]  # a hopeless goal is still taken up, and told
        while batch or frontier:
            for node in reversed(batch):
                heappush(frontier, (evaluation(node, len(self.made)), next(order), 0, node, self._batches(node)))
            value, _, tried, node, batches = heappop(frontier)
            if not tried:
                yield node
            earlier, self.fate = self.fate, ("hopeless", node)
            batch = next(batches, [])
            self.fate = earlier if tried else ("dearer", node) if batch else self.fate
            if batch:  # there may be more, though each batch promises less than the last
                heappush(frontier, (value + 1, next(order), tried + 1, node, batches))

    def _batches(self, node: Node) -> Iterator[list[Node]]:
        """A node's new successors, a few at a time, those from the smallest differences first."""
        for _, proofs in groupby(self.differences.proofs(node.goals, node.model), lambda proof: len(proof.difference)):
            successors = (successor for proof in proofs for successor in self._successors(node, proof))
            alive = filter(None, map(self._measured, filter(self._is_new, successors)))
            while batch := list(islice(alive, BATCH)):
                yield batch

    def _successors(self, node: Node, proof: Proof) -> Iterator[Node]:
        if proof.difference:
            for subgoal in self.differences.relevant_operators(proof, node.model):
                if self.lists.has_operator(node.goals, subgoal):
                    self.fate = "circular", node
                else:
                    yield node._replace(
                        goals=self.lists.extended(node.goals, subgoal), parent=node, proof=proof, step=None
                    )
        else:
            for arguments in instances(substitute(node.goals.last.arguments, proof.bindings)):
                yield self._apply(node, proof, arguments)

    def _apply(self, node: Node, proof: Proof, arguments: tuple[str, ...]) -> Node:
        operator = node.goals.last.operator
        bindings: Bindings = dict(zip(operator.parameters, arguments, strict=True))
        changed = node.model.changed_by([effect.under(bindings) for effect in operator.effects])
        step = Step(operator.name, arguments)
        model, plan = self._reach(node.model, node.model.changes ^ changed, Chain(step, node.plan))
        goals = self._still_wanted(node.goals.rest, model, changed)
        return node._replace(model=model, goals=goals, plan=plan, parent=node, proof=proof, step=step)

    def _reach(self, before: WorldModel, changes: frozenset[Atom], plan: Chain[Step]) -> tuple[WorldModel, Chain[Step]]:
        """The one model with these changes, and the shortest plan that is known to lead to it."""
        if changes not in self.reached:
            self.allowance.keep_atoms(len(changes))
            self.reached[changes] = WorldModel(before.initial, changes), plan
        model, known = self.reached[changes]
        self.reached[changes] = model, known if known.depth <= plan.depth else plan
        return self.reached[changes]

    def _still_wanted(self, goals: Chain[Goal], model: WorldModel, changed: frozenset[Atom]) -> Chain[Goal]:
        """An operator whose purpose has come about as a side effect is dropped, and its subgoals with it."""
        for chain in self.lists.affected(goals, [Literal(*atom, atom in model) for atom in changed]):
            if chain.last.purpose and self.prover.is_true(chain.last.purpose, {}, model):
                return chain.rest
        return goals

    def _is_new(self, node: Node) -> bool:
        self.allowance.count_inference()  # or a run of repeated nodes would count against nothing
        if (node.model, node.goals) in self.made:
            self.fate = "repeated", node.parent or node
            return False
        self.allowance.count_node()
        self.made.add((node.model, node.goals))
        return True

    def _measured(self, node: Node) -> Node | None:
        """The node with new distances for its main and its last goal, or None if no operator can help with one.

        The goals in between keep the distances that they had when they were last worked on.
        """
        on_main = node._replace(goals=self.lists.main)
        main = node.distance if node.depth and not node.step else self._distance(on_main)
        if main is None:
            return None
        if main == 0 or node.depth == 0:  # once the main goal holds, subgoals no longer matter
            return on_main._replace(distance=main, subgoal_distances=Chain(0))
        if (last := self._distance(node)) is None:
            return None
        between = node.subgoal_distances.up_to(node.depth - 1)
        return node._replace(distance=main, subgoal_distances=Chain(between.last + last, between))

    def _distance(self, node: Node) -> int | None:
        if (best := next(self.differences.proofs(node.goals, node.model), None)) is None:
            self.fate = "hopeless", node
        return None if best is None else len(best.difference)
