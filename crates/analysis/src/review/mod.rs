//! One game, reviewed by `master`: where it was decided, each side's mistakes, its chart and its replay.

mod course;
mod figures;
mod lesson;
mod played;

use std::cmp::Reverse;

use halma_experiments::review::{Cost, ReviewedMove, judge_moves};
use halma_players::HabitCounter;
use halma_rules::Seat;
pub use lesson::{Lesson, MistakeKind, merit};
pub use played::PlayedGame;

/// The depth of a review, unless the caller has a reason for another.
pub const USUAL_DEPTH: u32 = 6;
/// A smaller cost, in hundredths of a move, is not called a mistake.
pub const LEAST_MISTAKE: i32 = 75;

/// The moves of a game, judged.
#[derive(Clone)]
pub struct Review<'a> {
    played: &'a PlayedGame,
    depth: u32,
    moves: Vec<ReviewedMove>,
    counter: HabitCounter,
    /// The ply from which the outcome was beyond doubt, if there is one.
    decided_at: Option<usize>,
}

impl<'a> Review<'a> {
    /// Searches every position to a depth. The result is the same on any number of threads.
    pub fn new(played: &'a PlayedGame, depth: u32) -> Review<'a> {
        Review::of_seats(played, &played.game.seats().collect::<Vec<_>>(), depth)
    }

    /// The same for the moves of some seats alone.
    pub fn of_seats(played: &'a PlayedGame, seats: &[Seat], depth: u32) -> Review<'a> {
        let moves = judge_moves(&played.game, played.start, &played.moves, played.opening, seats, depth);
        let decided_at = course::decided_at(&played.game, &moves);
        Review { played, depth, moves, counter: HabitCounter::new(&played.game), decided_at }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// A seat's mistakes, largest first: the moves that cost much while the game was still open.
    pub fn mistakes_of(&self, seat: Seat) -> Vec<&ReviewedMove> {
        let is_open = |judged: &&ReviewedMove| self.decided_at.is_none_or(|ply| judged.ply <= ply);
        let is_costly = |judged: &&ReviewedMove| judged.cost >= Some(Cost::Hundredths(LEAST_MISTAKE));
        let mut mistakes: Vec<_> = self.moves_of(seat).filter(is_open).filter(is_costly).collect();
        mistakes.sort_by_key(|judged| Reverse(judged.cost));
        mistakes
    }

    /// Up to `count` mistakes of each seat, seat by seat.
    pub fn mistakes(&self, count: usize) -> Vec<&ReviewedMove> {
        self.played.game.seats().flat_map(|seat| self.mistakes_of(seat).into_iter().take(count)).collect()
    }

    /// What went wrong with a move that has a better one.
    pub fn lesson(&self, judged: &ReviewedMove) -> Option<Lesson> {
        Some(Lesson::new(&self.played.game, &self.counter, &judged.position, judged.played, judged.better?))
    }

    /// The number of a ply's move, counted for its own seat from 1.
    pub fn move_number(&self, ply: usize) -> usize {
        ply.div_ceil(self.played.game.seats().len())
    }

    fn moves_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &ReviewedMove> + Clone {
        self.moves.iter().filter(move |judged| judged.position.mover() == seat)
    }
}
