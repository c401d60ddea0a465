//! What the experiments share: the players, the seed, and playing a tournament.

use std::fmt::Display;
use std::ops::RangeInclusive;

use halma_arena::{ArenaError, CrossTable, GameRecord, Settings, Tournament};
use halma_players::{PlayerError, Roster};
use halma_rules::Game;
use serde::Deserialize;

use crate::document::Block;

/// The most games for one line-up of an experiment.
pub const MAX_GAMES: u64 = 1_000_000;

/// The conditions under which experiments run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lab {
    /// The players.
    pub(crate) roster: Roster,
    /// The files that added to the built-in players, for the commands that rerun an experiment.
    pub players_files: Vec<String>,
    /// The file that replaced the built-in claims, for the same commands.
    pub claims_file: Option<String>,
    /// The seed of every tournament.
    pub seed: u64,
    /// Games for each line-up, in place of each experiment's own number.
    pub games: Option<u64>,
}

/// Why an experiment could not be run.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct LabError(pub(crate) String);

impl From<PlayerError> for LabError {
    fn from(error: PlayerError) -> LabError {
        LabError(error.to_string())
    }
}

impl From<ArenaError> for LabError {
    fn from(error: ArenaError) -> LabError {
        LabError(error.to_string())
    }
}

/// An experiment's own number of games for each line-up.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u64")]
pub(crate) struct Games(pub(crate) u64);

impl Games {
    /// A usual number times `scale`, within the limits.
    pub(crate) fn scaled(usual: u64, scale: f64) -> Games {
        Games(((usual as f64 * scale).ceil() as u64).clamp(1, MAX_GAMES))
    }
}

impl TryFrom<u64> for Games {
    type Error = String;

    fn try_from(games: u64) -> Result<Games, String> {
        within("games", games, 1..=MAX_GAMES).map(|()| Games(games))
    }
}

impl Lab {
    /// These players and this seed, with no files to name and each experiment's own number of games.
    pub fn new(roster: Roster, seed: u64) -> Lab {
        Lab { roster, players_files: Vec::new(), claims_file: None, seed, games: None }
    }

    pub(crate) fn settings(&self, games: Games) -> Settings {
        Settings::new(self.games.unwrap_or(games.0), self.seed)
    }

    /// Plays a round robin of players written as `NAME[:key=value,…]`, and shows each game to `on_game`.
    pub(crate) fn watch(
        &self,
        game: &Game,
        players: &[&str],
        games: Games,
        mut on_game: impl FnMut(&GameRecord) + Send,
    ) -> Result<CrossTable, LabError> {
        let players = players.iter().map(|player| self.roster.resolve(player)).collect::<Result<_, _>>()?;
        let tournament = Tournament::new(game.clone(), players, self.settings(games))?;
        let mut table = CrossTable::new(tournament.labels());
        tournament.play(|record| {
            table.add(&record.result);
            on_game(record);
        })?;
        Ok(table)
    }

    pub(crate) fn play(&self, game: &Game, players: &[&str], games: Games) -> Result<CrossTable, LabError> {
        self.watch(game, players, games, |_| ())
    }

    /// The command that plays the same games as [`Lab::play`], and keeps their moves.
    pub(crate) fn command(&self, game: &Game, players: &[&str], games: Games, folder: &str) -> Block {
        let players: String = players.iter().map(|player| format!(" --player {}", quoted(player))).collect();
        let (games, options) = (self.settings(games).games, self.options());
        Block::Command(format!(
            "halma-tournament run --game {game}{players} --games {games}{options} --out runs/{folder}"
        ))
    }

    /// The command that checks one claim again under these conditions.
    pub fn rerun(&self, id: &str) -> Block {
        let file = self.claims_file.as_ref().map_or(String::new(), |file| format!(" --claims-file {}", quoted(file)));
        let games = self.games.map_or(String::new(), |games| format!(" --games {games}"));
        Block::Command(format!("halma-verify claims --only {id}{file}{games}{}", self.options()))
    }

    pub(crate) fn options(&self) -> String {
        let files = self.players_files.iter().map(|file| format!(" --players-file {}", quoted(file)));
        files.chain([format!(" --seed {}", self.seed)]).collect()
    }
}

/// A game whose name and rule flags are written in this crate, or have been validated.
pub(crate) fn built_in(name: &str, flags: &str) -> Game {
    flags.parse().and_then(|rules| Game::new(name, rules)).expect("the name and flags are valid")
}

/// Checks that a value of a file lies in its range.
pub(crate) fn within<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<(), String> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("{key} must be {} to {}, not {value}", range.start(), range.end())),
    }
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).expect("file names and players hold no NUL").into_owned()
}
