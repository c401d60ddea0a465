"""Halma and Chinese Checkers for research: rules, players, tournaments, environments and data.

>>> position = Game("star2").start()
>>> position.play(position.moves()[0]).mover
'x'
"""

from typing import TYPE_CHECKING, Any

import gymnasium

from ._data import save_self_play, self_play
from ._gymnasium import HalmaGymEnv
from ._native import Batch, Game, Line, Player, Position
from ._questions import Answer, study
from ._runs import Estimate, Rating, Run, tournament

if TYPE_CHECKING:
    from ._pettingzoo import HalmaEnv

__all__ = [
    "Answer",
    "Batch",
    "Estimate",
    "Game",
    "Line",
    "Player",
    "Position",
    "Rating",
    "Run",
    "env",
    "gym_env",
    "save_self_play",
    "self_play",
    "study",
    "tournament",
]

gymnasium.register("Halma-v0", "halma_lab:HalmaGymEnv", kwargs={"game": "halma"})
gymnasium.register("ChineseCheckers-v0", "halma_lab:HalmaGymEnv", kwargs={"game": "star2"})


def env(game: Game | str = "halma", rules: str = "", **options: Any) -> "HalmaEnv":
    """A PettingZoo AEC environment. The options are `move_cap` and `render_mode`."""
    # It takes longer to load than all the rest.
    from ._pettingzoo import HalmaEnv

    return HalmaEnv(game, rules, **options)


def gym_env(game: Game | str = "halma", rules: str = "", **options: Any) -> HalmaGymEnv:
    """A Gymnasium environment. Its options: `opponent`, `seat`, `move_cap`, `render_mode` and `mask_in_observation`."""
    return HalmaGymEnv(game, rules, **options)
