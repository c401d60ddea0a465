//! Levels made to order: so many Elo apart, with a share of wins, or with games of some length.
//!
//! Settings are chosen from the strongest level down, each against the one above it. Every figure that is reported
//! comes from later games, which had no part in the choice.

mod dial;
mod report;
mod search;
mod target;

pub use dial::LevelKind;
use halma_arena::{Lengths, NodesUsed, Settings};
use halma_players::PlayerSpec;
use halma_rules::Game;
use halma_stats::Estimate;
use search::{Search, player};
use target::Aim;
pub use target::{Target, Verdict};

use crate::trials::Trials;
use crate::{Duel, TuneError};

/// Games of each level against itself: many if their length has a target, else enough to show it and the cost.
const LENGTH_GAMES: u64 = 1000;
const COST_GAMES: u64 = 100;

/// A level, and what fresh games showed of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The player, under its new name.
    pub player: PlayerSpec,
    /// The same as `NAME:key=value,…`, with only the keys that were tuned.
    pub setting: String,
    /// Its match against the next stronger level.
    pub against_next: Option<(Duel, Verdict)>,
    /// Its match against the player that the target names.
    pub against_named: Option<(Duel, Verdict)>,
    /// Its games against itself.
    pub lengths: Lengths,
    /// Whether they have the length that was asked for.
    length_verdict: Option<Verdict>,
    /// The cost of its moves in those games.
    pub nodes: NodesUsed,
    /// Whether all of those moves kept the cap.
    cost_verdict: Option<Verdict>,
}

impl Level {
    /// How many Elo it is below the next stronger level.
    pub fn gap(&self) -> Option<Estimate> {
        let Estimate { value, low, high } = self.against_next?.0.elo()?;
        Some(Estimate { value: 0.0 - value, low: -high, high: -low })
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
}

impl Ladder {
    /// Searches and confirms. `settings` gives the seed, the opening and the move cap.
    pub fn tune(
        game: &Game,
        target: Target,
        settings: &Settings,
        on_game: impl Fn() + Sync,
    ) -> Result<Ladder, TuneError> {
        target.check()?;
        let mut trials = Trials::new(game, settings, &on_game);
        let (gap_aim, wins_aim) = (target.gap_aim(trials.seats())?, target.wins_aim(trials.seats())?);
        let wins = wins_aim.as_ref().zip(target.wins.as_ref().map(|(_, opponent)| opponent));
        let dials = target.kind.dials(target.max_nodes, target.plies.is_some());
        let named = |setting: &str, number: usize| -> Result<PlayerSpec, TuneError> {
            let label = if target.count() == 1 { target.name.clone() } else { format!("{}{number}", target.name) };
            Ok(player(setting)?.named(&label)?)
        };
        // A bad name is refused before the work.
        named(&dials[0][0], target.count())?;

        let mut search = Search { trials: &mut trials, dials: &dials, plies: target.plies.as_ref() };
        let mut chosen = vec![match wins {
            Some((aim, opponent)) => search.by_strength(aim, opponent)?,
            None => search.by_length(target.count() > 1)?,
        }];
        while let (Some(aim), Some(above)) = (&gap_aim, chosen.last())
            && chosen.len() < target.count()
            && dials.last().and_then(|dial| dial.last()) != Some(above)
        {
            chosen.push(search.by_strength(aim, &player(above)?)?);
        }
        let search_games = trials.games;

        let mut levels: Vec<Level> = Vec::new();
        for (number, setting) in (1..chosen.len() + 1).rev().zip(chosen) {
            let player = named(&setting, number)?;
            let mut confirm = |(aim, opponent): (&Aim, &PlayerSpec)| {
                trials.duel(&player, opponent, aim.games).map(|duel| (duel, aim.verdict(&duel)))
            };
            let above = gap_aim.as_ref().zip(levels.last().map(|level| &level.player));
            let against_next = above.map(&mut confirm).transpose()?;
            let against_named = wins.filter(|_| levels.is_empty()).map(&mut confirm).transpose()?;
            let games = match target.plies {
                Some(_) => target.games.unwrap_or(LENGTH_GAMES),
                None => target.games.unwrap_or(COST_GAMES).min(COST_GAMES),
            };
            let (lengths, nodes) = trials.self_play(&player, games)?;
            let length_verdict = target.plies.as_ref().map(|band| Verdict::of_lengths(&lengths, band));
            let cost_verdict =
                target.max_nodes.map(|cap| if nodes.most <= cap { Verdict::Confirmed } else { Verdict::OutOfReach });
            levels.push(Level {
                player,
                setting,
                against_next,
                against_named,
                lengths,
                length_verdict,
                nodes,
                cost_verdict,
            });
        }
        levels.reverse();
        Ok(Ladder { target, levels, search_games, confirming_games: trials.games - search_games })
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
            sum = sum.zip(level.gap()).map(|((value, error), gap)| (value + gap.value, error.hypot(gap.error())));
            rating
        };
        self.levels.iter().map(rate).collect()
    }
}
