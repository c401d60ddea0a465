//! Setting up a ladder, as a gift or at the cost of its moves.

use halma_charts::Thumbnails;
use halma_experiments::ladder::{TRIES, construction, rungs};
use halma_experiments::{
    Arm, Experiment, ExperimentError, LEAD, Line, Measure, OWN_SPEED, RIVAL_SPEED, Stage, Treatment,
};
use halma_rules::Seat;
use itertools::Itertools;

use super::design::{Design, Picture};
use super::panels::thumbnails;
use super::wording::{gains, moves};
use super::{Study, View};

pub(super) const DESIGN: Design = Design {
    name: "ladder",
    method: "Given moves are made before the game starts. A free rung may move at once, and a kept one stays until \
             all other pieces have drawn level with it.",
    play: |experiment| Ok([play(experiment)?, Vec::new(), Vec::new()]),
    answer,
    pictures: &[
        Picture {
            view: View::Ladder,
            stem: "ladder-worth",
            headline,
            legend: "Each case is compared with games that have no ladder.",
            arms: Study::arms,
            draw: chart,
        },
        Picture {
            view: View::LadderBoard,
            stem: "ladder-board",
            headline,
            legend: "This is the ladder that was tried.",
            arms: Study::arms,
            draw: board,
        },
    ],
};

fn play(experiment: &Experiment) -> Result<Vec<Arm>, ExperimentError> {
    let line = construction(experiment.game)?;
    let cost = line.0.len() as u32;
    let treatment = |name: &str, line: &str, gift, keeps_rungs| {
        let mut treatment = Treatment::named(name);
        (treatment.line, treatment.gift, treatment.keeps_rungs) = (line.into(), gift, keeps_rungs);
        treatment
    };
    let line = line.text(experiment.game);
    let treatments = [
        Treatment::named("no ladder"),
        treatment("given, then free", &line, cost, false),
        treatment("given and kept", &line, cost, true),
        treatment("built, then free", &line, 0, false),
        treatment("built and kept", &line, 0, true),
        treatment(&format!("any {cost} moves, given"), "", cost, false),
    ];
    experiment.play(Stage::BothSeats, treatments)
}

/// The arm in which a ladder is given or built, and kept or not.
fn case(study: &Study, is_gift: bool, is_kept: bool) -> Option<&Arm> {
    study.stored.arms.iter().find(|Arm { treatment, .. }| {
        !treatment.line.is_empty() && (treatment.gift > 0, treatment.keeps_rungs) == (is_gift, is_kept)
    })
}

fn headline(study: &Study) -> String {
    let gain = |player| gains(case(study, false, false).and_then(|arm| study.effect(arm, player, LEAD).estimate()));
    format!("Building a ladder {}", study.by_player(gain))
}

fn answer(study: &Study) -> String {
    let verdicts = study.for_each_player(|player, label| {
        let effect = |is_gift, is_kept, measure| {
            moves(case(study, is_gift, is_kept).and_then(|arm| study.effect(arm, player, measure).estimate()))
        };
        format!(
            "For {label}, a ladder gains {} moves of lead as a gift, and {} net of building it. Built and kept, it \
             gains {}, and saves the opponent {}.",
            effect(true, false, LEAD),
            effect(false, false, LEAD),
            effect(false, true, LEAD),
            effect(false, true, RIVAL_SPEED),
        )
    });
    let gain = |arm: &Arm, player, intervals| study.effect(arm, player, LEAD).estimate_among(intervals);
    verdicts + &study.differences(&study.stored.arms[1..], gain)
}

fn chart(study: &Study, heading: String, caption: String) -> String {
    let arms = &study.stored.arms;
    let effect = |measure: Measure| move |arm: &Arm, player| study.effect(arm, player, measure).estimate();
    let mut chart = study.panels(
        &arms[1..].iter().collect_vec(),
        &[
            ("Builder saves, moves", &effect(OWN_SPEED)),
            ("Opponent saves, moves", &effect(RIVAL_SPEED)),
            ("Lead gained, moves", &effect(LEAD)),
        ],
    );
    (chart.heading, chart.caption, chart.references) = (heading, caption, vec![0.0; 3]);
    chart.shared_axis = true;
    chart.to_svg()
}

fn board(study: &Study, heading: String, caption: String) -> String {
    let game = &study.game;
    let text = case(study, false, false).map_or("", |arm| &arm.treatment.line);
    let line = Line::parse(game, text).unwrap_or_default();
    let cells = rungs(game, Seat::O).iter().map(|cell| game.board().name(cell)).sorted().join(", ");
    let notes = vec![format!("rungs on {cells}"), format!("{} moves, the fewest in {TRIES} tries", line.0.len())];
    let mut chart = Thumbnails::default();
    chart.heading = heading;
    chart.caption = caption;
    chart.pictures = thumbnails(game, vec![(line, text.into(), notes)]);
    chart.to_svg()
}
