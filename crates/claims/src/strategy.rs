//! `ladder-beats-walking`: the page's advice, tried in matches.

use halma_arena::Tally;
use halma_charts::{IntervalChart, IntervalRow};
use halma_experiments::ExperimentError;
use halma_players::Roster;
use serde::Deserialize;

use crate::conditions::{Conditions, Games, built_in};
use crate::evidence::{in_percent, measured};
use crate::players::known;
use crate::verdict::Threshold;
use crate::{Basis, Check, Checked, Verdict};
use halma_analysis::answers::Spread;
use halma_document::phrase::percent;
use halma_document::{Block, Table, Text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Race {
    faster: String,
    slower: String,
    control: String,
    share: Threshold,
    games: Games,
}

/// The first player's results against the second.
pub(crate) fn duel(conditions: &Conditions, players: [&str; 2], games: Games) -> Result<Tally, ExperimentError> {
    Ok(conditions.play(&built_in("halma", ""), &players, games)?.between(0, 1))
}

/// Labelled matches as a chart of scores, and as a table.
pub(crate) fn scores(name: &str, heading: &str, column: &str, matches: &[(String, Tally)]) -> [Block; 2] {
    let mut table = Table::new([column, "Games", "Wins", "Losses", "Blocked", "Capped", "Score (95% interval)"]);
    let mut data = Table::new([
        "match",
        "games",
        "wins",
        "losses",
        "blocked",
        "capped",
        "score_percent",
        "score_low",
        "score_high",
    ]);
    let mut rows = Vec::new();
    for (label, tally) in matches {
        let counts = [tally.games, tally.wins, tally.losses, tally.blocked, tally.capped].map(|n| n.to_string());
        let start = [label.clone()].into_iter().chain(counts);
        table.push(start.clone().chain([percent(tally.score())]));
        data.push(start.chain(in_percent(tally.score()).unwrap_or_default()));
        rows.extend(tally.score().map(|score| IntervalRow {
            label: label.replace('`', ""),
            value: score.value * 100.0,
            low: score.low * 100.0,
            high: score.high * 100.0,
            note: format!("n = {}", tally.games),
        }));
    }
    let caption = "Bars are 95% intervals. The score is that of the side named first, and a blocked game counts for the side whose goal was full first.";
    let mut chart = IntervalChart::default();
    chart.heading = heading.into();
    chart.caption = caption.into();
    chart.axis_title = "Score, %".into();
    chart.reference = Some(50.0);
    chart.rows = rows;
    [Block::figure(name, format!("{heading}. {caption}"), chart.to_svg(), data), Block::Table(table)]
}

impl Check for Race {
    fn statement(&self) -> String {
        format!(
            "A side that sets up a diagonal ladder at the start (`{}`) outruns one that only steps (`{}`).",
            self.faster, self.slower
        )
    }

    fn is_incomplete(&self) -> bool {
        true
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Games(vec![&self.faster, &self.slower, &self.control])
    }

    fn validate(&self, roster: &Roster) -> Result<(), String> {
        [&self.faster, &self.slower, &self.control].into_iter().try_for_each(|player| known(roster, player))
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError> {
        let Race { faster, slower, control, .. } = self;
        let mut matches = Vec::new();
        for [player, opponent] in [[faster, slower], [control, slower], [faster, control]] {
            matches
                .push((format!("`{player}` against `{opponent}`"), duel(conditions, [player, opponent], self.games)?));
        }
        let [main, control_on_slower, on_control] = [0, 1, 2].map(|at| matches[at].1);
        let edge = main.score().zip(control_on_slower.score()).map(|(with, without)| with.minus(without));
        let [verdict, control_outruns] =
            [main, control_on_slower].map(|tally| self.share.is_exceeded_by(tally.score()));
        let needs_no_ladder = control_outruns == Verdict::Confirmed && edge.is_none_or(|edge| edge.low <= 0.0);
        let (heading, truth) = match verdict {
            Verdict::Refuted => (
                "The ladder does not outrun the walker",
                "Setting up a ladder is not enough to outrun a side that only steps.",
            ),
            Verdict::Confirmed if needs_no_ladder => (
                "The walker loses with or without a ladder",
                "A side that jumps outruns one that only steps, whether or not it sets up a ladder first.",
            ),
            _ => (
                "The ladder against the walker",
                "A side that sets up a ladder, and jumps, outruns one that only steps.",
            ),
        };
        let [with, without, direct] =
            [main, control_on_slower, on_control].map(|tally| measured(tally.score(), tally.games));
        let mut evidence = vec![Block::paragraph(format!(
            "The claim mixes two things, jumping at all and building a ladder, so `{control}` is a control. Against \
             the control itself, `{faster}` scores {direct}."
        ))];
        evidence.extend(scores("ladder-race", heading, "Match", &matches));
        evidence.extend(conditions.library().find("ladder-halma").map(|answer| {
            let words =
                format!("Against an opponent that jumps too, building a ladder {}.", Spread::all(answer)[0].outcome());
            Block::Paragraph(Text::from(words).with_link("ladder-worth", "The atlas has the intervals."))
        }));
        let rule = self.share.rule(&format!("the score of `{faster}` against `{slower}`"), true);
        let found = format!("`{faster}` scores {with}, and its control `{control}` scores {without}.");
        Ok(Checked { verdict, found, rule: Some(rule), truth: truth.into(), evidence })
    }
}
