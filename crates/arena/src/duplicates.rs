//! Counting games that repeat an earlier one, and so add no evidence.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::{GameRecord, StoredGame};

/// With more repeats than this, users should be told that their games differ too little.
const TOLERATED_SHARE: f64 = 0.05;

/// The games with the same players, start and moves as an earlier one. It keeps a 64-bit hash of each game.
#[derive(Clone, Debug, Default)]
pub struct Duplicates {
    seen: HashSet<u64>,
    games: u64,
}

impl Duplicates {
    /// Counts a game.
    pub fn add(&mut self, game: &StoredGame) {
        self.is_distinct(game);
    }

    /// Counts a game, and says whether it is the first of its kind.
    pub fn is_distinct(&mut self, game: &StoredGame) -> bool {
        self.is_new((&game.result.players, &game.start, &game.moves))
    }

    /// Counts a replayed game, and says whether it repeats an earlier one that was counted this way.
    pub fn repeats(&mut self, game: &GameRecord) -> bool {
        !self.is_new((&game.result.players, &game.start, &game.moves))
    }

    fn is_new(&mut self, game: impl Hash) -> bool {
        self.games += 1;
        self.seen.insert(FixedState::default().hash_one(game))
    }

    /// The number of repeats.
    pub fn count(&self) -> u64 {
        self.games - self.seen.len() as u64
    }

    /// Whether so many games are repeats that the run says much less than its size suggests.
    pub fn are_many(&self) -> bool {
        self.count() as f64 > TOLERATED_SHARE * self.games as f64
    }
}

/// The 64-bit FNV-1a hash in hexadecimal. Unlike the libraries' hashes it never changes, so it can be stored.
pub(crate) fn digest(text: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
