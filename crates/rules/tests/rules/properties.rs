//! The fast generator against the plain one, on random boards, options and positions.

use halma_rules::{DistanceTable, GAME_NAMES, Game, MoveList, Position, Rules, WinRule};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{on_both_paths, plain};

fn games() -> impl Strategy<Value = Game> {
    let grids = (4..=16, select(&[4, 6, 8][..]), select(&["1", "2", "2-1", "2-2"][..]))
        .prop_map(|(size, directions, rows)| format!("grid:{size}:{directions}:{rows}"));
    let names = prop_oneof![2 => select(&GAME_NAMES[..]).prop_map(String::from), 1 => grids];
    let points = Just(b"123456".to_vec()).prop_shuffle();
    (names, any::<[bool; 6]>(), prop::option::weighted(0.2, 1..3u32), points, prop::bool::weighted(0.1)).prop_map(
        |(name, [long, filled, goal_lock, home_first, chain_lock, no_parking], home_limit, points, solo)| {
            let star_seats = name.strip_prefix("star").map(|seats| seats.parse::<usize>().unwrap());
            let mut rules = Rules::default();
            (rules.long, rules.goal_lock, rules.home_limit) = (long, goal_lock, home_limit);
            rules.win = if filled { WinRule::Filled } else { WinRule::Own };
            rules.home_first = home_first && star_seats.is_none();
            (rules.chain_lock, rules.no_parking) = (chain_lock, no_parking && star_seats.is_some());
            rules.seats = star_seats.map(|seats| String::from_utf8(points[..seats].to_vec()).unwrap());
            let game = Game::new(&name, rules).unwrap();
            if solo { game.solo() } else { game }
        },
    )
}

/// From nearly empty boards to nearly full ones, where goals fill and players must pass.
fn positions() -> impl Strategy<Value = (Game, Position)> {
    (games(), any::<u8>(), vec(any::<(u8, Index)>(), 256), any::<Index>()).prop_map(|(game, density, draws, mover)| {
        let seats: Vec<_> = game.seats().collect();
        let cells = game.board().cells().iter().zip(&draws);
        let pieces = cells.filter(|(_, draw)| draw.0 < density).map(|(cell, draw)| (cell, *draw.1.get(&seats)));
        let position = game.set_up(pieces, *mover.get(&seats)).unwrap();
        (game, position)
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn both_paths_list_and_count_the_plain_moves((game, mut position) in positions(), picks in vec(any::<Index>(), 5)) {
        let mut list = MoveList::new();
        for pick in picks {
            let expected = plain::moves(&game, &position);
            let [fast, portable] = on_both_paths(&game).map(|game| {
                game.list_moves(&position, &mut list);
                (list.iter().collect::<Vec<_>>(), game.count_moves(&position))
            });
            prop_assert_eq!(&fast, &portable);
            let (mut listed, counted) = fast;
            listed.sort();
            prop_assert_eq!(counted, expected.len());
            prop_assert_eq!(&listed, &expected, "{} {}", game, game.position_text(&position));
            if !expected.is_empty() {
                game.play(&mut position, *pick.get(&expected));
            }
        }
    }

    #[test]
    fn the_best_moves_are_the_plain_moves_that_gain_most(
        (game, position) in positions(),
        noise in vec(any::<i16>(), 256),
        coarseness in 0..16,
    ) {
        const EACH: u64 = 60;
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let distances = DistanceTable::new(game.board(), |cell| noise[cell.index()] >> coarseness);
        let mut expected = plain::moves(&game, &position);
        let best = expected.iter().map(|&chosen| distances.gain(chosen)).max();
        expected.retain(|&chosen| Some(distances.gain(chosen)) == best);
        // Lots spread evenly must draw every best move equally often.
        let (mut scratch, draws) = (MoveList::new(), EACH * expected.len() as u64);
        let [fast, portable] = on_both_paths(&game).map(|game| {
            let lots = (0..draws.max(1)).map(|draw| draw.wrapping_mul(GOLDEN_RATIO));
            let drawn: Vec<_> = lots.filter_map(|lot| game.best_move(&position, &distances, lot, &mut scratch)).collect();
            (game.best_gain(&position, &distances, &mut scratch), drawn)
        });
        prop_assert_eq!(&fast, &portable);
        let (gain, mut drawn) = fast;
        prop_assert_eq!(gain, best);
        drawn.sort();
        prop_assert!(drawn.chunk_by(PartialEq::eq).all(|same| (EACH / 2..=EACH * 3 / 2).contains(&(same.len() as u64))));
        drawn.dedup();
        prop_assert_eq!(drawn, expected);
    }

    #[test]
    fn perft_adds_up_the_replies((game, position) in positions()) {
        let replies = plain::moves(&game, &position).into_iter().map(|m| game.count_moves(&game.after(&position, m)));
        let expected = replies.sum::<usize>() as u64;
        for game in on_both_paths(&game) {
            prop_assert_eq!(game.perft(&position, 2), expected);
        }
    }

    #[test]
    fn written_positions_moves_and_rules_read_back((game, position) in positions(), pick in any::<Index>()) {
        prop_assert_eq!(game.parse_position(&game.position_text(&position).to_uppercase()), Ok(position));
        prop_assert_eq!(&game.rules().to_string().parse::<Rules>().unwrap(), game.rules());
        let moves = plain::moves(&game, &position);
        if !moves.is_empty() {
            let chosen = *pick.get(&moves);
            prop_assert_eq!(game.parse_move(&position, &game.move_text(chosen).to_lowercase()), Ok(chosen));
            prop_assert_eq!(game.parse_move(&position, &game.route_text(&position, chosen).to_uppercase()), Ok(chosen));
        }
    }

    #[test]
    fn steps_between_is_the_length_of_a_shortest_walk(game in games(), pick in any::<Index>()) {
        let board = game.board();
        let from = *pick.get(&board.cells().iter().collect::<Vec<_>>());
        for cell in board.cells().iter().filter(|&cell| cell != from) {
            let nearest = board.neighbours(cell).map(|next| board.steps_between(from, next)).min().unwrap();
            prop_assert_eq!(board.steps_between(from, cell), nearest + 1);
        }
    }
}
