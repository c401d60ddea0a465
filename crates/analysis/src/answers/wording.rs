//! The sentences of an answer.

use halma_experiments::question::{Answer, Effect, Flaws, Measure, Stop};
use halma_stats::Estimate;
use itertools::Itertools;

use super::Spread;
use halma_document::phrase::{is_clear, number};

/// Enough to show the precision that was asked for.
pub(super) fn decimals(answer: &Answer) -> usize {
    if answer.plan.question.precision() < 0.25 { 2 } else { 1 }
}

/// The size of an effect, without its sign, such as `5.4 moves (4.9 to 5.9)`.
pub fn amount(estimate: Estimate, unit: &str) -> String {
    let Estimate { value, low, high } = estimate;
    let [value, low, high] =
        if value < 0.0 { [-value, -high, -low] } else { [value, low, high] }.map(|it| number(it, 1));
    format!("{value}{unit} ({low} to {high})")
}

/// What a treatment does, as the rest of a sentence that it is the subject of.
pub fn outcome(answer: &Answer, estimate: Option<Estimate>) -> String {
    let question = &answer.plan.question;
    let Some(estimate) = estimate else { return "has too few games to be measured".into() };
    let (level, size) = (number(estimate.value, 1), number(estimate.value.abs(), 1));
    let either = |up, down| if estimate.value > 0.0 { up } else { down };
    match (question.measure, question.control) {
        (Measure::Lead, false) => format!("ends {size} moves {}", either("ahead", "behind")),
        (Measure::Wins, false) => format!("scores {level}%"),
        (Measure::Plies, false) => format!("gives games of {level} plies"),
        (_, false) => format!("leaves {level}% of games unfinished"),
        _ if !is_clear(estimate) => "makes no clear difference".into(),
        (Measure::Lead, _) => format!("{} {size} moves", either("gains", "loses")),
        (Measure::Wins, _) => format!("{} the score by {size} points", either("raises", "lowers")),
        (Measure::Plies, _) => format!("makes a game {size} plies {}", either("longer", "shorter")),
        (_, _) => format!("leaves {size} {} games in 100 unfinished", either("more", "fewer")),
    }
}

/// The answer in one line, which names the largest effect.
pub fn finding(answer: &Answer) -> String {
    let (question, effects) = (&answer.plan.question, &answer.effects);
    let counts = |effect: &&Effect| effect.estimate().is_some_and(|estimate| !question.control || is_clear(estimate));
    let size = |effect: &Effect| effect.estimate().map_or(0.0, |estimate| estimate.value.abs());
    let largest = effects.iter().filter(counts).rev().max_by(|a, b| size(a).total_cmp(&size(b)));
    let Some(effect) = largest.or(effects.iter().exactly_one().ok()) else {
        return match effects.iter().any(|effect| effect.estimate().is_some()) {
            true => "No treatment makes a clear difference".into(),
            false => "Too few games counted to measure anything".into(),
        };
    };
    let subject = compared(answer, &effect.name, |name| format!("“{name}”"));
    let outcome = match Spread::all(answer).iter().find(|spread| spread.name == effect.name) {
        Some(spread) if spread.tried() > 2 && question.measure == Measure::Lead && question.control => spread.outcome(),
        _ if question.players.len() > 1 => format!("{} for {}", outcome(answer, effect.estimate()), effect.player),
        _ => outcome(answer, effect.estimate()),
    };
    let is_alone = effects.iter().all(|other| other.name == effect.name || size(other) < size(effect));
    match question.treatments.len() > 1 && question.control && is_alone {
        true => format!("{subject} has the largest effect: it {outcome}"),
        false => format!("{subject} {outcome}"),
    }
}

/// A treatment's name, with that of the one that it is measured against if that is not the control.
pub(super) fn compared(answer: &Answer, name: &str, written: fn(&str) -> String) -> String {
    let treatment = answer.plan.question.treatments.iter().find(|treatment| treatment.name == name);
    [name]
        .into_iter()
        .chain(treatment.and_then(|treatment| treatment.against.as_deref()))
        .map(written)
        .join(" against ")
}

/// What went otherwise than planned in some games, as a sentence.
fn mishaps(measure: Measure, flaws: Flaws, games: u64) -> Option<String> {
    let unfinished = match measure {
        Measure::Lead => "reached the cap, and were played on alone from there",
        Measure::Plies => "reached the cap, and count with that length",
        _ => "reached the cap, and count for the seat whose goal was full first, or else are shared",
    };
    let counts = [
        (if measure == Measure::Unfinished { 0 } else { flaws.unfinished }, unfinished),
        (flaws.forfeited, "were forfeited"),
        (flaws.unmeasured, "have no value, and their rotations are left out"),
        (flaws.interrupted, "had a forced move blocked"),
        (flaws.waived, "had a turn on which a restriction left no move, and was waived"),
        (flaws.overruled, "had a move that broke a restriction, which a plain level replaced"),
    ];
    let counts =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).join("; ");
    (!counts.is_empty()).then(|| format!("Of {games} games, {counts}."))
}

/// The same of all the games of an answer together. It is empty if all went as planned.
pub fn caveat(answer: &Answer) -> String {
    let mut flaws = Flaws::default();
    answer.effects.iter().for_each(|effect| flaws.add(&effect.flaws));
    let games = answer.effects.iter().map(|effect| effect.games).sum();
    mishaps(answer.plan.question.measure, flaws, games).unwrap_or_default()
}

/// Whatever a reader must know before trusting an effect, a sentence for each.
pub fn remarks(answer: &Answer) -> Vec<String> {
    let question = &answer.plan.question;
    let remark = |effect: &Effect| {
        let flaws = effect.flaws;
        let stop = match effect.stop {
            Stop::Precise => None,
Stop::MostGames if !answer.plan.games.is_empty() => None,
            Stop::MostGames => Some(format!("It reached most-games before a precision of ±{}.", question.precision())),
            _ if flaws.unmeasured == 0 => {
                Some("Chance plays no part in its games, so they only repeat each other and give no interval; opening-moves makes games differ.".into())
            }
            _ => Some("It was given up for want of games with a value; the measure wins counts every game.".into()),
        };
        let sentences = mishaps(question.measure, flaws, effect.games).into_iter().chain(stop).join(" ");
        (!sentences.is_empty()).then(|| format!("“{}”, {}: {sentences}", effect.name, effect.player))
    };
    answer.effects.iter().filter_map(remark).collect()
}
