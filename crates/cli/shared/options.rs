//! The options that mean the same in every binary.

use anyhow::{Result, anyhow, ensure};
use clap::{Args, value_parser};
use halma_rules::{Game, Rules, WinRule};

use crate::output::Format;

/// The most threads that `--threads` takes.
const MAX_THREADS: i64 = 1024;
/// A thread's stack, and as much again to work with.
const THREAD_MEGABYTES: u32 = 4;

/// `--game` and the rule options.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Game and rules")]
pub struct GameOptions {
    /// halma, halma4, halma10, halma8, star2 to star6, star2-15, star3-15, star:SIDE:PLAYERS or grid:SIZE:DIRECTIONS:ROWS [default: halma]
    #[arg(long, global = true, value_name = "NAME")]
    game: Option<String>,
    /// Allow long jumps: over one piece at any distance, landing as far behind it
    #[arg(long, global = true)]
    long: bool,
    /// own: the goal must be full of one's own pieces; filled: full, with at least one of them [default: own]
    #[arg(long, global = true, value_name = "RULE")]
    win: Option<WinRule>,
    /// A piece that starts a move in its goal must end it there
    #[arg(long, global = true)]
    goal_lock: bool,
    /// Pieces at home must leave first, and none may return (grids only)
    #[arg(long, global = true)]
    home_first: bool,
    /// A player with a piece at home after their Nth move, or later, loses
    #[arg(long, global = true, value_name = "N")]
    home_limit: Option<u32>,
    /// The star's points in seat order, clockwise from 1 at the bottom, such as 142536
    #[arg(long, global = true, value_name = "POINTS")]
    seats: Option<String>,
    /// Once a chain lands in the goal, or starts there, every later landing is in the goal
    #[arg(long, global = true)]
    chain_lock: bool,
    /// No move ends in a point of the star that is neither the mover's home nor its goal
    #[arg(long, global = true)]
    no_parking: bool,
    /// If the first seat fills its goal and the second could fill its own with one move, the game is drawn
    #[arg(long, global = true)]
    equal_turns: bool,
    /// Opposite seats are partners, and win when both goals are filled; for four or six seats
    #[arg(long, global = true)]
    teams: bool,
    /// The game is drawn when a position stands for the Nth time
    #[arg(long, global = true, value_name = "N")]
    repetition: Option<u32>,
    /// The game is drawn after N moves a seat in which no seat has come nearer to its goal than ever before
    #[arg(long, global = true, value_name = "N")]
    no_progress: Option<u32>,
    /// A named set of these options, to which others add: csci561 or ccerl
    #[arg(long, global = true, value_name = "NAME", value_parser = Rules::preset)]
    preset: Option<Rules>,
}

impl GameOptions {
    /// The game that the options name.
    pub fn game(&self) -> Result<Game> {
        self.game_or("halma")
    }

    /// The game that the options name, with another default. `--seats` alone means the star.
    pub fn game_or(&self, default: &str) -> Result<Game> {
        let star = self.seats.as_ref().map(|points| format!("star{}", points.len().clamp(2, 6)));
        Ok(Game::new(self.game.as_deref().or(star.as_deref()).unwrap_or(default), self.rules())?)
    }

    /// Whether the user gave `--game` or any rule option.
    pub fn are_given(&self) -> bool {
        self.game.is_some() || self.rules() != Rules::default()
    }

    fn rules(&self) -> Rules {
        let mut rules = self.preset.clone().unwrap_or_default();
        rules.long |= self.long;
        rules.win = self.win.unwrap_or(rules.win);
        rules.goal_lock |= self.goal_lock;
        rules.home_first |= self.home_first;
        rules.home_limit = self.home_limit;
        rules.seats = self.seats.clone();
        rules.chain_lock |= self.chain_lock;
        rules.no_parking |= self.no_parking;
        rules.equal_turns |= self.equal_turns;
        rules.teams |= self.teams;
        rules.repetition = self.repetition.or(rules.repetition);
        rules.no_progress = self.no_progress;
        rules
    }
}

/// `--format`, `--seed` and `--threads`.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "General")]
pub struct CommonOptions {
    /// The form of the result on standard output
    #[arg(long, global = true, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// The seed of everything random; the same seed gives the same result
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Worker threads, up to 1024 [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

impl CommonOptions {
    /// Starts the worker threads. Call it once, before any parallel work.
    pub fn start_threads(&self) -> Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        let has_room = crate::memory::is_available(THREAD_MEGABYTES * threads as u32);
        ensure!(has_room, "the system has no memory for {threads} threads; lower --threads");
        let started = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        started.map_err(|cause| anyhow!("the system cannot start that many threads: {cause}; lower --threads"))
    }
}
