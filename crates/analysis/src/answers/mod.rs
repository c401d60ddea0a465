//! The answer to a question file, in words and as a chart.

mod spread;
mod wording;

use halma_charts::{IntervalChart, IntervalPanels, IntervalRow, Panel};
use halma_experiments::question::{Answer, Effect, Measure};
use halma_stats::Estimate;
use itertools::Itertools;
use serde_json::{Value, json};
pub use spread::{Consensus, Spread};
pub use wording::{amount, caveat, finding, outcome, remarks};

use crate::Verdict;
use halma_document::phrase;
use halma_document::{Block, Figure, Table};

/// How a treatment's `stated` range fares, if it has one. Only a whole interval inside it or outside it decides.
pub fn verdict(answer: &Answer, effect: &Effect) -> Option<Verdict> {
    let [least, most] = stated(answer, effect)?;
    let (least, most) = (least.unwrap_or(f64::MIN), most.unwrap_or(f64::MAX));
    Some(match effect.estimate() {
        Some(Estimate { low, high, .. }) if least <= low && high <= most => Verdict::Confirmed,
        Some(Estimate { low, high, .. }) if high < least || most < low => Verdict::Refuted,
        _ => Verdict::Inconclusive,
    })
}

fn stated(answer: &Answer, effect: &Effect) -> Option<[Option<f64>; 2]> {
    answer.plan.question.treatments.iter().find(|treatment| treatment.name == effect.name)?.stated
}

/// One flat record for each effect, for JSON and CSV.
pub fn records(answer: &Answer) -> Vec<Value> {
    let record = |effect: &Effect| {
        let [value, low, high] = effect.estimate().map_or([None; 3], |estimate| estimate.numbers().map(Some));
        json!({
            "name": effect.name, "effect": value, "low": low, "high": high, "games": effect.games,
            "distinct": effect.distinct, "verdict": verdict(answer, effect), "player": effect.player,
            "counted": effect.counted, "stop": effect.stop, "unfinished": effect.flaws.unfinished,
            "forfeited": effect.flaws.forfeited, "interrupted": effect.flaws.interrupted,
            "waived": effect.flaws.waived, "overruled": effect.flaws.overruled, "run": effect.run,
        })
    };
    answer.effects.iter().map(record).collect()
}

/// The effects, for people.
pub fn table(answer: &Answer) -> Table {
    let has_claims = answer.effects.iter().any(|effect| stated(answer, effect).is_some());
    let title = format!("{} (95% interval)", axis_title(answer));
    let columns = ["Treatment", "Player", &title, "Games", "Distinct", "Stated", "Verdict"];
    let mut table = Table::new(columns.into_iter().take(if has_claims { 7 } else { 5 }));
    for effect in &answer.effects {
        let range = stated(answer, effect).map(|range| match range {
            [Some(least), Some(most)] => format!("{least} to {most}"),
            [Some(least), None] => format!("{least} or more"),
            [None, Some(most)] => format!("{most} or less"),
            [None, None] => "anything".into(),
        });
        let cells = [
            wording::compared(answer, &effect.name, |name| name.into()),
            effect.player.clone(),
            phrase::signed(effect.estimate(), wording::decimals(answer)),
            effect.games.to_string(),
            effect.distinct.to_string(),
            range.unwrap_or_default().replace('-', "−"),
            verdict(answer, effect).map_or("", Verdict::word).into(),
        ];
        table.push_plain(&cells[..table.header.len()]);
    }
    table
}

/// The command that answers a built-in question again.
pub fn command(name: &str, answer: &Answer) -> Block {
    let seed = answer.plan.seed;
    Block::Command(format!("halma-tournament study data/questions/{name}.toml --seed {seed} --out runs/{name}.json"))
}

fn axis_title(answer: &Answer) -> &'static str {
    match (answer.plan.question.measure, answer.plan.question.control) {
        (Measure::Lead, true) => "Moves gained",
        (Measure::Lead, false) => "Lead in moves",
        (Measure::Wins, true) => "Score gained, in percentage points",
        (Measure::Wins, false) => "Score in percent",
        (Measure::Plies, true) => "Plies added to a game",
        (Measure::Plies, false) => "Plies in a game",
        (_, true) => "Unfinished games added, in percentage points",
        (_, false) => "Unfinished games in percent",
    }
}

/// Each effect with its interval. An empty heading gives way to the finding.
pub fn figure(name: &str, heading: &str, answer: &Answer) -> Figure {
    let (question, effects) = (&answer.plan.question, &answer.effects);
    let heading = phrase::heading_or(heading, || finding(answer));
    let players = answer.players().into_iter().map(String::from).collect_vec();
    let (fewest, most) = effects.iter().map(|effect| effect.counted).minmax().into_option().unwrap_or_default();
    let games = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
    let caption = format!(
        "{} Bars are 95% intervals, each from {games} games {}on {}.",
        question.question.trim(),
        if let [only] = &players[..] { format!("of {only} ") } else { String::new() },
        question.setting()
    );
    let (caption, reference) = (caption.trim_start().to_owned(), question.control.then_some(0.0));
    let svg = if players.len() == 1 {
        let row = |effect: &Effect| {
            let [value, low, high] = effect.estimate().map_or([f64::NAN; 3], Estimate::numbers);
            let verdict = verdict(answer, effect).map_or(String::new(), |verdict| format!("\n{}", verdict.word()));
            let note = phrase::signed(effect.estimate(), wording::decimals(answer)) + &verdict;
            IntervalRow { label: effect.name.clone(), value, low, high, note }
        };
        let mut chart = IntervalChart::default();
        (chart.heading, chart.caption, chart.reference) = (heading.clone(), caption, reference);
        (chart.axis_title, chart.rows) = (axis_title(answer).into(), effects.iter().map(row).collect());
        chart.to_svg()
    } else {
        let rows = effects.iter().map(|effect| effect.name.clone()).unique().collect_vec();
        let of_row = |name: &String| {
            let of_row = effects.iter().filter(|effect| effect.name == *name);
            of_row.map(|effect| effect.estimate().map(Estimate::numbers)).collect()
        };
        let mut chart = IntervalPanels::default();
        chart.panels = vec![Panel { title: axis_title(answer).into(), estimates: rows.iter().map(of_row).collect() }];
        (chart.heading, chart.caption, chart.references) = (heading.clone(), caption, reference.into_iter().collect());
        (chart.rows, chart.series) = (rows, players);
        chart.to_svg()
    };
    Figure::new(name, heading, svg, Table::of_records(&records(answer)))
}
