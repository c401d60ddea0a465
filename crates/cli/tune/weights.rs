//! `halma-tune weights`: learning `master`'s evaluation from self-play.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use halma_arena::Shard;
use halma_lab::app::{Status, note};
use halma_lab::out_file::{ForceOption, OutFile, deliver};
use halma_lab::output::Table;
use halma_lab::progress;
use halma_players::{TrainingSettings, Weights};
use halma_tuning::training::{Round, Step, Training};
use itertools::Itertools;
use serde_json::json;

use crate::Shared;

const EXAMPLES: &str = "Examples:
  halma-tune weights --game grid:7:6:3-2-1 --minutes 5 --out small.weights
  halma-tournament run --game grid:7:6:3-2-1 --player master:weights=small.weights --player master --nodes 500 --out trial";
const USUAL_GAMES: u64 = 10_000;
const MAX_GAMES: u64 = 10_000_000;

/// Learns master's evaluation of a board from self-play; the same command resumes, and a larger limit goes on
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Games of self-play in all [default: 10000, or no limit with --minutes]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Stop after the round that ends nearest to this much training in all
    #[arg(long, value_name = "M")]
    minutes: Option<f64>,
    /// Nodes for each move of those games
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The learning rate, above 0 and up to 1
    #[arg(long, value_name = "SHARE", default_value_t = TrainingSettings::RATE)]
    rate: f32,
    /// Go on from these weights [default: a plain estimate by distance]
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Learn only cells and the last piece, with no pairs of pieces and no network
    #[arg(long)]
    no_pairs: bool,
    /// Only play part I of N, counted from 0, of the next round's games; the command without it then uses them
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The weights file to write, for master:weights=FILE; the work is kept in the folder FILE.training
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceOption,
}

pub(crate) fn run(arguments: &Arguments, shared: &Shared) -> Result<Status> {
    ensure!(arguments.rate > 0.0 && arguments.rate <= 1.0, "--rate is a share above 0 and up to 1");
    ensure!(
        arguments.minutes.is_none_or(|minutes| minutes > 0.0 && minutes <= 1e6),
        "--minutes is above 0, up to a million"
    );
    let time = arguments.minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes));
    let game = shared.game.game()?;
    let loaded = arguments.load.as_ref().map(|path| Weights::read(path, &game)).transpose()?;
    let games = arguments.games.unwrap_or(if time.is_some() { MAX_GAMES } else { USUAL_GAMES });
    let mut settings = TrainingSettings::new(games, arguments.nodes, shared.common.seed);
    (settings.rate, settings.pairs) = (arguments.rate, !arguments.no_pairs);
    let out = OutFile::new(&arguments.out)?;
    let existing = Weights::read(&arguments.out, &game).ok();
    arguments.force.claim(&arguments.out, || existing.is_some())?;
    shared.common.start_threads()?;

    let mut training = Training::open(&arguments.out, &game, &settings, loaded.as_ref())?;
    // Weights from elsewhere give way only to stronger ones.
    let has_rival = !arguments.force.is_given() && existing.is_some_and(|weights| !training.has_met(&weights));
    let folder = training.folder().display().to_string();
    if let Some(last) = training.rounds().last() {
        note(format_args!("{folder}: found {} rounds, with {} games", last.round, last.games));
    }
    let bar = if time.is_some() { progress::counter("games") } else { progress::bar(games, "games") };
    let show = |step: Step| match step {
        Step::Playing(games) => bar.set_position(games),
        Step::Finished(round, best) => {
            bar.suspend(|| note(sentence(round)));
            // The file is of use long before the end, where a failure to write it is reported.
            let _ = (round.kept && !has_rival).then(|| out.write(best.to_bytes()));
        }
        _ => {}
    };
    if let Some(shard) = arguments.shard {
        let played = training.play_shard(shard, show)?;
        drop(bar);
        let text = format!("{folder} has this shard's {played} games of the next round.\n");
        return shared
            .common
            .format
            .print_record(json!({"games": played, "folder": folder}), text)
            .map(|()| Status::Success);
    }
    let best = training.complete(time, show)?;
    drop(bar);
    note(format_args!("{folder}/strength.svg shows strength against training time"));
    let replaces = !has_rival || training.beats(&arguments.out)?;
    if !replaces {
        note(format_args!(
            "{} is left as it is, since a match did not show the new weights to be stronger; they are in {}, and --force writes them",
            arguments.out.display(),
            training.result_file().display()
        ));
    }
    deliver(replaces.then(|| (&out, best.to_bytes())), || print(training.rounds(), shared)).map(|()| Status::Success)
}

fn sentence(Round { round, games, score, score_error, match_games, kept, .. }: &Round) -> String {
    let (score, error, verdict) = (100.0 * score, 100.0 * score_error, if *kept { "kept" } else { "not kept" });
    format!(
        "round {round}, after {games} games: {score:.1}% ± {error:.1} in {match_games} games against the best so far, {verdict}"
    )
}

fn print(rounds: &[Round], shared: &Shared) -> Result<()> {
    let mut table = Table::new(["round", "games", "moves to arrive", "score against the best (95%)", "n", "kept"]);
    for Round { round, games, moves_to_arrive, score, score_error, match_games, kept, .. } in rounds {
        let (score, kept) =
            (format!("{:.1}% ± {:.1}", 100.0 * score, 100.0 * score_error), if *kept { "yes" } else { "no" });
        table.push_plain([
            round.to_string(),
            games.to_string(),
            format!("{moves_to_arrive:.1}"),
            score,
            match_games.to_string(),
            kept.into(),
        ]);
    }
    // Scripts read these two by their place.
    let record = |round: &Round| {
        let mut fields = json!({"games": 0, "moves_to_arrive": 0});
        json!(round).as_object().into_iter().flatten().for_each(|(name, value)| fields[name] = value.clone());
        fields
    };
    let records = rounds.iter().map(record).collect_vec();
    shared.common.format.print(&records, &Table::of_records(&records), table)
}
