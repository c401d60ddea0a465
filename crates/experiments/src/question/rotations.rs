//! From the games of a match to its samples. The games of a rotation, one for each seat, are one sample.

use halma_arena::{CrossTable, GameResult, StoredGame, Termination};

use super::TREATED;
use super::{Flaws, Measure};

#[derive(Clone, Default)]
pub(super) struct Rotation {
    /// The mean of its games. `None` if one has no value, which would unbalance the seats.
    pub(super) value: Option<f64>,
    /// Whether chance has played no part up to here, so that the games only repeat each other.
    pub(super) is_repeat: bool,
    /// The distinct games up to here.
    pub(super) distinct: u64,
    pub(super) flaws: Flaws,
    /// The number and the digest of one of its games.
    pub(super) witness: (u64, String),
}

pub(super) struct Rotations {
    measure: Measure,
    table: CrossTable,
    pub(super) all: Vec<Rotation>,
}

impl Rotations {
    pub(super) fn new(measure: Measure) -> Rotations {
        Rotations { measure, table: CrossTable::default(), all: Vec::new() }
    }

    /// Counts the next game in order.
    pub(super) fn add(&mut self, game: &StoredGame) {
        let (result, seats) = (&game.result, game.result.players.len() as u64);
        if result.number.is_multiple_of(seats) || self.all.is_empty() {
            self.all.push(Rotation { value: Some(0.0), ..Rotation::default() });
        }
        self.table.add(result);
        let value = value(self.measure, game);
        let rotation = self.all.last_mut().expect("one has just been added");
        rotation.value = rotation.value.zip(value).map(|(sum, value)| sum + value / seats as f64);
        rotation.is_repeat = self.table.repeats() > 0;
        rotation.distinct = self.table.distinct();
        let trial = game.trial.clone().unwrap_or_default();
        rotation.flaws.add(&Flaws {
            unfinished: is_unfinished(result).into(),
            forfeited: (result.termination == Termination::Forfeit).into(),
            unmeasured: value.is_none().into(),
            interrupted: trial.was_interrupted.into(),
            waived: (trial.waived > 0).into(),
            overruled: (trial.overruled > 0).into(),
        });
        if result.number % seats == result.number / seats % seats {
            rotation.witness = (result.number, game.digest());
        }
    }
}

fn is_unfinished(result: &GameResult) -> bool {
    matches!(result.termination, Termination::Blocked | Termination::Capped)
}

fn value(measure: Measure, game @ StoredGame { result, .. }: &StoredGame) -> Option<f64> {
    let treated = result.players.iter().position(|label| label == TREATED)?;
    match measure {
        Measure::Lead => moves_needed(game).map(|[own, rivals]| rivals - own),
        Measure::Wins => Some(100.0 * result.side(treated).map(|seat| result.points(seat)).sum::<f64>()),
        Measure::Plies => (result.termination != Termination::Forfeit).then_some(result.plies.into()),
        Measure::Unfinished => Some(100.0 * f64::from(is_unfinished(result))),
    }
}

/// The moves that the treated side needed to get home, and those that the others did on average.
pub(super) fn moves_needed(StoredGame { result, trial, .. }: &StoredGame) -> Option<[f64; 2]> {
    let needed = &trial.as_ref()?.moves_needed;
    let treated = result.players.iter().position(|label| label == TREATED)?;
    // A team is home with its slower seat.
    let of_side = |seat| result.side(seat).filter_map(|ally| needed.get(ally)).max().copied().map(f64::from);
    let others = (0..needed.len()).filter(|&seat| result.side(treated).all(|ally| ally != seat));
    Some([of_side(treated)?, others.clone().filter_map(of_side).sum::<f64>() / others.count() as f64])
}
