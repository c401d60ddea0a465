//! Lines of a given length by simulated annealing: transfers, and games in which both sides cooperate.
//!
//! A beam must choose its opening before it has seen the ending. This search holds a whole line from the first, with
//! moves that may lack hurdles, and changes it until none does.
//!
//! ```
//! use halma_rules::Game;
//! use halma_solve::{Control, anneal};
//!
//! let game = Game::with_flags("grid:6:8:2-1", "")?;
//! let moves = anneal::line(&game, &game.start(), 14, 1, &Control::new(64 << 20))?;
//! assert_eq!(moves.map(|moves| moves.len()), Some(14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod plan;
mod strain;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use halma_rules::{Assumption, Cell, Cells, Game, Move, Position};
use halma_stats::Rng;
use plan::Plan;
use rayon::prelude::*;
use strain::Gauge;

use crate::{Control, records};

/// A cooling begins and ends with these chances, in 65,536ths, of bearing each further unit of strain.
const WARM: u64 = 19_000;
const COLD: u64 = 8500;
/// The changes that are tried between two looks at the clock.
const BATCH: u64 = 1 << 14;
/// The batches of the first coolings. Every second one is twice as long, up to the limit.
const FIRST_BATCHES: u64 = 1 << 8;
const MOST_BATCHES: u64 = 1 << 14;

/// A problem that annealing does not handle.
#[derive(Debug, thiserror::Error)]
#[error("annealing {0}")]
pub struct Unsuitable(String);

/// Searches for a line of `length` plies whose last fills a goal, until it has one or `control` ends it.
///
/// It gives `None` at once if the plies are fewer than the pieces need. The line depends on the seed, not the threads.
pub fn line(
    game: &Game,
    start: &Position,
    length: usize,
    seed: u64,
    control: &Control,
) -> Result<Option<Vec<Move>>, Unsuitable> {
    let task = Task::new(game, start, length)?;
    let saved = control.checkpoint();
    let (mut next, mut found) = (saved.rounds, saved.moves);
    while found.is_none() && !control.should_stop() && Plan::random(&task, &mut Rng::new(&[seed])).is_some() {
        let (rounds, first_success) = (next..next + rayon::current_num_threads() as u64, AtomicU64::new(u64::MAX));
        next = rounds.end;
        found = rounds.into_par_iter().find_map_first(|round| {
            let is_needless = || control.should_stop() || first_success.load(Relaxed) < round;
            let moves = game.backend().vectorised(
                #[inline(always)]
                || task.cool(seed, round, control, is_needless),
            )?;
            // A plan does not see a game end early, by the helper's win or by a draw.
            let moves: Vec<_> =
                game.turns(*start, &moves).take_while(|(at, _)| !game.is_over(at)).map(|turn| turn.1).collect();
            records::replay(game, start, &moves, false).ok()?;
            first_success.fetch_min(round, Relaxed);
            Some(moves)
        });
        if found.is_some() || !control.should_stop() {
            control.save(|saved| (saved.rounds, saved.moves) = (next, found.clone()));
        }
    }
    Ok(found)
}

struct Task<'a> {
    game: &'a Game,
    length: usize,
    seats: usize,
    /// The army that moves last, its goal, and all pieces, at the start.
    winner: Cells,
    goal: Cells,
    occupied: Cells,
    gauge: Gauge,
    /// By index.
    cells: [Cell; Cell::COUNT],
    /// For each cell, the others within one step, and within two.
    surroundings: Vec<[Vec<Cell>; 2]>,
}

impl<'a> Task<'a> {
    fn new(game: &'a Game, start: &Position, length: usize) -> Result<Task<'a>, Unsuitable> {
        let (board, seats, rules) = (game.board(), game.seats().len(), game.rules());
        let restriction = rules.long.then_some("--long").or(rules.breaks(Assumption::Unrestricted));
        if let Some(flag) = restriction.or(rules.breaks(Assumption::WonByOwnPieces)) {
            return Err(Unsuitable(format!("does not support {flag}")));
        }
        let last = if length.is_multiple_of(2) { game.seat_after(start.mover()) } else { start.mover() };
        let (winner, goal) = (start.army(last), game.goal(last));
        if seats > 2 || winner.len() != goal.len() || length == 0 {
            return Err(Unsuitable("needs at most two seats, an army as large as its goal, and a move to make".into()));
        }
        let mut cells = [game.home_corner(last); Cell::COUNT];
        board.cells().iter().for_each(|cell| cells[cell.index()] = cell);
        let within = |centre, steps| {
            board.cells().iter().filter(|&cell| (1..=steps).contains(&board.steps_between(centre, cell))).collect()
        };
        let surroundings = cells.iter().map(|&cell| [1, 2].map(|steps| within(cell, steps))).collect();
        Ok(Task {
            game,
            length,
            seats,
            winner,
            goal,
            occupied: start.occupied(),
            gauge: Gauge::new(game),
            cells,
            surroundings,
        })
    }

    #[inline(always)]
    fn is_winners(&self, ply: usize) -> bool {
        self.seats == 1 || (self.length - ply) % 2 == 1
    }

    /// Another cell within one or two steps.
    #[inline(always)]
    fn near(&self, cell: Cell, steps: usize, rng: &mut Rng) -> Cell {
        let cells = &self.surroundings[cell.index()][steps - 1];
        cells[rng.below(cells.len())]
    }

    /// One round: a random plan is cooled, and its best form is polished for as long as that helps. It gives the moves
    /// if they lose all strain.
    #[inline(always)]
    fn cool(&self, seed: u64, round: u64, control: &Control, is_needless: impl Fn() -> bool) -> Option<Vec<Move>> {
        let mut rng = Rng::new(&[seed, round]);
        let mut plan = Plan::random(self, &mut rng)?;
        let (batches, mut moves) = ((FIRST_BATCHES << (round / 2).min(32)).min(MOST_BATCHES), plan.moves.clone());
        let (mut least, mut best, mut last_gain) = (plan.strain, plan.moves.clone(), batches);
        for batch in (0..).take_while(|_| !is_needless()) {
            if batch > last_gain + batches / 8 {
                break;
            }
            // A good plan lies in a narrow valley, which a search that is warm enough to move soon leaves.
            if batch >= batches {
                plan.adopt(&best, 0..self.length);
            }
            let (chance, before) = (WARM - (WARM - COLD) * batch.min(batches) / batches, least);
            for _ in 0..BATCH {
                if plan.strain == 0 {
                    return Some(plan.moves);
                }
                moves.copy_from_slice(&plan.moves);
                if changes::change(&plan, &mut moves, &mut rng).is_some() {
                    let slack = (0..).take_while(|_| rng.bits() >> 48 < chance).count();
                    plan.consider(&moves, slack as u32);
                    if plan.strain <= least {
                        least = plan.strain;
                        best.copy_from_slice(&plan.moves);
                    }
                }
            }
            if least < before {
                last_gain = last_gain.max(batch);
            }
            let done = (100 * batch / batches).min(99);
            control.report(&format!("round {}, {done}% done: strain {}, at best {least}", round + 1, plan.strain));
        }
        None
    }
}
