//! Moves with their scores, and fair choices among the best of them.

use std::cmp::Reverse;

use halma_rules::Move;

use crate::Rng;

#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub(super) score: i32,
    pub(super) chosen: Move,
}

#[derive(Default)]
pub(super) struct Ranking(pub(super) Vec<Scored>);

impl Ranking {
    /// Keeps the moves that pass a test, unless none does.
    #[inline]
    pub(super) fn prefer(&mut self, test: impl Fn(&Scored) -> bool) {
        if self.0.iter().any(&test) {
            self.keep(test);
        }
    }

    /// Keeps the `count` best moves. Ties for the last places are drawn by lot.
    pub(super) fn keep_best(&mut self, count: usize, rng: &mut Rng) {
        if self.0.len() <= count {
            return;
        }
        let last_score = self.score_in_place(count);
        self.keep(|scored| scored.score >= last_score);
        // The move is part of the key, so that the order does not depend on the sorting algorithm.
        self.0.sort_unstable_by_key(|scored| (Reverse(scored.score), scored.chosen));
        let first_tied = self.0.partition_point(|scored| scored.score > last_score);
        let past_tied = self.0.len();
        for place in first_tied..count {
            self.0.swap(place, place + rng.below(past_tied - place));
        }
        self.0.truncate(count);
    }

    /// The score of the move in a place, counted from 1. The best moves have few scores, so this beats sorting.
    fn score_in_place(&self, place: usize) -> i32 {
        let scores = || self.0.iter().map(|scored| scored.score);
        let mut score = scores().fold(i32::MIN, i32::max);
        while scores().filter(|&other| other >= score).count() < place {
            score = scores().map(|other| if other < score { other } else { i32::MIN }).fold(i32::MIN, i32::max);
        }
        score
    }

    /// The best move. Ties are drawn by lot.
    #[inline]
    pub(super) fn best(&mut self, rng: &mut Rng) -> Move {
        let best = self.0.iter().map(|scored| scored.score).max();
        self.keep(|scored| Some(scored.score) == best);
        self.any(rng)
    }

    /// A move drawn in proportion to exp(score / temperature).
    pub(super) fn draw(&self, temperature: f64, rng: &mut Rng) -> Move {
        let best = self.0.iter().map(|scored| scored.score).max().unwrap_or(0);
        // Not `f64::exp`, whose last digit differs between platforms.
        let odds = |scored: &Scored| libm::exp((f64::from(scored.score) - f64::from(best)) / temperature);
        let mut left = rng.fraction() * self.0.iter().map(odds).sum::<f64>();
        let drawn = self.0.iter().find(|scored| {
            left -= odds(scored);
            left < 0.0
        });
        drawn.or(self.0.last()).map_or(Move::PASS, |scored| scored.chosen)
    }

    #[inline]
    pub(super) fn any(&self, rng: &mut Rng) -> Move {
        self.0.get(rng.below(self.0.len())).map_or(Move::PASS, |scored| scored.chosen)
    }

    /// `Vec::retain` without its branch, which no processor could predict here.
    #[inline]
    fn keep(&mut self, test: impl Fn(&Scored) -> bool) {
        let (moves, mut kept) = (&mut self.0[..], 0);
        for index in 0..moves.len() {
            let scored = moves[index];
            moves[kept] = scored;
            kept += usize::from(test(&scored));
        }
        self.0.truncate(kept);
    }
}
