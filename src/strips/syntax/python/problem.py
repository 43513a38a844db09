"""A problem that was built in Python, or changed with `replace`."""

from __future__ import annotations

from collections.abc import Mapping

from strips.errors import Diagnostic, InputError
from strips.limits import Limits
from strips.model.formulas import TRUE
from strips.model.problem import Domain, Problem
from strips.syntax.python import fields
from strips.syntax.python.domain import function_term, read_built_domain
from strips.syntax.python.fields import within
from strips.syntax.python.values import to_state

BUILT = Diagnostic("")  # an origin with no text


def read_built_problem(given: Problem, limits: Limits) -> Problem:
    if not isinstance(given.domain, Domain):
        raise InputError(f"expected a Domain, found {type(given.domain).__name__}")
    domain = given.domain.memo_within(read_built_domain, limits)
    with within("the objects"):
        own = fields.declared(fields.typed_names(given.objects, limits=limits), domain.types)
        objects = fields.merged(limits.watch([*own, *domain.constants.items()]))
    bare = Problem(str(given.name), domain, objects, (), TRUE, spelling=given.spelling)
    with within("the initial state"):
        init = to_state(bare, given.init if isinstance(given.init, str) else fields.several(given.init), limits)
    with within("the goal"):
        goal = fields.condition(bare, given.goal)
    with within("the values"):
        if not isinstance(given.values, Mapping):
            raise InputError('expected a mapping such as {"(distance a b)": 3}')
        values = {function_term(bare, term): fields.amount(value) for term, value in limits.watch(given.values.items())}
    metric = bool(given.metric)
    return Problem(bare.name, domain, objects, init, goal, values, metric, given.spelling, given.warnings, BUILT)
