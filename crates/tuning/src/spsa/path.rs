//! The values that a run has passed through, as rows and as a chart.

use halma_charts::{LineChart, LinePoint, LineSeries};
use itertools::{Itertools, izip};

use super::{Parameter, Spsa};

/// A chart has no room for more points on a line.
const CHART_POINTS: usize = 400;

/// How a batch went for its first player.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub(super) wins: u64,
    pub(super) losses: u64,
    /// By either player.
    pub(super) forfeits: u64,
}

/// A run as far as it has come.
pub struct SpsaPath<'a> {
    spsa: &'a Spsa,
    /// The parameters at the start, and after each batch.
    values: Vec<Vec<f64>>,
    forfeits: u64,
}

impl<'a> SpsaPath<'a> {
    pub(super) fn new(spsa: &'a Spsa) -> SpsaPath<'a> {
        SpsaPath { spsa, values: vec![spsa.parameters.iter().map(|parameter| parameter.start).collect()], forfeits: 0 }
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        (self.values.len() as u64 - 1) * self.spsa.plan.batch
    }

    /// How many of them were forfeited.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The latest values, each rounded to the nearest that the player takes.
    pub fn tuned(&self) -> Vec<f64> {
        izip!(&self.spsa.parameters, self.values()).map(|(parameter, &value)| parameter.playable(value, 0.5)).collect()
    }

    /// Each parameter against the games played. Several share the axis as percentages of their ranges.
    pub(super) fn chart(&self) -> LineChart {
        let (parameters, last) = (&self.spsa.parameters, self.values.len() - 1);
        let batches = (0..last).step_by(last.div_ceil(CHART_POINTS).max(1)).chain([last]).collect_vec();
        let height = |Parameter { min, max, .. }: &Parameter, value: f64| match parameters.len() {
            1 => value,
            _ => 100.0 * (value - min) / (max - min),
        };
        let series = izip!(0.., parameters, self.tuned()).map(|(index, parameter, tuned)| {
            let point = |&batch: &usize| LinePoint {
                x: (batch as u64 * self.spsa.plan.batch) as f64,
                y: height(parameter, self.values[batch][index]),
                interval: None,
            };
            let label = format!("{}: {} to {tuned}", parameter.key, parameter.start);
            LineSeries { label, points: batches.iter().map(point).collect() }
        });
        let ranges = parameters.iter().map(|p| format!("{} {} to {}", p.key, p.min, p.max)).join(", ");
        let (game, games, batch) = (self.spsa.start.game().name(), self.games(), self.spsa.plan.batch);
        let mut chart = LineChart::default();
        chart.heading = "The path of SPSA".into();
        chart.caption = format!("{games} games of {game}, in batches of {batch}. Ranges: {ranges}.");
        chart.x_title = "Games played".into();
        chart.y_title = if let [only] = &parameters[..] { only.key.clone() } else { "Place in its range (%)".into() };
        chart.series = series.collect();
        chart
    }

    pub(super) fn values(&self) -> &[f64] {
        self.values.last().expect("a path has its start")
    }

    /// Moves toward the winner of the next batch.
    pub(super) fn advance(&mut self, score: Score) {
        let probe = self.spsa.probe(self.games());
        let steps = probe.gains.pull * (score.wins as f64 - score.losses as f64);
        let each = izip!(&self.spsa.parameters, self.values(), probe.signs);
        self.values.push(each.map(|(p, value, sign)| p.clamp(value + sign * steps * p.step)).collect());
        self.forfeits += score.forfeits;
    }

    /// The first two lines of `path.csv`: the columns' names and the start.
    pub(super) fn head(&self) -> String {
        let keys = self.spsa.parameters.iter().map(|parameter| &*parameter.key);
        let mut writer = csv::Writer::from_writer(Vec::new());
        let names = ["games", "wins", "losses", "forfeits"].into_iter().chain(keys);
        writer.write_record(names).and_then(|()| Ok(writer.flush()?)).expect("writing to memory cannot fail");
        String::from_utf8_lossy(writer.get_ref()).into_owned() + &self.row(Score::default())
    }

    /// The line of `path.csv` for the latest batch, which had this score.
    pub(super) fn row(&self, Score { wins, losses, forfeits }: Score) -> String {
        let values = izip!(&self.spsa.parameters, self.values()).map(|(parameter, &value)| parameter.shortened(value));
        format!("{},{wins},{losses},{forfeits},{}\n", self.games(), values.format(","))
    }

    /// Advances by a stored line. `None` if it is not one that this run could have written next.
    pub(super) fn replay(&mut self, line: &str) -> Option<()> {
        let count = |field: &str| field.parse().ok().filter(|&count| count <= self.spsa.plan.batch);
        let (wins, losses, forfeits) = line.split(',').skip(1).map_while(count).next_tuple()?;
        let score = Score { wins, losses, forfeits };
        self.advance(score);
        (self.games() <= self.spsa.games() && self.row(score).trim_end() == line).then_some(())
    }
}
