//! The pair tables as they are being fitted, in moves.
//!
//! Mirror images share their weights. A pair's weight has two parts: its own, and one that it shares with every pair of
//! the same shape anywhere on the board. The shared part learns fast, and covers the pairs that are seldom seen.

use std::collections::BTreeMap;

use halma_rules::{Cell, Game, Seat};

use super::adam::Parameters;
use crate::master::view::{cells_by_slot, rows_left};
use crate::master::weights::{MOVE, Model, ROWS, Tables};

/// A stranger counts for a piece within this many steps, and under `--long` twice as far along a line.
const NEARBY: u32 = 4;
const CELL_RATE: f32 = 0.002;
/// Shared among an army's pairs, since they all move together.
const PAIR_RATE: f32 = 0.014;
/// It draws a pair toward its shape.
const PAIR_DECAY: f32 = 2e-5;
/// As far as 16 bits reach.
const LIMIT: f32 = 63.0;
/// The weight of the pairs that have none. It stays 0.
const NO_PAIR: u16 = 0;
/// Even the largest board has fewer pairs with weights, so a `u16` indexes them without a check.
const MOST_PAIRS: usize = 1 << 16;

pub(super) struct TableFit {
    count: usize,
    /// By slot. It is the slot itself if a camp is lopsided.
    pub(super) mirrors: Vec<u8>,
    rows_left: Vec<u8>,
    /// The weight of each pair of slots: rows of own pairs, and then rows of pairs with strangers.
    pair_of: Vec<[u16; Cell::COUNT]>,
    /// By weight.
    shape_of: Vec<u32>,
    /// The cells, and then the last piece's rows.
    singles: Parameters,
    pairs: Parameters,
    shapes: Parameters,
    /// Each pair's two parts together, and its gradient.
    whole: Box<[(f32, f32); MOST_PAIRS]>,
    pair_rate: f32,
}

/// The weights that one army's estimate is the sum of.
#[derive(Default)]
pub(super) struct Terms {
    singles: Vec<usize>,
    /// The first `pair_count` of these.
    pairs: Vec<u16>,
    pair_count: usize,
}

impl TableFit {
    pub(super) fn new(game: &Game, model: &Model) -> TableFit {
        let (cells, tables) = (cells_by_slot(game, Seat::O), &model.tables);
        let (count, offset) = (cells.len(), |slot: usize| game.offset(Seat::O, cells[slot]));
        let mirror = |cell: Cell| game.mirrored(Seat::O, cell);
        let is_even = |seat| game.home(seat) == game.home(seat).iter().map(mirror).collect();
        let is_even = is_even(Seat::O) && game.only_opponent(Seat::O).is_none_or(is_even);
        let slot = |cell| cells.iter().position(|&known| known == cell).unwrap_or(0);
        let mirrors: Vec<usize> = cells.iter().map(|&cell| slot(if is_even { mirror(cell) } else { cell })).collect();
        let is_near = |a: usize, b: usize| {
            let (steps, down, across) =
                (game.board().steps_between(cells[a], cells[b]), offset(a).0 - offset(b).0, offset(a).1 - offset(b).1);
            steps <= NEARBY
                || game.rules().long && steps <= 2 * NEARBY && (down * across == 0 || down.abs() == across.abs())
        };

        let stored = [&tables.own_pair[..], &tables.stranger_pair].concat();
        let (mut pair_of, mut values, mut shape_of, mut shape_numbers) =
            (vec![[NO_PAIR; Cell::COUNT]; stored.len() / count], vec![0.0], vec![0], BTreeMap::new());
        for (place, &weight) in stored.iter().enumerate() {
            let (start, a, b) = (place / (count * count) * count, place / count % count, place % count);
            let is_own = start == 0;
            if pair_of[start + a][b] != NO_PAIR || a == b || !is_own && !is_near(a, b) {
                continue;
            }
            let images = [(a, b), (mirrors[a], mirrors[b]), (b, a), (mirrors[b], mirrors[a])];
            let images = &images[..if is_own { 4 } else { 2 }];
            images.iter().for_each(|&(a, b)| pair_of[start + a][b] = values.len() as u16);
            let shape = images.iter().map(|&(a, b)| (offset(b).0 - offset(a).0, offset(b).1 - offset(a).1)).min();
            let next = shape_numbers.len() as u32 + 1;
            shape_of.push(*shape_numbers.entry((is_own, shape)).or_insert(next));
            values.push(in_moves(weight));
        }
        let mut totals = vec![(0.0, 0.0); shape_numbers.len() + 1];
        for (&shape, value) in shape_of.iter().zip(&values) {
            totals[shape as usize] = (totals[shape as usize].0 + value, totals[shape as usize].1 + 1.0);
        }
        let shapes: Vec<f32> = totals.into_iter().map(|(total, members): (f32, f32)| total / members).collect();
        let whole: Vec<_> = (0..MOST_PAIRS).map(|pair| (values.get(pair).copied().unwrap_or(0.0), 0.0)).collect();
        let army = game.home(Seat::O).len();
        TableFit {
            count,
            mirrors: mirrors.into_iter().map(|slot| slot as u8).collect(),
            rows_left: cells.iter().map(|&cell| rows_left(game, Seat::O, cell)).collect(),
            singles: Parameters::new(tables.cell.iter().chain(&tables.last_row).copied().map(in_moves).collect()),
            pairs: Parameters::new(
                values.iter().zip(&shape_of).map(|(value, &shape)| value - shapes[shape as usize]).collect(),
            ),
            shapes: Parameters::new(shapes),
            pair_rate: (PAIR_RATE / (army * army / 2 + 1) as f32).min(CELL_RATE),
            whole: whole.try_into().expect("it has that length"),
            pair_of,
            shape_of,
        }
    }

