"""The Gymnasium environment."""

import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._arguments import AnyPlayer
from ._episode import RENDER_MODES, Episode, Observation
from ._native import Game, Player, Position


class HalmaGymEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One seat against an opponent in all the others. Without a `seat`, each game draws one.

    Gymnasium lets an agent try any action of the space, so an illegal one loses the game, with `illegal` in the info.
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
    ) -> None:
        self._episode, self.render_mode = Episode(game, rules, move_cap, render_mode), render_mode
        self.game, self._opponent = self._episode.game, Player(opponent) if isinstance(opponent, str) else opponent
        if not callable(self._opponent):
            raise TypeError(f"the opponent is a str, a Player or a callable, not {type(opponent).__name__}")
        if seat is not None and seat not in self.game.seats:
            raise ValueError(f"the seats of {self.game} are {self.game.seats}, not {seat!r}")
        self._seats, self._is_running = [seat] if seat else self.game.seats, False
        self.seat = self._seats[0]
        self.observation_space = self._episode.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)

    @property
    def position(self) -> Position:
        return self._episode.position

    def action_masks(self) -> NDArray[np.int8]:
        """The mask, under the name that maskable learners look for."""
        return self._episode.observe(self.seat)["action_mask"]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode.reset(options)
        self.seat, self._is_running = self._seats[self.np_random.integers(len(self._seats))], True
        self._let_others_move()
        return self._episode.observe(self.seat), {"seat": self.seat}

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
                return self._episode.observe(self.seat), -1.0, True, False, {"seat": self.seat, "illegal": str(illegal)}
        self._let_others_move()
        self._is_running, reward = (
            not self._episode.has_ended,
            self.position.rewards()[self.game.seats.index(self.seat)],
        )
        return (
            self._episode.observe(self.seat),
            reward,
            self.position.is_over,
            self._episode.is_capped,
            {"seat": self.seat},
        )

    def render(self) -> Any:
        return self._episode.render()

    def _let_others_move(self) -> None:
        while self.position.mover != self.seat and not self._episode.has_ended:
            if isinstance(self._opponent, Player):
                move: str | SupportsIndex = self._opponent(self.position, int(self.np_random.integers(2**63)))
            else:
                move = self._opponent(self.position)
            self._episode.position = self.position.play(move)
        if self.render_mode == "human":
            self.render()
