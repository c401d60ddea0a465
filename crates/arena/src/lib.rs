//! Tournaments: who plays whom, refereeing the games, and keeping their records.
//!
//! A [`Tournament`] numbers its games, and a game's number and the seed fix all of its moves. So the games can be
//! played in any order, on any number of threads, and the records come out the same.
//!
//! ```
//! use halma_arena::{Settings, Tournament};
//! use halma_players::Roster;
//! use halma_rules::{Game, Rules};
//!
//! let players = vec![Roster::default().resolve("hard")?, Roster::default().resolve("walker")?];
//! let tournament = Tournament::new(Game::new("star2", Rules::default())?, players, Settings::new(20, 1))?;
//! let table = tournament.cross_table(|record| assert!(record.moves.len() > 30))?;
//! assert!(table.between(0, 1).wins > table.between(0, 1).losses, "jumping beats walking");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abandon;
mod audit;
mod cross_table;
mod deprecated;
mod duplicates;
mod engine;
mod entrant;
mod error;
mod evidence;
mod folder;
mod intervention;
mod lengths;
mod limits;
mod nodes;
mod opening;
mod reader;
mod record;
mod referee;
mod run;
mod schedule;
mod settings;
mod shard;
pub mod slurm;
mod standings;
mod stored;
pub mod system;
mod table;
mod tournament;
mod workers;

pub use abandon::abandon_games_on;
pub use audit::{Audit, AuditFault};
pub use cross_table::{CrossTable, Tally};
#[allow(deprecated)]
pub use deprecated::Ending;
pub use duplicates::Duplicates;
pub use engine::log_engines;
pub use error::{ArenaError, ReplayError};
pub use evidence::Evidence;
pub use folder::{Completion, LockedFolder, Manifest, RunFolder, Shards};
pub use intervention::{Intervention, Trial, play_on};
pub use lengths::Lengths;
pub use limits::{MoveLimits, TimeUsed};
pub use nodes::NodesUsed;
pub use opening::Opening;
pub use reader::GamesReader;
pub use record::{Forfeit, GameRecord, GameResult, Termination};
pub use run::Run;
pub use settings::Settings;
pub use shard::Shard;
pub use standings::Standings;
pub use stored::StoredGame;
pub use tournament::Tournament;
