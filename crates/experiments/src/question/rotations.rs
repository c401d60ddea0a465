//! From the games of a match to its samples. The games of a rotation, one for each seat, are one sample.

use halma_arena::{Duplicates, GameResult, StoredGame, Termination};

use super::{Flaws, Measure};
use crate::experiment::TREATED;

#[derive(Clone, Default)]
pub(super) struct Rotation {
    /// The mean of its games. `None` if one repeats an earlier game or has no value, which would unbalance the seats.
    pub(super) value: Option<f64>,
    pub(super) distinct: u64,
    pub(super) flaws: Flaws,
    /// The number and the digest of one of its games.
    pub(super) witness: (u64, String),
}

pub(super) struct Rotations {
    measure: Measure,
    duplicates: Duplicates,
    pub(super) all: Vec<Rotation>,
}

impl Rotations {
    pub(super) fn new(measure: Measure) -> Rotations {
        Rotations { measure, duplicates: Duplicates::default(), all: Vec::new() }
    }

    /// Counts the next game in order.
    pub(super) fn add(&mut self, game: &StoredGame) {
        let (result, seats) = (&game.result, game.result.players.len() as u64);
        if result.number.is_multiple_of(seats) || self.all.is_empty() {
            self.all.push(Rotation { value: Some(0.0), ..Rotation::default() });
        }
        let (is_distinct, value) = (self.duplicates.is_distinct(game), value(self.measure, game));
        let rotation = self.all.last_mut().expect("one has just been added");
        rotation.value =
            rotation.value.zip(value).filter(|_| is_distinct).map(|(sum, value)| sum + value / seats as f64);
        rotation.distinct += u64::from(is_distinct);
        let trial = game.trial.clone().unwrap_or_default();
        rotation.flaws.add(&Flaws {
            unfinished: is_unfinished(result).into(),
            forfeited: (result.termination == Termination::Forfeit).into(),
            unmeasured: value.is_none().into(),
            interrupted: trial.was_interrupted.into(),
            waived: (trial.waived > 0).into(),
            overruled: (trial.overruled > 0).into(),
        });
        if result.number % seats == result.rotation() % seats {
            rotation.witness = (result.number, game.digest());
        }
    }
}

fn is_unfinished(result: &GameResult) -> bool {
    matches!(result.termination, Termination::Blocked | Termination::Capped)
}

fn value(measure: Measure, StoredGame { result, trial, .. }: &StoredGame) -> Option<f64> {
    let (treated, seats) = (result.players.iter().position(|label| label == TREATED)?, result.players.len() as f64);
    match measure {
        Measure::Lead => {
            let needed = &trial.as_ref()?.moves_needed;
            let (own, all) = (f64::from(*needed.get(treated)?), needed.iter().copied().map(f64::from).sum::<f64>());
            Some((all - own) / (seats - 1.0) - own)
        }
        Measure::Wins => Some(match (result.winner, &result.forfeit) {
            (Some(winner), _) => 100.0 * f64::from(winner.index() == treated),
            (None, Some(forfeit)) => 100.0 * f64::from(forfeit.seat.index() != treated) / (seats - 1.0),
            (None, None) => 100.0 / seats,
        }),
        Measure::Plies => (result.termination != Termination::Forfeit).then_some(result.plies.into()),
        Measure::Unfinished => Some(100.0 * f64::from(is_unfinished(result))),
    }
}
