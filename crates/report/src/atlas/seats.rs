//! Whether moving first matters, and whether a layout is fair.

use halma_arena::GameResult;
use halma_charts::IntervalChart;
use halma_experiments::ExperimentError;
use halma_rules::Game;
use halma_stats::ClusteredShare;
use itertools::Itertools;

use super::chapter::{Entry, Topic};
use super::drawing::{self, INTERVALS};
use super::matches::{BOARDS, CROWDS, MASTER, Match, Matches};
use super::measure::Measure;
use super::scope::entry;
use crate::document::{Block, Figure};
use crate::phrase;

/// With more rows than this, a caption counts them and names none.
const MOST_NAMED: usize = 8;
/// Fewer rotations say too little about how much the games of one are alike, so they give no verdict.
const FEWEST_ROTATIONS: u64 = 8;

pub(super) const ENTRY: Entry =
    Entry { id: "atlas-moving-first", title: "Does moving first matter?", is_experiment: false, answer };

fn answer(matches: &Matches, topic: &mut Topic) -> Result<(), ExperimentError> {
    let seats = |board, players: &[&'static str]| -> Result<Vec<Seats>, ExperimentError> {
        let count = |played: Match| {
            matches.tally(&played, Seats::new(played.game.clone()), |seats, record| seats.add(&record.result))
        };
        players.iter().map(|player| count(Match::self_play(board, "", player))).collect()
    };
    for board in BOARDS {
        let runs = seats(board, &["easy", "medium", "hard", MASTER])?;
        let finding = runs[2].first_move().compare(&runs[3].first_move(), board, topic);
        topic.findings.push(finding);
        topic.show(first_move_figure(&format!("atlas-first-move-{board}"), &format!("Moving first on {board}"), &runs));
    }
    let mut unfair = [Vec::new(), Vec::new()];
    for board in CROWDS {
        let runs = seats(board, &["hard", MASTER])?;
        for (run, unfair) in runs.iter().zip(&mut unfair) {
            unfair.extend(run.is_unfair().then(|| format!("`{board}`")));
        }
        topic.show(seats_figure(&format!("atlas-seats-{board}"), &format!("Wins by seat on {board}"), &runs));
    }
    let [hard, master] = unfair.map(|games| if games.is_empty() { "none".into() } else { games.join(", ") });
    let finding = format!(
        "Of the {} layouts for three to six, those shown to favour some seats are {hard} for `hard`, and {master} for \
         `master`.",
        CROWDS.len()
    );
    topic.show(Block::paragraph(format!("{finding} A smaller sample can miss an edge that a larger one shows.")));
    topic.findings.push(finding);
    Ok(())
}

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
        Seats { seats: vec![ClusteredShare::default(); game.seats().len()], game, first: Vec::new(), undecided: 0 }
    }

    /// Counts a game.
    pub fn add(&mut self, result: &GameResult) {
        for player in result.players.iter().unique() {
            let share = entry(&mut self.first, player);
            result.winner.inspect(|winner| share.add(result.rotation(), winner.index() == 0));
        }
        let Some(winner) = result.winner else {
            self.undecided += 1;
            return;
        };
        for (seat, share) in self.seats.iter_mut().enumerate() {
            share.add(result.rotation(), seat == winner.index());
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
    fn is_unfair(&self) -> bool {
        // Two seats make only one comparison.
        let tests = if self.seats.len() > 2 { self.seats.len() } else { 1 };
        self.seats[0].count() >= FEWEST_ROTATIONS * self.seats.len() as u64
            && self
                .seats
                .iter()
                .filter_map(ClusteredShare::estimate)
                .any(|share| share.share_differs_from(self.fair_share(), tests))
    }

    /// The verdict, with the best and the worst seat.
    fn finding(&self) -> String {
        let shares = self.game.seats().zip(&self.seats).filter_map(|(seat, share)| Some((seat, share.estimate()?)));
        let Some((worst, best)) = shares.minmax_by(|a, b| a.1.value.total_cmp(&b.1.value)).into_option() else {
            return format!("{}: no game had a winner.", self.label());
        };
        let verdict = if self.is_unfair() { "unfair" } else { "not shown to be unfair" };
        let [best, worst] = [best, worst].map(|(seat, share)| format!("{seat} wins {}", phrase::percent(Some(share))));
        format!("{} is {verdict}: {best} and {worst}, n = {}.", self.label(), self.seats[0].count())
    }

    fn first_move(&self) -> Measure {
        Measure {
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
            let percent = estimate.map(|share| share.scaled(100.0));
            drawing::record(&mut data, &[&run.game.to_string(), player], percent, share.count());
            rows.push(drawing::row(label, percent, format!("{}\nn = {}", phrase::percent(estimate), share.count())));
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
            let percent = share.estimate().map(|share| share.scaled(100.0));
            drawing::record(&mut data, &[&run.label(), &seat.to_string()], percent, share.count());
            let corner = run.game.board().name(run.game.home_corner(seat));
            let label = format!("{}\nseat {}: {seat}, from {corner}", run.label(), seat.index() + 1);
            rows.push(drawing::row(
                label,
                percent,
                format!("{}\nn = {}", phrase::percent(share.estimate()), share.count()),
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
