//! Players that are programs of their own, and all the ways in which they fail.

mod children;
mod csci561;
mod log;
mod process;
mod protocol;
mod ugi;

use std::time::Duration;

use halma_players::{Clock, Kind, PlayerSpec, Rng};
use halma_rules::{Move, MoveError, Position};

pub use children::end_engines_on_signals;
pub use log::log_engines;
use protocol::Protocol;

use crate::limits::Allowance;
use crate::{ArenaError, Tournament};

/// The longest piece of an engine's own text that a message repeats, in characters.
const MAX_QUOTE: usize = 200;

/// Why a game cannot go on.
pub(crate) enum Failure {
    /// The seat to move forfeits.
    Fault(Fault),
    /// The player could not be started, which says nothing about its play. The run ends.
    NoStart(String),
}

/// A cause of forfeit. Our own part of its text holds no times or process ids, so that every run records the same.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("illegal move: {}", quoted(&.0.to_string()))]
    Illegal(#[from] MoveError),
    #[error("crash: {0}")]
    Crash(String),
    #[error("no move: the agent wrote no output.txt")]
    NoReply,
    #[error("hang: no answer to {0}")]
    Hang(&'static str),
    #[error("overrun: no move within the time limit")]
    Overrun,
    #[error("flood: too much output")]
    Flood,
    /// A fault, with the error that the engine reported before it.
    #[error("{0}; it said: {1}")]
    Explained(Box<Fault>, String),
    /// What a custom player says of itself. A record has one line for it.
    #[error("{}", .0.lines().map(|line| line.trim().replace(char::is_control, " ")).collect::<Vec<_>>().join(" ¶ "))]
    Own(String),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(fault)
    }
}

/// A game so far, as the seat to move sees it.
pub(crate) struct Turn<'a> {
    /// Its plies are those that an opening says were played before it.
    pub(crate) start: &'a Position,
    pub(crate) moves: &'a [Move],
    pub(crate) position: &'a Position,
    pub(crate) allowance: &'a Allowance,
    /// By seat.
    pub(crate) clocks: &'a [Option<Clock>],
}

/// One seat's outside player. Dropping it ends its processes.
pub(crate) trait Engine {
    /// Starts the program once, to see that it can be.
    fn try_start(&mut self) -> Result<(), String>;

    /// A legal move, and the time that it took.
    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Result<(Move, Duration), Failure>;

    /// Forgets the game.
    fn end_game(&mut self);
}

/// The engine of an outside player, or `None` for a built-in one. Nothing is started yet.
pub(crate) fn of<'a>(tournament: &'a Tournament, player: &'a PlayerSpec) -> Option<Box<dyn Engine + 'a>> {
    match player.kind() {
        Kind::Ugi(settings) => Some(Box::new(ugi::Ugi::new(tournament, settings, Protocol::Ugi))),
        Kind::Ccp(settings) => Some(Box::new(ugi::Ugi::new(tournament, settings, Protocol::Ccp))),
        Kind::Csci561(settings) => Some(Box::new(csci561::Agent::new(tournament, settings))),
        _ => None,
    }
}

/// Refuses an outside player that cannot play in this tournament, whatever its program does.
pub(crate) fn check_settings(tournament: &Tournament, player: &PlayerSpec) -> Result<(), ArenaError> {
    let (game, allowance) = (tournament.game(), tournament.settings().limits.allowance(player));
    let is_limited = allowance.is_timed() || allowance.limits.nodes.is_some() || allowance.limits.depth.is_some();
    let cause = match player.kind() {
        Kind::Ugi(ugi) | Kind::Ccp(ugi) if ugi.command.is_empty() => "it needs command=PATH",
        Kind::Ccp(_) if !Protocol::is_ccp_game(game) => {
            "CCP is for star2 with its usual seats; give --game star2 --preset ccerl"
        }
        Kind::Ugi(_) | Kind::Ccp(_) if !is_limited => {
            "it needs a limit: movetime=MS, nodes=N or depth=N, or one for the tournament"
        }
        Kind::Csci561(agent) if agent.command.is_empty() => "it needs command=PATH",
        Kind::Csci561(_) if halma_formats::csci561::input(game, &game.start(), Duration::ZERO).is_none() => {
            "CSCI 561 files are for grid games of two seats"
        }
        _ => return Ok(()),
    };
    Err(ArenaError::Refused(format!("player {:?}: {cause}", player.label())))
}

pub(crate) fn no_start(player: &PlayerSpec, cause: &str) -> ArenaError {
    ArenaError::Refused(format!("player {:?} did not start: {cause}", player.label()))
}

/// An engine's text, made short and fit for one line.
fn quoted(text: &str) -> String {
    let line: String = text.chars().take(MAX_QUOTE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    line.trim().into()
}
