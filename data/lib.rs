//! The files of this folder as text, so that installed programs need no checkout. Other crates parse them.

/// The built-in players, as a players file.
pub const PLAYERS: &str = include_str!("players.toml");
/// The published claims, as a claims file.
pub const CLAIMS: &str = include_str!("claims.toml");
/// The shortest transfers and games that this project has found.
pub const RECORDS: &str = include_str!("records.toml");
/// The most jumps that one turn can have, from slow searches.
pub const REACH: &str = include_str!("reach.toml");
/// The named levels of each board, with their ratings.
pub const LEVELS: &str = include_str!("levels.toml");
