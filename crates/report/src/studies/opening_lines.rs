//! Opening lines: proposed by the games on first moves, selected on other games, and confirmed on others again.

use halma_charts::Thumbnails;
use halma_experiments::{Arm, Experiment, ExperimentError, LEAD, Line, Stage, Treatment, contenders, ranked};
use halma_stats::Estimate;
use itertools::Itertools;

use super::design::{Picture, Stages};
use super::panels::thumbnails;
use super::wording::{gains, moves};
use super::{Study, View};

/// Each player proposes its commonest ways to go on from this many of its best first moves.
const FIRST_MOVES: usize = 3;
const CONTINUATIONS: usize = 2;
/// How many lines each player sends on to confirmation.
const FINALISTS: usize = 2;

pub(super) const PICTURE: Picture = Picture {
    view: View::Lines,
    stem: "opening-lines",
    headline: |study| {
        let best =
            |player| ranked(&study.stored.confirmation[1..], player).first().and_then(|arm| gain(study, arm, player));
        format!("The best line {}", study.by_player(|player| gains(best(player))))
    },
    legend: "Figures are the moves that a line gains on the player's own opening, against free answers.",
    arms: |study| &study.stored.confirmation,
    draw: boards,
};

/// The games on first moves, those of selection, and those of confirmation.
pub(super) fn play(experiment: &Experiment, first_moves: Vec<Arm>) -> Result<Stages, ExperimentError> {
    let (game, players) = (experiment.game, 0..experiment.players.len());
    let proposals = players.clone().flat_map(|player| {
        ranked(&first_moves, player).into_iter().take(FIRST_MOVES).flat_map(move |arm| {
            // A jump over the opponent's piece is no part of a line that can be played against any answer.
            let lines = arm.samples[player].habits.iter().filter_map(|line| Line::parse(game, &line.text(game)).ok());
            lines.unique_by(|line| line.formation(game)).take(CONTINUATIONS)
        })
    });
    let texts = proposals.unique_by(|line| line.formation(game)).map(|line| line.text(game));
    let candidates = texts.map(Treatment::opening);
    let selection = experiment.play(Stage::Selection, candidates)?;
    let finalists = players.flat_map(|player| ranked(&selection, player).into_iter().take(FINALISTS));
    let finalists = finalists.unique_by(|arm| &arm.treatment.line).map(|arm| arm.treatment.clone());
    let confirmation =
        experiment.play(Stage::Confirmation, [Treatment::named("own choice")].into_iter().chain(finalists))?;
    Ok([first_moves, selection, confirmation])
}

fn gain_among(study: &Study, arm: &Arm, player: usize, intervals: usize) -> Option<Estimate> {
    arm.samples[player].beyond(&study.stored.confirmation[0].samples[player], LEAD).estimate_among(intervals)
}

/// The lead that a line gains over the player's own choice, with an interval that holds with all the others.
fn gain(study: &Study, arm: &Arm, player: usize) -> Option<Estimate> {
    gain_among(study, arm, player, (study.stored.confirmation.len() - 1) * arm.samples.len())
}

pub(super) fn answer(study: &Study) -> String {
    let finalists = &study.stored.confirmation[1..];
    let verdicts = study.for_each_player(|player, label| {
        let open = contenders(finalists, player);
        let Some(first) = open.first() else { return format!("For {label}, no line was found to try.") };
        let gain = gain(study, first, player);
        let standing = match open.len() {
            1 if finalists.len() > 1 => "is the best finalist",
            _ => "ranks first but is not shown to be best",
        };
        let worth = match gain {
            Some(gain) if gain.low > 0.0 => "better than chance explains",
            Some(gain) if gain.high < 0.0 => "worse than chance explains",
            _ => "which may be chance",
        };
        let (name, gain) = (&first.treatment.name, moves(gain));
        format!("For {label}, the line {name} {standing}; it gains {gain} moves on the player's own opening, {worth}.")
    });
    verdicts + &study.differences(finalists, |arm, player, intervals| gain_among(study, arm, player, intervals))
}

fn boards(study: &Study, heading: String, caption: String) -> String {
    let (game, stored) = (&study.game, &study.stored);
    let entry = |arm: &Arm| {
        let gains = study.labels().enumerate().map(|(at, label)| format!("{label} {}", moves(gain(study, arm, at))));
        (Line::parse(game, &arm.treatment.line).unwrap_or_default(), arm.treatment.name.clone(), gains.collect())
    };
    let pictures = thumbnails(game, stored.confirmation[1..].iter().map(entry).collect());
    let mut chart = Thumbnails::default();
    chart.heading = heading;
    chart.caption = caption;
    chart.pictures = pictures;
    chart.to_svg()
}
