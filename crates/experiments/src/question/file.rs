//! A question as its file has it.

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Treatment, Version, refusal};
use crate::{ExperimentError, MAX_GAMES};

const MAX_TREATMENTS: usize = 200;
/// The panel, and as many again.
const MAX_PLAYERS: usize = 12;

/// What is measured of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum Measure {
    /// The moves that the other sides need to get home, on average, less those that the treated side needs.
    #[default]
    Lead,
    /// The treated side's share of the points, in percent.
    Wins,
    /// The length of the game.
    Plies,
    /// The share of games that reach the cap, in percent.
    Unfinished,
}

impl Measure {
    /// Whether it is a percentage.
    pub fn is_share(self) -> bool {
        matches!(self, Measure::Wins | Measure::Unfinished)
    }
}

impl TryFrom<String> for Measure {
    type Error = String;

    fn try_from(word: String) -> Result<Measure, String> {
        match &*word.trim().to_lowercase() {
            "lead" => Ok(Measure::Lead),
            "wins" => Ok(Measure::Wins),
            "plies" => Ok(Measure::Plies),
            "unfinished" => Ok(Measure::Unfinished),
            _ => Err(format!("the measure is lead, wins, plies or unfinished, not {word:?}")),
        }
    }
}

/// The contents of a question file. `docs/questions.md` describes each key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Question {
    version: Version,
    /// The question in words.
    #[serde(default)]
    pub question: String,
    #[serde(default = "usual_game")]
    pub(super) game: String,
    #[serde(default)]
    pub(super) rules: String,
    /// The players, for each of which every treatment is tried.
    #[serde(rename = "player", deserialize_with = "one_or_more")]
    pub players: Vec<String>,
    /// Who has the other seats, if not a copy of the player.
    pub opponent: Option<String>,
    pub(super) seat: Option<String>,
    pub(super) position: Option<String>,
    #[serde(default)]
    pub(super) opening_moves: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) move_cap: Option<u32>,
    /// What is measured.
    #[serde(default)]
    pub measure: Measure,
    /// Whether an effect is the difference from untreated games, and not the measure itself.
    #[serde(default = "yes")]
    pub control: bool,
    /// How far each interval may reach to each side. See [`Question::precision`].
    pub within: Option<f64>,
    /// The most games for one treatment and player.
    #[serde(default = "usual_most_games")]
    pub most_games: u64,
    /// What is tried.
    #[serde(rename = "treatment", default)]
    pub treatments: Vec<Treatment>,
}

fn usual_game() -> String {
    "halma".into()
}

fn usual_most_games() -> u64 {
    20_000
}

fn yes() -> bool {
    true
}

/// A text, or a list of them.
pub(super) fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "write a text in quotation marks, or a list of them")]
    enum Texts {
        One(String),
        More(Vec<String>),
    }
    Ok(match Texts::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::More(texts) => texts,
    })
}

impl Question {
    /// Reads a question file. An error names the line where it can.
    pub fn parse(text: &str) -> Result<Question, ExperimentError> {
        let misread = |error: toml::de::Error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let cause = error.message().replace("field `", "key `");
            refusal(format!("line {}: {cause}", 1 + before.filter(|&byte| byte == b'\n').count()))
        };
        let mut table = DeTable::parse(text).map_err(misread)?;
        standardise(table.get_mut())?;
        // A later version is named as such, and not by a key that this one lacks.
        let version =
            table.get_ref().get("version").ok_or_else(|| refusal("a question file begins with `version = 1`"))?;
        Version::deserialize(toml::de::ValueDeserializer::from(version.clone())).map_err(misread)?;
        Question::deserialize(toml::de::Deserializer::from(table)).map_err(misread)
    }

    /// `within`, or by default half a move, two plies or two percentage points.
    pub fn precision(&self) -> f64 {
        self.within.unwrap_or(if self.measure == Measure::Lead { 0.5 } else { 2.0 })
    }

    /// The game's name and rule options.
    pub fn setting(&self) -> String {
        format!("{} {}", self.game.trim().to_lowercase(), self.rules.trim()).trim_end().into()
    }

    /// Checks what needs neither the board nor the players.
    pub(super) fn check(&self) -> Result<(), String> {
        let names = || self.treatments.iter().map(|treatment| treatment.name.trim());
        if !(self.precision() > 0.0 && self.precision().is_finite()) {
            Err(format!("within must be a number above 0, not {}", self.precision()))
        } else if !(1..=MAX_GAMES).contains(&self.most_games) {
            Err(format!("most-games must be 1 to {MAX_GAMES}, not {}", self.most_games))
        } else if !(1..=MAX_PLAYERS).contains(&self.players.len()) {
            Err(format!("a question takes 1 to {MAX_PLAYERS} players"))
        } else if !(1..=MAX_TREATMENTS).contains(&self.treatments.len()) {
            Err(format!("a question takes 1 to {MAX_TREATMENTS} tables headed [[treatment]]"))
        } else if let Some(place) = names().position(str::is_empty) {
            Err(format!("treatment {} has no name", place + 1))
        } else if let Some(name) = names().duplicates().next() {
            Err(format!("two treatments are named {name:?}"))
        } else {
            Ok(())
        }
    }
}

/// Spells every key in lower case with hyphens, so that `Most_Jumps` is `most-jumps`.
fn standardise(table: &mut DeTable) -> Result<(), ExperimentError> {
    for (key, mut value) in std::mem::take(table) {
        if let DeValue::Array(items) = value.get_mut() {
            for item in items.iter_mut() {
                if let DeValue::Table(inner) = item.get_mut() {
                    standardise(inner)?;
                }
            }
        }
        let standard = key.get_ref().to_lowercase().replace('_', "-");
        if table.insert(Spanned::new(key.span(), standard.clone().into()), value).is_some() {
            return Err(refusal(format!("the key {standard} is written in two ways")));
        }
    }
    Ok(())
}
