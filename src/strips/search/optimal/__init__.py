"""Searches whose plans are proved cheapest, and whose failures prove that there is no plan."""

from collections.abc import Callable, Collection

from strips.ground.task import Task
from strips.limits.budget import Budget
from strips.search.optimal import scripts
from strips.search.optimal.relay import Relay


class OptimalSearch(Relay):
    """`FOUND` is a cheapest plan, if it costs `lower_bound`. `PROVED` means that none costs less than `bound`.

    `without` names techniques to leave out: "h2", "symmetries", "stubborn-sets", "lmcut", "abstractions",
    "small-patterns" or "large-patterns".
    """

    def __init__(self, task: Task, budget: Budget, without: Collection[str] = ()) -> None:
        super().__init__(lambda relay: scripts.everything(relay, task, without), budget)


OPTIMAL_ENGINES: dict[str, Callable[[Task, Budget], Relay]] = {
    "astar-hmax": lambda task, budget: Relay(lambda relay: scripts.hmax(relay, task), budget),
    "astar-lmcut": lambda task, budget: Relay(lambda relay: scripts.lmcut(relay, task), budget),
    "astar-scp": lambda task, budget: OptimalSearch(task, budget, without=["lmcut"]),
}
