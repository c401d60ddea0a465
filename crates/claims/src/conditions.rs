//! What the report's matches share: the players, the seed, and the commands that play them again.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use halma_arena::{CrossTable, GameRecord, Settings, Tournament};
use halma_experiments::{ExperimentError, MAX_GAMES};
use halma_players::Roster;
use halma_rules::Game;
use serde::Deserialize;

use crate::Library;
use halma_document::Block;

/// The conditions under which experiments run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conditions {
    /// The players.
    pub roster: Roster,
    /// The files that added to the built-in players, for the commands that rerun an experiment.
    pub players_files: Vec<String>,
    /// The file that replaced the built-in claims, for the same commands.
    pub claims_file: Option<String>,
    /// The players that the claims about the levels are checked with. If there are none, they are the page's three.
    pub levels: Vec<String>,
    /// The seed of every tournament.
    pub seed: u64,
    /// Games for each line-up, in place of each experiment's own number.
    pub games: Option<u64>,
    /// The answers to the built-in questions, in place of the stored ones.
    pub answers: Option<Arc<Library>>,
    opening_moves: u32,
}

/// An experiment's own number of games for each line-up.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u64")]
pub struct Games(pub u64);

impl Games {
    /// A usual number times `scale`, within the limits.
    pub fn scaled(usual: u64, scale: f64) -> Games {
        Games(((usual as f64 * scale).ceil() as u64).clamp(1, MAX_GAMES))
    }
}

impl TryFrom<u64> for Games {
    type Error = String;

    fn try_from(games: u64) -> Result<Games, String> {
        within("games", games, 1..=MAX_GAMES).map(|()| Games(games))
    }
}

impl Conditions {
    /// These players and this seed, with no files to name and each experiment's own number of games.
    pub fn new(roster: Roster, seed: u64) -> Conditions {
        Conditions {
            roster,
            players_files: Vec::new(),
            claims_file: None,
            levels: Vec::new(),
            seed,
            games: None,
            answers: None,
            opening_moves: Settings::OPENING_MOVES,
        }
    }

    /// The settings of a match.
    pub fn settings(&self, games: Games) -> Settings {
        let mut settings = Settings::new(self.games.unwrap_or(games.0), self.seed);
        settings.opening_moves = self.opening_moves;
        settings
    }

    /// The same with this many random moves a side. A question about the start has none.
    pub fn opening_with(&self, opening_moves: u32) -> Conditions {
        Conditions { opening_moves, ..self.clone() }
    }

    /// The answers to the built-in questions.
    pub fn library(&self) -> &Library {
        self.answers.as_deref().unwrap_or_else(|| Library::stored())
    }

    /// Plays a round robin of players written as `NAME[:key=value,…]`, and shows each game to `on_game`.
    pub fn watch(
        &self,
        game: &Game,
        players: &[&str],
        games: Games,
        on_game: impl FnMut(&GameRecord) + Send,
    ) -> Result<CrossTable, ExperimentError> {
        let players = players.iter().map(|player| self.roster.resolve(player)).collect::<Result<_, _>>()?;
        let tournament = Tournament::new(game.clone(), players, self.settings(games))?;
        Ok(tournament.cross_table(on_game)?)
    }

    /// The same for the tally alone.
    pub fn play(&self, game: &Game, players: &[&str], games: Games) -> Result<CrossTable, ExperimentError> {
        self.watch(game, players, games, |_| ())
    }

    /// The command that plays the same games as [`Conditions::play`], and keeps their moves.
    pub fn command(&self, game: &Game, players: &[&str], games: Games, folder: &str) -> Block {
        let players: String = players.iter().map(|player| format!(" --player {}", quoted(player))).collect();
        let (games, options) = (self.settings(games).games, self.options());
        let start = if self.opening_moves == 0 { " --opening-moves 0" } else { "" };
        Block::Command(format!(
            "halma-tournament run --game {game}{players} --games {games}{start}{options} --out runs/{folder}"
        ))
    }

    /// The command that checks one claim again under these conditions.
    pub fn rerun(&self, id: &str) -> Block {
        let file = self.claims_file.as_ref().map_or(String::new(), |file| format!(" --claims-file {}", quoted(file)));
        let games = self.games.map_or(String::new(), |games| format!(" --games {games}"));
        let levels: String = self.levels.iter().map(|player| format!(" --player {}", quoted(player))).collect();
        Block::Command(format!("halma-verify claims --only {id}{file}{levels}{games}{}", self.options()))
    }

    fn options(&self) -> String {
        let files = self.players_files.iter().map(|file| format!(" --players-file {}", quoted(file)));
        files.chain([format!(" --seed {}", self.seed)]).collect()
    }
}

/// A game whose name and rule flags are written in this crate, or have been validated.
pub fn built_in(name: &str, flags: &str) -> Game {
    Game::with_flags(name, flags).expect("the name and flags are valid")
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

/// An error with this cause.
pub fn unsuitable(cause: impl ToString) -> ExperimentError {
    ExperimentError::Unsuitable(cause.to_string())
}
