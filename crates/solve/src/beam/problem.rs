//! What is known of a transfer before any search: its moves, its symmetries and a lower bound.

use halma_rules::{Assumption, Cell, Cells, Game, Move, MoveList, Position, Seat};

use super::{Ranking, Settings};

pub(super) struct Problem<'a> {
    pub(super) game: &'a Game,
    pub(super) start: Cells,
    pub(super) goal: Cells,
    plies_before: usize,
    pub(super) jumps_only: bool,
    pub(super) ranking: Option<Ranking>,
    is_restricted: bool,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        game: &'a Game,
        start: &Position,
        &Settings { jumps_only, ranking, .. }: &Settings,
    ) -> Problem<'a> {
        let plies_before = start.plies() as usize;
        let is_restricted = game.rules().breaks(Assumption::Unrestricted).is_some();
        Problem {
            game,
            start: start.army(Seat::O),
            goal: game.goal(Seat::O),
            plies_before,
            jumps_only,
            ranking,
            is_restricted,
        }
    }

    #[inline]
    pub(super) fn list_moves(&self, army: Cells, list: &mut MoveList) {
        if self.is_restricted {
            let position = self.game.set_up(army.iter().map(|cell| (cell, Seat::O)), Seat::O);
            self.game.list_moves(&position.expect("the army stands on this board"), list);
            list.retain(|chosen| !chosen.is_pass());
        } else {
            self.game.list_army_moves(army, army, list);
        }
        if self.jumps_only {
            list.retain(Move::is_jump);
        }
    }

    /// The cells on which no piece may stand after this many moves, under `--home-limit`.
    pub(super) fn closed_cells(&self, moves: usize) -> Cells {
        let is_late = self.game.rules().home_limit.is_some_and(|limit| self.plies_before + moves >= limit as usize);
        if is_late { self.game.home(Seat::O) } else { Cells::EMPTY }
    }

    /// No line is shorter than this. `None` if there is no line.
    ///
    /// Each open goal cell takes a move. Before that the army must come next to the goal, and a short jump lands
    /// beside its last hurdle, so no move brings the army more than one step nearer.
    pub(super) fn lower_bound(&self) -> Option<usize> {
        let in_class = |cells: Cells, plane| cells.iter().filter(|cell| cell.plane() == plane).count();
        let steps: usize = (0..4).map(|p| in_class(self.goal, p).saturating_sub(in_class(self.start, p))).sum();
        if self.start.len() < self.goal.len() || self.jumps_only && steps > 0 {
            return None;
        }
        let gaps = self.start.iter().flat_map(|a| self.goal.iter().map(move |b| self.game.board().steps_between(a, b)));
        let approach = if self.game.rules().long { 0 } else { gaps.min()?.saturating_sub(1) as usize };
        Some(approach + (self.goal - self.start).len())
    }

    /// The moves after which a pass gives up when no line is known: more than walking all the way would take.
    pub(super) fn patience(&self) -> usize {
        let corner = self.game.goal_corner(Seat::O);
        self.start.iter().map(|cell| self.game.board().steps_between(cell, corner) as usize + 4).sum()
    }

    /// Each cell's mirror image in the line of travel, or the cell itself if the camps are lopsided.
    pub(super) fn mirror(&self) -> impl Fn(Cell) -> Cell {
        let image = |cell| self.game.mirrored(Seat::O, cell);
        let is_even = self.goal.iter().map(image).collect::<Cells>() == self.goal;
        move |cell| if is_even { image(cell) } else { cell }
    }
}

/// The army after a move.
#[inline]
pub(super) fn after(army: Cells, chosen: Move) -> Cells {
    army ^ chosen.from.into() ^ chosen.to.into()
}
