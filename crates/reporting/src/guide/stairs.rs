//! What each habit adds to those before it.

use halma_analysis::card::advice;
use halma_charts::{Stair, Staircase};
use halma_claims::conditions::unsuitable;
use halma_document::{Figure, Table};
use halma_experiments::ExperimentError;
use halma_experiments::question::Answer;
use halma_players::Habit;
use halma_stats::Estimate;
use itertools::Itertools;

const LEVEL: Estimate = Estimate { value: 0.0, low: 0.0, high: 0.0 };

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) habit: Habit,
    /// The lead, with this habit and those before it, over a player that has only the first.
    total: Estimate,
    /// What this habit adds. For the first, that is over stopping after one jump.
    pub(super) rise: Estimate,
    /// The games behind the rise.
    pub(super) games: u64,
}

pub(super) struct Stairs {
    pub(super) steps: Vec<Step>,
}

impl Stairs {
    /// From a question whose first treatment takes the first habit away, and whose others each add the next.
    pub(super) fn new(answer: &Answer) -> Result<Stairs, ExperimentError> {
        let mut steps = Vec::new();
        let (mut below, mut games_below) = (LEVEL, 0);
        for (habit, effect) in Habit::ALL.into_iter().zip(&answer.effects) {
            let lead = effect
                .estimate()
                .ok_or_else(|| unsuitable(format!("{:?} has too few games; give --games 4 or more", effect.name)))?;
            if habit == Habit::Gain {
                steps.push(Step { habit, total: LEVEL, rise: lead.negated(), games: effect.counted });
            } else {
                steps.push(Step { habit, total: lead, rise: lead.minus(below), games: effect.counted + games_below });
                (below, games_below) = (lead, effect.counted);
            }
        }
        Ok(Stairs { steps })
    }

    pub(super) fn figure(&self, name: &str, game: &str) -> Figure {
        let mut data =
            Table::new(["habit", "total", "total_low", "total_high", "rise", "rise_low", "rise_high", "games"]);
        let mut chart = Staircase::default();
        for &Step { habit, total, rise, games } in &self.steps {
            let numbers = [total, rise].into_iter().flat_map(Estimate::numbers).map(|number| format!("{number:.2}"));
            data.push([habit.key().into()].into_iter().chain(numbers).chain([games.to_string()]));
            let figure = if habit == Habit::Gain { "Start".into() } else { format!("{:+.0}", rise.value) };
            chart.stairs.push(Stair { label: advice(habit).into(), total: total.numbers(), figure });
        }
        let (whole, games) =
            (self.steps.last().map_or(LEVEL, |step| step.total), self.steps.iter().map(|step| step.games));
        let (fewest, most) = games.minmax().into_option().unwrap_or_default();
        chart.heading = format!("{game}: with the whole card you get home {:.0} moves sooner", whole.value);
        chart.axis_title = "Lead in moves".into();
        chart.caption = format!(
            "Each stair adds one habit, and shows the lead over a computer that only takes the longest jump. Each rise \
             rests on {fewest} to {most} games. The black ticks are 95% intervals."
        );
        Figure::new(name, &chart.heading, chart.to_svg(), data)
    }
}
