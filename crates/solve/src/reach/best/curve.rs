//! The best chain for each number of pieces, with its bound.

use halma_rules::{Board, Cell, Game, Position, Seat};
use itertools::Itertools;

use super::BestError;
use super::limits::Limits;
use super::plane::hurdles_of;
use crate::reach::Reach;

/// The partial chains that the ordinary search may try when it confirms a position.
const CONFIRMING_WORK: u64 = 500;

/// What a turn is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The steps that the same journey takes on an empty board.
    Distance,
    /// The jumps of a chain that never lands twice on a cell, the start included.
    Jumps,
}

impl Measure {
    /// Its name in one word.
    pub fn word(self) -> &'static str {
        match self {
            Measure::Distance => "distance",
            Measure::Jumps => "jumps",
        }
    }

    pub(super) fn of(self, board: &Board, [start, end]: [Cell; 2], jumps: usize) -> usize {
        match self {
            Measure::Distance => board.steps_between(start, end) as usize,
            Measure::Jumps => jumps,
        }
    }
}

/// Where an upper bound comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// An argument about the board.
    Counting,
    /// A complete search in this run.
    Search,
    /// A complete search by the command that is stored with the results.
    StoredSearch,
}

impl Basis {
    /// Its name in a table.
    pub fn words(self) -> &'static str {
        match self {
            Basis::Counting => "counting",
            Basis::Search => "complete search",
            Basis::StoredSearch => "stored complete search",
        }
    }
}

/// The best turn found with at most some number of other pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Point {
    /// The most other pieces.
    pub pieces: usize,
    /// The distance or the jumps of `chain`.
    pub value: usize,
    /// No position does better.
    pub bound: usize,
    /// Why not.
    pub basis: Basis,
    /// The start and every landing.
    pub chain: Vec<Cell>,
}

impl Point {
    /// Whether the value meets the bound.
    pub fn is_proved(&self) -> bool {
        self.value == self.bound
    }

    /// The mover as `o`, and the pieces that it crosses as `x`.
    pub fn position(&self, game: &Game) -> Position {
        study(game, &self.chain).expect("the chain has been confirmed")
    }
}

/// One measure over the number of other pieces, from 1 until more cannot help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Curve {
    /// What is measured.
    pub measure: Measure,
    /// A point for each number of pieces.
    pub points: Vec<Point>,
}

impl Curve {
    /// The bounds, with no chain yet.
    pub(super) fn new(limits: &Limits, measure: Measure, most_pieces: usize) -> Curve {
        let point = |pieces| Point {
            pieces,
            value: 0,
            bound: limits.bound(measure, pieces),
            basis: Basis::Counting,
            chain: Vec::new(),
        };
        // No chain crosses more pieces than it has jumps.
        Curve { measure, points: (1..=most_pieces.min(limits.ceiling(Measure::Jumps))).map(point).collect() }
    }

    /// The points that do better than the one before.
    pub fn steps(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().dedup_by(|a, b| a.value == b.value)
    }

    /// Takes in a chain and every stretch of it, since those need fewer pieces.
    pub(super) fn offer(&mut self, board: &Board, chain: &[Cell]) {
        for (first, last) in (0..chain.len()).tuple_combinations() {
            let stretch = &chain[first..=last];
            let value = self.measure.of(board, [chain[first], chain[last]], last - first);
            let enough = self.points.iter_mut().skip(hurdles_of(board, stretch).len().saturating_sub(1));
            for point in enough.take_while(|point| point.value < value) {
                (point.value, point.chain) = (value, stretch.to_vec());
            }
        }
    }

    /// Drops the points after the first that reaches the ceiling, and confirms the rest with the ordinary reach code.
    pub(super) fn finish(mut self, limits: &Limits) -> Result<Curve, BestError> {
        let (game, ceiling) = (limits.game, limits.ceiling(self.measure));
        self.points = self.points.into_iter().take_while_inclusive(|point| point.value < ceiling).collect();
        for point in &self.points {
            let position = confirm(game, &point.chain)?;
            let reach = Reach::ignoring_camps(game, &position, point.chain[0], CONFIRMING_WORK);
            let end = reach.destinations.iter().find(|end| Some(&end.to) == point.chain.last());
            let (claimed, greatest) = match self.measure {
                Measure::Distance => {
                    (end.map(|end| end.distance as usize), reach.farthest().map_or(0, |end| end.distance as usize))
                }
                Measure::Jumps => (end.map(|_| point.chain.len() - 1), reach.longest_chain.jumps()),
            };
            let is_within = position.army(Seat::X).len() <= point.pieces && greatest.max(point.value) <= point.bound;
            if claimed != Some(point.value) || !is_within {
                return Err(BestError::Unconfirmed(game.board().path_text(&point.chain)));
            }
        }
        Ok(self)
    }
}

/// The position of a chain, if the rules allow each of its jumps and it lands on no cell twice.
pub(super) fn confirm(game: &Game, chain: &[Cell]) -> Result<Position, BestError> {
    let is_legal = |position: &Position| {
        let can_jump =
            |&[from, to]: &[Cell; 2]| game.jumps_from(from, position.army(Seat::X)).any(|jump| jump.landing == to);
        chain.iter().all_unique() && chain.array_windows().all(can_jump)
    };
    study(game, chain).filter(is_legal).ok_or_else(|| BestError::Unconfirmed(game.board().path_text(chain)))
}

fn study(game: &Game, chain: &[Cell]) -> Option<Position> {
    let hurdles = hurdles_of(game.board(), chain).iter().map(|cell| (cell, Seat::X));
    game.set_up(hurdles.chain([(*chain.first()?, Seat::O)]), Seat::O).ok()
}
