//! Playing tournaments and questions, in which Python callables may take part.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use halma_analysis::answers;
use halma_arena::{RunFolder, Settings, Tournament};
use halma_experiments::question::{Plan, Question, QuestionFolder};
use halma_players::{Kind, PlayerSpec, Roster};
use halma_store::{MAX_TEXT_BYTES, check_writable, replace_file};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde_json::json;

use crate::game::{Game, Source};
use crate::player::{Player, roster};
use crate::work::{Work, thread_count};
use crate::{callable, plain, refusal, seed_of, within};

/// A player's text, a `Player` or a callable, with the name to give it.
type Entry<'py> = (Option<String>, Bound<'py, PyAny>);

fn spec((name, player): Entry<'_>, roster: &Roster, work: &Work) -> PyResult<PlayerSpec> {
    let spec = if let Ok(text) = player.extract::<&str>() {
        roster.resolve(text).map_err(refusal)?
    } else if let Ok(built_in) = player.cast::<Player>() {
        built_in.get().spec.clone()
    } else if player.is_callable() {
        let own = player.getattr("__name__").or_else(|_| player.get_type().getattr("__name__"))?.to_string();
        let version = player.py().import("halma_lab._versions")?.call_method1("version_of", (&player,))?.to_string();
        callable::spec(name.as_deref().unwrap_or(&own), player.unbind(), work)?.with_version(&version)
    } else {
        let kind = player.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a player is a str, a Player or a callable, not {kind}")));
    };
    name.iter().try_fold(spec, |spec, name| spec.named(name)).map_err(refusal)
}

/// Callables run one at a time. On one thread they are also asked in the same order on every run.
fn threads_for<'a>(mut players: impl Iterator<Item = &'a PlayerSpec>, threads: Option<i128>) -> PyResult<usize> {
    thread_count(threads.or(players.any(|player| matches!(player.kind(), Kind::Custom(_))).then_some(1)))
}

/// `numbers` holds the whole-number options by their names in Python.
#[pyfunction]
pub(crate) fn play_tournament(
    py: Python<'_>,
    game: &Game,
    players: Vec<Entry<'_>>,
    players_file: Option<PathBuf>,
    openings: Vec<String>,
    out: PathBuf,
    numbers: HashMap<String, Option<i128>>,
) -> PyResult<()> {
    let (work, roster) = (Work::new(), roster(players_file)?);
    let players = players.into_iter().map(|entry| spec(entry, &roster, &work)).collect::<PyResult<Vec<_>>>()?;
    let number = |name: &str| numbers.get(name).copied().flatten();
    let count = |name, least| number(name).map(|value| within::<u32>(name, value, least..=u32::MAX.into())).transpose();
    let mut settings = Settings::new(count("games", 1)?.unwrap_or(1).into(), seed_of(number("seed").unwrap_or(1))?);
    let usual_opening = if openings.is_empty() { Settings::OPENING_MOVES } else { 0 };
    settings.opening_moves = count("opening_moves", 0)?.unwrap_or(usual_opening);
    settings.move_cap = count("move_cap", 1)?.unwrap_or(Settings::move_cap_of(&game.inner));
    (settings.limits.nodes, settings.limits.movetime_ms) = (count("nodes", 1)?.map(u64::from), count("movetime", 1)?);
    settings.openings = openings;
    let threads = threads_for(players.iter(), number("threads"))?;
    let tournament = Tournament::new((*game.inner).clone(), players, settings).map_err(refusal)?;
    let play = || {
        tournament.try_engines()?;
        RunFolder::extend(&out, &tournament)?.complete(|_| ControlFlow::Continue(()))
    };
    work.run(py, threads, play)?.map(drop).map_err(refusal)
}

#[pyfunction]
pub(crate) fn answer_question<'py>(
    py: Python<'py>,
    question: Source,
    players: Vec<Entry<'py>>,
    players_file: Option<PathBuf>,
    out: PathBuf,
    seed: i128,
    threads: Option<i128>,
) -> PyResult<Bound<'py, PyAny>> {
    let (work, known) = (Work::new(), roster(players_file)?);
    let add = |all: Roster, entry| spec(entry, &known, &work).map(|player| all.with_player(player));
    let roster = players.into_iter().try_fold(known.clone(), add)?;
    let plan = Plan::new(question.read(MAX_TEXT_BYTES, Question::parse)?, &roster, seed_of(seed)?).map_err(refusal)?;
    let unwritable = |cause| refusal(format!("cannot write {}: {cause}", out.display()));
    check_writable(&out).map_err(unwritable)?;
    let play = || QuestionFolder::open(&QuestionFolder::of_answer(&out), &plan, None)?.answer(&|_| ());
    let answer = work.run(py, threads_for(plan.players(), threads)?, play)?.map_err(refusal)?;
    replace_file(&out, answer.to_json().as_bytes()).map_err(unwritable)?;
    let (finding, svg) = (answers::finding(&answer), answers::figure("effects", "", &answer).svg);
    let (effects, remarks) = (answers::records(&answer), answers::remarks(&answer));
    plain(py, json!({"finding": finding, "effects": effects, "remarks": remarks, "svg": svg}))
}
