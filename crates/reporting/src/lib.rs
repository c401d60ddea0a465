//! The report: guides to both games, the verdicts on published claims, the strategy atlas and the records.
//!
//! [`report`] plays the games under the [`Conditions`] that the caller sets. It gives a [`document`], which gives
//! Markdown, HTML and CSV. Nothing here writes a file.

mod atlas;
mod best_turn;
mod compose;
mod guide;
mod people;
mod puzzles;
mod records;

pub use compose::{guides, report};
pub use halma_claims::{self as claims, Conditions};
pub use halma_document::{self as document, phrase};
pub use people::PeoplesGames;
pub use puzzles::puzzle_page;
