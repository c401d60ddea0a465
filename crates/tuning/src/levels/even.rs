//! Spreading levels evenly between the two ends of a dial.

use itertools::Itertools;

use super::search::Search;
use super::target::MAX_GAP;
use crate::TuneError;

/// The games of each gap's match in each round, in 64ths of a confirmation. Early rounds only find the rough shape.
const ROUNDS: [u64; 9] = [1, 1, 1, 2, 4, 8, 16, 32, 64];
const FEWEST_GAMES: u64 = 24;
/// A gap that measures less is taken as this, so that one unlucky match does not flatten its steps for good.
const LEAST_FALL: f64 = 20.0;
/// Beyond this gap the weaker level scores under 5%, and measuring it takes hours.
const WIDEST_GAP: f64 = 500.0;
/// The round after which the gaps are known well enough to say so.
const ROUGH_ROUND: usize = 1;

impl Search<'_, '_> {
    /// The settings, strongest first, and the mean gap between them.
    ///
    /// Each round measures the gaps between its notches, and moves the inner ones to where even ratings seem to lie.
    /// A dial may be steep in places, so what earlier rounds showed of its shape within a gap is kept.
    pub(super) fn evenly(&mut self, count: usize) -> Result<(Vec<String>, f64), TuneError> {
        let (target, dial) = (self.target, self.dials.last().expect("every kind has a dial"));
        if dial.len() < count {
            return Err(TuneError::Refused(format!("{} settings cannot give {count} levels", dial.len())));
        }
        let mut steps = vec![1.0; dial.len() - 1];
        let mut gap = MAX_GAP / 4.0;
        for (round, share) in ROUNDS.into_iter().enumerate() {
            let (confirming, gaps) = (target.aim_below(gap, self.trials.fair_share())?.games, count as u64 - 1);
            let games = (confirming * share / 64).max(FEWEST_GAMES.min(confirming));
            let later = gaps * confirming * (64 + ROUNDS[round + 1..].iter().sum::<u64>()) / 64;
            self.trials.begin(
                format!("evening the gaps, round {} of {}", round + 1, ROUNDS.len()),
                gaps * games,
                later,
            );
            for (above, below) in evenly_spaced(&steps, count).into_iter().tuple_windows() {
                let duel = self.trials.duel(&target.player(&dial[below])?, &target.player(&dial[above])?, games)?;
                stretch(
                    &mut steps[above..below],
                    duel.elo()
                        .map_or(LEAST_FALL, |elo| if elo.value.is_finite() { -elo.value } else { -elo.high })
                        .max(LEAST_FALL),
                );
            }
            gap = (steps.iter().sum::<f64>() / gaps as f64).round().min(MAX_GAP);
            if round == ROUGH_ROUND && gap > WIDEST_GAP && target.games.is_none() {
                return Err(TuneError::Refused(format!(
                    "{count} levels would be about {gap} Elo apart or more, where the weaker wins too seldom to measure; \
                     give a larger --count, a lower --max-nodes, or a number of --games"
                )));
            }
        }
        Ok((evenly_spaced(&steps, count).iter().map(|&notch| dial[notch].clone()).collect(), gap))
    }
}

/// Scales the steps so that they add up to the fall.
fn stretch(steps: &mut [f64], fall: f64) {
    let factor = fall / steps.iter().sum::<f64>();
    steps.iter_mut().for_each(|step| *step *= factor);
}

/// So many notches with even falls, given the fall from each notch of the dial to the next. All differ.
fn evenly_spaced(steps: &[f64], count: usize) -> Vec<usize> {
    let (total, last) = (steps.iter().sum::<f64>(), count - 1);
    let mut spaced = vec![0];
    for level in 1..=last {
        let mut left = total * level as f64 / last as f64;
        let nearest = steps.iter().take_while(|&step| {
            left -= step;
            left > -step / 2.0
        });
        spaced.push(nearest.count().clamp(spaced[level - 1] + 1, steps.len() - (last - level)));
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_close_in_on_even_falls_even_across_a_cliff() {
        let fall = |notch: usize| (notch + 10 * (notch.clamp(40, 50) - 40)) as f64;
        let mut steps = vec![1.0; 100];
        for _ in ROUNDS {
            for (above, below) in evenly_spaced(&steps, 5).into_iter().tuple_windows() {
                stretch(&mut steps[above..below], fall(below) - fall(above));
            }
        }
        assert_eq!(evenly_spaced(&steps, 5), [0, 41, 45, 50, 100]);
        assert_eq!(evenly_spaced(&[1.0, 900.0], 3), [0, 1, 2]);
    }
}
