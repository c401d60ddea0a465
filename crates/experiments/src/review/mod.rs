//! `master`'s opinion of a position, and of each move of a game.
//!
//! A score moves with the depth's parity and with the kind of search, so scores of different positions are never
//! subtracted. A move's cost compares two searches of one position to one depth: one that must begin with `master`'s
//! choice, and one that must begin with the move played.

mod cost;
mod judge;

pub use cost::Cost;
use halma_players::Score;
use halma_rules::{Game, Move, Position, Seat};
pub(crate) use judge::Judge;
pub use judge::{Assessment, assess, assess_lines};
use rayon::prelude::*;

/// One move, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// The position in which it was made.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// The mover's lead over its nearest rival afterward, in moves. `None` for a pass, or near the end.
    pub lead: Option<f64>,
    /// Whether the search sees the mover win afterward, or lose. `None` if it sees neither.
    pub wins: Option<bool>,
    /// What it gave away. `None` in the opening and for a pass.
    pub cost: Option<Cost>,
    /// `master`'s choice, if the move cost anything.
    pub better: Option<Move>,
}

/// Searches every position of a game to a depth. Only the moves of `seats` are judged, and the first `opening` plies get
/// no cost, since no player chose them.
///
/// The result is the same on any number of threads.
pub fn judge_moves(
    game: &Game,
    start: Position,
    moves: &[Move],
    opening: usize,
    seats: &[Seat],
    depth: u32,
) -> Vec<ReviewedMove> {
    let turns: Vec<_> =
        game.turns(start, moves).enumerate().filter(|(_, (position, _))| seats.contains(&position.mover())).collect();
    let judged = |judge: &mut Judge, (index, (position, chosen)): (usize, (Position, Move))| {
        let score = judge.score(&position, depth, chosen);
        let lead = if let Some(Score::Lead(lead)) = score { Some(f64::from(lead) / 100.0) } else { None };
        let wins = if let Some(Score::End(moves)) = score { Some(moves > 0) } else { None };
        let verdict = score.filter(|_| index >= opening);
        let verdict = verdict.and_then(|score| judge.verdict(&position, depth, chosen, score));
        let better = verdict.filter(|&(cost, _)| cost > Cost::NOTHING).map(|(_, best)| best);
        ReviewedMove {
            ply: index + 1,
            position,
            played: chosen,
            lead,
            wins,
            cost: verdict.map(|(cost, _)| cost),
            better,
        }
    };
    let turns = turns.into_par_iter().with_min_len(16);
    turns.map_init(|| Judge::new(game), judged).collect()
}

/// What one legal move gives away, by the same searches.
pub fn cost_of(game: &Game, position: &Position, chosen: Move, depth: u32) -> Option<Cost> {
    judge_moves(game, *position, &[chosen], 0, &[position.mover()], depth).pop()?.cost
}
