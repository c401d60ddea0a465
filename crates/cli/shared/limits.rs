//! The options that limit players' thinking, and the report of the time that they took.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use halma_arena::{MoveLimits, Tournament};
use halma_players::{Clock, Kind};

use crate::app::note;
use crate::out_file::OutFile;

/// As deep as `master` goes.
const MAX_DEPTH: i64 = 60;

/// The limits of every player that has none of its own.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Limits (a player's own limit replaces them)")]
pub struct LimitOptions {
    /// Nodes a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies to look ahead, up to 60
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_DEPTH))]
    depth: Option<u32>,
    /// Milliseconds a move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Seconds a game for each seat, and seconds added after each move, such as 10+0.1
    #[arg(long, value_name = "SECONDS[+INC]", conflicts_with = "movetime")]
    clock: Option<Clock>,
    /// Milliseconds by which a player may pass its time without forfeiting
    #[arg(long, value_name = "MS", default_value_t = MoveLimits::default().margin_ms)]
    margin: u32,
    /// Milliseconds to wait for an engine's answer that has no time limit: at its start, or under nodes or depth
    #[arg(long, value_name = "MS", default_value_t = MoveLimits::default().hang_ms)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    hang_after: u32,
}

impl LimitOptions {
    /// The limits that the options name.
    pub fn limits(&self) -> MoveLimits {
        let mut limits = MoveLimits::default();
        (limits.nodes, limits.depth, limits.movetime_ms) = (self.nodes, self.depth, self.movetime);
        limits.clock_ms = self.clock.map(|clock| clock.remaining.as_millis() as u32);
        limits.increment_ms = self.clock.map_or(0, |clock| clock.increment.as_millis() as u32);
        (limits.margin_ms, limits.hang_ms) = (self.margin, self.hang_after);
        limits
    }
}

/// `--engine-log`.
#[derive(clap::Args, Clone, Debug)]
pub struct EngineLogOption {
    /// Write all that is exchanged with outside engines to this file
    #[arg(long, global = true, value_name = "FILE", help_heading = "General")]
    engine_log: Option<PathBuf>,
}

impl EngineLogOption {
    /// Starts the log, if one is wanted. It is added to, so that a resumed run keeps it whole.
    pub fn start(&self) -> Result<()> {
        let Some(path) = &self.engine_log else { return Ok(()) };
        OutFile::new(path)?;
        let file = File::options().append(true).create(true).open(path);
        file.map(halma_arena::log_engines).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Says so if an engine has several limits, since its protocol takes only one.
pub fn note_dropped_limits(tournament: &Tournament) {
    let MoveLimits { nodes, depth, movetime_ms, clock_ms, .. } = &tournament.settings().limits;
    for player in tournament.players() {
        let (Kind::Ugi(own) | Kind::Ccp(own)) = player.kind() else { continue };
        let limits = match player.has_own_limit() {
            true => [own.movetime.is_some(), own.clock.is_some(), own.nodes.is_some(), own.depth.is_some()],
            false => [movetime_ms.is_some(), clock_ms.is_some(), nodes.is_some(), depth.is_some()],
        };
        let given: Vec<_> =
            ["movetime", "clock", "nodes", "depth"].into_iter().zip(limits).filter(|(_, is_set)| *is_set).collect();
        if let [(first, _), _, ..] = given[..] {
            note(format_args!(
                "note: an engine takes one limit at a time, so {} is told only its {first}",
                player.label()
            ));
        }
    }
}

/// Times differ from run to run, so they go to standard error and into no record.
pub fn note_time_used(tournament: &Tournament) {
    for (label, used) in tournament.labels().iter().zip(tournament.time_used()).filter(|(_, used)| used.moves > 0) {
        let (seconds, moves) = (used.time.as_secs_f64(), used.moves);
        let mean = 1000.0 * seconds / moves as f64;
        note(format_args!("time: {label} took {seconds:.2} s for {moves} moves, {mean:.1} ms a move"));
    }
}
