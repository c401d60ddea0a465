//! The shortest game of two players who both want it over, closed in on from above and below.

mod bound;
mod heuristic;
mod sweep;

use halma_rules::{Assumption, Game, Move, Position, Seat};

use super::packing::SMALL_BOARD;
use super::{Bounds, Halt, Unprovable, assume};
use crate::Control;
pub(crate) use heuristic::Weights;
use sweep::{Finding, Overflow, Sweeper};

/// The positions that the first sweeps keep for each ply.
const FIRST_WIDTH: usize = 32;
/// The same for sweeps at the lower bound. They give up at their first overflow, so they can afford far more.
const FIRST_PROOF_WIDTH: usize = 4096;

/// Searches for the fewest plies after which either of two seats has won, until that is proved or `control` ends it.
pub fn shortest_game(game: &Game, seed: u64, control: &Control) -> Result<Bounds, Unprovable> {
    if game.seats().len() != 2 {
        return Err(Unprovable::Seats { needed: 2, found: game.seats().len() });
    }
    assume(game, Assumption::WonByOwnPieces, "the winner brings every piece to the goal")?;
    assume(game, Assumption::EndsByFullGoal, "only a full goal ends the game")?;
    assume(game, Assumption::Memoryless, "it does not matter how a position came about")?;
    let saved = control.checkpoint();
    let mut bounds = Bounds { moves: saved.moves, lower_bound: Some(saved.lower_bound.max(1)), out_of_memory: false };
    let ending = match game.board().cells().len() <= SMALL_BOARD {
        true => close_in::<2>(game, seed, control, &mut bounds),
        false => close_in::<4>(game, seed, control, &mut bounds),
    };
    bounds.out_of_memory = ending.is_err_and(|halt| bounds.out_of_memory || halt == Halt::OutOfMemory);
    Ok(bounds)
}

/// A game that `winner` wins within `plies`, or else the beginnings of those that came nearest.
///
/// The ranking is its weights and the seed for ties. It gives `None` if `control` ends the sweep.
pub(crate) fn drafts(
    (game, start, winner): (&Game, Position, Seat),
    plies: usize,
    width: usize,
    ranking: (Weights, u64),
    control: &Control,
) -> Option<Vec<Vec<Move>>> {
    match Sweeper::<4>::new(game, start, winner, ranking, control).sweep(plies, width, Overflow::KeepBest).ok()? {
        Finding::Game(moves) => Some(vec![moves]),
        Finding::Impossible => Some(Vec::new()),
        Finding::Undecided(lines) => Some(lines),
    }
}

fn close_in<const WORDS: usize>(game: &Game, seed: u64, control: &Control, bounds: &mut Bounds) -> Result<(), Halt> {
    // Only a seat's own move fills its goal, so `x` wins the games of even length and `o` the others.
    let sweepers = [Seat::X, Seat::O]
        .map(|winner| Sweeper::<WORDS>::new(game, game.start(), winner, (Weights::TUNED, seed), control));
    let sweep = |plies: usize, width, overflow| sweepers[plies % 2].sweep(plies, width, overflow);
    let (mut lower, mut round) = (bounds.lower_bound.unwrap_or(1), control.checkpoint().rounds as u32);
    loop {
        let grown =
            |first: usize, factor: usize| first.saturating_mul(factor.saturating_pow(round)).min(u32::MAX as usize);
        let width = grown(FIRST_WIDTH, 3);
        let proof_width = control.bound().map_or(grown(FIRST_PROOF_WIDTH, 4), |_| u32::MAX as usize);
        // From above. Tight lengths come first: they fail fast, and their bounds steer the sweep.
        for plies in (lower..bounds.moves.as_ref().map_or(2 * lower, Vec::len)).filter(|_| control.bound().is_none()) {
            if let Finding::Game(moves) = sweep(plies, width, Overflow::KeepBest)? {
                bounds.moves = Some(moves);
                bounds.save(control);
                break;
            }
        }
        // From below.
        loop {
            if bounds.moves.as_ref().is_some_and(|best| best.len() == lower)
                || control.bound().is_some_and(|bound| lower >= bound)
            {
                return Ok(());
            }
            if bounds.out_of_memory {
                break;
            }
            match sweep(lower, proof_width, Overflow::GiveUp) {
                Ok(Finding::Game(moves)) => bounds.moves = Some(moves),
                Ok(Finding::Impossible) => lower += 1,
                Ok(Finding::Undecided(_)) => break,
                // The bound can rise no further, but a shorter game may still be found.
                Err(Halt::OutOfMemory) if control.bound().is_none() => bounds.out_of_memory = true,
                Err(halt) => return Err(halt),
            }
            bounds.lower_bound = Some(lower);
            bounds.save(control);
        }
        round += 1;
        control.save(|saved| saved.rounds = round.into());
    }
}
