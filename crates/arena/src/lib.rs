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
mod bare;
mod bout;
mod engine;
mod entrant;
mod error;
mod folder;
pub mod import;
mod inputs;
mod intervention;
mod limits;
mod opening;
mod overlap;
mod pool;
mod reader;
mod record;
mod referee;
mod run;
mod schedule;
mod settings;
mod shard;
mod sheet;
mod signals;
pub mod slurm;
mod stored;
mod tally;
mod tournament;
mod workers;

pub use abandon::abandon_games_on;
pub use audit::{Audit, AuditFault};
pub use engine::{end_engines_on_signals, log_engines};
pub use error::ReplayError;
pub use folder::{Completion, GameStore, Manifest, RunFolder, Shards};
pub use halma_rules::Termination;
pub use halma_store::StoreError as ArenaError;
pub use intervention::{Intervention, Trial, play_on};
pub use limits::{MoveLimits, TimeUsed};
pub use opening::Opening;
pub use pool::Pool;
pub use reader::GamesReader;
pub use record::{Forfeit, GameRecord, GameResult};
pub use run::Run;
pub use settings::Settings;
pub use shard::Shard;
pub use signals::stop_signals;
pub use stored::StoredGame;
pub use tally::{Anchor, CrossTable, Lengths, RatingList, Tally};
pub use tournament::Tournament;
