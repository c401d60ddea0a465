//! Where each position lies in a table.
//!
//! A row holds the positions that share the waiting army, so all that lead to one position lie in one row, which fits
//! in the processor's cache. A column is the rank of the mover's army among the cells that the waiting army leaves
//! free, so no entry is wasted. Of two waiting armies that mirror each other, only the lesser has a row.

use crate::grid::{Bits, Grid, MAX_CELLS, cells};

/// `CHOOSE[k][n]` is the number of ways to choose k of n.
static CHOOSE: [[u64; MAX_CELLS + 1]; MAX_CELLS + 1] = {
    let mut choose = [[0; MAX_CELLS + 1]; MAX_CELLS + 1];
    choose[0] = [1; MAX_CELLS + 1];
    let mut k = 1;
    while k <= MAX_CELLS {
        let mut n = 1;
        while n <= MAX_CELLS {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    choose
};

/// The place of a set of rising numbers among all sets of its size, ordered as their bits are.
#[inline]
fn rank(numbers: impl Iterator<Item = usize>) -> usize {
    numbers.zip(&CHOOSE[1..]).map(|(number, choose)| choose[number] as usize).sum()
}

/// A table's dimensions, which are known without building anything.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    armies: u64,
    rows: u64,
    columns: u64,
}

impl Extent {
    pub(crate) fn of(grid: &Grid) -> Extent {
        let (cells, pieces) = (grid.cell_count(), grid.pieces());
        let armies = CHOOSE[pieces][cells];
        // An army that is its own mirror image has some pairs off the diagonal, and the rest on it.
        let with_pairs = |pairs: usize| CHOOSE[pairs][(cells - grid.size) / 2] * CHOOSE[pieces - 2 * pairs][grid.size];
        let symmetric: u64 = (0..=pieces / 2).map(with_pairs).sum();
        let rows = if grid.has_mirror() { (armies + symmetric) / 2 } else { armies };
        Extent { armies, rows, columns: CHOOSE[pieces][cells - pieces] }
    }

    pub(crate) fn entries(self) -> u128 {
        u128::from(self.rows) * u128::from(self.columns)
    }

    /// The bytes of a [`Layout`], at most.
    pub(crate) fn layout_bytes(self) -> u128 {
        u128::from(self.armies) * (2 * size_of::<Bits>() + size_of::<Home>()) as u128
    }

    /// The words of a set with one bit for each entry, whose rows start on whole words.
    pub(crate) fn bit_words(self) -> u128 {
        u128::from(self.rows) * u128::from(self.columns.div_ceil(64))
    }
}

/// Where the positions of one waiting army are kept.
#[derive(Clone, Copy)]
struct Home {
    row: usize,
    /// Whether the row is this army's own.
    as_is: bool,
    /// Whether the row is its mirror image's. Both hold for a symmetric army.
    mirrored: bool,
}

pub(crate) struct Layout {
    pub(crate) grid: Grid,
    pub(crate) columns: usize,
    /// The waiting army of each row.
    pub(crate) rows: Vec<Bits>,
    /// Every army, by rank.
    armies: Vec<Bits>,
    homes: Vec<Home>,
}

impl Layout {
    pub(crate) fn new(grid: Grid) -> Layout {
        let extent = Extent::of(&grid);
        // The next greater number with as many bits.
        let next = |&army: &Bits| {
            let carried = army.checked_add(1 << army.trailing_zeros())?;
            Some(carried | (army ^ carried) >> 2 >> army.trailing_zeros())
        };
        let armies: Vec<Bits> =
            std::iter::successors(Some((1 << grid.pieces()) - 1), next).take(extent.armies as usize).collect();
        let (mut rows, mut homes) = (Vec::new(), Vec::<Home>::with_capacity(armies.len()));
        let has_mirror = grid.has_mirror();
        for &army in &armies {
            let image = has_mirror.then(|| grid.mirrored(army));
            if let Some(lesser) = image.filter(|&image| image < army) {
                homes.push(Home { row: homes[rank(cells(lesser))].row, as_is: false, mirrored: true });
            } else {
                homes.push(Home { row: rows.len(), as_is: true, mirrored: image == Some(army) });
                rows.push(army);
            }
        }
        Layout { grid, columns: extent.columns as usize, rows, armies, homes }
    }

    /// The rows and columns that hold a position: two of them if the waiting army is its own mirror image.
    #[inline]
    pub(crate) fn places(&self, mover: Bits, waiting: Bits, mut visit: impl FnMut(usize, usize)) {
        let Home { row, as_is, mirrored } = self.homes[rank(cells(waiting))];
        let column =
            |mover| rank(cells(mover).map(|cell| cell - (self.rows[row] & ((1 << cell) - 1)).count_ones() as usize));
        if as_is {
            visit(row, column(mover));
        }
        if mirrored {
            visit(row, column(self.grid.mirrored(mover)));
        }
    }

    /// The entry of a position in which both armies are whole.
    pub(crate) fn index(&self, mover: Bits, waiting: Bits) -> usize {
        let mut index = 0;
        self.places(mover, waiting, |row, column| index = row * self.columns + column);
        index
    }

    /// The waiting armies that a row stands for: 1, or 2 with its mirror image.
    pub(crate) fn weight(&self, row: usize) -> u64 {
        1 + u64::from(self.grid.has_mirror() && self.grid.mirrored(self.rows[row]) != self.rows[row])
    }

    pub(crate) fn row(&self, row: usize) -> Row<'_> {
        let waiting = self.rows[row];
        let (mut free, mut numbers) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        for (number, cell) in cells(!waiting).enumerate() {
            (free[number], numbers[cell]) = (cell as u8, number as u8);
        }
        Row { waiting, armies: &self.armies, free, numbers }
    }
}

/// Turns the columns of one row into the mover's armies, and back.
pub(crate) struct Row<'a> {
    pub(crate) waiting: Bits,
    armies: &'a [Bits],
    /// The cells that the waiting army leaves free, and each cell's number among them.
    free: [u8; MAX_CELLS],
    numbers: [u8; MAX_CELLS],
}

impl Row<'_> {
    #[inline]
    pub(crate) fn mover(&self, column: usize) -> Bits {
        cells(self.armies[column]).map(|number| 1 << self.free[number]).sum()
    }

    #[inline]
    pub(crate) fn column(&self, mover: Bits) -> usize {
        rank(cells(mover).map(|cell| self.numbers[cell].into()))
    }
}
