//! `halma-tune imitate`: a player that plays like some people.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use halma_analysis::card::advice;
use halma_analysis::sample::Sample;
use halma_document::phrase::{percent, signed, some_of};
use halma_lab::app::{Status, note};
use halma_lab::out_file::{ForceOption, OutFile, deliver};
use halma_lab::output::{Table, with_interval};
use halma_lab::{progress, runs};
use halma_players::{Habit, Roster};
use halma_tuning::imitation::{Imitation, MOST_GAMES};
use serde_json::json;

use crate::Shared;

const EXAMPLES: &str = "Examples:
  halma-tournament run --game star2 --player beginner:name=ann --player easy --games 40 --out games
  halma-tune imitate games --player ann --name like-ann --out ann.toml";

/// How the comment at the top of the players file begins.
const HEADING: &str = "# Imitated from";
/// A strength is sure enough if the originals' score against the imitation is known within this.
const SURE: f64 = 0.1;

/// Fits a player of the kind habits to the moves of people, and sets its strength from their games
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Run folders or games.csv files
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// Whom to imitate; repeat it or use * to pool players [default: all but the levels, or a tournament's first]
    #[arg(long = "player", value_name = "LABEL")]
    players: Vec<String>,
    /// The new player's name
    #[arg(long, value_name = "NAME", default_value = "visitor")]
    name: String,
    /// The players file to write
    #[arg(long, value_name = "FILE", default_value = "visitor.toml")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceOption,
}

pub(crate) fn run(Arguments { runs, players, name, out, force }: &Arguments, shared: &Shared) -> Result<Status> {
    let run = runs::open_all(runs)?;
    let (game, roster, file) = (runs::game(&run, &shared.game)?, shared.roster.roster()?, OutFile::new(out)?);
    Roster::default().resolve("habits")?.named(name)?;
    let is_own = |text: String| text.starts_with(HEADING) && text.matches("\n[players").count() == 1;
    force.claim(out, || std::fs::read_to_string(out).is_ok_and(is_own))?;
    shared.common.start_threads()?;
    let sample = Sample::draw(&run, &game, &run.pool(players), MOST_GAMES, shared.common.seed)?;
    ensure!(sample.total > 0, "the run has no such player; it has {}", some_of(run.cross_table()?.labels()));
    let counter = progress::counter("trials");
    let imitation = Imitation::fit(&game, &sample, (&run.players(), &roster), shared.common.seed, &|| counter.inc(1))?;
    drop(counter);

    let Imitation { player, style, games, shortfall, score_range, known_opponents, .. } = &imitation;
    let player = player.clone().named(name)?;
    let mut table = Table::new(["habit", "weight in rows (95%)"]);
    for (habit, weight) in Habit::ALL.into_iter().zip(style.habits.intervals).skip(1) {
        table.push_plain([advice(habit).into(), signed(Some(weight), 2)]);
    }
    let findings = findings(&imitation, name);
    let comments: String = findings.iter().map(|line| format!("# {line}\n")).collect();
    let text =
        format!("{HEADING} {games} games of {game}.\n{comments}{}", Roster::file_text(std::slice::from_ref(&player))?);
    let mut record = json!({
        "name": player.label(), "games": games, "moves": style.moves, "held_out_games": style.held_out_games,
        "score_low": score_range.map(|range| range[0]), "score_high": score_range.map(|range| range[1]),
        "games_needed": imitation.games_for(SURE), "known_opponents": known_opponents.join("|"),
    });
    let estimates = [
        ("predicted", style.predicted),
        ("predicted_by_gain", style.predicted_by_gain),
        ("shortfall", Some(*shortfall)),
    ];
    for (field, estimate) in estimates {
        record = with_interval(record, field, estimate);
    }
    deliver([(&file, text.into_bytes())], || {
        shared.common.format.print_record(record, format!("{table}\n{}\n", findings.join("\n")))
    })?;
    note(format_args!("wrote {}", out.display()));
    Ok(if score_range.is_some() { Status::Success } else { Status::CheckFailed })
}

fn findings(imitation @ Imitation { style, games, shortfall, score_range, .. }: &Imitation, name: &str) -> Vec<String> {
    let mut findings = vec![format!(
        "Fitted to {} moves, {name} predicts {} of the moves in {} held-out games. The longest jump predicts {}.",
        style.moves,
        percent(style.predicted),
        style.held_out_games,
        percent(style.predicted_by_gain),
    )];
    findings.push(match score_range {
        Some([low, high]) => format!(
            "It does as well as the original against the opponents of {games} games. The doubt in that is like a score of {:.0}% to {:.0}%.",
            100.0 * low,
            100.0 * high
        ),
        None => format!(
            "No player of habits matches this strength. In {games} games the original's lead differs from the nearest one's by {} moves.",
            signed(Some(*shortfall), 1)
        ),
    });
    let needed = imitation.games_for(SURE).filter(|needed| needed > games);
    findings.extend(needed.map(|needed| {
        format!("About {needed} games are needed to know that score within {:.0} points.", 100.0 * SURE)
    }));
    findings
}
