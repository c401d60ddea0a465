//! What is done to one side.

use serde::{Deserialize, Serialize};

/// What is done to one side. The default does nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Treatment {
    /// Its label in results.
    pub name: String,
    /// Its forced first moves, as the text of a [`Line`](crate::Line).
    pub line: String,
    /// How many of its first moves are a gift: they go unanswered and uncounted.
    pub gift: u32,
    /// Whether each rung of its [ladder](crate::ladder) stays until its other pieces have passed.
    pub keeps_rungs: bool,
    /// For how many moves it keeps a piece at home.
    pub hold_turns: u32,
    /// Other rules than the experiment's, as flags.
    pub rules: Option<String>,
}

impl Treatment {
    /// A control: nothing is done.
    pub fn named(name: impl Into<String>) -> Treatment {
        Treatment { name: name.into(), ..Treatment::default() }
    }

    /// Forced first moves, named after themselves.
    pub fn opening(line: String) -> Treatment {
        Treatment { line: line.clone(), ..Treatment::named(line) }
    }

    /// The same with a piece kept at home for this many moves.
    pub fn holding(self, hold_turns: u32) -> Treatment {
        Treatment { hold_turns, ..self }
    }
}
