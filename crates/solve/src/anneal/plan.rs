//! A plan: a line that fills the goal, in which a piece may go to any free cell. Its strain is that of its moves.

use halma_rules::{Cell, Cells, Move};
use halma_stats::Rng;

use super::strain::Planes;
use super::task::Task;

/// Above the strain of any move.
const UNLIMITED: u32 = 800;
/// A change is given up once it has more to make good than this, which later moves seldom do.
const MOST_CREDIT: u32 = 3;

/// The position before a move.
#[derive(Clone, Copy)]
struct Stage {
    winner: Cells,
    occupied: Cells,
}

impl Stage {
    /// `None` unless the mover has a piece on the move's start, and its end is free.
    #[inline(always)]
    fn after(self, Move { from, to }: Move, is_winners: bool) -> Option<Stage> {
        let change = Cells::from(from) ^ to.into();
        let is_sound =
            self.occupied.contains(from) && !self.occupied.contains(to) && self.winner.contains(from) == is_winners;
        let winner = if is_winners { self.winner ^ change } else { self.winner };
        is_sound.then_some(Stage { winner, occupied: self.occupied ^ change })
    }
}

pub(super) struct Plan<'a> {
    pub(super) task: &'a Task<'a>,
    pub(super) moves: Vec<Move>,
    pub(super) strain: u32,
    /// By ply, as are the next two.
    strains: Vec<u32>,
    stages: Vec<Stage>,
    pub(super) planes: Vec<Planes>,
}

