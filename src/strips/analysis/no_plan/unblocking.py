"""Root causes of goals that are unreachable even without deletes, and initial facts that are shown to mend them."""

from collections.abc import Sequence
from itertools import islice

from strips.analysis.explanation import Cause, CauseKind, Reason, Unblocking
from strips.analysis.literals import Literal, as_formula
from strips.analysis.no_plan.blockage import Blockage, Option
from strips.analysis.no_plan.closest import Closest
from strips.analysis.no_plan.inquiry import Inquiry
from strips.analysis.no_plan.subsets import first_of_each
from strips.analysis.relaxation import RelaxedWorld, providing_actions
from strips.model.features import only_derived
from strips.model.formulas import EQUALS, And, Formula
from strips.model.problem import Problem

SAMPLES = 8, 32, 128  # goals that fail together mostly fail for one reason, so a few are traced at a time
MOST_EXCUSES = 7
MOST_RIVALS = 3


class Roots:
    def __init__(self, relaxation: RelaxedWorld, blocked: Sequence[Formula]) -> None:
        """Traces goals until the likeliest excuse, `facts`, covers them all, or there are too many."""
        self.problem = relaxation.problem
        self.blocked = tuple(blocked)
        self.facts: list[Literal] = []
        self.causes: list[Cause] = []
        self.rivals: list[Cause] = []
        self.blockage: Blockage | None = None  # of the first goals
        for sample in SAMPLES:
            if not blocked:
                break
            more = self._trace(Closest(relaxation), blocked[:sample])
            self.facts += more
            if more and len(blocked) > sample:
                relaxation = RelaxedWorld(_amended(self.problem, self.facts), relaxation.budget)
            blocked = [goal for goal in blocked[sample:] if not relaxation.allows(goal)]

    def ranked(self) -> list[Cause]:
        return self.causes + [cause._replace(alternative=True) for cause in self.rivals]

    def unblock(self, inquiry: Inquiry, goals: Sequence[Formula]) -> Unblocking | None:
        """The likeliest excuse, if with it the planner reaches all goals, or failing that, the blocked ones."""
        derived = only_derived(self.problem)
        if not self.facts or any(atom.predicate in derived for atom, _ in self.facts):
            return None
        found = self._check(inquiry, tuple(goals))
        return found or (self._check(inquiry, self.blocked) if len(goals) > len(self.blocked) else None)

    def _trace(self, closest: Closest, goals: Sequence[Formula]) -> list[Literal]:
        lacking = {goal: closest.lacks(goal, {}) for goal in goals}
        self.causes += [Cause("missing", goal, EQUALS) for goal, lacks in lacking.items() if lacks is None]
        blockage = Blockage(closest, list(dict.fromkeys(each for lacks in lacking.values() for each in lacks or ())))
        self.blockage = self.blockage or blockage
        excuses = list(islice(blockage.excuses(), MOST_EXCUSES))
        if not excuses:
            self.causes += [_cause_of(blockage, list(blockage.goals), goal) for goal in blockage.goals]
            return []
        roots = first_of_each(excuses[0], lambda literal: literal[0].predicate)
        self.causes += [_cause_of(blockage, excuses[0], root) for root in roots]
        if not self.facts:
            excuses[1:] = sorted(excuses[1:], key=lambda excuse: max(map(closest.implausibility.of, excuse)))
            self.rivals += [_cause_of(blockage, excuse, excuse[0]) for excuse in excuses[1:][:MOST_RIVALS]]
        return excuses[0]

    def _check(self, inquiry: Inquiry, goals: tuple[Formula, ...]) -> Unblocking | None:
        plan = inquiry.plan_for(_amended(inquiry.problem, self.facts).replace(goal=And(goals)))
        return None if plan is None else Unblocking(tuple(map(as_formula, self.facts)), goals, plan)


def _amended(problem: Problem, facts: Sequence[Literal]) -> Problem:
    truths = dict.fromkeys(problem.init, True) | dict(facts)
    return problem.replace(init=tuple([atom for atom, truth in truths.items() if truth]), origin=problem.origin)


def _cause_of(blockage: Blockage, excuse: list[Literal], root: Literal) -> Cause:
    path = _path(blockage, excuse, root)
    options = blockage.options[root]
    circle = blockage.way_back(root)
    last = circle or (options[0] if options else None)
    chain = tuple(_reason(blockage, literal, option) for literal, option in [*path, (root, last)])
    kind: CauseKind = "circular" if circle else "blocked" if options else "missing"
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
    step, lacks = option or (None, ())
    return Reason(
        as_formula(literal), providing_actions(blockage.problem, literal), step, tuple(map(as_formula, lacks))
    )
