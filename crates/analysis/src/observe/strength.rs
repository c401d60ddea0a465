//! How strong each player is, and what its moves cost.

use halma_arena::{Anchor, CrossTable, GameRecord, MoveLimits};
use halma_charts::{IntervalChart, LineChart, LineSeries};
use halma_players::{Kind, Limits, PlayerSpec, Rng};
use halma_rules::Position;
use halma_stats::{Estimate, Mean};
use itertools::Itertools;

use super::Scope;
use super::drawing::{self, INTERVALS};
use super::scope::entry;
use halma_document::phrase;
use halma_document::{Figure, Table};

const MOST_POSITIONS: usize = 200;
/// A dear player is asked about fewer positions: no more once it has spent this much, and has answered twice.
const MOST_NODES: u64 = 5_000_000;

fn axis_title(anchor: Anchor, label: &str) -> String {
    if anchor.elo == 0.0 {
        format!("Rating (Elo above {label})")
    } else {
        format!("Rating (Elo, with {label} at {})", anchor.elo)
    }
}

struct Rated<'a> {
    player: &'a str,
    elo: Option<Estimate>,
    games: u64,
}

/// The players, strongest first and the unrated last, and the label of the one that is the anchor.
fn rate(table: &CrossTable, anchor: Anchor) -> (Vec<Rated<'_>>, &str) {
    let list = table.ratings(anchor);
    let rated = |index: usize| Rated {
        player: &table.labels()[index],
        elo: list.ratings[index],
        games: table.total(index).games,
    };
    (list.ranked().into_iter().map(rated).collect(), table.labels().get(list.anchor).map_or("", |label| label))
}

/// The highest rating, and who has none.
fn finding(table: &CrossTable, anchor: Anchor) -> String {
    let (base, (rated, anchor)) = (anchor.elo, rate(table, anchor));
    let top = match rated.iter().find(|rated| rated.elo.is_some() && rated.player != anchor) {
        Some(Rated { player, elo, games }) => format!(
            "With {anchor} at {base}, the best of the others is {player}, rated {} Elo, n = {games} games.",
            phrase::quantity(*elo, 0)
        ),
        None => format!("No player can be rated against {anchor}, n = {} games.", table.games()),
    };
    match rated.iter().filter(|rated| rated.elo.is_none()).count() {
        0 => top,
        unrated => {
            format!("{top} For {unrated} of the players the games set no rating.")
        }
    }
}

/// The gap between the strongest and the weakest of the rated players.
fn headline(rated: &[Rated], anchor: &str) -> String {
    match &rated.iter().filter_map(|rated| Some((rated.player, rated.elo?))).collect_vec()[..] {
        [(best, top), .., (worst, bottom)] if top.low > bottom.high => match top.value - bottom.value {
            f64::INFINITY => format!("{best} is at least {:.0} Elo stronger than {worst}", top.low - bottom.high),
            gap => format!("{best} is about {gap:.0} Elo stronger than {worst}"),
        },
        [_, _, ..] => "These games do not tell the players apart".into(),
        _ => format!("No player can be rated against {anchor}"),
    }
}

/// Each player's rating.
pub fn ratings_figure(name: &str, heading: &str, table: &CrossTable, anchor: Anchor) -> Figure {
    let (rated, anchor_label) = rate(table, anchor);
    let mut data = drawing::table(&["player"], "elo");
    let rows = rated.iter().map(|&Rated { player, elo, games }| {
        drawing::record(&mut data, &[player], elo, games);
        drawing::row(player.into(), elo, format!("{}\nn = {games}", phrase::quantity(elo, 0)))
    });
    let mut chart = IntervalChart::default();
    let heading = phrase::heading_or(heading, || headline(&rated, anchor_label));
    (chart.heading, chart.caption) = (heading.clone(), finding(table, anchor));
    let method = format!("A lead of 200 Elo means a score of 76%. {INTERVALS}");
    chart.axis_title = axis_title(anchor, anchor_label);
    chart.reference = Some(anchor.elo);
    chart.rows = rows.collect();
    Figure::new(name, heading, chart.to_svg(), data).with_method(method)
}

/// A sample of the positions that each player faced, from which to measure its nodes a move. Runs do not store them.
#[derive(Clone, Debug)]
pub struct Costs {
    scope: Scope,
    seed: u64,
    positions: Vec<(String, Vec<Position>)>,
}

