"""A partial order of which every linearisation is valid (Kambhampati and Kedar, "A unified framework
for explanation-based generalization of partially ordered and partially instantiated plans", 1994).

A step follows the producer of each literal that it needs, and whatever would destroy that literal
stays before the producer or after the step. Steps that use one value keep their order, unless both
only read it or both only increase or decrease it. Steps count from 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from strips.analysis.footprints import Footprint
from strips.limits.budget import Budget
from strips.model.formulas import Atom
from strips.model.interference import SET

ORDERING_WORK = 100


class _History:
    """The latest run of steps that needed one literal, and the latest run that destroyed it.

    Earlier runs can be forgotten: they alternate, so they are ordered before these by transitivity.
    """

    def __init__(self) -> None:
        self.consumers: list[int] = []
        self.destroyers: list[int] = []
        self.latest = 0  # consumer
        self.destroyed = False  # which of the two runs is the later


def partial_order(footprints: Sequence[Footprint], budget: Budget) -> list[tuple[int, int]]:
    """Pairs (before, after), none of which follows from the others. The last footprint is the goal's."""
    return _reduced(_predecessors(footprints, budget)[: len(footprints)], budget)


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
    needed = {literal for each in budget.limits.watch(footprints) for literal in each.needs}
    histories = {literal: _History() for literal in budget.limits.watch(needed)}
    producers: dict[Atom, int] = {}
    runs: dict[object, tuple[int, list[int], list[int]]] = {}  # for a value: a mode, the steps in it, and those before
    for step, (needs, gives, numbers) in enumerate(footprints, 1):
        budget.spend(ORDERING_WORK * (5 + len(needs) + len(gives)))
        for literal in needs:
            history, producer = histories[literal], producers.get(literal[0], 0)
            if history.destroyed:
                history.consumers, history.destroyed = [], False
            if history.destroyers and (not history.consumers or history.latest <= producer):
                _put_after(earlier[producer], history.destroyers, budget)
            history.consumers.append(step)
            history.latest = step
            earlier[step].add(producer)
        for atom, truth in gives.items():
            producers[atom] = step
            if (atom, not truth) not in needed:
                continue
            history = histories[atom, not truth]
            if not history.destroyed:
                history.destroyers, history.destroyed = [], True
            history.destroyers.append(step)
            if history.consumers:
                _put_after(earlier[step], history.consumers, budget)
        for key, mode in numbers.accesses:
            latest, run, before = runs.get(key, (SET, [], []))
            if mode != latest or mode == SET:
                run, before = [], run
            run.append(step)
            runs[key] = mode, run, before
            _put_after(earlier[step], before, budget)
        earlier[step] -= {0, step}
    return earlier


def _put_after(earlier: set[int], others: list[int], budget: Budget) -> None:
    budget.spend(ORDERING_WORK * len(others))
    budget.limits.keep(len(others))
    earlier.update(others)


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
