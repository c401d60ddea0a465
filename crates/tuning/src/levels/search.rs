//! Choosing settings: one curve of strength is fitted to all games so far, and the next go where it is least sure.

use halma_arena::Tally;
use halma_players::PlayerSpec;
use halma_stats::{ELO_SCALE, Place, StrengthCurve, elo_of};
use itertools::Itertools;

use super::dial::Dial;
use super::target::{Aim, MAX_GAP, Target};
use crate::TuneError;
use crate::trials::Trials;

const FIRST_BATCH: u64 = 8;
/// The search plays at most this share of the games that the confirmation will.
pub(super) const SHARE_OF_GAMES: f64 = 0.75;
/// A gap is known well enough once its variance is that of this share of a confirmation's games.
const ENOUGH: f64 = 0.6;
/// A setting that has been played is worth some error, since it needs fewer new games.
const WORTH_OF_DOUBT: f64 = 0.3;
/// Of the settings that seem nearest to an aim, only so many have their doubt worked out.
const SHORTLIST: usize = 9;
/// Beyond this gap the weaker level scores under 5%, and measuring it takes hours.
const WIDEST_EVEN_GAP: f64 = 500.0;

pub(super) struct Search<'a, 'b> {
    pub(super) trials: &'a mut Trials<'b>,
    pub(super) dial: &'a Dial,
    pub(super) target: &'a Target,
    pub(super) curve: StrengthCurve,
}

/// The notches that the curve suggests, strongest first, and the gap that they aim at.
pub(super) struct Choice {
    pub(super) notches: Vec<usize>,
    pub(super) gap: Option<f64>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(trials: &'a mut Trials<'b>, dial: &'a Dial, target: &'a Target) -> Search<'a, 'b> {
        let curve = StrengthCurve::new(dial.stretches.clone(), trials.fair_share());
        Search { trials, dial, target, curve }
    }

    /// Plays until every aim is met surely enough, or the games or the time are spent. `top` may fix the first level.
    pub(super) fn run(&mut self, top: Option<usize>) -> Result<Choice, TuneError> {
        let (fair, first_game) = (self.trials.fair_share(), self.trials.totals.games);
        let wins_aim = self.target.wins_aim(fair)?;
        loop {
            let choice = self.choose(top, wins_aim.as_ref());
            let gap_aim = choice
                .gap
                .map(|gap| self.target.aim_below(gap.min(WIDEST_EVEN_GAP.max(self.target.gap())), fair))
                .transpose()?;
            let gaps = choice.notches.iter().tuple_windows().map(|(&above, &below)| [below, above].map(Place::Notch));
            let wins = wins_aim.as_ref().map(|aim| ([Place::Notch(choice.notches[0]), Place::Outsider], aim));
            let wanted = wins.into_iter().chain(gaps.zip(gap_aim.iter().cycle())).collect_vec();
            let confirming: u64 = wanted.iter().map(|(_, aim)| aim.games).sum();
            let played = self.trials.totals.games - first_game;
            let left = ((SHARE_OF_GAMES * confirming as f64) as u64).max(40 * FIRST_BATCH).saturating_sub(played);
            // What the curve knows of each match, as the games that would have shown as much.
            let known = |&(pair, aim): &([Place; 2], &Aim)| {
                (ELO_SCALE / self.curve.lead(pair).doubt).powi(2) / (aim.share * (1.0 - aim.share))
            };
            let least_sure = wanted
                .iter()
                .map(|it| (it, known(it)))
                .min_by(|a, b| (a.1 / a.0.1.games as f64).total_cmp(&(b.1 / b.0.1.games as f64)));
            let is_open = |&(&(_, aim), known): &(&(_, &Aim), f64)| known < ENOUGH * aim.games.max(100) as f64;
            let Some((&(pair, aim), known)) = least_sure.filter(is_open).filter(|_| left > 0 && !self.trials.is_late())
            else {
                return Ok(choice);
            };
            if played > 40 * FIRST_BATCH {
                self.check_even_gap(&choice)?;
            }
            self.trials.begin("choosing the settings", left, confirming);
            let lacking = (ENOUGH * aim.games.max(100) as f64 - known) as u64;
            // Small batches let the curve correct a poor guess, and let a time limit be kept.
            let games = (known as u64).min(lacking.max(aim.games / 20)).min(played / 4).min(left).max(FIRST_BATCH);
            let [player, opponent] = [self.player(pair[0])?, self.player(pair[1])?];
            let duel = self.trials.duel(&player, &opponent, games)?;
            self.learn(pair, aim.measured(&duel).value, &duel);
        }
    }