impl Costs {
    /// No games yet. The seed picks the positions.
    pub fn new(scope: Scope, seed: u64) -> Costs {
        Costs { scope, seed, positions: Vec::new() }
    }

    /// Takes one position for each player of the game that still needs some.
    pub fn add(&mut self, record: &GameRecord) {
        let (players, mut rng) = (&record.result.players, Rng::new(&[self.seed, record.result.number]));
        for player in players.iter().unique() {
            let sample = entry(&mut self.positions, player);
            if sample.len() < MOST_POSITIONS {
                let faced = self.scope.plies(record).skip(self.scope.opening_plies).map(|(position, _)| position);
                let faced = faced.filter(|position| players[position.mover().index()] == *player).collect_vec();
                sample.extend((!faced.is_empty()).then(|| faced[rng.below(faced.len())]));
            }
        }
    }

    /// `None` for an outside engine, and for a search against the clock, whose nodes depend on the machine.
    fn nodes(&self, spec: &PlayerSpec, run_limits: &MoveLimits) -> Option<Mean> {
        let (mut limits, mut is_timed) = (Limits::default(), false);
        if !spec.has_own_limit() {
            (limits.nodes, limits.depth) = (run_limits.nodes, run_limits.depth);
            is_timed = run_limits.movetime_ms.or(run_limits.clock_ms).is_some();
        }
        if matches!(spec.kind(), Kind::Master(own) if is_timed || own.movetime.is_some() || own.clock.is_some()) {
            return None;
        }
        let (_, positions) = self.positions.iter().find(|(label, _)| label == spec.label())?;
        let (mut player, mut rng) = (spec.build(&self.scope.game).ok()?, Rng::new(&[self.seed]));
        let (mut mean, mut spent) = (Mean::default(), 0);
        for position in positions {
            if spent > MOST_NODES && mean.count() >= 2 {
                break;
            }
            player.new_game();
            player.think(position, &mut rng, &limits, &mut |_| ());
            spent += player.nodes();
            mean.add(player.nodes() as f64);
        }
        Some(mean)
    }

    /// Rating against nodes a move, for those of `players` that have both. `limits` are the run's.
    pub fn figure(
        &self,
        name: &str,
        heading: &str,
        table: &CrossTable,
        anchor: Anchor,
        players: &[PlayerSpec],
        limits: &MoveLimits,
    ) -> Figure {
        let (rated, anchor_label) = rate(table, anchor);
        let mut data =
            Table::new(["player", "nodes", "nodes_low", "nodes_high", "positions", "elo", "low", "high", "games"]);
        let mut series = Vec::new();
        for &Rated { player, elo, games } in &rated {
            let spec = players.iter().find(|spec| spec.label() == player);
            let mean = spec.and_then(|spec| self.nodes(spec, limits)).unwrap_or_default();
            let nodes = mean.estimate();
            let [value, low, high] = drawing::fields(nodes);
            drawing::record(&mut data, &[player, &value, &low, &high, &mean.count().to_string()], elo, games);
            if let Some(cost) = nodes.filter(|nodes| nodes.value > 0.0 && elo.is_some_and(|elo| elo.value.is_finite()))
            {
                let label = format!("{player}\n{} nodes", phrase::quantity(nodes, usize::from(cost.value < 20.0)));
                series.push(LineSeries { label, points: vec![drawing::point(cost.value, elo)] });
            }
        }
        let left_out = match rated.len() - series.len() {
            0 => String::new(),
            count => format!(" Left out for want of a rating or a repeatable node count: {count} of the players."),
        };
        let mut chart = LineChart::default();
        let heading = phrase::heading_or(heading, || headline(&rated, anchor_label));
        (chart.heading, chart.caption) = (heading.clone(), finding(table, anchor));
        let method = format!(
            "A node is a position whose moves are listed. Each player was asked afresh about one position from each \
             of up to {MOST_POSITIONS} of its games.{left_out} {INTERVALS}"
        );
        chart.x_title = "Cost of a move (nodes, log scale)".into();
        chart.y_title = axis_title(anchor, anchor_label);
        chart.log_x = true;
        chart.markers = true;
        chart.series = series;
        Figure::new(name, heading, chart.to_svg(), data).with_method(method)
    }
}
