//! A page about a user's own games: how long they take, how people fare, where they give up, and what they get wrong.

mod habits;
mod mistakes;
mod results;

use std::ops::RangeInclusive;

use halma_analysis::sample::Sample;
use halma_arena::{Pool, Run};
use halma_charts::IntervalRow;
use halma_claims::Conditions;
use halma_claims::conditions::unsuitable;
use halma_document::{Block, Document, phrase};
use halma_experiments::ExperimentError;
use halma_rules::Game;
use halma_stats::Estimate;
use halma_tuning::imitation::MOST_GAMES;
use results::Results;

/// The games that the page is about.
pub struct PeoplesGames<'a> {
    /// The games.
    pub run: &'a Run,
    /// Their board and rules.
    pub game: &'a Game,
    /// The players whom it is about. All others are their opponents.
    pub people: Pool,
    /// The plies that a game of Halma is claimed to take.
    pub band: RangeInclusive<u32>,
    /// The seed of the samples, and the players that opponents may be.
    pub conditions: &'a Conditions,
    /// Is told of each stage, with its steps that are done and its steps in all.
    pub progress: &'a (dyn Fn(&str, usize, usize) + Sync),
}

impl PeoplesGames<'_> {
    /// The page. Results come from all games, and habits and mistakes from a sample.
    pub fn page(&self) -> Result<Document, ExperimentError> {
        (self.progress)("Reading the games", 0, 1);
        let results = Results::read(self)?;
        if results.names.is_empty() {
            let labels = phrase::some_of(self.run.cross_table()?.labels());
            return Err(unsuitable(format!("the run has no such player; it has {labels}")));
        }
        let sample = Sample::draw(self.run, self.game, &self.people, MOST_GAMES, self.conditions.seed)?;
        let mut sections = vec![results.lengths(self), results.scores(), results.giving_up()];
        sections.extend([habits::section(self, &sample)?, mistakes::section(self, &sample)]);
        let title = format!("What {} of {} show", phrase::count(sample.total, "game"), self.game);
        Ok(Document {
            is_brief: true,
            ..Document::new(&title, vec![Block::paragraph(results.introduction(self))], sections)
        })
    }
}

fn interval_row(label: impl Into<String>, estimate: Option<Estimate>, note: String) -> IntervalRow {
    let [value, low, high] = estimate.map_or([f64::NAN; 3], Estimate::numbers);
    IntervalRow { label: label.into(), value, low, high, note }
}

/// A chart of intervals as a figure, with its rows as the data.
fn interval_figure(name: &str, chart: &halma_charts::IntervalChart) -> Block {
    let mut data = halma_document::Table::new(["row", "value", "low", "high", "note"]);
    for IntervalRow { label, value, low, high, note } in &chart.rows {
        data.push_plain([
            label.clone(),
            format!("{value:.3}"),
            format!("{low:.3}"),
            format!("{high:.3}"),
            note.clone(),
        ]);
    }
    Block::figure(name, &chart.heading, chart.to_svg(), data)
}
