//! Reach against published vectors and a plain exhaustive search.

use halma_rules::{Cell, Cells, Game, MoveList, Position, Seat};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{JumpGraph, Reach, WORK_LIMIT};

fn game(name: &str, flags: &str) -> Game {
    Game::new(name, flags.parse().unwrap()).unwrap()
}

/// The most further jumps that end on one of `ends`, trying every chain.
fn exhaustive(game: &Game, others: Cells, at: Cell, used: Cells, ends: Cells) -> Option<usize> {
    let landings = game.jumps_from(at, others).map(|jump| jump.landing).filter(|&to| !used.contains(to));
    let further = landings.filter_map(|to| exhaustive(game, others, to, used | to.into(), ends));
    further.map(|jumps| jumps + 1).max().or(ends.contains(at).then_some(0))
}

fn assert_chain_is_legal(game: &Game, position: &Position, reach: &Reach) {
    let path = &reach.longest_chain.path;
    assert_eq!(path[0], reach.from);
    assert_eq!(path.iter().copied().collect::<Cells>().len(), path.len());
    if path.len() > 1 {
        assert!(game.parse_move(position, &game.board().path_text(path)).unwrap().is_jump());
    }
}

#[test]
fn every_vector_matches() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/tests/rules/vectors/reach.csv");
    let rows: Vec<(String, bool, String, String, usize, String)> =
        csv::Reader::from_path(file).unwrap().deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    for (name, long, text, from, longest, destinations) in rows {
        let game = game(&name, if long { "--long" } else { "" });
        let position = game.parse_position(&text).unwrap();
        let reach = Reach::of(&game, &position, game.board().cell_named(&from).unwrap(), WORK_LIMIT);
        let found = reach.destinations.iter().map(|end| format!("{}:{}", game.board().name(end.to), end.jumps));
        assert_eq!(found.collect::<Vec<_>>().join(" "), destinations);
        assert_eq!((reach.longest_chain.jumps(), reach.longest_chain.exact), (longest, true), "{text}");
        assert_chain_is_legal(&game, &position, &reach);
    }
}

/// A piece on `a1`, and hurdles on every cell of the other three planes.
fn lattice(game: &Game) -> (Position, Cell) {
    let from = game.home_corner(Seat::O);
    let hurdles = game.board().cells().iter().filter(|cell| cell.plane() != from.plane());
    (game.set_up(hurdles.map(|cell| (cell, Seat::X)).chain([(from, Seat::O)]), Seat::O).unwrap(), from)
}

#[test]
fn a_full_lattice_is_toured_and_a_cut_search_says_so() {
    for name in ["halma", "grid:16:4:2-1", "grid:16:6:2-1"] {
        let game = game(name, "");
        let (position, from) = lattice(&game);
        let full = Reach::of(&game, &position, from, WORK_LIMIT).longest_chain;
        assert_eq!((full.jumps(), full.exact), (63, true), "{name}");
        let cut = Reach::of(&game, &position, from, 3);
        assert!(!cut.longest_chain.exact && cut.longest_chain.jumps() >= 7);
        assert_chain_is_legal(&game, &position, &cut);
    }
}

#[test]
fn the_graph_has_each_jump_once() {
    let game = game("grid:6:8:1", "");
    let (position, from) = lattice(&game);
    let jumps = JumpGraph::new(&game, &position, from.into());
    assert_eq!((jumps.graph().node_count(), jumps.graph().edge_count()), (9, 20));
    assert_eq!(jumps.to_dot().matches(" -- ").count(), 20);
}

#[test]
fn every_chain_of_a_played_game_is_exact() {
    for (name, flags) in [("halma", ""), ("halma", "--long"), ("halma4", "--long"), ("star6", "--long")] {
        let game = game(name, flags);
        let (mut position, mut moves) = (game.start(), MoveList::new());
        for ply in 0..240 {
            let mover = position.mover();
            for from in position.army(mover) {
                let reach = Reach::of(&game, &position, from, WORK_LIMIT);
                assert!(reach.longest_chain.exact, "{game} {}", game.position_text(&position));
            }
            game.list_moves(&position, &mut moves);
            let mut ranked: Vec<_> = moves.iter().collect();
            ranked.sort_by_cached_key(|&chosen| game.distance_left(&game.after(&position, chosen), mover));
            let Some(&chosen) = ranked.get(ply % 3) else { break };
            game.play(&mut position, chosen);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_search_agrees_with_trying_every_chain(
        (name, flags) in prop::sample::select(vec![
            ("halma8", ""), ("halma8", "--long"), ("halma8", "--goal-lock"), ("halma8", "--home-first"),
            ("grid:12:4:3-2-1", ""), ("grid:9:6:4-3-2-1", "--long"), ("star2", ""), ("star2", "--long --goal-lock"),
        ]),
        density in 15..65u8,
        dice in prop::collection::vec(0..100u8, Cell::COUNT),
    ) {
        let game = game(name, flags);
        let pieces = game.board().cells().iter().zip(dice).filter(|&(_, die)| die < density);
        let pieces = pieces.map(|(cell, die)| (cell, if die % 4 == 0 { Seat::O } else { Seat::X }));
        let position = game.set_up(pieces, Seat::O).unwrap();
        for from in position.army(Seat::O) {
            let reach = Reach::of(&game, &position, from, WORK_LIMIT);
            let (others, ends) = (position.occupied() - from.into(), game.destinations(&position, from));
            let expected = exhaustive(&game, others, from, from.into(), ends).unwrap_or(0);
            prop_assert_eq!((reach.longest_chain.jumps(), reach.longest_chain.exact), (expected, true));
            assert_chain_is_legal(&game, &position, &reach);
            if flags.is_empty() && !game.is_over(&position) {
                prop_assert_eq!(Reach::ignoring_camps(&game, &position, from, 0).destinations, reach.destinations);
            }
        }
    }
}
