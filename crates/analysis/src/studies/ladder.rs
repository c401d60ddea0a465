//! Setting up a ladder, as a gift or at the cost of its moves.

use halma_charts::Thumbnails;
use halma_players::{Dice, Roster, ladder_rungs};
use halma_rules::{Cell, Cells, Game, Position, Seat};
use itertools::Itertools;

use super::Study;
use super::arm::{Arm, LEAD, Measure, OWN_SPEED, RIVAL_SPEED, Treatment};
use super::line::{Line, alone, thumbnails};
use super::trial::{Bench, Stage};
use super::wording::moves;
use crate::lab::LabError;

const RUNGS: usize = 3;
/// The builder draws lots among equal moves, so it gets several tries, each of limited length.
const TRIES: u64 = 64;
const MOST_MOVES: usize = 4 * RUNGS;

pub(super) fn rungs(game: &Game, seat: Seat) -> Cells {
    ladder_rungs(game, seat, RUNGS)
}

/// The mover's rungs that some other piece of its own has yet to reach.
pub(super) fn standing_rungs(game: &Game, position: &Position, rungs: Cells) -> Cells {
    let army = position.army(position.mover());
    let advance = |cell: Cell| {
        let (along, across) = game.offset(position.mover(), cell);
        along + across
    };
    let rearmost = (army - rungs).iter().map(advance).min().unwrap_or(i32::MAX);
    (army & rungs).iter().filter(|&rung| advance(rung) > rearmost).collect()
}

/// The quickest way that the level with `rungs` finds to set them up.
fn construction(game: &Game) -> Result<Line, LabError> {
    let rungs = rungs(game, Seat::O);
    let mut builder = Roster::default().resolve(&format!("level:rungs={RUNGS}"))?.build(game)?;
    let attempt = |number| {
        let (mut position, mut line, mut dice) = (game.start(), Vec::new(), Dice::new(&[number]));
        while !(rungs - position.army(Seat::O)).is_empty() && line.len() < MOST_MOVES {
            let chosen = builder.choose(&position, &mut dice);
            position = alone(game, &position, chosen);
            line.push(chosen);
            game.outcome(&position).is_none().then_some(())?;
        }
        (!rungs.is_empty() && (rungs - position.army(Seat::O)).is_empty()).then_some(Line(line))
    };
    let quickest = (0..TRIES).filter_map(attempt).min_by_key(|line| line.0.len());
    quickest.ok_or_else(|| LabError(format!("found no way to set up a ladder on {game}")))
}

pub(super) fn play(bench: &Bench<'_>) -> Result<Vec<Arm>, LabError> {
    let line = construction(bench.game)?;
    let cost = line.0.len() as u32;
    let ladder = |name, gift, keeps_rungs| Treatment {
        line: line.text(bench.game),
        gift,
        keeps_rungs,
        ..Treatment::named(name)
    };
    let treatments = [
        Treatment::named("no ladder"),
        ladder("given, then free", cost, false),
        ladder("given and kept", cost, true),
        ladder("built, then free", 0, false),
        ladder("built and kept", 0, true),
        Treatment { gift: cost, ..Treatment::named(format!("any {cost} moves, given")) },
    ];
    bench.play(Stage::BothSeats, treatments)
}

/// The arm in which a ladder is given or built, and kept or not.
fn case(study: &Study, is_gift: bool, is_kept: bool) -> Option<&Arm> {
    study.stored.arms.iter().find(|Arm { treatment, .. }| {
        !treatment.line.is_empty() && (treatment.gift > 0, treatment.keeps_rungs) == (is_gift, is_kept)
    })
}

pub(super) fn answer(study: &Study) -> String {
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

pub(super) fn chart(study: &Study, heading: String) -> String {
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
    chart.caption = format!(
        "{}\nAll against games with no ladder, with 95% intervals. Given moves are made before the game starts. A free \
         rung may move at once; a kept one stays until all other pieces have drawn level with it. {}",
        answer(study),
        study.conditions(arms)
    );
    (chart.heading, chart.references) = (heading, vec![0.0; 3]);
    chart.shared_axis = true;
    chart.to_svg()
}

pub(super) fn board(study: &Study, heading: String) -> String {
    let game = &study.game;
    let text = case(study, false, false).map_or("", |arm| &arm.treatment.line);
    let line = Line::parse(game, text).unwrap_or_default();
    let cells = rungs(game, Seat::O).iter().map(|cell| game.board().name(cell)).sorted().join(", ");
    let caption = format!(
        "Rungs on {cells} take {} moves, the fewest in {TRIES} tries of a level that builds ladders. {} Intervals are \
         at 95%. {}",
        line.0.len(),
        answer(study),
        study.conditions(&study.stored.arms)
    );
    let mut chart = Thumbnails::default();
    chart.heading = heading;
    chart.caption = caption;
    chart.pictures = thumbnails(game, vec![(line, text.into(), Vec::new())]);
    chart.to_svg()
}
