//! The pruned searches against plain breadth-first search, on boards small enough for it.

use std::collections::HashSet;

use halma_rules::{Cells, Game, MoveList, Position, Seat};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::transfer::tighten;
use super::{Bounds, shortest_game};
use crate::Control;
use crate::records::replay;

fn game(name: &str, rules: &str) -> Game {
    Game::new(name, rules.parse().unwrap()).unwrap()
}

/// The fewest plies to the end of the game, with nothing pruned and no symmetry.
fn plain_search(game: &Game, start: Position, jumps_only: bool) -> Option<usize> {
    let (mut seen, mut layer, mut list) = (HashSet::new(), vec![start], MoveList::new());
    for plies in 0.. {
        if layer.iter().any(|position| game.is_over(position)) {
            return Some(plies);
        }
        for position in std::mem::take(&mut layer) {
            game.list_moves(&position, &mut list);
            let children = list.iter().filter(|m| m.is_jump() || !jumps_only).map(|m| game.after(&position, m));
            layer.extend(children.filter(|child| seen.insert((child.army(Seat::O), child.occupied(), child.mover()))));
        }
        if layer.is_empty() {
            break;
        }
    }
    None
}

fn assert_exact(game: &Game, start: Position, jumps_only: bool, bounds: &Bounds) {
    let (expected, problem) = (plain_search(game, start, jumps_only), game.position_text(&start));
    let found = (bounds.moves.as_ref().map(Vec::len), bounds.lower_bound);
    assert_eq!(found, (expected, expected), "{game}, {problem}, jumps only: {jumps_only}");
    if let Some(moves) = &bounds.moves {
        replay(game, &start, moves, jumps_only).unwrap();
    }
}

/// Starts from no line and no bound, so that every length is searched.
fn check_transfer(game: &Game, army: Cells, jumps_only: bool, memory: usize) {
    let start = game.set_up(army.iter().map(|cell| (cell, Seat::O)), Seat::O).unwrap();
    let nothing = Bounds { moves: None, lower_bound: Some(0), out_of_memory: false };
    assert_exact(game, start, jumps_only, &tighten(game, army, jumps_only, nothing, &Control::new(memory)));
}

#[test]
fn transfers_from_home_match_plain_search() {
    let small =
        ["4:4:2-1", "5:4:2-2", "5:6:2-1", "5:6:3-1", "6:6:2-1", "5:8:2-2", "6:8:2-1", "7:4:2", "7:8:1", "4:6:3-2-1"];
    for name in small {
        for (rules, jumps_only) in [("", false), ("", true), ("--long", false), ("--long", true)] {
            let game = game(&format!("grid:{name}"), rules).solo();
            check_transfer(&game, game.home(Seat::O), jumps_only, 1 << 28);
        }
    }
    let wide = game("grid:12:8:2", "").solo();
    check_transfer(&wide, wide.home(Seat::O), false, 1 << 28);
}

#[test]
fn transfers_from_any_position_match_plain_search() {
    let config = Config { cases: 12, rng_seed: RngSeed::Fixed(1), ..Config::default() };
    for (name, rules) in [("5:4:2-1", ""), ("5:6:2-1", ""), ("4:8:2-2", ""), ("5:8:2-1", "--long"), ("4:6:3-1", "")] {
        let game = game(&format!("grid:{name}"), rules).solo();
        let armies = subsequence(Vec::from_iter(game.board().cells()), game.goal(Seat::O).len());
        // The smaller memory leaves the tables of distances unfinished.
        let cases = (armies, any::<bool>(), prop_oneof![Just(100_000), Just(1 << 28)]);
        let mut runner = TestRunner::new(config.clone());
        let check = |(army, jumps_only, memory)| {
            check_transfer(&game, Cells::from_iter::<Vec<_>>(army), jumps_only, memory);
            Ok(())
        };
        runner.run(&cases, check).unwrap();
    }
}

#[test]
fn shortest_games_match_plain_search() {
    let plain = ["4:4:2-1", "4:6:2-1", "4:8:2-1", "5:4:2", "5:6:2", "5:8:1-1", "7:8:1", "8:6:1", "12:4:1", "3:4:2-1"];
    let varied = [("5:6:2", "--long"), ("4:6:2-1", "--goal-lock"), ("4:4:2-1", "--home-first")];
    for (name, rules) in plain.map(|name| (name, "")).into_iter().chain(varied) {
        let game = game(&format!("grid:{name}"), rules);
        assert_exact(&game, game.start(), false, &shortest_game(&game, 1, &Control::new(1 << 28)).unwrap());
    }
}
