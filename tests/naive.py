"""What formulas and effects mean, written from the definitions with no index and no compiling. Axioms are left out."""

import itertools
import operator
from fractions import Fraction
from functools import reduce

from strips.model.expressions import Arithmetic
from strips.model.formulas import And, Atom, Comparison, Exists, Forall, Not, Or
from strips.model.hierarchy import objects_of

SYMBOLS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SYMBOLS |= {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
KINDS = {"increase": "+", "decrease": "-", "scale-up": "*", "scale-down": "/"}
UNDEFINED = (KeyError, ZeroDivisionError)


def ground(atom, binding):
    return Atom(atom.predicate, tuple(binding.get(term, term) for term in atom.args))


def extensions(problem, parameters, binding):
    for row in itertools.product(*[objects_of(problem, types) for _, types in parameters]):
        yield binding | dict(zip([name for name, _ in parameters], row, strict=True))


def value(expression, values, binding):
    if isinstance(expression, Arithmetic):
        return reduce(SYMBOLS[expression.operator], [value(each, values, binding) for each in expression.operands])
    return Fraction(values[ground(expression, binding)] if isinstance(expression, Atom) else expression)


def truth(problem, formula, atoms, values, binding):
    """Kleene's three values, as 0, 1/2 and 1."""
    match formula:
        case Atom():
            atom = ground(formula, binding)
            return atom.args[0] == atom.args[1] if atom.predicate == "=" else atom in atoms
        case Comparison(symbol, left, right):
            try:
                return SYMBOLS[symbol](value(left, values, binding), value(right, values, binding))
            except UNDEFINED:
                return 0.5
        case Not(part):
            return 1 - truth(problem, part, atoms, values, binding)
        case And(parts) | Or(parts):
            truths = [truth(problem, part, atoms, values, binding) for part in parts]
        case Exists(own, body) | Forall(own, body):
            truths = [truth(problem, body, atoms, values, inner) for inner in extensions(problem, own, binding)]
    return min(truths, default=1) if isinstance(formula, And | Forall) else max(truths, default=0)


def fired(problem, effects, atoms, values, binding):
    """Each effect that fires, with its binding."""
    pairs = [(effect, inner) for effect in effects for inner in extensions(problem, effect.parameters, binding)]
    return [(effect, inner) for effect, inner in pairs if truth(problem, effect.condition, atoms, values, inner) == 1]


def changes(firing, values):
    """The atoms added, those deleted, and for each term its assignments as (kind, amount)."""
    assigned = {}
    for effect, binding in firing:
        for each in effect.assignments:
            assigned.setdefault(ground(each.target, binding), []).append(
                (each.operator, value(each.value, values, binding))
            )
    added = {ground(atom, binding) for effect, binding in firing for atom in effect.add}
    return added, {ground(atom, binding) for effect, binding in firing for atom in effect.delete}, assigned


def assign(values, assigned):
    """The new values. It raises one of `UNDEFINED` if there are none."""
    values = dict(values)
    for term, own in assigned.items():
        if len(own) > 1 and any(kind not in ("increase", "decrease") for kind, _ in own):
            raise KeyError(term)
        for kind, amount in own:
            values[term] = amount if kind == "assign" else SYMBOLS[KINDS[kind]](Fraction(values[term]), amount)
    return values