    pub(super) fn learn(&mut self, pair: [Place; 2], share: f64, duel: &Tally) {
        self.curve.add(pair, share, (duel.games - duel.repeats()) as f64);
    }

    pub(super) fn player(&self, place: Place) -> Result<PlayerSpec, TuneError> {
        match (place, &self.target.wins) {
            (Place::Notch(notch), _) => self.target.player(&self.dial.settings[notch]),
            (_, wins) => Ok(wins.as_ref().expect("only a target of wins has an outsider").1.clone()),
        }
    }

    fn choose(&self, top: Option<usize>, wins_aim: Option<&Aim>) -> Choice {
        let (last, count) = (self.dial.last(), self.target.count());
        let fall = |above, below| self.curve.likeliest([above, below].map(Place::Notch));
        if self.target.even.is_some() {
            let gap = fall(0, last) / (count - 1) as f64;
            let mut notches = vec![0];
            for level in 1..count - 1 {
                let above = notches[level - 1];
                let step = level as f64 * gap - fall(0, above);
                notches.push(self.nearest(above + 1..=last - (count - 1 - level), Place::Notch(above), -step));
            }
            notches.push(last);
            return Choice { notches, gap: Some(gap.round().clamp(1.0, MAX_GAP)) };
        }
        let gap = self.target.ladder.map(|(_, gap)| gap);
        let span = (count - 1) as f64 * self.target.gap() + self.target.tolerance;
        let high_enough =
            || (0..=self.dial.usual_top).rev().find(|&notch| count == 1 || fall(notch, last) >= span).unwrap_or(0);
        let by_wins = |aim: &Aim| self.nearest(0..=last, Place::Outsider, elo_of(aim.share, self.trials.fair_share()));
        let mut notches = vec![wins_aim.map(by_wins).or(top).unwrap_or_else(high_enough)];
        while let Some(&above) = notches.last().filter(|&&above| above < last && notches.len() < count) {
            notches.push(self.nearest(above + 1..=last, Place::Notch(above), -self.target.gap()));
        }
        Choice { notches, gap }
    }

    /// The notch whose lead over an opponent is most surely near the wanted one.
    fn nearest(&self, notches: std::ops::RangeInclusive<usize>, opponent: Place, wanted: f64) -> usize {
        let misses =
            notches.map(|notch| (notch, (self.curve.likeliest([Place::Notch(notch), opponent]) - wanted).powi(2)));
        let shortlist = misses.sorted_by(|a, b| a.1.total_cmp(&b.1)).take(SHORTLIST);
        let with_doubt = |(notch, miss): (usize, f64)| {
            (notch, miss + WORTH_OF_DOUBT * self.curve.lead([Place::Notch(notch), opponent]).doubt.powi(2))
        };
        shortlist.map(with_doubt).min_by(|a, b| a.1.total_cmp(&b.1)).expect("the range has a notch").0
    }

    fn check_even_gap(&self, Choice { notches, gap }: &Choice) -> Result<(), TuneError> {
        match gap.filter(|&gap| gap > WIDEST_EVEN_GAP && self.target.even.is_some() && self.target.games.is_none()) {
            None => Ok(()),
            Some(gap) => Err(TuneError::Refused(format!(
                "{} levels would be about {gap} Elo apart or more, where the weaker wins too seldom to measure; give a \
                 larger --count, a lower --max-nodes, or a number of --games",
                notches.len()
            ))),
        }
    }
}
