//! What is asked of a line, and the tables that all its plans share.

use halma_rules::{Assumption, Cell, Cells, Game, Move, Position, Seat};
use halma_stats::Rng;

use super::Unsuitable;
use super::strain::{Gauge, Planes};

pub(super) struct Task<'a> {
    pub(super) game: &'a Game,
    pub(super) length: usize,
    pub(super) seats: usize,
    pub(super) last: Seat,
    /// The army that moves last, its goal, and all pieces, at the start.
    pub(super) winner: Cells,
    pub(super) goal: Cells,
    pub(super) occupied: Cells,
    pub(super) gauge: Gauge,
    /// By index.
    pub(super) cells: [Cell; Cell::COUNT],
    /// For each cell, the others within one step, and within two.
    surroundings: Vec<[Vec<Cell>; 2]>,
}

impl<'a> Task<'a> {
    pub(super) fn new(game: &'a Game, start: &Position, length: usize) -> Result<Task<'a>, Unsuitable> {
        let (board, seats, rules) = (game.board(), game.seats().len(), game.rules());
        let restriction = rules.long.then_some("--long").or(rules.breaks(Assumption::Unrestricted));
        if let Some(flag) = restriction.or(rules.breaks(Assumption::WonByOwnPieces)) {
            return Err(Unsuitable(format!("does not support {flag}")));
        }
        let last = if length.is_multiple_of(2) { game.seat_after(start.mover()) } else { start.mover() };
        let (winner, goal) = (start.army(last), game.goal(last));
        if seats > 2 || winner.len() != goal.len() || length == 0 {
            return Err(Unsuitable("needs at most two seats, an army as large as its goal, and a move to make".into()));
        }
        let mut cells = [game.home_corner(last); Cell::COUNT];
        board.cells().iter().for_each(|cell| cells[cell.index()] = cell);
        let within = |centre, steps| {
            board.cells().iter().filter(|&cell| (1..=steps).contains(&board.steps_between(centre, cell))).collect()
        };
        let surroundings = cells.iter().map(|&cell| [1, 2].map(|steps| within(cell, steps))).collect();
        Ok(Task {
            game,
            length,
            seats,
            last,
            winner,
            goal,
            occupied: start.occupied(),
            gauge: Gauge::new(game),
            cells,
            surroundings,
        })
    }

    #[inline(always)]
    pub(super) fn is_winners(&self, ply: usize) -> bool {
        self.seats == 1 || (self.length - ply) % 2 == 1
    }

    /// A move's strain as it counts at a ply. The count ends once it has passed `most`.
    ///
    /// An opening that cheats makes all the rest easy and cannot be mended later, so there it counts fourfold.
    #[inline(always)]
    pub(super) fn strain(&self, ply: usize, planes: &Planes, chosen: Move, most: u32) -> u32 {
        let doublings = if ply < self.length / 4 { 2 } else { 0 };
        self.gauge.strain(planes, chosen, most >> doublings) << doublings
    }

    /// Another cell within one or two steps.
    #[inline(always)]
    pub(super) fn near(&self, cell: Cell, steps: usize, rng: &mut Rng) -> Cell {
        let cells = &self.surroundings[cell.index()][steps - 1];
        cells[rng.below(cells.len())]
    }
}
