"""An explanation laid out for a terminal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from strips.analysis.explanation import Explanation, cells
from strips.model.expressions import Number, format_number
from strips.report import causes, wording
from strips.syntax.spelling import show

MOST_FIXES, MOST_VALUES = 3, 12
MOST_KERNELS = 20  # a longer plan has too many, and too large, to be read


def as_text(explanation: Explanation) -> str:
    sections = [
        [wording.headline(explanation), *wording.findings(explanation)],
        *(_of_steps(explanation) if explanation.steps else _of_no_plan(explanation)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _of_steps(explanation: Explanation) -> Iterator[list[str]]:
    problem, steps = explanation.problem, explanation.steps
    needs = defaultdict(list)
    for row, column, conditions in cells(explanation.links):
        source = f"step {column}" if column else "the start"
        needs[row].append(f"needs {', '.join([show(problem, each) for each in conditions])} from {source}")
    width, redundant = len(str(len(steps))), set(explanation.redundant)
    lines = []
    for number, step in enumerate(steps, 1):
        note = "  ; redundant" if number in redundant else ""
        if explanation.slack:
            note = "  ; {} to {}, slack {}".format(*wording.times(explanation, number - 1))
        lines.append(f"{number:{width}}  {show(problem, step)}{note}")
        lines += [f"{'':{width}}    {need}" for need in needs[number]]
    if needs[len(steps) + 1]:
        lines += [f"{'':{width}}  goal", *(f"{'':{width}}    {need}" for need in needs[len(steps) + 1])]
    yield lines
    courses = [f"  {show(problem, term)}: {_course(points)}" for term, points, _ in explanation.values[:MOST_VALUES]]
    yield ["Values along the plan:", *courses] if courses else []
    if explanation.plan is not None and 0 < len(explanation.stages) < len(steps):
        stages = [f"  {number}: {' '.join(map(str, stage))}" for number, stage in enumerate(explanation.stages, 1)]
        yield ["Stages, each with the steps that can run side by side:", *stages]
    if explanation.plan is not None and explanation.stages and len(steps) <= MOST_KERNELS:
        kernels = [", ".join([show(problem, each) for each in explanation.kernel(k)]) for k in range(len(steps))]
        heading = "Kernels of the triangle table, each what is enough to go on from that step:"
        yield [heading, *(f"  {number}: {kernel or 'nothing'}" for number, kernel in enumerate(kernels, 1))]


def _course(points: Sequence[tuple[Number, Number]]) -> str:
    shown = [format_number(value) for _, value in points]
    return ", ".join(shown if len(shown) <= MOST_VALUES else [*shown[: MOST_VALUES - 2], "…", shown[-1]])


def _of_no_plan(explanation: Explanation) -> Iterator[list[str]]:
    problem, fixes = explanation.problem, explanation.fixes
    if fixes:
        lines = [f"  {n}: {fix.text}; {wording.outcome(fix.plan)}." for n, fix in enumerate(fixes[:MOST_FIXES], 1)]
        yield ["Fixes, the likeliest first:", *lines]
    for number, cause in enumerate(explanation.causes, 1):
        if not cause.alternative:
            chain = causes.abridged(cause.chain) if len(cause.chain) > 1 else []
            yield [
                f"Cause {number}: {cause.text}",
                *(f"    {causes.reason_sentence(problem, each)}" for each in chain),
            ]
    if explanation.unblocking is not None and not fixes:
        yield [causes.unblocking_sentence(explanation)]
    others = [f"  {n}: {cause.text}" for n, cause in enumerate(explanation.causes, 1) if cause.alternative]
    if others and not fixes:
        yield ["Less likely causes:", *others]
    if explanation.partial_plan is not None:
        yield [causes.partial_sentence(explanation), *(f"    {show(problem, s)}" for s in explanation.partial_plan)]
