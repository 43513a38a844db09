"""A problem that was built in Python, or changed with `replace`."""

from __future__ import annotations

import re
from typing import Any

from strips.errors import Diagnostic, InputError
from strips.limits import Limits
from strips.model.expressions import TOTAL_COST, TOTAL_TIME
from strips.model.formulas import TRUE
from strips.model.problem import Domain, Objective, Problem
from strips.syntax.complaints import quoted
from strips.syntax.lint import missing_values
from strips.syntax.numbers import metric_fields, value_fault
from strips.syntax.python import fields
from strips.syntax.python.domain import read_built_domain
from strips.syntax.python.fields import within
from strips.syntax.python.formulas import to_condition, to_expression
from strips.syntax.python.values import to_facts, to_values

BUILT = Diagnostic("")  # an origin with no text
METRIC = r"(?is)\s*(min|max)imi[sz]e\b(.*)"


def read_built_problem(given: Problem, limits: Limits) -> Problem:
    if not isinstance(given.domain, Domain):
        raise InputError(f"expected a Domain, found {type(given.domain).__name__}")
    domain = given.domain.memo_within(read_built_domain, limits)
    capitals = {**domain.capitals, **given.capitals}
    with within("the objects"):
        own = fields.declared(fields.typed_names(given.objects, limits=limits, capitals=capitals), domain.types)
        objects = fields.merged(limits.watch([*own, *domain.constants.items()]))
    bare = Problem(str(given.name), domain, objects, (), TRUE, spelling=given.spelling, capitals=capitals)
    with within("the initial state"):
        stated = to_facts(bare, given.init, limits)
    with within("the goal"):
        goal = to_condition(bare, given.goal)
    with within("the values"):
        values = to_values(bare, given.values, limits) | stated.values
        for term, value in values.items():
            if value.numerator < 0 and (fault := value_fault(domain, term, value)):
                raise InputError(fault)
        if values.get(TOTAL_COST) == 0:
            del values[TOTAL_COST]
    with within("the metric"):
        metric, objective = metric_fields(_objective(bare, given.objective or given.metric))
    problem = bare.replace(init=stated.true, goal=goal, values=values, metric=metric, objective=objective, origin=BUILT)
    warnings = missing_values(problem, limits) if domain.functions else []
    return problem.replace(warnings=tuple(warnings), origin=BUILT) if warnings else problem


def _objective(problem: Problem, given: Any) -> Objective | None:
    """From True or False, a string such as "maximize (profit)", or an `Objective`."""
    if isinstance(given, str) and (words := re.fullmatch(METRIC, given)):
        given = Objective(words[2].strip(), words[1].lower() == "max")  # type: ignore[arg-type]
    if isinstance(given, Objective):
        timed = problem.replace(domain=problem.domain.memo(_with_total_time))
        return Objective(to_expression(timed, given.expression), bool(given.maximize))
    if isinstance(given, str):
        raise InputError(f"expected 'minimize' or 'maximize' and an expression, found {quoted(given)}")
    return Objective(TOTAL_COST) if given else None


def _with_total_time(domain: Domain) -> Domain:
    return domain.replace(functions={TOTAL_TIME.predicate: (), **domain.functions})
