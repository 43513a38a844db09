"""What the picture of an explanation shows, before it is written as DOT or laid out as SVG."""

from collections import defaultdict
from typing import NamedTuple

from strips.analysis.explanation import Cause, Explanation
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
    supplied: dict[tuple[int, int], list[Formula]] = {}
    for producer, condition, consumer in explanation.links:
        supplied.setdefault((producer, consumer), []).append(condition)
    nodes = [
        Node(show(problem, step), "redundant" if number in redundant else "step", number)
        for number, step in enumerate(explanation.steps[: len(explanation.changes)], 1)
    ]
    edges = [
        Edge(
            pair[0] - 1,
            pair[1] - 1,
            shown(problem, supplied.get(pair, ())),
            "link" if pair in supplied else "protection",
        )
        for pair in explanation.order
    ]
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
        for number, cause in enumerate(
            [each for each in self.explanation.causes if each.predicate and not each.alternative], 1
        ):
            if cause.chain:
                self._chain(cause)
            else:
                self._use(cause)
            place = self._node(cause.condition)
            self.nodes[place] = self.nodes[place]._replace(kind="cause", note=f"{number} · {VERDICTS[cause.kind]}")
        return Graph(self.nodes, list(self.edges))

    def _chain(self, cause: Cause) -> None:
        for position, reason in enumerate(abridged(cause.chain)):
            if isinstance(reason, int):
                first, last = cause.chain[position].condition, cause.chain[position + reason].condition
                self._edge(self._node(first), self._node(last), f"through {reason - 1:,} more", "protection")
                continue
            above = self._node(reason.condition)
            if reason.step is not None:
                self._edge(above, self._node(reason.step), "comes from")
                above = self._node(reason.step)
            for lacked in reason.lacks:
                self._edge(above, self._node(lacked), "needs")

    def _use(self, cause: Cause) -> None:
        if cause.used_by is not None:
            self._edge(self._node(cause.used_by), self._node(cause.condition), "ends", "destruction")
        if cause.needed_by is not None:
            self._edge(self._node(cause.needed_by), self._node(cause.condition), "needs")

    def _node(self, thing: Formula | Step) -> int:
        explanation = self.explanation
        goal = thing in explanation.unreachable_goals or thing in explanation.conflicting_goals
        kind = "step" if isinstance(thing, Step) else "goal" if goal else "condition"
        return self._place((kind, thing), Node(show(explanation.problem, thing), kind, note="goal" * (kind == "goal")))

    def _place(self, key: object, node: Node) -> int:
        if key not in self.places:
            self.places[key] = len(self.nodes)
            self.nodes.append(node)
        return self.places[key]

    def _edge(self, source: int, target: int, label: str, kind: str = "link") -> None:
        self.edges[Edge(source, target, label, kind)] = None
