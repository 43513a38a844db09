"""Steps with the user's own capitals, for looking names up in the user's own tables."""

from strips.model.plan import Step
from strips.model.problem import Problem
from strips.syntax.python.checking import checked
from strips.syntax.python.values import to_step
from strips.syntax.spelling import AS_ACTION, spell


def as_written(problem: Problem, step: Step | str) -> Step:
    """The step with its action and objects spelt as they were declared. It keeps its times."""
    problem, step = checked(problem), to_step(step)
    action = spell(problem.spelling, step.action, AS_ACTION)
    names = [action, *[spell(problem.spelling, name) for name in step.args]]
    action, *args = [problem.capitals.get(name, name) for name in names]
    written = Step(action, tuple(args))
    return written if step.start is None else written.at(step.start, step.duration)
