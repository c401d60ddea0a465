//! Sampling until an interval is narrow enough.

use crate::estimate::standard_errors;
use crate::{Estimate, Mean};

/// Samples that happen to agree would stop at once, with an interval of no width. So this many squared steps are added
/// to their spread. With no event in `n` trials, that gives a share about the interval of the rule of three, `3 / n`.
const UNSEEN_STEPS: f64 = 2.5;

/// A rule for a fixed-width interval, after Chow and Robbins: stop at the first sample with which it is met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Precision {
    /// How far the interval may reach to each side.
    pub within: f64,
    /// The least difference between two unequal outcomes, such as 1 for a count and 100 for a percentage.
    pub step: f64,
    /// No fewer samples will do. Stopping on a few would favour those whose spread is too small.
    pub fewest: u64,
}

impl Precision {
    /// The rule with at least 50 samples.
    pub fn new(within: f64, step: f64) -> Precision {
        Precision { within, step, fewest: 50 }
    }

    /// The mean with its 95% interval, which holds under this way of stopping.
    pub fn estimate(&self, samples: &Mean) -> Option<Estimate> {
        self.widened(samples).estimate()
    }

    /// Whether sampling may stop.
    pub fn is_met_by(&self, samples: &Mean) -> bool {
        // The first test is far quicker than the second, and never stricter.
        samples.count() >= self.samples_needed(samples)
            && self.estimate(samples).is_some_and(|estimate| estimate.error() <= self.within)
    }

    /// About how many samples it will take in all, if these are typical.
    pub fn samples_needed(&self, samples: &Mean) -> u64 {
        let (scale, count) = ((standard_errors() / self.within).powi(2), samples.count().max(2) as f64);
        // The positive root of n² = seen × n + unseen.
        let (seen, unseen) = (scale * samples.squared_deviations / (count - 1.0), scale * self.unseen());
        ((seen / 2.0 + (seen * seen / 4.0 + unseen).sqrt()) as u64).max(self.fewest)
    }

    fn unseen(&self) -> f64 {
        UNSEEN_STEPS * self.step * self.step
    }

    fn widened(&self, samples: &Mean) -> Mean {
        let mut widened = *samples;
        widened.squared_deviations += self.unseen();
        widened
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    const STUDIES: u64 = 2000;

    /// The share of simulated studies whose interval holds the true mean when they stop.
    fn coverage(rule: Precision, truth: f64, draw: impl Fn(&mut Rng) -> f64) -> f64 {
        let covers = |&seed: &u64| {
            let (mut rng, mut samples) = (Rng::new(&[seed]), Mean::default());
            while !rule.is_met_by(&samples) {
                samples.add(draw(&mut rng));
            }
            let found = rule.estimate(&samples).unwrap();
            assert!(found.error() <= rule.within);
            (found.low..=found.high).contains(&truth)
        };
        (0..STUDIES).filter(covers).count() as f64 / STUDIES as f64
    }

    #[test]
    fn intervals_cover_95_percent_when_sampling_stops_at_the_asked_width() {
        let lead = |rng: &mut Rng| (0..4).map(|_| rng.below(7) as f64 - 3.0).sum::<f64>();
        let share = |chance: f64| move |rng: &mut Rng| 100.0 * f64::from(rng.chance(chance));
        let skewed = |rng: &mut Rng| lead(rng) - 20.0 * f64::from(rng.chance(0.05));
        let cases = [
            ("a lead, within 0.5", coverage(Precision::new(0.5, 1.0), 0.0, lead)),
            ("a lead, within 1", coverage(Precision::new(1.0, 1.0), 0.0, lead)),
            ("a lead with rare disasters, within 0.5", coverage(Precision::new(0.5, 1.0), -1.0, skewed)),
            ("a share of 50%, within 5", coverage(Precision::new(5.0, 100.0), 50.0, share(0.5))),
            ("a share of 90%, within 2", coverage(Precision::new(2.0, 100.0), 90.0, share(0.9))),
            ("a share of 2%, within 2", coverage(Precision::new(2.0, 100.0), 2.0, share(0.02))),
        ];
        for (case, covered) in cases {
            println!("{case}: {:.1}% of {STUDIES}", 100.0 * covered);
        }
        // Three standard errors of the simulation below 95%.
        assert!(cases.iter().all(|(_, covered)| *covered >= 0.935), "{cases:?}");
    }
}
