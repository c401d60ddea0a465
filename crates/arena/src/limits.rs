//! How long players may think, and the clocks that hold them to it.

use std::num::NonZero;
use std::time::Duration;

use halma_players::{Clock, Kind, Limits, PlayerSpec};
use serde::{Deserialize, Serialize};

/// The game time of a CSCI 561 agent that is given no other, since its input must state one.
const AGENT_TIME: Duration = Duration::from_secs(300);

/// CCERL's referee waits ten seconds for a move of one second.
const CCP_MARGIN_MS: u32 = 9000;

/// The limits of every player that has none of its own. A search ends at the first that it reaches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MoveLimits {
    /// Nodes a move.
    pub nodes: Option<u64>,
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Milliseconds a move.
    pub movetime_ms: Option<u32>,
    /// Milliseconds for all of a seat's moves in a game.
    pub clock_ms: Option<u32>,
    /// Milliseconds that each move adds to that clock.
    pub increment_ms: u32,
    /// Milliseconds by which a move may pass its time without forfeiting the game.
    pub margin_ms: u32,
    /// Milliseconds after which an engine has hung, if it owes an answer that has no time limit.
    pub hang_ms: u32,
}

impl Default for MoveLimits {
    fn default() -> MoveLimits {
        MoveLimits {
            nodes: None,
            depth: None,
            movetime_ms: None,
            clock_ms: None,
            increment_ms: 0,
            margin_ms: 200,
            hang_ms: 30_000,
        }
    }
}

impl MoveLimits {
    /// The limits of a player's first move.
    pub fn of_player(&self, player: &PlayerSpec) -> Limits {
        self.allowance(player).limits
    }

    /// What one player may spend, at the start of a game.
    pub(crate) fn allowance(&self, player: &PlayerSpec) -> Allowance {
        let sudden_death = |remaining| Some(Clock { remaining, increment: Duration::ZERO });
        let mut limits = Limits::default();
        limits.stop = crate::abandon::flag();
        match player.kind() {
            Kind::Ugi(own) | Kind::Ccp(own) => {
                (limits.nodes, limits.depth) = (own.nodes.map(NonZero::get), own.depth.map(NonZero::get));
                limits.move_time = own.movetime.map(|time| milliseconds(time.get()));
                limits.clock = own.clock;
            }
            Kind::Master(own) => (limits.move_time, limits.clock) = (own.movetime.map(milliseconds), own.clock),
            Kind::Csci561(own) => {
                limits.clock = own.time.and_then(|time| sudden_death(Duration::try_from_secs_f64(time).ok()?));
            }
            _ => {}
        }
        if !player.has_own_limit() {
            (limits.nodes, limits.depth) = (self.nodes, self.depth);
            limits.move_time = self.movetime_ms.map(milliseconds);
            let increment = milliseconds(self.increment_ms);
            limits.clock = self.clock_ms.map(|time| Clock { remaining: milliseconds(time), increment });
        }
        if matches!(player.kind(), Kind::Csci561(_)) && limits.move_time.is_none() && limits.clock.is_none() {
            limits.clock = sudden_death(AGENT_TIME);
        }
        let margin = match player.kind() {
            Kind::Ccp(own) if limits.move_time.is_some() => own.margin.unwrap_or(self.margin_ms.max(CCP_MARGIN_MS)),
            Kind::Ugi(own) | Kind::Ccp(own) => own.margin.unwrap_or(self.margin_ms),
            _ => self.margin_ms,
        };
        Allowance { limits, margin: milliseconds(margin), overdraft: Duration::ZERO }
    }

    pub(crate) fn patience(&self) -> Duration {
        milliseconds(self.hang_ms)
    }
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

/// What one seat may still spend in a game.
pub(crate) struct Allowance {
    pub(crate) limits: Limits,
    margin: Duration,
    /// How far the clock is below zero. Without it, an empty clock would grant the margin anew for every move.
    overdraft: Duration,
}

impl Allowance {
    pub(crate) fn is_timed(&self) -> bool {
        self.limits.move_time.is_some() || self.limits.clock.is_some()
    }

    /// The most that the player is told it may take for this move.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.limits.move_time.into_iter().chain(self.limits.clock.map(|clock| clock.remaining)).min()
    }

    /// The time after which this move forfeits the game.
    pub(crate) fn longest_move(&self) -> Option<Duration> {
        self.time_left().map(|time| (time + self.margin).saturating_sub(self.overdraft))
    }

    /// Takes a move's time off the clock, and says whether the move came in time.
    pub(crate) fn spend(&mut self, time: Duration) -> bool {
        let is_in_time = self.longest_move().is_none_or(|longest| time <= longest);
        if let Some(clock) = &mut self.limits.clock {
            let (credit, debit) = (clock.remaining + clock.increment, time + self.overdraft);
            (clock.remaining, self.overdraft) = (credit.saturating_sub(debit), debit.saturating_sub(credit));
        }
        is_in_time
    }
}

/// A player's timed moves: all those of an outside engine, and those of a built-in player under a time limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeUsed {
    /// How many they were.
    pub moves: u64,
    /// Their wall time, summed.
    pub time: Duration,
}

impl TimeUsed {
    pub(crate) fn add(&mut self, moves: u64, time: Duration) {
        self.moves += moves;
        self.time += time;
    }
}

#[cfg(test)]
mod tests {
    use halma_players::Roster;

    use super::*;

    fn allowance(player: &str) -> Allowance {
        let limits = MoveLimits { clock_ms: Some(1000), increment_ms: 10, margin_ms: 100, ..MoveLimits::default() };
        limits.allowance(&Roster::default().resolve(player).unwrap())
    }

    #[test]
    fn a_clock_gains_its_increment_and_grants_the_margin_only_once() {
        let mut seat = allowance("level");
        assert!(seat.spend(milliseconds(400)));
        assert_eq!(seat.time_left(), Some(milliseconds(610)));
        assert!(seat.spend(milliseconds(700)));
        assert_eq!((seat.time_left(), seat.longest_move()), (Some(Duration::ZERO), Some(milliseconds(20))));
        assert!(!seat.spend(milliseconds(21)));
    }

    #[test]
    fn a_ccp_engine_has_the_patience_of_its_own_referee() {
        let longest = |player| allowance(player).longest_move().unwrap().as_millis();
        assert_eq!(longest("ccp:command=e,movetime=1000"), 10_000);
        assert_eq!(longest("ccp:command=e,movetime=1000,margin=50"), 1050);
        assert_eq!(longest("ugi:command=e,movetime=1000"), 1100);
    }

    #[test]
    fn a_limit_of_the_players_own_replaces_the_tournaments() {
        assert_eq!(allowance("ugi:command=e").time_left(), Some(milliseconds(1000)));
        assert_eq!(allowance("ugi:command=e,nodes=5").time_left(), None);
        assert_eq!(allowance("ugi:command=e,movetime=5000").time_left(), Some(milliseconds(5000)));
        assert_eq!(allowance("csci561:command=e,time=30").time_left(), Some(milliseconds(30_000)));
    }
}
