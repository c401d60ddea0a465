//! Playing a treatment's games.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use halma_arena::Settings;
use halma_players::{Dice, Player, PlayerSpec};
use halma_rules::{Cells, Game, Move, Outcome, Position, Seat};
use itertools::Itertools;
use rayon::prelude::*;

use super::arm::{Arm, End, Played, Sample, Treatment};
use super::ladder::standing_rungs;
use super::line::{Line, alone};
use super::opening_lines::DEPTH;
use crate::lab::LabError;

/// A set of seeds, and who is treated. Each stage has seeds of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// The two seats take turns to be treated.
    BothSeats,
    /// The first mover is treated, here and below.
    FirstMove,
    /// Half as many games, since they only draw up a short list.
    Selection,
    Confirmation,
}

/// The conditions that all of a study's treatments share.
pub(super) struct Bench<'a> {
    pub(super) game: &'a Game,
    pub(super) players: &'a [PlayerSpec],
    /// For each player.
    pub(super) games: Vec<u64>,
    pub(super) seed: u64,
    pub(super) on_game: &'a (dyn Fn() + Sync),
}

struct Trial<'a> {
    game: Game,
    treatment: &'a Treatment,
    line: Line,
    stage: Stage,
    seed: u64,
}

/// What is kept of a game until its sample is complete.
struct Record {
    played: Played,
    fingerprint: u64,
    interrupted: bool,
    /// The first moves of `o`.
    opening: Line,
}

impl Bench<'_> {
    pub(super) fn play(&self, stage: Stage, all: impl IntoIterator<Item = Treatment>) -> Result<Vec<Arm>, LabError> {
        let arm = |treatment: Treatment| {
            let game = match &treatment.rules {
                Some(flags) => flags.parse().and_then(|rules| Game::new(self.game.name(), rules)),
                None => Ok(self.game.clone()),
            };
            let game = game.map_err(|error| LabError(error.to_string()))?;
            let line = Line::parse(&game, &treatment.line).map_err(LabError)?;
            let trial = Trial { game, treatment: &treatment, line, stage, seed: self.seed };
            let sample = |(player, &games): (_, &u64)| {
                self.sample(&trial, player, if stage == Stage::Selection { games.div_ceil(2) } else { games })
            };
            let samples = self.players.iter().zip(&self.games).map(sample).collect::<Result<_, _>>()?;
            Ok(Arm { treatment, samples })
        };
        all.into_iter().map(arm).collect()
    }

    fn sample(&self, trial: &Trial<'_>, player: &PlayerSpec, games: u64) -> Result<Sample, LabError> {
        let treated = match trial.treatment.hold_turns {
            0 => player.clone(),
            turns => player.clone().with("hold", "1")?.with("hold_turns", &turns.to_string())?,
        };
        // Building a player can cost more than a game, so each thread does it once.
        let share = games.div_ceil(rayon::current_num_threads() as u64);
        let play_share = |part: u64| -> Result<Vec<Record>, LabError> {
            let mut sides = [treated.build(&trial.game)?, player.build(&trial.game)?];
            let numbers = part * share..games.min((part + 1) * share);
            Ok(numbers.map(|number| trial.play(&mut sides, number)).inspect(|_| (self.on_game)()).collect())
        };
        let shares = (0..games.div_ceil(share)).into_par_iter().map(play_share).collect::<Result<Vec<_>, _>>()?;
        let records = shares.iter().flatten();
        let habits = records.clone().map(|record| &record.opening).counts();
        let habits = habits.into_iter().sorted_by_key(|&(line, games)| (Reverse(games), line));
        Ok(Sample {
            distinct: records.clone().map(|record| record.fingerprint).unique().count(),
            interrupted: records.clone().filter(|record| record.interrupted).count(),
            games: records.map(|record| record.played).collect(),
            habits: habits.map(|(line, _)| line.clone()).collect(),
        })
    }
}

impl Trial<'_> {
    /// `sides` are the treated player and its opponent.
    fn play(&self, sides: &mut [Box<dyn Player>; 2], number: u64) -> Record {
        let Trial { game, treatment, .. } = self;
        let treated = if self.stage == Stage::BothSeats && number % 2 == 1 { Seat::X } else { Seat::O };
        let mut dice = [0, 1].map(|side| Dice::new(&[self.seed, self.stage as u64, number, side]));
        let mut forced = self.line.for_seat(game, treated).into_iter();
        let mut rungs = if treatment.keeps_rungs { super::ladder::rungs(game, treated) } else { Cells::EMPTY };
        let (mut position, mut moves, mut interrupted) = (game.start(), Vec::new(), false);
        sides.iter_mut().for_each(|player| player.new_game());
        while game.outcome(&position).is_none() && position.plies() < 2 * Settings::MOVE_CAP {
            let side = usize::from(position.mover() != treated);
            let due = if side == 0 && !interrupted { forced.next() } else { None };
            interrupted |= due.is_some_and(|chosen| !game.is_legal(&position, chosen));
            let chosen = if side == 1 && position.plies() < 2 * treatment.gift {
                Move::PASS
            } else if let Some(chosen) = due.filter(|_| !interrupted) {
                chosen
            } else {
                if side == 0 && !rungs.is_empty() {
                    rungs = standing_rungs(game, &position, rungs);
                    sides[0].pin(rungs);
                }
                sides[side].choose(&position, &mut dice[side])
            };
            game.play(&mut position, chosen);
            moves.push(chosen);
        }
        let played = match game.outcome(&position) {
            Some(Outcome::Won(winner)) => {
                let made = |seat| (position.plies() + u32::from(seat == Seat::O)) / 2;
                let rest = self.moves_to_finish(&position, winner, &mut *sides[1], &mut dice[1]);
                let total =
                    |seat, rest| (made(seat) + if seat == winner { 0 } else { rest }).saturating_sub(treatment.gift);
                let totals = rest.map(|rest| [treated, game.seat_after(treated)].map(|seat| total(seat, rest)));
                Played(if winner == treated { End::Won } else { End::Lost }, totals)
            }
            Some(Outcome::Stranded(seat)) => Played(if seat == treated { End::Forfeited } else { End::Won }, None),
            None if game.seats().any(|seat| game.is_blocked(&position, seat)) => Played(End::Blocked, None),
            None => Played(End::Capped, None),
        };
        let opening = Line(moves.iter().step_by(2).take(DEPTH).copied().collect());
        Record {
            played,
            fingerprint: BuildHasherDefault::<DefaultHasher>::new().hash_one(&moves),
            interrupted,
            opening,
        }
    }

    /// The moves that the loser still needs, when it plays on by itself.
    fn moves_to_finish(&self, end: &Position, winner: Seat, player: &mut dyn Player, dice: &mut Dice) -> Option<u32> {
        let (game, loser) = (&self.game, self.game.seat_after(winner));
        // With one piece, the winner has no longer won, and players still find the two armies that they expect.
        let token = (end.army(winner) & game.goal(winner)).iter().take(1).map(|cell| (cell, winner));
        let mut position = game.set_up(end.army(loser).iter().map(|cell| (cell, loser)).chain(token), loser).ok()?;
        player.new_game();
        for moves in 0..Settings::MOVE_CAP {
            if let Some(outcome) = game.outcome(&position) {
                return (outcome == Outcome::Won(loser)).then_some(moves);
            }
            position = alone(game, &position, player.choose(&position, dice));
        }
        None
    }
}
