//! Whether strength falls along the knobs that a user gave, as the search assumes.

use halma_arena::Tally;
use halma_document::phrase::percent;
use halma_stats::Place;
use itertools::Itertools;

use super::search::Search;
use crate::TuneError;

/// The stretches of the dial that are compared, and the first and the most games for each.
const STRETCHES: usize = 8;
const FIRST_BATCH: u64 = 16;
const GAMES: u64 = 64;

impl Search<'_, '_> {
    /// A sentence for each stretch along which strength rises, and one if it does not fall from end to end.
    pub(super) fn unsteady_stretches(&mut self) -> Result<Vec<String>, TuneError> {
        let (target, dial) = (self.target, &self.dial.settings);
        let Some((base, _)) = &target.knobs else { return Ok(Vec::new()) };
        let (games, fair) = (target.games.unwrap_or(GAMES).min(GAMES), self.trials.fair_share());
        self.trials.begin("checking the knobs", games * STRETCHES as u64, target.likely_games(fair)?);
        let mut compare = |earlier: usize, later: usize| {
            let pair = [later, earlier].map(Place::Notch);
            let players = [&self.player(pair[0])?, &self.player(pair[1])?];
            let is_clear = |duel: &Tally| {
                duel.games >= games || duel.score().is_some_and(|score| score.share_differs_from(fair, STRETCHES))
            };
            let duel = self.trials.duel_until(players, FIRST_BATCH.min(games), is_clear)?;
            let score = duel.score().expect("a match has games");
            self.learn(pair, score.value, &duel);
            let [earlier, later] = [earlier, later].map(|notch| &dial[notch][base.label().len() + 1..]);
            Ok::<_, TuneError>((
                score,
                format!("{later} scores {} against {earlier}, n = {}", percent(Some(score)), duel.games),
            ))
        };
        let (whole, words) = compare(0, dial.len() - 1)?;
        if whole.low > fair {
            return Ok(vec![format!("Strength rises along the knob, so swap its ends: {words}.")]);
        }
        let mut sentences = Vec::from_iter(
            (whole.high >= fair).then(|| format!("Strength is not shown to fall along the knob: {words}.")),
        );
        for (earlier, later) in (0..=STRETCHES).map(|end| end * (dial.len() - 1) / STRETCHES).dedup().tuple_windows() {
            let (score, words) = compare(earlier, later)?;
            if score.value > fair && score.share_differs_from(fair, STRETCHES) {
                sentences.push(format!("Strength does not fall steadily along the knob: {words}."));
            }
        }
        Ok(sentences)
    }
}
