"""The forms in which functions take games and players."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import SupportsIndex, TypeAlias

from ._native import Game, Player, Position

FilePath: TypeAlias = str | os.PathLike[str]
Chooser: TypeAlias = Callable[[Position], str | SupportsIndex]
AnyPlayer: TypeAlias = str | Player | Chooser
Players: TypeAlias = Mapping[str, AnyPlayer] | Iterable[AnyPlayer]


def game_of(game: Game | str, rules: str = "") -> Game:
    if not isinstance(game, Game):
        return Game(game, rules)
    if rules:
        raise ValueError("a Game has its rules already, so give rules only with a game's name")
    return game


def named(players: Players) -> list[tuple[str | None, AnyPlayer]]:
    if isinstance(players, Mapping):
        return list(players.items())
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError("players must be a list of players, or a dict of them by name")
    return [(None, player) for player in players]
