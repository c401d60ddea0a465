import pickle

import gymnasium
import halma_lab
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from halma_lab import Batch, Game, Player
from pettingzoo.test import api_test, seed_test

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    "game, rules", [("halma", ""), ("star2", "--preset ccerl"), ("star5", "--long"), ("grid:3:8:1", "--home-limit 2")]
)
def test_the_libraries_own_checks_pass(game, rules):
    api_test(halma_lab.env(game=game, rules=rules, move_cap=20), num_cycles=100)
    seed_test(lambda: halma_lab.env(game=game, rules=rules), num_cycles=20)
    check_env(halma_lab.gym_env(game, rules, render_mode="ansi"))
    check_env(halma_lab.gym_env(game, rules, mask_in_observation=True))


def play_out(env, player):
    ends = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        ends[agent] = (reward, terminated, truncated)
        env.step(None if terminated or truncated else env.position.action_of(player(env.position)))
    return ends


def test_a_win_terminates_and_the_cap_truncates():
    won = play_out(env := halma_lab.env("star3"), Player("hard"))
    assert won == {seat: (1 if seat == env.position.winner else -0.5, True, False) for seat in "oxy"}
    assert play_out(halma_lab.env("star2", move_cap=3), Player("hard")) == dict.fromkeys("ox", (0, False, True))


def test_a_stronger_agent_wins_in_gymnasium_and_an_illegal_action_loses():
    env, master = halma_lab.gym_env("star2", opponent="easy", seat="x"), Player("master:nodes=20")
    env.reset(seed=1)
    terminated = False
    while not terminated:
        _, reward, terminated, _, _ = env.step(env.position.action_of(master(env.position)))
    assert reward == 1
    env.reset()
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated) == (-1, True) and "may not pass" in info["illegal"]


@pytest.mark.parametrize("game", [Game("grid:4:8:1", "--repetition 2"), Game("star:2:3"), Game("grid:3:4:1")])
def test_a_batch_plays_as_single_positions_do(game):
    batch, positions, rng, ended = Batch(game, 20, move_cap=10), [game.start()] * 20, np.random.default_rng(1), 0
    for _ in range(60):
        (actions, offsets), planes, masks = batch.legal_actions(), batch.observations(), batch.action_masks()
        assert [game.seats[seat] for seat in batch.movers()] == [position.mover for position in positions]
        chosen = actions[rng.integers(offsets[:-1], offsets[1:])]
        rewards, terminated, truncated = batch.step(chosen)
        for index, position in enumerate(positions):
            assert (actions[offsets[index] : offsets[index + 1]] == position.actions()).all()
            assert (planes[index] == position.planes()).all() and (masks[index] == position.action_mask()).all()
            after = position.play(chosen[index])
            assert rewards[index].tolist() == after.rewards() and terminated[index] == after.is_over
            assert truncated[index] == (not after.is_over and after.plies == 10 * len(game.seats))
            positions[index] = game.start() if terminated[index] or truncated[index] else after
        ended += (terminated | truncated).sum()
    assert ended >= 20


def test_threads_change_nothing_in_a_batch():
    one, three = (Batch(Game("star2"), 2000, threads=threads) for threads in (1, 3))
    for batch in (one, three):
        batch.step()
        actions, offsets = batch.legal_actions()
        batch.step(actions[offsets[1:] - 1])
    assert (one.observations() == three.observations()).all() and len(set(map(one.position, range(2000)))) > 10


def test_a_refused_step_leaves_the_batch_as_it_was():
    batch = Batch(game := Game("star2"), 2)
    with pytest.raises(ValueError, match="game 1: action 0"):
        batch.step([game.start().actions()[0], 0])
    assert batch.position(0) == game.start()


def test_a_registered_environment_keeps_its_mask_out_of_the_observation():
    env = gymnasium.make("ChineseCheckers-v0", opponent="hard", seat="o")
    planes, info = env.reset(seed=1)
    mask = env.get_wrapper_attr("action_masks")()
    assert planes.shape == (2, 17, 17) and mask.dtype == bool and mask.sum() == 14
    assert mask[env.action_space.sample(info["action_mask"])]


def test_a_pickled_batch_goes_on_as_the_original_does():
    batch = Batch(Game("grid:4:8:1", "--repetition 2"), 50)
    for _ in range(7):
        batch.step()
    twin = pickle.loads(pickle.dumps(batch))
    for _ in range(30):
        assert all((ours == theirs).all() for ours, theirs in zip(batch.step(), twin.step(), strict=True))
        assert (batch.observations() == twin.observations()).all()


def test_partners_share_a_win():
    won = play_out(env := halma_lab.env("star4", "--teams"), Player("card"))
    winners = "oy" if env.position.winner in "oy" else "xt"
    assert won == {seat: (1 if seat in winners else -1, True, False) for seat in "oxyt"}
