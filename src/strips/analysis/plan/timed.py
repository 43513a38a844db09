"""A timed plan: what supplies each step, and by the critical path method, how late each step could start."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from heapq import heappop, heappush

from strips.analysis.explanation import CausalLink, Change, Explanation, Failure, Unmet, interval
from strips.analysis.footprints import binding_of
from strips.analysis.literals import as_formula, literal_of
from strips.analysis.plan.support import Support
from strips.analysis.plan.values import Courses
from strips.limits import Status
from strips.limits.budget import Budget
from strips.model.durative import START
from strips.model.expressions import Number, exact
from strips.model.formulas import Atom, Formula
from strips.model.interference import Access, Key
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.program import Transition
from strips.model.timeline import Timeline
from strips.model.trouble import Trouble
from strips.model.validation import Validation, validate
from strips.model.walking import terms_read
from strips.model.world import World
from strips.temporal.order import precedences
from strips.temporal.schedule import schedule

Precedence = tuple[int, int, "Number"]  # the second step starts at least that long after the first; from 0

WAIT_WORK = 2000


def explain_timed(problem: Problem, steps: tuple[Step, ...], verdict: Validation, budget: Budget) -> Explanation:
    """Valid steps that have no times are scheduled first."""
    if verdict and steps and steps[0].start is None:
        steps = schedule(problem, steps).steps
        verdict = validate(problem, steps, budget)
    run = _Observed(World(problem, budget=budget), steps)
    with suppress(Trouble):  # the verdict has it
        run.run()
    if verdict.cost is None:
        unmet = tuple([Unmet(condition, run.destroyer(condition)) for condition in verdict.unmet])
        failure = Failure(None if verdict.index is None else verdict.index + 1, unmet, verdict.reason)
        return Explanation(problem, None, steps, links=tuple(run.links), values=run.courses.series(), failure=failure)
    run.link(problem.goal, {}, len(steps))
    waits = precedences(problem, steps, None, budget)
    return Explanation(
        problem,
        Status.SOLVED,
        steps,
        Plan(steps, verdict.cost, False, verdict.makespan),
        links=tuple(sorted(run.links, key=lambda link: link.consumer)),
        changes=tuple([Change(*map(tuple, run.changes[position])) for position in range(len(steps))]),
        order=tuple(sorted({(first + 1, second + 1) for first, second, _ in waits})),
        values=run.courses.series(),
        slack=(slack := _slack(steps, waits, budget)),
        critical_path=_critical_path(steps, waits, slack),
    )


class _Observed(Timeline):
    def __init__(self, world: World, steps: Sequence[Step]) -> None:
        super().__init__(world, steps, True, None, [])
        self.support = Support(world)
        self.courses = Courses(world.problem)
        self.links: dict[CausalLink, None] = {}
        self.changes: dict[int, tuple[list[Atom], list[Atom]]] = defaultdict(lambda: ([], []))
        self.writers: dict[Atom, int] = {}
        self.changers: dict[Atom, tuple[Number, int]] = {}  # of each value: when it last changed, and by which step
        self.linked: set[int] = set()  # the steps whose over-all condition has its links

    def happen(
        self, transition: Transition, accesses: list[Access], position: int, phase: str, held: list[Key]
    ) -> None:
        action, step = transition.schema.action, self.steps[position]
        at_end = action.timing if phase != START else None
        self.link(at_end.at_end if at_end else action.precondition, binding_of(action, step), position)
        truths = {Atom(*edit): False for edit in transition.deleted} | {Atom(*edit): True for edit in transition.added}
        for atom, truth in truths.items():
            if self.world.holds(atom) != truth:
                self.changes[position][not truth].append(atom)
                self.writers[atom] = position + 1
        time = exact(interval(step)[bool(at_end)])
        self.changers.update(dict.fromkeys(transition.values or (), (time, position + 1)))
        self.courses.note(time, transition.values or {}, transition.overwritten)
        super().happen(transition, accesses, position, phase, held)

    def go_on(self, position: int) -> None:
        super().go_on(position)
        action = self.running[position][0].schema.action
        if position not in self.linked and action.timing:
            self.linked.add(position)
            self.link(action.timing.over_all, binding_of(action, self.steps[position]), position)

    def link(self, condition: Formula, binding: dict[str, str], position: int) -> None:
        for literal in self.support.stored(self.support.reasons(condition, binding, True)):
            self.links[CausalLink(self.writers.get(literal[0], 0), as_formula(literal), position + 1)] = None
        for comparison in self.support.comparisons():
            _, producer = max([self.changers.get(term, (0, 0)) for term in terms_read(comparison)], default=(0, 0))
            self.links[CausalLink(producer, comparison, position + 1)] = None
        self.world.budget.limits.keep()

    def destroyer(self, condition: Formula) -> int | None:
        literal = literal_of(condition)
        return self.writers.get(literal[0]) if literal else None


def _slack(steps: Sequence[Step], waits: Sequence[Precedence], budget: Budget) -> tuple[Number, ...]:
    """The least room on any way to the end: shortest paths (Dijkstra), since overlaps can make cycles."""
    ends = [interval(step)[1] for step in steps]
    makespan = max(ends, default=0)
    before = defaultdict(list)
    for first, second, lag in budget.limits.watch(waits):
        before[second].append((first, (steps[second].start or 0) - (steps[first].start or 0) - lag))
    slack: dict[int, Number] = {}
    queue = sorted([(makespan - end, position) for position, end in enumerate(ends)])
    while queue:
        budget.spend(WAIT_WORK)
        room, position = heappop(queue)
        if position not in slack:
            slack[position] = exact(room)
            for first, gap in before[position]:
                if first not in slack:
                    heappush(queue, (room + gap, first))
    return tuple([slack[position] for position in range(len(steps))])


def _critical_path(steps: Sequence[Step], waits: Sequence[Precedence], slack: Sequence[Number]) -> tuple[int, ...]:
    """Back from the step that ends last, each time to one that the step could not start earlier for."""
    binding = defaultdict(list)
    for first, second, lag in waits:
        if not slack[first] and (steps[first].start or 0) + lag >= (steps[second].start or 0):
            binding[second].append(first)
    path: dict[int, None] = {}
    options = list(range(len(steps)))
    while options:
        last = max(options, key=lambda position: interval(steps[position])[1])
        path[last] = None
        options = [first for first in binding[last] if first not in path]
    return tuple([position + 1 for position in reversed(path)])
