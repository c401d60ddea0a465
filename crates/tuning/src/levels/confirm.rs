//! Measuring the chosen settings on fresh games.

use halma_players::PlayerSpec;

use super::target::Aim;
use super::{Level, Target, Verdict};
use crate::TuneError;
use crate::trials::Trials;

/// Games of each level against itself: many if their length has a target, else enough to show it, the cost and the style.
const LENGTH_GAMES: u64 = 1000;
const COST_GAMES: u64 = 100;

impl Target {
    pub(super) fn named(&self, setting: &str, number: usize) -> Result<PlayerSpec, TuneError> {
        let label = if self.count() == 1 { self.name.clone() } else { format!("{}{number}", self.name) };
        Ok(self.player(setting)?.named(&label)?)
    }

    fn self_play_games(&self) -> u64 {
        match self.plies {
            Some(_) => self.games.unwrap_or(LENGTH_GAMES),
            None => self.games.unwrap_or(COST_GAMES).min(COST_GAMES),
        }
    }

    pub(super) fn confirming_games(&self, fair: f64) -> Result<u64, TuneError> {
        let [gap, wins] = [self.gap_aim(fair)?, self.wins_aim(fair)?].map(|aim| aim.map_or(0, |aim| aim.games));
        Ok((self.count() as u64 - 1) * gap + wins + self.count() as u64 * self.self_play_games())
    }
}

/// The levels, weakest first, of settings that come strongest first.
pub(super) fn confirm(trials: &mut Trials, target: &Target, chosen: Vec<String>) -> Result<Vec<Level>, TuneError> {
    let (gap_aim, wins_aim) = (target.gap_aim(trials.fair_share())?, target.wins_aim(trials.fair_share())?);
    let wins = wins_aim.as_ref().zip(target.wins.as_ref().map(|(_, opponent)| opponent));
    trials.begin("confirming", target.confirming_games(trials.fair_share())?, 0);
    let mut levels: Vec<Level> = Vec::new();
    for (number, setting) in (1..chosen.len() + 1).rev().zip(chosen) {
        let player = target.named(&setting, number)?;
        let mut confirm = |(aim, opponent): (&Aim, &PlayerSpec)| {
            trials.duel(&player, opponent, aim.games).map(|duel| (duel, aim.verdict(&duel)))
        };
        let above = gap_aim.as_ref().zip(levels.last().map(|level| &level.player));
        let against_next = above.map(&mut confirm).transpose()?;
        let against_named = wins.filter(|_| levels.is_empty()).map(&mut confirm).transpose()?;
        let (lengths, style) = trials.self_play(&player, target.self_play_games())?;
        let length_verdict = target.plies.as_ref().map(|band| Verdict::of_lengths(&lengths, band));
        let cost_verdict =
            target.max_nodes.map(|cap| if style.nodes.most <= cap { Verdict::Confirmed } else { Verdict::OutOfReach });
        levels.push(Level {
            player,
            setting,
            against_next,
            against_named,
            lengths,
            length_verdict,
            cost_verdict,
            style,
        });
    }
    levels.reverse();
    Ok(levels)
}
