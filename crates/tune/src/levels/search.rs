//! Choosing one level's settings, by bisection on noisy matches.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use halma_arena::Lengths;
use halma_players::{PlayerSpec, Roster};
use halma_stats::Estimate;

use super::dial::Dial;
use super::target::{Aim, plies_off};
use crate::TuneError;
use crate::trials::Trials;

const FIRST_BATCH: u64 = 24;
/// A match ends early once it is this many interval half-widths from the aim. It is looked at often, so one is too few.
const CLEARLY_OFF: f64 = 1.6;
/// Games of a player against itself, to see how long they are.
const LENGTH_GAMES: u64 = 200;
/// How many notches of each dial a search by length alone looks at.
const LENGTH_NOTCHES: usize = 10;

pub(super) struct Search<'a, 'b> {
    pub(super) trials: &'a mut Trials<'b>,
    pub(super) dials: &'a [Dial],
    pub(super) plies: Option<&'a RangeInclusive<u32>>,
}

pub(super) fn player(setting: &str) -> Result<PlayerSpec, TuneError> {
    Ok(Roster::default().resolve(setting)?)
}

impl Search<'_, '_> {
    /// The setting on the first dial that meets the aim and the length, or else the nearest. Strength comes first.
    pub(super) fn by_strength(&mut self, aim: &Aim, opponent: &PlayerSpec) -> Result<String, TuneError> {
        let (mut misses, mut played) = (Vec::new(), HashMap::new());
        for dial in self.dials {
            let (notch, share) = self.bisect(dial, aim, opponent, &mut played)?;
            let off = (aim.elo_off(share) - aim.tolerance / 3.0).max(0.0);
            let too_long_or_short = match self.plies {
                Some(band) => plies_off(&self.lengths(&dial[notch])?, band),
                None => 0.0,
            };
            let choice = dial[notch].clone();
            if off == 0.0 && too_long_or_short == 0.0 {
                return Ok(choice);
            }
            misses.push((off, too_long_or_short, choice));
        }
        // Of the settings that lose every game, or win every one, the one nearest the aim is not known. The dials get
        // ever weaker, so the last is taken.
        let nearest = misses.into_iter().rev().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(nearest.expect("every kind has a dial").2)
    }

    /// With no aim for strength: the strongest setting whose games fit, or for a lone level a plain one that fits well.
    pub(super) fn by_length(&mut self, wants_strongest: bool) -> Result<String, TuneError> {
        let strongest = &self.dials[0][0];
        let Some(band) = self.plies else { return Ok(strongest.clone()) };
        let (low, high) = (f64::from(*band.start()), f64::from(*band.end()));
        let is_central = |median: Estimate| (median.value - low.midpoint(high)).abs() <= (high - low) / 4.0;
        let (mut scanned, mut seen, mut has_central) = (Vec::new(), HashSet::new(), false);
        for dial in self.dials {
            // Length does not follow strength, so a dial is scanned, most closely at its strong end.
            let notches = (0..=LENGTH_NOTCHES).map(|step| (dial.len() - 1) * step.pow(2) / LENGTH_NOTCHES.pow(2));
            for setting in notches.map(|notch| &dial[notch]).filter(|&setting| seen.insert(setting)) {
                let lengths = self.lengths(setting)?;
                let off = plies_off(&lengths, band);
                if wants_strongest && off == 0.0 {
                    let duel = self.trials.duel(&player(setting)?, &player(strongest)?, LENGTH_GAMES)?;
                    scanned.push((off, duel.score().value, setting));
                    break;
                }
                has_central |= off == 0.0 && lengths.finished.quantile(0.5).is_some_and(is_central);
                scanned.push((off, lengths.share_within(band.clone()).map_or(0.0, |share| share.value), setting));
            }
            if has_central {
                break;
            }
        }
        let best = scanned.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
        Ok(best.expect("every dial has a notch").2.clone())
    }

    fn lengths(&mut self, setting: &str) -> Result<Lengths, TuneError> {
        Ok(self.trials.self_play(&player(setting)?, LENGTH_GAMES)?.0)
    }

    /// The notch nearest the aim, and its share.
    fn bisect(
        &mut self,
        dial: &Dial,
        aim: &Aim,
        opponent: &PlayerSpec,
        played: &mut HashMap<String, Estimate>,
    ) -> Result<(usize, f64), TuneError> {
        let mut share_at = |notch: usize| -> Result<Estimate, TuneError> {
            if !played.contains_key(&dial[notch]) {
                played.insert(dial[notch].clone(), self.measure(&player(&dial[notch])?, aim, opponent)?);
            }
            Ok(played[&dial[notch]])
        };
        let (mut open, mut seen) = (0..dial.len(), Vec::new());
        // The weakest notch goes first, since one short match there can rule out the whole dial.
        let mut notch = dial.len() - 1;
        while !open.is_empty() {
            let share = share_at(notch)?;
            if (share.value - aim.share).abs() <= share.error() / 2.0 {
                return Ok((notch, share.value));
            }
            seen.push((notch, share.value));
            open = if share.value > aim.share { notch + 1..open.end } else { open.start..notch };
            notch = open.start.midpoint(open.end);
        }
        let neighbours = seen.into_iter().filter(|&(notch, _)| notch == open.start || notch + 1 == open.start);
        Ok(neighbours.min_by(|a, b| aim.elo_off(a.1).total_cmp(&aim.elo_off(b.1))).expect("the last notch is one"))
    }

    /// Doubles a match until it is clearly off the aim, or as long as a confirmation.
    fn measure(&mut self, player: &PlayerSpec, aim: &Aim, opponent: &PlayerSpec) -> Result<Estimate, TuneError> {
        let mut duel = self.trials.duel(player, opponent, FIRST_BATCH.min(aim.games))?;
        loop {
            let share = aim.measured(&duel);
            let reach = if share.value > aim.share { share.value - share.low } else { share.high - share.value };
            if duel.games >= aim.games || (share.value - aim.share).abs() > CLEARLY_OFF * reach {
                return Ok(share);
            }
            duel = duel.plus(self.trials.duel(player, opponent, duel.games.min(aim.games - duel.games))?);
        }
    }
}
