//! The options that limit players' thinking, and the report of the time that they took.

use clap::value_parser;
use halma_arena::{MoveLimits, Tournament};

use crate::app::note;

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
    #[arg(long, value_name = "SECONDS[+INC]", value_parser = clock, conflicts_with = "movetime")]
    clock: Option<(u32, u32)>,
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
        limits.clock_ms = self.clock.map(|(time, _)| time);
        limits.increment_ms = self.clock.map_or(0, |(_, increment)| increment);
        (limits.margin_ms, limits.hang_ms) = (self.margin, self.hang_after);
        limits
    }
}

/// The time and the increment, in milliseconds.
fn clock(text: &str) -> Result<(u32, u32), &'static str> {
    let milliseconds = |seconds: &str| {
        let seconds = seconds.trim().parse::<f64>().ok().filter(|seconds| (0.0..=1e6).contains(seconds))?;
        Some((seconds * 1000.0).round() as u32)
    };
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let clock = milliseconds(time).filter(|&time| time > 0).zip(milliseconds(increment));
    clock.ok_or("write it as SECONDS or SECONDS+INCREMENT, such as 10+0.1, with 0.001 to 1000000 seconds")
}

/// Times differ from run to run, so they go to standard error and into no record.
pub fn note_time_used(tournament: &Tournament) {
    for (label, used) in tournament.labels().iter().zip(tournament.time_used()).filter(|(_, used)| used.moves > 0) {
        let (seconds, moves) = (used.time.as_secs_f64(), used.moves);
        let mean = 1000.0 * seconds / moves as f64;
        note(format_args!("time: {label} took {seconds:.2} s for {moves} moves, {mean:.1} ms a move"));
    }
}
