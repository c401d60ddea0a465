//! A player's label and settings, before it is built for a game.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use halma_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value};

use crate::level::{Handicaps, Level};
use crate::master::Master;
use crate::perfect::Perfect;
use crate::random::Random;
use crate::{
    Csci561Settings, CustomPlayer, Habit, HabitSettings, LevelSettings, MasterSettings, Player, TableSettings,
    UgiSettings, Weights,
};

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
    /// A level, such as `hard`: it takes the move that gains most, or nearly.
    Level(LevelSettings),
    /// Search on a learned evaluation.
    Master(MasterSettings),
    /// Any legal move.
    Random,
    /// Perfect play from a solved table.
    Table(TableSettings),
    /// An outside engine that speaks UGI.
    Ugi(UgiSettings),
    /// An outside agent that uses the files of the course CSCI 561.
    Csci561(Csci561Settings),
    /// A [`Player`] that the calling program implements.
    Custom(CustomPlayer),
    /// An outside engine that speaks CCP, the protocol of the Chinese Checkers Engine Rating List.
    Ccp(UgiSettings),
    /// A player such as `card`, which scores each move by its habits.
    Habits(HabitSettings),
}

impl Kind {
    /// Whether it is built in and does no search, so that it needs no limit and moves at once.
    pub fn is_instant(&self) -> bool {
        matches!(self, Kind::Level(_) | Kind::Habits(_) | Kind::Random | Kind::Table(_))
    }

    fn check(&self) -> Result<(), String> {
        match self {
            Kind::Level(level) => Ok(level.check()?),
            Kind::Habits(habits) => Ok(habits.check()?),
            Kind::Master(master) => master.check(),
            Kind::Csci561(agent) => Ok(agent.check()?),
            Kind::Random | Kind::Table(_) | Kind::Ugi(_) | Kind::Ccp(_) | Kind::Custom(_) => Ok(()),
        }
    }

