"""A problem as a Gymnasium environment, alone or many at once.

An observation says which of `space.atoms` hold, followed by the values of `space.terms` if there are any. An action is
the index of a step, and its reward is minus the step's cost. An episode terminates where the goal holds. A dead end
does not terminate it, since ending the costs would then be a reward.
"""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from strips.errors import InputError
from strips.model.problem import Problem
from strips.planner.space.space import StateSpace

Array = NDArray[Any]
Info = dict[str, Any]

LARGEST = float(np.finfo(np.float32).max)


class Rules:
    """What both forms share."""

    def __init__(self, problem: Problem | StateSpace, max_steps: int | None, penalty: float | None, scramble: int):
        self.space = space = problem if isinstance(problem, StateSpace) else StateSpace(problem)
        if not space.atoms and not space.terms:
            raise InputError("no step changes anything in this problem, so there is nothing to observe")
        self.max_steps = np.inf if max_steps is None else max_steps
        self.penalty = float(max(space.highest_cost, 1)) if penalty is None else float(penalty)
        self.scramble = scramble
        self.actions: gymnasium.Space[Any] = gymnasium.spaces.Discrete(len(space.steps))
        self.observations: gymnasium.Space[Any]
        if space.terms:
            self.observations = gymnasium.spaces.Box(-LARGEST, LARGEST, (len(space.atoms) + len(space.terms),))
        else:
            self.observations = gymnasium.spaces.MultiBinary(len(space.atoms))

    def starts(self, count: int, random: np.random.Generator, options: Info | None) -> Array:
        start = (options or {}).get("state", self.space.initial)
        start = start if isinstance(start, bytes) else self.space.pack(start)
        return self.space.walks(count, self.scramble, int(random.integers(1 << 62)), start)[:, -1].copy()

    def observe(self, states: Array | bytes) -> Array:
        bits = self.space.bits(states).view(np.int8)
        if not self.space.terms:
            return bits
        values = self.space.values(states)
        values[np.isnan(values)] = 0
        return np.concatenate([bits, np.minimum(np.maximum(values, -LARGEST), LARGEST)], axis=-1, dtype=np.float32)


class PlanningEnv(gymnasium.Env[Array, Any]):
    """A step that does not apply changes nothing and costs `penalty`, by default the space's `highest_cost` or 1.

    An episode starts `scramble` random steps from the initial state, or from `options["state"]`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self,
        problem: Problem | StateSpace,
        max_steps: int | None = None,
        penalty: float | None = None,
        scramble: int = 0,
        render_mode: str | None = None,
    ) -> None:
        self.rules = Rules(problem, max_steps, penalty, scramble)
        self.space, self.render_mode = self.rules.space, render_mode
        self.action_space, self.observation_space = self.rules.actions, self.rules.observations
        self.state, self.taken = self.space.initial, 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.state, self.taken = bytes(self.rules.starts(1, self.np_random, options)[0]), 0
        return self.rules.observe(self.state), self._info()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        try:
            reward = -float(self.space.cost(self.state, action))
            self.state = self.space.successor(self.state, action)
        except ValueError:  # it does not apply
            reward = -self.rules.penalty
        goal, self.taken = self.space.is_goal(self.state), self.taken + 1
        truncated = self.taken >= self.rules.max_steps and not goal
        return self.rules.observe(self.state), reward, goal, truncated, self._info()

    def action_masks(self) -> Array:
        """Which actions apply, under the name that masking agents look for."""
        return self.space.masks(self.state)

    def render(self) -> Any:
        return " ".join(sorted(map(str, self.space.unpack(self.state)))) if self.render_mode == "ansi" else None

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().view(np.int8)}


class PlanningVectorEnv(VectorEnv[Array, Array, Array]):
    """`num_envs` episodes that step in one call. One that has ended starts anew at the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        problem: Problem | StateSpace,
        num_envs: int,
        max_steps: int | None = None,
        penalty: float | None = None,
        scramble: int = 0,
    ) -> None:
        self.rules = Rules(problem, max_steps, penalty, scramble)
        self.space, self.num_envs = self.rules.space, num_envs
        self.single_action_space, self.single_observation_space = self.rules.actions, self.rules.observations
        self.action_space = batch_space(self.rules.actions, num_envs)
        self.observation_space = batch_space(self.rules.observations, num_envs)
        self.reset()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.options = options
        self.states = self.rules.starts(self.num_envs, self.np_random, options)
        self.taken, self.ended = np.zeros(self.num_envs, int), np.zeros(self.num_envs, bool)
        return self.rules.observe(self.states), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        self.states, costs, goals = self.space.successors(self.states, actions)
        rewards = -np.where(np.isinf(costs), self.rules.penalty, costs)
        self.taken += 1
        if self.ended.any():
            self.states[self.ended] = self.rules.starts(int(self.ended.sum()), self.np_random, self.options)
            self.taken[self.ended], rewards[self.ended], goals[self.ended] = 0, 0, False
        truncated = (self.taken >= self.rules.max_steps) & ~goals
        self.ended = goals | truncated
        return self.rules.observe(self.states), rewards, goals, truncated, self._info()

    def action_masks(self) -> Array:
        return self.space.masks(self.states)

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().view(np.int8), "_action_mask": np.ones(self.num_envs, bool)}
