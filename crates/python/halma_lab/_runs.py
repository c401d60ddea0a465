"""Tournaments, and the run folders that they leave."""

import shutil
import tempfile
import warnings
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._arguments import FilePath, Players, game_of, named
from ._native import Game, Position

if TYPE_CHECKING:
    import pandas as pd

GAME_COLUMNS = [
    "game",
    "players",
    "start",
    "winner",
    "ending",
    "plies",
    "moves",
    "forfeit_seat",
    "forfeit_cause",
    "draw_cause",
]
PLY_COLUMNS = ["game", "ply", "seat", "player", "position", "move", "jumps", "winner"]


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


class Rating(NamedTuple):
    """A player's Elo and share of the points, over its games. A perfect score bounds the Elo on one side."""

    elo: Estimate | None
    score: Estimate | None
    games: int


class Run:
    """A run folder or a `games.csv`. Without a manifest beside it, `plies` needs the `game`."""

    def __init__(self, path: FilePath, game: Game | str | None = None) -> None:
        self.path = Path(path)
        if not self.path.exists():
            raise ValueError(f"{self.path} does not exist")
        self._native = _native.Run(self.path)
        given = None if game is None else game_of(game)
        self.game = self._native.game() or given
        if given not in (None, self.game):
            raise ValueError(f"{self.path} was played as {self.game}, not as {given}")
        self._is_temporary = False

    def __reduce__(self) -> tuple[Any, ...]:
        # A temporary folder goes with this object, so the pickle must hold its files.
        files = (file for file in self.path.rglob("*") if file.is_file())
        contents = {str(file.relative_to(self.path)): file.read_bytes() for file in files} if self._is_temporary else {}
        return Run._unpickle_1, (self.path.absolute(), self.game, contents)

    @staticmethod
    def _unpickle_1(path: Path, game: Game | None, contents: dict[str, bytes]) -> "Run":
        """The number in its name is the version of the pickle."""
        if not contents:
            return Run(path, game)
        folder = tempfile.mkdtemp(prefix="halma-lab-")
        for name, content in contents.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        return Run._temporary(folder)

    @staticmethod
    def _temporary(folder: FilePath) -> "Run":
        run = Run(folder)
        run._is_temporary = True
        weakref.finalize(run, shutil.rmtree, folder, ignore_errors=True)
        return run

    def games(self) -> "pd.DataFrame":
        """A row for each game, with the columns of `games.csv`. `players` is a list in seat order."""
        import pandas as pd

        return pd.DataFrame(self._native.games(False), columns=GAME_COLUMNS).set_index("game")

    def plies(self) -> "pd.DataFrame":
        """A row for each ply: who moved, from which position, with how many jumps, and which seat won in the end."""
        import pandas as pd

        if self.game is None:
            raise ValueError(f"{self.path} has no manifest, so give Run its game")
        return pd.DataFrame(self._native.plies(self.game), columns=PLY_COLUMNS)

    def forfeits(self) -> dict[int, str]:
        """The cause of each forfeit, by game. That of a callable which raised is its traceback."""
        rows = (dict(zip(GAME_COLUMNS, row, strict=True)) for row in self._native.games(True))
        return {row["game"]: row["forfeit_cause"].replace(" ¶ ", "\n") for row in rows}

    def ratings(self, anchor: str | None = None, anchor_elo: float = 0) -> dict[str, Rating]:
        """Each player's rating, with the anchor at `anchor_elo`."""
        return {
            player: Rating(Estimate(*elo) if elo else None, Estimate(*score) if score else None, games)
            for player, elo, score, games in self._native.ratings(anchor, anchor_elo)
        }

    def chart(self, anchor: str | None = None, anchor_elo: float = 0) -> str:
        """The ratings as SVG."""
        return self._native.chart(anchor, anchor_elo)

    def _repr_svg_(self) -> str:
        return self.chart()


def tournament(
    players: Players,
    game: Game | str = "halma",
    *,
    games: int = 100,
    out: FilePath | None = None,
    seed: int = 1,
    openings: Iterable[Position | str] = (),
    opening_moves: int | None = None,
    move_cap: int | None = None,
    nodes: int | None = None,
    movetime: int | None = None,
    players_file: FilePath | None = None,
    threads: int | None = None,
) -> Run:
    """Plays a round robin, as `halma-tournament run` does.

    A player is a text such as "hard:slip=0.1", a `Player`, or a callable from a position to a move or an action. A
    callable that raises or moves illegally forfeits that game. The folder `out` is resumed if it exists, unless a
    callable's code or state has changed; an attribute `version` on it stands in for those. Without `out`, the games
    last as long as the result.
    """
    if isinstance(openings, str | Position):
        openings = [openings]
    numbers = {"games": games, "seed": seed, "opening_moves": opening_moves, "move_cap": move_cap, "nodes": nodes}
    numbers |= {"movetime": movetime, "threads": threads}
    folder = tempfile.mkdtemp(prefix="halma-lab-") if out is None else out
    try:
        _native.play_tournament(game_of(game), named(players), players_file, list(map(str, openings)), folder, numbers)
    except BaseException:
        if out is None:
            shutil.rmtree(folder)
        raise
    run = Run._temporary(folder) if out is None else Run(folder)
    if forfeits := run.forfeits():
        warnings.warn(f"{len(forfeits)} games were forfeited. The first: {next(iter(forfeits.values()))}", stacklevel=2)
    return run
