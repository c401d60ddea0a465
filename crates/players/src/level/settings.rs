//! The numbers that define a level.

use serde::{Deserialize, Serialize};

use super::handicaps::check_share;
use super::{Distance, Handicaps};
use crate::{Habit, HabitSettings, HabitWeights};

/// The numbers of a level such as `hard`, and the keys that turn one into a style for experiments.
///
/// The default always takes the move that gains most, and has the endgame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// How the distance to the far corner is measured.
    pub distance: Distance,
    /// "Second looks": how many of the best moves are scored again after the next player's best answer.
    pub candidates: u16,
    /// "Merely good moves": the chance of choosing at random among the best `pool` moves instead.
    pub slip: f64,
    /// How many moves a slip chooses among.
    pub pool: u16,
    /// Whether to fill the last cells properly and leave home in time. Without it, this is the bare description.
    pub endgame: bool,
    /// Whether to jump. If not, it jumps only when it has no step.
    pub(crate) jumps: bool,
    /// How many pieces to set up as a ladder along the diagonal at the start.
    pub(crate) rungs: u16,
    /// How many pieces to keep at home.
    pub(crate) hold: u16,
    /// For how many of its own moves to keep them; for ever if absent.
    pub(crate) hold_turns: Option<u32>,
    /// Whether to keep a way out of its goal open for another seat's pieces there.
    ///
    /// It is absent, and so off, in what a release before 0.3 stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) let_out: Option<bool>,
    /// Whether it always sees a win by a step or a single jump. It is absent as `let_out` is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) take_win: Option<bool>,
    /// The habits that an experiment has given it, or taken from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) habits: Option<HabitWeights>,
    #[serde(flatten)]
    pub(crate) handicaps: Handicaps,
}

impl Default for LevelSettings {
    fn default() -> LevelSettings {
        LevelSettings {
            distance: Distance::Manhattan,
            candidates: 0,
            slip: 0.0,
            pool: 4,
            endgame: true,
            jumps: true,
            rungs: 0,
            hold: 0,
            hold_turns: None,
            let_out: Some(true),
            take_win: Some(true),
            habits: None,
            handicaps: Handicaps::default(),
        }
    }
}

impl LevelSettings {
    /// The keys that releases before 0.3 did not store, and that are off in what they stored.
    pub(crate) const LATER_KEYS: [&str; 2] = ["let_out", "take_win"];

    /// The level that other players fall back on. They take care of guests and wins themselves.
    pub(crate) fn stand_in() -> LevelSettings {
        LevelSettings { let_out: Some(false), take_win: Some(false), ..LevelSettings::default() }
    }

    /// What its score amounts to, as habits: second looks take off all that the reply gains.
    pub(crate) fn weights(&self) -> HabitWeights {
        let mut own = HabitWeights::default();
        own[Habit::Reply] = if self.candidates > 1 { -1.0 } else { 0.0 };
        self.habits.unwrap_or(own)
    }

    /// Sets the weight of a habit. A level that took no second looks takes as many as the card.
    pub(crate) fn set_habit(&mut self, habit: Habit, weight: f64) {
        let mut weights = self.weights();
        if weights[habit] != weight {
            weights[habit] = weight;
            self.habits = Some(weights);
        }
        if habit.looks_ahead() && weight != 0.0 && self.candidates <= 1 {
            self.candidates = HabitSettings::LOOK;
        }
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        check_share(self.slip).and(self.handicaps.check()).and(self.weights().check())?;
        if self.pool == 0 { Err("it must be at least 1") } else { Ok(()) }
    }
}
