//! What the searches have in common: the moves of the root, and the way to report a line.

use std::cmp::Reverse;

use halma_rules::{Game, Move, MoveList, Position, Seat};

use super::MasterSettings;
use super::budget::Budget;
use super::evaluator::Evaluator;
use super::odds::Standing;
use super::weights::MOVE;
use crate::few::sort_few;
use crate::restraint::Restraint;
use crate::{Rng, Score, SearchInfo};

/// The root's best moves by the tables, which the network then puts in order.
pub(super) const SHORTLIST: usize = 20;

/// A move that the root may play.
#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub(super) chosen: Move,
    /// By the tables.
    pub(super) gain: i32,
    /// The handicap's random addition to its worth.
    pub(super) bonus: i32,
    /// The gain with the network's correction, for a move of the shortlist.
    pub(super) worth: i32,
}

/// One move's search.
pub(super) struct Search<'a> {
    pub(super) game: &'a Game,
    pub(super) evaluator: &'a Evaluator,
    pub(super) settings: &'a MasterSettings,
    /// It binds the root's seat alone.
    pub(super) restraint: &'a Restraint,
    pub(super) root: &'a Position,
    pub(super) is_race: bool,
    /// Whether the root means to stay at home, so that blocking the other side is no fault.
    pub(super) may_block: bool,
    pub(super) root_moves: Vec<RootMove>,
    pub(super) budget: Budget,
    pub(super) moves: &'a mut MoveList,
    pub(super) report: &'a mut dyn FnMut(&SearchInfo),
}

impl Search<'_> {
    /// Lists the moves that are open to the seat to move.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, position: &Position) {
        match position.mover() == self.root.mover() {
            true => self.restraint.list_moves(self.game, position, self.moves),
            false => self.game.list_moves(position, self.moves),
        }
    }

    /// Makes these the root's moves, best first.
    pub(super) fn rank(&mut self, moves: &[Move], rng: &mut Rng) {
        let Search { game, root, root_moves, .. } = self;
        let evaluation = if self.is_race { &self.evaluator.solo } else { &self.evaluator.contact };
        let (seat, noise) = (root.mover(), usize::from(self.settings.noise) * MOVE as usize / 100);
        let rival = game.only_opponent(seat).filter(|_| !self.is_race);
        game.backend().vectorised(
            #[inline(always)]
            || {
                let (own, theirs) =
                    (evaluation.accumulator(root, seat), rival.map(|rival| evaluation.accumulator(root, rival)));
                let gains = evaluation.gains(root, &own);
                let weighed =
                    |&chosen| RootMove { chosen, gain: gains.exact(chosen), bonus: rng.below(noise) as i32, worth: 0 };
                *root_moves = moves.iter().map(weighed).collect();
                root_moves.sort_unstable_by_key(|next| (Reverse(next.gain + next.bonus), next.chosen));
                let shortlist = &mut root_moves[..moves.len().min(SHORTLIST)];
                for next in shortlist.iter_mut() {
                    next.worth = next.gain - evaluation.correction([seat; 2], next.chosen, &own);
                    if let Some((rival, theirs)) = rival.zip(theirs.as_ref()) {
                        next.worth += evaluation.correction([rival, seat], next.chosen, theirs);
                    }
                }
                sort_few(shortlist, |next| (Reverse(next.worth + next.bonus), next.chosen));
            },
        );
        let wins = |next: &RootMove| game.has_finished(&game.after(root, next.chosen), seat);
        if (game.goal(seat) - root.occupied()).len() == 1
            && let Some(place) = root_moves.iter().position(wins)
        {
            root_moves[..=place].rotate_right(1);
        }
    }

    /// The root's standing if it needs this many moves, and the other seats those that `needed` gives.
    pub(super) fn standing(&self, moves_to_go: i32, needed: impl Fn(Seat) -> i32) -> Standing {
        Standing { is_race: self.is_race, ..Standing::of(self.game, self.root, moves_to_go, needed) }
    }

    /// Reports a line. `end` is the root's moves to a win, or if negative to a loss, if the search sees one.
    pub(super) fn announce(&mut self, depth: usize, standing: Standing, end: Option<i32>, line: &[Move]) {
        let score = end.map_or(Score::Lead(standing.lead() * 100 / MOVE), Score::End);
        let chance = end.map_or_else(|| self.evaluator.odds.chance(&standing), |moves| f64::from(moves > 0));
        let mut info = SearchInfo::new(depth as u32, score, self.budget.spent, line.into());
        info.win_permille = (self.game.seats().len() > 1).then_some((1000.0 * chance).round() as u16);
        info.standing = standing;
        (self.report)(&info);
    }
}
