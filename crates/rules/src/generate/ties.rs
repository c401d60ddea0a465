//! Drawing fairly among moves that are held as masks.

use super::lanes::Lanes;
use crate::Cell;

/// Moves of one gain, as a cell for each in one of a few sets.
pub(super) struct Tied<L, const SETS: usize> {
    pub(super) gain: i32,
    pub(super) cells: [L; SETS],
}

impl<L: Lanes, const SETS: usize> Tied<L, SETS> {
    /// Draws among these moves and the earlier `ties`, which they then join. Returns a set and a cell if one of these
    /// is drawn.
    #[inline(always)]
    pub(super) fn draw(&self, lot: &mut Lot, ties: &mut u32) -> Option<(usize, Cell)> {
        let sets = self.cells.map(L::lanes);
        let (words, mut before, mut count) = (sets.as_flattened(), [0; 16], 0);
        for (word, before) in words.iter().zip(&mut before) {
            *before = count;
            count += word.count_ones();
        }
        *ties += count;
        let place = Some(lot.draw(*ties)).filter(|&place| place < count)?;
        let word = before[1..words.len()].iter().filter(|&&before| before <= place).count();
        let mut bits = words[word];
        // Few sets have more, so the first three are passed over without a branch.
        for passed in 0..3 {
            bits &= bits.wrapping_sub(u64::from(before[word] + passed < place));
        }
        for _ in before[word] + 3..place {
            bits &= bits - 1;
        }
        Some((word / 4, Cell::in_lane(word, bits)))
    }
}

/// Random bits as a fraction of 1. What one draw leaves of them serves the next.
pub(super) struct Lot(pub(super) u64);

impl Lot {
    #[inline(always)]
    pub(super) fn draw(&mut self, count: u32) -> u32 {
        let product = u128::from(self.0) * u128::from(count);
        self.0 = product as u64;
        (product >> 64) as u32
    }
}
