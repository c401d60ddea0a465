//! Opening lines: proposed by the games on first moves, selected on other games, and confirmed on others again.

use halma_players::Rng;
use itertools::Itertools;
use serde_json::json;

use super::{Study, opening};
use crate::question::{Answer, Effect, Plan};
use crate::{ExperimentError, SoloLine};

/// Each player proposes its commonest ways to go on from this many of its best first moves.
const FIRST_MOVES: usize = 3;
const CONTINUATIONS: usize = 2;
/// How many lines each player sends on to confirmation.
const FINALISTS: usize = 2;

/// The answers of the selection and of the confirmation, whose first treatment does nothing.
pub(in crate::question) fn opening_lines(
    first_moves: &Answer,
    play: impl Fn(Plan) -> Result<Answer, ExperimentError>,
) -> Result<Vec<Answer>, ExperimentError> {
    let plan = &first_moves.plan;
    let game = &plan.game()?;
    let sequel = |stage: u64, treatments, games| {
        let mut question = plan.question.clone();
        question.treatments = Study::FirstMoves.question_with(game, &question.players, treatments)?.treatments;
        play(Plan { question, games, seed: Rng::new(&[plan.seed, stage]).bits(), ..plan.clone() })
    };
    let proposals = best(first_moves, FIRST_MOVES).flat_map(|effect| &effect.detail).flat_map(|detail| {
        // A jump over the opponent's piece is no part of a line that can be played against any answer.
        let lines = detail.lines.iter().filter_map(|line| SoloLine::parse(game, line).ok());
        lines.unique_by(|line| line.formation(game)).take(CONTINUATIONS)
    });
    let proposals =
        proposals.unique_by(|line| line.formation(game)).map(|line| opening(&line.text(game))).collect_vec();
    if proposals.is_empty() {
        return Ok(Vec::new());
    }
    // Half as many games, since they only draw up a short list.
    let selection = sequel(1, proposals, plan.games.iter().map(|games| games.div_ceil(2)).collect())?;
    let finalists = best(&selection, FINALISTS).map(|effect| &effect.name).unique().map(|line| opening(line));
    let confirmation =
        sequel(2, [json!({"name": "own choice"})].into_iter().chain(finalists).collect(), plan.games.clone())?;
    Ok(vec![selection, confirmation])
}

/// Each player's best treatments.
fn best(answer: &Answer, count: usize) -> impl Iterator<Item = &Effect> {
    answer.players().into_iter().flat_map(move |player| answer.ranked(player).into_iter().take(count))
}
