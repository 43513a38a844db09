"""The sentences of an explanation, in the user's own names. The terminal and the page say the same."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from strips.analysis.explanation import Explanation, Unmet, interval
from strips.limits import LimitReached, Status
from strips.model.expressions import Number, format_number
from strips.model.features import is_durative
from strips.model.formulas import Atom, Formula
from strips.model.plan import Plan, Step
from strips.model.problem import Problem
from strips.model.walking import terms_read
from strips.syntax.spelling import AS_ACTION, show, spell

MOST_LISTED = 8


def name_of_action(problem: Problem, name: str) -> str:
    return spell(problem.spelling, name, AS_ACTION)


def named(problem: Problem, actions: Iterable[str]) -> str:
    return listed([name_of_action(problem, name) for name in actions], "or")


def listed(items: Sequence[str], word: str = "and") -> str:
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 1], f"{len(items) - MOST_LISTED + 1:,} more"]
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def shown(problem: Problem, things: Iterable[Formula | Step]) -> str:
    return listed([show(problem, thing) for thing in things])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def valued(problem: Problem, values: Iterable[tuple[Atom, Number | None]]) -> str:
    said = [f"{show(problem, term)} {'has no value' if n is None else f'is {format_number(n)}'}" for term, n in values]
    return listed(said)


def times(explanation: Explanation, position: int) -> list[str]:
    """A step's start, end and slack."""
    return list(map(format_number, (*interval(explanation.steps[position]), explanation.slack[position])))


def outcome(plan: Plan) -> str:
    return f"then a plan has {counted(len(plan), 'step')}" if plan else "then the goal holds at once"


def headline(explanation: Explanation) -> str:
    plan, failure = explanation.plan, explanation.failure
    if plan is not None:
        facts = [f"at cost {format_number(plan.cost)}"] * (plan.cost != plan.makespan)
        facts += [] if plan.makespan is None else [f"with makespan {format_number(plan.makespan)}"]
        return f"A valid plan of {counted(len(plan), 'step')}, {listed(facts)}."
    if failure is not None:
        return f"The plan fails at step {failure.step}." if failure.step else "The plan does not reach the goal."
    if explanation.status is Status.UNSOLVABLE:
        return "There is no plan."
    why = explanation.reason or LimitReached(explanation.status or Status.NOT_FOUND)
    return f"No plan was found, and none was ruled out: {why}."


def findings(explanation: Explanation) -> list[str]:
    """What matters most, a sentence or two each."""
    if explanation.failure is not None:
        found = _of_failure(explanation)
    elif explanation.plan is not None:
        found = _of_plan(explanation)
    else:
        found = _of_goals(explanation)
    if explanation.stopped is not None and explanation.stopped is not explanation.status:
        advice = "; a time limit lets it search for that long" if explanation.stopped is Status.NOT_FOUND else ""
        found.append(f"The analysis stopped early: {LimitReached(explanation.stopped)}{advice}.")
    return found


def _of_plan(explanation: Explanation) -> list[str]:
    stages, redundant = explanation.stages, explanation.redundant
    if path := explanation.critical_path:
        idle = sum(map(bool, explanation.slack))
        return [
            f"The critical path is step{'s' * (len(path) > 1)} {listed([str(step) for step in path])}.",
            f"{counted(idle, 'step')} could start later without delaying the end." if idle else "No step has slack.",
        ]
    if not stages:
        return [] if explanation.steps else ["The goal holds in the initial state."]
    widest = max(map(len, stages))
    found = [f"It can run in {counted(len(stages), 'stage')}, with up to {widest:,} steps side by side."] * (widest > 1)
    if widest == 1 < len(stages):
        found.append("Each step waits for the one before it.")
    if redundant:
        numbers = listed([str(step) for step in redundant])
        found.append(f"Steps {numbers} are redundant." if len(redundant) > 1 else f"Step {numbers} is redundant.")
    return found


def _of_failure(explanation: Explanation) -> list[str]:
    failure = explanation.failure
    if failure is None or not failure.unmet or is_durative(explanation.problem):
        return [f"{failure.reason[0].upper()}{failure.reason[1:]}"] if failure else []
    more = [f"{len(failure.unmet) - MOST_LISTED:,} more conditions are unmet."] * (len(failure.unmet) > MOST_LISTED)
    return [_of_unmet(explanation, failure.step, unmet) for unmet in failure.unmet[:MOST_LISTED]] + more


def _of_unmet(explanation: Explanation, step: int | None, unmet: Unmet) -> str:
    problem, steps, (condition, destroyer) = explanation.problem, explanation.steps, unmet
    needer = show(problem, steps[step - 1]) if step else "The goal"
    fate = f"step {destroyer}, {show(problem, steps[destroyer - 1])}, destroyed" if destroyer else "has never held"
    series = {each.term: each for each in explanation.values}
    values = [
        (term, series[term].after(len(explanation.changes)) if term in series else problem.values.get(term))
        for term in dict.fromkeys(terms_read(condition))
        if not any(arg.startswith("?") for arg in term.args)
    ]
    return f"{needer} needs {show(problem, condition)}, which {fate}{': ' * bool(values)}{valued(problem, values)}."


def _of_goals(explanation: Explanation) -> list[str]:
    problem, found = explanation.problem, []
    if unreachable := explanation.unreachable_goals:
        subject = f"goal{'s' * (len(unreachable) > 1)} {shown(problem, unreachable)}"
        found.append(f"The {subject} cannot be reached{', not even one at a time' * (len(unreachable) > 1)}.")
    if conflict := explanation.conflicting_goals:
        if explanation.conflict_minimal:
            extent = "The conflict is minimal: without any one of them, the others can."
        else:
            extent = "Fewer of them may already conflict."
        found.append(f"The goals {shown(problem, conflict)} cannot be reached together. {extent}")
    return found
