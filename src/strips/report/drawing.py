"""The boxes and arrows of a graph, in pixels. Nobody reads thousands at once, so a long plan is drawn in bands."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from strips.report.graphs import Edge, Graph, Node
from strips.report.layout import Link, Size, Slot, lay_out

BAND = 100  # nodes
MOST_LABELLED = 40  # edges; with more, their labels are left to tooltips
LETTER, SMALL_LETTER, LINE, SMALL_LINE = 7.6, 6.7, 16, 14  # pixels, of the monospace fonts in the style sheet
LETTERS_IN_LINE, MOST_LINES = 28, 4
PADDING, MARGIN, HEAD = 11, 10, 7


class Box(NamedTuple):
    node: Node
    lines: list[str]
    x: int
    y: int
    width: int
    height: int


class Arrow(NamedTuple):
    edge: Edge
    path: str
    head: str
    lines: list[str]
    label_at: tuple[int, int]


class Drawing(NamedTuple):
    boxes: list[Box]
    arrows: list[Arrow]
    view: tuple[int, int, int, int]


def drawings(graph: Graph, stages: Sequence[Sequence[int]]) -> Iterator[Drawing]:
    """One for each band. `stages` has the numbers of the steps, and is empty if the graph is not a plan's."""
    bands: list[list[int]] = [[]]
    for stage in stages:
        if bands[-1] and len(bands[-1]) + len(stage) > BAND:
            bands.append([])
        for number in stage:
            if len(bands[-1]) == BAND:
                bands.append([])
            bands[-1].append(number - 1)
    bands[-1] += range(sum(map(len, bands)), len(graph.nodes))
    band_of = {place: band for band, places in enumerate(bands) for place in places}
    inner: list[list[Edge]] = [[] for _ in bands]
    for edge in graph.edges:
        if band_of[edge.source] == band_of[edge.target] and edge.source != edge.target:
            inner[band_of[edge.source]].append(edge)
    for places, edges in zip(bands, inner, strict=True):
        if places:
            yield _draw({place: graph.nodes[place] for place in places}, edges, len(graph.edges) <= MOST_LABELLED)


def _draw(nodes: dict[int, Node], edges: list[Edge], labelled: bool) -> Drawing:
    texts = {place: _lines(node.label) for place, node in nodes.items()}
    labels = [_lines(edge.label) if labelled else [] for edge in edges]
    links = [
        Link(min(edge[:2]), max(edge[:2]), (SMALL_LETTER * _longest(lines), SMALL_LINE * len(lines)))
        for edge, lines in zip(edges, labels, strict=True)
    ]
    slots, routes = lay_out({place: _size(node, texts[place]) for place, node in nodes.items()}, links, labelled)
    boxes = [
        Box(nodes[place], texts[place], *map(round, (slot.x - slot.width / 2, slot.top, slot.width, slot.height)))
        for place, slot in slots.items()
    ]
    everything = {*slots.values(), *(slot for route in routes for slot in route)}
    right, bottom = max(slot.x + slot.width / 2 for slot in everything), max(slot.bottom for slot in everything)
    view = -MARGIN, -MARGIN, round(right) + 2 * MARGIN, round(bottom) + 2 * MARGIN
    return Drawing(boxes, list(map(_arrow, edges, labels, routes)), view)


def _lines(text: str) -> list[str]:
    return wrap(text, LETTERS_IN_LINE, break_on_hyphens=False, max_lines=MOST_LINES, placeholder=" …")


def _longest(lines: list[str]) -> int:
    return max(map(cell_len, lines), default=0)


def _size(node: Node, lines: list[str]) -> Size:
    number = SMALL_LETTER * len(str(node.number)) + 8 if node.number else 0
    width = max(LETTER * _longest(lines) + number, SMALL_LETTER * len(node.note))
    return width + 2 * PADDING, LINE * (len(lines) + bool(node.note)) + 14


def _arrow(edge: Edge, lines: list[str], route: list[Slot]) -> Arrow:
    """It runs straight through each layer, and curves between them."""
    upper, *between, lower = route
    start, end = (_port(upper, route[1]), upper.top + upper.height), (_port(lower, route[-2]), lower.top)
    runs = [
        (start[0], start[1], upper.bottom),
        *((s.x, s.top, s.bottom) for s in between),
        (end[0], end[1] - 5, end[1]),
    ]
    path, y = f"M{start[0]:.0f} {start[1]:.0f}V{upper.bottom:.0f}", upper.bottom
    for (before, _, _), (x, top, bottom) in pairwise(runs):
        middle = (y + top) / 2
        curve = f"C{before:.0f} {middle:.0f} {x:.0f} {middle:.0f} {x:.0f} {top:.0f}" * (round(x) != round(before))
        path, y = f"{path}{curve}V{bottom:.0f}", bottom
    (x, y), back = (end, -HEAD) if edge.source < edge.target else (start, HEAD)
    label = route[-2]
    head = f"M{x:.0f} {y:.0f}l-3.5 {back}h7z"
    return Arrow(edge, path, head, lines, (round(label.x), round((label.top + label.bottom) / 2)))


def _port(box: Slot, towards: Slot) -> float:
    """Where a link meets a box: on the side that it comes from."""
    shift = towards.x - box.x
    return box.x + (box.width / 2 - PADDING) * shift / (abs(shift) + box.width / 2)
