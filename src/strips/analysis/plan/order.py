"""A partial order of which every linearisation is valid (Kambhampati and Kedar, "A unified framework
for explanation-based generalization of partially ordered and partially instantiated plans", 1994).

A step follows the producer of each literal that it needs, and whatever would destroy that literal
stays before the producer or after the step. Steps that use one value keep their order, unless both
only read it or both only increase or decrease it. Steps count from 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from strips.analysis.footprints import Footprint
from strips.analysis.literals import Literal
from strips.limits.budget import Budget
from strips.model.formulas import Atom
from strips.model.interference import SET

ORDERING_WORK = 100


class _History:
    """The latest run of steps that needed one literal, and the latest run that destroyed it.

    Earlier runs can be forgotten: they alternate, so they are ordered before these by transitivity.
    """

    __slots__ = ("consumers", "destroyed", "destroyers")

    def __init__(self) -> None:
        self.consumers: list[int] = []
        self.destroyers: list[int] = []
        self.destroyed = False  # which of the two runs is the later


def partial_order(footprints: Sequence[Footprint], budget: Budget) -> list[tuple[int, int]]:
    """Pairs (before, after), none of which follows from the others. The last footprint is the goal's."""
    return _reduced(_predecessors(footprints, budget)[:-1], budget)


def stages(order: Iterable[tuple[int, int]], count: int) -> list[tuple[int, ...]]:
    """The steps, each in the earliest stage that the order allows. Those of one stage are independent."""
    depth = [0] * (count + 1)
    for before, after in order:  # by rising `after`
        depth[after] = max(depth[after], depth[before] + 1)
    grouped = defaultdict(list)
    for step in range(1, count + 1):
        grouped[depth[step]].append(step)
    return [tuple(grouped[stage]) for stage in range(len(grouped))]


def _predecessors(footprints: Sequence[Footprint], budget: Budget) -> list[set[int]]:
    earlier: list[set[int]] = [set() for _ in range(len(footprints) + 1)]
    histories: dict[Literal, _History] = defaultdict(_History)
    producers: dict[Atom, int] = {}
    runs: dict[object, tuple[int, list[int], list[int]]] = {}  # for a value: a mode, the steps in it, and those before

    def put_after(step: int, others: list[int]) -> None:
        budget.spend(ORDERING_WORK * len(others))
        budget.limits.keep(len(others))
        earlier[step].update(others)

    for step, (needs, gives, numbers) in enumerate(footprints, 1):
        budget.spend(ORDERING_WORK * (5 + len(needs) + len(gives)))
        for literal in needs:
            history, producer = histories[literal], producers.get(literal[0], 0)
            if history.destroyed:
                history.consumers, history.destroyed = [], False
            if history.destroyers and (not history.consumers or history.consumers[-1] <= producer):
                put_after(producer, history.destroyers)
            history.consumers.append(step)
            earlier[step].add(producer)
        for atom, truth in gives.items():
            history = histories[atom, not truth]
            if not history.destroyed:
                history.destroyers, history.destroyed = [], True
            history.destroyers.append(step)
            if history.consumers:
                put_after(step, history.consumers)
            producers[atom] = step
        for key, mode in numbers.accesses:
            latest, run, before = runs.get(key, (SET, [], []))
            if mode != latest or mode == SET:
                run, before = [], run
            run.append(step)
            runs[key] = mode, run, before
            put_after(step, before)
        earlier[step] -= {0, step}
    return earlier


def _reduced(earlier: list[set[int]], budget: Budget) -> list[tuple[int, int]]:
    """The transitive reduction. A step's ancestors are the bits of a number, kept while some later step needs them."""
    last_use = {before: step for step, befores in enumerate(budget.limits.watch(earlier)) for before in befores}
    ancestors: dict[int, int] = {}
    order: list[tuple[int, int]] = []
    for step, befores in enumerate(earlier):
        budget.spend((ORDERING_WORK + step // 64) * (1 + len(befores)))
        implied, direct = 0, []
        for before in sorted(befores, reverse=True):
            if not implied >> before & 1:
                direct.append((before, step))
                implied |= ancestors[before]
            if last_use[before] == step:
                del ancestors[before]
        if step in last_use:
            ancestors[step] = implied | 1 << step
        order += reversed(direct)
    return order
