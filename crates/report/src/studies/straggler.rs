//! Holding one piece at home for a number of turns.

use halma_charts::{LineChart, LinePoint, LineSeries};
use halma_experiments::{Arm, End, Experiment, ExperimentError, LEAD, Stage, Treatment};
use halma_rules::Seat;
use halma_stats::Estimate;

use super::design::{Design, Picture};
use super::wording::{gains, moves};
use super::{Study, View};
use crate::phrase::percent;

pub(super) const DESIGN: Design = Design {
    name: "straggler",
    method: "The cost is the lead that the waiting side loses at the finish. Its intervals hold for all of a player's \
             waits together.",
    play: |experiment| Ok([play(experiment)?, Vec::new(), Vec::new()]),
    answer,
    pictures: &[Picture {
        view: View::Straggler,
        stem: "straggler",
        headline,
        legend: "One side may not move its innermost piece at first.",
        arms: Study::arms,
        draw: chart,
    }],
};

const WAITS: u32 = 6;

fn play(experiment: &Experiment) -> Result<Vec<Arm>, ExperimentError> {
    // A game takes five to seven moves for each piece, so the longest wait is most of it.
    let step = (experiment.game.home(Seat::O).len() as u32 * 7).div_ceil(10);
    let wait = |turns| Treatment::named(format!("{turns} turns")).holding(turns);
    experiment.play(Stage::BothSeats, (0..=WAITS).map(|steps| wait(steps * step)))
}

/// The moves of lead that a wait loses.
fn cost(study: &Study, arm: &Arm, player: usize, intervals: usize) -> Option<Estimate> {
    study.stored.arms[0].samples[player].beyond(&arm.samples[player], LEAD).estimate_among(intervals)
}

fn headline(study: &Study) -> String {
    let longest = study.arms().last().expect("a study has a control");
    let gain = |player| gains(cost(study, longest, player, study.arms().len() - 1).map(|cost| cost.scaled(-1.0)));
    format!("A wait of {} {}", longest.treatment.name, study.by_player(gain))
}

fn answer(study: &Study) -> String {
    let waits = &study.stored.arms[1..];
    let verdicts = study.for_each_player(|player, label| {
        let cost = |arm| cost(study, arm, player, waits.len());
        let account = |arm| format!("{} moves", moves(cost(arm)));
        let first = waits.iter().find(|arm| cost(arm).is_some_and(|cost| cost.low > 0.0));
        let Some((first, last)) = first.zip(waits.last()) else {
            return format!("For {label}, no wait is shown to cost anything.");
        };
        format!(
            "For {label}, the shortest wait that is shown to hurt is {}, at {}. After {} the cost is {}, and the \
             score {}, with {} of {} games unfinished.",
            first.treatment.name,
            account(first),
            last.treatment.name,
            account(last),
            percent(last.samples[player].score()),
            last.samples[player].count(&[End::Blocked, End::Capped]),
            last.samples[player].games.len()
        )
    });
    verdicts + &study.differences(waits, |arm, player, intervals| cost(study, arm, player, intervals))
}

fn chart(study: &Study, heading: String, caption: String) -> String {
    let arms = &study.stored.arms;
    let series = |(player, label): (usize, &str)| {
        let point = |arm: &Arm| {
            let cost = cost(study, arm, player, arms.len() - 1);
            let (y, interval) = (cost.map_or(f64::NAN, |cost| cost.value), cost.map(|cost| (cost.low, cost.high)));
            LinePoint { x: arm.treatment.hold_turns.into(), y, interval }
        };
        LineSeries { label: label.into(), points: arms.iter().map(point).collect() }
    };
    let mut chart = LineChart::default();
    chart.heading = heading;
    chart.caption = caption;
    chart.x_title = "Turns for which the piece stays at home".into();
    chart.y_title = "Cost, moves".into();
    chart.markers = true;
    chart.reference = Some(0.0);
    chart.series = study.labels().enumerate().map(series).collect();
    chart.to_svg()
}
