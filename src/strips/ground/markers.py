"""Numbers with special meanings. Uncompiled, so that each compiled module can import them as C integers of its own."""

EQUALITY = 0  # the first relation
CONSTANT = -1  # in place of a slot's type

# A relation's layer says what it holds. Derived predicates have the layers from 1 upwards.
FLUENT = 0
STATIC = -1
AUXILIARY = -2

NEVER = 0  # the literal of a graph that cannot be made true
RULE = -1  # in place of a unit's owner

# Among the numbers of ground conjunctions.
TRUE = 0
FALSE = -1

CONDITIONAL = -1  # in place of a profile's action
NO_PROFILE = -1  # of a rule, or of a conditional effect that changes no value

# Uses of a quantity, besides those of comparisons and assignments.
CHARGE = "charge"
HAS_VALUE = "has a value"
CAN_BE_CHARGED = "has a value, if costs count"
