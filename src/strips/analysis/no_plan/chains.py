"""An excuse told as causes, each with the chain that leads to it from a goal."""

from strips.analysis.explanation import Cause, Kind, Reason
from strips.analysis.literals import Literal, as_formula
from strips.analysis.no_plan.blockage import Blockage, Option, fitting


def cause_of(blockage: Blockage, excuse: list[Literal], root: Literal) -> Cause:
    path = _path(blockage, excuse, root)
    options = blockage.options[root]
    circle = blockage.way_back(root)
    last = circle or (options[0] if options else None)
    chain = tuple(_reason(blockage, literal, option) for literal, option in [*path, (root, last)])
    kind: Kind = "circular" if circle else "blocked" if options else "missing"
    return Cause(kind, as_formula(root), root[0].predicate, needed_by=path[-1][1].step if path else None, chain=chain)


def _path(blockage: Blockage, excuse: list[Literal], root: Literal) -> list[tuple[Literal, Option]]:
    """The shortest way from a goal to the root, along the options that the excuse opens."""
    opened = blockage.closure(excuse)
    came_from: dict[Literal, tuple[Literal, Option] | None] = dict.fromkeys(blockage.goals)
    queue = list(came_from)
    for literal in queue:
        if option := opened[literal]:
            fresh = [lacked for lacked in option.lacks if lacked not in came_from]
            came_from.update(dict.fromkeys(fresh, (literal, option)))
            queue += fresh
    path = []
    while link := came_from[root]:
        path.append(link)
        root = link[0]
    return path[::-1]


def _reason(blockage: Blockage, literal: Literal, option: Option | None) -> Reason:
    names = dict.fromkeys(each.action.name for each, _ in fitting(blockage.problem, literal) if each.action)
    step, lacks = option or (None, ())
    return Reason(as_formula(literal), tuple(names), step, tuple(map(as_formula, lacks)))
