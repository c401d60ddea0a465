//! One number to tune, and its range.

use std::str::FromStr;

use halma_players::PlayerSpec;
use serde::Serialize;

use crate::TuneError;

/// The largest size of a bound, and the inverse of the smallest step.
const LIMIT: f64 = 1e9;
/// Without a given step, a range is this many steps wide.
const USUAL_STEPS: f64 = 10.0;

/// A player's key with a start and a range, read from `KEY=START:MIN:MAX[:STEP]`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Parameter {
    /// The key, such as `slip` or `option.Hash`.
    pub key: String,
    /// The value to start from.
    pub start: f64,
    /// The lowest value.
    pub min: f64,
    /// The highest value.
    pub max: f64,
    /// How far to each side the last games look: fishtest's `c_end`.
    pub step: f64,
    /// Whether the player takes only whole numbers here.
    pub whole: bool,
}

impl FromStr for Parameter {
    type Err = TuneError;

    fn from_str(text: &str) -> Result<Parameter, TuneError> {
        let refuse = |cause: &str| TuneError::Refused(cause.into());
        let malformed =
            || refuse("write it as KEY=START:MIN:MAX[:STEP], such as slip=0.5:0:1, with numbers within ±1e9");
        let (key, fields) = text.rsplit_once('=').ok_or_else(malformed)?;
        let fields: Vec<&str> = fields.split(':').map(str::trim).collect();
        let number = |field: &&str| field.parse::<f64>().ok().filter(|number| number.abs() <= LIMIT);
        let (start, min, max, step) = match fields.iter().map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[start, min, max]) => (start, min, max, (max - min) / USUAL_STEPS),
            Some(&[start, min, max, step]) => (start, min, max, step),
            _ => return Err(malformed()),
        };
        if min >= max || !(min..=max).contains(&start) {
            return Err(refuse("MIN must be below MAX, with START from one to the other"));
        }
        if !(1.0 / LIMIT..=max - min).contains(&step) {
            return Err(refuse("STEP must be at least 1e-9, and no wider than the range"));
        }
        let whole = fields[..3].iter().all(|field| field.parse::<i64>().is_ok());
        Ok(Parameter { key: key.trim().into(), start, min, max, step, whole })
    }
}

impl Parameter {
    /// Checks the key and the range against a player, which also knows best whether the numbers are whole.
    pub(super) fn fitted_to(mut self, player: &PlayerSpec) -> Result<Parameter, TuneError> {
        let set = |value: &str| player.clone().with(&self.key, value);
        for value in [self.start, self.min, self.max] {
            set(&value.to_string())?;
        }
        // An engine's options are text to us, so there the way that the numbers were written decides.
        if !self.key.to_lowercase().starts_with("option.") {
            if set("text").is_ok() {
                return Err(TuneError::Refused(format!("{} is not a number, so it cannot be tuned", self.key)));
            }
            let fraction = self.min + (self.max - self.min).min(1.0) / 2.0;
            self.whole = set(&fraction.to_string()).is_err();
        }
        Ok(self)
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        // Adding zero turns -0 into 0, which a whole-number key can read.
        value.clamp(self.min, self.max) + 0.0
    }

    /// The value to a thousandth of a step, which is far finer than games can tell.
    pub(super) fn shortened(&self, value: f64) -> f64 {
        let decimals = (3.0 - libm::log10(self.step).floor()).max(0.0) as usize;
        self.clamp(format!("{value:.decimals$}").parse().unwrap_or(value))
    }

    /// A value that the player takes. A whole number is rounded up if its fraction and `lot` make one or more.
    pub(super) fn playable(&self, value: f64, lot: f64) -> f64 {
        if self.whole { self.clamp((value + lot).floor()) } else { self.shortened(value) }
    }
}

#[cfg(test)]
mod tests {
    use halma_players::Roster;

    use super::*;

    fn fitted(player: &str, text: &str) -> Parameter {
        text.parse::<Parameter>().unwrap().fitted_to(&Roster::default().resolve(player).unwrap()).unwrap()
    }

    #[test]
    fn the_player_says_what_is_whole_and_the_spelling_does_for_an_option() {
        assert!(!fitted("level", "slip=1:0:1").whole && fitted("level", " Pool = 2.0 : 1 : 9").whole);
        assert!(fitted("ugi", "option.A=-1:-5:5:0.5").whole && !fitted("ugi", "option.A=1.0:0:5").whole);
    }

    #[test]
    fn rounding_by_lot_is_right_on_average_and_stays_in_range() {
        let pool = fitted("level", "pool=2:1:9");
        let sum: f64 = (0..8).map(|lot| pool.playable(3.25, f64::from(lot) / 8.0)).sum();
        assert_eq!((sum / 8.0, pool.playable(9.5, 0.9), pool.playable(-3.0, 0.0)), (3.25, 9.0, 1.0));
    }
}
