"""Strategy questions, whose players may be callables."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native
from ._arguments import FilePath, Players, named


@dataclass(frozen=True)
class Answer:
    """`effects` has the records that `halma-tournament study --format json` prints, and `svg` their chart."""

    finding: str
    effects: list[dict[str, Any]]
    remarks: list[str]
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def study(
    question: FilePath,
    players: Players = (),
    *,
    out: FilePath | None = None,
    seed: int = 1,
    players_file: FilePath | None = None,
    threads: int | None = None,
) -> Answer:
    """Answers a question, given as its text or as a `Path`. It can name any of `players`.

    With `out`, the answer is written there and its games beside it, from which a later call goes on. A callable's
    games are reused only while its code and state, or else its attribute `version`, stay the same.
    """
    with tempfile.TemporaryDirectory(prefix="halma-lab-") as scratch:
        file = Path(scratch, "answer.json") if out is None else out
        return Answer(**_native.answer_question(question, named(players), players_file, file, seed, threads))
