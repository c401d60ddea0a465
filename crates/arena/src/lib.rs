//! Tournaments: who plays whom, refereeing the games, and keeping their records.
//!
//! A [`Tournament`] numbers its games, and a game's number and the seed fix all of its moves. So the games can be
//! played in any order, on any number of threads, and the records come out the same.
//!
//! ```
//! use halma_arena::{CrossTable, Settings, Tournament};
//! use halma_players::Roster;
//! use halma_rules::{Game, Rules};
//!
//! let players = vec![Roster::default().resolve("level")?, Roster::default().resolve("level:jumps=false")?];
//! let tournament = Tournament::new(Game::new("star2", Rules::default())?, players, Settings::new(20, 1))?;
//! let mut table = CrossTable::new(tournament.labels());
//! tournament.play(|record| table.add(&record.result))?;
//! assert!(table.between(0, 1).wins > table.between(0, 1).losses, "jumping beats walking");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod cross_table;
mod duplicates;
mod engine;
mod entrant;
mod error;
mod folder;
mod limits;
mod nodes;
mod opening;
mod reader;
mod record;
mod referee;
mod schedule;
mod settings;
mod shard;
mod standings;
mod stored;
mod tournament;
mod workers;

pub use cross_table::{CrossTable, Tally};
pub use duplicates::Duplicates;
pub use error::ArenaError;
pub use folder::{Completion, LockedFolder, Manifest, RunFolder, Shards};
pub use limits::{MoveLimits, TimeUsed};
pub use nodes::NodesUsed;
pub use opening::Opening;
pub use reader::GamesReader;
pub use record::{Ending, Forfeit, GameRecord, GameResult};
pub use settings::Settings;
pub use shard::Shard;
pub use standings::Standings;
pub use stored::StoredGame;
pub use tournament::Tournament;
