//! The searches and bounds against plain enumeration.

use crate::Control;
use halma_rules::{Cell, Cells, Game};
use itertools::Itertools;

use super::curve::confirm;
use super::limits::Limits;
use super::placing::Placing;
use super::{Best, Effort, Measure};

fn game(name: &str, flags: &str) -> Game {
    Game::new(name, flags.parse().unwrap()).unwrap()
}

fn search(game: &Game, pieces: usize, work_limit: u64) -> Best {
    Best::search(game, Effort { pieces, work_limit, seed: 1 }, &Default::default(), &Control::new(0)).unwrap()
}

/// The greatest distance and the most jumps of the chains that go on from `here`.
fn walk(game: &Game, others: Cells, start: Cell, here: Cell, visited: Cells) -> [usize; 2] {
    let so_far = [game.board().steps_between(start, here) as usize, visited.len() - 1];
    let landings = game.jumps_from(here, others).map(|jump| jump.landing).filter(|&cell| !visited.contains(cell));
    landings.map(|next| walk(game, others, start, next, visited | next.into())).fold(so_far, greater)
}

fn greater(a: [usize; 2], b: [usize; 2]) -> [usize; 2] {
    [a[0].max(b[0]), a[1].max(b[1])]
}

#[test]
fn small_boards_agree_with_trying_every_position() {
    let cases = [
        ("grid:5:8:1", "", 4),
        ("grid:6:8:1", "--long", 3),
        ("grid:5:6:1", "", 3),
        ("grid:6:6:1", "--long", 3),
        ("grid:5:4:1", "--long", 3),
        ("grid:3:8:1", "", 2),
        ("star2", "--long", 2),
    ];
    for (name, flags, most) in cases {
        let game = game(name, flags);
        let (best, cells) = (search(&game, most, 1_000_000), game.board().cells());
        let mut expected = [0, 0];
        for pieces in 1..=most {
            for others in cells.iter().combinations(pieces).map(Cells::from_iter) {
                let turns = (cells - others).iter().map(|start| walk(&game, others, start, start, start.into()));
                expected = turns.fold(expected, greater);
            }
            let points = best.curves().map(|curve| curve.points.get(pieces - 1).or(curve.points.last()).unwrap());
            assert_eq!(points.map(|point| point.value), expected, "{game}, {pieces} pieces");
            assert_eq!(points.map(|point| point.bound), expected, "{game}, {pieces} pieces");
        }
    }
}

#[test]
fn no_chain_exceeds_the_lacing_bound() {
    for (name, most) in [("grid:6:8:1", 8), ("grid:8:8:1", 10), ("grid:9:8:1", 8)] {
        let (game, control) = (game(name, ""), Control::new(0));
        let limits = Limits::new(&game);
        for pieces in 1..=most {
            let mut search = Placing::new(&game, Measure::Jumps, 1..=usize::MAX, u64::MAX, &control);
            limits.planes.iter().for_each(|plane| search.place_all(plane, pieces));
            assert!(search.best.len() - 1 <= limits.bound(Measure::Jumps, pieces), "{name}, {pieces} pieces");
        }
    }
}

#[test]
fn false_chains_are_refused() {
    let is_confirmed = |flags, chain: &str| {
        let game = game("halma", flags);
        confirm(&game, &chain.split('-').map(|name| game.board().cell_named(name).unwrap()).collect_vec()).is_ok()
    };
    assert!(is_confirmed("", "a1-c3-c1-a3") && is_confirmed("--long", "a1-e5"));
    assert!(!is_confirmed("", "a1-e5"), "a long jump");
    assert!(!is_confirmed("", "a1-c3-c1-a1"), "back on the start");
    assert!(!is_confirmed("--long", "a1-e1-c1"), "a landing on a hurdle");
    assert!(!is_confirmed("--long", "a1-c1-c3-a3-g3"), "a flight over two pieces");
}
