"""The means-ends engine's events as lines of text."""

from strips.classic import trace
from strips.model.plan import Step
from strips.model.validation import Show

DROPPED: dict[trace.Why, str] = {
    "dearer": "set aside: with the steps so far, more is left to do here than at an earlier goal",
    "hopeless": "dead end: no operator can supply all of {}",
    "circular": "dead end: the operators that would help are on the goal list already",
    "repeated": "dead end: all that can follow has been tried",
}


def format_event(event: trace.Event, show: Show = str) -> str:
    """One line, indented by goal depth. `show` spells formulas and steps."""
    return "  " * event.depth + _words(event, show)


def _words(event: trace.Event, show: Show) -> str:
    match event:
        case trace.GoalSet(depth, goal):
            return f"{'subgoal' if depth else 'goal'}: {show(goal)}"
        case trace.DifferenceFound(_, difference):
            return f"difference: {show(difference)}"
        case trace.OperatorChosen(_, operator, purpose):
            return f"operator: {show(operator)}, for {show(purpose)}"
        case trace.GoalProved(_, goal):
            return f"proved: {show(goal)}"
        case trace.OperatorApplied(_, step, added, deleted):
            lists = [("deletes", deleted), ("adds", added)]
            changes = [f"{verb} {', '.join(map(show, atoms))}" for verb, atoms in lists if atoms]
            return "; ".join([f"apply: {show(step)}", *changes])
        case trace.ModelRevisited(_, plan):
            return f"seen before: {_place(plan, show)}"
        case trace.Dropped(_, why, goal):
            return DROPPED[why].format(show(goal))
        case trace.Resumed(_, goal, plan):
            return f"back to: {show(goal)}; {_place(plan, show)}"
        case trace.GaveUp(_, reason):
            return f"give up: {reason}"
    raise TypeError(f"unknown event {event!r}")


def _place(plan: tuple[Step, ...], show: Show) -> str:
    return f"after {', '.join(map(show, plan))}" if plan else "at the start"
