//! The searches in order: crowded boards, laced layouts, the complete search, and annealing for what stays open.

use crate::Control;
use halma_rules::{Cell, Seat};
use halma_stats::Rng;
use rayon::prelude::*;

use super::anneal::Annealer;
use super::lacing::Lacing;
use super::limits::Limits;
use super::placing::Placing;
use super::{Basis, Curve, Effort, Measure, Point};
use crate::reach::Reach;
use crate::reach::bound::members;

/// Annealing runs for each open point. Between two, the points learn from each other.
const ROUNDS: u64 = 8;
/// The partial chains that one laced layout gets.
const JOINING_WORK: u64 = 30_000;
/// The partial chains that one start on a crowded board gets.
const CROWDED_WORK: u64 = 200;

pub(super) struct Search<'a> {
    pub(super) limits: &'a Limits<'a>,
    pub(super) effort: Effort,
    pub(super) control: &'a Control,
}

impl Search<'_> {
    pub(super) fn improve(&self, curve: &mut Curve) {
        self.crowd(curve);
        if let (Measure::Jumps, Some(lacing)) = (curve.measure, &self.limits.lacing) {
            self.at_open_points(curve, "lacing", |_, point| self.lace(lacing, point));
        }
        self.prove(curve);
        let rounds = if curve.measure == Measure::Jumps { ROUNDS } else { 0 };
        for round in 0..rounds {
            let stage = format!("annealing, round {} of {ROUNDS}", round + 1);
            self.at_open_points(curve, &stage, |curve, point| self.anneal(curve, point.pieces, round));
        }
    }

    /// Fills every cell outside the mover's plane, which allows every short jump at once.
    fn crowd(&self, curve: &mut Curve) {
        let (game, board) = (self.limits.game, self.limits.game.board());
        for start in self.limits.planes.iter().flat_map(|plane| members(plane.starts).map(|node| plane.cells[node])) {
            let others = board.cells().iter().filter(|cell| cell.plane() != start.plane()).map(|cell| (cell, Seat::X));
            let position = game.set_up(others.chain([(start, Seat::O)]), Seat::O).expect("the cells are distinct");
            let reach = Reach::ignoring_camps(game, &position, start, CROWDED_WORK);
            match curve.measure {
                Measure::Distance => reach.farthest().into_iter().for_each(|end| curve.offer(board, &end.path)),
                Measure::Jumps => curve.offer(board, &reach.longest_chain.path),
            }
        }
    }

    /// Searches the open points completely, fewest pieces first, until one is too large.
    fn prove(&self, curve: &mut Curve) {
        let game = self.limits.game;
        for index in 0..curve.points.len() {
            let Point { pieces, value, bound, .. } = curve.points[index];
            self.control.report(&format!("{}: complete search with {pieces} pieces", curve.measure.word()));
            let mut search = Placing::new(game, curve.measure, value + 1..=bound, self.effort.work_limit, self.control);
            self.limits.planes.iter().for_each(|plane| search.place_all(plane, pieces));
            curve.offer(game.board(), &search.best);
            let point = &mut curve.points[index];
            if !point.is_proved() {
                if !search.is_complete {
                    return;
                }
                (point.bound, point.basis) = (point.value, Basis::Search);
            }
        }
    }

    /// Runs a search for each open point at once. Each sees the same curve, so threads change nothing.
    fn at_open_points(&self, curve: &mut Curve, stage: &str, search: impl Fn(&Curve, &Point) -> Vec<Cell> + Sync) {
        let open: Vec<&Point> = curve.points.iter().filter(|point| !point.is_proved()).collect();
        self.control.report(&format!("jumps: {stage}, {} points open", open.len()));
        let chains: Vec<_> = open.into_par_iter().map(|point| search(curve, point)).collect();
        chains.iter().for_each(|chain| curve.offer(self.limits.game.board(), chain));
    }

    /// Draws layouts of hurdles to be crossed twice, and joins their stretches with the remaining pieces.
    fn lace(&self, lacing: &Lacing, point: &Point) -> Vec<Cell> {
        let (game, pieces) = (self.limits.game, point.pieces);
        let mut rng = Rng::new(&[self.effort.seed, pieces as u64]);
        let (mut best, mut value) = (Vec::new(), point.value);
        for _ in 0..self.effort.work_limit / JOINING_WORK / 8 {
            if value >= point.bound || self.control.should_stop() {
                break;
            }
            let fewest = (value + 1).saturating_sub(pieces);
            let laced = fewest + rng.below(point.bound.saturating_sub(pieces) + 1 - fewest);
            let mut search =
                Placing::new(game, Measure::Jumps, pieces + laced..=point.bound, JOINING_WORK, self.control);
            search.join(&self.limits.planes[0], lacing.layout(game.board(), laced, &mut rng), pieces - laced);
            if !search.best.is_empty() {
                (value, best) = (search.best.len() - 1, search.best);
            }
        }
        best
    }

    /// One run: from an empty board, or from the best chain with one piece fewer, one more, or as many.
    fn anneal(&self, curve: &Curve, pieces: usize, round: u64) -> Vec<Cell> {
        let (board, planes) = (self.limits.game.board(), &self.limits.planes);
        let mut rng = Rng::new(&[self.effort.seed, pieces as u64, round]);
        let source = [None, pieces.checked_sub(2), Some(pieces), Some(pieces - 1)][round as usize % 4];
        let seed = source.and_then(|index| curve.points.get(index)).map_or(&[][..], |point| &point.chain);
        let of_seed = planes.iter().find(|plane| seed.first().is_some_and(|start| plane.cells.contains(start)));
        let plane = of_seed.unwrap_or_else(|| &planes[rng.below(planes.len())]);
        Annealer { board, plane, rng, control: self.control }.run(seed, pieces, self.effort.work_limit / ROUNDS)
    }
}
