//! `clear-home-early`: what waiting at home costs, and whether the waiting pieces are in the way.

use halma_arena::{Settings, Tally};
use halma_document::Block;
use halma_document::phrase::{count, signed};
use halma_experiments::{ExperimentError, holding};
use halma_players::{Rng, Roster};
use halma_rules::{Cells, Seat};
use halma_stats::{Estimate, Mean};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Deserialize;

use crate::conditions::{Conditions, Games, built_in, unsuitable, within};
use crate::evidence::{measured, roughly};
use crate::players::{known, variant};
use crate::strategy::{duel, scores};
use crate::verdict::Threshold;
use crate::{Basis, Check, Checked, Verdict};

/// The most waits that `also-try` may list.
const MAX_WAITS: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct ClearHome {
    waiting_hurts: bool,
    level: String,
    pieces: usize,
    too_long: u32,
    also_try: Vec<u32>,
    share: Threshold,
    games: Games,
}

impl ClearHome {
    fn waiting(&self, turns: u32) -> String {
        variant(&self.level, &holding::keys(self.pieces, Some(turns)))
    }

    /// How many more diagonals the other pieces advance during the wait if the waiting ones are taken off the board.
    fn obstruction(&self, conditions: &Conditions) -> Result<(Option<Estimate>, u64), ExperimentError> {
        let game = &built_in("halma", "");
        let start = game.start();
        let waiting: Cells =
            game.home(Seat::O).iter().sorted_by_key(|&cell| game.row(Seat::O, cell)).take(self.pieces).collect();
        let others = (start.occupied() - waiting).iter().filter_map(|cell| Some((cell, start.piece_at(cell)?)));
        let cleared = game.set_up(others, Seat::O).map_err(unsuitable)?;
        let [held, free] = [&self.waiting(self.too_long), &self.level].map(|player| conditions.roster.resolve(player));
        let (held, free) = (held?, free?);
        let advance = |mut position, own: &halma_players::PlayerSpec, number: u64| {
            let (mut players, mut rng) = ([own.build(game)?, free.build(game)?], Rng::new(&[conditions.seed, number]));
            let rows = |position: &halma_rules::Position| {
                position.army(Seat::O).iter().map(|cell| game.row(Seat::O, cell)).sum::<i32>()
            };
            let before = rows(&position);
            while position.plies() < 2 * self.too_long && !game.is_over(&position) {
                let chosen = players[position.mover().index()].choose(&position, &mut rng);
                game.play(&mut position, chosen);
            }
            Ok::<_, ExperimentError>(f64::from(rows(&position) - before))
        };
        let pairs = conditions.settings(self.games).games;
        let difference = |number| Ok(advance(cleared, &free, number)? - advance(start, &held, number)?);
        let differences = (0..pairs).into_par_iter().map(difference).collect::<Result<Vec<f64>, ExperimentError>>()?;
        Ok((differences.into_iter().collect::<Mean>().estimate(), pairs))
    }
}

impl Check for ClearHome {
    fn statement(&self) -> String {
        let get = if self.waiting_hurts { "get" } else { "do not get" };
        format!("Pieces left at home too long {get} in their own side's way.")
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Games(vec![&self.level])
    }

    fn validate(&self, roster: &Roster) -> Result<(), String> {
        within("pieces", self.pieces, 1..=built_in("halma", "").home(Seat::O).len())?;
        within("the length of also-try", self.also_try.len(), 0..=MAX_WAITS)?;
        let mut waits = self.also_try.iter().chain([&self.too_long]);
        waits.try_for_each(|&turns| within("a wait", turns, 0..=Settings::MOVE_CAP))?;
        known(roster, &self.waiting(self.too_long))
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError> {
        let (mut matches, mut main) = (Vec::new(), Tally::default());
        for &turns in self.also_try.iter().chain([&self.too_long]).sorted().dedup() {
            let tally = duel(conditions, [&self.waiting(turns), &self.level], self.games)?;
            matches.push((count(turns, "turn"), tally));
            if turns == self.too_long {
                main = tally;
            }
        }
        let (pieces, wait, level) = (count(self.pieces, "piece"), count(self.too_long, "turn"), &self.level);
        let (obstruction, pairs) = self.obstruction(conditions)?;
        let is_in_the_way = obstruction.is_some_and(|gain| gain.low > 0.0);
        let mut evidence = vec![Block::paragraph(format!(
            "`{level}` plays a copy of itself that keeps its innermost {pieces} at home for a number of turns, which \
             measures what the wait costs. To see whether they are in the way, the wait is also played with them taken \
             off the board."
        ))];
        let heading = format!("Holding back {pieces} for {wait} wins {} of the games", roughly(main.score()));
        evidence.extend(scores("clear-home", &heading, "Wait", &matches));
        let verdict = match self.share.is_exceeded_by(main.score()).as_stated(false) {
            Verdict::Confirmed if !is_in_the_way && self.waiting_hurts => Verdict::Corrected,
            Verdict::Confirmed if !is_in_the_way => Verdict::Confirmed,
            hurts => hurts.as_stated(self.waiting_hurts),
        };
        let cause = if is_in_the_way {
            "They also hold up its other pieces"
        } else {
            "They are not in its way; they are simply left behind"
        };
        Ok(Checked {
            verdict,
            found: format!(
                "A side that holds back {pieces} for {wait} scores {}. With them off the board, the extra diagonals that \
                 its other pieces advance in that time are {}, in {pairs} pairs of games.",
                measured(main.score(), main.games),
                signed(obstruction, 1)
            ),
            rule: Some(format!(
                "Waiting hurts if the 95% interval of the score after {wait} lies wholly below {}. The pieces are in \
                 the way if that of the extra diagonals lies wholly above 0. The claim that they get in the way is \
                 confirmed by both, corrected by the first alone, and refuted by a score wholly above.",
                self.share
            )),
            truth: format!(
                "A side that leaves {pieces} at home for {wait} wins {} of its games against an equal opponent. {cause}.",
                roughly(main.score())
            ),
            evidence,
        })
    }
}
