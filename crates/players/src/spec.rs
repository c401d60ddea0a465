//! A player's label and settings, before it is built for a game.

use halma_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::level::Level;
use crate::random::Random;
use crate::{LevelSettings, Player};

/// The longest label, in characters.
const MAX_LABEL: usize = 200;

/// Why a player or a players file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlayerError(pub(crate) String);

/// A way of playing, with all of its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "base", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// The page's kind of player, and the styles made from it.
    Level(LevelSettings),
    /// Any legal move.
    Random,
}

/// A player as a user names it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerSpec {
    name: String,
    #[serde(flatten)]
    kind: Kind,
}

impl PlayerSpec {
    /// The kinds themselves, with their default settings.
    pub(crate) fn bases() -> Vec<PlayerSpec> {
        let kinds = [("level", Kind::Level(LevelSettings::default())), ("random", Kind::Random)];
        kinds.map(|(name, kind)| PlayerSpec { name: name.into(), kind }).into()
    }

    /// The player's name in results.
    pub fn label(&self) -> &str {
        &self.name
    }

    /// How it plays.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The same player under another label.
    pub fn named(self, label: &str) -> Result<PlayerSpec, PlayerError> {
        let label = label.trim();
        // Records join labels with `|`, and keep each game on one line.
        if label.is_empty() || label.chars().count() > MAX_LABEL || label.contains(|c: char| c == '|' || c.is_control())
        {
            return Err(PlayerError(format!(
                "a name needs 1 to {MAX_LABEL} characters, with no | or control character"
            )));
        }
        Ok(PlayerSpec { name: label.into(), ..self })
    }

    /// The same player with one setting changed, as `key=value` after its name would change it.
    pub fn with(self, key: &str, value: &str) -> Result<PlayerSpec, PlayerError> {
        let (key, value) = (key.trim(), value.trim());
        match serde_json::from_str(&value.to_lowercase()).ok().or_else(|| value.parse::<f64>().ok().map(Value::from)) {
            Some(typed @ (Value::Number(_) | Value::Bool(_))) if !key.eq_ignore_ascii_case("name") => {
                self.with_value(key, typed)
            }
            _ => self.with_value(key, value.into()),
        }
    }

    /// Settings change one at a time, so that an error can name its key.
    pub(crate) fn with_value(self, key: &str, value: Value) -> Result<PlayerSpec, PlayerError> {
        let key = key.to_lowercase().replace('-', "_");
        let mut settings = self.settings();
        if key == "base" || !settings.contains_key(&key) {
            let known = settings.keys().map(String::as_str).filter(|&known| known != "base");
            return Err(unknown("key", &key, known));
        }
        let refusal = |cause: &dyn std::fmt::Display| PlayerError(format!("{key} = {value}: {cause}"));
        settings.insert(key.clone(), value.clone());
        let changed: PlayerSpec = serde_json::from_value(settings.into()).map_err(|error| refusal(&error))?;
        match &changed.kind {
            Kind::Level(level) => level.check().map_err(|cause| refusal(&cause))?,
            Kind::Random => {}
        }
        let label = changed.name.clone();
        changed.named(&label)
    }

    fn settings(&self) -> Map<String, Value> {
        let Ok(Value::Object(settings)) = serde_json::to_value(self) else {
            unreachable!("a struct becomes an object")
        };
        settings
    }

    /// A player for one game's rules. It can play any seat, and many games in turn.
    pub fn build(&self, game: &Game) -> Box<dyn Player> {
        match &self.kind {
            Kind::Level(settings) => Box::new(Level::new(game, settings.clone())),
            Kind::Random => Box::new(Random::new(game)),
        }
    }
}

/// The error for a name that is not among the known ones, with the nearest of them if one is near.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> PlayerError {
    let known: Vec<&str> = known.collect();
    let distance = |candidate: &str| strsim::damerau_levenshtein(name, candidate);
    let nearest =
        known.iter().filter(|known| name.len() <= MAX_LABEL && distance(known) <= 2).min_by_key(|k| distance(k));
    let suggestion = nearest.map_or(String::new(), |nearest| format!(" (did you mean {nearest}?)"));
    PlayerError(format!("unknown {what} {name:?}{suggestion}; the {what}s are {}", known.join(", ")))
}
