"""Steps a second on `star2` with random moves, on one core, beside OpenSpiel.

A step of ours is a whole move, and one of OpenSpiel's is a single jump. Each rate is the best of alternating rounds.
"""

import random
import resource
import time
from collections.abc import Callable

import halma_lab
import numpy as np
import pyspiel

ROUNDS, SIZE, CAP = 7, 4096, 600
GAME, THEIRS = halma_lab.Game("star2"), pyspiel.load_game("chinese_checkers")
BATCH = halma_lab.Batch(GAME, SIZE, threads=1)
RNG = np.random.default_rng(1)


def their_calls(with_arrays: bool) -> int:
    steps = 0
    for _ in range(1 if with_arrays else 20):
        state = THEIRS.new_initial_state()
        while not state.is_terminal():
            if with_arrays:
                np.asarray(state.observation_tensor()), np.asarray(state.legal_actions_mask())
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
    return steps


def our_calls(with_arrays: bool) -> int:
    steps = 0
    for _ in range(40):
        position = GAME.start()
        while position.plies < CAP and not position.is_over:
            if with_arrays:
                position.planes(), position.action_mask()
            position = position.play(random.choice(position.moves()))
        steps += position.plies
    return steps


def bare_batch() -> int:
    for _ in range(60):
        BATCH.step()
    return 60 * SIZE


def observed_batch() -> int:
    for _ in range(30):
        BATCH.observations()
        actions, offsets = BATCH.legal_actions()
        BATCH.step(actions[RNG.integers(offsets[:-1], offsets[1:])])
    return 30 * SIZE


def rate(work: Callable[[], int]) -> float:
    began = time.perf_counter()
    return work() / (time.perf_counter() - began)


def most_memory() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    cases: dict[str, tuple[Callable[[], int], Callable[[], int]]] = {
        "single calls, bare": (lambda: our_calls(False), lambda: their_calls(False)),
        "single calls, with planes and mask": (lambda: our_calls(True), lambda: their_calls(True)),
        "batch, bare": (bare_batch, lambda: their_calls(False)),
        "batch, with planes and legal moves": (observed_batch, lambda: their_calls(True)),
    }
    for name, sides in cases.items():
        ours, theirs = np.max([[rate(side) for side in sides] for _ in range(ROUNDS)], axis=0)
        print(f"{name}: {ours:,.0f} against {theirs:,.0f} steps a second, ratio {ours / theirs:.1f}")
    before, steps = most_memory(), 0
    while steps < 10_000_000:
        steps += observed_batch() + our_calls(False)
    print(f"most memory: {before:.0f} MB, and {most_memory():.0f} MB after {steps:,} more steps")


if __name__ == "__main__":
    main()
