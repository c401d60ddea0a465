//! One game, reviewed by `master`: its chart, its mistakes and its replay.

mod figures;
mod played;

use std::cmp::Reverse;

use halma_experiments::review::{Cost, ReviewedMove, judge_moves};
pub use played::PlayedGame;

/// The depth of a review, unless the caller has a reason for another.
pub const USUAL_DEPTH: u32 = 6;
/// A smaller cost, in hundredths of a move, is not called a mistake.
const LEAST_MISTAKE: i32 = 30;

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
        Review { played, depth, moves: judge_moves(&played.game, played.start, &played.moves, played.opening, depth) }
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
