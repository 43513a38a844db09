"""Which value runs out, and how much of it would be enough.

For each function in turn, solve the problem as if comparisons of it always held. That plan fails in the real problem
where the value falls short. Moving the initial value by what is lacking, again and again, may make it work. If it
fails for other values too, as when all robots are low, a plan for plenty of the first takes its place.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import ceil, floor

from strips.analysis.explanation import Cause, CauseKind, Fix, Revaluation
from strips.analysis.no_plan.inquiry import Inquiry
from strips.analysis.relaxation import classical, waived
from strips.errors import InputError
from strips.model.expressions import DURATION, Arithmetic, Number, exact
from strips.model.features import changing_functions, is_durative
from strips.model.formulas import FALSE, Atom, Comparison, Formula
from strips.model.plan import Plan, Step
from strips.model.problem import Action, Assignment, Problem
from strips.model.replay import Replay, replay
from strips.model.validation import validate, verdict_of
from strips.model.walking import assignments_of, conditions_of, map_terms, terms_read
from strips.syntax.spelling import show
from strips.temporal.order import sequence
from strips.temporal.translation import whole_steps

MOST_FUNCTIONS, MOST_ROUNDS = 12, 200
PLENTY = 16  # times what the first plan lacked


def shortages(inquiry: Inquiry) -> Iterator[tuple[Cause, Fix | None]]:
    """For the functions that are enough alone, or if there is none, for all at once."""
    problem, found = inquiry.problem, set[Formula]()
    conditions = [problem.goal, *[each for action in problem.domain.actions for each in conditions_of(action)]]
    names = dict.fromkeys([term.predicate for condition in conditions for term in terms_read(condition)])
    names.pop(DURATION.predicate, None)
    for waive in [*[{name} for name in names][:MOST_FUNCTIONS], set(names)]:
        if len(waive) != 1 and (found or not waive):
            return
        plan = inquiry.plan_for(_without(problem, waive))
        steps = _in_sequence(_without(problem, waive), plan) if plan else ()
        if plan is not None and (short := _shortfall(inquiry, problem, steps)) and short[1] not in found:
            found.add(short[1])
            fixes = (_revalued(inquiry, steps, term) for term in _suspects(problem, short[1]))
            yield _cause(problem, steps, *short), next(filter(None, fixes), None)


def undefined_step(inquiry: Inquiry) -> Cause | None:
    """A step that a plan without numbers takes, though its cost, duration or effect has no value."""
    problem = inquiry.problem
    plan = inquiry.plan_for((whole_steps(problem) if is_durative(problem) else problem).memo(classical))
    try:
        verdict = validate(problem, plan or (), inquiry.budget, show=partial(show, problem))
    except InputError:
        return None
    if verdict.step is None or verdict.unmet:
        return None
    return Cause("missing", FALSE, "", verdict.reason, verdict.step)


def _without(problem: Problem, functions: set[str]) -> Problem:
    def free(formula: Formula) -> Formula:
        return waived(formula, lambda each, _: any(term.predicate in functions for term in terms_read(each)))

    def freed(action: Action) -> Action:
        timing = action.timing and action.timing.replace(
            over_all=free(action.timing.over_all), at_end=free(action.timing.at_end)
        )
        return action.replace(precondition=free(action.precondition), timing=timing)

    domain = problem.domain.replace(actions=tuple(map(freed, problem.domain.actions)))
    return problem.replace(domain=domain, goal=free(problem.goal), objective=None, origin=problem.origin)


def _in_sequence(problem: Problem, plan: Plan) -> tuple[Step, ...]:
    """Without times, since durations may change with the values."""
    order = sequence(problem, plan) if is_durative(problem) else None
    return tuple([Step(*plan[position]) for position in order or range(len(plan))])


def _shortfall(inquiry: Inquiry, problem: Problem, steps: tuple[Step, ...]) -> tuple[Replay, Formula] | None:
    try:
        ended = replay(problem, steps, inquiry.budget, True, None, None)
    except InputError:  # a cost has come out negative, in a state that the user's model may never reach
        return None
    return next(((ended, each) for each in verdict_of(ended, steps).unmet if terms_read(each)), None)


def _suspects(problem: Problem, condition: Formula) -> list[Atom]:
    """Those that change come first."""
    ground = [term for term in terms_read(condition) if not any(arg.startswith("?") for arg in term.args)]
    return sorted(dict.fromkeys(ground), key=lambda term: term.predicate not in changing_functions(problem.domain))


def _cause(problem: Problem, steps: tuple[Step, ...], ended: Replay, condition: Formula) -> Cause:
    values = tuple([(term, ended.world.value(term)) for term in _suspects(problem, condition)])
    moved = [term for term, value in values if value != problem.values.get(term)]
    name = (moved or terms_read(condition))[0].predicate
    assignments = [(action.name, each) for action in problem.domain.actions for each in assignments_of(action)]
    changers = [action for action, each in assignments if each.target.predicate == name and _helps(each, condition)]
    needer = None if ended.position is None else steps[ended.position]
    kind: CauseKind = "used_up" if moved and needer else "missing"
    return Cause(kind, condition, name, needed_by=needer, restorers=tuple(dict.fromkeys(changers)), values=values)


def _helps(assignment: Assignment, condition: Formula) -> bool:
    """All but an increase or decrease that plainly leads away from a bound."""
    if isinstance(condition, Comparison) and condition.operator != "=" and assignment.operator.endswith("crease"):
        signed = isinstance(assignment.value, Atom | Arithmetic) or assignment.value >= 0
        for side, rising in (condition.left, ">" in condition.operator), (condition.right, "<" in condition.operator):
            if signed and isinstance(side, Atom) and side.predicate == assignment.target.predicate:
                return rising == (assignment.operator == "increase")
    return True


def _revalued(inquiry: Inquiry, steps: tuple[Step, ...], term: Atom) -> Fix | None:
    problem, old = inquiry.problem, inquiry.problem.values.get(term)
    value, works = _enough(inquiry, steps, term)
    if not works and (lacked := value - (old or 0)):
        ample = _with_value(problem, term, value + PLENTY * lacked)
        if plan := inquiry.plan_for(ample, briefly=True):
            value, works = _enough(inquiry, _in_sequence(ample, plan), term)
    variant = _with_value(problem, term, value)
    plan = inquiry.plan_for(variant) if works else None
    return None if plan is None else Fix(Revaluation(term, old, value), variant, plan)


def _enough(inquiry: Inquiry, steps: tuple[Step, ...], term: Atom) -> tuple[Number, bool]:
    """The initial value with which the steps get furthest, and whether they then work."""
    value = inquiry.problem.values.get(term, 0)
    for _ in range(MOST_ROUNDS):
        short = _shortfall(inquiry, _with_value(inquiry.problem, term, value), steps)
        if short is None or not (change := _lacking(*short, term)):
            return value, short is None
        value = exact(value + change)
    return value, False


def _with_value(problem: Problem, term: Atom, value: Number) -> Problem:
    return problem.replace(values={**problem.values, term: value}, origin=problem.origin, warnings=())


def _lacking(ended: Replay, condition: Formula, term: Atom) -> Number | None:
    """How much more of the term the comparison wants, if it is linear in it."""
    if not isinstance(condition, Comparison):
        return None
    difference = Arithmetic("-", (condition.left, condition.right))
    gap = ended.world.value(difference)
    further = ended.world.value(
        map_terms(difference, lambda each: Arithmetic("+", (each, 1)) if each == term else each)
    )
    if gap is None or further is None or gap == further:
        return None
    change = exact(gap, gap - further)
    if condition.operator in "<>":
        return floor(change) + 1 if (further > gap) == (condition.operator == ">") else ceil(change) - 1
    return change
