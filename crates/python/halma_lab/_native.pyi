import os
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Path: TypeAlias = str | os.PathLike[str]
_Move: TypeAlias = str | SupportsIndex
_Corner: TypeAlias = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
_Interval: TypeAlias = tuple[float, float, float] | None

__all__ = ["Batch", "Game", "Line", "Player", "Position", "Run", "answer_question", "play_tournament", "self_play"]

@final
class Game:
    """A board and its rules, named as on the command line: `Game("star2", rules="--long")`."""

    def __new__(cls, name: str = "halma", rules: str = "") -> Game: ...
    @property
    def name(self) -> str: ...
    @property
    def rules(self) -> str: ...
    @property
    def seats(self) -> list[str]:
        """The seats' letters, in the order in which they move."""
    @property
    def cells(self) -> list[str]:
        """The cells' names in reading order, which is how `o`'s actions number them."""
    @property
    def move_cap(self) -> int:
        """The moves of a seat after which environments and tournaments stop a game."""
    @property
    def num_actions(self) -> int: ...
    @property
    def observation_shape(self) -> tuple[int, int, int]:
        """Seats, rows and columns."""
    def home(self, seat: str) -> list[str]: ...
    def goal(self, seat: str) -> list[str]: ...
    def start(self) -> Position: ...
    def position(
        self,
        source: _Path,
        *,
        to_move: str | None = None,
        ones: str = "o",
        ones_home: _Corner | None = None,
        o_home: _Corner | None = None,
    ) -> Position:
        """Reads a position in any form that the commands read. A `str` is the text, and a `Path` names a file."""
    def from_planes(self, planes: ArrayLike, seat: str = "o") -> Position:
        """The position whose planes these are, with `seat` to move."""
    def replay(
        self,
        source: _Path,
        *,
        start: Position | None = None,
        pairs: Literal["row-first", "column-first"] | None = None,
        count_from: Literal[0, 1] = 0,
        o_home: _Corner | None = None,
    ) -> list[Position]:
        """Reads a list of moves in any spelling, and gives the start and the position after each."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Position:
    """The pieces and the seat to move. It never changes, and can be hashed and pickled. `str` gives its text.

    Under rules that look back, such as `--repetition`, it also holds the moves that led to it.
    """

    @property
    def game(self) -> Game: ...
    @property
    def mover(self) -> str: ...
    @property
    def plies(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> str | None: ...
    @property
    def result(self) -> str | None:
        """How the game has ended, in words."""
    def rewards(self) -> list[float]:
        """By seat. The winner has 1, and the others share -1. All are 0 in a draw and before the end."""
    def pieces(self) -> dict[str, str]:
        """Each piece's seat, by its cell."""
    def moves(self) -> list[str]:
        """The legal moves. A finished game has none, and a seat that cannot move has "pass"."""
    def play(self, move: _Move) -> Position:
        """The position after a move, given as text or as its action. An illegal one raises `ValueError`."""
    def route(self, move: _Move) -> list[str]:
        """The cells of a move's shortest route, from its start on."""
    def reach(self, cell: str | None = None) -> list[dict[str, Any]]:
        """The destinations and longest chain of the mover's pieces, or of one, as `halma-reach` gives them."""
    def planes(self, seat: str | None = None) -> NDArray[np.int8]:
        """A plane for each army, from the side of the mover or of `seat`, whose own army comes first."""
    def actions(self) -> NDArray[np.int32]:
        """The legal moves as actions, in the order of `moves`."""
    def action_mask(self) -> NDArray[np.int8]: ...
    def action_of(self, move: _Move) -> int: ...
    def move_of(self, action: _Move) -> str: ...
    def picture(self) -> str:
        """The board as text."""
    def svg(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Line:
    """A line of play that `master` expects. It has either a `lead` or an `ends_in`."""

    @property
    def moves(self) -> list[str]: ...
    @property
    def lead(self) -> float | None:
        """The mover's lead, in moves."""
    @property
    def ends_in(self) -> int | None:
        """The mover's moves until its win, or if negative until its loss."""
    @property
    def win_chance(self) -> float | None: ...
    @property
    def depth(self) -> int: ...
    @property
    def nodes(self) -> int: ...

@final
class Player:
    """A built-in player or one from a players file, named as on the command line: `Player("master:nodes=2000")`."""

    def __new__(cls, player: str, *, players_file: _Path | None = None) -> Player: ...
    @property
    def name(self) -> str: ...
    def __call__(self, position: Position, seed: int = 1) -> str:
        """Its move. The same position and seed give the same move."""
    def analyse(self, position: Position, lines: int = 1, seed: int = 1) -> list[Line]:
        """A `master`'s best lines, each with another first move. It has none where it plays without a search."""

@final
class Batch:
    """Up to a million games that step together. One that ends starts again at once."""

    def __new__(
        cls, game: Game, size: int, *, seed: int = 1, move_cap: int | None = None, threads: int | None = None
    ) -> Batch: ...
    @property
    def game(self) -> Game: ...
    def __len__(self) -> int: ...
    def reset(self) -> None: ...
    def step(self, actions: ArrayLike | None = None) -> tuple[NDArray[np.float32], NDArray[np.bool], NDArray[np.bool]]:
        """Plays an action in each game, or else a random move. If one is illegal, none is played.

        It gives the rewards by game and seat, which games terminated, and which were truncated at the cap.
        """
    def observations(self) -> NDArray[np.int8]:
        """Each game's planes, from its mover's side."""
    def legal_actions(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """`actions` and `offsets`: those of game `i` are `actions[offsets[i]:offsets[i + 1]]`."""
    def action_masks(self) -> NDArray[np.int8]:
        """The same as a dense row for each game."""
    def movers(self) -> NDArray[np.int8]:
        """The index of each game's seat to move."""
    def position(self, index: int) -> Position:
        """One game's pieces and mover, without its past."""

# The rest serves the package's own modules.

@final
class Run:
    def __new__(cls, path: _Path) -> Run: ...
    def game(self) -> Game | None: ...
    def games(self, only_forfeits: bool) -> list[tuple[Any, ...]]: ...
    def plies(self, game: Game) -> list[tuple[Any, ...]]: ...
    def ratings(self, anchor: str | None, elo: float) -> list[tuple[str, _Interval, _Interval, int]]: ...
    def chart(self, anchor: str | None, elo: float) -> str: ...

def play_tournament(
    game: Game,
    players: list[tuple[str | None, Any]],
    players_file: _Path | None,
    openings: list[str],
    out: _Path,
    numbers: Mapping[str, int | None],
) -> None: ...
def answer_question(
    question: _Path,
    players: list[tuple[str | None, Any]],
    players_file: _Path | None,
    out: _Path,
    seed: int,
    threads: int | None,
) -> dict[str, Any]: ...
def self_play(
    game: Game, weights: _Path | None, numbers: tuple[int, int], nodes: int, seed: int, threads: int | None
) -> dict[str, NDArray[Any]]: ...
