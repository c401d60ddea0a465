//! Draws, presets and the options that go only with some boards.

use halma_rules::{Draw, Game, GameEnd, GameState, Rules, Seat};

use crate::game;

fn end(name: &str, flags: &str, start: &str, moves: &str) -> Option<GameEnd> {
    let game = game(name, flags);
    let start = game.parse_position(start).unwrap();
    let mut state = GameState::new(&game, start);
    let moves: Vec<_> = moves.split_whitespace().map(|text| state.play_text(&game, text).unwrap()).collect();
    assert_eq!(game.result(state.position()), game.result(&game.after_all(start, &moves)));
    game.result(state.position())
}

#[test]
fn the_second_seat_draws_level_only_from_one_move_away() {
    let end = |start, moves| end("grid:4:8:1", "--equal-turns", start, moves);
    assert_eq!(end("4/1x2/2o1/4 o", "c3-d4"), Some(GameEnd::Drawn(Draw::EqualTurns)));
    assert_eq!(end("4/3x/2o1/4 o", "c3-d4"), Some(GameEnd::Won(Seat::O)));
    assert_eq!(end("4/1x2/2o1/4 x", "b2-a1"), Some(GameEnd::Won(Seat::X)));
}

#[test]
fn a_goal_that_a_blocker_completes_wins_outright() {
    let game = game("star2", "--preset ccerl");
    let position = game.parse_position("x/oo/ooo/oooo/13/12/11/10/9/10/11/12/4x8/1xxx/xxx/xx/o x").unwrap();
    assert_eq!(game.result(&position), Some(GameEnd::Won(Seat::O)));
}

#[test]
fn the_start_counts_as_a_first_time_and_progress_is_a_new_low() {
    let (start, round) = ("o3/4/4/3x o", "a1-b1 d4-c4 b1-a1 c4-d4 ");
    assert_eq!(end("grid:4:8:1", "--repetition 3", start, &round.repeat(2)), Some(GameEnd::Drawn(Draw::Repetition)));
    assert_eq!(end("grid:4:8:1", "--repetition 3", start, &format!("{round} a1-b1 d4-c4 b1-a1")), None);
    assert_eq!(
        end("grid:4:8:1", "--no-progress 2", start, &format!("{round} a1-b1 d4-c4")),
        Some(GameEnd::Drawn(Draw::NoProgress))
    );
    assert_eq!(end("grid:4:8:1", "--no-progress 2", start, &format!("{round} a1-b1 d4-c3")), None);
}

#[test]
fn a_preset_prints_as_flags_that_read_back() {
    for (flags, printed) in [
        ("--long --preset csci561", "--long --win filled --goal-lock --home-first"),
        ("--repetition 4 --preset=CCERL --chain-lock", "--preset ccerl --repetition 4"),
        ("--preset ccerl --win own", "--preset ccerl --win own"),
    ] {
        let rules: Rules = flags.parse().unwrap();
        assert_eq!((rules.to_string(), printed.parse()), (printed.into(), Ok(rules)));
    }
    for (name, flags) in [
        ("halma", "--no-parking"),
        ("star3", "--equal-turns"),
        ("star2", "--repetition 1"),
        ("star:5:2", ""),
        ("star2-15", "--seats 12"),
    ] {
        assert!(Game::with_flags(name, flags).is_err(), "{name} {flags}");
    }
}

#[test]
fn a_locked_chain_may_not_pass_through_the_goal() {
    let (free, locked) = (game("grid:5:8:2-1", ""), game("grid:5:8:2-1", "--chain-lock"));
    let position = free.parse_position("5/5/2o2/3xx/5 o").unwrap();
    assert!(free.parse_move(&position, "c3-e5-e3").is_ok() && locked.parse_move(&position, "c3-e5").is_ok());
    for text in ["c3-e5-e3", "c3-e3"] {
        assert!(locked.parse_move(&position, text).unwrap_err().to_string().contains("--chain-lock"), "{text}");
    }
}
