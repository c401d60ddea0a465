"""The PettingZoo environment."""

from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from ._episode import RENDER_MODES, Episode, Observation
from ._native import Game, Position


class HalmaEnv(AECEnv):  # type: ignore[misc]
    """The agents are the seats. An illegal action raises `ValueError`, and changes nothing."""

    metadata = {"name": "halma_lab_v1", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, game: Game | str = "halma", rules: str = "", move_cap: int | None = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self._episode, self.render_mode = Episode(game, rules, move_cap, render_mode), render_mode
        self.game = self._episode.game
        self.possible_agents = self.game.seats
        self.observation_spaces = {seat: self._episode.observation_space() for seat in self.game.seats}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            seat: spaces.Discrete(self.game.num_actions) for seat in self.game.seats
        }
        self.reset()

    @property
    def position(self) -> Position:
        return self._episode.position

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed is not used. The option `position` sets the start."""
        self._episode.reset(options)
        self.agents, self.agent_selection = self.game.seats, self.position.mover
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(agent)

    def step(self, action: str | SupportsIndex) -> None:
        if not self.agents:
            raise ValueError("the game has ended; call reset")
        if self._episode.has_ended:
            self._was_dead_step(action)
            return
        self._episode.position = self.position.play(action)
        self.agent_selection = self.position.mover
        if self._episode.has_ended:
            self.rewards = dict(zip(self.agents, self.position.rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, self.position.is_over)
            self.truncations = dict.fromkeys(self.agents, self._episode.is_capped)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episode.render()

    def close(self) -> None:
        """It holds nothing that needs closing, but PettingZoo wants this beside `render`."""