    /// The keys that are stored only when they are set.
    fn optional_keys(&self) -> Vec<&'static str> {
        match self {
            Kind::Level(_) => [&LevelSettings::LATER_KEYS[..], &Handicaps::KEYS].concat(),
            Kind::Habits(_) => Handicaps::KEYS.into(),
            Kind::Master(_) => [&["clock"][..], &Handicaps::KEYS].concat(),
            Kind::Ugi(_) | Kind::Ccp(_) => vec!["clock", "margin"],
            Kind::Csci561(_) => vec!["calibrate", "cpu_time"],
            Kind::Random | Kind::Table(_) | Kind::Custom(_) => Vec::new(),
        }
    }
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
        let kinds = [
            ("level", Kind::Level(LevelSettings::default())),
            ("habits", Kind::Habits(HabitSettings::default())),
            ("master", Kind::Master(MasterSettings::default())),
            ("random", Kind::Random),
            ("table", Kind::Table(TableSettings::default())),
            ("ugi", Kind::Ugi(UgiSettings::default())),
            ("ccp", Kind::Ccp(UgiSettings::default())),
            ("csci561", Kind::Csci561(Csci561Settings::default())),
        ];
        kinds.map(|(name, kind)| PlayerSpec { name: name.into(), kind }).into()
    }

    /// Your own [`Player`], for a tournament. `build` is called for each thread and seat. An illegal move forfeits.
    pub fn custom<P: Player + 'static>(
        label: &str,
        build: impl Fn(&Game) -> P + Send + Sync + 'static,
    ) -> Result<PlayerSpec, PlayerError> {
        let build: Box<crate::custom::Build> = Box::new(move |game| Box::new(build(game)));
        let custom =
            CustomPlayer { build: Some(Arc::new(AssertUnwindSafe(build))), origin: label.into(), version: None };
        PlayerSpec { name: String::new(), kind: Kind::Custom(custom) }.named(label)
    }

    /// Names the state of a custom player's code, so that its stored games are reused for as long as that stays.
    pub fn with_version(mut self, version: &str) -> PlayerSpec {
        if let Kind::Custom(custom) = &mut self.kind {
            custom.version = Some(version.into());
        }
        self
    }

    /// Takes over the defaults of the release that stored the other player, so that its work goes on as it began.
    pub fn adopt_defaults_of(&mut self, stored: &PlayerSpec) {
        if let (Kind::Level(own), Kind::Level(stored)) = (&mut self.kind, &stored.kind) {
            own.let_out = stored.let_out.and(own.let_out);
            own.take_win = stored.take_win.and(own.take_win);
        }
    }

    /// The same player with a habit that is worth so many rows, or with 0 without it. It must be a level or `habits`.
    pub fn with_habit(mut self, habit: Habit, weight: f64) -> Result<PlayerSpec, PlayerError> {
        match &mut self.kind {
            Kind::Level(level) => level.set_habit(habit, weight),
            Kind::Habits(HabitSettings { weights, .. }) => weights[habit] = weight * weights[Habit::Gain],
            _ => {
                return Err(PlayerError(format!(
                    "{:?} can have no habit: it is not a level or of the kind habits",
                    self.name
                )));
            }
        }
        self.kind.check().map(|()| self).map_err(PlayerError)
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
        let is_text = ["args", "calibrate", "name", "command", "file", "weights"]
            .iter()
            .any(|text| key.eq_ignore_ascii_case(text))
            || option_name(key).is_some();
        let number = || value.parse::<u64>().map(Value::from).or_else(|_| value.parse::<i64>().map(Value::from)).ok();
        let real = || value.parse().ok().and_then(Number::from_f64).map(Value::from);
        let typed = value.to_ascii_lowercase().parse().ok().map(Value::Bool).or_else(number).or_else(real);
        self.with_value(key, typed.filter(|_| !is_text).unwrap_or_else(|| value.into()))
    }

    /// The same player with settings written as `key=value,…`.
    pub fn with_keys(self, settings: &str) -> Result<PlayerSpec, PlayerError> {
        settings.split(',').filter(|setting| !setting.trim().is_empty()).try_fold(self, |player, setting| {
            let malformed = || PlayerError(format!("{setting:?} should be key=value"));
            setting.split_once('=').ok_or_else(malformed).and_then(|(key, value)| player.with(key, value))
        })
    }

    /// Settings change one at a time, so that an error can name its key.
    pub(crate) fn with_value(mut self, key: &str, value: Value) -> Result<PlayerSpec, PlayerError> {
        if let Kind::Ugi(engine) | Kind::Ccp(engine) = &mut self.kind {
            if let Some(name) = option_name(key) {
                engine.set_option(name, &value).map_err(|cause| PlayerError(format!("{key} = {value}: {cause}")))?;
                return Ok(self);
            }
            // A players file gives its options as one table, which adds to those of the base.
            if let (true, Value::Object(options)) = (key.eq_ignore_ascii_case("option"), &value) {
                let set = |player: Self, (name, value): (_, &Value)| {
                    player.with_value(&format!("option.{name}"), value.clone())
                };
                return options.iter().try_fold(self, set);
            }
        }
        let key = key.to_ascii_lowercase().replace('-', "_");
        let value = match (&*key, value) {
            ("args" | "calibrate", Value::String(words)) => words.split_whitespace().collect(),
            ("clock", Value::Number(seconds)) => seconds.to_string().into(),
            (_, value) => value,
        };
        let mut settings = self.settings();
        let unstored = self.kind.optional_keys().into_iter().filter(|key| !settings.contains_key(*key));
        let known: Vec<&str> =
            settings.keys().map(String::as_str).filter(|&known| known != "base").chain(unstored).collect();
        if !known.contains(&&*key) {
            return Err(unknown("key", &key, known.into_iter()));
        }
        let refusal = |cause: &dyn std::fmt::Display| PlayerError(format!("{key} = {value}: {cause}"));
        settings.insert(key.clone(), value.clone());
        let changed: PlayerSpec = serde_json::from_value(settings.into()).map_err(|error| refusal(&error))?;
        changed.kind.check().map_err(|cause| refusal(&cause))?;
        let label = changed.name.clone();
        // A custom player has no key but its name, and its code does not pass through JSON.
        if matches!(self.kind, Kind::Custom(_)) { self } else { changed }.named(&label)
    }

    pub(crate) fn settings(&self) -> Map<String, Value> {
        let Ok(Value::Object(settings)) = serde_json::to_value(self) else {
            unreachable!("a struct becomes an object")
        };
        settings
    }

    /// For a `master` whose settings were stored by an earlier generation of the engine, that generation.
    ///
    /// Today's engine plays in any case, so whatever was measured with those settings no longer holds.
    pub fn earlier_generation(&self) -> Option<u16> {
        let Kind::Master(master) = &self.kind else { return None };
        Some(master.generation).filter(|&generation| generation < MasterSettings::GENERATION)
    }

    /// The same player, marked with the generation that plays now.
    pub fn of_this_generation(mut self) -> PlayerSpec {
        if let Kind::Master(master) = &mut self.kind {
            master.generation = MasterSettings::GENERATION;
        }
        self
    }

    /// What its settings name that may be a file: weights, a table, or programs with their arguments and options.
    pub fn files(&self) -> Vec<&Path> {
        let others: Vec<&Path> = match &self.kind {
            Kind::Master(master) => master.weights.as_deref().into_iter().collect(),
            Kind::Table(table) => vec![Path::new(&table.file)],
            Kind::Ugi(ugi) | Kind::Ccp(ugi) => ugi.args.iter().chain(ugi.options.values()).map(Path::new).collect(),
            Kind::Csci561(agent) => agent.args.iter().chain(agent.calibrate.iter().skip(1)).map(Path::new).collect(),
            _ => Vec::new(),
        };
        [others, self.programs()].concat()
    }

    /// Those of them that are run, and so may be found through `PATH`.
    pub fn programs(&self) -> Vec<&Path> {
        match &self.kind {
            Kind::Ugi(ugi) | Kind::Ccp(ugi) => vec![Path::new(&ugi.command)],
            Kind::Csci561(agent) => agent.calibrate.iter().take(1).chain([&agent.command]).map(Path::new).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether its settings limit its thinking, so that a tournament's limits do not apply to it.
    pub fn has_own_limit(&self) -> bool {
        match &self.kind {
            Kind::Level(_) | Kind::Habits(_) | Kind::Random | Kind::Table(_) | Kind::Custom(_) => false,
            Kind::Master(master) => {
                master.movetime.is_some() || master.nodes.is_some() || master.depth.is_some() || master.clock.is_some()
            }
            Kind::Ugi(engine) | Kind::Ccp(engine) => {
                engine.movetime.is_some() || engine.nodes.is_some() || engine.depth.is_some() || engine.clock.is_some()
            }
            Kind::Csci561(agent) => agent.time.is_some(),
        }
    }

    /// Like [`PlayerSpec::build`], but a `master` plays with these weights, whatever its own settings name.
    pub fn build_with(&self, game: &Game, weights: &Weights) -> Result<Box<dyn Player>, PlayerError> {
        match &self.kind {
            Kind::Master(settings) if settings.check().is_ok() => {
                Ok(Box::new(Master::with_weights(game, settings.clone(), weights)))
            }
            _ => self.build(game),
        }
    }

    /// A player for one game's rules. It can play any seat, and many games in turn.
    ///
    /// An outside engine is refused: it can fail, so it plays only under a tournament's referee.
    pub fn build(&self, game: &Game) -> Result<Box<dyn Player>, PlayerError> {
        // One that was read from an edited manifest has not been checked yet.
        self.kind.check().map_err(|cause| PlayerError(format!("{:?} has a bad setting: {cause}", self.name)))?;
        match &self.kind {
            Kind::Level(settings) => Ok(Box::new(Level::new(game, settings.clone()))),
            Kind::Habits(settings) => Ok(Box::new(Level::of_habits(game, settings))),
            Kind::Master(settings) => Ok(Box::new(Master::new(game, settings.clone())?)),
            Kind::Random => Ok(Box::new(Random::new(game))),
            Kind::Table(settings) => Ok(Box::new(Perfect::new(game, settings)?)),
            Kind::Custom(CustomPlayer { build, .. }) => build.as_ref().map(|build| build.0(game)).ok_or_else(|| {
                PlayerError(format!("{:?} is code of another program, which alone can play it", self.name))
            }),
            Kind::Ugi(_) | Kind::Ccp(_) | Kind::Csci561(_) => {
                Err(PlayerError(format!("{:?} is an outside engine; only a built-in player will do here", self.name)))
            }
        }
    }
}

/// The engine's option that a key such as `option.Hash` names.
fn option_name(key: &str) -> Option<&str> {
    key.split_once('.').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("option")).map(|(_, name)| name.trim())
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
