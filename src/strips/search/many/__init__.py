"""Many plans for one task: the cheapest in order, or plans that differ."""
