//! How far SPSA looks and moves as a run goes on. The formulas and exponents are fishtest's.

use libm::pow;

const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// `A`, which damps the first moves, as a share of the run.
const DAMPING: f64 = 0.1;

/// The gains of one batch, in units of each parameter's step.
pub(super) struct Gains {
    /// How far the two players stand from the present value: `c`.
    pub(super) reach: f64,
    /// How far each net win moves that value: `R × c`.
    pub(super) pull: f64,
}

impl Gains {
    /// The gains after `played` of `total` games, with `R` ending at `rate`. An iteration is a pair of games.
    ///
    /// The powers come from libm, since the system's own differ between machines in the last bit.
    pub(super) fn new(played: u64, total: u64, rate: f64) -> Gains {
        let (iteration, last) = (played as f64 / 2.0 + 1.0, total as f64 / 2.0);
        let reach = pow(last / iteration, GAMMA);
        let a = rate * pow((DAMPING * last + last) / (DAMPING * last + iteration), ALPHA);
        Gains { reach, pull: a / reach }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_fishtests_formulas_written_out() {
        let (c_end, r_end, n, big_a) = (7.0_f64, 0.002, 10_000.0_f64, 1000.0);
        let (c, a) = (c_end * n.powf(0.101), r_end * c_end.powi(2) * (big_a + n).powf(0.602));
        for k in [1.0_f64, 2.0, 777.0, n] {
            let c_k = c / k.powf(0.101);
            let r_k = a / (big_a + k).powf(0.602) / c_k.powi(2);
            let gains = Gains::new(2 * (k as u64 - 1), 20_000, r_end);
            assert!((gains.reach * c_end - c_k).abs() < 1e-12 && (gains.pull * c_end - r_k * c_k).abs() < 1e-12);
        }
    }
}
