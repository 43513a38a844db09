"""Where in a plan the world is: at the start of a suffix, or at a cut through its partial order."""
