//! Levels made to order: so many Elo apart, with a share of wins, or with games of some length.
//!
//! Settings are chosen along a row, by one curve of strength. Every figure that is reported
//! comes from later games, which had no part in the choice.

mod confirm;
mod dial;
mod length;
mod report;
mod search;
mod steadiness;
mod target;

pub use dial::LevelKind;
use std::time::Instant;

use halma_arena::{GameStore, Lengths, Settings, Tally};
use halma_players::PlayerSpec;
use halma_rules::Game;
use halma_stats::Estimate;
use search::Search;
pub use target::{Target, Verdict};

use crate::trials::{Totals, Trials};
use crate::{Progress, Style, TuneError};

/// The share of a time limit that goes to the search.
const SEARCH_TIME: f64 = 0.4;
/// The share after which no round of confirming games begins, since a round makes the matches a fifth longer.
const LAST_ROUND: f64 = 0.9;

/// A level, and what fresh games showed of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The player, under its new name.
    pub player: PlayerSpec,
    /// The same as `NAME:key=value,…`, with only the keys that were tuned.
    pub setting: String,
    /// Its match against the next stronger level.
    pub against_next: Option<(Tally, Verdict)>,
    /// Its match against the player that the target names.
    pub against_named: Option<(Tally, Verdict)>,
    /// Its games against itself.
    pub lengths: Lengths,
    /// Whether they have the length that was asked for.
    length_verdict: Option<Verdict>,
    /// Whether all of its moves kept the cap.
    cost_verdict: Option<Verdict>,
    /// How it plays in those games.
    pub style: Style,
}

impl Level {
    /// How many Elo it is below the next stronger level.
    pub fn gap(&self) -> Option<Estimate> {
        self.against_next?.0.elo().map(Estimate::negated)
    }

    /// The worst of its verdicts.
    pub fn verdict(&self) -> Verdict {
        let strength = [self.against_next, self.against_named].map(|duel| duel.map(|(_, verdict)| verdict));
        let all = strength.into_iter().chain([self.length_verdict, self.cost_verdict]);
        all.flatten().max().unwrap_or(Verdict::Confirmed)
    }
}

/// The levels that come nearest to a target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ladder {
    /// What was asked for.
    pub target: Target,
    /// The levels, weakest first. They are fewer than asked for if the settings ran out.
    pub levels: Vec<Level>,
    /// The games that chose the settings.
    pub search_games: u64,
    /// The games that measured them afterwards.
    pub confirming_games: u64,
    /// A sentence for each sign that strength does not fall steadily along the caller's knobs.
    pub unsteady: Vec<String>,
    /// The games of either kind that were forfeited.
    pub forfeits: u64,
    /// Those that [only repeat](Tally::repeats) earlier ones.
    pub repeats: u64,
}

impl Ladder {
    /// Searches and confirms, with the games that the store has. `settings` gives the seed, the opening and the move cap.
    pub fn tune(
        game: &Game,
        mut target: Target,
        settings: &Settings,
        store: &GameStore,
        on_game: &(dyn Fn(Progress) + Sync),
    ) -> Result<Ladder, TuneError> {
        target.check()?;
        let (mut trials, dials) = (Trials::new(game, settings, store, on_game), target.dials());
        // A bad name, key or value is refused before the work.
        [0, dials[0].last()]
            .iter()
            .try_for_each(|&end| target.named(&dials[0].settings[end], target.count()).map(drop))?;
        if dials[0].settings.len() < target.even.unwrap_or(0) {
            return Err(TuneError::Refused(format!(
                "{} settings cannot give {} levels",
                dials[0].settings.len(),
                target.count()
            )));
        }
        let began = Instant::now();
        let after = |share| target.time.map(|time| began + time.mul_f64(share));
        trials.deadline = after(SEARCH_TIME);
        let mut unsteady = Vec::new();
        let mut tried = Vec::new();
        // Only a target for the length has several dials, of which the first that meets it is taken.
        for dial in &dials {
            let mut search = Search::new(&mut trials, dial, &target);
            unsteady = search.unsteady_stretches()?;
            let top = search.top_by_length()?;
            let choice = search.run(top)?;
            let off = if dials.len() > 1 { search.plies_off(&choice.notches)? } else { 0.0 };
            tried.push((
                off,
                choice.notches.iter().map(|&notch| dial.settings[notch].clone()).collect::<Vec<_>>(),
                choice.gap,
            ));
            if off == 0.0 || trials.is_late() {
                break;
            }
        }
        let (_, chosen, gap) = tried.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("every kind has a dial");
        trials.deadline = after(LAST_ROUND);
        target.ladder = gap.map(|gap| (target.count(), gap));
        let search_games = trials.totals.games;
        let levels = confirm::confirm(&mut trials, &target, chosen)?;
        let Totals { games, forfeits, repeats } = trials.totals;
        Ok(Ladder { target, levels, search_games, confirming_games: games - search_games, unsteady, forfeits, repeats })
    }

    /// The worst verdict of any level, or out of reach if levels are missing.
    pub fn verdict(&self) -> Verdict {
        let missing = (self.levels.len() < self.target.count()).then_some(Verdict::OutOfReach);
        self.levels.iter().map(Level::verdict).chain(missing).max().unwrap_or(Verdict::Confirmed)
    }

    /// Each level's Elo above the weakest: the sum of the gaps, whose errors are independent.
    pub fn ratings(&self) -> Vec<Option<Estimate>> {
        let mut sum = Some((0.0, 0.0));
        let rate = |level: &Level| {
            let rating =
                sum.map(|(value, error): (f64, f64)| Estimate { value, low: value - error, high: value + error });
            sum = sum
                .zip(level.gap().filter(|gap| gap.value.is_finite()))
                .map(|((value, error), gap)| (value + gap.value, error.hypot(gap.error())));
            rating
        };
        self.levels.iter().map(rate).collect()
    }
}
