//! The cells of a board: where they lie, what they are called and which are neighbours.

use crate::{Cell, Cells};

/// A row and a column, or a change in them. The star's columns are its `/` diagonals.
pub(crate) type Coordinates = (i32, i32);

/// The two kinds of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A square grid.
    Grid {
        /// Cells along one side.
        size: usize,
    },
    /// The 121 holes of Chinese Checkers, or a smaller star.
    Star,
}

/// A board without pieces.
#[derive(Clone, Debug)]
pub struct Board {
    shape: Shape,
    axes: &'static [Coordinates],
    cells: Cells,
    rows: Vec<Vec<Cell>>,
    coordinates: Vec<Coordinates>,
    names: Vec<String>,
    /// The names again, padded with zeros.
    spellings: [u32; Cell::COUNT],
    neighbours: Vec<[Option<Cell>; 8]>,
}

impl Board {
    /// A grid of up to 16 by 16 cells with 4, 6 or 8 directions.
    pub(crate) fn grid(size: usize, directions: usize) -> Board {
        const AXES: [Coordinates; 4] = [(0, 1), (1, 0), (1, -1), (1, 1)];
        Board::new(Shape::Grid { size }, &AXES[..directions / 2], &vec![(1, size as i32); size])
    }

    /// A star whose points have up to four rows.
    pub(crate) fn star(side: i32) -> Board {
        // Each row's first and last diagonal, counted from 1, are those of the wider of two triangles.
        let span = |row: i32| match row / side {
            0 | 2 => (side + 1, side + 1 + row),
            _ if row == 3 * side => (side + 1, side + 1 + row),
            _ => (row - side + 1, 3 * side + 1),
        };
        Board::new(Shape::Star, &[(0, 1), (1, 0), (1, 1)], &(0..=4 * side).map(span).collect::<Vec<_>>())
    }

    /// The rows of one of a star's points.
    pub(crate) fn star_side(&self) -> i32 {
        self.rows.len() as i32 / 4
    }

