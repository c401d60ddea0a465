//! Counting a search's nodes, and knowing when it must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock, except in WebAssembly, which has only that of JavaScript.
use web_time::Instant;

use super::MasterSettings;
use super::settings::MAX_DEPTH;
use crate::{Clock, Limits};

/// The clock is read once in this many nodes.
const CLOCK_INTERVAL: u64 = 32;

#[derive(Clone)]
pub(super) struct Budget {
    pub(super) spent: u64,
    pub(super) depth: u32,
    nodes: u64,
    time: Option<(Instant, Duration)>,
    stop: Option<Arc<AtomicBool>>,
    is_out: bool,
}

impl Budget {
    /// Of the player's own limits and the caller's, the tighter holds.
    pub(super) fn new(settings: &MasterSettings, limits: &Limits, moves_to_go: impl Fn() -> u32) -> Budget {
        fn tighter<T: Ord>(own: Option<T>, given: Option<T>) -> Option<T> {
            own.into_iter().chain(given).min()
        }
        let own_time = settings.movetime.map(|time| Duration::from_millis(time.into()));
        let (nodes, depth, move_time) = match limits.infinite {
            true => (Some(u64::MAX), None, None),
            false => (
                tighter(settings.nodes, limits.nodes),
                tighter(settings.depth, limits.depth),
                tighter(own_time, limits.move_time),
            ),
        };
        // A little is kept back for the reply to reach the referee.
        let move_time = move_time.map(|time| time - (time / 20).min(Duration::from_millis(20)));
        let share = |Clock { remaining, increment }| {
            (remaining / (moves_to_go() + 4)).saturating_add(increment / 4 * 3).min(remaining / 3)
        };
        let time = move_time.into_iter().chain(limits.clock.map(share)).min();
        let usual = if depth.is_none() && time.is_none() { MasterSettings::USUAL_NODES } else { u64::MAX };
        Budget {
            spent: 0,
            depth: depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH),
            nodes: nodes.unwrap_or(usual),
            time: time.map(|time| (Instant::now(), time)),
            stop: limits.stop.clone(),
            is_out: false,
        }
    }

    /// Takes one node, unless the budget has run out.
    #[inline]
    pub(super) fn take(&mut self) -> Option<()> {
        self.is_out |= self.spent >= self.nodes;
        if self.spent % CLOCK_INTERVAL == CLOCK_INTERVAL - 1 {
            self.is_out |= self.is_interrupted();
        }
        self.spent += u64::from(!self.is_out);
        (!self.is_out).then_some(())
    }

    /// The nodes that are left. Under a time limit it is an estimate, from the speed so far.
    pub(super) fn left(&self) -> u64 {
        let by_time = self.time.map_or(u64::MAX, |(began, time)| {
            let elapsed = began.elapsed();
            (self.spent as f64 * time.saturating_sub(elapsed).div_duration_f64(elapsed)) as u64
        });
        if self.is_out { 0 } else { by_time.min(self.nodes.saturating_sub(self.spent)) }
    }

    /// A part of this budget with at most so many nodes, which counts them from 0. Add them here afterwards.
    pub(super) fn part(&self, nodes: u64) -> Budget {
        Budget { spent: 0, nodes: nodes.min(self.nodes.saturating_sub(self.spent)), ..self.clone() }
    }

    /// A helper thread's share, which also ends when `done` is set.
    pub(super) fn for_helper(&self, nodes: u64, done: Arc<AtomicBool>) -> Budget {
        Budget { stop: Some(done), ..self.part(nodes) }
    }

    /// Whether time is up, or the caller has called a stop.
    pub(super) fn is_interrupted(&self) -> bool {
        self.time.is_some_and(|(began, time)| began.elapsed() >= time)
            || self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    /// The caller's depth limit, if there is one.
    pub(super) fn depth_limit(&self) -> Option<u32> {
        Some(self.depth).filter(|&depth| depth < MAX_DEPTH)
    }

    /// Roughly the nodes that the search will take, for the size of its table.
    pub(super) fn likely_nodes(&self) -> u64 {
        let by_time = self.time.map_or(u64::MAX, |(_, time)| time.as_micros() as u64);
        self.nodes.min(by_time).min(1 << (self.depth + 6).min(63))
    }

    /// The most nodes that the search can have.
    pub(super) fn node_limit(&self) -> u64 {
        self.nodes
    }
}
