"""The package as a guest in its host's process, and among other processes."""

import importlib.metadata
import pickle
import subprocess
import sys

import halma_lab
from halma_lab import Game, Player

AFTER_AN_ENGINE = """
import os, signal, threading, time
import halma_lab

def caught_signals():
    return [line for line in open("/proc/self/status") if line.startswith("SigCgt")]

halma_lab.tournament(["easy", "hard"], "halma8", games=2)
before, began = caught_signals(), time.monotonic()
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    halma_lab.tournament(["ugi:command=sh,args=silent.sh,nodes=1", "easy"], "halma8", games=2)
except KeyboardInterrupt:
    print(caught_signals() == before, time.monotonic() - began < 20)
"""


def test_an_outside_engine_leaves_signals_to_python(tmp_path):
    silent = "while read word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; esac; done"
    (tmp_path / "silent.sh").write_text(silent)
    ended = subprocess.run([sys.executable, "-c", AFTER_AN_ENGINE], cwd=tmp_path, capture_output=True, check=True)
    assert ended.stdout.split() == [b"True", b"True"]


def test_lines_and_runs_pickle(tmp_path):
    (line,) = Player("master:nodes=50").analyse(Game("star2").start())
    assert repr(pickle.loads(pickle.dumps(line))) == repr(line)
    for out in [None, tmp_path / "run"]:
        run = halma_lab.tournament(["easy", "hard"], "halma8", games=4, out=out)
        games, pickled = run.games(), pickle.dumps(run)
        del run
        assert pickle.loads(pickled).games().equals(games)


def test_the_wheel_holds_the_licence():
    assert any(file.name == "LICENSE" for file in importlib.metadata.files("halma-lab"))
