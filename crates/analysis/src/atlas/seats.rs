//! Whether moving first matters, and whether a layout is fair.

use halma_arena::GameResult;
use halma_charts::IntervalChart;
use halma_rules::Game;
use halma_stats::Estimate;
use itertools::Itertools;

use super::drawing::{self, INTERVALS};
use super::measure::Measure;
use super::sample::{Share, entry, rotation};
use crate::document::Figure;
use crate::estimate::scaled;
use crate::phrase;

/// The two-sided normal limits at 5%, 5%, 5%/3, … 5%/6. Two seats make only one comparison.
const BONFERRONI: [f64; 6] = [1.96, 1.96, 2.394, 2.498, 2.576, 2.638];
/// With more rows than this, a caption counts them and names none.
const MOST_NAMED: usize = 8;
/// Fewer rotations say too little about how much the games of one are alike, so they give no verdict.
const FEWEST_ROTATIONS: u64 = 8;

/// The wins of each seat in one run. Games without a winner are counted apart.
#[derive(Clone, Debug)]
pub struct Seats {
    game: Game,
    seats: Vec<Share>,
    /// The first seat's wins in the games of each player.
    first: Vec<(String, Share)>,
    undecided: u64,
}

impl Seats {
    /// No games yet.
    pub fn new(game: Game) -> Seats {
        Seats { seats: vec![Share::default(); game.seats().len()], game, first: Vec::new(), undecided: 0 }
    }

    /// Counts a game.
    pub fn add(&mut self, result: &GameResult) {
        for player in result.players.iter().unique() {
            let share = entry(&mut self.first, player);
            result.winner.inspect(|winner| share.add(rotation(result), winner.index() == 0));
        }
        let Some(winner) = result.winner else {
            self.undecided += 1;
            return;
        };
        for (seat, share) in self.seats.iter_mut().enumerate() {
            share.add(rotation(result), seat == winner.index());
        }
    }

    fn fair_share(&self) -> f64 {
        1.0 / self.seats.len() as f64
    }

    fn label(&self) -> String {
        match &self.first[..] {
            [(player, _)] => format!("{} · {player}", self.game),
            players => format!("{} · {} players", self.game, players.len()),
        }
    }

    /// Whether some seat is further from its fair share than chance explains, allowing for the number of seats.
    pub(super) fn is_unfair(&self) -> bool {
        let limit = BONFERRONI[self.seats.len() - 1];
        self.seats[0].games >= FEWEST_ROTATIONS * self.seats.len() as u64
            && self.seats.iter().filter_map(Share::estimate).any(|share| errors_from(share, self.fair_share()) > limit)
    }

    /// The verdict, with the best and the worst seat.
    pub(super) fn finding(&self) -> String {
        let shares = self.game.seats().zip(&self.seats).filter_map(|(seat, share)| Some((seat, share.estimate()?)));
        let Some((worst, best)) = shares.minmax_by(|a, b| a.1.value.total_cmp(&b.1.value)).into_option() else {
            return format!("{}: no game had a winner.", self.label());
        };
        let verdict = if self.is_unfair() { "unfair" } else { "not shown to be unfair" };
        let [best, worst] = [best, worst].map(|(seat, share)| format!("{seat} wins {}", phrase::percent(Some(share))));
        format!("{} is {verdict}: {best} and {worst}, n = {}.", self.label(), self.seats[0].games)
    }

    pub(super) fn first_move(&self) -> Measure {
        Measure {
            rule: "moving first helps",
            subject: "The first seat's share of the wins",
            unit: None,
            neutral: self.fair_share(),
            estimate: self.seats[0].estimate(),
            games: self.seats[0].games,
        }
    }
}

/// The score test's statistic, for as many games as the share's Wilson interval is worth.
fn errors_from(share: Estimate, fair: f64) -> f64 {
    let end = if share.value < 0.5 { share.high } else { share.low };
    let games = BONFERRONI[0].powi(2) * end * (1.0 - end) / (share.value - end).powi(2);
    (share.value - fair).abs() / (fair * (1.0 - fair) / games).sqrt()
}

