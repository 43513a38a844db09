"""What the picture of an explanation shows, before it is written as DOT or laid out as SVG."""

from collections import defaultdict
from typing import NamedTuple

from strips.analysis.explanation import Cause, Explanation, cells
from strips.model.formulas import Formula
from strips.model.plan import Step
from strips.report.causes import abridged
from strips.report.wording import shown
from strips.syntax.spelling import show

VERDICTS = {"missing": "nothing provides it", "circular": "needs itself", "blocked": "blocked", "used_up": "runs out"}


class Node(NamedTuple):
    label: str
    kind: str  # step, redundant, failing, condition, goal or cause
    number: int = 0  # of a step in the plan
    note: str = ""


class Edge(NamedTuple):
    source: int  # a place in the list of nodes
    target: int
    label: str
    kind: str  # link, protection or destruction


class Graph(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]


def graph_of(explanation: Explanation) -> Graph:
    if not isinstance(explanation, Explanation):
        raise TypeError(f"expected an Explanation, as from strips.explain, not {type(explanation).__name__}")
    return _order(explanation) if explanation.steps or explanation.failure else _Reasons(explanation).graph()


def _order(explanation: Explanation) -> Graph:
    """The partial order of the steps that apply, and after them whatever fails."""
    problem, failure, redundant = explanation.problem, explanation.failure, set(explanation.redundant)
    supplied = {(column, row): conditions for row, column, conditions in cells(explanation.links)}
    nodes = [
        Node(show(problem, step), "redundant" if number in redundant else "step", number)
        for number, step in enumerate(explanation.steps[: len(explanation.changes)], 1)
    ]
    edges = []
    for pair in explanation.order:
        kind = "link" if pair in supplied else "protection"
        edges.append(Edge(pair[0] - 1, pair[1] - 1, shown(problem, supplied.get(pair, ())), kind))
    if failure is not None:
        destroyed = defaultdict(list)
        for condition, destroyer in failure.unmet if nodes else ():
            destroyed[destroyer or len(nodes), "destruction" if destroyer else "protection"].append(condition)
        for (step, kind), conditions in destroyed.items():
            label = f"destroys {shown(problem, conditions)}" if kind == "destruction" else ""
            edges += [Edge(step - 1, len(nodes), label, kind)] * bool(step)
        label = show(problem, explanation.steps[failure.step - 1]) if failure.step else "goal"
        nodes.append(Node(label, "failing", failure.step or len(explanation.steps) + 1))
    return Graph(nodes, edges)


class _Reasons:
    """From the goals down to the likeliest causes."""

    def __init__(self, explanation: Explanation) -> None:
        self.explanation = explanation
        self.places: dict[object, int] = {}
        self.nodes: list[Node] = []
        self.edges: dict[Edge, None] = {}

    def graph(self) -> Graph:
        causes = [each for each in self.explanation.causes if each.predicate and not each.alternative]
        for number, cause in enumerate(causes, 1):
            self._chain(cause)
            if cause.used_by is not None:
                self._edge(cause.used_by, cause.condition, "ends", "destruction")
            if cause.needed_by is not None and not cause.chain:
                self._edge(cause.needed_by, cause.condition, "needs")
            place = self._node(cause.condition)
            self.nodes[place] = self.nodes[place]._replace(kind="cause", note=f"{number} · {VERDICTS[cause.kind]}")
        return Graph(self.nodes, list(self.edges))

    def _chain(self, cause: Cause) -> None:
        for position, reason in enumerate(abridged(cause.chain)):
            if isinstance(reason, int):
                first, last = cause.chain[position].condition, cause.chain[position + reason].condition
                self._edge(first, last, f"through {reason - 1:,} more", "protection")
                continue
            if reason.step is not None:
                self._edge(reason.condition, reason.step, "comes from")
            for lacked in reason.lacks:
                self._edge(reason.step or reason.condition, lacked, "needs")

    def _node(self, thing: Formula | Step) -> int:
        explanation = self.explanation
        goal = thing in explanation.unreachable_goals or thing in explanation.conflicting_goals
        kind = "step" if isinstance(thing, Step) else "goal" if goal else "condition"
        if (kind, thing) not in self.places:
            self.places[kind, thing] = len(self.nodes)
            self.nodes.append(Node(show(explanation.problem, thing), kind, note="goal" * (kind == "goal")))
        return self.places[kind, thing]

    def _edge(self, source: Formula | Step, target: Formula | Step, label: str, kind: str = "link") -> None:
        self.edges[Edge(self._node(source), self._node(target), label, kind)] = None
