#!/usr/bin/env python3
"""A complete UGI engine for Halma from the usual start. Its option Skill runs from 20, the best, down to 0."""

import random
import sys

# A cell is the complex number column + row * i, which makes steps and distances plain arithmetic.
CELLS = {f"{chr(97 + column)}{row + 1}": complex(column, row) for row in range(16) for column in range(16)}
NAMES = {cell: name for name, cell in CELLS.items()}
HOME = sorted((complex(column, row) for row, width in enumerate([5, 5, 4, 3, 2]) for column in range(width)), key=abs)
CAMPS = [HOME, [15 + 15j - cell for cell in HOME]]
DIRECTIONS = [1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j]


def destinations(start: complex, taken: set[complex]) -> list[complex]:
    reached = [start]
    for cell in reached:
        landings = (cell + 2 * step for step in DIRECTIONS if cell + step in taken)
        reached += [to for to in landings if to in NAMES and to not in taken and to not in reached]
    return [to for to in reached + [start + step for step in DIRECTIONS] if to in NAMES and to not in taken]


def best_move(moves: list[str], skill: int) -> str:
    """The move that gets nearest to the deepest free cell of the goal, as far as its skill lets it tell."""
    armies = [list(camp) for camp in CAMPS]
    for ply, move in enumerate(moves):
        if move != "pass":
            origin, landing = (CELLS[name] for name in move.split("-"))
            armies[ply % 2][armies[ply % 2].index(origin)] = landing
    mover, taken = len(moves) % 2, {*armies[0], *armies[1]}
    goal = CAMPS[1 - mover]
    target, best = next((cell for cell in goal if cell not in taken), goal[0]), (-99.0, "pass")
    for start in armies[mover]:
        aim, urge = goal[0] if start in goal else target, abs(start - goal[0]) / 10 + (start in CAMPS[mover])
        for to in destinations(start, taken):
            gain = abs(start - aim) - abs(to - aim)
            worth = gain + urge + random.random() * (21 - skill) / 5 if gain > 0 else gain - random.random()
            if to in goal or start not in goal:
                best = max(best, (worth, f"{NAMES[start]}-{NAMES[to]}"))
    return best[1]


skill, played = 20, list[str]()
for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name Example\noption name Skill type spin default 20 min 0 max 20")
            print("option name Seed type spin default 1 min 0 max 2147483647\nugiok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["setoption", "name", "Skill", "value", value]:
            skill = int(value)
        case ["setoption", "name", "Seed", "value", value]:
            random.seed(int(value))
        case ["position", "startpos", *rest]:
            played = rest[1:]
        case ["go", *_]:
            print("bestmove", best_move(played, skill), flush=True)
