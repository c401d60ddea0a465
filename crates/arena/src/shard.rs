//! One machine's part of a tournament.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ArenaError;

/// Part `index` of `count`, written `I/N` and counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Shard {
    /// The most shards of a run. A merge has a file of each open, and systems commonly allow 1024.
    pub const MAX_COUNT: usize = 1000;

    /// The shard with this index, which must be below the count.
    pub fn new(index: usize, count: usize) -> Result<Shard, ArenaError> {
        if !(1..=Self::MAX_COUNT).contains(&count) {
            return Err(ArenaError::Refused(format!("a run has 1 to {} shards", Self::MAX_COUNT)));
        }
        if index >= count {
            return Err(ArenaError::Refused(format!("shards count from 0, so the last is {}/{count}", count - 1)));
        }
        Ok(Shard { index, count })
    }

    /// Which part it is, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> usize {
        self.count
    }
}

impl FromStr for Shard {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Shard, ArenaError> {
        let numbers = text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        let (index, count) = numbers.ok_or_else(|| ArenaError::Refused("write a shard as I/N, such as 0/4".into()))?;
        Shard::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = ArenaError;

    fn try_from(text: String) -> Result<Shard, ArenaError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
