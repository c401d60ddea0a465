//! Stored records: the format of `data/records.toml`, and the replay that checks a line.

use std::fmt;

use halma_rules::{Game, GameEnd, GameState, Move, Position, listed_moves};
use serde::Deserialize;

use crate::{Control, beam, exact};

const VERSION: u32 = 1;

/// Why a records file or a line of moves was refused.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RecordError(String);

/// What a record minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Problem {
    /// The moves in which a lone army crosses the board.
    Transfer,
    /// The plies of a game in which both sides cooperate.
    ShortestGame,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Problem::Transfer => "transfer",
            Problem::ShortestGame => "shortest game",
        })
    }
}

/// The best line that this project has for one problem.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Record {
    /// What the line minimises.
    pub problem: Problem,
    /// The game's name.
    pub game: String,
    /// The rule options, as flags.
    #[serde(default)]
    pub rules: String,
    /// Whether steps are forbidden.
    #[serde(default)]
    pub jumps_only: bool,
    /// The line from the start, separated by white space.
    pub moves: String,
    /// No line is shorter than this. The record is proved if its line is no longer.
    pub lower_bound: usize,
    /// What the lower bound holds for, such as "the whole board".
    pub covers: String,
    /// The command that found the line.
    pub command: String,
    /// The command that proves the lower bound.
    pub proof: Option<String>,
    /// The best figure that we know of from others.
    pub published: Option<Published>,
}

/// Someone else's figure.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Published {
    /// The length of their line.
    pub value: usize,
    /// What they claim for it, such as "optimal" or "best found".
    pub status: String,
    /// Where it was published.
    pub source: String,
}

/// The records in the text of a records file.
pub fn parse(text: &str) -> Result<Vec<Record>, RecordError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        version: u32,
        #[serde(default)]
        record: Vec<Record>,
    }
    match toml::from_str(text).map_err(refusal)? {
        File { version: VERSION, record } => Ok(record),
        File { version, .. } => Err(refusal(format!("the records have version {version}, not {VERSION}"))),
    }
}

impl Record {
    /// The moves in the line.
    pub fn length(&self) -> usize {
        listed_moves(&self.moves).count()
    }

    /// Whether no shorter line exists, as far as [`Record::covers`] says.
    pub fn is_proved(&self) -> bool {
        self.lower_bound == self.length()
    }

    /// The game, with only `o` on the board for a transfer.
    pub fn game(&self) -> Result<Game, RecordError> {
        let game = Game::new(&self.game, self.rules.parse().map_err(refusal)?).map_err(refusal)?;
        Ok(if self.problem == Problem::Transfer { game.solo() } else { game })
    }

    /// Searches until the lower bound is proved again, a shorter line is found, or `control` ends it.
    pub fn prove(&self, control: &Control) -> Result<exact::Bounds, RecordError> {
        let (game, control) = (self.game()?, control.clone().with_bound(self.lower_bound));
        let settings = beam::Settings { jumps_only: self.jumps_only, ..beam::Settings::default() };
        let bounds = match self.problem {
            Problem::Transfer => exact::shortest_transfer(&game, &game.start(), &settings, &control),
            Problem::ShortestGame => exact::shortest_game(&game, 1, &control),
        };
        bounds.map_err(refusal)
    }

    /// The line's moves, once they have passed [`replay`] and agree with the lower bound.
    pub fn checked_moves(&self) -> Result<Vec<Move>, RecordError> {
        let game = self.game()?;
        let (mut position, mut moves) = (game.start(), Vec::new());
        for (_, text) in listed_moves(&self.moves) {
            let chosen = game.parse_move(&position, text).map_err(|cause| refusal(format!("{text}: {cause}")))?;
            game.play(&mut position, chosen);
            moves.push(chosen);
        }
        replay(&game, &game.start(), &moves, self.jumps_only)?;
        match self.lower_bound <= moves.len() {
            true => Ok(moves),
            false => Err(refusal(format!("the line is shorter than its lower bound of {}", self.lower_bound))),
        }
    }
}

/// Checks that every move is legal, and a jump if `jumps_only`, and that the line ends with a full goal.
pub fn replay(game: &Game, start: &Position, moves: &[Move], jumps_only: bool) -> Result<(), RecordError> {
    let mut state = GameState::new(game, *start);
    for (number, &chosen) in (1..).zip(moves) {
        if !game.is_legal(state.position(), chosen) || jumps_only && !chosen.is_jump() {
            return Err(refusal(format!("move {number} of the line is not allowed")));
        }
        state.play(game, chosen);
    }
    match game.result(state.position()) {
        Some(GameEnd::Won(_)) => Ok(()),
        _ => Err(refusal("the line does not fill a goal")),
    }
}

pub(crate) fn refusal(cause: impl ToString) -> RecordError {
    RecordError(cause.to_string())
}

/// The records that come with this crate.
pub fn built_in() -> Vec<Record> {
    parse(halma_data::RECORDS).expect("a test reads the built-in records")
}
