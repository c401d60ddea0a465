//! Cells and sets of cells, stored by parity plane.
//!
//! A jump moves a piece by an even number of rows and of columns, so a chain never leaves its class of
//! (row mod 2, column mod 2). Each class is one `u64`, called a plane.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// A place on a board. Its name and coordinates come from the [`Board`](crate::Board). It serialises as its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The size of a table that [`Cell::index`] can index.
    pub const COUNT: usize = 256;

    /// A number below [`Cell::COUNT`] that no other cell of the board has.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The cell's parity class, 0 to 3. Jumps keep a piece in its class; every step changes it.
    #[inline]
    pub fn plane(self) -> usize {
        self.index() >> 6
    }

    /// The lowest cell among the bits of the plane `lane % 4`.
    #[inline(always)]
    pub(crate) fn in_lane(lane: usize, bits: u64) -> Cell {
        Cell((lane as u8) << 6 | bits.trailing_zeros() as u8)
    }

    #[inline]
    fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }
}

/// A set of cells. `&`, `|`, `-` and `^` are intersection, union, difference and symmetric difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells(pub(crate) [u64; 4]);

impl Cells {
    /// The set with no cells.
    pub const EMPTY: Cells = Cells([0; 4]);

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.plane()] & cell.bit() != 0
    }

    /// Adds a cell.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.plane()] |= cell.bit();
    }

    /// Takes a cell out.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.plane()] &= !cell.bit();
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|plane| plane.count_ones() as usize).sum()
    }

    /// Whether the set has no cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// The cells, by rising [`Cell::index`].
    #[inline]
    pub fn iter(&self) -> CellsIter {
        CellsIter { planes: self.0, plane: 0 }
    }

    #[inline]
    fn zip(self, other: Cells, combine: impl Fn(u64, u64) -> u64) -> Cells {
        Cells(std::array::from_fn(|plane| combine(self.0[plane], other.0[plane])))
    }
}

impl BitAnd for Cells {
    type Output = Cells;
    #[inline]
    fn bitand(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Cells {
    type Output = Cells;
    #[inline]
    fn bitor(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a | b)
    }
}

impl BitXor for Cells {
    type Output = Cells;
    #[inline]
    fn bitxor(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a ^ b)
    }
}

impl Sub for Cells {
    type Output = Cells;
    #[inline]
    fn sub(self, other: Cells) -> Cells {
        self.zip(other, |a, b| a & !b)
    }
}

/// Each cell alone in its set. Loading one is quicker than building it in a vector register, and changing a set by
/// whole vectors spares the next vector load a stall.
static SINGLES: [Cells; Cell::COUNT] = {
    let mut singles = [Cells::EMPTY; Cell::COUNT];
    let mut cell = 0;
    while cell < Cell::COUNT {
        singles[cell].0[cell / 64] = 1 << (cell % 64);
        cell += 1;
    }
    singles
};

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Cells {
        SINGLES[cell.index()]
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Cells {
        cells.into_iter().fold(Cells::EMPTY, |set, cell| set | cell.into())
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellsIter;
    #[inline]
    fn into_iter(self) -> CellsIter {
        self.iter()
    }
}

/// The cells of a [`Cells`].
#[derive(Clone, Debug)]
pub struct CellsIter {
    planes: [u64; 4],
    plane: usize,
}

impl Iterator for CellsIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        loop {
            let bits = self.planes.get_mut(self.plane)?;
            if *bits != 0 {
                let cell = Cell::in_lane(self.plane, *bits);
                *bits &= *bits - 1;
                return Some(cell);
            }
            self.plane += 1;
        }
    }
}
