//! Between a share of the points and Elo.

use std::f64::consts::LN_10;

/// Elo points for one unit of log-odds.
pub const ELO_SCALE: f64 = 400.0 / LN_10;

/// The lead that gives this share, where equal players get the `fair` one. It is infinite at 0 and at 1.
pub fn elo_of(share: f64, fair: f64) -> f64 {
    elo_of_odds(share * (1.0 - fair), (1.0 - share) * fair)
}

/// The inverse of [`elo_of`].
pub fn share_of(elo: f64, fair: f64) -> f64 {
    fair / (fair + (1.0 - fair) * libm::exp(-elo / ELO_SCALE))
}

pub(crate) fn elo_of_odds(won: f64, lost: f64) -> f64 {
    ELO_SCALE * libm::log(won / lost)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_players_share_evenly_and_400_elo_is_ten_to_one() {
        for fair in [0.5, 0.25, 1.0 / 6.0] {
            assert!((share_of(0.0, fair) - fair).abs() < 1e-12);
            assert!((elo_of(share_of(-137.0, fair), fair) + 137.0).abs() < 1e-9);
        }
        assert!((elo_of(10.0 / 11.0, 0.5) - 400.0).abs() < 1e-9);
        assert_eq!(elo_of(1.0, 0.5), f64::INFINITY);
    }
}
