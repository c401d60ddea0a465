//! `ladder-beats-walking` and `clear-home-early`: the page's advice, tried in matches.

use halma_arena::{Settings, Tally};
use halma_charts::{IntervalChart, IntervalRow};
use halma_experiments::{ExperimentError, holding};
use halma_players::Roster;
use halma_rules::Seat;
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, Games, built_in, within};
use crate::evidence::{in_percent, measured, roughly};
use crate::players::{known, variant};
use crate::verdict::Threshold;
use crate::{Basis, Check, Checked, Verdict};
use halma_analysis::answers;
use halma_document::phrase::count;
use halma_document::phrase::percent;
use halma_document::{Block, Table, Text};

/// The most waits that `also-try` may list.
const MAX_WAITS: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Race {
    faster: String,
    slower: String,
    control: String,
    share: Threshold,
    games: Games,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct ClearHome {
    waiting_hurts: bool,
    level: String,
    pieces: usize,
    too_long: u32,
    also_try: Vec<u32>,
    share: Threshold,
    games: Games,
}

/// The first player's results against the second.
fn duel(conditions: &Conditions, players: [&str; 2], games: Games) -> Result<Tally, ExperimentError> {
    Ok(conditions.play(&built_in("halma", ""), &players, games)?.between(0, 1))
}

/// Labelled matches as a chart of scores, and as a table.
fn scores(name: &str, heading: &str, column: &str, matches: &[(String, Tally)]) -> [Block; 2] {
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
        let [outruns, control_outruns] =
            [main, control_on_slower].map(|tally| self.share.is_exceeded_by(tally.score()));
        let (verdict, heading) = match outruns {
            Verdict::Refuted => (outruns, "The ladder does not outrun the walker"),
            Verdict::Confirmed if edge.is_some_and(|edge| edge.low > 0.0) => {
                (outruns, "The ladder helps to outrun the walker")
            }
            Verdict::Confirmed if control_outruns == outruns => {
                (Verdict::Corrected, "The walker loses with or without a ladder")
            }
            _ => (Verdict::Inconclusive, "These games do not show whether the ladder helps"),
        };
        let [with, without, direct] =
            [main, control_on_slower, on_control].map(|tally| measured(tally.score(), tally.games));
        let mut evidence = vec![Block::paragraph(format!(
            "The claim mixes two things, jumping at all and building a ladder, so `{control}` is a control. Against \
             the control itself, `{faster}` scores {direct}."
        ))];
        evidence.extend(scores("ladder-race", heading, "Match", &matches));
        evidence.extend(conditions.library().find("ladder-halma").map(|answer| {
            let built = answer.effects.iter().filter(|effect| effect.name == answer.effects[0].name);
            let outcomes = built
                .map(|effect| format!("for `{}` it {}", effect.player, answers::outcome(answer, effect.estimate())));
            let words =
                format!("When a player builds a ladder against a copy of itself, {}.", outcomes.format(", and "));
            Block::Paragraph(Text::from(words).with_link("ladder-worth", "The atlas has the intervals."))
        }));
        let truth = match verdict {
            Verdict::Refuted => "Setting up a ladder is not enough to outrun a side that only steps.",
            _ => "A side that jumps outruns one that only steps, whether or not it sets up a ladder first.",
        };
        let rule = format!(
            "Refuted if the 95% interval of the score of `{faster}` against `{slower}` lies wholly below {}. If it lies \
             wholly above: confirmed if that score is also shown to exceed the control's, and corrected if it is not \
             and the control's lies above too. Otherwise inconclusive.",
            self.share
        );
        let found = format!("`{faster}` scores {with}, and its control `{control}` scores {without}.");
        Ok(Checked { verdict, found, rule: Some(rule), truth: truth.into(), evidence })
    }
}

impl ClearHome {
    fn waiting(&self, turns: u32) -> String {
        variant(&self.level, &holding::keys(self.pieces, Some(turns)))
    }
}

impl Check for ClearHome {
    fn statement(&self) -> String {
        let get = if self.waiting_hurts { "get" } else { "do not get" };
        format!("Pieces left at home too long {get} in their own side's way.")
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Games(vec![&self.level])
    }

    fn validate(&self, roster: &Roster) -> Result<(), String> {
        within("pieces", self.pieces, 1..=built_in("halma", "").home(Seat::O).len())?;
        within("the length of also-try", self.also_try.len(), 0..=MAX_WAITS)?;
        let mut waits = self.also_try.iter().chain([&self.too_long]);
        waits.try_for_each(|&turns| within("a wait", turns, 0..=Settings::MOVE_CAP))?;
        known(roster, &self.waiting(self.too_long))
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError> {
        let (mut matches, mut main) = (Vec::new(), Tally::default());
        for &turns in self.also_try.iter().chain([&self.too_long]).sorted().dedup() {
            let tally = duel(conditions, [&self.waiting(turns), &self.level], self.games)?;
            matches.push((count(turns, "turn"), tally));
            if turns == self.too_long {
                main = tally;
            }
        }
        let (pieces, level) = (count(self.pieces, "piece"), &self.level);
        let mut evidence = vec![Block::paragraph(format!(
            "`{level}` plays a copy of itself that keeps its innermost {pieces} at home for a number of turns. This \
             measures what the wait costs. It does not tell whether the late pieces obstruct their side or merely \
             find nothing left to jump over."
        ))];
        let heading =
            format!("Holding back {pieces} for {} scores {}", count(self.too_long, "turn"), roughly(main.score()));
        evidence.extend(scores("clear-home", &heading, "Wait", &matches));
        Ok(Checked {
            verdict: self.share.is_exceeded_by(main.score()).as_stated(!self.waiting_hurts),
            found: format!(
                "A side that holds back {pieces} for {} scores {}.",
                count(self.too_long, "turn"),
                measured(main.score(), main.games)
            ),
            rule: Some(
                self.share
                    .rule(&format!("the score after a wait of {}", count(self.too_long, "turn")), !self.waiting_hurts),
            ),
            truth: format!(
                "A side that leaves {pieces} at home for {} scores {} against an equal opponent.",
                count(self.too_long, "turn"),
                roughly(main.score())
            ),
            evidence,
        })
    }
}
