//! The answer to a question, as its file has it.

use halma_arena::StoredGame;
use halma_players::Rng;
use halma_stats::Estimate;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Detail, Plan, TreatedGame, Version};
use crate::ExperimentError;

/// A plan and its effects. Serialised as JSON, it is an answer file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    format_version: Version,
    /// What was asked, of whom.
    pub plan: Plan,
    /// By player, and then by treatment.
    pub effects: Vec<Effect>,
    /// For a study of first moves, the answers that selected lines of play, and that confirmed the best of those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sequels: Vec<Answer>,
}

/// What one treatment does for one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    /// The treatment.
    pub name: String,
    /// The player's label.
    pub player: String,
    pub(super) interval: Option<[f64; 3]>,
    /// The treated games. A control that had to be played has as many again.
    pub games: u64,
    /// Those that do not repeat an earlier one.
    pub distinct: u64,
    /// Those that the estimate rests on: whole rotations of games that all have a value.
    pub counted: u64,
    /// Why there are no more.
    pub stop: Stop,
    /// What went otherwise than planned.
    pub flaws: Flaws,
    /// The name of the run folder that holds the games.
    pub run: String,
    /// That of the control, if one had to be played.
    pub control_run: Option<String>,
    /// The numbers and digests of a few games.
    pub(super) witnesses: Vec<(u64, String)>,
    /// What the pictures of a study need.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Detail>,
}

/// Why no more games were played for an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// Its interval is as narrow as was asked.
    Precise,
    /// It reached `most-games` first.
    MostGames,
    /// Chance played no part in its games, so that they only repeated each other, or they had no value.
    NoNewGames,
}

/// Counts of treated games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flaws {
    /// They reached the cap. They still count.
    pub unfinished: u64,
    /// A side forfeited.
    pub forfeited: u64,
    /// They have no value under the question's measure.
    pub unmeasured: u64,
    /// A forced move was blocked.
    pub interrupted: u64,
    /// On some turn a restriction left no move.
    pub waived: u64,
    /// On some turn the player broke a restriction, and a level moved for it.
    pub overruled: u64,
}

impl Flaws {
    /// Adds the counts of other games.
    pub fn add(&mut self, other: &Flaws) {
        self.unfinished += other.unfinished;
        self.forfeited += other.forfeited;
        self.unmeasured += other.unmeasured;
        self.interrupted += other.interrupted;
        self.waived += other.waived;
        self.overruled += other.overruled;
    }
}

impl Effect {
    /// The effect with its 95% interval. `None` if too few games counted.
    pub fn estimate(&self) -> Option<Estimate> {
        self.interval.map(|[value, low, high]| Estimate { value, low, high })
    }
}

impl Answer {
    pub(super) fn new(plan: Plan, effects: Vec<Effect>) -> Answer {
        Answer { format_version: Version::default(), plan, effects, sequels: Vec::new() }
    }

    /// The labels of its players.
    pub fn players(&self) -> Vec<&str> {
        self.effects.iter().map(|effect| &*effect.player).unique().collect()
    }

    /// What a treatment does for a player.
    pub fn effect(&self, treatment: &str, player: &str) -> Option<&Effect> {
        self.effects.iter().find(|effect| effect.name == treatment && effect.player == player)
    }

    /// A player's effects, the greatest first.
    pub fn ranked(&self, player: &str) -> Vec<&Effect> {
        let size = |effect: &Effect| effect.estimate().map_or(f64::MIN, |estimate| estimate.value);
        self.effects
            .iter()
            .filter(|effect| effect.player == player)
            .sorted_by(|a, b| size(b).total_cmp(&size(a)))
            .collect()
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        fn without_nulls(value: &mut serde_json::Value) {
            if let Some(fields) = value.as_object_mut() {
                fields.retain(|_, field| !field.is_null());
            }
        }
        let mut json = serde_json::json!(self);
        json["plan"]["question"]["treatment"].as_array_mut().into_iter().flatten().for_each(without_nulls);
        format!("{json:#}\n")
    }

    /// Plays again one game of an effect, which the seed picks, and says whether it went as it did then.
    pub fn still_holds(&self, effect: usize, seed: u64) -> Result<bool, ExperimentError> {
        let witnesses = self.effects.get(effect).map_or(&[][..], |effect| &effect.witnesses);
        let Some((number, digest)) = witnesses.get(Rng::new(&[seed, effect as u64]).below(witnesses.len())) else {
            return Ok(false);
        };
        let TreatedGame { game, record, .. } = self.plan.play_game(effect, *number)?;
        Ok(StoredGame::of_record(&game, record).digest() == *digest)
    }
}
