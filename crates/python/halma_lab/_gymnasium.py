"""The Gymnasium environment."""

import math
import operator
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._arguments import AnyPlayer
from ._episode import RENDER_MODES, Episode
from ._native import Game, Player, Position

Observation: TypeAlias = NDArray[np.int8] | dict[str, NDArray[np.float32]]


class HalmaGymEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One seat against an opponent in all the others. Without a `seat`, each game draws one.

    Gymnasium lets an agent try any action of the space, so an illegal one loses the game, with `illegal` in the info.
    The mask is in the info and in `action_masks()`. With `mask_in_observation`, it is where RLlib looks for it.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012 (Gymnasium declares it)

    def __init__(
        self,
        game: Game | str = "halma",
        rules: str = "",
        opponent: AnyPlayer = "easy",
        seat: str | None = None,
        move_cap: int | None = None,
        render_mode: str | None = None,
        mask_in_observation: bool = False,
    ) -> None:
        self._episode, self.render_mode = Episode(game, rules, move_cap, render_mode), render_mode
        self.game, self._opponent = self._episode.game, Player(opponent) if isinstance(opponent, str) else opponent
        if not callable(self._opponent):
            raise TypeError(f"the opponent is a str, a Player or a callable, not {type(opponent).__name__}")
        if seat is not None and seat not in self.game.seats:
            raise ValueError(f"the seats of {self.game} are {self.game.seats}, not {seat!r}")
        self._seats, self._is_running = [seat] if seat else self.game.seats, False
        self.seat = self._seats[0]
        self._is_mask_observed = mask_in_observation
        space: gymnasium.Space[Any] = gymnasium.spaces.Box(0, 1, self.game.observation_shape, np.int8)
        if mask_in_observation:
            space = gymnasium.spaces.Dict(
                observations=gymnasium.spaces.Box(0, 1, (math.prod(self.game.observation_shape),), np.float32),
                action_mask=gymnasium.spaces.Box(0, 1, (self.game.num_actions,), np.float32),
            )
        self.observation_space = space
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)

    @property
    def position(self) -> Position:
        return self._episode.position

    def action_masks(self) -> NDArray[np.bool]:
        """Which actions are legal, under the name that sb3-contrib's `MaskablePPO` looks for."""
        return self._episode.mask(self.seat).astype(np.bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode.reset(options)
        self.seat, self._is_running = self._seats[self.np_random.integers(len(self._seats))], True
        self._let_others_move()
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise ValueError("no game is under way; call reset")
        if not 0 <= operator.index(action) < self.game.num_actions:
            raise ValueError(f"an action is 0 to {self.game.num_actions - 1}, not {action}")
        # From a given position, the others may have ended the game before this seat's first turn.
        if not self._episode.has_ended:
            try:
                self._episode.position = self.position.play(action)
            except ValueError as illegal:
                self._is_running = False
                return self._observation(), -1.0, True, False, self._info() | {"illegal": str(illegal)}
        self._let_others_move()
        self._is_running = not self._episode.has_ended
        reward = self.position.rewards()[self.game.seats.index(self.seat)]
        return self._observation(), reward, self.position.is_over, self._episode.is_capped, self._info()

    def render(self) -> Any:
        return self._episode.render()

    def _observation(self) -> Observation:
        planes = self.position.planes(self.seat)
        if not self._is_mask_observed:
            return planes
        return {
            "observations": planes.ravel().astype(np.float32),
            "action_mask": self.action_masks().astype(np.float32),
        }

    def _info(self) -> dict[str, Any]:
        return {"seat": self.seat, "action_mask": self._episode.mask(self.seat)}

    def _let_others_move(self) -> None:
        while self.position.mover != self.seat and not self._episode.has_ended:
            if isinstance(self._opponent, Player):
                move: str | SupportsIndex = self._opponent(self.position, int(self.np_random.integers(2**63)))
            else:
                move = self._opponent(self.position)
            self._episode.position = self.position.play(move)
        if self.render_mode == "human":
            self.render()
