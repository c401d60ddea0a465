import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import halma_lab
import numpy as np
import pytest
from halma_lab import Game, Player, Run, tournament

STAR = Game("star2")
QUESTION = """version = 1
question = "Does it pay to jump early?"
game = "halma8"
player = "mine"
opponent = "hard"
within = 2
most-games = 100
[[treatment]]
name = "Walk"
most-jumps = 0
turns = [1, 10]
"""


def test_players_come_from_files_and_master_gives_its_lines(tmp_path):
    (file := tmp_path / "players.toml").write_text("[players.mine]\nbase = 'master'\nnodes = 300")
    mine = pickle.loads(pickle.dumps(Player("mine", players_file=file)))
    lines = mine.analyse(STAR.start(), lines=3)
    assert len({line.moves[0] for line in lines}) == 3 and 0 < lines[0].win_chance < 1
    assert lines[0].lead >= lines[2].lead and len(STAR.replay(" ".join(lines[0].moves))) > 2
    assert mine(STAR.start()) == Player("master:nodes=300")(STAR.start())


def test_a_callable_is_rated_and_its_run_is_a_frame(tmp_path):
    threads, medium = set(), Player("medium")

    def mine(position):
        threads.add(threading.current_thread())
        return position.action_of(medium(position))

    run = tournament([mine, "easy"], STAR, games=100, out=tmp_path / "run")
    rating = run.ratings(anchor="easy", anchor_elo=1000)["mine"]
    assert 1000 < rating.elo.low < rating.elo.value < rating.elo.high and rating.games == 100
    assert threads == {threading.main_thread()} and "mine is about" in run.chart()
    games, plies = Run(tmp_path / "run").games(), run.plies()
    assert (plies.groupby("game").size() == games.plies).all() and games.players[0] == ["mine", "easy"]
    last = plies.iloc[-1]
    assert STAR.position(last["position"]).play(last["move"]).winner == last["winner"] == last["seat"]


def test_a_callable_that_raises_or_moves_illegally_forfeits():
    def broken(position):
        return 1 / 0

    players = {"raises": broken, "wrong": lambda position: "A5-B5", "silent": lambda position: None}
    with pytest.warns(UserWarning, match="6 games were forfeited"):
        run = tournament(players, STAR, games=2)
    causes = "\n".join(run.forfeits().values())
    assert "in broken\nreturn 1 / 0" in causes and "ZeroDivisionError" in causes
    assert "illegal move: A5-B5" in causes and "not NoneType" in causes


def test_a_callable_is_the_player_of_a_question():
    hard = Player("hard")
    answer = halma_lab.study(QUESTION, {"mine": lambda position: hard(position)})
    assert answer.effects[0]["high"] < 0 and "loses" in answer.finding and answer.effects[0]["overruled"] > 0


def test_an_interrupted_run_keeps_its_games_and_records_no_forfeit(tmp_path):
    hard, calls = Player("hard"), iter(range(150, -1, -1))

    def tiring(position):
        if next(calls) == 0:
            raise KeyboardInterrupt
        return hard(position)

    def fresh(position):
        return hard(position)

    tiring.version = fresh.version = "1"
    with pytest.raises(KeyboardInterrupt):
        tournament({"mine": tiring, "easy": "easy"}, STAR, games=10, out=tmp_path)
    assert 0 < len(Run(tmp_path).games()) < 10
    players = {"mine": fresh, "easy": "easy"}
    resumed, whole = tournament(players, STAR, games=10, out=tmp_path), tournament(players, STAR, games=10)
    assert resumed.games().equals(whole.games())


@pytest.mark.parametrize(
    "call",
    [
        lambda: Player("master:movetime=1000000")(STAR.start()),
        lambda: tournament(["master:movetime=1000000"], STAR),
        lambda: tournament(["master:nodes=100000000000"], STAR),
        lambda: halma_lab.study(QUESTION.replace('"mine"', '"master:nodes=100000000000"')),
        lambda: halma_lab.self_play(STAR, 20000, nodes=10**11),
    ],
)
def test_ctrl_c_stops_a_call_that_would_take_days(call):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_self_play_is_labelled_from_the_movers_side():
    data = halma_lab.self_play(STAR, 40, threads=2)
    same = halma_lab.self_play(STAR, 40, threads=1)
    assert all(np.array_equal(data[name], same[name], equal_nan=True) for name in data)
    assert (data["planes"].sum(axis=(2, 3)) == 10).all() and set(data["game"]) == set(range(40))
    assert (data["margin"][data["result"] == 1] >= 0).all() and (data["margin"][data["result"] == -1] <= 0).all()
    assert np.corrcoef(data["score"], data["margin"])[0, 1] > 0.5
    assert set(data["action"][data["ply"] == 0]) <= set(STAR.start().actions())


def test_saved_self_play_resumes_and_refuses_other_settings(tmp_path):
    halma_lab.save_self_play(tmp_path, "grid:6:8:3-2-1", 3)
    files = halma_lab.save_self_play(tmp_path, "grid:6:8:3-2-1", 1002, nodes=50)
    assert [np.load(file)["game"].max() for file in files] == [999, 1001]
    with pytest.raises(ValueError, match="other settings"):
        halma_lab.save_self_play(tmp_path, "grid:6:8:3-2-1", 3, seed=2)


def test_the_example_learns_to_beat_easy(tmp_path):
    example = Path(__file__).parents[3] / "examples/learn.py"
    subprocess.run([sys.executable, example], cwd=tmp_path, check=True)
    assert Run(tmp_path / "learner").ratings(anchor="easy")["learner"].elo.low > 0
    assert "learner" in (tmp_path / "learner.svg").read_text() and len(example.read_text().splitlines()) < 80


def stepper(rank):
    return lambda position: sorted(position.moves())[rank]


def test_a_callable_is_known_by_its_code_and_state_and_not_by_its_name(tmp_path):
    def play(player):
        return halma_lab.tournament({"mine": player, "easy": "easy"}, "halma8", games=2, move_cap=9, out=tmp_path)

    play(stepper(0))
    play(stepper(0))
    with pytest.raises(ValueError, match='the code, which "mine" depends on, has changed'):
        play(stepper(-1))


def test_two_callables_in_one_question_do_not_share_games():
    question = """version = 1
        game = "halma8"
        player = ["first", "last"]
        measure = "plies"
        move-cap = 9
        most-games = 2
        [[treatment]]
        name = "plain"
    """
    effects = halma_lab.study(question, {"first": stepper(0), "last": stepper(-1)}).effects
    assert effects[0]["run"] != effects[1]["run"]