impl<'a> Plan<'a> {
    /// After the moves of a draft, pieces go anywhere, and then into the goal. `None` if the moves are too few even for that.
    pub(super) fn random(task: &'a Task, draft: &[Move], rng: &mut Rng) -> Option<Plan<'a>> {
        let (length, goal) = (task.length, task.goal);
        let first = Stage { winner: task.winner, occupied: task.occupied };
        let (mut stage, mut moves) = (first, draft.to_vec());
        let mut draw = |cells: Cells| cells.iter().nth(rng.below(cells.len()));
        for (ply, &chosen) in draft.iter().enumerate() {
            stage = stage.after(chosen, task.is_winners(ply))?;
        }
        for ply in draft.len()..length {
            let (is_winners, free) = (task.is_winners(ply), task.game.board().cells() - stage.occupied);
            let army = if is_winners { stage.winner } else { stage.occupied - stage.winner };
            let must_enter = is_winners && (length - ply).div_ceil(task.seats) <= (goal - army).len();
            let from = draw(if is_winners { army - goal } else { army & goal }).or_else(|| draw(army))?;
            let chosen = Move { from, to: draw(if must_enter { free & goal } else { free - goal })? };
            stage = stage.after(chosen, is_winners)?;
            moves.push(chosen);
        }
        let mut planes = Planes::default();
        first.occupied.iter().for_each(|cell| task.gauge.toggle(&mut planes, cell));
        let (strains, stages, planes) = (vec![0; length], vec![first; length + 1], vec![planes; length + 1]);
        let mut plan = Plan { task, moves: moves.clone(), strain: 0, strains, stages, planes };
        plan.adopt(&moves, 0..length);
        (stage.winner == goal).then_some(plan)
    }

    /// Takes other moves in place of its own, if they make a plan whose strain is greater by at most `slack`.
    #[inline(always)]
    pub(super) fn consider(&mut self, moves: &[Move], slack: u32) {
        let differs = |&ply: &usize| moves[ply] != self.moves[ply];
        let (Some(first), Some(last)) = ((0..moves.len()).find(differs), (0..moves.len()).rfind(differs)) else {
            return;
        };
        // Most changes fail on their first move alone, which is quicker to try than the whole.
        let most = self.strains[first] + slack + self.strain.min(MOST_CREDIT);
        if self.task.gauge.least(moves[last]) > self.strains[last] + slack + self.strain.min(MOST_CREDIT)
            || self.task.strain(first, &self.planes[first], moves[first], most) > most
        {
            return;
        }
        if let Some(end) = self.rejoins(moves, first, last)
            && self.is_within(moves, first..end, slack)
        {
            self.adopt(moves, first..end);
        }
    }

    /// The ply from which other moves lead through the same positions as its own, if they are sound.
    #[inline(always)]
    fn rejoins(&self, moves: &[Move], first: usize, last: usize) -> Option<usize> {
        let mut stage = self.stages[first];
        for (ply, &chosen) in moves.iter().enumerate().skip(first) {
            stage = stage.after(chosen, self.task.is_winners(ply))?;
            let own = &self.stages[ply + 1];
            if ply >= last && (stage.winner ^ own.winner | stage.occupied ^ own.occupied).is_empty() {
                return Some(ply + 1);
            }
        }
        (stage.winner == self.task.goal).then_some(moves.len())
    }

    #[inline(always)]
    fn is_within(&self, moves: &[Move], plies: std::ops::Range<usize>, mut slack: u32) -> bool {
        let (gauge, mut planes) = (&self.task.gauge, self.planes[plies.start]);
        let (mut to_come, mut added) = (self.strains[plies.clone()].iter().sum::<u32>(), 0);
        for ply in plies {
            let (chosen, own) = (moves[ply], self.strains[ply]);
            (slack, to_come) = (slack + own, to_come - own);
            let Some(most) = (slack + to_come.min(MOST_CREDIT)).checked_sub(added) else { return false };
            let number = chosen.from.plane();
            let is_alike = chosen == self.moves[ply] && planes[number] == self.planes[ply][number];
            let strain = if is_alike { own } else { self.task.strain(ply, &planes, chosen, most) };
            if strain > most {
                return false;
            }
            added += strain;
            gauge.toggle(&mut planes, chosen.from);
            gauge.toggle(&mut planes, chosen.to);
        }
        added <= slack
    }

    #[inline(always)]
    pub(super) fn adopt(&mut self, moves: &[Move], plies: std::ops::Range<usize>) {
        for ply in plies {
            let (chosen, gauge, mut planes) = (moves[ply], &self.task.gauge, self.planes[ply]);
            let strain = self.task.strain(ply, &planes, chosen, UNLIMITED);
            self.strain = self.strain + strain - std::mem::replace(&mut self.strains[ply], strain);
            gauge.toggle(&mut planes, chosen.from);
            gauge.toggle(&mut planes, chosen.to);
            (self.moves[ply], self.planes[ply + 1]) = (chosen, planes);
            self.stages[ply + 1] = self.stages[ply].after(chosen, self.task.is_winners(ply)).expect("a plan is sound");
        }
    }

    /// A cell that one legal move links with this one, at a ply.
    #[inline(always)]
    pub(super) fn linked(&self, ply: usize, cell: Cell, rng: &mut Rng) -> Cell {
        let mut landings = if rng.below(4) == 0 { 0 } else { self.task.gauge.landings(&self.planes[ply], cell) };
        if landings == 0 {
            return self.task.near(cell, 1, rng);
        }
        (0..rng.below(landings.count_ones() as usize)).for_each(|_| landings &= landings - 1);
        self.task.cells[64 * cell.plane() + landings.trailing_zeros() as usize]
    }
}

#[cfg(test)]
mod tests {
    use halma_rules::Game;

    use super::super::changes::change;
    use super::*;

    #[test]
    fn no_change_adds_more_than_its_slack_and_only_a_legal_move_has_no_strain() {
        for (name, length) in [("halma8", 27), ("star2", 34), ("grid:7:4:2-1", 24)] {
            let game = Game::with_flags(name, "").unwrap();
            let (task, mut rng) = (Task::new(&game, &game.start(), length).unwrap(), Rng::new(&[1]));
            let mut plan = Plan::random(&task, &[], &mut rng).unwrap();
            for round in 0..100_000 {
                let (mut moves, before, slack) = (plan.moves.clone(), plan.strain, round % 2);
                if change(&plan, &mut moves, &mut rng).is_some() {
                    plan.consider(&moves, slack);
                }
                assert!(plan.strain <= before + slack, "{name}");
                for ((at, chosen), &strain) in
                    game.turns(game.start(), &plan.moves).zip(&plan.strains).filter(|_| round % 500 == 0)
                {
                    assert!(game.is_over(&at) || game.is_legal(&at, chosen) == (strain == 0), "{name}");
                }
            }
        }
    }
}
