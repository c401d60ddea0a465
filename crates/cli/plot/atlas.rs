//! The kinds that ask a question of runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use halma_analysis::calibration;
use halma_analysis::observe::{
    self, Camp, Chains, Costs, Count, Lead, LongestChain, Observer, Order, Race, Scope, Seats, Traffic,
};
use halma_arena::{Anchor, CrossTable, Run};
use halma_document::Figure;
use halma_experiments::calibration::Calibration;
use halma_lab::options::GameOptions;
use halma_lab::players::RosterOptions;
use halma_lab::runs;
use halma_lab::runs::AnchorOption;
use halma_rules::Game;

#[derive(Subcommand)]
pub(crate) enum Kind {
    /// Each player's rating, with its interval
    Ratings {
        /// Run folders or games.csv files, which are rated together
        #[arg(value_name = "RUN", required = true)]
        runs: Vec<PathBuf>,
        #[command(flatten)]
        anchor: AnchorOption,
    },
    /// Each built-in player's rating against the nodes that its moves cost
    Cost {
        #[command(flatten)]
        anchor: AnchorOption,
        #[command(flatten)]
        input: Runs,
        #[command(flatten)]
        roster: RosterOptions,
    },
    /// The median length in several runs, to compare boards, rules and players
    Lengths(Runs),
    /// The first seat's share of the wins, for each player
    FirstMove(Runs),
    /// Each seat's share of the wins, and whether the layout is fair
    Seats(Runs),
    /// The distance left by turn, for winners and losers
    Race(Runs),
    /// The chance of winning for a given lead
    Lead(Runs),
    /// The chance of winning that master gives, against what happened in the run's games
    Calibration {
        /// Nodes for each of master's forecasts
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(2..))]
        nodes: u64,
        #[command(flatten)]
        input: Runs,
    },
    /// A heat map of the cells on which pieces land
    Traffic {
        /// Count the pieces that are jumped instead
        #[arg(long)]
        hurdles: bool,
        #[command(flatten)]
        input: Moves,
    },
    /// Jumps a move, by the phase of the game
    Chains(Moves),
    /// The move with the most jumps, drawn on its position
    LongestChain(Moves),
    /// The order in which winners leave home
    Order {
        /// Show the order in which they fill the goal instead
        #[arg(long)]
        goal: bool,
        #[command(flatten)]
        input: Moves,
    },
}

#[derive(Args)]
pub(crate) struct Moves {
    /// Count only this player's moves
    #[arg(long, value_name = "LABEL")]
    player: Option<String>,
    #[command(flatten)]
    input: Runs,
}

#[derive(Args)]
pub(crate) struct Runs {
    /// Run folders or games.csv files
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
}

pub(crate) fn draw(kind: Kind, title: &str, seed: u64) -> Result<Figure> {
    Ok(match kind {
        Kind::Ratings { runs, anchor } => {
            let (standings, anchor) = standings(&runs::open_compact(&runs)?, &anchor)?;
            observe::ratings_figure("ratings", title, &standings, anchor)
        }
        Kind::Cost { anchor, input, roster } => cost(&input, &anchor, &roster, title, seed)?,
        Kind::Lengths(Runs { runs, game }) => {
            let mut all = Vec::new();
            for path in &runs {
                let (run, game) = checked(path, &game)?;
                all.extend(run.compact()?.lengths()?.into_iter().map(|lengths| (game.clone(), lengths)));
            }
            observe::lengths_figure("lengths", title, &all)
        }
        Kind::FirstMove(runs) => observe::first_move_figure("first-move", title, &seats(&runs)?),
        Kind::Seats(runs) => observe::seats_figure("seats", title, &seats(&runs)?),
        Kind::Race(input) => ask(Moves { player: None, input }, title, Race::new)?,
        Kind::Lead(input) => ask(Moves { player: None, input }, title, Lead::new)?,
        Kind::Calibration { nodes, input } => {
            let run = runs::open_all(&input.runs)?;
            let game = runs::game(&run, &input.game)?;
            halma_lab::master::note_stand_in(&game);
            let mut forecasts = Calibration::new(&game, nodes, seed);
            runs::replay(&run, &game, |record| forecasts.add(record))?;
            calibration::figure("calibration", title, &forecasts)
        }
        Kind::Traffic { hurdles: false, input } => ask(input, title, |scope| Traffic::new(scope, Count::Landings))?,
        Kind::Traffic { hurdles: true, input } => ask(input, title, |scope| Traffic::new(scope, Count::Hurdles))?,
        Kind::Chains(input) => ask(input, title, Chains::new)?,
        Kind::LongestChain(input) => ask(input, title, LongestChain::new)?,
        Kind::Order { goal: false, input } => ask(input, title, |scope| Order::new(scope, Camp::Home))?,
        Kind::Order { goal: true, input } => ask(input, title, |scope| Order::new(scope, Camp::Goal))?,
    })
}

