"""Abstractions of a task, and the heuristic that adds them up under saturated cost partitionings."""

DEAD = 0x7FFFFFFF  # the distance of an abstract state that reaches no goal
FARTHEST = 1 << 29  # other distances, and costs, are cut off here, which keeps them admissible
