//! Forcing each first move.

use halma_charts::Thumbnails;
use halma_experiments::{Arm, Experiment, ExperimentError, LEAD, Line, Stage, Treatment, contenders, ranked};
use halma_rules::MoveList;
use halma_stats::Estimate;
use itertools::Itertools;

use super::design::{Design, Picture};
use super::panels::thumbnails;
use super::wording::moves;
use super::{Study, View, opening_lines};

pub(super) const DESIGN: Design = Design {
    name: "first-moves",
    method: "Mirror images are merged. The intervals of the leads hold for all moves together, and that of a score for \
             its move alone. The players proposed the lines, separate games chose the finalists, and only fresh games \
             of those are shown.",
    play: |experiment| opening_lines::play(experiment, play(experiment)?),
    answer: |study| format!("{} {}", answer(study), opening_lines::answer(study)),
    pictures: &[
        Picture {
            view: View::FirstMoves,
            stem: "first-moves",
            headline,
            legend: LEGEND,
            arms: Study::arms,
            draw: chart,
        },
        Picture {
            view: View::FirstMoveBoards,
            stem: "first-move-boards",
            headline,
            legend: LEGEND,
            arms: Study::arms,
            draw: boards,
        },
        opening_lines::PICTURE,
    ],
};

const LEGEND: &str =
    "The lead is how many moves sooner the first mover gets home, and the order is the first player's.";

fn play(experiment: &Experiment) -> Result<Vec<Arm>, ExperimentError> {
    let (game, mut legal) = (experiment.game, MoveList::new());
    game.list_moves(&game.start(), &mut legal);
    let lines = legal.iter().map(|chosen| Line(vec![chosen])).sorted_by_key(|line| line.text(game));
    let texts = lines.unique_by(|line| line.formation(game)).map(|line| line.text(game));
    experiment.play(Stage::FirstMove, texts.map(Treatment::opening))
}

/// The lead that a first move gives, with an interval that holds together with those of all moves and players.
fn lead(study: &Study, arm: &Arm, player: usize) -> Option<Estimate> {
    arm.samples[player].mean(LEAD).estimate_among(study.stored.arms.len() * arm.samples.len())
}

fn headline(study: &Study) -> String {
    study.by_player(|player| format!("{} ranks first", ranked(study.arms(), player)[0].treatment.name))
}

fn answer(study: &Study) -> String {
    let arms = &study.stored.arms;
    let verdicts = study.for_each_player(|player, label| {
        let (order, open) = (ranked(arms, player), contenders(arms, player).len());
        let (name, lead) = (&order[0].treatment.name, moves(lead(study, order[0], player)));
        match open {
            1 => format!("For {label}, {name} is the best first move, with a lead of {lead} moves."),
            _ => format!(
                "For {label}, no first move is shown to be best: {name} ranks first with a lead of {lead} moves, and \
                 is shown to beat {} of the other {}.",
                arms.len() - open,
                arms.len() - 1
            ),
        }
    });
    // Moving first is worth more to one player than to another, which is no property of any one move.
    let above_average = |arm: &Arm, player: usize, comparisons| {
        let average = arms.iter().map(|arm| arm.samples[player].merit()).sum::<f64>() / arms.len() as f64;
        let Estimate { value, low, high } = arm.samples[player].mean(LEAD).estimate_among(comparisons)?;
        average.is_finite().then_some(Estimate { value: value - average, low: low - average, high: high - average })
    };
    verdicts + &study.differences(arms, above_average)
}

fn chart(study: &Study, heading: String, caption: String) -> String {
    let score = |arm: &Arm, player: usize| arm.samples[player].score_percent();
    let lead = |arm: &Arm, player| lead(study, arm, player);
    let mut chart =
        study.panels(&ranked(study.arms(), 0), &[("Lead at the finish, moves", &lead), ("Score, %", &score)]);
    (chart.heading, chart.caption) = (heading, caption);
    chart.references = vec![0.0, 50.0];
    chart.to_svg()
}

fn boards(study: &Study, heading: String, caption: String) -> String {
    let game = &study.game;
    let entry = |(rank, arm): (usize, &Arm)| {
        let line = Line::parse(game, &arm.treatment.line).unwrap_or_default();
        let twin = Some(line.mirrored(game)).filter(|twin| *twin != line);
        let twin = twin.map_or("no mirror image".into(), |twin| format!("or {}", twin.text(game)));
        let leads = study.labels().enumerate().map(|(at, label)| format!("{label} {}", moves(lead(study, arm, at))));
        (line, format!("{rank}. {}", arm.treatment.name), [twin].into_iter().chain(leads).collect())
    };
    let pictures = thumbnails(game, (1..).zip(ranked(study.arms(), 0)).map(entry).collect());
    let mut chart = Thumbnails::default();
    chart.heading = heading;
    chart.caption = caption;
    chart.pictures = pictures;
    chart.to_svg()
}
