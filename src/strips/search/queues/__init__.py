"""The orders in which searches take their nodes."""

# Python cannot import a C variable, so each compiled module types its own copy of these.
NOT_NOVEL = 3
NODE_MASK = (1 << 31) - 1  # a heap key holds a priority above a node
MOST_COUNTED = (1 << 14) - 1  # and a priority holds two counts below a novelty
