//! Playing each treatment's games, under the arena's referee.

use std::cmp::Reverse;
use std::collections::HashMap;

use halma_arena::{Duplicates, GameRecord, Intervention, Settings, Termination, Tournament};
use halma_players::{Habit, PlayerSpec, Restriction, Turns};
use halma_rules::{Game, Seat};
use itertools::Itertools;

use crate::ladder::rungs;
use crate::{Arm, End, ExperimentError, Line, Played, Sample, Treatment};

/// The most games for one treatment, or one line-up, of an experiment.
pub const MAX_GAMES: u64 = 1_000_000;
/// The labels of the two sides.
pub(crate) const TREATED: &str = "treated";
pub(crate) const UNTREATED: &str = "untreated";
/// The moves of a line in [`Sample::habits`].
const HABIT_MOVES: usize = 3;

/// A set of seeds, and who is treated. Each stage has seeds of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The two seats take turns to be treated.
    BothSeats,
    /// The first mover is treated, here and below.
    FirstMove,
    /// Half as many games, since they only draw up a short list.
    Selection,
    /// Fresh games for that list.
    Confirmation,
}

/// Each player against a copy of itself, from the real start, with one side treated.
#[non_exhaustive]
pub struct Experiment<'a> {
    /// The board and rules, for two seats.
    pub game: &'a Game,
    /// The players, each with its number of games for a treatment.
    pub players: &'a [(PlayerSpec, u64)],
    seed: u64,
    on_game: &'a (dyn Fn() + Sync),
}

impl<'a> Experiment<'a> {
    /// `on_game` is called after each game.
    pub fn new(
        game: &'a Game,
        players: &'a [(PlayerSpec, u64)],
        seed: u64,
        on_game: &'a (dyn Fn() + Sync),
    ) -> Experiment<'a> {
        Experiment { game, players, seed, on_game }
    }

    /// Plays every treatment on the same seeds, on all threads.
    pub fn play(&self, stage: Stage, all: impl IntoIterator<Item = Treatment>) -> Result<Vec<Arm>, ExperimentError> {
        let arm = |treatment: Treatment| {
            let samples = self.players.iter().map(|player| self.sample(stage, &treatment, player)).try_collect()?;
            Ok(Arm { treatment, samples })
        };
        all.into_iter().map(arm).collect()
    }

    fn sample(
        &self,
        stage: Stage,
        treatment: &Treatment,
        (player, games): &(PlayerSpec, u64),
    ) -> Result<Sample, ExperimentError> {
        let varied = treatment.rules.as_ref().map(|flags| Game::with_flags(self.game.name(), flags));
        let game = varied.transpose()?.unwrap_or_else(|| self.game.clone());
        let mut intervention = Intervention::default();
        (intervention.forced, intervention.gift) = (Line::parse(&game, &treatment.line)?.0, treatment.gift);
        (intervention.seat, intervention.stream) = ((stage != Stage::BothSeats).then_some(Seat::O), stage as u64);
        let kept = treatment.keeps_rungs.then(|| Restriction::new(Habit::Rungs(rungs(&game, Seat::O)), Turns::ALL));
        let held = Restriction::new(Habit::Hold(1), Turns(1, treatment.hold_turns));
        intervention.restrictions = kept.into_iter().chain((treatment.hold_turns > 0).then_some(held)).collect();
        let wanted = if stage == Stage::Selection { games.div_ceil(2) } else { *games };
        let mut settings = Settings::new(wanted, self.seed);
        settings.move_cap = Settings::move_cap_of(&game);
        (settings.opening_moves, settings.gauntlet, settings.intervention) = (0, true, Some(intervention));

        let (mut games, mut interrupted, mut duplicates, mut habits) =
            (Vec::new(), 0, Duplicates::default(), HashMap::new());
        let (players, mut repeats) =
            (vec![player.clone().named(TREATED)?, player.clone().named(UNTREATED)?], Vec::new());
        Tournament::new(game, players, settings)?.play(|record| {
            // The tournament rounds up to whole rotations.
            if record.result.number < wanted {
                repeats.extend(duplicates.repeats(record).then_some(games.len()));
                games.push(played(record));
                interrupted += usize::from(record.trial.as_ref().is_some_and(|trial| trial.was_interrupted));
                let habit = Line(record.moves.iter().step_by(2).take(HABIT_MOVES).copied().collect());
                *habits.entry(habit).or_insert(0) += 1;
                (self.on_game)();
            }
        })?;
        let habits = habits.into_iter().map(|(line, games)| (Reverse(games), line)).sorted().map(|(_, line)| line);
        Ok(Sample { distinct: games.len() - repeats.len(), repeats, interrupted, games, habits: habits.collect() })
    }
}

/// A game as the treated side saw it.
fn played(GameRecord { result, trial, .. }: &GameRecord) -> Played {
    let seats = if result.players[0] == TREATED { [Seat::O, Seat::X] } else { [Seat::X, Seat::O] };
    let end = match result.termination {
        _ if result.winner == Some(seats[0]) => End::Won,
        Termination::Win => End::Lost,
        Termination::Forfeit => End::Forfeited,
        Termination::Blocked => End::Blocked,
        _ => End::Capped,
    };
    let needed = trial.as_ref().map(|trial| &trial.moves_needed).filter(|needed| !needed.is_empty());
    Played(end, needed.map(|needed| seats.map(|seat| needed[seat.index()])))
}
