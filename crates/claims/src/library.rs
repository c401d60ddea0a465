//! The answers to the built-in questions, and whether today's players would still give them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use halma_experiments::ExperimentError;
use halma_experiments::question::{Answer, Plan};
use halma_players::Rng;
use itertools::Itertools;
use rayon::prelude::*;

use crate::Conditions;
use crate::conditions::unsuitable;

/// The games of each answer that a report plays again.
const REPLAYS: u64 = 3;

/// An answer for each question in `data/questions`, by the stem of its file.
#[derive(Clone, Debug)]
pub struct Library(BTreeMap<String, Answer>);

/// The outcome of playing a sample of the stored games again.
pub struct Audit {
    /// How many games were played again.
    pub replayed: usize,
    /// The answers whose players have changed, or of which a game went otherwise.
    pub outdated: Vec<String>,
}

impl Library {
    /// The answers in `data/answers`.
    pub fn stored() -> &'static Library {
        static STORED: LazyLock<Library> = LazyLock::new(|| {
            let read = |(name, text): &(&str, &str)| (name.to_string(), serde_json::from_str(text).expect("tested"));
            Library(halma_answers::ANSWERS.iter().map(read).collect())
        });
        &STORED
    }

    /// Each name with its answer.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Answer)> {
        self.0.iter().map(|(name, answer)| (name.as_str(), answer))
    }

    /// Asks the same questions of these players with this seed. `answer` plays each plan.
    pub fn ask_again<E: From<ExperimentError>>(
        &self,
        conditions: &Conditions,
        mut answer: impl FnMut(&str, &Plan) -> Result<Answer, E>,
    ) -> Result<Library, E> {
        let ask = |(name, old): (&str, &Answer)| {
            let mut question = old.plan.question.clone();
            question.most_games = conditions.games.unwrap_or(question.most_games);
            Ok((name.to_owned(), answer(name, &Plan::new(question, &conditions.roster, conditions.seed)?)?))
        };
        self.iter().map(ask).try_collect().map(Library)
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Answer> {
        self.0.get(name)
    }

    /// The answer with this name.
    pub fn get(&self, name: &str) -> Result<&Answer, ExperimentError> {
        self.find(name).ok_or_else(|| unsuitable(format!("there is no answer to the question {name}")))
    }

    /// Plays again a few games of each answer, which the seed picks.
    pub fn audit(&self, conditions: &Conditions) -> Result<Audit, ExperimentError> {
        let replays = conditions.games.map_or(REPLAYS, |games| games.div_ceil(100).min(REPLAYS));
        let check = |(place, (name, answer)): (usize, (&str, &Answer))| {
            let today = Plan::new(answer.plan.question.clone(), &conditions.roster, answer.plan.seed);
            let (mut holds, effects) = (today.is_ok_and(|plan| plan == answer.plan), answer.effects.len());
            let (first, count) =
                (Rng::new(&[conditions.seed, place as u64]).below(effects), effects.min(replays as usize));
            // Even steps reach every player, since effects are listed by player.
            for step in 0..count {
                holds &= answer.still_holds((first + step * effects / count) % effects, conditions.seed)?;
            }
            Ok((count, (!holds).then(|| name.to_owned())))
        };
        let answers = self.iter().enumerate().collect_vec();
        let checked = answers.into_par_iter().map(check).collect::<Result<Vec<_>, ExperimentError>>()?;
        let replayed = checked.iter().map(|(count, _)| count).sum();
        Ok(Audit { replayed, outdated: checked.into_iter().filter_map(|(_, name)| name).collect() })
    }
}
