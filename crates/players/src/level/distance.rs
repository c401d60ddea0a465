//! The distance from each cell to a seat's far corner.

use halma_rules::{Cell, Game, Seat};
use serde::{Deserialize, Serialize};

/// One step, in the whole numbers that distances are kept in.
pub(crate) const STEP: i32 = 64;

/// A way to measure the distance to the far corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum Distance {
    /// The sum of the distances along the two edges of the goal. On the star's central rhombus, that is rows.
    Manhattan,
    /// In a straight line, as the board is drawn.
    Euclidean,
    /// The fewest steps of a lone piece.
    King,
}

impl TryFrom<String> for Distance {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Distance, Self::Error> {
        match name.to_ascii_lowercase().as_str() {
            "manhattan" => Ok(Distance::Manhattan),
            "euclidean" => Ok(Distance::Euclidean),
            "king" => Ok(Distance::King),
            _ => Err("the distance measures are manhattan, euclidean and king"),
        }
    }
}

impl Distance {
    pub(super) fn between(self, game: &Game, seat: Seat, a: Cell, b: Cell) -> i32 {
        match self {
            Distance::Manhattan => {
                let (a, b) = (game.offset(seat, a), game.offset(seat, b));
                STEP * ((a.0 - b.0).abs() + (a.1 - b.1).abs())
            }
            Distance::Euclidean => {
                let (a, b) = (game.board().centre(a), game.board().centre(b));
                // Not `hypot`, whose last digit differs between platforms.
                let (across, down) = (a.0 - b.0, a.1 - b.1);
                (f64::from(STEP) * (across * across + down * down).sqrt()).round() as i32
            }
            Distance::King => STEP * game.board().steps_between(a, b) as i32,
        }
    }
}
