//! `halma-tune levels`: players made to order.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args, ValueEnum};
use halma_arena::Settings;
use halma_document::phrase::{percent, quantity};
use halma_lab::app::{Status, note};
use halma_lab::limits::LimitOptions;
use halma_lab::out_file::{ForceOption, OutFile, deliver};
use halma_lab::output::Table;
use halma_lab::picture::PictureFile;
use halma_lab::players::admitted;
use halma_lab::runs::{PlayOptions, parse_band};
use halma_lab::{master, progress};
use halma_players::Roster;
use halma_rules::Game;
use halma_stats::Estimate;
use halma_tuning::Knob;
use halma_tuning::levels::{Ladder, Level, LevelKind, Target, Verdict};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::Shared;
use crate::fields::{parse_share, record, styles};
use crate::matches::{prepared, with_store};

const EXAMPLES: &str = "Examples:
  halma-tune levels --count 5 --gap 200 --out levels.toml
  halma-tune levels --wins 30% --against medium --name gentle --out gentle.toml
  halma-tune levels --plies 220-260 --max-nodes 5
  halma-tune levels --game star2 --kind master --count 3 --gap 200 --tolerance 80
  halma-tune levels --game star2 --max-nodes 30 --count 8 --even --down-to beginner --minutes 0.2
  halma-tune levels --game star2 --player hard --knob miss_jump=0:0.9 --count 5 --gap 150";

/// How the comment at the top of the players file begins.
const HEADING: &str = "Tuned on";
/// The values of a knob that the search chooses among.
const NOTCHES: usize = 200;
/// With knobs and no other target.
const USUAL_LADDER: (usize, f64) = (5, 150.0);

/// Finds levels with a given spacing, share of wins or game length, and confirms them on fresh games
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("target").args(["count", "wins", "plies", "knobs"]).required(true).multiple(true))]
#[command(group = ArgGroup::new("spacing").args(["gap", "even"]))]
pub(crate) struct Arguments {
    /// How many levels to make
    #[arg(long, value_name = "N", requires = "spacing")]
    count: Option<usize>,
    /// The Elo from each level to the next
    #[arg(long, value_name = "ELO", requires = "count")]
    gap: Option<f64>,
    /// Run from the strongest setting to the weakest, with whatever gap makes the steps even
    #[arg(long, requires = "count", conflicts_with_all = ["wins", "plies"])]
    even: bool,
    /// With --even, the player that is the weakest level, in place of the weakest setting
    #[arg(long, value_name = "PLAYER", requires = "even")]
    down_to: Option<String>,
    /// Make the levels from this player, which may be an outside engine, by turning its --knob
    #[arg(long, value_name = "PLAYER", requires = "knobs", conflicts_with = "kind")]
    player: Option<String>,
    /// A numeric key or option.NAME, from its strong end to its weak one; several are turned one after another
    #[arg(long = "knob", value_name = "KEY=STRONG:WEAK[:STEP]", requires = "player")]
    knobs: Vec<String>,
    /// The share of games that the level wins, such as 30%; in a ladder, the strongest level
    #[arg(long, value_name = "SHARE", requires = "against", value_parser = parse_share)]
    wins: Option<f64>,
    /// The opponent for --wins, as NAME[:key=value,…]
    #[arg(long, value_name = "PLAYER", requires = "wins")]
    against: Option<String>,
    /// The range for the median length of each level's games against itself
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_band)]
    plies: Option<RangeInclusive<u32>>,
    /// The most nodes that a move may cost [default: 25 for page, and otherwise 1000]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// What the levels are made from
    #[arg(long, value_enum, default_value = "habits", ignore_case = true)]
    kind: Kind,
    /// How far from its target a strength's whole interval may lie; half as far takes four times the games
    #[arg(long, value_name = "ELO", default_value_t = Target::TOLERANCE)]
    tolerance: f64,
    /// Games in each confirming match [default: as many as the tolerance needs]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: Option<u64>,
    /// Stop after about so long with the best levels so far; the same command then refines them
    #[arg(long, value_name = "M", value_parser = parse_minutes)]
    minutes: Option<Duration>,
    /// The level's name; a ladder's levels add a number, from 1 for the weakest
    #[arg(long, value_name = "NAME", default_value = "tuned")]
    name: String,
    /// The players file to write
    #[arg(long, value_name = "FILE", default_value = "levels.toml")]
    out: PathBuf,
    /// The chart to write [default: the players file's name with .svg]
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: ForceOption,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Weaker as people are: by lacking habits, looking at less and overlooking chains. A ladder begins at card if it can
    Habits,
    /// A level like easy or hard: candidates, slip, pool and distance
    Page,
    /// A weakened master: nodes and noise
    Master,
    /// The same settings as habits, but a ladder begins at master
    All,
}

