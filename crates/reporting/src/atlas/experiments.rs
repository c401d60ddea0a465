//! The atlas's experiments. Their games are too many to play for each report, so they show the stored answers.

use halma_analysis::answers::{self, Consensus, Spread};
use halma_claims::Conditions;
use halma_document::phrase;
use halma_experiments::ExperimentError;
use halma_experiments::question::{Answer, Measure};
use itertools::Itertools;

use super::chapter::Topic;

pub(super) fn show(conditions: &Conditions, topic: &mut Topic, name: &str) -> Result<(), ExperimentError> {
    let answer = conditions.library().get(name)?;
    let heading = format!("On {}, {}", answer.plan.question.setting(), finding(name, answer));
    topic.findings.push(format!("{heading}."));
    topic.show(answers::figure(name, &heading, answer).with_method(answers::caveat(answer)));
    topic.show(answers::command(name, answer));
    Ok(())
}

/// The answer to the question as it was asked, where that is not simply its largest effect.
fn finding(name: &str, answer: &Answer) -> String {
    let (question, spreads) = (&answer.plan.question, Spread::all(answer));
    let quoted = |spreads: &[&Spread]| phrase::list(spreads.iter().map(|spread| format!("“{}”", spread.name)));
    let those = |test: &dyn Fn(&Spread) -> bool| spreads.iter().filter(|spread| test(spread)).collect_vec();
    match (question.measure, &spreads[..]) {
        (Measure::Wins, [only]) => format!("the first player scores {}%, depending on who plays", only.range()),
        (Measure::Lead, [only]) => format!("“{}” {}", only.name, only.outcome()),
        (Measure::Lead, _) if name.starts_with("first-moves") => {
            let best =
                spreads.iter().max_by(|a, b| a.extremes().0.total_cmp(&b.extremes().0)).expect("it has treatments");
            let (least, most) = spreads
                .iter()
                .flat_map(|spread| <[f64; 2]>::from(spread.extremes()))
                .minmax()
                .into_option()
                .unwrap_or_default();
            format!(
                "the first move makes a difference of up to {:.1} moves, and {} does best for both players",
                most - least,
                best.name
            )
        }
        (Measure::Lead, _) => match those(&|spread| spread.consensus() == Consensus::Helps).len() {
            all if all == spreads.len() => format!("all {all} help each of {} players", answer.players().len()),
            some => format!("{some} of {} help each of {} players", spreads.len(), answer.players().len()),
        },
        (Measure::Unfinished, _) => match &those(&|spread| spread.extremes().1 == 0.0)[..] {
            [] => "no rule makes every game end".into(),
            rules => format!("every game ends under {}", quoted(rules)),
        },
        (measure, _) => {
            let what = if measure == Measure::Wins { "the first player's score" } else { "the length of a game" };
            match &those(&|spread| spread.consensus() != Consensus::Idle)[..] {
                [] => format!("no rule clearly changes {what}"),
                rules => format!("{what} changes for some player under {}", quoted(rules)),
            }
        }
    }
}
