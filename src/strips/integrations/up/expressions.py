"""unified-planning's expressions as formulas and terms.

Variables over objects stay variables. Those over integers and truth values are given each value in
turn, and arithmetic on constants is done here. A fluent used as a term, as in p(f(x)), becomes a new
variable with a condition that looks its value up: exists v: f(x, v) and p(v).
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, product
from math import prod
from typing import Any, TypeAlias, cast

from unified_planning import model as up
from unified_planning.model import OperatorKind as Kind

from strips.errors import UnsupportedError
from strips.integrations.up.folding import all_of, any_of, exists, forall, negate, same, truth
from strips.integrations.up.symbols import Symbols, Term, is_numeric
from strips.model.expressions import Arithmetic, Expression, Number, exact
from strips.model.formulas import FALSE, TRUE, Atom, Comparison, Formula, Parameter

Binding: TypeAlias = Mapping[Any, Term]  # from unified-planning's parameters and variables
Lookups: TypeAlias = dict[Parameter, Formula]

NODE_WORK = 5_000
COMPARISONS: dict[Kind, tuple[str, Callable[..., bool]]] = {
    Kind.EQUALS: ("=", operator.eq),
    Kind.LE: ("<=", operator.le),
    Kind.LT: ("<", operator.lt),
}
ARITHMETIC: dict[Kind, tuple[str, Callable[..., Number]]] = {
    Kind.PLUS: ("+", lambda *numbers: sum(numbers)),
    Kind.TIMES: ("*", lambda *numbers: prod(numbers)),
    Kind.MINUS: ("-", operator.sub),
    Kind.DIV: ("/", Fraction),
}


class NoValue(ArithmeticError):
    """A numeric fluent has no value, or arithmetic such as f(i + 1) left the range of a parameter."""


class Expressions:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.doubt = ""  # why a proof about the translation need not hold for the library, if so

    def bind(self, variables: Sequence[Any], outer: Binding) -> tuple[tuple[Parameter, ...], Iterator[Binding]]:
        """Parameters for the variables over objects, and a binding for each choice of the other variables."""
        symbols = self.symbols
        lifted = {v: self.variable(v.name, symbols.type(v.type)) for v in variables if v.type.is_user_type()}
        choices = [[lifted[v].name] if v in lifted else symbols.values_of(v.type) for v in variables]
        bindings = ({**outer, **dict(zip(variables, choice, strict=True))} for choice in product(*choices))
        return tuple(lifted.values()), bindings

    def formula(self, node: up.FNode, binding: Binding) -> Formula:
        self.symbols.budget.spend(NODE_WORK)
        parts = (self.formula(part, binding) for part in node.args)
        match node.node_type:
            case Kind.AND:
                return all_of(parts)
            case Kind.OR:
                return any_of(parts)
            case Kind.NOT:
                return negate(next(parts))
            case Kind.IMPLIES:
                return any_of(chain([negate(next(parts))], parts))
            case Kind.IFF:
                left, right = parts
                return any_of([all_of([left, right]), all_of([negate(left), negate(right)])])
            case Kind.EXISTS | Kind.FORALL:
                parameters, bindings = self.bind(node.variables(), binding)
                bodies = (self.formula(node.arg(0), inner) for inner in bindings)
                return exists(parameters, any_of(bodies)) if node.is_exists() else forall(parameters, all_of(bodies))
        lookups: Lookups = {}
        return looking_up(self._test(node, binding, lookups), lookups)

    def term(self, node: up.FNode, binding: Binding, lookups: Lookups) -> Term:
        symbols = self.symbols
        if node.is_constant():
            return symbols.constant(node)
        if node.is_parameter_exp() or node.is_variable_exp():
            return binding[node.parameter() if node.is_parameter_exp() else node.variable()]
        if node.node_type in ARITHMETIC:
            return ARITHMETIC[node.node_type][1](*self.arguments(node, binding, lookups))
        if node.type.is_bool_type():
            return self._truth_value(self.formula(node, binding), lookups)
        args = self.arguments(node, binding, lookups)
        if (value := symbols.static_value(node.fluent(), args)) is not None:
            return value
        if not node.type.is_user_type():
            if node.fluent() not in symbols.static or any(str(arg).startswith("?") for arg in args):
                raise UnsupportedError(f"strips does not support the numeric fluent {node} as an argument")
            raise NoValue(f"{node} has no value")
        variable = self.variable("value", symbols.type(node.type))
        lookups[variable] = symbols.atom(node.fluent(), [*args, variable.name])
        return variable.name

    def number(self, node: up.FNode, binding: Binding, lookups: Lookups) -> Expression:
        if node.is_fluent_exp():
            args = self.arguments(node, binding, lookups)
            value = self.symbols.static_value(node.fluent(), args)
            return self.symbols.function(node.fluent(), args) if value is None else cast("Number", value)
        if node.node_type not in ARITHMETIC:
            return cast("Number", self.term(node, binding, lookups))
        sign, apply = ARITHMETIC[node.node_type]
        operands = tuple([self.number(part, binding, lookups) for part in node.args])
        if _are_constant(operands) and not (sign == "/" and operands[1] == 0):
            return exact(apply(*operands))
        return Arithmetic(sign, operands)

    def plain_number(self, node: up.FNode, binding: Binding) -> Expression:
        """For a duration or a metric, which have no place for a condition that looks an object up."""
        lookups: Lookups = {}
        number = self.number(node, binding, lookups)
        if lookups:
            raise UnsupportedError(f"strips does not support fluents as arguments in {node}")
        return number

    def arguments(self, node: up.FNode, binding: Binding, lookups: Lookups) -> list[Term]:
        args = [self.term(argument, binding, lookups) for argument in node.args]
        for parameter, term in zip(node.fluent().signature, args, strict=True) if node.is_fluent_exp() else ():
            if parameter.type.is_int_type() and term not in self.symbols.values_of(parameter.type):
                raise NoValue(f"{node} does not exist for {parameter.name} = {term}")
        return args

    def defined(self, node: up.FNode, binding: Binding, decisive: bool = False) -> Formula:
        """Whether all that the expression reads has a value. A `decisive` one fails by itself without a number."""
        symbols = self.symbols
        if not symbols.partial or (node.type.is_bool_type() and self.formula(node, binding) in (TRUE, FALSE)):
            return TRUE
        if node.is_exists() or node.is_forall():
            parameters, bindings = self.bind(node.variables(), binding)
            return forall(parameters, all_of(self.defined(node.arg(0), inner) for inner in bindings))
        passes_on = node.node_type in (*COMPARISONS, *ARITHMETIC, Kind.AND) or (
            node.is_not() and not node.arg(0).is_and()
        )
        needs = [self.defined(argument, binding, decisive and passes_on) for argument in node.args]
        if node.is_fluent_exp() and node.fluent() in symbols.partial and not (decisive and is_numeric(node.fluent())):
            self.doubt = f"{node.fluent().name} may have no value, and no step may read a fluent that has none"
            lookups: Lookups = {}
            needs.append(looking_up(symbols.has_value(node.fluent(), self.arguments(node, binding, lookups)), lookups))
        return all_of(needs)

    def requirement(self, nodes: Iterable[up.FNode], binding: Binding) -> Formula:
        """That each condition is true, and reads nothing undefined."""
        return all_of(all_of([self.formula(node, binding), self.defined(node, binding, True)]) for node in nodes)

    def _test(self, node: up.FNode, binding: Binding, lookups: Lookups) -> Formula:
        symbols = self.symbols
        if node.is_fluent_exp():
            args = self.arguments(node, binding, lookups)
            value = symbols.static_value(node.fluent(), args)
            return symbols.atom(node.fluent(), args) if value is None else truth(value)
        if node.is_equals() and node.arg(0).type.is_user_type():
            first, second = sorted(node.args, key=lambda side: not side.is_fluent_exp())
            other = self.term(second, binding, lookups)
            if first.is_fluent_exp():
                return symbols.atom(first.fluent(), [*self.arguments(first, binding, lookups), other])
            return same(symbols.name(self.term(first, binding, lookups)), symbols.name(other))
        if node.node_type in COMPARISONS:
            sign, holds = COMPARISONS[node.node_type]
            sides = [self.number(side, binding, lookups) for side in node.args]
            return truth(holds(*sides)) if _are_constant(sides) else Comparison(sign, *sides)
        if node.is_bool_constant() or node.is_parameter_exp() or node.is_variable_exp():
            return truth(self.term(node, binding, lookups))
        raise UnsupportedError(f"the condition {node} is not supported")

    def _truth_value(self, condition: Formula, lookups: Lookups) -> Term:
        if condition in (TRUE, FALSE):
            return condition == TRUE
        variable = self.variable("truth", self.symbols.boolean)
        yes, no = (same(variable.name, self.symbols.name(value)) for value in (True, False))
        lookups[variable] = any_of([all_of([condition, yes]), all_of([negate(condition), no])])
        return variable.name

    def variable(self, hint: str, kind: str) -> Parameter:
        return Parameter(f"?{self.symbols.names.fresh(hint)}", (kind,))


def _are_constant(expressions: Iterable[Expression]) -> bool:
    return not any(isinstance(expression, Atom | Arithmetic) for expression in expressions)


def looking_up(test: Formula, lookups: Lookups) -> Formula:
    return exists(tuple(lookups), all_of([*lookups.values(), test]))
