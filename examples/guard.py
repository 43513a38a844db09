"""Goal-oriented action planning for a guard in a game. Each frame it takes the first goal that it has a plan for."""

import strips

# name: (what must be so, what will be so, cost)
ACTIONS = {
    "scout": ({}, {"sees_enemy": True}, 4),
    "approach": ({"sees_enemy": True}, {"near_enemy": True, "in_cover": False}, "(distance_to_enemy)"),
    "take_cover": ({}, {"in_cover": True, "near_enemy": False}, "(distance_to_cover)"),
    "fetch_gun": ({"has_gun": False}, {"has_gun": True}, 5),
    "fetch_ammo": ({}, {"has_ammo": True}, 3),
    "fetch_bomb": ({"has_bomb": False}, {"has_bomb": True}, 9),
    "fetch_kit": ({"has_kit": False}, {"has_kit": True}, 4),
    "draw": ({"has_gun": True, "armed": False}, {"armed": True}, 1),
    "holster": ({"armed": True}, {"armed": False}, 1),
    "reload": ({"armed": True, "has_ammo": True}, {"loaded": True, "has_ammo": False}, 2),
    "aim": ({"sees_enemy": True, "loaded": True, "armed": True}, {"aimed": True}, 1),
    "shoot": ({"aimed": True, "loaded": True}, {"enemy_down": True, "loaded": False, "aimed": False}, 1),
    "throw": ({"has_bomb": True, "sees_enemy": True, "in_cover": True}, {"enemy_down": True, "has_bomb": False}, 2),
    "punch": ({"near_enemy": True, "hurt": False, "armed": False}, {"enemy_down": True, "hurt": True}, 8),
    "heal": ({"has_kit": True, "in_cover": True, "alarm": False}, {"hurt": False, "has_kit": False}, 2),
}
ATOMS = sorted({atom for before, after, _ in ACTIONS.values() for atom in before | after})
DISTANCES = {"(distance_to_enemy)": 6, "(distance_to_cover)": 2}
GOALS = [{"hurt": False, "enemy_down": True}, {"enemy_down": True}]

actions = [strips.action(name, pre=before, add=after, cost=cost) for name, (before, after, cost) in ACTIONS.items()]
domain = strips.build_domain(predicates=ATOMS, functions=list(DISTANCES), actions=actions)
planner = strips.Planner(strips.build_problem(domain, init={}, goal={}, values=DISTANCES))


def decide(state, distances):
    """The name of the action to take now, or None."""
    for goal in GOALS:
        if result := planner.solve(state, goal, values=distances, optimal=True):
            return result.plan[0].action if result.plan else None
    return None


if __name__ == "__main__":
    print(decide({"sees_enemy": True, "has_gun": True, "loaded": True, "hurt": False}, DISTANCES))
    print(decide({"sees_enemy": True, "hurt": True, "alarm": True, "has_bomb": True}, {"(distance_to_cover)": 0.5}))
