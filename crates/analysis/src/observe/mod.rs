//! What the games of any run show, each with a picture.
//!
//! An [`Observer`] sees one game at a time and keeps none, so a run of any size fits in memory.

mod chains;
mod drawing;
mod lead;
mod lengths;
mod longest_chain;
mod order;
mod race;
mod reading;
mod scope;
mod seats;
mod strength;
mod traffic;

pub use chains::Chains;
pub(crate) use drawing::point;
use halma_arena::GameRecord;
use halma_document::Figure;
pub use lead::Lead;
pub use lengths::lengths_figure;
pub use longest_chain::LongestChain;
pub use order::{Camp, Order};
pub use race::Race;
pub use scope::Scope;
pub use seats::{Seats, first_move_figure, seats_figure};
pub use strength::{Costs, ratings_figure};
pub use traffic::{Count, Traffic};

/// Something to ask of the games of one run.
pub trait Observer {
    /// Counts a game, which must have been played under the rules of the observer's [`Scope`].
    fn add(&mut self, record: &GameRecord);

    /// The answer so far. `name` is the stem of its files.
    fn figure(&self, name: &str, heading: &str) -> Figure;
}
