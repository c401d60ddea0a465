//! One game, reviewed: `master`'s opinion of each position and each move, and pictures of it.
//!
//! A score moves with the depth's parity and with the kind of search, so scores of different positions are never
//! subtracted. A move's cost compares two searches of one position to one depth: one that must begin with `master`'s
//! choice, and one that must begin with the move played.

mod cost;
mod figures;
mod judge;
mod leads;
mod played;
mod section;

use std::cmp::Reverse;

pub use cost::Cost;
use halma_players::Score;
use halma_rules::{Move, Position};
use judge::Judge;
pub use judge::{Assessment, assess};
use leads::{centre_leads, is_crowded_finish};
pub use played::PlayedGame;
use rayon::prelude::*;
pub use section::section;

/// The depth of a review, unless the caller has a reason for another.
pub const USUAL_DEPTH: u32 = 6;
/// A smaller cost, in hundredths of a move, is not called a mistake.
const LEAST_MISTAKE: i32 = 30;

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
    /// What it gave away. `None` in the opening and for a pass.
    pub cost: Option<Cost>,
    /// `master`'s choice, if the move cost anything.
    pub better: Option<Move>,
}

/// Every move of a game, judged.
#[derive(Clone, Debug)]
pub struct Review<'a> {
    played: &'a PlayedGame,
    depth: u32,
    moves: Vec<ReviewedMove>,
}

impl<'a> Review<'a> {
    /// Searches every position to a depth. The result is the same on any number of threads.
    pub fn new(played: &'a PlayedGame, depth: u32) -> Review<'a> {
        let turns: Vec<_> = played.turns().collect();
        let judged = |judge: &mut Judge, (index, (position, chosen)): (usize, (Position, Move))| {
            let score = judge.score(&position, depth, chosen);
            let lead = if let Some(Score::Lead(lead)) = score { Some(f64::from(lead) / 100.0) } else { None };
            let lead = lead.filter(|_| !is_crowded_finish(&played.game, &position));
            let verdict = score.filter(|_| index >= played.opening);
            let verdict = verdict.and_then(|score| judge.verdict(&position, depth, chosen, score));
            let better = verdict.filter(|&(cost, _)| cost > Cost::NOTHING).map(|(_, best)| best);
            ReviewedMove { ply: index + 1, position, played: chosen, lead, cost: verdict.map(|(cost, _)| cost), better }
        };
        let turns = turns.into_par_iter().enumerate().with_min_len(16);
        let mut moves: Vec<_> = turns.map_init(|| Judge::new(&played.game), judged).collect();
        centre_leads(&mut moves);
        Review { played, depth, moves }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// Up to `count` of the moves that cost 0.3 of a move or more, largest first.
    pub fn mistakes(&self, count: usize) -> Vec<&ReviewedMove> {
        let is_mistake = |judged: &&ReviewedMove| judged.cost >= Some(Cost::Hundredths(LEAST_MISTAKE));
        let mut mistakes: Vec<_> = self.moves.iter().filter(is_mistake).collect();
        mistakes.sort_by_key(|judged| Reverse(judged.cost));
        mistakes.truncate(count);
        mistakes
    }
}
