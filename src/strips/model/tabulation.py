"""An expression that only constants decide, as a table made by hash joins. A step's cost is then one value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce

from strips.limits import Limits
from strips.model.expressions import Arithmetic, Atom, Expression, Number, exact
from strips.model.numeric import OPERATIONS, Undefined
from strips.model.walking import terms_of


def variables_of(expression: Expression) -> tuple[str, ...]:
    return tuple(dict.fromkeys([arg for term in terms_of(expression) for arg in term.args if arg[0] == "?"]))


def table(name: str, expression: Expression, values: Mapping[Atom, Number], limits: Limits) -> dict[Atom, Number]:
    """Over the expression's variables. Where it has no value or a negative one, there is no entry."""
    if isinstance(expression, Atom) and expression.args == variables_of(expression):
        own = [item for item in limits.watch(values.items()) if item[0][0] == expression.predicate]
        return {Atom(name, term[1]): value for term, value in limits.watch(own) if value.numerator >= 0}
    terms = list(dict.fromkeys(terms_of(expression)))
    bound: list[str] = []
    rows: list[tuple[tuple[str, ...], tuple[Number, ...]]] = [((), ())]  # objects for those, and the terms' values
    for function, args in terms:
        fresh = [arg for arg in dict.fromkeys(args) if arg[0] == "?" and arg not in bound]
        known = [arg for arg in bound if arg in args]
        index: dict[tuple[str, ...], list[tuple[tuple[str, ...], Number]]] = {}
        for (other, objects), value in limits.watch(values.items()):
            if other == function:
                names = dict(zip(args, objects, strict=True))
                if len(fresh) == len(args) or objects == tuple([names[a] if a[0] == "?" else a for a in args]):
                    entry = tuple([names[arg] for arg in fresh]), value
                    index.setdefault(tuple([names[arg] for arg in known]), []).append(entry)
        places = [bound.index(arg) for arg in known]
        matching = [index.get(tuple([objects[place] for place in places]), ()) for objects, _ in limits.watch(rows)]
        limits.afford(sum(map(len, matching)))
        rows = [
            (objects + more, (*operands, value))
            for (objects, operands), matches in zip(limits.watch(rows), matching, strict=True)
            for more, value in matches
        ]
        bound += fresh
    results: dict[tuple[Number, ...], Number | None] = {}  # many rows have the same operands
    found = {}
    for objects, operands in rows:
        limits.keep()
        if operands not in results:
            results[operands] = _result(expression, terms, operands)
        if (result := results[operands]) is not None:
            found[Atom(name, objects)] = result
    return found


def _result(expression: Expression, terms: list[Atom], operands: Sequence[Number]) -> Number | None:
    def value(part: Expression) -> Number:
        if isinstance(part, Arithmetic):
            return reduce(OPERATIONS[part.operator], map(value, part.operands))
        return operands[terms.index(part)] if isinstance(part, Atom) else part

    try:
        result = exact(value(expression))
    except Undefined:
        return None
    return result if result.numerator >= 0 else None
