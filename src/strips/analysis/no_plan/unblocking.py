"""Root causes of goals that are unreachable even without deletes, and initial facts that are shown to mend them."""

from collections.abc import Sequence
from itertools import islice

from strips.analysis.explanation import Cause, Unblocking
from strips.analysis.literals import Literal, as_formula
from strips.analysis.no_plan.blockage import Blockage
from strips.analysis.no_plan.chains import cause_of
from strips.analysis.no_plan.closest import Closest
from strips.analysis.no_plan.inquiry import Inquiry
from strips.analysis.relaxation import Relaxation
from strips.model.features import only_derived
from strips.model.formulas import EQUALS, And, Formula
from strips.model.problem import Problem

SAMPLES = 8, 32, 128  # goals that fail together mostly fail for one reason, so a few are traced at a time
MOST_EXCUSES = 7
MOST_RIVALS = 3


class Roots:
    def __init__(self, relaxation: Relaxation, blocked: Sequence[Formula]) -> None:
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
                relaxation = Relaxation(_amended(self.problem, self.facts), relaxation.budget)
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
            self.causes += [cause_of(blockage, list(blockage.goals), goal) for goal in blockage.goals]
            return []
        self.causes += [cause_of(blockage, excuses[0], root) for root in _one_of_each_predicate(excuses[0])]
        if not self.facts:
            excuses[1:] = sorted(excuses[1:], key=lambda excuse: max(map(closest.implausibility.of, excuse)))
            self.rivals += [cause_of(blockage, excuse, excuse[0]) for excuse in excuses[1:][:MOST_RIVALS]]
        return excuses[0]

    def _check(self, inquiry: Inquiry, goals: tuple[Formula, ...]) -> Unblocking | None:
        plan = inquiry.plan_for(_amended(inquiry.problem, self.facts).replace(goal=And(goals)))
        return None if plan is None else Unblocking(tuple(map(as_formula, self.facts)), goals, plan)


def one_for_each_predicate(causes: Sequence[Cause]) -> list[Cause]:
    first: dict[str, Cause] = {}
    for cause in causes:
        first.setdefault(cause.predicate, cause)
    return list(first.values())


def _amended(problem: Problem, facts: Sequence[Literal]) -> Problem:
    truths = dict.fromkeys(problem.init, True) | dict(facts)
    return problem.replace(init=tuple([atom for atom, truth in truths.items() if truth]), origin=problem.origin)


def _one_of_each_predicate(excuse: list[Literal]) -> list[Literal]:
    return list({literal[0].predicate: literal for literal in reversed(excuse)}.values())[::-1]
