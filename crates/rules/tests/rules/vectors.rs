//! Expected values from a separate implementation, on both paths of the generator.

use std::collections::BTreeMap;

use halma_rules::Move;

use crate::{game, on_both_paths};

#[test]
fn every_perft_count_matches() {
    let mut rows = 0;
    for row in csv::Reader::from_reader(&include_bytes!("vectors/perft.csv")[..]).deserialize() {
        let (name, long, position, depth, nodes): (String, bool, String, usize, u64) = row.unwrap();
        for game in on_both_paths(&game(&name, if long { "--long" } else { "" })) {
            let parsed = game.parse_position(&position).unwrap();
            assert_eq!(game.position_text(&parsed), position);
            assert_eq!(game.perft(&parsed, depth), nodes, "{game} {position} depth {depth} on {}", game.backend());
        }
        rows += 1;
    }
    assert_eq!(rows, include_str!("vectors/perft.csv").lines().count() - 1);
}

#[test]
fn every_count_of_the_other_stars_and_the_house_rules_matches() {
    for row in csv::Reader::from_reader(&include_bytes!("vectors/perft-variants.csv")[..]).deserialize() {
        let (name, flags, position, depth, nodes): (String, String, String, usize, u64) = row.unwrap();
        for game in on_both_paths(&game(&name, &flags)) {
            assert_eq!(game.perft(&game.parse_position(&position).unwrap(), depth), nodes, "{game} {position}");
        }
    }
    assert_eq!(game("star:2:6", "").position_text(&game("star:2:6", "").start()), "t/tt/yy3uu/y4u/5/x4b/xx3bb/oo/o o");
}

#[test]
fn every_reach_matches_with_its_fewest_jumps() {
    for row in csv::Reader::from_reader(&include_bytes!("vectors/reach.csv")[..]).deserialize() {
        let (name, long, position, from, _, expected): (String, bool, String, String, usize, String) = row.unwrap();
        let expected: BTreeMap<&str, usize> = expected
            .split(' ')
            .map(|pair| pair.split_once(':').unwrap())
            .map(|(a, b)| (a, b.parse().unwrap()))
            .collect();
        for game in on_both_paths(&game(&name, if long { "--long" } else { "" })) {
            let (position, from) = (game.parse_position(&position).unwrap(), game.board().cell_named(&from).unwrap());
            let jumps = |chosen: Move| {
                if chosen.is_jump() { game.route(&position, chosen).unwrap().len() - 1 } else { 0 }
            };
            let found = game.destinations(&position, from).iter();
            let found: BTreeMap<_, _> = found.map(|to| (game.board().name(to), jumps(Move { from, to }))).collect();
            assert_eq!(found, expected, "{game} on {}", game.backend());
        }
    }
}
