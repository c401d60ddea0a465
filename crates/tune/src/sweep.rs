//! Strength and game length over a level's two knobs.

use halma_arena::{Lengths, NodesUsed, Settings};
use halma_charts::{HeatCell, HeatMap, HeatScale};
use halma_players::PlayerSpec;
use halma_rules::Game;
use halma_stats::Estimate;
use itertools::{Itertools, iproduct};

use crate::trials::Trials;
use crate::{Duel, TuneError};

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
    /// The rows: second looks.
    pub candidates: Vec<u16>,
    /// The columns: the share of merely good moves.
    pub slips: Vec<f64>,
}

impl Grid {
    /// Every pair of these values, set on `base` and measured against `opponent`.
    pub fn new(base: PlayerSpec, opponent: PlayerSpec, candidates: Vec<u16>, slips: Vec<f64>) -> Grid {
        Grid { base, opponent, candidates, slips }
    }
}

/// One setting's games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Point {
    /// Its second looks.
    pub candidates: u16,
    /// Its share of merely good moves.
    pub slip: f64,
    /// Its match against the opponent.
    pub duel: Duel,
    /// Its games against itself.
    pub lengths: Lengths,
    /// The cost of its moves in those.
    pub nodes: NodesUsed,
}

/// A measured [`Grid`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// What was tried.
    pub grid: Grid,
    /// The results, row by row.
    pub points: Vec<Point>,
    game: String,
}

impl Sweep {
    /// Plays the games of `settings` twice for each setting: against the opponent, and against itself.
    pub fn run(game: &Game, grid: Grid, settings: &Settings, on_game: impl Fn() + Sync) -> Result<Sweep, TuneError> {
        if [grid.candidates.len(), grid.slips.len()].iter().any(|values| !(1..=MAX_VALUES).contains(values)) {
            return Err(TuneError::Refused(format!("a sweep takes 1 to {MAX_VALUES} values of each knob")));
        }
        let set = |(&candidates, &slip): (&u16, &f64)| {
            let player = grid.base.clone().with("candidates", &candidates.to_string())?;
            Ok::<_, TuneError>((candidates, slip, player.with("slip", &slip.to_string())?))
        };
        let players: Vec<_> = iproduct!(&grid.candidates, &grid.slips).map(set).try_collect()?;
        let (mut trials, mut points) = (Trials::new(game, settings, &on_game), Vec::new());
        for (candidates, slip, player) in players {
            let duel = trials.duel(&player, &grid.opponent, settings.games)?;
            let (lengths, nodes) = trials.self_play(&player, settings.games)?;
            points.push(Point { candidates, slip, duel, lengths, nodes });
        }
        Ok(Sweep { grid, points, game: game.name().into() })
    }

    /// Each setting's Elo against the opponent, as a heat map.
    pub fn strength_svg(&self) -> String {
        let opponent = self.grid.opponent.label();
        let cells = self.cells(|point| Some((point.duel.elo()?, format!("n = {}", point.duel.games))));
        let reach = values(&cells).map(f64::abs).fold(1.0, f64::max);
        let mut chart = self.axes();
        let (weakest, strongest) = values(&cells).minmax().into_option().unwrap_or_default();
        chart.heading = format!("These settings span {:.0} Elo against {opponent} on {}", strongest - weakest, self.game);
        chart.caption =
            "Under each value are its 95% interval and its games. A dash means that one side took every point.".into();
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
        chart.row_title = "Second looks (candidates)".into();
        chart.column_title = "Share of merely good moves (slip)".into();
        chart.rows = self.grid.candidates.iter().map(u16::to_string).collect();
        chart.columns = self.grid.slips.iter().map(f64::to_string).collect();
        chart
    }

    fn cells(&self, measure: impl Fn(&Point) -> Option<(Estimate, String)>) -> Vec<Vec<Option<HeatCell>>> {
        let cell = |point| {
            let (Estimate { value, low, high }, sample) = measure(point)?;
            Some(HeatCell { value, lines: vec![format!("{} to {}", low.round() + 0.0, high.round() + 0.0), sample] })
        };
        self.points.chunks(self.grid.slips.len()).map(|row| row.iter().map(cell).collect()).collect()
    }
}

fn values(cells: &[Vec<Option<HeatCell>>]) -> impl Iterator<Item = f64> {
    cells.iter().flatten().flatten().map(|cell| cell.value)
}
