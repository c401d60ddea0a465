//! Ratings for thousands of players, most of whom have few games.
//!
//! Each strength has a normal prior round the crowd's mean, so a perfect score has a rating too. The fit takes one
//! player at a time, which needs no matrix.

use crate::elo::ELO_SCALE;
use crate::estimate::{Estimate, standard_errors};

/// The prior's standard deviation in Elo, which is what Glicko gives a newcomer.
const SPREAD: f64 = 350.0;
const MOST_ROUNDS: usize = 2000;

/// The games that one player won and lost against an opponent.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// The opponent's index.
    pub opponent: usize,
    /// The player's wins.
    pub wins: f64,
    /// The opponent's wins.
    pub losses: f64,
}

/// Each player's Elo above the anchor, given each player's meetings. `None` for one who neither won nor lost.
pub fn crowd_ratings(meetings: &[Vec<Meeting>], anchor: usize) -> Vec<Option<Estimate>> {
    let prior = (ELO_SCALE / SPREAD).powi(2);
    let mut strengths = vec![0.0; meetings.len()];
    let mut variances = vec![1.0 / prior; meetings.len()];
    for _ in 0..MOST_ROUNDS {
        let mut longest_step = 0.0_f64;
        for (player, own) in meetings.iter().enumerate() {
            let (mut slope, mut curvature, mut information) = (-prior * strengths[player], prior, prior);
            for &Meeting { opponent, wins, losses } in own {
                // An opponent whose strength is in doubt pulls the odds toward even, and says less.
                let damping = 1.0 / (1.0 + std::f64::consts::PI * variances[opponent] / 8.0).sqrt();
                let chance = 1.0 / (1.0 + libm::exp(damping * (strengths[opponent] - strengths[player])));
                let weight = (wins + losses) * chance * (1.0 - chance) * damping * damping;
                slope += damping * (wins - (wins + losses) * chance);
                curvature += weight;
                information += weight / (1.0 + weight * variances[opponent]);
            }
            let step = (slope / curvature).clamp(-1.0, 1.0);
            strengths[player] += step;
            variances[player] = 1.0 / information;
            longest_step = longest_step.max(step.abs());
        }
        if longest_step < 1e-5 {
            break;
        }
    }
    let rating = |player: usize| {
        let value = ELO_SCALE * (strengths[player] - strengths[anchor]);
        let variance = if player == anchor { 0.0 } else { variances[player] + variances[anchor] };
        let reach = ELO_SCALE * standard_errors() * variance.sqrt();
        let is_rated = meetings[player].iter().any(|meeting| meeting.wins + meeting.losses > 0.0);
        is_rated.then_some(Estimate { value, low: value - reach, high: value + reach })
    };
    (0..meetings.len()).map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, share_of};

    #[test]
    fn intervals_cover_visitors_who_meet_only_levels() {
        let mut rng = Rng::new(&[1]);
        let mut truth = vec![0.0, 200.0, -200.0];
        truth.extend((0..1500).map(|_| (0..12).map(|_| rng.fraction() - 0.5).sum::<f64>() * 300.0));
        let mut meetings = vec![Vec::new(); truth.len()];
        for (visitor, level) in (3..truth.len()).flat_map(|visitor| (0..3).map(move |level| (visitor, level))) {
            let wins = (0..4).filter(|_| rng.chance(share_of(truth[visitor] - truth[level], 0.5))).count() as f64;
            meetings[visitor].push(Meeting { opponent: level, wins, losses: 4.0 - wins });
            meetings[level].push(Meeting { opponent: visitor, wins: 4.0 - wins, losses: wins });
        }
        let ratings: Vec<Estimate> = crowd_ratings(&meetings, 0).into_iter().flatten().collect();
        let covered = ratings.iter().zip(&truth).filter(|(it, truth)| (it.low..=it.high).contains(truth)).count();
        assert!((0.93..0.98).contains(&(covered as f64 / truth.len() as f64)), "{covered}");
        assert!(
            (ratings[1].value - 200.0).abs() < 35.0 && (ratings[2].value + 200.0).abs() < 35.0,
            "{:?}",
            &ratings[..3]
        );
    }
}
