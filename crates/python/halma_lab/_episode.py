"""What the two environments share: the spaces, the observation, the cap and the picture."""

import operator
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._arguments import game_of
from ._native import Game, Position

Observation: TypeAlias = dict[str, NDArray[np.int8]]
RENDER_MODES = ["ansi", "human"]


class Episode:
    def __init__(self, game: Game | str, rules: str, move_cap: int | None, render_mode: str | None) -> None:
        self.game = game_of(game, rules)
        if move_cap is not None and operator.index(move_cap) < 1:
            raise ValueError(f"move_cap must be at least 1, not {move_cap}")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is one of {RENDER_MODES} or None, not {render_mode!r}")
        self._move_cap, self._render_mode = move_cap or self.game.move_cap, render_mode
        self.reset(None)

    def reset(self, options: dict[str, Any] | None) -> None:
        """Starts from the option `position`, if there is one."""
        start = (options or {}).get("position", self.game.start())
        start = start if isinstance(start, Position) else self.game.position(start)
        if start.game != self.game or start.is_over:
            raise ValueError(f"the start must be a position of {self.game} in which the game is not over")
        self.position, self._last_ply = start, start.plies + self._move_cap * len(self.game.seats)

    @property
    def is_capped(self) -> bool:
        return self.position.plies >= self._last_ply and not self.position.is_over

    @property
    def has_ended(self) -> bool:
        return self.position.is_over or self.is_capped

    def observation_space(self) -> spaces.Space[Any]:
        planes = spaces.Box(0, 1, self.game.observation_shape, np.int8)
        return spaces.Dict(observation=planes, action_mask=spaces.Box(0, 1, (self.game.num_actions,), np.int8))

    def mask(self, seat: str) -> NDArray[np.int8]:
        may_move = seat == self.position.mover and not self.is_capped
        return self.position.action_mask() if may_move else np.zeros(self.game.num_actions, np.int8)

    def observe(self, seat: str) -> Observation:
        return {"observation": self.position.planes(seat), "action_mask": self.mask(seat)}

    def render(self) -> str | None:
        if self._render_mode == "human":
            print(self.position.picture())
        return self.position.picture() if self._render_mode == "ansi" else None
