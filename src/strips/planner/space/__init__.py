"""`StateSpace`: a problem's states and steps by number, for searches, heuristics and models of your own."""
