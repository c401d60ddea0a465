//! Whether moving first matters, and whether a layout is fair.

use halma_arena::GameResult;
use halma_charts::IntervalChart;
use halma_rules::Game;
use halma_stats::ClusteredShare;
use itertools::Itertools;

use super::drawing::{self, INTERVALS};
use super::reading::Reading;
use super::scope::entry;
use halma_document::Figure;
use halma_document::phrase;

/// Fewer rotations say too little about how much the games of one are alike, so they give no verdict.
const FEWEST_ROTATIONS: u64 = 8;

/// The wins of each seat in one run. Games without a winner are counted apart.
#[derive(Clone, Debug)]
pub struct Seats {
    game: Game,
    seats: Vec<ClusteredShare>,
    /// The first seat's wins in the games of each player.
    first: Vec<(String, ClusteredShare)>,
    undecided: u64,
}

impl Seats {
    /// No games yet.
    pub fn new(game: Game) -> Seats {
        Seats { seats: vec![ClusteredShare::default(); game.sides()], game, first: Vec::new(), undecided: 0 }
    }

    /// Counts a game.
    pub fn add(&mut self, result: &GameResult) {
        for player in result.players.iter().unique() {
            let share = entry(&mut self.first, player);
            result.victor().inspect(|_| share.add(result.rotation(), result.is_won_by(0)));
        }
        if result.victor().is_none() {
            self.undecided += 1;
            return;
        }
        for (seat, share) in self.seats.iter_mut().enumerate() {
            share.add(result.rotation(), result.is_won_by(seat));
        }
    }

    fn fair_share(&self) -> f64 {
        1.0 / self.seats.len() as f64
    }

    fn fewest_games(&self) -> u64 {
        FEWEST_ROTATIONS * self.seats.len() as u64
    }

    fn label(&self) -> String {
        match &self.first[..] {
            [(player, _)] => format!("{} · {player}", self.game),
            players => format!("{} · {} players", self.game, players.len()),
        }
    }

    /// Whether some seat is further from its fair share than chance explains, allowing for the number of seats.
    fn is_unfair(&self) -> bool {
        // Two seats make only one comparison.
        let tests = if self.seats.len() > 2 { self.seats.len() } else { 1 };
        self.seats[0].count() >= self.fewest_games()
            && self
                .seats
                .iter()
                .filter_map(ClusteredShare::estimate)
                .any(|share| share.share_differs_from(self.fair_share(), tests))
    }

    /// The verdict, with the best and the worst seat.
    fn finding(&self, label: &str) -> String {
        let shares = self.game.seats().zip(&self.seats).filter_map(|(seat, share)| Some((seat, share.estimate()?)));
        let Some((worst, best)) = shares.minmax_by(|a, b| a.1.value.total_cmp(&b.1.value)).into_option() else {
            return format!("{label}: no game had a winner");
        };
        if self.seats[0].count() < self.fewest_games() {
            return format!("{label} has too few games for a verdict, n = {}", self.seats[0].count());
        }
        let verdict = if self.is_unfair() { "unfair" } else { "not shown to be unfair" };
        let [best, worst] = [best, worst].map(|(seat, share)| format!("{seat} wins {}", phrase::percent(Some(share))));
        format!("{label} is {verdict}: {best} and {worst}, n = {}", self.seats[0].count())
    }

    fn first_move(&self) -> Reading {
        Reading {
            rule: "moving first helps",
            subject: "The first seat's share of the wins",
            unit: None,
            neutral: self.fair_share(),
            estimate: self.seats[0].estimate(),
            games: self.seats[0].count(),
        }
    }
}

fn reference(runs: &[Seats]) -> Option<f64> {
    runs.iter().map(|run| 100.0 * run.fair_share()).all_equal_value().ok()
}

fn method(runs: &[Seats]) -> String {
    let undecided: u64 = runs.iter().map(|run| run.undecided).sum();
    let line = if reference(runs).is_some() { "The dashed line is a fair share. " } else { "" };
    format!(
        "{line}A blocked game counts for the seat whose goal was full first. Other games without a winner are left out: {undecided}. {INTERVALS}"
    )
}

