//! Lines of a given length by simulated annealing: transfers, and games in which both sides cooperate.
//!
//! A beam finds good openings, but must choose its middle before it has seen the ending. So its lines serve as *drafts*.
//! Each is completed with moves that lack hurdles, and the whole line is then changed until none does.
//!
//! ```
//! use halma_rules::Game;
//! use halma_solve::{Control, anneal};
//!
//! let game = Game::with_flags("grid:6:8:2-1", "")?;
//! let moves = anneal::line(&game, &game.start(), 14, 1, &Control::new(64 << 20))?;
//! assert!(moves.is_some_and(|moves| moves.len() <= 14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod cooling;
mod plan;
mod strain;
mod task;

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use halma_rules::{Game, Move, Position};
use halma_stats::Rng;
use plan::Plan;
use rayon::prelude::*;
use task::Task;

use crate::{Control, beam, exact, records};

/// Rounds begin at these warmths in turn. The first rebuilds much of a draft, and the second little.
const WARMTHS: [u64; 2] = [13_000, 9000];
/// The width of the first stage's drafts. Each stage's is three times the last.
const FIRST_WIDTH: usize = 210;
/// The beams that draft a transfer, which share that width.
const BEAMS: usize = 16;
/// Each stage has so many more rounds than the last, each twice as long up to the limit.
const MORE_ROUNDS: u64 = 16;
const FIRST_BATCHES: u64 = 16;
const MOST_BATCHES: u64 = 384;

/// A problem that annealing does not handle.
#[derive(Debug, thiserror::Error)]
#[error("annealing {0}")]
pub struct Unsuitable(String);

/// Searches for a line that fills a goal within `length` plies, until it has one or `control` ends it.
///
/// With two seats, the winner is the seat that would play the last of those plies. It gives `None` at once if they are
/// fewer than the pieces need. The line depends on the seed, not the threads.
pub fn line(
    game: &Game,
    start: &Position,
    length: usize,
    seed: u64,
    control: &Control,
) -> Result<Option<Vec<Move>>, Unsuitable> {
    let task = Task::new(game, start, length)?;
    let saved = control.checkpoint();
    let (mut stage, mut found) = (saved.rounds, saved.moves);
    while found.is_none() && !control.should_stop() && Plan::random(&task, &[], &mut Rng::new(&[seed])).is_some() {
        let drafts = drafts(&task, start, stage, Rng::new(&[seed, stage]).bits(), &control.inner());
        found = drafts.iter().filter(|draft| draft.len() <= length).find_map(|draft| winning(game, start, draft));
        found = found.or_else(|| anneal(&task, start, &drafts, [seed, stage], control));
        stage += 1;
        if found.is_some() || !control.should_stop() {
            control.save(|saved| (saved.rounds, saved.moves) = (stage, found.clone()));
        }
    }
    Ok(found)
}

/// Legal lines from the start: whole ones that may be too long, or their beginnings.
fn drafts(task: &Task, start: &Position, stage: u64, seed: u64, control: &Control) -> Vec<Vec<Move>> {
    let width = |stage: u64| FIRST_WIDTH * 3_usize.pow(stage.min(12) as u32);
    if task.seats == 2 {
        let weights = [exact::Weights::PATIENT, exact::Weights::TUNED][stage as usize % 2];
        // A sweep that runs out of memory gives way to a narrower one.
        let sweep =
            |stage| exact::drafts((task.game, *start, task.last), task.length, width(stage), (weights, seed), control);
        return (0..=stage).rev().find_map(sweep).unwrap_or_default();
    }
    let transfer = |number| {
        let (width, seed) = (Some(width(stage) / BEAMS), seed.wrapping_add(number));
        beam::transfer(task.game, start, &beam::Settings { width, seed, ..Default::default() }, control).moves
    };
    (0..BEAMS as u64).filter_map(transfer).collect()
}

/// One stage's rounds. It gives the line of the first that succeeds.
fn anneal(
    task: &Task,
    start: &Position,
    drafts: &[Vec<Move>],
    [seed, stage]: [u64; 2],
    control: &Control,
) -> Option<Vec<Move>> {
    let (rounds, batches) = (MORE_ROUNDS * (stage + 1), (FIRST_BATCHES << stage.min(8)).min(MOST_BATCHES));
    let (first_success, least) = (AtomicU64::new(u64::MAX), AtomicU32::new(u32::MAX));
    let play_round = |round: u64| {
        let (mut rng, warm) = (Rng::new(&[seed, stage, round]), WARMTHS[round as usize % WARMTHS.len()]);
        let draft = drafts.iter().cycle().nth(round as usize / WARMTHS.len()).map_or(&[][..], Vec::as_slice);
        let plan = Plan::random(task, &draft[..draft.len().min(task.length * 3 / 5)], &mut rng)?;
        let is_needless = || control.should_stop() || first_success.load(Relaxed) < round;
        let (strain, moves) = task.game.backend().vectorised(
            #[inline(always)]
            || cooling::cool(plan, (warm, batches), &mut rng, is_needless),
        );
        let least = least.fetch_min(strain, Relaxed).min(strain);
        control.report(&format!("stage {}, round {} of {rounds}: the least strain is {least}", stage + 1, round + 1));
        let moves = (strain == 0).then(|| winning(task.game, start, &moves))??;
        first_success.fetch_min(round, Relaxed);
        Some((round, moves))
    };
    // The bridge hands out rounds in order, so none runs long after an earlier one has succeeded.
    (0..rounds).par_bridge().filter_map(play_round).min().map(|(_, moves)| moves)
}

/// The moves up to the end of the game, if that is a win. A plan does not see the helper's win or a draw.
fn winning(game: &Game, start: &Position, moves: &[Move]) -> Option<Vec<Move>> {
    let moves: Vec<_> = game.turns(*start, moves).take_while(|(at, _)| !game.is_over(at)).map(|turn| turn.1).collect();
    records::replay(game, start, &moves, false).ok().map(|()| moves)
}
