//! Worked examples of layouts, endings and refusals.

use halma_rules::{Game, GameEnd, MoveError, Rules, Seat};

use crate::game;

#[test]
fn games_start_as_published() {
    for (name, start) in [
        ("halma", "ooooo11/ooooo11/oooo12/ooo13/oo14/16/16/16/16/16/16/14xx/13xxx/12xxxx/11xxxxx/11xxxxx o"),
        ("halma4", "oooo8xxxx/oooo8xxxx/ooo10xxx/oo12xx/16/16/16/16/16/16/16/16/tt12yy/ttt10yyy/tttt8yyyy/tttt8yyyy o"),
        ("halma10", "ooooo5/oooo6/ooo7/oo8/o9/9x/8xx/7xxx/6xxxx/5xxxxx o"),
        ("halma8", "oooo4/ooo5/oo6/o7/7x/6xx/5xxx/4xxxx o"),
        ("grid:4:6:2", "oo2/4/4/2xx o"),
        ("star2", "x/xx/xxx/xxxx/13/12/11/10/9/10/11/12/13/oooo/ooo/oo/o o"),
        ("star3", "1/2/3/4/xxxx5yyyy/xxx6yyy/xx7yy/x8y/9/10/11/12/13/oooo/ooo/oo/o o"),
        ("star4", "y/yy/yyy/yyyy/xxxx9/xxx9/xx9/x9/9/9t/9tt/9ttt/9tttt/oooo/ooo/oo/o o"),
        ("star5", "t/tt/ttt/tttt/yyyy9/yyy9/yy9/y9/9/x8u/xx7uu/xxx6uuu/xxxx5uuuu/oooo/ooo/oo/o o"),
        ("star6", "t/tt/ttt/tttt/yyyy5uuuu/yyy6uuu/yy7uu/y8u/9/x8b/xx7bb/xxx6bbb/xxxx5bbbb/oooo/ooo/oo/o o"),
    ] {
        let game = game(name, "");
        assert_eq!(game.position_text(&game.start()), start);
    }
}

#[test]
fn seats_picks_the_points_and_each_aims_at_the_opposite_one() {
    let game = game("star6", "--seats 142536");
    let seats: Vec<Seat> = game.seats().collect();
    let tips: Vec<&str> = seats.iter().map(|&seat| game.board().name(game.home_corner(seat))).collect();
    assert_eq!(tips, ["Q13", "A5", "M5", "E13", "E1", "M17"]);
    for pair in seats.chunks(2) {
        assert_eq!((game.goal(pair[0]), game.goal(pair[1])), (game.home(pair[1]), game.home(pair[0])));
        assert_eq!(game.distance_left(&game.start(), pair[0]), 120);
    }
    let arrived = game.set_up(game.goal(Seat::X).iter().map(|cell| (cell, Seat::X)), Seat::O).unwrap();
    assert_eq!(game.distance_left(&arrived, Seat::X), 0);
}

#[test]
fn a_piece_left_at_home_blocks_unless_a_filled_goal_wins() {
    let spoiled = "o3/1x2/4/2ox x";
    let printed = game("grid:4:8:2", "");
    let position = printed.parse_position(spoiled).unwrap();
    assert_eq!((printed.result(&position), printed.is_blocked(&position, Seat::O)), (None, true));
    assert!(!printed.is_blocked(&printed.start(), Seat::O));
    assert_eq!(game("grid:4:8:2", "--win filled").result(&position), Some(GameEnd::Won(Seat::O)));
}

#[test]
fn the_other_side_can_complete_a_filled_goal() {
    let game = game("grid:4:8:2", "--win filled");
    let position = game.parse_position("4/ox2/3x/2o1 x").unwrap();
    let after = game.after(&position, game.parse_move(&position, "d3-d4").unwrap());
    assert_eq!((game.result(&after), game.count_moves(&after)), (Some(GameEnd::Won(Seat::O)), 0));
}

#[test]
fn the_home_limit_strikes_after_the_nth_move() {
    let game = game("grid:5:8:2", "--home-limit 2");
    let mut position = game.start();
    for text in ["a1-a2", "e5-e4", "a2-a3"] {
        assert_eq!(game.result(&position), None);
        position = game.after(&position, game.parse_move(&position, text).unwrap());
    }
    assert_eq!(game.result(&position), Some(GameEnd::Stranded { loser: Seat::O, winner: Some(Seat::X) }));
}

#[test]
fn a_jumping_piece_is_not_its_own_hurdle() {
    // The chain c1-c3-e3-e1 ends in line with c1. Were the piece still there, it could go on over it to a1.
    let game = game("grid:8:4:1", "--long");
    let position = game.parse_position("2o5/2x1x3/3x4/8/8/8/8/8 o").unwrap();
    let from = game.board().cell_named("c1").unwrap();
    let mut names: Vec<_> = game.destinations(&position, from).iter().map(|to| game.board().name(to)).collect();
    names.sort();
    assert_eq!(names, ["b1", "c3", "d1", "e1", "e3"]);
}

#[test]
fn refused_moves_name_their_cause() {
    let game = game("halma", "--home-first");
    let cause = |text| game.parse_move(&game.start(), text).unwrap_err();
    assert_eq!(cause("a1-q1"), MoveError::Unreadable("\"q1\" is not a cell of halma".into()));
    assert!(matches!(cause("a1"), MoveError::Unreadable(_)));
    for (text, expected) in [
        ("pass", "o has a move, so may not pass"),
        ("p16-n14", "o is to move and has no piece on p16"),
        ("b2-d4-b2", "a move may not end on its start"),
        ("d3-d4-d5", "d3 to d4 is not a jump"),
        ("a1-h8", "no step or chain of jumps leads from a1 to h8"),
    ] {
        assert_eq!(cause(text), MoveError::Illegal(expected.into()));
    }
}

#[test]
fn refused_games_and_positions_name_their_cause() {
    for (name, flags, cause) in [
        ("chess", "", "unknown game"),
        ("grid:17:8:1", "", "size"),
        ("grid:9:5:1", "", "directions"),
        ("grid:3:8:3-3", "", "overlap"),
        ("grid:3:8:1-1-1-1", "", "more rows"),
        ("star2", "--home-first", "grids only"),
        ("star3", "--seats 113", "3 different digits"),
        ("halma", "--seats 14", "is a grid"),
    ] {
        let message = Game::new(name, flags.parse::<Rules>().unwrap()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for (text, cause) in [
        ("4/4/4 o", "has 3 rows"),
        ("4/o4/4/4 o", "row 2 of the position has 5 cells"),
        ("4/99999999999999999999999o/4/4 o", "row 2"),
        ("4/4/3z/4 o", "row 3 of the position has 'z'"),
        ("4/4/3y/4 o", "no seat y"),
        ("4/4/4/4 white", "seat to move"),
    ] {
        let message = game("grid:4:8:1", "").parse_position(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
