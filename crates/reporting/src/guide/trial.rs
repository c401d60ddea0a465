//! What one treatment did for the weak and for the strong player.

use halma_experiments::ExperimentError;
use halma_experiments::question::{Answer, Effect};
use halma_stats::Estimate;

use super::advice::Which;
use halma_claims::conditions::unsuitable;
use halma_document::phrase::is_clear;

/// An effect of fewer moves is no advice, even if it is clear.
const WORTH_SAYING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strength {
    Weak,
    Strong,
}

impl Strength {
    pub(super) fn word(self) -> &'static str {
        if self == Strength::Weak { "weak" } else { "strong" }
    }

    pub(super) fn other(self) -> Strength {
        if self == Strength::Weak { Strength::Strong } else { Strength::Weak }
    }
}

/// A treatment of a question that has two players, the weak one first.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) answer: &'a Answer,
    place: usize,
}

impl<'a> Trial<'a> {
    pub(super) fn new(answer: &'a Answer, which: Which) -> Result<Trial<'a>, ExperimentError> {
        let (question, first) = (&answer.plan.question, Trial { answer, place: 0 });
        match which {
            _ if question.players.len() != 2 => Err(unsuitable("a guide's question has a weak and a strong player")),
            Which::Place(place) if place < question.treatments.len() => Ok(Trial { answer, place }),
            Which::Place(_) => Err(unsuitable(format!("{:?} lacks a treatment of the guide", question.question))),
            Which::Worst => Ok(first.best_by(|trial| -trial.value(Strength::Strong))),
        }
    }

    /// The treatment of the same question with the greatest merit.
    pub(super) fn best_by(self, merit: impl Fn(Trial<'a>) -> f64) -> Trial<'a> {
        let all = (0..self.answer.plan.question.treatments.len()).map(|place| Trial { place, ..self });
        all.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(self)
    }

    pub(super) fn name(self) -> &'a str {
        &self.answer.plan.question.treatments[self.place].name
    }

    /// The first number in its name, which is its setting.
    pub(super) fn number(self) -> usize {
        self.name().split(' ').find_map(|word| word.parse().ok()).unwrap_or_default()
    }

    pub(super) fn opening(self) -> &'a str {
        self.answer.plan.question.treatments[self.place].opening.as_deref().unwrap_or_default()
    }

    /// The place of a player's effect in the answer.
    pub(super) fn effect_place(self, player: Strength) -> usize {
        player as usize * self.answer.plan.question.treatments.len() + self.place
    }

    pub(super) fn effect(self, player: Strength) -> &'a Effect {
        &self.answer.effects[self.effect_place(player)]
    }

    pub(super) fn value(self, player: Strength) -> f64 {
        self.effect(player).estimate().map_or(0.0, |estimate| estimate.value)
    }

    /// The effect, if it is worth saying.
    pub(super) fn telling(self, player: Strength) -> Option<Estimate> {
        self.effect(player).estimate().filter(|&estimate| is_clear(estimate) && estimate.value.abs() >= WORTH_SAYING)
    }

    /// The player whose figure a piece of advice gives, and that figure.
    pub(super) fn headline(self) -> Option<(Strength, Estimate)> {
        leading(self.telling(Strength::Weak), self.telling(Strength::Strong))
    }
}

/// The strong player leads, unless only the weak one shows an effect, or a larger one in the other direction.
fn leading(weak: Option<Estimate>, strong: Option<Estimate>) -> Option<(Strength, Estimate)> {
    let outweighs = |weak: &Estimate| strong.is_none_or(|strong| weak.value / strong.value < -1.0);
    weak.filter(outweighs).map(|weak| (Strength::Weak, weak)).or(strong.map(|strong| (Strength::Strong, strong)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weak_player_leads_only_with_something_else_to_say() {
        let leader = |weak: Option<f64>, strong: Option<f64>| {
            let exactly = |value| Estimate { value, low: value, high: value };
            leading(weak.map(exactly), strong.map(exactly)).map(|(player, _)| player)
        };
        assert_eq!(leader(Some(-9.0), Some(-2.0)), Some(Strength::Strong));
        assert_eq!(leader(Some(1.0), Some(-2.0)), Some(Strength::Strong));
        assert_eq!(leader(Some(4.0), Some(-2.0)), Some(Strength::Weak));
        assert_eq!(leader(Some(4.0), None), Some(Strength::Weak));
        assert_eq!(leader(None, None), None);
    }
}
