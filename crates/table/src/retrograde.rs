//! Solving backwards from the finished games, one ply at a time.
//!
//! Each open position counts its moves that are not yet known to lose. When a position is decided, its moves are
//! undone once: whatever leads to a loss is won, and whatever runs out of moves is lost. A row belongs to one thread
//! at a time, and the result does not depend on their order.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use halma_rules::Game;
use rayon::prelude::*;

use crate::grid::{Bits, Grid, cells};
use crate::layout::{Extent, Layout, Row};
use crate::moves::Generator;
use crate::{Table, TableError, Value};

/// How far solving has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The distance from the end of the positions that are being decided.
    pub plies: u8,
    /// The entries decided so far. Draws never are.
    pub decided: u64,
    /// All entries.
    pub entries: u64,
}

impl Table {
    /// Solves a game on rayon's threads. One that needs more than `memory` bytes is refused before any work.
    ///
    /// `go_on` is asked often, and ends the work by returning false.
    pub fn solve(game: &Game, memory: u64, go_on: &(dyn Fn(Progress) -> bool + Sync)) -> Result<Table, TableError> {
        let grid = Grid::new(game)?;
        let extent = Extent::of(&grid);
        // A value and a count for each entry, and two frontiers of two sets.
        let needed = 2 * extent.entries() + 4 * 8 * extent.bit_words() + extent.layout_bytes();
        if needed > memory.into() {
            return Err(TableError::Memory { game: game.name().into(), needed, limit: memory });
        }
        let (mut values, mut open) = (zeros(extent.entries())?, zeros(extent.entries())?);
        let (mut last, mut next) = (Frontier::new(extent)?, Frontier::new(extent)?);
        let (generator, layout) = (Generator::new(&grid), Layout::new(grid));
        let (decided, entries) = (AtomicU64::new(0), values.len() as u64);

        for plies in 0..=Value::MAX_PLIES {
            let decided_before = decided.load(Relaxed);
            let rows = values.par_chunks_mut(layout.columns).zip(open.par_chunks_mut(layout.columns));
            let words = layout.columns.div_ceil(64);
            let news = last.won.par_chunks_mut(words).zip(last.lost.par_chunks_mut(words));
            rows.zip(news).enumerate().try_for_each(|(row, ((values, open), (won, lost)))| {
                let (layout, generator, next) = (&layout, &generator, &next);
                let mut work = RowWork { layout, generator, next, row: layout.row(row), values, open, decided: 0 };
                if plies == 0 {
                    work.start();
                } else {
                    work.undo_moves::<true>(lost, Value::Win(plies));
                    work.undo_moves::<false>(won, Value::Loss(plies));
                }
                let decided = decided.fetch_add(work.decided, Relaxed) + work.decided;
                go_on(Progress { plies, decided, entries }).then_some(()).ok_or(TableError::Stopped(plies))
            })?;
            if decided.load(Relaxed) == decided_before {
                return Ok(Table { layout, values });
            }
            std::mem::swap(&mut last, &mut next);
        }
        Err(TableError::TooDeep)
    }
}

/// Unlike `vec!`, it reports a lack of memory.
pub(crate) fn zeros<T: Default>(count: u128) -> Result<Vec<T>, TableError> {
    let count = usize::try_from(count).map_err(|_| TableError::Allocation)?;
    let mut zeros = Vec::new();
    zeros.try_reserve_exact(count).map_err(|_| TableError::Allocation)?;
    zeros.resize_with(count, T::default);
    Ok(zeros)
}

/// The positions decided at one distance. Each is filed as the seat that has just moved sees it, and so under the row
/// of the positions that lead to it.
struct Frontier {
    won: Vec<AtomicU64>,
    lost: Vec<AtomicU64>,
}

impl Frontier {
    fn new(extent: Extent) -> Result<Frontier, TableError> {
        Ok(Frontier { won: zeros(extent.bit_words())?, lost: zeros(extent.bit_words())? })
    }

    #[inline]
    fn add(&self, layout: &Layout, mover: Bits, waiting: Bits, value: Value) {
        let set = if value.is_win() { &self.won } else { &self.lost };
        layout.places(layout.grid.turned(waiting), layout.grid.turned(mover), |row, column| {
            set[row * layout.columns.div_ceil(64) + column / 64].fetch_or(1 << (column % 64), Relaxed);
        });
    }
}

/// One ply's work on one row.
struct RowWork<'a> {
    layout: &'a Layout,
    generator: &'a Generator,
    next: &'a Frontier,
    row: Row<'a>,
    values: &'a mut [u8],
    /// The moves that are not yet known to lose; 0 once the position is decided.
    open: &'a mut [u8],
    decided: u64,
}

impl RowWork<'_> {
    /// Decides the finished games, and counts the moves of the rest.
    fn start(&mut self) {
        for column in 0..self.values.len() {
            let mover = self.row.mover(column);
            match self.generator.ending(mover, self.row.waiting) {
                Some(value) => self.decide(column, mover, value),
                // 256 moves take five pieces on 8 by 8, or more on less: tens of terabytes.
                None => self.open[column] = self.generator.count(mover, self.row.waiting) as u8,
            }
        }
    }

    /// Empties this row's part of a frontier. If the moves into it are `WINNING`, one is enough to decide.
    fn undo_moves<const WINNING: bool>(&mut self, frontier: &mut [AtomicU64], value: Value) {
        for (index, word) in frontier.iter_mut().enumerate() {
            for bit in cells(std::mem::take(word.get_mut())) {
                self.generator.undo(self.row.mover(64 * index + bit), self.row.waiting, |before| {
                    let column = self.row.column(before);
                    let open = self.open[column];
                    self.open[column] = if WINNING { 0 } else { open.saturating_sub(1) };
                    if if WINNING { open != 0 } else { open == 1 } {
                        self.decide(column, before, value);
                    }
                });
            }
        }
    }

    fn decide(&mut self, column: usize, mover: Bits, value: Value) {
        self.values[column] = value.to_byte();
        self.next.add(self.layout, mover, self.row.waiting, value);
        self.decided += 1;
    }
}
