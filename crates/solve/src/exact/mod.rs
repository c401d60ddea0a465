//! Searches that prove a line shortest.

mod game;
mod packing;
#[cfg(test)]
mod tests;
mod transfer;

use halma_rules::{Assumption, Game, Move};

pub use game::shortest_game;
pub(crate) use game::{Weights, drafts};
pub use transfer::shortest_transfer;

/// What a search has established. The line is optimal if its length is the lower bound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The shortest line found.
    pub moves: Option<Vec<Move>>,
    /// No line is shorter. `None` if it is proved that there is no line.
    pub lower_bound: Option<usize>,
    /// Whether the memory limit kept the lower bound from rising further.
    pub out_of_memory: bool,
}

impl Bounds {
    fn save(&self, control: &crate::Control) {
        control.save(|saved| (saved.moves, saved.lower_bound) = (self.moves.clone(), self.lower_bound.unwrap_or(0)));
    }
}

/// A problem for which the proofs do not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unprovable {
    /// A rule option breaks an assumption of the search.
    #[error("{0} is not supported here, because the proof assumes that {1}")]
    Rule(&'static str, &'static str),
    /// The game has the wrong number of seats.
    #[error("this search is for {needed} seats, and the game has {found}")]
    Seats {
        /// The seats that the search handles.
        needed: usize,
        /// The seats of the game.
        found: usize,
    },
    /// An army is not the size of its goal.
    #[error("a proof needs one piece for each of the goal's {goal} cells, and the army has {pieces}")]
    Army {
        /// The size of the army.
        pieces: usize,
        /// The size of the goal.
        goal: usize,
    },
}

/// Refuses a game whose rules break something that a proof relies on.
fn assume(game: &Game, assumption: Assumption, words: &'static str) -> Result<(), Unprovable> {
    game.rules().breaks(assumption).map_or(Ok(()), |flag| Err(Unprovable::Rule(flag, words)))
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Halt {
    Stopped,
    OutOfMemory,
}

fn go_on(control: &crate::Control) -> Result<(), Halt> {
    if control.should_stop() { Err(Halt::Stopped) } else { Ok(()) }
}
