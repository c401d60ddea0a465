//! A set of weights, ready to play one game.

use std::sync::{Arc, Mutex, PoisonError};

use halma_rules::{Game, Position};

use super::Weights;
use super::evaluation::Evaluation;
use super::odds::Odds;

/// Laying out weights costs as much as a short game, so those of the last few games are kept.
const KEPT: usize = 4;

pub(super) struct Evaluator {
    pub(super) contact: Evaluation,
    pub(super) solo: Evaluation,
    pub(super) odds: Odds,
    /// Tables alone are a poor guide to the last cells, and favour whoever moved last.
    pub(super) has_network: bool,
}

impl Evaluator {
    pub(super) fn new(game: &Game, weights: &Weights) -> Arc<Evaluator> {
        let [contact, solo] = [&weights.contact, &weights.solo].map(|model| Evaluation::new(game, model));
        Arc::new(Evaluator { contact, solo, odds: weights.odds, has_network: weights.solo.network.is_some() })
    }

    pub(super) fn built_in(game: &Game) -> Arc<Evaluator> {
        static RECENT: Mutex<Vec<(String, Arc<Evaluator>)>> = Mutex::new(Vec::new());
        let key = format!("{game} {}", game.seats().len());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent.iter().position(|(known, _)| *known == key).map(|place| recent.remove(place).1);
        let evaluator = known.unwrap_or_else(|| Evaluator::new(game, &Weights::built_in(game)));
        recent.truncate(KEPT - 1);
        recent.insert(0, (key, evaluator.clone()));
        evaluator
    }

    /// Whether every other army is behind the mover's last piece, or too far to one side, to matter again.
    pub(super) fn is_race(&self, position: &Position) -> bool {
        let seat = position.mover();
        let last = self.solo.rear(seat, position.army(seat)).last;
        let strangers = position.occupied() - position.army(seat);
        strangers.iter().all(|cell| self.solo.rows_left(seat, cell) > last + 1)
    }
}
