//! The weights under which some observed moves are likeliest.

use halma_rules::{Move, Position};
use halma_stats::{Choice, ConditionalLogit, Estimate};

use super::settings::GREATEST_WEIGHT;
use super::{Habit, HabitCounter, HabitWeights};

/// A move that somebody played, among those that a `habits` player would have scored.
#[derive(Clone, Debug)]
pub struct Observation {
    all: Choice<{ Habit::COUNT }>,
    /// The choice among the steps and single jumps alone, if it fell on one of them.
    ///
    /// People overlook chains, and a chain that was missed is still there afterward, which would pass for a set-up.
    /// Under the model, the odds between two moves do not depend on the others, so leaving chains out biases nothing.
    plain: Option<Choice<{ Habit::COUNT }>>,
}

impl HabitCounter {
    /// A move as evidence. `None` in the endgame, or if it is not one of several [candidates](Self::candidates).
    pub fn observe(&self, position: &Position, played: Move) -> Option<Observation> {
        let candidates = Some(self.candidates(position)).filter(|all| all.len() > 1 && !self.is_endgame(position))?;
        let taken = candidates.iter().position(|&candidate| candidate == played)?;
        let options: Vec<_> =
            candidates.iter().map(|&candidate| self.counts(position, candidate).map(|count| count as i8)).collect();
        let plain: Vec<usize> =
            (0..candidates.len()).filter(|&place| !self.is_chain(position, candidates[place])).collect();
        let among_plain = |taken| Choice { options: plain.iter().map(|&place| options[place]).collect(), taken };
        let plain = plain.iter().position(|&place| place == taken).map(among_plain);
        Some(Observation { all: Choice { options, taken }, plain })
    }
}

impl Observation {
    /// The chance that a player who always takes the best score under these weights makes the same move.
    pub fn is_predicted_by(&self, weights: &HabitWeights) -> f64 {
        let Choice { options, taken } = &self.all;
        let scores: Vec<f64> = options.iter().map(|counts| weights.score(&counts.map(i32::from))).collect();
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        f64::from(scores[*taken] == best) / scores.iter().filter(|&&score| score == best).count() as f64
    }
}

/// The habits that best explain some moves, for a player that looks ahead on all of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HabitFit {
    /// The weights, in points for which a row gained is one.
    pub weights: HabitWeights,
    /// Their 95% intervals, in the order of [`Habit::ALL`].
    pub intervals: [Estimate; Habit::COUNT],
    /// The temperature at which they explain the moves.
    pub temperature: f64,
}

impl HabitFit {
    /// Fits the weights by conditional logit. `None` unless the moves clearly prefer gaining more to gaining less.
    pub fn new<'a>(observations: impl IntoIterator<Item = &'a Observation>) -> Option<HabitFit> {
        let choices: Vec<_> = observations.into_iter().flat_map(|observation| &observation.plain).collect();
        let fitted = ConditionalLogit::fit(&choices)?.weights;
        let gain = fitted[Habit::Gain as usize];
        let temperature = Some(1.0 / gain.value).filter(|_| gain.low > 0.0)?.min(GREATEST_WEIGHT);
        let intervals = fitted.map(|weight| weight.scaled(temperature));
        let weights = HabitWeights(intervals.map(|weight| weight.value.clamp(-GREATEST_WEIGHT, GREATEST_WEIGHT)));
        Some(HabitFit { weights, intervals, temperature })
    }
}

#[cfg(test)]
mod tests {
    use halma_rules::Game;

    use super::*;
    use crate::{Rng, Roster};

    #[test]
    fn the_fit_finds_the_weights_of_the_player_that_moved() {
        let game = Game::with_flags("star2", "").unwrap();
        let spec = Roster::default().resolve("habits:last=2,centre=0.5,reply=-1,look=500,temperature=1.5").unwrap();
        let (counter, mut player, mut rng) = (HabitCounter::new(&game), spec.build(&game).unwrap(), Rng::new(&[1]));
        let mut observations = Vec::new();
        for _ in 0..150 {
            let mut position = game.start();
            // Later on, leaving home and letting guests out take some choices away.
            for _ in 0..30 {
                let chosen = player.choose(&position, &mut rng);
                observations.extend(counter.observe(&position, chosen));
                game.play(&mut position, chosen);
            }
        }
        let fit = HabitFit::new(&observations).unwrap();
        for (habit, weight) in [(Habit::Last, 2.0), (Habit::Centre, 0.5), (Habit::Reply, -1.0), (Habit::Setup, 0.0)] {
            assert!((fit.weights[habit] - weight).abs() < 0.1 + 0.2 * f64::abs(weight), "{fit:?}");
        }
        assert!((fit.temperature - 1.5).abs() < 0.25, "{fit:?}");
        assert!(HabitFit::new(&[]).is_none());
    }
}
