"""A domain's axioms as rules for semi-naive evaluation (Bancilhon and Ramakrishnan, 1986).

Predicates that depend on one another form a group and are derived together. Stratification makes
every such dependency positive, so a group only grows: each rule runs once in full, and after that
only as far as a new atom takes part in it.

Deriving on demand recurses once for each group on the way down, so the groups that stand on many
levels of others are all derived from the bottom up instead.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping

from strips.limits import Limits
from strips.model.compiler import Alternatives, Check, Compiler, Part
from strips.model.problem import Axiom
from strips.model.program import SCAN, CompiledAxiom, Slots

MOST_LEVELS_ON_DEMAND = 12


class Definition:
    """One axiom in normal form."""

    def __init__(self, axiom: Axiom, limits: Limits) -> None:
        limits.keep()
        compiler = Compiler(limits)
        scope = compiler.declare(axiom.parameters)
        self.variables = tuple(scope.values())
        self.predicate = axiom.head.predicate
        self.head = compiler.slots(axiom.head.args, scope)
        self.body = compiler.conjuncts(axiom.body, scope)
        self.reads = [literal.predicate for literal in _literals(self.body)]
        self.frame, self.types = compiler.frame, compiler.types

    def rule(self, limits: Limits, given: Slots, parts: list[Part], variables: Slots = ()) -> CompiledAxiom:
        """The rule that derives heads from `parts`, once a row has filled the given slots."""
        compiler = Compiler(limits)
        compiler.types = self.types
        trigger = compiler.binder(SCAN, given, set(compiler.types))
        query = compiler.query(parts, {*self.variables, *variables} - {*given}, self.head)
        return CompiledAxiom(self.predicate, trigger, query, self.frame)


class AxiomGroup:
    def __init__(self, predicates: list[str], definitions: list[Definition], tall: bool, limits: Limits) -> None:
        self.predicates = predicates
        self.rules = [definition.rule(limits, (), definition.body) for definition in definitions]
        self.triggered: dict[str, list[CompiledAxiom]] = {name: [] for name in limits.watch(predicates)}
        for definition in definitions:
            for literal, rest, variables in _uses(definition.body, self.triggered):
                self.triggered[literal.predicate].append(definition.rule(limits, literal.slots, rest, variables))
        # Without recursion, one atom can be proved from its head down, with no need for all the others.
        recursive = any(self.triggered.values())
        self.proofs = None if recursive or tall else [each.rule(limits, each.head, each.body) for each in definitions]


class Derivations:
    def __init__(self, axioms: tuple[Axiom, ...], limits: Limits) -> None:
        self.definitions: dict[str, list[Definition]] = {}
        self.readers: dict[str, dict[str, None]] = {}  # for each predicate, the heads of the axioms that mention it
        for axiom in axioms:
            definition = Definition(axiom, limits)
            self.definitions.setdefault(definition.predicate, []).append(definition)
            for name in definition.reads:
                self.readers.setdefault(name, {})[definition.predicate] = None
        self.components = components_of({name: self.readers.get(name, ()) for name in self.definitions}, limits)
        self.groups: dict[str, AxiomGroup] = {}
        levels: dict[str, int] = {}
        for predicate in limits.watch(reversed(self.components)):
            if predicate not in levels:
                members = self.components[predicate]
                below = [
                    levels.get(name, 0) for own in members for each in self.definitions[own] for name in each.reads
                ]
                levels.update(dict.fromkeys(members, max(below, default=0) + 1))
        self.tall = {name: None for name, level in levels.items() if level > MOST_LEVELS_ON_DEMAND}  # the lowest first

    def group(self, predicate: str, limits: Limits) -> AxiomGroup:
        if predicate not in self.groups:
            members = self.components[predicate]
            definitions = [definition for name in members for definition in self.definitions[name]]
            group = AxiomGroup(members, definitions, predicate in self.tall, limits)
            self.groups.update(dict.fromkeys(members, group))
        return self.groups[predicate]


def _literals(parts: list[Part]) -> Iterator[Check]:
    for part in parts:
        if isinstance(part, Alternatives):
            for branch in part.branches:
                yield from _literals(branch)
        else:
            yield part


def _uses(parts: list[Part], group: Container[str]) -> Iterator[tuple[Check, list[Part], Slots]]:
    """Each literal of the group, what else a proof through it needs, and the variables opened on the way to it."""
    for i, part in enumerate(parts):
        if isinstance(part, Alternatives) and part.positive:
            for branch in part.branches:
                for literal, rest, variables in _uses(branch, group):
                    yield literal, rest + parts[:i] + parts[i + 1 :], variables + part.variables
        elif isinstance(part, Alternatives):  # one more atom proves no `forall`, so all of it is tested again
            yield from ((literal, parts, ()) for literal in _literals([part]) if literal.predicate in group)
        elif part.predicate in group:
            yield part, parts[:i] + parts[i + 1 :], ()


def components_of(edges: Mapping[str, Iterable[str]], limits: Limits) -> dict[str, list[str]]:
    """Each node's strongly connected component, by the path-based algorithm (Gabow, 2000) without recursion.

    A component comes after all those that it leads to. Edges to anything but a node are left out.
    """
    components: dict[str, list[str]] = {}
    depths: dict[str, int] = {}
    stack: list[str] = []
    starts: list[int] = []
    path: list[tuple[str, Iterator[str]]] = [("", iter(edges))]
    while path:
        node, successors = path[-1]
        successor = next(successors, None)
        if successor is None:
            path.pop()
            if path and starts[-1] == depths[node]:
                members = stack[starts.pop() :]
                del stack[depths[node] :]
                components.update(dict.fromkeys(members, members))
        elif successor not in depths:
            limits.keep()
            depths[successor] = len(stack)
            starts.append(len(stack))
            stack.append(successor)
            path.append((successor, filter(edges.__contains__, edges[successor])))
        elif successor not in components:
            while starts[-1] > depths[successor]:
                starts.pop()
    return components