    /// The estimate for an army among strangers, all as slots. It notes the terms, for [`TableFit::blame`].
    #[inline(always)]
    pub(super) fn estimate(&self, own: &[u8], strangers: &[u8], terms: &mut Terms) -> f32 {
        let last_row = own.iter().map(|&slot| self.rows_left[usize::from(slot)]).max().unwrap_or(0);
        terms.singles.clear();
        terms.singles.extend(own.iter().map(|&slot| usize::from(slot.min(self.mirrors[usize::from(slot)]))));
        terms.singles.push(self.count + usize::from(last_row));
        let most = own.len() * (own.len() + strangers.len());
        terms.pairs.resize(terms.pairs.len().max(most), NO_PAIR);
        let (pairs, mut kept) = (&mut terms.pairs[..most], 0);
        for (index, &piece) in own.iter().enumerate() {
            let row = &self.pair_of[usize::from(piece)];
            pairs[kept..kept + index].iter_mut().zip(own).for_each(|(pair, &other)| *pair = row[usize::from(other)]);
            kept += index;
            let Some(row) = self.pair_of.get(self.count + usize::from(piece)) else { continue };
            for &other in strangers {
                pairs[kept] = row[usize::from(other)];
                kept += usize::from(pairs[kept] != NO_PAIR);
            }
        }
        terms.pair_count = kept;
        // In four parts, so that no addition waits for the one before.
        let ((fours, rest), mut parts) = (pairs[..kept].as_chunks::<4>(), [0.0; 4]);
        for four in fours {
            (0..4).for_each(|part| parts[part] += self.whole[usize::from(four[part])].0);
        }
        let singles = terms.singles.iter().map(|&term| self.singles.values[term]);
        rest.iter().map(|&term| self.whole[usize::from(term)].0).chain(parts).chain(singles).sum()
    }

    /// Adds to the gradient, given the slope of the loss in an estimate.
    #[inline(always)]
    pub(super) fn blame(&mut self, terms: &Terms, slope: f32) {
        terms.singles.iter().for_each(|&term| self.singles.gradient[term] += slope);
        terms.pairs[..terms.pair_count].iter().for_each(|&term| self.whole[usize::from(term)].1 += slope);
    }

    /// Ends a batch, at a share of the usual rates.
    #[inline(always)]
    pub(super) fn step(&mut self, pace: f32, learns_pairs: bool) {
        self.singles.step(pace * CELL_RATE, 0.0, LIMIT);
        if !learns_pairs {
            return;
        }
        for ((&shape, gradient), &(_, slope)) in self.shape_of.iter().zip(&mut self.pairs.gradient).zip(&*self.whole) {
            *gradient = slope;
            self.shapes.gradient[shape as usize] += slope;
        }
        self.pairs.step(pace * self.pair_rate, pace * PAIR_DECAY, LIMIT / 2.0);
        self.shapes.step(pace * self.pair_rate, 0.0, LIMIT / 2.0);
        for ((whole, own), &shape) in self.whole.iter_mut().zip(&self.pairs.values).zip(&self.shape_of) {
            *whole = (own + self.shapes.values[shape as usize], 0.0);
        }
    }

    pub(super) fn rounded(&self) -> Tables {
        let round = |value: f32| (value * MOVE as f32).round() as i16;
        let mut own_pair: Vec<i16> = self
            .pair_of
            .iter()
            .flat_map(|row| &row[..self.count])
            .map(|&pair| round(self.whole[usize::from(pair)].0))
            .collect();
        let stranger_pair = own_pair.split_off(self.count * self.count);
        let cell =
            (0..self.count).map(|slot| round(self.singles.values[slot.min(self.mirrors[slot].into())])).collect();
        let last_row = self.singles.values[self.count..][..ROWS].iter().copied().map(round).collect();
        Tables { cell, own_pair, stranger_pair, last_row }
    }
}

fn in_moves(weight: i16) -> f32 {
    f32::from(weight) / MOVE as f32
}
