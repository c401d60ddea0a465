from pathlib import Path

import halma_lab
import pytest
from halma_lab import Batch, Game, Player, Run, tournament

GAME = Game("star2")
START = GAME.start()


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: Game("chess"), "unknown game"),
        (lambda: Game("star2", "--home-first"), "--home-first"),
        (lambda: GAME.position(""), "neither position text nor a picture"),
        (lambda: GAME.position("o" * 2**21), "limit of 1 MB"),
        (lambda: GAME.position(Path("absent.txt")), "absent.txt"),
        (lambda: GAME.position(str(START), to_move="y"), "the seats of star2"),
        (lambda: GAME.replay("N10-M10 N11-M11"), "ply 2"),
        (lambda: GAME.replay('[Game "halma"]'), "a game of halma"),
        (lambda: GAME.replay("", start=Game().start()), "not of star2"),
        (lambda: GAME.from_planes([1]), "shape"),
        (lambda: GAME.from_planes(1 - START.planes()), "off the board"),
        (lambda: START.play("N10-A5"), "N10-A5"),
        (lambda: START.play("N10-N10"), "N10-N10"),
        (lambda: START.play("é\0"), "not one move"),
        (lambda: START.play(-1), "0 to 14640"),
        (lambda: START.play(122), "where it begins"),
        (lambda: START.reach("I9"), "no piece on I9"),
        (lambda: Player("harrd"), "did you mean hard"),
        (lambda: Player("hard").analyse(START), "does not search"),
        (lambda: Player("hard")(START, seed=-1), "seed must be"),
        (lambda: Batch(GAME, 0), "size must be"),
        (lambda: Batch(GAME, 10**12), "size must be"),
        (lambda: Batch(GAME, 2).step([1, 2, 3]), "shape"),
        (lambda: Batch(GAME, 2).position(2), "index must be"),
        (lambda: tournament([], GAME), "player"),
        (lambda: tournament(["easy"], GAME, games=-1), "games must be"),
        (lambda: tournament(["easy"], GAME, threads=0), "threads must be"),
        (lambda: tournament(["easy"], GAME, games=2).ratings("hard"), "no player"),
        (lambda: Run("absent"), "absent"),
        (lambda: halma_lab.study("version = 1\nquestoin = 'Why?'"), "line 2"),
        (lambda: halma_lab.self_play(GAME, 10**9), "games must be"),
        (lambda: halma_lab.env(GAME, rules="--long"), "has its rules"),
        (lambda: halma_lab.env("star2").step(0), "may not pass"),
        (lambda: halma_lab.gym_env("star2", seat="b"), "seats"),
    ],
)
def test_a_bad_value_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game(2),
        lambda: GAME.position(None),
        lambda: START.play(1.5),
        lambda: Batch(GAME, 2).step([1.5, 2]),
        lambda: Player("hard")(str(START)),
        lambda: tournament("hard", GAME),
        lambda: tournament([7], GAME),
        lambda: tournament(["easy"], GAME, games="many"),
    ],
)
def test_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()
