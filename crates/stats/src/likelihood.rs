//! How well observed results can be explained by a distribution with a given mean, or a given mean over spread.
//!
//! Under a constraint `Σ qᵢ aᵢ = 0`, the likeliest distribution for observed shares `pᵢ` is `qᵢ = pᵢ / (1 + x aᵢ)`
//! with one multiplier `x`. Logarithms come from `libm`, so that a test stops at the same game on every processor.

/// What stands in for a count of zero, as in fishtest.
const UNSEEN: f64 = 0.001;
const MAX_STEPS: usize = 500;

/// The shares of `N` results, whose scores are spaced evenly from 0 to 1.
pub(crate) struct Observed<const N: usize> {
    shares: [f64; N],
    samples: f64,
}

impl<const N: usize> Observed<N> {
    pub(crate) fn new(counts: [u64; N]) -> Self {
        let counts = counts.map(|count| (count as f64).max(UNSEEN));
        let samples = counts.iter().sum();
        Observed { shares: counts.map(|count| count / samples), samples }
    }

    /// The log-likelihood that is lost by requiring this mean score.
    pub(crate) fn cost_of_mean(&self, mean: f64) -> Option<f64> {
        Some(self.constrained(Self::scores().map(|score| score - mean))?.1)
    }

    /// The log-likelihood that is lost by requiring a mean score this many standard deviations above a half.
    pub(crate) fn cost_of_lead(&self, lead: f64) -> Option<f64> {
        let mut fitted = [1.0 / N as f64; N];
        // The constraint is not linear, so follow its tangent at the last fit until that stops moving.
        for _ in 0..MAX_STEPS {
            let mean = dot(fitted, Self::scores());
            let variance = dot(fitted, Self::scores().map(|score| (score - mean) * (score - mean)));
            let spread_by = |score: f64| (variance + (score - mean) * (score - mean)) / (2.0 * variance.sqrt());
            let (next, cost) = self.constrained(Self::scores().map(|score| score - 0.5 - lead * spread_by(score)))?;
            if next.iter().zip(fitted).all(|(new, old)| (new - old).abs() < 1e-10) {
                return Some(cost);
            }
            fitted = next;
        }
        None
    }

    fn scores() -> [f64; N] {
        std::array::from_fn(|rank| rank as f64 / (N - 1) as f64)
    }

    /// The likeliest distribution under which `terms` average zero, and its cost.
    fn constrained(&self, terms: [f64; N]) -> Option<([f64; N], f64)> {
        let x = self.multiplier(terms)?;
        let divisors = terms.map(|term| (1.0 + x * term).max(f64::EPSILON));
        let mut fitted: [f64; N] = std::array::from_fn(|i| self.shares[i] / divisors[i]);
        // An unseen result can have a divisor that is all rounding error, so its share is what the others leave.
        let frailest = (0..N).min_by(|&a, &b| divisors[a].total_cmp(&divisors[b]))?;
        if divisors[frailest] < 1e-3 {
            fitted[frailest] = 0.0;
            fitted[frailest] = (1.0 - fitted.iter().sum::<f64>()).max(0.0);
        }
        Some((fitted, self.samples * dot(self.shares, divisors.map(libm::log))))
    }

    /// The root of the falling function `Σ pᵢ aᵢ / (1 + x aᵢ)`, by Newton's steps within a shrinking bracket.
    fn multiplier(&self, terms: [f64; N]) -> Option<f64> {
        let (least, most) = (terms.into_iter().reduce(f64::min)?, terms.into_iter().reduce(f64::max)?);
        if !(least < 0.0 && most > 0.0) {
            return None;
        }
        let (mut low, mut high, mut x) = (-1.0 / most, -1.0 / least, 0.0_f64);
        for _ in 0..MAX_STEPS {
            let ratios = terms.map(|term| term / (1.0 + x * term).max(f64::EPSILON));
            let value = dot(self.shares, ratios);
            *(if value > 0.0 { &mut low } else { &mut high }) = x;
            let newton = x + value / dot(self.shares, ratios.map(|ratio| ratio * ratio));
            if value.abs() < 1e-14 || high - low <= 4.0 * f64::EPSILON * x.abs() {
                break;
            }
            x = if low < newton && newton < high { newton } else { low.midpoint(high) };
        }
        Some(x)
    }
}

fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
