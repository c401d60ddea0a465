//! The settings of players that are programs of their own. The arena starts and referees them.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64};

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The longest game time, in seconds: over eleven days.
const MAX_SECONDS: f64 = 1e6;

/// An engine that speaks UGI or CCP. If it has any limit of its own, a tournament's limits do not apply to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UgiSettings {
    /// The program: a path, or a name to look up in `PATH`.
    pub command: String,
    /// Its arguments, which no shell sees.
    pub args: Vec<String>,
    /// Milliseconds a move.
    pub movetime: Option<NonZeroU32>,
    /// Nodes a move.
    pub nodes: Option<NonZeroU64>,
    /// Plies to look ahead.
    pub depth: Option<NonZeroU32>,
    /// Its own clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<crate::Clock>,
    /// Milliseconds by which it may pass its time, in place of the tournament's margin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub margin: Option<u32>,
    /// The engine's own options, which `option.NAME=value` sets.
    #[serde(rename = "option")]
    pub options: BTreeMap<String, String>,
}

impl UgiSettings {
    pub(crate) fn set_option(&mut self, name: &str, value: &Value) -> Result<(), &'static str> {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Number(_) | Value::Bool(_) => value.to_string(),
            _ => return Err("an option is text, a number, true or false"),
        };
        // A line break would start another command.
        if name.is_empty() || name.contains(char::is_control) || text.contains(char::is_control) {
            return Err("an option needs a name, and holds no control character");
        }
        self.options.retain(|known, _| !known.eq_ignore_ascii_case(name));
        self.options.insert(name.into(), text);
        Ok(())
    }
}

/// An agent for the course CSCI 561: a command that reads `input.txt` and writes `output.txt`, once for each move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Csci561Settings {
    /// The program: a path, or a name to look up in `PATH`.
    pub command: String,
    /// Its arguments, which no shell sees.
    pub args: Vec<String>,
    /// Seconds for all its moves of a game, in place of a tournament's limits.
    pub time: Option<f64>,
    /// A program and its arguments to run once beforehand. Every game gets the `calibration.txt` that it writes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calibrate: Vec<String>,
    /// Whether it is charged its processor time, as in the course, and not the time that passes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cpu_time: bool,
}

impl Csci561Settings {
    /// Whether the time is one that a clock can show.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        match self.time.is_none_or(|seconds| (0.001..=MAX_SECONDS).contains(&seconds)) {
            true => Ok(()),
            false => Err("it is 0.001 to 1000000 seconds"),
        }
    }
}
