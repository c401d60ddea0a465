//! What the operator decides.

use std::path::PathBuf;
use std::time::Duration;

use halma_players::PlayerSpec;
use halma_rules::{Game, Position};
use halma_solve::reach::best::StoredCurves;
use halma_solve::records::Record;

/// Gives the name and the text of each file, or why it cannot.
pub type WriteGuides = fn() -> Result<Vec<(String, String)>, String>;

/// What a server offers, and to whom. Files are named only here, never by a request.
#[derive(Debug)]
#[non_exhaustive]
pub struct Config {
    /// The game that the page shows first.
    pub game: Game,
    /// A position of that game for the study to open with.
    pub position: Option<Position>,
    /// The SQLite file of the online tables. It is made if it is missing.
    pub database: PathBuf,
    /// The computers on offer. Outside engines cannot play here.
    pub players: Vec<PlayerSpec>,
    /// Run folders or their `games.csv` to step through, each with its rules.
    pub runs: Vec<(PathBuf, Game)>,
    /// Shortest transfers and games to step through.
    pub records: Vec<Record>,
    /// Longest chains to look at.
    pub curves: StoredCurves,
    /// Writes the pages that the board links to as its guides, when somebody first asks for one.
    pub guides: WriteGuides,
    /// Host names that the server answers to, besides `localhost` and its numeric addresses.
    pub hosts: Vec<String>,
    /// Whether a client's address is the last one in `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// How long a player must be away before the others may claim the game, or hand the seat to a computer.
    pub absence: Duration,
    /// The seed of the computers' choices. Codes and tokens do not depend on it.
    pub seed: u64,
    /// The threads that answer requests; one for each core if absent.
    pub threads: Option<usize>,
}

impl Config {
    /// A board for people only, with nothing to step through.
    pub fn new(game: Game, database: PathBuf) -> Config {
        Config {
            game,
            position: None,
            database,
            players: Vec::new(),
            runs: Vec::new(),
            records: Vec::new(),
            curves: StoredCurves::default(),
            guides: || Ok(Vec::new()),
            hosts: Vec::new(),
            behind_proxy: false,
            absence: Duration::from_secs(180),
            seed: 1,
            threads: None,
        }
    }
}
