//! Playing each treatment's games, under the arena's referee.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use halma_arena::{GameRecord, Intervention, Restriction, Settings, Termination, Tournament};
use halma_players::PlayerSpec;
use halma_rules::{Game, Seat};
use itertools::Itertools;

use crate::ladder::standing_rungs;
use crate::{Arm, End, ExperimentError, Line, Played, Sample, Treatment, holding};

/// The most games for one treatment, or one line-up, of an experiment.
pub const MAX_GAMES: u64 = 1_000_000;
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
        (intervention.forced, intervention.free_moves) = (Line::parse(&game, &treatment.line)?.0, treatment.gift);
        intervention.restriction = treatment.keeps_rungs.then_some(standing_rungs as Restriction);
        (intervention.moves_first, intervention.stream) = (stage != Stage::BothSeats, stage as u64);
        let mut treated = player.clone().named("treated")?;
        if treatment.hold_turns > 0 {
            treated = treated.with_keys(&holding::keys(1, Some(treatment.hold_turns)))?;
        }
        let mut settings = Settings::new(if stage == Stage::Selection { games.div_ceil(2) } else { *games }, self.seed);
        settings.opening_moves = 0;

        let (mut games, mut interrupted, mut lines, mut habits) = (Vec::new(), 0, HashSet::new(), HashMap::new());
        let players = vec![treated, player.clone().named("untreated")?];
        Tournament::new(game, players, settings)?.play_with(&intervention, |record| {
            games.push(played(record, treatment.gift));
            interrupted += usize::from(record.was_interrupted);
            lines.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&record.moves));
            *habits.entry(Line(record.moves.iter().step_by(2).take(HABIT_MOVES).copied().collect())).or_insert(0) += 1;
            (self.on_game)();
        })?;
        let habits = habits.into_iter().map(|(line, games)| (Reverse(games), line)).sorted().map(|(_, line)| line);
        Ok(Sample { distinct: lines.len(), interrupted, games, habits: habits.collect() })
    }
}

/// A game as the treated side saw it.
fn played(GameRecord { result, loser_moves_left, .. }: &GameRecord, gift: u32) -> Played {
    let seats = if result.players[0] == "treated" { [Seat::O, Seat::X] } else { [Seat::X, Seat::O] };
    let end = match result.termination {
        _ if result.winner == Some(seats[0]) => End::Won,
        Termination::Win => End::Lost,
        Termination::Forfeit => End::Forfeited,
        Termination::Blocked => End::Blocked,
        _ => End::Capped,
    };
    let total = |seat, left| {
        let made = (result.plies + u32::from(seat == Seat::O)) / 2;
        (made + if result.winner == Some(seat) { 0 } else { left }).saturating_sub(gift)
    };
    Played(end, loser_moves_left.map(|left| seats.map(|seat| total(seat, left))))
}
