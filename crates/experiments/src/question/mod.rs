//! Questions that users write as files: treatments, a measure, and how precise the answer must be.
//!
//! A [`Question`] becomes a [`Plan`] once its players are known, and a [`QuestionFolder`] plays the plan to its
//! [`Answer`]. Each treatment is a run folder of the arena, which grows until its interval is narrow enough.
//!
//! ```
//! use halma_experiments::question::{Plan, Question, QuestionFolder};
//!
//! let question = Question::parse(
//!     "version = 1
//!      question = 'Does it pay to jump early?'
//!      game = 'star2'
//!      player = 'hard'
//!      within = 2
//!      [[treatment]]
//!      name = 'Steps only, for ten moves'
//!      most-jumps = 0
//!      turns = [1, 10]",
//! )?;
//! let plan = Plan::new(question, &halma_players::Roster::default(), 1)?;
//! let games = tempfile::tempdir()?;
//! let answer = QuestionFolder::open(games.path(), &plan, None)?.answer(&|_| ())?;
//! assert!(answer.effects[0].estimate().unwrap().high < 0.0, "walking loses moves");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod file;
mod folder;
mod plan;
mod rotations;
mod sampling;
mod study;
mod treatment;

pub use answer::{Answer, Effect, Flaws, Stop};
pub use file::{Measure, Question};
pub use folder::QuestionFolder;
pub use plan::{PANEL, Plan, TreatedGame};
pub use sampling::Progress;
pub use study::{Detail, Study, StudyFile};
pub use treatment::Treatment;

use crate::ExperimentError;

fn refusal(cause: impl ToString) -> ExperimentError {
    ExperimentError::Unsuitable(cause.to_string())
}

/// The version of question files, of their folders and of their answers.
type Version = halma_store::Version<1>;

/// The labels of the two sides.
const TREATED: &str = "treated";
const UNTREATED: &str = "untreated";
