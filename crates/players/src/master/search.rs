//! What the two searches, for a duel and for a race, have in common.

use halma_rules::{Game, Move, MoveList, Position};

use super::MasterSettings;
use super::budget::Budget;
use super::evaluation::Evaluation;
use super::weights::MOVE;
use crate::{Score, SearchInfo};

/// A move that the root may play, and the handicap's random addition to its worth.
#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub(super) chosen: Move,
    pub(super) gain: i32,
    pub(super) bonus: i32,
}

/// One move's search.
pub(super) struct Search<'a> {
    pub(super) game: &'a Game,
    pub(super) evaluation: &'a Evaluation,
    pub(super) settings: &'a MasterSettings,
    /// Whether the root means to stay at home, so that blocking the other side is no fault.
    pub(super) may_block: bool,
    pub(super) root: &'a Position,
    /// Every seat's costs at the root.
    pub(super) costs: Vec<i16>,
    /// Best first, and never empty.
    pub(super) root_moves: Vec<RootMove>,
    /// The only move that the caller allows the root.
    pub(super) first_move: Option<Move>,
    pub(super) budget: Budget,
    pub(super) moves: &'a mut MoveList,
    pub(super) report: &'a mut dyn FnMut(&SearchInfo),
}

impl Search<'_> {
    /// The root's lead over the nearest rival if it needs this many moves. Being to move is worth half of one.
    pub(super) fn lead(&self, moves_to_go: i32) -> i32 {
        let rivals = self.game.seats().filter(|&seat| seat != self.root.mover());
        rivals.map(|seat| self.evaluation.moves_to_go(self.root, seat) + MOVE / 2).min().unwrap_or(0) - moves_to_go
    }

    pub(super) fn announce(&mut self, depth: usize, score: Score, line: &[Move]) {
        (self.report)(&SearchInfo { depth: depth as u32, score, nodes: self.budget.spent, line: line.into() });
    }
}

pub(super) fn in_hundredths(lead: i32) -> Score {
    Score::Lead(lead * 100 / MOVE)
}
