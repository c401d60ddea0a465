//! Measuring the chosen settings on fresh games.

use halma_arena::Tally;
use halma_players::PlayerSpec;
use itertools::Itertools;

use super::search::SHARE_OF_GAMES;
use super::target::Aim;
use super::{Level, Target, Verdict};
use crate::TuneError;
use crate::trials::Trials;

/// Games of each level against itself: many if their length has a target, else enough to show it, the cost and the style.
const LENGTH_GAMES: u64 = 1000;
const COST_GAMES: u64 = 100;
/// The same under a time limit, and the games with which each match then begins.
const HURRIED_GAMES: u64 = 12;
/// Under a time limit, all matches grow by this share in each round.
const GROWTH: f64 = 1.2;

impl Target {
    pub(super) fn named(&self, setting: &str, number: usize) -> Result<PlayerSpec, TuneError> {
        let label = if self.count() == 1 { self.name.clone() } else { format!("{}{number}", self.name) };
        Ok(self.player(setting)?.named(&label)?)
    }

    fn self_play_games(&self) -> u64 {
        match self.plies {
            Some(_) => self.games.unwrap_or(LENGTH_GAMES),
            None if self.time.is_some() => HURRIED_GAMES,
            None => self.games.unwrap_or(COST_GAMES).min(COST_GAMES),
        }
    }

    /// A guess at the games of the search and the confirmation.
    pub(super) fn likely_games(&self, fair: f64) -> Result<u64, TuneError> {
        Ok(((1.0 + SHARE_OF_GAMES) * self.confirming_games(fair)? as f64) as u64)
    }

    fn confirming_games(&self, fair: f64) -> Result<u64, TuneError> {
        let [gap, wins] = [self.gap_aim(fair)?, self.wins_aim(fair)?].map(|aim| aim.map_or(0, |aim| aim.games));
        Ok((self.count() as u64 - 1) * gap + wins + self.count() as u64 * self.self_play_games())
    }
}

/// The levels, weakest first, of settings that come strongest first.
pub(super) fn confirm(trials: &mut Trials, target: &Target, chosen: Vec<String>) -> Result<Vec<Level>, TuneError> {
    let (gap_aim, wins_aim) = (target.gap_aim(trials.fair_share())?, target.wins_aim(trials.fair_share())?);
    trials.begin("confirming", target.confirming_games(trials.fair_share())?, 0);
    let mut levels: Vec<Level> = Vec::new();
    for (number, setting) in (1..chosen.len() + 1).rev().zip(chosen) {
        let player = target.named(&setting, number)?;
        let (lengths, style) = trials.self_play(&player, target.self_play_games())?;
        let length_verdict = target.plies.as_ref().map(|band| Verdict::of_lengths(&lengths, band));
        let cost_verdict =
            target.max_nodes.map(|cap| if style.nodes.most <= cap { Verdict::Confirmed } else { Verdict::OutOfReach });
        levels.push(Level {
            player,
            setting,
            against_next: None,
            against_named: None,
            lengths,
            length_verdict,
            cost_verdict,
            style,
        });
    }
    let wins =
        wins_aim.as_ref().zip(target.wins.as_ref()).map(|(aim, (_, opponent))| ([&levels[0].player, opponent], aim));
    let gaps =
        levels.iter().tuple_windows().map(|(above, below)| [&below.player, &above.player]).zip(gap_aim.iter().cycle());
    let matches = gaps.chain(wins).collect_vec();
    let mut results = play(trials, &matches, target.time.is_some())?.into_iter();
    for level in &mut levels[1..] {
        level.against_next = results.next();
    }
    levels[0].against_named = results.next();
    levels.reverse();
    Ok(levels)
}

/// Under a time limit the matches grow together, so that all are equally long when it ends.
fn play(
    trials: &mut Trials,
    matches: &[([&PlayerSpec; 2], &Aim)],
    is_timed: bool,
) -> Result<Vec<(Tally, Verdict)>, TuneError> {
    let longest = matches.iter().map(|(_, aim)| aim.games).max().unwrap_or(0);
    let mut games = if is_timed { HURRIED_GAMES } else { longest };
    let before = trials.totals;
    loop {
        trials.totals = before;
        let result = |&(players, aim): &([&PlayerSpec; 2], &Aim)| {
            trials.fresh_duel(players, games.min(aim.games)).map(|duel| (duel, aim.verdict(&duel)))
        };
        let results = matches.iter().map(result).try_collect()?;
        if games >= longest || trials.is_late() {
            return Ok(results);
        }
        games = (GROWTH * games as f64) as u64;
    }
}
