//! Names of release 0.1.0, kept so that programs written against it still compile.

#![allow(deprecated)]

use halma_rules::Game;

use crate::{CrossTable, GameRecord, Opening, StoredGame, Termination, Tournament};

/// Why a game stopped. It cannot hold a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[deprecated(note = "use `Termination`")]
#[allow(missing_docs, reason = "they are those of `Termination`")]
pub enum Ending {
    Win,
    Blocked,
    Capped,
    Forfeit,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Ending; 4] = [Ending::Win, Ending::Blocked, Ending::Capped, Ending::Forfeit];

    /// The word in the `ending` column.
    pub fn name(self) -> &'static str {
        Termination::ALL[self as usize].name()
    }

    /// A later termination without a winner belongs under `Capped`.
    pub(crate) fn of(termination: Termination) -> Ending {
        Ending::ALL.get(termination as usize).copied().unwrap_or(Ending::Capped)
    }
}

impl CrossTable {
    /// The number of games that ended in this way.
    #[deprecated(note = "use `CrossTable::count`")]
    pub fn ended(&self, ending: Ending) -> u64 {
        Termination::ALL.iter().filter(|&&known| Ending::of(known) == ending).map(|&known| self.count(known)).sum()
    }
}

impl Opening {
    /// Reads a position text, or a list of moves from the real start.
    #[deprecated(note = "use `Opening::read`, whose error has a type")]
    pub fn parse(game: &Game, text: &str) -> Result<Opening, String> {
        Opening::read(game, text).map_err(|error| error.to_string())
    }
}

impl StoredGame {
    /// Checks every move, and that the stored result is the one they lead to.
    #[deprecated(note = "use `StoredGame::to_record`, whose error has a type")]
    pub fn replay(&self, game: &Game) -> Result<GameRecord, String> {
        self.to_record(game).map_err(|error| error.to_string())
    }
}

impl Tournament {
    /// Replays a game, and checks its number, seating, opening and length too.
    #[deprecated(note = "use `Tournament::audit_game`, whose error has a type")]
    pub fn check(&self, stored: &StoredGame) -> Result<(), String> {
        self.audit_game(stored).map_err(|error| error.to_string())
    }
}
