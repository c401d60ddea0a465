//! The pictures and the table of a [study](Study).

mod boards;
mod charts;
mod table;

pub use boards::line_figure;
use halma_document::{Figure, phrase};
use halma_experiments::ExperimentError;
use halma_experiments::question::{Answer, Detail, Study};
use halma_stats::{Estimate, Mean};
use itertools::Itertools;
pub use table::{records, table};

use crate::answers;

/// A picture of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Every first move, ranked, with intervals.
    FirstMoves,
    /// The same moves on the board.
    FirstMoveBoards,
    /// The best opening lines on the board, with what fresh games made of them.
    Lines,
    /// The cost of a straggler, by the length of its wait.
    Straggler,
    /// A ladder's worth to its builder and to the opponent.
    Ladder,
    /// That ladder on the board.
    LadderBoard,
    /// How a spoiler's games end under each rule option.
    Spoiling,
}

/// A picture, under its finding or another heading. It is an error if the view is of another question.
pub fn figure(whole: &Answer, view: View, heading: &str) -> Result<Figure, ExperimentError> {
    const LEADS: &str =
        "The lead is how many moves sooner the first mover gets home. Its intervals hold for all moves together.";
    let (study, legend) = match view {
        View::FirstMoves | View::FirstMoveBoards => (Study::FirstMoves, LEADS),
        View::Lines => {
            (Study::FirstMoves, "Figures are the moves that a line gains on the player's own opening, in fresh games.")
        }
        View::Straggler => (Study::Straggler, "One side may not move its innermost piece at first."),
        View::Ladder => (Study::Ladder, "Each case is compared with games that have no ladder."),
        View::LadderBoard => (Study::Ladder, "This is the ladder that was tried."),
        View::Spoiling => (Study::Spoiling, "The spoiler never moves its innermost piece."),
    };
    if whole.plan.study != Some(study) {
        let found = whole.plan.study.map_or("a question file".into(), |found| format!("a {} study", found.name()));
        return Err(ExperimentError::Unsuitable(format!("this picture needs a {} study, not {found}", study.name())));
    }
    let answer = if view == View::Lines { whole.sequels.last().unwrap_or(whole) } else { whole };
    let heading =
        phrase::heading_or(heading, || format!("{} ({})", headline(answer, view), answer.plan.question.setting()));
    let sizes = answer.players().into_iter().map(|player| format!("{} for {player}", answer.ranked(player)[0].games));
    let caption = format!("{legend} Intervals are 95%, and the games for each case are {}.", sizes.format(", "));
    let svg = match view {
        View::FirstMoveBoards | View::Lines | View::LadderBoard => boards::draw(answer, view, &heading, caption)?,
        View::Straggler => charts::waits(answer, &heading, caption),
        _ => charts::panels(answer, view, &heading, caption),
    };
    Ok(Figure::new(study.name(), heading, svg, table(whole)).with_method(answers::remarks(answer).join(" ")))
}

fn headline(answer: &Answer, view: View) -> String {
    let by_player = |words: &dyn Fn(&str) -> String| {
        answer.players().into_iter().map(|player| format!("{} for {player}", words(player))).join(", ")
    };
    let gains = |name: &str, player: &str| match gain(answer, name, player).filter(|&gain| phrase::is_clear(gain)) {
        Some(Estimate { value, .. }) => {
            format!("{} {:.1} moves", if value > 0.0 { "gains" } else { "loses" }, value.abs())
        }
        None => "makes no clear difference".into(),
    };
    match view {
        View::FirstMoves | View::FirstMoveBoards => by_player(&|player| {
            let ranked = answer.ranked(player);
            let [first, rest @ ..] = &ranked.iter().map(|effect| lead(answer, &effect.name, player)).collect_vec()[..]
            else {
                return String::new();
            };
            let is_best =
                rest.iter().all(|other| first.zip(*other).is_some_and(|(first, other)| first.low > other.high));
            format!("{} {}", ranked[0].name, if is_best { "is best" } else { "ranks first" })
        }),
        View::Lines => {
            let best =
                |player: &str| answer.ranked(player).into_iter().find(|effect| effect.name != treatments(answer)[0]);
            format!(
                "The best line {}",
                by_player(&|player| gains(best(player).map_or("", |effect| &effect.name), player))
            )
        }
        View::Straggler => {
            let longest = treatments(answer).pop().unwrap_or_default();
            format!("A wait of {longest} {}", by_player(&|player| gains(longest, player)))
        }
        View::Ladder | View::LadderBoard => {
            format!("Building a ladder {}", by_player(&|player| gains("built, then free", player)))
        }
        View::Spoiling => {
            let share = |player: &str| answer.effect("no option", player)?.estimate();
            let words = |player: &str| share(player).map_or("not known".into(), |share| format!("{:.0}%", share.value));
            format!("With no rule against a spoiler, the share of games that never end is {}", by_player(&words))
        }
    }
}

fn treatments(answer: &Answer) -> Vec<&str> {
    answer.effects.iter().map(|effect| &*effect.name).unique().collect()
}

fn detail<'a>(answer: &'a Answer, treatment: &str, player: &str) -> Option<&'a Detail> {
    answer.effect(treatment, player)?.detail.as_ref()
}

/// The lead under a treatment, with an interval that holds together with those of all others.
fn lead(answer: &Answer, treatment: &str, player: &str) -> Option<Estimate> {
    detail(answer, treatment, player)?.lead.estimate_among(answer.effects.len())
}

/// The lead that a treatment adds. Between equal sides that take each seat in turn, there is none without it.
fn gain(answer: &Answer, treatment: &str, player: &str) -> Option<Estimate> {
    match answer.plan.study {
        Some(Study::FirstMoves) => beyond_control(answer, treatment, player, |detail| detail.lead),
        _ if answer.plan.question.control => answer.effect(treatment, player)?.estimate(),
        _ => detail(answer, treatment, player)?.lead.estimate(),
    }
}

/// How much a mean is greater than under the first treatment, which does nothing.
fn beyond_control(answer: &Answer, treatment: &str, player: &str, mean: fn(&Detail) -> Mean) -> Option<Estimate> {
    let estimate = |treatment| mean(detail(answer, treatment, player)?).estimate();
    Some(estimate(treatment)?.minus(estimate(&answer.effects.first()?.name)?))
}