fn reference(runs: &[Seats]) -> Option<f64> {
    runs.iter().map(|run| 100.0 * run.fair_share()).all_equal_value().ok()
}

fn method(runs: &[Seats]) -> String {
    let undecided: u64 = runs.iter().map(|run| run.undecided).sum();
    let line = if reference(runs).is_some() { "The dashed line is a fair share. " } else { "" };
    format!("{line}{undecided} games without a winner are left out. {INTERVALS}")
}

/// The first seat's share of the wins, in the games of each player of each run.
pub fn first_move_figure(name: &str, heading: &str, runs: &[Seats]) -> Figure {
    let mut data = drawing::table(&["game", "player"], "win_percent");
    let (mut rows, mut above, mut below) = (Vec::new(), Vec::new(), 0);
    for run in runs {
        for (player, share) in &run.first {
            let (label, estimate) = (format!("{} · {player}", run.game), share.estimate());
            if estimate.is_some_and(|share| share.low > run.fair_share()) {
                above.push(label.clone());
            }
            below += usize::from(estimate.is_some_and(|share| share.high < run.fair_share()));
            let percent = estimate.map(|share| scaled(share, 100.0));
            drawing::record(&mut data, &[&run.game.to_string(), player], percent, share.games);
            rows.push(drawing::row(label, percent, format!("{}\nn = {}", phrase::percent(estimate), share.games)));
        }
    }
    let overall = if let [run] = runs { format!("{} ", run.first_move()) } else { String::new() };
    let named =
        if (1..=MOST_NAMED).contains(&above.len()) { format!(" ({})", above.join("; ")) } else { String::new() };
    let mut chart = IntervalChart::default();
    chart.heading = heading.into();
    chart.caption = format!(
        "{overall}The interval lies above a fair share in {} of {} rows{named}, and below it in {below}. A row \
         has all the games of that player. {}",
        above.len(),
        rows.len(),
        method(runs)
    );
    chart.axis_title = "Games won by the seat that moves first (%)".into();
    chart.reference = reference(runs);
    chart.rows = rows;
    drawing::figure(name, heading, chart.to_svg(), data)
}

/// Each seat's share of the wins in each run.
pub fn seats_figure(name: &str, heading: &str, runs: &[Seats]) -> Figure {
    let mut data = drawing::table(&["run", "seat"], "win_percent");
    let mut rows = Vec::new();
    for run in runs {
        for (seat, share) in run.game.seats().zip(&run.seats) {
            let percent = share.estimate().map(|share| scaled(share, 100.0));
            drawing::record(&mut data, &[&run.label(), &seat.to_string()], percent, share.games);
            let corner = run.game.board().name(run.game.home_corner(seat));
            let label = format!("{}\nseat {}: {seat}, from {corner}", run.label(), seat.index() + 1);
            rows.push(drawing::row(
                label,
                percent,
                format!("{}\nn = {}", phrase::percent(share.estimate()), share.games),
            ));
        }
    }
    let mut chart = IntervalChart::default();
    chart.heading = heading.into();
    chart.caption = format!(
        "{} Seats are in the order of play. The verdict allows for the number of seats (Bonferroni, 5%). {}",
        runs.iter().map(Seats::finding).format(" "),
        method(runs)
    );
    chart.axis_title = "Games won by the seat (%)".into();
    chart.reference = reference(runs);
    chart.rows = rows;
    drawing::figure(name, heading, chart.to_svg(), data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_statistic_is_that_of_the_counts() {
        for (wins, fair, expected) in [(60, 0.5, 2.0), (0, 0.2, 5.0), (100, 0.5, 10.0), (32, 0.2, 3.0)] {
            let found = errors_from(halma_stats::proportion(wins, 100).unwrap(), fair);
            assert!((found - expected).abs() < 1e-3, "{wins}: {found}");
        }
    }
}
