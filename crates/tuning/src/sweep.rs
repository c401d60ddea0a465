//! Strength and game length over one or two of a player's knobs.

use halma_arena::{GameStore, Lengths, Settings, Tally};
use halma_charts::{HeatCell, HeatMap, HeatScale};
use halma_players::PlayerSpec;
use halma_rules::Game;
use halma_stats::Estimate;
use itertools::Itertools;

use crate::trials::Trials;
use crate::{Knob, Progress, Style, TuneError};

/// The most values of one knob.
const MAX_VALUES: usize = 32;

/// The settings to try.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grid {
    /// The player whose knobs are turned.
    base: PlayerSpec,
    /// The player that measures strength.
    pub opponent: PlayerSpec,
    /// One or two. The last gives the columns.
    pub knobs: Vec<Knob>,
}

impl Grid {
    /// Every combination of the knobs' values, set on `base` and measured against `opponent`.
    pub fn new(base: PlayerSpec, opponent: PlayerSpec, knobs: Vec<Knob>) -> Grid {
        Grid { base, opponent, knobs }
    }
}

/// One setting's games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Point {
    /// The value of each of the grid's knobs.
    pub values: Vec<String>,
    /// How it plays against itself.
    pub style: Style,
    /// Its match against the opponent.
    pub duel: Tally,
    /// Its games against itself.
    pub lengths: Lengths,
}

/// A measured [`Grid`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// What was tried.
    pub grid: Grid,
    /// The results, row by row.
    pub points: Vec<Point>,
    /// The games that were forfeited.
    pub forfeits: u64,
    /// The games that [only repeat](Tally::repeats) earlier ones.
    pub repeats: u64,
    game: String,
}

impl Sweep {
    /// Plays the games of `settings` twice for each setting, unless the store has them: against the opponent, and against itself.
    pub fn run(
        game: &Game,
        grid: Grid,
        settings: &Settings,
        store: &GameStore,
        on_game: &(dyn Fn(Progress) + Sync),
    ) -> Result<Sweep, TuneError> {
        let knobs = &grid.knobs;
        if knobs.len() > 2 || knobs.iter().any(|knob| !(1..=MAX_VALUES).contains(&knob.values.len())) {
            return Err(TuneError::Refused(format!(
                "a sweep takes one or two knobs, and 1 to {MAX_VALUES} values of each"
            )));
        }
        let set = |values: Vec<String>| {
            let player = knobs
                .iter()
                .zip(&values)
                .try_fold(grid.base.clone(), |player, (knob, value)| player.with(&knob.key, value))?;
            Ok::<_, TuneError>((values, player))
        };
        let players: Vec<_> =
            knobs.iter().map(|knob| knob.values.clone()).multi_cartesian_product().map(set).try_collect()?;
        let (mut trials, mut points) = (Trials::new(game, settings, store, on_game), Vec::new());
        trials.begin("sweeping", settings.games.saturating_mul(2 * players.len() as u64), 0);
        for (values, player) in players {
            let duel = trials.duel(&player, &grid.opponent, settings.games)?;
            let (lengths, style) = trials.self_play(&player, settings.games)?;
            points.push(Point { values, style, duel, lengths });
        }
        Ok(Sweep {
            grid,
            points,
            forfeits: trials.totals.forfeits,
            repeats: trials.totals.repeats,
            game: game.name().into(),
        })
    }

    /// Each setting's Elo against the opponent, as a heat map.
    pub fn strength_svg(&self) -> String {
        let opponent = self.grid.opponent.label();
        let cells =
            self.cells(|point| Some((point.duel.elo()?, format!("n = {}", point.duel.games - point.duel.repeats()))));
        let reach = values(&cells).map(f64::abs).fold(1.0, f64::max);
        let mut chart = self.axes();
        let (weakest, strongest) = values(&cells).minmax().into_option().unwrap_or_default();
        chart.heading =
            format!("These settings span {:.0} Elo against {opponent} on {}", strongest - weakest, self.game);
        chart.caption =
            "Under each value are its 95% interval and its games. Where one side took every point, the value is a bound.".into();
        chart.legend_title = format!("Elo above {opponent}");
        chart.scale = HeatScale::Diverging { reach: (reach / 50.0).ceil() * 50.0 };
        chart.cells = cells;
        chart.to_svg()
    }

    /// The median length of each setting's games against itself, as a heat map.
    pub fn length_svg(&self) -> String {
        let cells = self.cells(|Point { lengths, .. }| {
            Some((lengths.finished.quantile(0.5)?, format!("{} of {}", lengths.finished.count(), lengths.games())))
        });
        let (low, high) = values(&cells).minmax().into_option().unwrap_or_default();
        let mut chart = self.axes();
        chart.heading = format!("The median game lasts {low} to {high} plies on {}", self.game);
        let low = (low / 4.0).floor() * 4.0;
        chart.caption =
            "Each setting plays itself. Under each median are its 95% interval and how many games finished; \
             only those have a length."
                .into();
        chart.legend_title = "Median plies".into();
        chart.scale = HeatScale::Sequential { low, high: (high / 4.0).floor() * 4.0 + 4.0 };
        chart.cells = cells;
        chart.to_svg()
    }

    fn axes(&self) -> HeatMap {
        let mut chart = HeatMap::default();
        let titled = |Knob { key, values }| match &*key {
            "candidates" => ("Second looks (candidates)".into(), values),
            "slip" => ("Share of merely good moves (slip)".into(), values),
            _ => (key, values),
        };
        let mut knobs = self.grid.knobs.iter().cloned().map(titled).rev();
        (chart.column_title, chart.columns) = knobs.next().unwrap_or_default();
        (chart.row_title, chart.rows) = knobs.next().unwrap_or((String::new(), vec![String::new()]));
        chart
    }

    fn cells(&self, measure: impl Fn(&Point) -> Option<(Estimate, String)>) -> Vec<Vec<Option<HeatCell>>> {
        let cell = |point| {
            let (Estimate { value, low, high }, sample) = measure(point)?;
            let (value, range) = match value {
                f64::INFINITY => (low, "or more".into()),
                f64::NEG_INFINITY => (high, "or less".into()),
                _ => (value, format!("{} to {}", low.round() + 0.0, high.round() + 0.0)),
            };
            Some(HeatCell { value, lines: vec![range, sample] })
        };
        self.points.chunks(self.axes().columns.len()).map(|row| row.iter().map(cell).collect()).collect()
    }
}

fn values(cells: &[Vec<Option<HeatCell>>]) -> impl Iterator<Item = f64> {
    cells.iter().flatten().flatten().map(|cell| cell.value)
}
