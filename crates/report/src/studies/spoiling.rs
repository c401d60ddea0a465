//! Keeping a piece at home for the whole game, under each rule option.

use halma_arena::Settings;
use halma_experiments::holding::remedies;
use halma_experiments::{Arm, End, Experiment, ExperimentError, Stage, Treatment};
use halma_rules::Seat;
use halma_stats::Estimate;
use itertools::Itertools;

use super::design::{Design, Picture};
use super::wording::names;
use super::{Study, View};
use crate::phrase::percent;

pub(super) const DESIGN: Design = Design {
    name: "spoiling",
    method: "The spoiler keeps its piece at home for as long as it has another move, even if it forfeits. A game stops \
             unfinished at the usual cap on moves.",
    play: |experiment| Ok([play(experiment)?, Vec::new(), Vec::new()]),
    answer,
    pictures: &[Picture {
        view: View::Spoiling,
        stem: "spoiler",
        headline,
        legend: "The spoiler never moves its innermost piece.",
        arms: Study::arms,
        draw: chart,
    }],
};

const UNFINISHED: &[End] = &[End::Blocked, End::Capped];
const LOST: &[End] = &[End::Lost, End::Forfeited];
const WON: &[End] = &[End::Won];

fn play(experiment: &Experiment) -> Result<Vec<Arm>, ExperimentError> {
    let game = experiment.game;
    // Time enough for a side that means to leave.
    let limit = 3 * game.home(Seat::O).len();
    let spoiler = |name: &str| Treatment::named(name).holding(Settings::MOVE_CAP);
    let options = remedies(game, limit as u32).into_iter().map(|(name, _, varied)| {
        let mut treatment = spoiler(&name);
        treatment.rules = Some(varied.rules().to_string());
        treatment
    });
    experiment.play(Stage::BothSeats, [Treatment::named("no spoiler"), spoiler("no option")].into_iter().chain(options))
}

fn share(arm: &Arm, player: usize, ends: &[End]) -> Option<Estimate> {
    arm.samples[player].share(ends)
}

/// What happens in most of a player's games under an option, if the interval shows that anything does.
fn usual_end(arm: &Arm, player: usize) -> &'static str {
    let ends = [
        (UNFINISHED, "most games never end"),
        (LOST, "the spoiler mostly loses"),
        (WON, "the spoiler mostly wins"),
        (&[End::Won, End::Lost, End::Forfeited], "most games end, and neither side is shown to win more"),
    ];
    let usual = ends.into_iter().find(|(ends, _)| share(arm, player, ends).is_some_and(|share| share.low > 0.5));
    usual.map_or("no one ending is shown to prevail", |(_, words)| words)
}

fn headline(study: &Study) -> String {
    let Some(plain) = study.arms().get(1) else { return "No spoiler was tried".into() };
    format!("With no rule against a spoiler, {}", study.by_player(|player| usual_end(plain, player).into()))
}

fn answer(study: &Study) -> String {
    let [control, plain, options @ ..] = &study.stored.arms[..] else { return "No spoiler was tried.".into() };
    let stops = study.for_each_player(|player, label| {
        let [with, without] = [plain, control].map(|arm| percent(share(arm, player, UNFINISHED)));
        format!("For {label}, a spoiler leaves {with} of games unfinished, against {without} without one.")
    });
    let account = |arm: &Arm| {
        let ends = (0..study.labels().len()).map(|player| usual_end(arm, player));
        match ends.clone().all_equal_value() {
            Ok(end) if study.labels().len() > 1 => format!("{end}, for every player"),
            Ok(end) => end.into(),
            Err(_) => {
                let each = ends.zip(study.labels()).map(|(end, label)| format!("for {label} {end}"));
                format!("the players differ: {}", each.format(", and "))
            }
        }
    };
    let sentences = options.iter().map(account).unique().map(|shared| {
        format!(" Under {}, {shared}.", names(&options.iter().filter(|arm| account(arm) == shared).collect_vec()))
    });
    stops + &sentences.collect::<String>()
}

fn chart(study: &Study, heading: String, caption: String) -> String {
    let arms = &study.stored.arms;
    let ending =
        |ends: &'static [End]| move |arm: &Arm, player| share(arm, player, ends).map(|share| share.scaled(100.0));
    let mut chart = study.panels(
        &arms.iter().collect_vec(),
        &[
            ("Unfinished, % of games", &ending(UNFINISHED)),
            ("Spoiler loses, % of games", &ending(LOST)),
            ("Spoiler wins, % of games", &ending(WON)),
        ],
    );
    (chart.heading, chart.caption, chart.references) = (heading, caption, vec![50.0; 3]);
    chart.shared_axis = true;
    chart.to_svg()
}
