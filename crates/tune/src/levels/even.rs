//! Spreading levels evenly between the two ends of a dial.

use itertools::Itertools;

use super::search::Search;
use super::target::MAX_GAP;
use crate::TuneError;

/// The games of each gap's match in each round, in 64ths of a confirmation. Early rounds only find the rough shape.
const ROUNDS: [u64; 9] = [1, 1, 1, 2, 4, 8, 16, 32, 64];
const FEWEST_GAMES: u64 = 24;

impl Search<'_, '_> {
    /// The settings, strongest first, and the mean gap between them.
    ///
    /// Each round measures the gaps between its notches, and moves the inner ones to where even ratings seem to lie.
    pub(super) fn evenly(&mut self, count: usize) -> Result<(Vec<String>, f64), TuneError> {
        let (target, dial) = (self.target, self.dials.last().expect("every kind has a dial"));
        if dial.len() < count {
            return Err(TuneError::Refused(format!("{} settings cannot give {count} levels", dial.len())));
        }
        let mut notches = (0..count).map(|level| level * (dial.len() - 1) / (count - 1)).collect_vec();
        let mut gap = MAX_GAP / 4.0;
        for (round, share) in ROUNDS.into_iter().enumerate() {
            let (confirming, gaps) = (target.aim_below(gap, self.trials.seats())?.games, count as u64 - 1);
            let games = (confirming * share / 64).max(FEWEST_GAMES.min(confirming));
            let later = gaps * confirming * (64 + ROUNDS[round + 1..].iter().sum::<u64>()) / 64;
            self.trials.begin(
                format!("evening the gaps, round {} of {}", round + 1, ROUNDS.len()),
                gaps * games,
                later,
            );
            let mut falls = vec![0.0];
            for (&above, &below) in notches.iter().tuple_windows() {
                let duel = self.trials.duel(&target.player(&dial[below])?, &target.player(&dial[above])?, games)?;
                falls.push(falls[falls.len() - 1] + (-duel.rough_elo()).max(1.0));
            }
            gap = (falls[count - 1] / gaps as f64).round().min(MAX_GAP);
            notches = respaced(&notches, &falls);
        }
        Ok((notches.iter().map(|&notch| dial[notch].clone()).collect(), gap))
    }
}

/// As many notches with even falls, if strength falls in a straight line between these. All differ.
fn respaced(notches: &[usize], falls: &[f64]) -> Vec<usize> {
    let last = notches.len() - 1;
    let mut spaced = vec![notches[0]];
    for level in 1..=last {
        let wanted = falls[last] * level as f64 / last as f64;
        let below = falls.partition_point(|&fall| fall < wanted).clamp(1, last);
        let part = (wanted - falls[below - 1]) / (falls[below] - falls[below - 1]);
        let notch = notches[below - 1] + (part * (notches[below] - notches[below - 1]) as f64).round() as usize;
        spaced.push(notch.clamp(spaced[level - 1] + 1, notches[last] - (last - level)));
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn respacing_closes_in_on_even_falls_and_keeps_the_ends() {
        let mut notches = vec![0, 25, 50, 75, 100];
        for _ in 0..4 {
            notches = respaced(&notches, &notches.iter().map(|notch| notch.pow(2) as f64).collect_vec());
        }
        assert_eq!(notches, [0, 50, 71, 87, 100]);
        assert_eq!(respaced(&[0, 1, 2], &[0.0, 1.0, 900.0]), [0, 1, 2]);
    }
}
