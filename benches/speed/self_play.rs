//! Whole games of `greedy` against itself on `star2`.

use std::ops::ControlFlow;

use criterion::Criterion;
use halma_arena::{RunFolder, Settings, Tournament};
use halma_players::Rng;
use halma_rules::{Game, Rules, Seat};
use rayon::ThreadPoolBuilder;

use crate::plain::{Plain, PlainMove, SQUARES, STAR, square};
use crate::race::race;

/// Each entrant plays games until it has made this many plies.
const PLIES: u64 = 2_000_000;

fn star2() -> Game {
    Game::new("star2", Rules::default()).unwrap()
}

/// `greedy` on the plain generator: the greatest Manhattan gain, ties by lot. It keeps no records.
fn plain_plies(game: &Game) -> u64 {
    let distances = [Seat::O, Seat::X].map(|seat| {
        let mut distances = [0; SQUARES];
        for cell in game.board().cells() {
            let (first, second) = game.offset(seat, cell);
            distances[usize::from(square(game, cell))] = (8 - first).abs() + (8 - second).abs();
        }
        distances
    });
    let distance_left =
        |seat: usize, army: &[u16]| army.iter().map(|&at| distances[seat][usize::from(at)]).sum::<i32>();
    let arrived = distance_left(0, &game.goal(Seat::O).iter().map(|cell| square(game, cell)).collect::<Vec<_>>());
    let (start, mut rng) = (Plain::new(game, &game.start()), Rng::new(&[1]));
    let (mut plies, mut best_moves) = (0, Vec::<PlainMove>::new());
    while plies < PLIES {
        let mut board = start.clone();
        for ply in 0..2 * Settings::MOVE_CAP {
            let (seat, mut best_gain) = (ply as usize % 2, i32::MIN);
            let in_opening = ply < 2 * Settings::OPENING_MOVES;
            board.moves::<6, false>(&STAR, |(piece, to)| {
                let from = board.armies[0][usize::from(piece)];
                let gain =
                    if in_opening { 0 } else { distances[seat][usize::from(from)] - distances[seat][usize::from(to)] };
                if gain > best_gain {
                    best_gain = gain;
                    best_moves.clear();
                }
                if gain == best_gain {
                    best_moves.push((piece, to));
                }
            });
            board.play(best_moves[rng.below(best_moves.len())]);
            plies += 1;
            if distance_left(seat, &board.armies[1]) == arrived {
                break;
            }
        }
    }
    plies
}

/// A tournament with just enough games for so many plies.
fn tournament(wanted: u64) -> Tournament {
    let with_games = |games| Tournament::new(star2(), vec![crate::player("greedy")], Settings::new(games, 1)).unwrap();
    let (mut games, mut plies) = (0, 0);
    let count = |record: &halma_arena::GameRecord| {
        games += u64::from(plies < wanted);
        plies += u64::from(record.result.plies);
    };
    with_games(wanted / 60).play(count).unwrap();
    with_games(games)
}

fn plies_on_threads(threads: usize, work: impl Fn() -> u64 + Sync) -> impl FnMut() -> u64 {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    move || pool.install(&work)
}

fn unrecorded_plies(tournament: &Tournament) -> u64 {
    let mut plies = 0;
    tournament.play(|record| plies += u64::from(record.result.plies)).unwrap();
    plies
}

/// The whole of `halma-tournament run`: a new folder, every game in `games.csv`, and the file synced to disk.
fn recorded_plies(tournament: &Tournament) -> u64 {
    let (folder, mut plies) = (tempfile::tempdir().unwrap(), 0);
    let count = |game: &halma_arena::StoredGame| {
        plies += u64::from(game.result.plies);
        ControlFlow::Continue(())
    };
    RunFolder::open(folder.path(), tournament).unwrap().complete(count).unwrap();
    plies
}

pub(crate) fn greedy(criterion: &mut Criterion) {
    let (game, tournament) = (star2(), tournament(PLIES));
    let mut unrecorded = plies_on_threads(1, || unrecorded_plies(&tournament));
    let mut recorded = plies_on_threads(1, || recorded_plies(&tournament));
    let mut plain = || plain_plies(&game);
    race(
        criterion,
        "greedy/star2",
        PLIES,
        &mut [("plain", &mut plain), ("planes", &mut unrecorded), ("planes-recorded", &mut recorded)],
    );
}

pub(crate) fn threads(criterion: &mut Criterion) {
    // Long enough that making the folder and the last wait for the disk, which no thread shortens, count for little.
    const LONG_RUN: u64 = 5 * PLIES;
    let tournament = tournament(LONG_RUN);
    let [mut one, mut two] = [1, 2].map(|threads| plies_on_threads(threads, || recorded_plies(&tournament)));
    race(criterion, "threads/star2", LONG_RUN, &mut [("one", &mut one), ("two", &mut two)]);
}
