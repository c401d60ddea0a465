//! The strategy atlas: questions that the records of any run can answer, each with a picture.
//!
//! A [`Question`] sees one game at a time and keeps none, so a run of any size fits in memory.

mod chains;
mod chapter;
mod cross_table;
mod drawing;
mod experiments;
mod lead;
mod lengths;
mod longest_chain;
mod matches;
mod measure;
mod order;
mod race;
mod scope;
mod seats;
mod strength;
mod traffic;

pub use chains::Chains;
use chapter::Entry;
pub(crate) use chapter::page;
pub use chapter::{Topic, topics};
use halma_arena::GameRecord;
pub use lead::Lead;
pub use lengths::lengths_figure;
pub use longest_chain::LongestChain;
pub use order::{Camp, Order};
pub use race::Race;
pub use scope::Scope;
pub use seats::{Seats, first_move_figure, seats_figure};
pub use strength::{Anchor, Costs, ratings_figure};
pub use traffic::{Count, Traffic};

use crate::document::Figure;

/// A question's number is its place here.
const QUESTIONS: &[Entry] = &[
    strength::ENTRY,
    cross_table::ENTRY,
    lengths::ENTRY,
    seats::ENTRY,
    experiments::FIRST_MOVES,
    race::ENTRY,
    experiments::STRAGGLER,
    traffic::ENTRY,
    chains::ENTRY,
    order::ENTRY,
    experiments::LADDER,
    experiments::SPOILING,
    experiments::OPENING,
    experiments::TOGETHER,
    experiments::LANES,
    experiments::BLOCKING,
    experiments::GOAL,
    experiments::JUMPS,
    experiments::DEEPER,
    experiments::HOUSE_RULES,
];

/// Something to ask of the games of one run.
pub trait Question {
    /// Counts a game, which must have been played under the rules of the question's [`Scope`].
    fn add(&mut self, record: &GameRecord);

    /// The answer so far. `name` is the stem of its files.
    fn figure(&self, name: &str, heading: &str) -> Figure;
}
