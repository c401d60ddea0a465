//! The pictures that the studies share.

use halma_charts::{IntervalPanels, Panel, Thumbnail, ThumbnailCell};
use halma_experiments::{Arm, Line};
use halma_rules::{Cell, Game, Seat};
use halma_stats::Estimate;
use itertools::Itertools;

use super::Study;

/// Something that is estimated for an arm and a player.
pub(super) type Estimator<'a> = dyn Fn(&Arm, usize) -> Option<Estimate> + 'a;

impl Study {
    /// A chart with a row for each arm, a colour for each player, and a panel for each thing that is estimated.
    pub(super) fn panels(&self, arms: &[&Arm], panels: &[(&str, &Estimator<'_>)]) -> IntervalPanels {
        let panel = |&(title, estimate): &(&str, &Estimator<'_>)| {
            let row = |arm: &&Arm| {
                (0..self.labels().len()).map(|player| estimate(arm, player).map(Estimate::numbers)).collect()
            };
            Panel { title: title.into(), estimates: arms.iter().map(row).collect() }
        };
        let mut chart = IntervalPanels::default();
        chart.rows = arms.iter().map(|arm| arm.treatment.name.clone()).collect();
        chart.series = self.labels().map(String::from).collect();
        chart.panels = panels.iter().map(panel).collect();
        chart
    }
}

/// A picture of each line, with its title and notes. All show the same part of the board.
pub(super) fn thumbnails(game: &Game, lines: Vec<(Line, String, Vec<String>)>) -> Vec<Thumbnail> {
    let board = game.board();
    let visited = lines.iter().flat_map(|(line, ..)| line.routes(game)).flatten().chain(game.home(Seat::O));
    let depth = |cell| board.steps_between(game.home_corner(Seat::O), cell);
    let deepest = visited.map(depth).max().unwrap_or(0);
    let shown = board.cells().iter().filter(|&cell| depth(cell) <= deepest).collect_vec();
    let thumbnail = |(line, title, notes): (Line, String, Vec<String>)| {
        let army = line.end(game).army(Seat::O);
        let cell = |&cell: &Cell| ThumbnailCell { centre: board.centre(cell), has_piece: army.contains(cell) };
        let centres = |route: Vec<Cell>| route.into_iter().map(|cell| board.centre(cell)).collect();
        let moves = line.routes(game).into_iter().map(centres).collect();
        Thumbnail { title, notes, cells: shown.iter().map(cell).collect(), moves }
    };
    lines.into_iter().map(thumbnail).collect()
}
