//! The folder of a question: its plan, and a run folder for each match.
//!
//! A run folder is named after all that decides its games. So a finer precision, a further treatment or another
//! measure reuses the games that are there, and no change to a question can mix games that do not belong together.

use std::path::{Path, PathBuf};

use halma_arena::slurm::Work;
use halma_arena::{ArenaError, LockedFolder, Shard};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::sampling::Sampler;
use super::{Answer, Plan, Progress, Version, refusal};
use crate::ExperimentError;

const STATE: &str = "question.json";
const SUFFIX: &str = "games";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct State {
    format_version: Version,
    plan: Plan,
    shard: Option<Shard>,
    is_finished: bool,
}

impl State {
    fn new(plan: &Plan, shard: Option<Shard>) -> State {
        State { format_version: Version::CURRENT, plan: plan.clone(), shard, is_finished: false }
    }

    fn find(folder: &Path) -> Result<Option<State>, ArenaError> {
        let path = folder.join(STATE);
        let damaged = |cause: &dyn std::fmt::Display| ArenaError::Refused(format!("{}: {cause}", path.display()));
        let read = || {
            let text = std::fs::read_to_string(&path).map_err(|cause| damaged(&cause))?;
            serde_json::from_str(&text).map_err(|cause| damaged(&cause))
        };
        path.is_file().then(read).transpose()
    }

    fn read(folder: &Path) -> Result<State, ExperimentError> {
        State::find(folder)?.ok_or_else(|| refusal(format!("{} holds no question", folder.display())))
    }

    /// Whether this is the state of that work, if it is that work's at all.
    fn is_finished_for(&self, plan: &Plan, shard: Option<Shard>) -> Option<bool> {
        (self.plan == *plan && self.shard == shard).then_some(self.is_finished)
    }

    fn write(&self, folder: &LockedFolder) -> Result<(), ArenaError> {
        folder.replace(STATE, &format!("{:#}\n", serde_json::json!(self)))
    }
}

/// A folder that is open for one plan, or one shard of it, and closed to other writers.
pub struct QuestionFolder {
    path: PathBuf,
    state: State,
    parts: Vec<PathBuf>,
    lock: LockedFolder,
}

impl QuestionFolder {
    /// The folder that goes with an answer file: the same name with `.games` after it.
    pub fn of_answer(file: &Path) -> PathBuf {
        file.with_added_extension(SUFFIX)
    }

    /// The answer file that goes with a folder, if the folder is named after one.
    pub fn answer_file(folder: &Path) -> Option<PathBuf> {
        (folder.extension()? == SUFFIX).then(|| folder.with_extension(""))
    }

    /// Whether a folder holds the games of a question.
    pub fn is_one(folder: &Path) -> bool {
        folder.join(STATE).is_file()
    }

    /// Makes the folder, or opens it for this plan. The games of earlier plans stay.
    pub fn open(path: &Path, plan: &Plan, shard: Option<Shard>) -> Result<QuestionFolder, ExperimentError> {
        for case in plan.cases()? {
            case.treated.tournament(1)?.try_engines()?;
        }
        let (lock, state) = (LockedFolder::open(path)?, State::new(plan, shard));
        state.write(&lock)?;
        Ok(QuestionFolder { path: path.into(), state, parts: Vec::new(), lock })
    }

    /// Opens a folder for the plan that it was last opened for.
    pub fn resume(path: &Path) -> Result<QuestionFolder, ExperimentError> {
        let State { plan, shard, .. } = State::read(path)?;
        QuestionFolder::open(path, &plan, shard)
    }

    /// Opens a folder for the whole of the plan whose shards these are. Its answer draws on their games.
    pub fn merge(shards: &[PathBuf], path: &Path) -> Result<QuestionFolder, ExperimentError> {
        let states: Vec<State> = shards.iter().map(|folder| State::read(folder)).try_collect()?;
        let first = states.first().ok_or_else(|| refusal("there are no shards to merge"))?;
        let count = first.shard.map_or(1, Shard::count);
        let mut parts: Vec<Option<PathBuf>> = vec![None; count];
        for (folder, state) in shards.iter().zip(&states) {
            let cause = match state.shard {
                None => "is no shard: it was run without --shard".into(),
                Some(shard) if state.plan != first.plan || shard.count() != count => {
                    format!("has another question, seed or number of shards than {}", shards[0].display())
                }
                Some(shard) if !state.is_finished => format!("({shard}) is unfinished; resume it first"),
                Some(shard) => match parts[shard.index()].replace(folder.clone()) {
                    Some(other) => format!("and {} overlap: both are shard {shard}", other.display()),
                    None => continue,
                },
            };
            return Err(refusal(format!("{} {cause}", folder.display())));
        }
        if let Some(missing) = parts.iter().position(Option::is_none) {
            return Err(refusal(format!("shard {missing}/{count} is missing")));
        }
        Ok(QuestionFolder {
            parts: parts.into_iter().flatten().collect(),
            ..QuestionFolder::open(path, &first.plan, None)?
        })
    }

    /// What it is open for.
    pub fn plan(&self) -> &Plan {
        &self.state.plan
    }

    /// Which shard it is, if it is one.
    pub fn shard(&self) -> Option<Shard> {
        self.state.shard
    }

    /// Plays the games that are missing, on all threads. A shard's answer rests on its own games alone.
    pub fn answer(self, on_progress: &(dyn Fn(&Progress) + Sync)) -> Result<Answer, ExperimentError> {
        let QuestionFolder { path, state, parts, lock } = self;
        let sampler =
            Sampler { question: &state.plan.question, folder: &path, shard: state.shard, parts: &parts, on_progress };
        let effects = state.plan.cases()?.iter().map(|case| sampler.effect(case)).try_collect()?;
        State { is_finished: true, ..state.clone() }.write(&lock)?;
        Ok(Answer::new(state.plan, effects))
    }
}

impl Work for Plan {
    fn is_finished(&self, folder: &Path, shard: Option<Shard>) -> Result<bool, ArenaError> {
        let is_delivered = shard.is_some() || QuestionFolder::answer_file(folder).is_none_or(|file| file.exists());
        Ok(is_delivered && State::find(folder)?.and_then(|state| state.is_finished_for(self, shard)) == Some(true))
    }

    fn begin(&self, folder: &Path, shard: Option<Shard>) -> Result<(), ArenaError> {
        match State::find(folder)?.and_then(|state| state.is_finished_for(self, shard)) {
            Some(_) => Ok(()),
            None => State::new(self, shard).write(&LockedFolder::open(folder)?),
        }
    }
}
