//! Single jumps, and the route that a move takes.

use std::collections::VecDeque;

use crate::{Cell, Cells, Game, Move, Position, Seat};

/// One jump of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// The piece that is crossed.
    pub hurdle: Cell,
    /// Where the jump ends.
    pub landing: Cell,
}

impl Game {
    /// The single jumps from a cell. `others` are the occupied cells, without the piece that is moving.
    pub fn jumps_from(&self, cell: Cell, others: Cells) -> impl Iterator<Item = Jump> {
        let board = self.board();
        (0..board.directions()).filter_map(move |direction| {
            let mut hurdle = board.neighbour(cell, direction)?;
            let mut distance = 1;
            while !others.contains(hurdle) {
                hurdle = board.neighbour(hurdle, direction).filter(|_| self.rules().long)?;
                distance += 1;
            }
            let free_after = |at, _| board.neighbour(at, direction).filter(|&next| !others.contains(next));
            Some(Jump { hurdle, landing: (0..distance).try_fold(hurdle, free_after)? })
        })
    }

    /// Those of [`Game::jumps_from`] with which a chain of this seat may go on. Only `--chain-lock` leaves any out.
    pub fn onward_jumps(&self, seat: Seat, cell: Cell, others: Cells) -> impl Iterator<Item = Jump> {
        let is_locked = self.rules().chain_lock && self.goal(seat).contains(cell);
        self.jumps_from(cell, others).filter(move |jump| !is_locked || self.goal(seat).contains(jump.landing))
    }

    /// The cells of a move from its start on, by the fewest jumps. `None` for a pass, or if no route leads there.
    pub fn route(&self, position: &Position, chosen: Move) -> Option<Vec<Cell>> {
        let Move { from, to } = chosen;
        if !chosen.is_jump() {
            let is_step = self.board().neighbours(from).any(|cell| cell == to) && !position.occupied().contains(to);
            return is_step.then(|| vec![from, to]);
        }
        let (seat, others) = (position.piece_at(from).unwrap_or(position.mover()), position.occupied() - from.into());
        let mut came_from = [None; Cell::COUNT];
        let mut frontier = VecDeque::from([from]);
        while came_from[to.index()].is_none() {
            let cell = frontier.pop_front()?;
            for Jump { landing, .. } in self.onward_jumps(seat, cell, others) {
                if landing != from && came_from[landing.index()].is_none() {
                    came_from[landing.index()] = Some(cell);
                    frontier.push_back(landing);
                }
            }
        }
        let mut route: Vec<Cell> = std::iter::successors(Some(to), |cell| came_from[cell.index()]).collect();
        route.reverse();
        Some(route)
    }
}
