"""Labelled positions, from the games that train `master`."""

import operator
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import FilePath, game_of
from ._native import Game

FORMAT_VERSION = 1
GAMES_IN_A_FILE = 1000


def self_play(
    game: Game | str,
    games: int,
    *,
    nodes: int = 50,
    weights: FilePath | None = None,
    seed: int = 1,
    first: int = 0,
    threads: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Plays up to 20,000 games, numbered from `first`. Each array has a row for each position, from the mover's side.

    planes: the armies, as `Position.planes` gives them
    game, ply, seat: where the position stood, and who was to move
    action, played: the move that `master` chose, and the one that was played, which is sometimes drawn by lot
    score, moves_to_go: its opinion of the mover's lead and of the moves still needed, both in moves
    result: 1 if the mover went on to win, -1 if another did, and 0 if nobody did
    margin: the moves that the nearest rival needed in all, less the mover's; NaN unless both were played home
    """
    return _native.self_play(game_of(game), weights, (first, games), nodes, seed, threads)


def save_self_play(
    folder: FilePath,
    game: Game | str,
    games: int,
    *,
    nodes: int = 50,
    weights: FilePath | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> list[Path]:
    """Writes any number of those games as `.npz` files of 1,000 each, and lists them. A repeated call resumes."""
    if operator.index(games) < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    game, files = game_of(game), []
    settings = f"{game}; nodes {nodes}; weights {weights or 'built in'}; seed {seed}"
    for first in range(0, games, GAMES_IN_A_FILE):
        file, count = Path(folder, f"games-{first:09}.npz"), min(GAMES_IN_A_FILE, games - first)
        files.append(file)
        if file.exists():
            with np.load(file) as stored:
                if (stored.get("version"), stored.get("settings")) != (FORMAT_VERSION, settings):
                    raise ValueError(f"{file} was made with other settings: {stored.get('settings')}")
                if stored["games"] >= count:
                    continue
        file.parent.mkdir(parents=True, exist_ok=True)
        arrays: dict[str, Any] = {"version": FORMAT_VERSION, "settings": settings, "games": count}
        arrays |= self_play(game, count, nodes=nodes, weights=weights, seed=seed, first=first, threads=threads)
        with open(draft := file.with_suffix(".part"), "wb") as output:
            np.savez_compressed(output, **arrays)
            # Otherwise a power cut could leave an empty file under the final name.
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)
    return files
