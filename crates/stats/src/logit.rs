//! Conditional logit: each option of a choice is taken in proportion to exp(weights · its features).

use crate::cholesky::{Cholesky, dot};
use crate::estimate::{Estimate, standard_errors};

/// The inverse variance of a normal prior on each weight. It keeps finite those that the choices do not bound.
const RIDGE: f64 = 0.05;
const MOST_STEPS: usize = 100;
/// The rise in log likelihood below which a step is the last.
const TOLERANCE: f64 = 1e-6;

/// Some options, each with `N` features, of which one was taken.
#[derive(Clone, Debug)]
pub struct Choice<const N: usize> {
    /// The features of each option.
    pub options: Vec<[i8; N]>,
    /// The index of the one that was taken.
    pub taken: usize,
}

/// The weights under which some choices are likeliest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConditionalLogit<const N: usize> {
    /// Each with an interval that takes the choices to be independent.
    pub weights: [Estimate; N],
}

/// The log likelihood at some weights, with its gradient and the negative of its Hessian.
struct Slope<const N: usize> {
    height: f64,
    gradient: [f64; N],
    curvature: [[f64; N]; N],
}

impl<const N: usize> ConditionalLogit<N> {
    /// Climbs by Newton's method. `None` without choices.
    pub fn fit(choices: &[&Choice<N>]) -> Option<ConditionalLogit<N>> {
        choices.first()?;
        let mut weights = [0.0; N];
        let mut here = Slope::at(&weights, choices);
        let mut stride = 1.0;
        for _ in 0..MOST_STEPS {
            let step = here.factored()?.solve(&here.gradient);
            if dot(&step, &here.gradient) < TOLERANCE {
                break;
            }
            let trial = std::array::from_fn(|feature| weights[feature] + stride * step[feature]);
            let there = Slope::at(&trial, choices);
            if there.height > here.height {
                (weights, here, stride) = (trial, there, 1.0);
            } else {
                stride /= 2.0;
            }
        }
        let factored = here.factored()?;
        let estimate = |feature: usize| {
            let unit: [f64; N] = std::array::from_fn(|other| f64::from(other == feature));
            let reach = standard_errors() * factored.solve(&unit)[feature].sqrt();
            Estimate { value: weights[feature], low: weights[feature] - reach, high: weights[feature] + reach }
        };
        Some(ConditionalLogit { weights: std::array::from_fn(estimate) })
    }
}

impl<const N: usize> Slope<N> {
    fn at(weights: &[f64; N], choices: &[&Choice<N>]) -> Slope<N> {
        let mut slope = Slope {
            height: -RIDGE * dot(weights, weights) / 2.0,
            gradient: weights.map(|weight| -RIDGE * weight),
            curvature: std::array::from_fn(|row| std::array::from_fn(|column| RIDGE * f64::from(row == column))),
        };
        choices.iter().for_each(|choice| slope.add(weights, choice));
        slope
    }

    fn add(&mut self, weights: &[f64; N], Choice { options, taken }: &Choice<N>) {
        let options: Vec<[f64; N]> = options.iter().map(|features| features.map(f64::from)).collect();
        let scores: Vec<f64> = options.iter().map(|features| dot(weights, features)).collect();
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let odds: Vec<f64> = scores.iter().map(|score| libm::exp(score - best)).collect();
        let total: f64 = odds.iter().sum();
        let expected = |feature: usize| options.iter().zip(&odds).map(|(all, odds)| all[feature] * odds).sum::<f64>();
        let mean: [f64; N] = std::array::from_fn(|feature| expected(feature) / total);
        self.height += scores[*taken] - best - libm::log(total);
        (0..N).for_each(|feature| self.gradient[feature] += options[*taken][feature] - mean[feature]);
        for (features, odds) in options.iter().zip(&odds) {
            let excess: [f64; N] = std::array::from_fn(|feature| features[feature] - mean[feature]);
            for (row, along) in self.curvature.iter_mut().zip(excess) {
                let factor = along * odds / total;
                row.iter_mut().zip(excess).for_each(|(entry, across)| *entry += factor * across);
            }
        }
    }

    fn factored(&self) -> Option<Cholesky> {
        Cholesky::new(self.curvature.iter().map(|row| row.to_vec()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_two_options_the_weight_is_the_log_of_the_odds() {
        let [first, second] = [0, 1].map(|taken| Choice { options: vec![[1, 7], [0, 7]], taken });
        let choices = [vec![&first; 750], vec![&second; 250]].concat();
        let [telling, idle] = ConditionalLogit::fit(&choices).unwrap().weights;
        assert!((telling.value - 3f64.ln()).abs() < 1e-3 && (telling.error() - 0.143).abs() < 1e-3, "{telling:?}");
        assert!(idle.value.abs() < 1e-9 && idle.error() > 5.0, "{idle:?}");
    }
}
