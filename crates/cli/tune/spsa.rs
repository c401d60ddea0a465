//! `halma-tune spsa`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use halma_arena::{CrossTable, RunFolder, Termination, Tournament};
use halma_lab::app::{Status, note};
use halma_lab::limits::LimitOptions;
use halma_lab::out_file::check_is_no_input;
use halma_lab::output::Table;
use halma_lab::players::admitted;
use halma_lab::runs::PlayOptions;
use halma_lab::{master, progress};
use halma_tuning::{Parameter, Spsa, SpsaFolder, SpsaPlan};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::Shared;

/// Tunes numeric settings of a built-in player or a UGI engine for strength; the same command resumes
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// The player to tune, as NAME[:key=value,…]
    #[arg(long, value_name = "PLAYER")]
    player: String,
    /// A key to tune, or option.NAME of an engine; STEP is a tenth of the range unless given; may be repeated
    #[arg(long = "param", value_name = "KEY=START:MIN:MAX[:STEP]", required = true)]
    parameters: Vec<Parameter>,
    /// Games to tune with, rounded up to whole batches
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Games between two updates, which the threads share
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u64).range(1..))]
    batch: u64,
    /// The STEPs that a net win moves a value at the end of the run
    #[arg(long, value_name = "R", default_value_t = 0.002)]
    rate: f64,
    /// Games of the tuned player against the start, on fresh seeds
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    confirm: u64,
    /// The folder for the run's state, players.toml, path.csv and path.svg
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(crate) fn run(arguments: &Arguments, shared: &Shared) -> Result<Status> {
    let &Arguments { games, batch, rate, confirm, ref out, .. } = arguments;
    let (game, player) = (shared.game.game()?, admitted(shared.roster.roster()?.resolve(&arguments.player)?)?);
    let mut settings = arguments.play.settings(&game, games, shared.common.seed, Vec::new());
    settings.limits = arguments.limits.limits();
    ["players.toml", "path.csv", "path.svg"].iter().try_for_each(|name| check_is_no_input(&out.join(name)))?;
    let plan = SpsaPlan::new(batch, rate, confirm);
    let spsa =
        Spsa::new(game.clone(), player.clone(), arguments.parameters.clone(), settings, plan)?.as_stored_in(out)?;
    shared.common.start_threads()?;
    spsa.try_engines()?;

    let mut folder = SpsaFolder::open(out, &spsa)?;
    master::note_resumed(out, folder.earlier_generation());
    master::note_missing_weights(&game, [&player]);
    let found = folder.path().games();
    if found > 0 {
        note(format_args!("{}: found {found} of {} tuning games", out.display(), spsa.games()));
    }
    let bar = progress::bar(spsa.games(), "games").with_position(found);
    folder.complete(|path| {
        bar.set_position(path.games());
        bar.set_message(path.tuned().iter().join(" "));
    })?;
    drop(bar);
    let path = folder.path();
    let standings = play(&spsa.confirmation(path)?, &out.join("confirmation"))?;
    let forfeits = path.forfeits() + standings.count(Termination::Forfeit);
    if forfeits > 0 {
        note(format_args!("warning: {forfeits} games were forfeited, so faults or time may have steered the result"));
    }

    let record = |(parameter, tuned): (&Parameter, f64)| {
        let number = |value: f64| if parameter.whole { json!(value as i64) } else { json!(value) };
        let [start, tuned, min, max] = [parameter.start, tuned, parameter.min, parameter.max].map(number);
        json!({"key": parameter.key, "start": start, "tuned": tuned, "min": min, "max": max, "step": parameter.step})
    };
    let records = spsa.parameters().iter().zip(path.tuned()).map(record).collect_vec();
    let (table, (confirmation, finding)) = (Table::of_records(&records), finding(&standings));
    let file = out.join("players.toml").display().to_string();
    let text = format!("{table}\nTuned with {} games. {finding}\nBoth players are in {file}.\n", path.games());
    let json = json!({
        "parameters": records, "games": path.games(), "forfeits": forfeits,
        "confirmation": confirmation, "players_file": file,
    });
    shared.common.format.print(&json, &table, text)?;
    Ok(Status::Success)
}

/// Plays the confirmation as an ordinary run, which resumes and which `halma-tournament` reads.
fn play(duel: &Tournament, out: &Path) -> Result<CrossTable> {
    let (mut standings, bar) = (CrossTable::new(duel.labels()), progress::bar(duel.total_games(), "confirming games"));
    RunFolder::open(out, duel)?.complete(|game| {
        standings.add(&game.result);
        bar.inc(1);
        ControlFlow::Continue(())
    })?;
    Ok(standings)
}

/// What the confirmation showed, in fields and in words.
fn finding(standings: &CrossTable) -> (Value, String) {
    let tally = standings.between(0, 1);
    let score = tally.score().expect("a confirmation has games");
    let elo = tally.elo();
    let (verdict, words) = match (score.low > tally.fair_share(), score.high < tally.fair_share()) {
        (true, _) => ("stronger", "It is stronger"),
        (_, true) => ("weaker", "It is weaker"),
        _ => ("unclear", "These games cannot tell the two apart"),
    };
    let [percent, least, most] = [score.value, score.low, score.high].map(|share| 100.0 * share);
    let in_elo = format!(", or {} Elo", halma_document::phrase::quantity(elo, 1));
    let text = format!(
        "In {} fresh games, tuned scored {percent:.1}% against start (95% interval {least:.1} to {most:.1}){in_elo}. \
         {words}.",
        tally.games
    );
    (json!({"verdict": verdict, "tally": tally, "score": score, "elo": elo}), text)
}
