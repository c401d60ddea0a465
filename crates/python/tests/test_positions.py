import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pyspiel
import pytest
from halma_lab import Game

GAMES = ["halma", "halma4", "halma10", "halma8", "star2", "star3", "star4", "star5", "star6", "star2-15", "star:2:3"]


def random_positions(game, plies=40):
    rng, position = random.Random(1), game.start()
    while position.plies < plies and not position.is_over:
        yield position
        position = position.play(rng.choice(position.moves()))


def whole_moves(state):
    """Each whole move from an OpenSpiel state, as its start and end, with one way to play it."""
    found, seen, open_states = {}, set(), [(state, None, [])]
    while open_states:
        current, start, actions = open_states.pop()
        for action in current.legal_actions():
            text = current.action_to_string(action)
            if text == "Pass":
                continue
            origin, end = (int(hole) for hole in text.replace("=>", "->").split("->"))
            move = (origin if start is None else start, end)
            if move in seen:
                continue
            seen.add(move)
            found[move] = actions + [action]
            if "=>" in text and (after := current.child(action)).current_player() == state.current_player():
                open_states.append((after, move[0], found[move]))
    return found


@pytest.mark.parametrize("players, seats", [(2, "14"), (3, "135"), (4, "1245"), (6, "123456")])
def test_a_thousand_random_games_have_the_legal_moves_of_openspiel(players, seats):
    game, rng = Game(f"star{players}", f"--seats {seats}"), random.Random(players)
    theirs, names = pyspiel.load_game("chinese_checkers", {"players": players}), game.cells[::-1]
    for _ in range(250):
        position, state = game.start(), theirs.new_initial_state()
        while position.plies < 100 and not position.is_over:
            expected = {f"{names[start]}-{names[end]}": way for (start, end), way in whole_moves(state).items()}
            assert sorted(position.moves()) == sorted(expected), str(position)
            move, mover = rng.choice(position.moves()), state.current_player()
            position = position.play(move)
            for action in expected[move]:
                state.apply_action(action)
            if state.current_player() == mover:
                state.apply_action(state.string_to_action("Pass"))
        assert game.position(str(state)) == position


@pytest.mark.parametrize("name", GAMES)
def test_actions_masks_and_planes_agree_with_the_moves_and_pieces(name):
    game = Game(name)
    for position in random_positions(game):
        assert [position.move_of(action) for action in position.actions()] == position.moves()
        assert np.flatnonzero(position.action_mask()).tolist() == sorted(position.actions())
        assert position.planes().shape == game.observation_shape
        assert position.planes().sum() == position.planes("o").sum() == len(position.pieces())
        assert game.from_planes(position.planes(), position.mover) == position
        assert game.position(str(position)) == game.position(position.picture()) == position


@pytest.mark.parametrize("name", GAMES)
def test_every_seat_sees_its_start_as_o_does(name):
    game = Game(name)
    first = game.start()
    for seat in game.seats:
        turned = game.position(str(first), to_move=seat)
        assert (turned.planes()[0] == first.planes()[0]).all()
        assert sorted(turned.actions()) == sorted(first.actions()) or name in ("star4", "star5", "star6")


def test_an_action_is_two_cells_in_reading_order():
    game = Game("halma")
    assert game.start().action_of("b2-d4") == game.cells.index("b2") * 256 + game.cells.index("d4") == 17 * 256 + 51
    assert game.start().play("b2-d4").planes("o")[0, 3, 3] == 1


def test_routes_reach_and_the_end():
    position = Game("halma8").position("o7/1x6/8/3x4/8/8/8/8 o")
    assert position.route("a1-e5") == position.route("A1 -> C3 -> E5") == ["a1", "c3", "e5"]
    assert position.reach("a1")[0]["longest_chain"] == {"jumps": 2, "path": ["a1", "c3", "e5"], "exact": True}
    won = Game("grid:3:8:1").position("2x/1o1/3 o").play("b2-c3")
    assert (won.winner, won.is_over, won.moves(), won.rewards()) == ("o", True, [], [1, -1])


def test_a_position_is_a_value_that_hashes_pickles_and_draws():
    start = Game("star2", "--long").start()
    back = start.play("N10-M10").play("D5-E5").play("M10-N10").play("E5-D5")
    assert len({start, back, pickle.loads(pickle.dumps(back)), copy.deepcopy(start)}) == 1
    assert pickle.loads(pickle.dumps(back)).plies == 4 and start != Game("star2").start() and start != str(start)
    assert eval(repr(start)) == start
    assert ElementTree.fromstring(start._repr_svg_()).tag.endswith("svg")


def test_a_pickle_keeps_the_past_that_a_draw_depends_on():
    position = Game("halma8", "--repetition 2").replay("d1-e1 e8-d8 e1-d1")[-1]
    drawn = pickle.loads(pickle.dumps(position)).play("d8-e8")
    assert drawn.is_over and drawn.winner is None and "repetition" in drawn.result and drawn != drawn.game.start()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_however_they_are_saved(tmp_path, encoding):
    game, file = Game("halma8"), tmp_path / "saved.txt"
    position = game.start().play("c2-d3")
    file.write_text("A title\n> " + position.picture().upper().replace("\n", "\r\n> "), encoding, newline="")
    assert game.position(file) == position
    file.write_text("1. C2 -> D3 {fine}\r\n", encoding)
    assert game.replay(file) == [game.start(), position]


def test_a_digit_grid_needs_its_home():
    game, digits = Game("grid:4:8:1"), "2 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 1"
    with pytest.raises(ValueError, match="ones_home"):
        game.position(digits)
    assert game.position(digits, ones_home="bottom-right") == game.start()
