"""Learns an evaluation of Chinese Checkers from `master`'s games with NumPy alone, and rates it against the levels.

It writes the run folder `learner` and its chart, `learner.svg`.
"""

from pathlib import Path

import halma_lab
import numpy as np
from numpy.typing import NDArray

game = halma_lab.Game("star2")
CELLS = len(game.cells)
rng = np.random.default_rng(1)

# The evaluation is a worth for each cell. A move scores what it adds to the army's worth, and a bonus for the cell
# that it leaves, which teaches it not to leave pieces behind.
worth, urgency = np.zeros(CELLS), np.zeros(CELLS)


def scores(actions: NDArray[np.int32]) -> NDArray[np.float64]:
    starts, ends = np.divmod(actions, CELLS)
    return np.asarray(worth[ends] - worth[starts] + urgency[starts])


data = halma_lab.self_play(game, games=400, nodes=100)
legal = [game.from_planes(planes).actions() for planes in data["planes"]]
actions, owners = np.concatenate(legal), np.repeat(np.arange(len(legal)), [len(moves) for moves in legal])
is_best, (starts, ends) = actions == data["action"][owners], np.divmod(actions, CELLS)

# Softmax regression on master's choice among the legal moves, by gradient steps with momentum.
speed = np.zeros((2, CELLS))
visits = np.bincount(starts[is_best], minlength=CELLS) + np.bincount(ends[is_best], minlength=CELLS) + 100
for _ in range(150):
    odds = np.exp(scores(actions))
    errors = is_best - odds / np.bincount(owners, odds)[owners]
    leaving, arriving = (np.bincount(cells, errors, CELLS) for cells in (starts, ends))
    speed = 0.9 * speed + np.array([arriving - leaving, leaving]) / visits
    worth += speed[0]
    urgency += speed[1]
print(f"Learned from {len(legal):,} positions.")


def learner(position: halma_lab.Position) -> int:
    """The move that scores best. A little noise gets it out of dead ends."""
    actions = position.actions()
    return int(actions[np.argmax(scores(actions) + 0.2 * rng.gumbel(size=len(actions)))])


run = halma_lab.tournament([learner, "easy", "medium", "hard"], game, games=200, out="learner")
for name, rating in run.ratings(anchor="easy").items():
    if rating.elo and name != "easy":
        print(f"{name}: {rating.elo.value:+.0f} Elo over easy ({rating.elo.low:.0f} to {rating.elo.high:.0f})")
Path("learner.svg").write_text(run.chart(anchor="easy"), encoding="utf-8")
