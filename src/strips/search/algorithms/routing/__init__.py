"""A plan as errands: the steps that do something, with the vehicles taking shortest paths between them.

`vehicles` finds those and their paths, an `itinerary` prices one order of the errands, and `search` anneals the order.
"""
