"""Halma and Chinese Checkers for research: rules, players, tournaments, environments and data.

>>> position = Game("star2").start()
>>> position.play(position.moves()[0]).mover
'x'
"""

from typing import TYPE_CHECKING, Any

from ._data import save_self_play, self_play
from ._native import Batch, Game, Line, Player, Position
from ._questions import Answer, study
from ._runs import Estimate, Rating, Run, tournament

if TYPE_CHECKING:
    from ._gymnasium import HalmaGymEnv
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


# These two import late, since their libraries take longer to load than all the rest.
def env(game: Game | str = "halma", rules: str = "", **options: Any) -> "HalmaEnv":
    """A PettingZoo AEC environment. The options are `move_cap` and `render_mode`."""
    from ._pettingzoo import HalmaEnv

    return HalmaEnv(game, rules, **options)


def gym_env(game: Game | str = "halma", rules: str = "", **options: Any) -> "HalmaGymEnv":
    """A Gymnasium environment. The options are `opponent`, `seat`, `move_cap` and `render_mode`."""
    from ._gymnasium import HalmaGymEnv

    return HalmaGymEnv(game, rules, **options)
