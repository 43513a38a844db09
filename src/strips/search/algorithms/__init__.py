"""The searches. Each is an `Engine`, and takes any `Heuristic`."""