    /// The cells by their hole numbers, as OpenSpiel and CCP count them.
    ///
    /// Their first player starts at the top, so the board is turned round: hole 0 is the last cell of the last row.
    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        self.rows.iter().flatten().rev().copied()
    }

    fn new(shape: Shape, axes: &'static [Coordinates], spans: &[(i32, i32)]) -> Board {
        let mut board = Board {
            shape,
            axes,
            cells: Cells::EMPTY,
            rows: vec![Vec::new(); spans.len()],
            coordinates: vec![(0, 0); Cell::COUNT],
            names: vec![String::new(); Cell::COUNT],
            spellings: [0; Cell::COUNT],
            neighbours: vec![[None; 8]; Cell::COUNT],
        };
        for (row, &(first, last)) in (0..).zip(spans) {
            for column in first - 1..last {
                let plane = (row & 1) * 2 + (column & 1);
                let cell = Cell((plane * 64 + row / 2 * board.stride() + column / 2) as u8);
                board.cells.insert(cell);
                board.rows[row as usize].push(cell);
                board.coordinates[cell.index()] = (row, column);
                board.names[cell.index()] = match shape {
                    Shape::Grid { .. } => format!("{}{}", char::from(b'a' + column as u8), row + 1),
                    Shape::Star => format!("{}{}", char::from(b'A' + row as u8), column + 1),
                };
            }
        }
        for cell in board.cells {
            board.spellings[cell.index()] = board.name(cell).bytes().rfold(0, |word, byte| word << 8 | u32::from(byte));
            let (row, column) = board.coordinates(cell);
            let both_ways = axes.iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]);
            for (direction, (down, right)) in both_ways.enumerate() {
                board.neighbours[cell.index()][direction] = board.cell_at(row + down, column + right);
            }
        }
        board
    }

    /// The bits between two rows of a plane. At 8 the star's 17 rows would not fit; at 7 no two holes share a bit.
    pub(crate) fn stride(&self) -> i32 {
        if self.shape == Shape::Star { 7 } else { 8 }
    }

    /// One direction of each opposite pair: the one in which bit numbers rise.
    pub(crate) fn axes(&self) -> &'static [Coordinates] {
        self.axes
    }

    /// Whether this is a grid or the star.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// All cells of the board.
    #[inline]
    pub fn cells(&self) -> Cells {
        self.cells
    }

    /// The rows from the top, each with its cells from the left.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.rows.iter().map(Vec::as_slice)
    }

    /// Some cells, row by row from the top left.
    pub fn in_reading_order(&self, cells: Cells) -> impl Iterator<Item = Cell> {
        self.rows().flatten().copied().filter(move |&cell| cells.contains(cell))
    }

    /// The number of directions in which pieces move: 4, 6 or 8.
    #[inline]
    pub fn directions(&self) -> usize {
        self.axes.len() * 2
    }

    /// The next cell in a direction, if there is one. Directions `2n` and `2n + 1` are opposite.
    #[inline]
    pub fn neighbour(&self, cell: Cell, direction: usize) -> Option<Cell> {
        *self.neighbours[cell.index()].get(direction)?
    }

    /// The cells one step away.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.neighbours[cell.index()].into_iter().flatten()
    }

    /// The fewest steps between two cells of an empty board.
    pub fn steps_between(&self, a: Cell, b: Cell) -> u32 {
        let ((row_a, column_a), (row_b, column_b)) = (self.coordinates(a), self.coordinates(b));
        let (down, right) = (row_b - row_a, column_b - column_a);
        let diagonal_helps = self.axes.iter().any(|&(row, column)| row * column * down * right > 0);
        let (down, right) = (down.unsigned_abs(), right.unsigned_abs());
        if diagonal_helps { down.max(right) } else { down + right }
    }

    /// The cell's row and column (on the star, its diagonal), both counted from 0.
    #[inline]
    pub fn coordinates(&self, cell: Cell) -> (i32, i32) {
        self.coordinates[cell.index()]
    }

    /// The cell at a row and column counted from 0, if the board has one there.
    pub fn cell_at(&self, row: i32, column: i32) -> Option<Cell> {
        let cells = self.rows.get(usize::try_from(row).ok()?)?;
        let first_column = self.coordinates(cells[0]).1;
        cells.get(usize::try_from(column.checked_sub(first_column)?).ok()?).copied()
    }

    /// The cell's centre in a picture, as (x, y) from the top left, with neighbours in a row 1 apart.
    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        let (row, column) = self.coordinates(cell);
        let (row, column) = (f64::from(row), f64::from(column));
        match self.shape {
            Shape::Grid { .. } => (column, row),
            Shape::Star => (column - row / 2.0 + f64::from(self.star_side()) / 2.0, row * 3f64.sqrt() / 2.0),
        }
    }

    /// The cell's name, such as `c3` on a grid or `E7` on the star.
    #[inline]
    pub fn name(&self, cell: Cell) -> &str {
        &self.names[cell.index()]
    }

    /// The cells' names joined by `-`, such as `a1-c3-e5`.
    pub fn path_text(&self, path: &[Cell]) -> String {
        path.iter().map(|&cell| self.name(cell)).collect::<Vec<_>>().join("-")
    }

    /// The cell's name and one more byte, padded to four, and their true length.
    #[inline]
    pub(crate) fn spelling(&self, cell: Cell, then: u8) -> ([u8; 4], usize) {
        let name = self.spellings[cell.index()];
        let length = 2 + usize::from(name >> 16 != 0);
        ((name | u32::from(then) << (8 * length)).to_le_bytes(), length + 1)
    }

    /// The cell with this name, in either letter case.
    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        let (letter, digits) = name.split_at_checked(1)?;
        if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let letter = i32::from(letter.as_bytes()[0].to_ascii_lowercase()) - i32::from(b'a');
        let number = digits.parse::<i32>().ok()? - 1;
        match self.shape {
            Shape::Grid { .. } => self.cell_at(number, letter),
            Shape::Star => self.cell_at(letter, number),
        }
    }
}
