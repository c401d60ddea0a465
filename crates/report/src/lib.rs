//! Questions about Halma and Chinese Checkers, and their answers in words and pictures.
//!
//! | Question | Module |
//! |---|---|
//! | Does a published claim hold? | [`claims`] |
//! | What do the games of a run show? | [`atlas`], [`length`], [`standings`] |
//! | What follows from forcing a move or a habit? | [`answers`], [`studies`] |
//! | Where did one game turn? | [`review`] |
//! | Can `master`'s chance of winning be trusted? | [`calibration`] |
//! | How far can one turn go? | [`best_turn`] |
//!
//! The games are played by `halma-arena` and `halma-experiments`, under the [`Conditions`] that the caller sets. Answers
//! come as a [`document`], which gives Markdown, HTML and CSV, and [`report`] puts them all together. Nothing here
//! writes a file.
//!
//! ```
//! use halma_reporting::Conditions;
//! use halma_reporting::claims::{Claims, Verdict};
//!
//! let roster = halma_players::Roster::default();
//! let claims = Claims::parse("version = 1\n[walk]\nturns = 15", &roster)?;
//! let finding = claims.iter().next().unwrap().check(&Conditions::new(roster, 1))?;
//! assert_eq!(finding.verdict, Verdict::Confirmed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod answers;
pub mod atlas;
pub mod best_turn;
pub mod calibration;
pub mod claims;
mod compose;
mod conditions;
pub mod document;
mod guide;
pub mod length;
pub mod phrase;
mod records;
pub mod review;
pub mod standings;
pub mod studies;

pub use compose::{guides, report};
pub use conditions::Conditions;
