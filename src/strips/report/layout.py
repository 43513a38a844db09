"""A layered drawing of a graph (Sugiyama, Tagawa and Toda, "Methods for visual understanding of hierarchical
system structures", 1981). A fixed number of sweeps keeps the time near linear in the slots and the edges.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

Size = tuple[float, float]

SWEEPS = 8
GAP, PART_GAP = 16, 28  # pixels between the slots of a layer, and between unconnected parts
WIDEST_SHELF = 900


class Link(NamedTuple):
    upper: int  # the lower number, so that links form no cycle
    lower: int
    label: Size = (0, 0)


class Slot:
    """The room for a node, or for a link on its way through a layer. `x` is its middle."""

    def __init__(self, size: Size, layer: int) -> None:
        self.width, self.height = size
        self.layer = layer
        self.x = self.top = self.bottom = 0.0
        self.above: dict[Slot, None] = {}
        self.below: dict[Slot, None] = {}


def lay_out(
    sizes: Mapping[int, Size], links: Sequence[Link], labelled: bool
) -> tuple[dict[int, Slot], list[list[Slot]]]:
    """A slot for each node, and for each link the slots from its upper end to its lower.

    If `labelled`, the last slot but one is the label's. If not, the links that leave a node share their slots.
    """
    layers = dict.fromkeys(sizes, 0)
    for link in sorted(links):
        layers[link.lower] = max(layers[link.lower], layers[link.upper] + 1 + labelled)
    nodes = {node: Slot(size, layers[node]) for node, size in sizes.items()}
    passing: dict[Hashable, Slot] = {}
    routes = []
    for number, (upper, lower, label) in enumerate(links):
        route = [nodes[upper]]
        for layer in range(layers[upper] + 1, layers[lower]):
            key = number if labelled else upper, layer
            if key not in passing:
                passing[key] = Slot(label if layer + 1 == layers[lower] else (0, 0), layer)
            route.append(passing[key])
        routes.append([*route, nodes[lower]])
        for first, second in pairwise(routes[-1]):
            first.below[second] = second.above[first] = None
    _shelve(list(_parts(nodes)), 17 if labelled else 30)
    return nodes, routes


def _parts(nodes: Mapping[int, Slot]) -> Iterator[list[list[Slot]]]:
    """The layers of each connected part. Depth-first order puts related slots side by side."""
    seen = set()
    for start in nodes.values():
        layers: dict[int, list[Slot]] = {}
        stack = [start]
        while stack:
            if (slot := stack.pop()) not in seen:
                seen.add(slot)
                layers.setdefault(slot.layer, []).append(slot)
                stack += reversed([*slot.below, *slot.above])
        if layers:
            yield [layers[layer] for layer in sorted(layers)]


def _shelve(parts: list[list[list[Slot]]], least_gap: int) -> None:
    """Parts stand side by side, and go on below when the row is full."""
    left = top = bottom = 0.0
    for layers in parts:
        _arrange(layers)
        low = min(layer[0].x - layer[0].width / 2 for layer in layers)
        width = max(layer[-1].x + layer[-1].width / 2 for layer in layers) - low
        if left and left + width > WIDEST_SHELF:
            left, top = 0, bottom + PART_GAP
        y = top
        for layer in layers:
            y += _gap_above(layer, least_gap)
            height = max(slot.height for slot in layer)
            for slot in layer:
                slot.x, slot.top, slot.bottom = slot.x - low + left, y, y + height
            y += height
        left, bottom = left + width + PART_GAP, max(bottom, y)


def _gap_above(layer: list[Slot], least: int) -> float:
    """Links that go far sideways need more height to be told apart."""
    shifts = [abs(slot.x - other.x) for slot in layer for other in slot.above]
    return least + min(max(shifts) / 16, 120) if shifts else 0


def _arrange(layers: list[list[Slot]]) -> None:
    """Down and up by turns, each slot moves towards the mean of its neighbours in the layer before."""
    for layer in layers:
        _pack(layer, dict.fromkeys(layer, 0))
    for sweep in range(SWEEPS + 1):
        for layer in layers[::-1] if sweep % 2 else layers:
            wishes = {}
            for slot in layer:
                near = (slot.below if sweep % 2 else slot.above) or slot.below or slot.above or [slot]
                wishes[slot] = fmean([other.x for other in near])
            layer.sort(key=wishes.__getitem__)
            _pack(layer, wishes)


def _pack(layer: list[Slot], wishes: Mapping[Slot, float]) -> None:
    """The places nearest to the wishes that keep the order and the gaps, by pooling adjacent violators."""
    pools: list[tuple[float, int]] = []  # of slots that touch: the sum of the shifts that they wish for, and how many
    offset = 0.0
    for slot in layer:
        slot.x = offset + slot.width / 2
        offset += slot.width + GAP
        total, count = wishes[slot] - slot.x, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            more, others = pools.pop()
            total, count = total + more, count + others
        pools.append((total, count))
    for slot, shift in zip(layer, [total / count for total, count in pools for _ in range(count)], strict=True):
        slot.x += shift