pub(crate) fn run(arguments: &Arguments, shared: &Shared) -> Result<Status> {
    let game = shared.game.game()?;
    let mut settings = arguments.play.settings(&game, 1, shared.common.seed, Vec::new());
    settings.limits = arguments.limits.limits();
    let target = arguments.target(&shared.roster.roster()?, &game, &settings)?;
    let (out, svg) = (&arguments.out, &arguments.svg.clone().unwrap_or_else(|| arguments.out.with_extension("svg")));
    let (file, chart) = (OutFile::new(out)?, PictureFile::new(svg)?);
    ensure!(!file.is_same_as(&chart.file), "the players file and the chart cannot both be {}", out.display());
    arguments.force.claim(out, || is_tuned(out))?;
    shared.common.start_threads()?;
    if matches!(arguments.kind, Kind::Master | Kind::All) {
        master::note_stand_in(&game);
    }
    let advice = arguments
        .minutes
        .is_none()
        .then_some("--minutes sets a limit, and twice the --tolerance takes a quarter of the games");
    with_store(&out.with_added_extension("games"), |store| {
        let ladder = Ladder::tune(&game, target, &settings, store, &progress::of_tuning(advice))?;
        present(&ladder, &game, &file, &chart, shared)?;
        note(format_args!("wrote {} and {}", out.display(), svg.display()));
        let is_confirmed = ladder.verdict() == Verdict::Confirmed;
        // With a time limit, the user asked for the best that it allows.
        let is_as_asked = is_confirmed
            || arguments.minutes.is_some()
                && ladder.target.ladder.is_none_or(|(count, _)| ladder.levels.len() == count);
        Ok((
            if is_as_asked { Status::Success } else { Status::CheckFailed },
            !is_confirmed && arguments.minutes.is_some(),
        ))
    })
}

fn parse_minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.trim().parse().ok().filter(|minutes| (0.01..=100_000.0).contains(minutes));
    minutes.map(|minutes: f64| Duration::from_secs_f64(60.0 * minutes)).ok_or("write 0.01 to 100000 minutes")
}

fn present(ladder: &Ladder, game: &Game, file: &OutFile, chart: &PictureFile, shared: &Shared) -> Result<()> {
    let findings = ladder.findings().join("\n");
    let heading = format!("{HEADING} {} with seed {}.\n{findings}", game.name(), shared.common.seed);
    let comments = heading.lines().map(|line| format!("# {line}\n")).join("");
    let players = ladder.levels.iter().map(|level| level.player.clone()).collect_vec();
    let files =
        [(file, (comments + &Roster::file_text(&players)?).into_bytes()), chart.with(ladder.to_svg(game.name()))?];
    let records = ladder.levels.iter().zip(ladder.ratings()).map(level_record).collect_vec();
    let json = json!({
        "verdict": ladder.verdict(),
        "findings": ladder.findings(),
        "search_games": ladder.search_games,
        "confirming_games": ladder.confirming_games,
        "levels": records,
        "steady": ladder.unsteady.is_empty(),
        "forfeits": ladder.forfeits,
    });
    let styles =
        styles(ladder.levels.iter().rev().map(|level| (level.player.label().into(), &level.lengths, &level.style)));
    let text = format!("{}\n{styles}\n{findings}\n{}\n", table(ladder), ladder.method());
    deliver(files, || shared.common.format.print(&json, &Table::of_records(&records), text))
}

