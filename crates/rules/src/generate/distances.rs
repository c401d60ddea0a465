//! A distance for each cell, laid out so that the moves that gain most can be read from masks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Board, Cell, Cells, Move};

/// A distance for each cell, such as that to a goal. A move's gain is what it takes off its piece's distance.
#[derive(Clone, Debug)]
pub struct DistanceTable {
    by_cell: [i32; Cell::COUNT],
    /// Every jump gains a multiple of this.
    pub(super) jump_unit: i32,
    /// Each cell's distance beyond the nearest of its plane, in those units: a mask for each binary digit, highest first.
    pub(super) digits: Vec<Cells>,
    /// From the greatest gain down.
    pub(super) step_classes: Vec<StepClass>,
}

/// The steps that gain one amount. Each is marked at its lower cell, by axis.
#[derive(Clone, Debug, Default)]
pub(super) struct StepClass {
    pub(super) gain: i32,
    pub(super) forward: [Cells; 4],
    pub(super) backward: [Cells; 4],
}

impl DistanceTable {
    /// The table of a board's cells.
    pub fn new(board: &Board, distance_of: impl Fn(Cell) -> i16) -> DistanceTable {
        let mut by_cell = [0; Cell::COUNT];
        for cell in board.cells() {
            by_cell[cell.index()] = distance_of(cell).into();
        }
        let at = |cell: Cell| by_cell[cell.index()];
        let (jump_unit, digits) = digits(board, at);
        DistanceTable { by_cell, jump_unit, digits, step_classes: step_classes(board, at) }
    }

    /// A cell's distance.
    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        self.by_cell[cell.index()]
    }

    /// What a move takes off its piece's distance; 0 for a pass.
    #[inline]
    pub fn gain(&self, chosen: Move) -> i32 {
        self.at(chosen.from) - self.at(chosen.to)
    }
}

fn digits(board: &Board, at: impl Fn(Cell) -> i32) -> (i32, Vec<Cells>) {
    let cells = || board.cells().iter();
    let nearest = [0, 1, 2, 3].map(|plane| cells().filter(|cell| cell.plane() == plane).map(&at).min().unwrap_or(0));
    let beyond = |cell: Cell| at(cell) - nearest[cell.plane()];
    let shift = cells().fold(1 << 16, |bits, cell| bits | beyond(cell)).trailing_zeros();
    let length = i32::BITS - cells().map(beyond).max().unwrap_or(0).leading_zeros();
    let with_digit = |digit| cells().filter(|&cell| beyond(cell) >> digit & 1 == 1).collect();
    (1 << shift, (shift..length).rev().map(with_digit).collect())
}

fn step_classes(board: &Board, at: impl Fn(Cell) -> i32) -> Vec<StepClass> {
    let mut classes = BTreeMap::<_, StepClass>::new();
    for lower in board.cells() {
        for axis in 0..board.axes().len() {
            let Some(upper) = board.neighbour(lower, 2 * axis) else { continue };
            let gain = at(lower) - at(upper);
            classes.entry(Reverse(gain)).or_default().forward[axis].insert(lower);
            classes.entry(Reverse(-gain)).or_default().backward[axis].insert(lower);
        }
    }
    classes.into_iter().map(|(Reverse(gain), class)| StepClass { gain, ..class }).collect()
}
