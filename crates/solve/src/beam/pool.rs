//! The best distinct candidates for the next layer of a beam.

use halma_rules::Move;
use rayon::prelude::*;

/// An army of the next layer, as a move from one of this layer.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The same for an army and its mirror image.
    pub(super) hash: u64,
    /// Lower is better.
    pub(super) rank: i32,
    pub(super) cost: i32,
    pub(super) parent: u32,
    pub(super) chosen: Move,
}

pub(super) struct Pool {
    pub(super) candidates: Vec<Candidate>,
    room: usize,
    /// A candidate must rank below this to have a chance.
    pub(super) threshold: i32,
}

impl Pool {
    pub(super) fn new(room: usize) -> Pool {
        Pool { candidates: Vec::with_capacity(2 * room), room, threshold: i32::MAX }
    }

    pub(super) fn add(&mut self, candidate: Candidate) {
        if self.candidates.len() == 2 * self.room {
            self.trim();
        }
        if candidate.rank < self.threshold {
            self.candidates.push(candidate);
        }
    }

    /// Drops duplicates, and all beyond the pool's room. The order of the sort is total, so threads change nothing.
    pub(super) fn trim(&mut self) {
        self.candidates.par_sort_unstable_by_key(|next| (next.hash, next.rank, next.parent, next.chosen));
        self.candidates.dedup_by_key(|next| next.hash);
        if let Some(rank) = keep_best(&mut self.candidates, self.room) {
            self.threshold = rank;
        }
    }
}

/// Keeps the best `count` in no order, and returns the best rank that it dropped.
pub(super) fn keep_best(candidates: &mut Vec<Candidate>, count: usize) -> Option<i32> {
    (candidates.len() > count).then(|| {
        let rank = candidates.select_nth_unstable_by_key(count, |next| (next.rank, next.hash)).1.rank;
        candidates.truncate(count);
        rank
    })
}
