//! Every jump that a board allows, whatever stands on it, by parity plane.

use halma_rules::{Board, Cell, Cells, Game};
use itertools::{Itertools, iproduct};

/// A jump between two nodes of a plane, and what it needs.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) hurdle: Cell,
    /// The cells that no other piece may hold: both ends, and those flown over.
    pub(super) clear: Cells,
}

/// The cells that one chain can pass. There are at most 64, so a set of them is a `u64`.
pub(super) struct Plane {
    /// The cell of each node.
    pub(super) cells: Vec<Cell>,
    /// The nodes on which a search must begin; the others mirror a start, here or in another plane.
    pub(super) starts: u64,
    /// The jumps from each node.
    pub(super) hops: Vec<Vec<Hop>>,
    /// The jumps over each cell, by its index, in one of their two directions.
    pub(super) crossings: Vec<Vec<Hop>>,
}

impl Plane {
    /// The planes of a game's board, without those that mirror another.
    pub(super) fn all(game: &Game) -> Vec<Plane> {
        let starts = unlike_cells(game.board());
        (0..4).map(|plane| Plane::new(game, plane, starts)).filter(|plane| plane.starts != 0).collect()
    }

    fn new(game: &Game, plane: usize, starts: Cells) -> Plane {
        let board = game.board();
        let cells: Vec<Cell> = board.cells().iter().filter(|cell| cell.plane() == plane).collect();
        let (mut hops, mut crossings) = (vec![Vec::new(); cells.len()], vec![Vec::new(); Cell::COUNT]);
        for (from, to) in (0..cells.len()).tuple_combinations() {
            let ends = [cells[from], cells[to]];
            let Some(hurdle) = hurdle_between(board, ends) else { continue };
            if game.jumps_from(ends[0], hurdle.into()).any(|jump| jump.landing == ends[1]) {
                let hop = Hop { from, to, hurdle, clear: line(board, ends) - hurdle.into() };
                crossings[hurdle.index()].push(hop);
                hops[from].push(hop);
                hops[to].push(Hop { from: to, to: from, ..hop });
            }
        }
        let starts = cells.iter().positions(|&cell| starts.contains(cell)).map(|node| 1 << node).sum();
        Plane { cells, starts, hops, crossings }
    }

    pub(super) fn cells_of(&self, nodes: &[usize]) -> Vec<Cell> {
        nodes.iter().map(|&node| self.cells[node]).collect()
    }
}

/// The cell halfway between two others.
pub(super) fn hurdle_between(board: &Board, ends: [Cell; 2]) -> Option<Cell> {
    let [a, b] = ends.map(|cell| board.coordinates(cell));
    board.cell_at((a.0 + b.0) / 2, (a.1 + b.1) / 2)
}

/// The pieces that a chain crosses.
pub(super) fn hurdles_of(board: &Board, chain: &[Cell]) -> Cells {
    chain.array_windows().filter_map(|&ends| hurdle_between(board, ends)).collect()
}

/// The cells of a straight line, with its ends.
fn line(board: &Board, ends: [Cell; 2]) -> Cells {
    let [a, b] = ends.map(|cell| board.coordinates(cell));
    let (down, right) = (b.0 - a.0, b.1 - a.1);
    let at = |step| board.cell_at(a.0 + step * down.signum(), a.1 + step * right.signum());
    (0..=down.abs().max(right.abs())).filter_map(at).collect()
}

/// One cell from each class that the board's turns and reflections map onto each other.
fn unlike_cells(board: &Board) -> Cells {
    // Every board is centred in its square of coordinates, so doubling them makes the centre whole.
    let last = board.rows().len() as i32 - 1;
    let image = |(a, b, c, d): (i32, i32, i32, i32), cell| {
        let (row, column) = board.coordinates(cell);
        let (row, column) = (2 * row - last, 2 * column - last);
        let (row, column) = (a * row + b * column + last, c * row + d * column + last);
        board.cell_at(row / 2, column / 2).filter(|_| row % 2 == 0 && column % 2 == 0)
    };
    let keeps_neighbours = |map, cell| {
        let is_beside = |here, next| board.neighbours(here).any(|other| Some(other) == image(map, next));
        image(map, cell).is_some_and(|here| board.neighbours(cell).all(|next| is_beside(here, next)))
    };
    let symmetries: Vec<_> = iproduct!(-1..=1, -1..=1, -1..=1, -1..=1)
        .filter(|&(a, b, c, d)| a * d != b * c)
        .filter(|&map| board.cells().iter().all(|cell| keeps_neighbours(map, cell)))
        .collect();
    board.cells().iter().filter(|&cell| symmetries.iter().all(|&map| image(map, cell) >= Some(cell))).collect()
}
