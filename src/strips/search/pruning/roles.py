"""The parts that an operator can play for a fact. A role is `3 * fact + part`."""

ADDERS, DELETERS, USERS = range(3)
