//! The sentences of an answer.

use halma_experiments::question::{Answer, Effect, Measure, Stop};
use halma_stats::Estimate;
use itertools::Itertools;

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
    let whose = if question.players.len() > 1 { format!(" for {}", effect.player) } else { String::new() };
    let rank = match effects.iter().filter(|other| size(other) == size(effect)).count() - 1 {
        _ if question.treatments.len() == 1 => String::new(),
        0 => ", the most of those tried".into(),
        ties => format!(", which {ties} more of those tried match and none exceeds"),
    };
    format!("“{}” {}{whose}{rank}", effect.name, outcome(answer, effect.estimate()))
}

/// Whatever a reader must know before trusting an effect, a sentence for each.
pub fn remarks(answer: &Answer) -> Vec<String> {
    let question = &answer.plan.question;
    let remark = |effect: &Effect| {
        let (flaws, games) = (effect.flaws, effect.games);
        let unfinished = match question.measure {
            Measure::Lead => "reached the cap, and were played on alone from there",
            Measure::Plies => "reached the cap, and count with that length",
            _ => "reached the cap, and count for the seat whose goal was full first, or else are shared",
        };
        let counts = [
            (if question.measure == Measure::Unfinished { 0 } else { flaws.unfinished }, unfinished),
            (flaws.forfeited, "were forfeited"),
            (flaws.unmeasured, "have no value, and their rotations are left out"),
            (flaws.interrupted, "had a forced move blocked"),
            (flaws.waived, "had a turn on which a restriction left no move, and was waived"),
            (flaws.overruled, "had a move that broke a restriction, which a plain level replaced"),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
        let counts = Some(counts.format("; ").to_string()).filter(|counts| !counts.is_empty());
        let stop = match effect.stop {
            Stop::Precise => None,
Stop::MostGames if !answer.plan.games.is_empty() => None,
            Stop::MostGames => Some(format!("It reached most-games before a precision of ±{}.", question.precision())),
            _ if flaws.unmeasured == 0 => {
                Some("Chance plays no part in its games, so they only repeat each other and give no interval; opening-moves makes games differ.".into())
            }
            _ => Some("It was given up for want of games with a value; the measure wins counts every game.".into()),
        };
        let sentences = counts.map(|counts| format!("Of {games} games, {counts}.")).into_iter().chain(stop).join(" ");
        (!sentences.is_empty()).then(|| format!("“{}”, {}: {sentences}", effect.name, effect.player))
    };
    answer.effects.iter().filter_map(remark).collect()
}