fn ask<Q: Observer>(Moves { player, input }: Moves, heading: &str, new: impl Fn(Scope) -> Q) -> Result<Figure> {
    let run = runs::open_all(&input.runs)?;
    let mut scope = scope(&run, &input.game)?;
    if let Some(player) = &player {
        index_of(run.cross_table()?.labels(), player)?;
    }
    scope.player = player;
    let (game, mut question) = (scope.game.clone(), new(scope));
    runs::replay(&run, &game, |record| question.add(record))?;
    Ok(question.figure("figure", heading))
}

fn scope(run: &Run, options: &GameOptions) -> Result<Scope> {
    let mut scope = Scope::new(runs::game(run, options)?);
    let random_moves = run.tournament.as_ref().map_or(0, |tournament| tournament.settings().opening_moves);
    scope.opening_plies = random_moves as usize * scope.game.seats().len();
    Ok(scope)
}

/// A run and its rules. Without a manifest, only replaying shows that they are the right ones.
fn checked(path: &Path, options: &GameOptions) -> Result<(Run, Game)> {
    let run = runs::open(path)?;
    let game = runs::game(&run, options)?;
    if run.game().is_none() {
        run.replay(&game, |_| ())?;
    }
    Ok((run, game))
}

fn seats(Runs { runs, game }: &Runs) -> Result<Vec<Seats>> {
    let count = |path: &PathBuf| {
        let run = runs::open(path)?;
        let game = runs::game(&run, game)?;
        let mut seats = Seats::new(game.clone());
        runs::replay(&run, &game, |record| seats.add(&record.result))?;
        Ok(seats)
    };
    runs.iter().map(count).collect()
}

fn index_of(labels: &[String], player: &str) -> Result<usize> {
    let index = labels.iter().position(|label| label == player);
    index.with_context(|| {
        format!("the run has no player {player:?}; it has {}", halma_document::phrase::some_of(labels))
    })
}

fn standings(run: &Run, anchor: &AnchorOption) -> Result<(CrossTable, Anchor)> {
    let standings = run.cross_table()?;
    let labels = standings.labels();
    ensure!(labels.len() > 1, "ratings need a run of two players or more");
    let anchor = anchor.among(labels)?;
    Ok((standings, anchor))
}

fn cost(input: &Runs, anchor: &AnchorOption, roster: &RosterOptions, heading: &str, seed: u64) -> Result<Figure> {
    let run = runs::open_all(&input.runs)?;
    let (scope, (standings, anchor)) = (scope(&run, &input.game)?, standings(&run, anchor)?);
    let (game, mut costs) = (scope.game.clone(), Costs::new(scope, seed));
    runs::replay(&run, &game, |record| costs.add(record))?;
    let (players, limits) = match &run.tournament {
        Some(tournament) => (run.players(), tournament.settings().limits.clone()),
        None => {
            let (roster, labels) = (roster.roster()?, standings.labels());
            (labels.iter().filter_map(|label| roster.resolve(label).ok()).collect(), Default::default())
        }
    };
    Ok(costs.figure("cost", heading, &standings, anchor, &players, &limits))
}