/// Whether a file is as this command writes it: under its heading, only players whose names differ by a number.
fn is_tuned(file: &Path) -> bool {
    let text = std::fs::read_to_string(file).unwrap_or_default();
    let tables: toml::Table = text.parse().unwrap_or_default();
    let players = tables.get("players").and_then(toml::Value::as_table).into_iter().flatten();
    let mut stems = players.map(|(name, _)| name.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    text.starts_with(&format!("# {HEADING}")) && stems.all_equal_value().is_ok()
}

impl Arguments {
    fn target(&self, roster: &Roster, game: &Game, settings: &Settings) -> Result<Target> {
        let kind = match self.kind {
            Kind::Habits => LevelKind::Habits,
            Kind::Page => LevelKind::Page,
            Kind::Master => LevelKind::Master,
            Kind::All => LevelKind::All,
        };
        let mut target = Target::new(kind, &self.name);
        let is_open = self.count.is_none() && self.wins.is_none() && self.plies.is_none();
        target.ladder = self.count.zip(self.gap).or(is_open.then_some(USUAL_LADDER));
        target.even = self.count.filter(|_| self.even);
        if let Some(player) = &self.player {
            let knobs: Vec<_> = self.knobs.iter().map(|knob| Knob::parse(knob, NOTCHES)).try_collect()?;
            target.knobs = Some((prepared(admitted(roster.resolve(player)?)?, &knobs, game, settings)?, knobs));
        }
        target.wins = self.wins.zip(self.against.as_ref().map(|player| admitted(roster.resolve(player)?)).transpose()?);
        target.plies = self.plies.clone();
        target.max_nodes = self.max_nodes;
        target.tolerance = self.tolerance;
        target.games = self.games;
        target.down_to = self.down_to.as_ref().map(|player| admitted(roster.resolve(player)?)).transpose()?;
        target.time = self.minutes;
        Ok(target)
    }
}

fn level_record((level, rating): (&Level, Option<Estimate>)) -> Value {
    let plain = json!({
        "name": level.player.label(),
        "player": level.setting,
        "about": level.player.about(),
        "verdict": level.verdict(),
        "gap_games": level.against_next.map(|(duel, _)| duel.games),
        "wins_games": level.against_named.map(|(duel, _)| duel.games),
    });
    let wins = level.against_named.and_then(|(duel, _)| duel.win_share());
    record(plain, &[("elo", rating), ("gap", level.gap()), ("wins", wins)], &level.lengths, &level.style)
}

/// The strongest level first, and only the columns that the target gives a meaning.
fn table(ladder: &Ladder) -> Table {
    type Cell = fn(&Level) -> String;
    let target = &ladder.target;
    let mut columns: Vec<(&str, Cell)> =
        vec![("name", |level| level.player.label().into()), ("player", |level| level.setting.clone())];
    if target.ladder.is_some() {
        columns.push(("Elo below the next", |level| {
            level
                .against_next
                .map_or(String::new(), |(duel, _)| format!("{}, n = {}", quantity(level.gap(), 0), duel.games))
        }));
    }
    if target.wins.is_some() {
        columns.push(("wins", |level| {
            let cell =
                |(duel, _): (halma_arena::Tally, _)| format!("{}, n = {}", percent(duel.win_share()), duel.games);
            level.against_named.map_or(String::new(), cell)
        }));
    }
    columns.push(("nodes", |level| level.style.nodes.mean().map_or(String::new(), |mean| format!("{mean:.1}"))));
    let mut table = Table::new(columns.iter().map(|&(name, _)| name));
    for level in ladder.levels.iter().rev() {
        table.push_plain(columns.iter().map(|(_, cell)| cell(level)));
    }
    table
}