/// The first seat's share of the wins, in the games of each player of each run.
pub fn first_move_figure(name: &str, heading: &str, runs: &[Seats]) -> Figure {
    let mut data = drawing::table(&["game", "player"], "win_percent");
    let shares = runs.iter().flat_map(|run| run.first.iter().map(move |(player, share)| (run, player, share)));
    let labels = phrase::told_apart(shares.clone().map(|(run, player, _)| format!("{} · {player}", run.game)));
    let (mut rows, mut above, mut below) = (Vec::new(), 0, 0);
    for ((run, player, share), label) in shares.zip(labels) {
        let estimate = share.estimate();
        let telling = estimate.filter(|_| share.count() >= run.fewest_games());
        above += usize::from(telling.is_some_and(|share| share.low > run.fair_share()));
        below += usize::from(telling.is_some_and(|share| share.high < run.fair_share()));
        let percent = estimate.map(|share| share.scaled(100.0));
        drawing::record(&mut data, &[&run.game.to_string(), player], percent, share.count());
        rows.push(drawing::row(label, percent, format!("{}\nn = {}", phrase::percent(estimate), share.count())));
    }
    let heading = phrase::heading_or(heading, || match (above, below) {
        (0, 0) => "These games do not show that moving first matters".into(),
        (_, 0) if above == rows.len() => "Moving first helps".into(),
        (0, _) if below == rows.len() => "Moving first hurts".into(),
        (_, 0) => format!("Moving first is shown to help in {above} of {} cases", rows.len()),
        _ => format!("Moving first is shown to help in {above} of {} cases, and to hurt in {below}", rows.len()),
    });
    let overall = if let [run] = runs { format!("{} ", run.first_move()) } else { String::new() };
    let mut chart = IntervalChart::default();
    chart.heading = heading.clone();
    chart.caption = format!("{overall}A row has all the games of its player, with a 95% interval.");
    let method = method(runs);
    chart.axis_title = "Games won by the seat that moves first (%)".into();
    chart.reference = reference(runs);
    chart.rows = rows;
    Figure::new(name, heading, chart.to_svg(), data).with_method(method)
}

/// Each seat's share of the wins in each run.
pub fn seats_figure(name: &str, heading: &str, runs: &[Seats]) -> Figure {
    let mut data = drawing::table(&["run", "seat"], "win_percent");
    let mut rows = Vec::new();
    let labels = phrase::told_apart(runs.iter().map(Seats::label));
    for (run, label) in runs.iter().zip(&labels) {
        for (seat, share) in run.game.seats().zip(&run.seats) {
            let percent = share.estimate().map(|share| share.scaled(100.0));
            drawing::record(&mut data, &[label, &seat.to_string()], percent, share.count());
            let corner = run.game.board().name(run.game.home_corner(seat));
            let label = format!("{label}\nseat {}: {seat}, from {corner}", seat.index() + 1);
            let note = format!("{}\nn = {}", phrase::percent(share.estimate()), share.count());
            rows.push(drawing::row(label, percent, note));
        }
    }
    let heading = phrase::heading_or(heading, || match runs.iter().filter(|run| run.is_unfair()).count() {
        0 => "These games do not show that any seat is favoured".into(),
        all if all == runs.len() => "Some seats win more than their share".into(),
        some => format!("Some seats win more than their share, in {some} of {} cases", runs.len()),
    });
    let mut chart = IntervalChart::default();
    chart.heading = heading.clone();
    chart.caption = format!("{}.", runs.iter().zip(&labels).map(|(run, label)| run.finding(label)).format("; "));
    let method = format!(
        "Seats are in the order of play. The verdict allows for the number of seats (Bonferroni, 5%). {}",
        method(runs)
    );
    chart.axis_title = "Games won by the seat (%)".into();
    chart.reference = reference(runs);
    chart.rows = rows;
    Figure::new(name, heading, chart.to_svg(), data).with_method(method)
}
