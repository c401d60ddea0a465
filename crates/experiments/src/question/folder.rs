//! The folder of a question: its plan, beside a store of its games.

use std::path::{Path, PathBuf};

use halma_arena::slurm::Work;
use halma_arena::{ArenaError, GameStore, Shard};
use halma_store::{Format, LockedFolder};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::sampling::Sampler;
use super::{Answer, Plan, Progress, Study, Version, refusal};
use crate::ExperimentError;

const FORMAT: Format = Format { settings: "question.json", results: &[] };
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
        State { format_version: Version::default(), plan: plan.clone(), shard, is_finished: false }
    }

    fn read(folder: &Path) -> Result<State, ExperimentError> {
        FORMAT.read::<State>(folder)?.ok_or_else(|| refusal(format!("{} holds no question", folder.display())))
    }

    /// Whether the folder has finished that work, if it holds that work at all.
    fn is_finished_in(folder: &Path, plan: &Plan, shard: Option<Shard>) -> Result<Option<bool>, ArenaError> {
        let is_same = |state: &State| state.plan == plan.as_stored(Some(&state.plan)) && state.shard == shard;
        Ok(FORMAT.read(folder)?.filter(is_same).map(|state| state.is_finished))
    }
}

/// A folder that is open for one plan, or one shard of it, and closed to other writers.
pub struct QuestionFolder {
    state: State,
    store: GameStore,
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
        folder.join(FORMAT.settings).is_file()
    }

    /// Makes the folder, or opens it for this plan. The games of earlier plans stay.
    pub fn open(path: &Path, plan: &Plan, shard: Option<Shard>) -> Result<QuestionFolder, ExperimentError> {
        for case in plan.cases()? {
            case.treated.tournament(1)?.try_engines()?;
        }
        let mut store = GameStore::open(path)?;
        store.shard = shard;
        let earlier = FORMAT.read::<State>(path)?;
        let state = State::new(&plan.as_stored(earlier.as_ref().map(|earlier| &earlier.plan)), shard);
        FORMAT.write(store.folder(), &state)?;
        Ok(QuestionFolder { state, store })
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
        let mut whole = QuestionFolder::open(path, &first.plan, None)?;
        whole.store.parts = parts.into_iter().flatten().collect();
        Ok(whole)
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
        let QuestionFolder { state, store } = self;
        let play = |plan: Plan| {
            let sampler = Sampler { plan: &plan, store: &store, on_progress };
            let effects = plan.cases()?.iter().map(|case| sampler.effect(case)).try_collect()?;
            Ok(Answer::new(plan, effects))
        };
        let mut answer = play(state.plan.clone())?;
        if state.plan.study == Some(Study::FirstMoves) && state.shard.is_none() {
            answer.sequels = super::study::opening_lines(&answer, play)?;
        }
        FORMAT.write(store.folder(), &State { is_finished: true, ..state })?;
        Ok(answer)
    }
}

impl Work for Plan {
    fn is_finished(&self, folder: &Path, shard: Option<Shard>) -> Result<bool, ArenaError> {
        let is_delivered = shard.is_some() || QuestionFolder::answer_file(folder).is_none_or(|file| file.exists());
        Ok(is_delivered && State::is_finished_in(folder, self, shard)? == Some(true))
    }

    fn begin(&self, folder: &Path, shard: Option<Shard>) -> Result<(), ArenaError> {
        match State::is_finished_in(folder, self, shard)? {
            Some(_) => Ok(()),
            None => FORMAT.write(&LockedFolder::open(folder)?, &State::new(self, shard)),
        }
    }
}
