//! A set of numbered games, and playing them on all threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use halma_players::PlayerSpec;
use halma_rules::Game;

use crate::referee::Referee;
use crate::schedule::{Schedule, Seating};
use crate::workers::play_games;
use crate::{ArenaError, CrossTable, GameRecord, Opening, Settings, Shard, TimeUsed, engine};

const MAX_PLAYERS: usize = 200;
const MAX_LINEUPS: usize = 100_000;
const MAX_GAMES: u64 = 10_000_000;
const MAX_MOVE_CAP: u32 = 10_000;

/// Rules, players and settings that have been checked to go together.
#[derive(Clone)]
pub struct Tournament {
    game: Game,
    players: Vec<PlayerSpec>,
    settings: Settings,
    total_games: u64,
    pub(crate) schedule: Schedule,
    pub(crate) openings: Vec<Opening>,
    pub(crate) shard: Option<Shard>,
    /// Whether a release before 0.3 stored it, which scored repeated and blocked games otherwise.
    pub(crate) has_earlier_scoring: bool,
    /// By player.
    pub(crate) spent: Arc<Mutex<Vec<TimeUsed>>>,
}

impl Tournament {
    /// Sets up a tournament. A player whose label is taken gets `#2`, `#3` and so on after it.
    pub fn new(game: Game, players: Vec<PlayerSpec>, settings: Settings) -> Result<Tournament, ArenaError> {
        let refuse = ArenaError::Refused;
        if !(1..=MAX_PLAYERS).contains(&players.len()) {
            return Err(refuse(format!("a tournament takes 1 to {MAX_PLAYERS} players")));
        }
        if !(1..=MAX_MOVE_CAP).contains(&settings.move_cap) || settings.opening_moves > MAX_MOVE_CAP {
            return Err(refuse(format!("the move cap must be 1 to {MAX_MOVE_CAP}, and the opening no longer")));
        }
        let seats = game.seats().len();
        if settings.sprt.is_some() && (players.len(), seats) != (2, 2) {
            return Err(refuse("a sequential test needs two players in a game of two seats".into()));
        }
        if settings.gauntlet && players.len() < 2 {
            return Err(refuse("a gauntlet needs a second player".into()));
        }
        if let Some(plan) = &settings.intervention {
            if !settings.gauntlet || players.len() != 2 || plan.seat.is_some_and(|seat| seat.index() >= seats) {
                return Err(refuse("an intervention needs a gauntlet of two players, and a seat of the game".into()));
            }
            if plan.gift > MAX_MOVE_CAP {
                return Err(refuse(format!("a gift has at most {MAX_MOVE_CAP} moves")));
            }
        }
        let schedule = Schedule::new(players.len(), game.sides(), settings.gauntlet, MAX_LINEUPS)
            .map(|schedule| schedule.with_seats_a_side(seats / game.sides()))
            .ok_or_else(|| refuse(format!("these players make more than {MAX_LINEUPS} line-ups")))?;
        let total_games = settings.games.div_ceil(seats as u64).saturating_mul(schedule.games_in_a_round());
        if !(1..=MAX_GAMES).contains(&total_games) {
            return Err(refuse(format!("a tournament has 1 to {MAX_GAMES} games in all, not {total_games}")));
        }
        let openings =
            settings.openings.iter().map(|text| Opening::read(&game, text).map_err(|cause| refuse(cause.to_string())));
        let mut openings = openings.collect::<Result<Vec<_>, _>>()?;
        if openings.iter().any(|opening| opening.moves.len() >= opening.plies_to_cap(&game, settings.move_cap) as usize)
        {
            return Err(refuse("an opening must be shorter than the move cap".into()));
        }
        if openings.is_empty() {
            openings.push(Opening { start: game.start(), moves: Vec::new(), earlier_plies: 0 });
        }
        let spent = Arc::new(Mutex::new(vec![Default::default(); players.len()]));
        let players = labelled_apart(players)?;
        let tournament = Tournament {
            game,
            players,
            settings,
            total_games,
            schedule,
            openings,
            shard: None,
            has_earlier_scoring: false,
            spent,
        };
        tournament.entrants().try_for_each(|player| engine::check_settings(&tournament, player))?;
        Ok(tournament)
    }

    /// The part of the tournament that one of several machines plays. It has whole rotations, and may have none.
    pub fn shard(&self, shard: Shard) -> Result<Tournament, ArenaError> {
        if self.settings.sprt.is_some() {
            return Err(ArenaError::Refused("a sequential test needs its games in order, so it has no shards".into()));
        }
        Ok(Tournament { shard: Some(shard), ..self.clone() })
    }

    /// The same with another number of games. Those that both have are the same games.
    pub fn with_games(&self, games: u64) -> Result<Tournament, ArenaError> {
        let settings = Settings { games, ..self.settings.clone() };
        let resized = Tournament::new(self.game.clone(), self.players.clone(), settings)?;
        Ok(Tournament { shard: self.shard, spent: self.spent.clone(), ..resized })
    }

    /// The same with the players' settings as an earlier release stored them, so that its work can go on.
    pub fn as_stored(&self, stored: &[PlayerSpec]) -> Tournament {
        let mut same = self.clone();
        same.players.iter_mut().zip(stored).for_each(|(player, stored)| player.adopt_defaults_of(stored));
        same
    }

    /// Starts and stops each player once. Call it before making a run folder, which would keep a wrong command or file.
    pub fn try_engines(&self) -> Result<(), ArenaError> {
        self.entrants().try_for_each(|player| match engine::of(self, player) {
            Some(mut engine) => engine.try_start().map_err(|cause| engine::no_start(player, &cause)),
            None => player.build(&self.game).map(drop).map_err(|error| ArenaError::Refused(error.to_string())),
        })
    }

    /// The time that each player has taken in the games that this process played.
    pub fn time_used(&self) -> Vec<TimeUsed> {
        self.spent.lock().expect("no worker panics").clone()
    }

    /// The rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The players, in the order given.
    pub fn players(&self) -> &[PlayerSpec] {
        &self.players
    }

    /// The players' labels, which all differ.
    pub fn labels(&self) -> Vec<String> {
        self.players.iter().map(|player| player.label().to_owned()).collect()
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The number of games of all line-ups and all shards together.
    pub fn total_games(&self) -> u64 {
        self.total_games
    }

    /// The numbers of the games in order. A shard has only its own.
    pub fn numbers(&self) -> impl Iterator<Item = u64> + Send {
        std::iter::successors(self.game_from(0), |number| self.game_from(number + 1))
    }

    /// The first game with this number or a higher one.
    pub(crate) fn game_from(&self, number: u64) -> Option<u64> {
        (number..self.total_games).find(|&number| self.has_game(number))
    }

    pub(crate) fn has_game(&self, number: u64) -> bool {
        number < self.total_games && self.shard.is_none_or(|shard| self.shard_of(number, shard.count) == shard.index)
    }

    /// Each line-up's rotations are dealt out in turn, so that no shard is left with all of the slow players.
    pub(crate) fn shard_of(&self, number: u64, shards: usize) -> usize {
        self.schedule.rank_by_lineup(number, self.total_games) as usize % shards
    }

    /// The players, and the substitute of an intervention.
    pub(crate) fn entrants(&self) -> impl Iterator<Item = &PlayerSpec> {
        let substitute = self.settings.intervention.iter().flat_map(|plan| &plan.substitute);
        self.players.iter().chain(substitute.map(|(player, _)| player))
    }

    pub(crate) fn seating(&self, number: u64) -> Seating {
        let mut seating = self.schedule.seating(number);
        if let Some(treated) = self.settings.intervention.as_ref().and_then(|plan| plan.seat) {
            seating.players = self.game.seats().map(|seat| usize::from(!self.game.are_allied(seat, treated))).collect();
        }
        seating
    }

    pub(crate) fn round_of(&self, number: u64) -> u64 {
        number / self.schedule.games_in_a_round()
    }

    /// If nobody does, each game gets random moves of its own.
    pub(crate) fn swaps_seats(&self) -> bool {
        self.players.len() > 1 && self.settings.intervention.as_ref().is_none_or(|plan| plan.seat.is_none())
    }

    /// Whether the games of a rotation belong together.
    pub(crate) fn is_paired(&self) -> bool {
        self.swaps_seats() || self.openings.len() > 1
    }

    pub(crate) fn opening(&self, round: u64) -> &Opening {
        &self.openings[round as usize % self.openings.len()]
    }

    /// Plays every game on all threads, and hands over the records in the order of their numbers.
    pub fn play(&self, mut on_game: impl FnMut(&GameRecord) + Send) -> Result<(), ArenaError> {
        self.play_in_order(&mut on_game)
    }

    /// Like [`Tournament::play`], and returns the tally of the games.
    pub fn cross_table(&self, mut on_game: impl FnMut(&GameRecord) + Send) -> Result<CrossTable, ArenaError> {
        let mut table = CrossTable::new(self.labels());
        self.play(|record| {
            table.add(&record.result);
            on_game(record);
        })?;
        Ok(table)
    }

    /// Plays one game, on this thread.
    pub fn play_game(&self, number: u64) -> Result<GameRecord, ArenaError> {
        Referee::new(self).play(number)
    }

    /// It is not generic, so that the thread pool's code is compiled once and not for each caller.
    fn play_in_order(&self, on_game: &mut (dyn FnMut(&GameRecord) + Send)) -> Result<(), ArenaError> {
        let in_order = Mutex::new((self.game_from(0), BTreeMap::new(), on_game));
        play_games(self, self.numbers(), |records| {
            let (next, early, on_game) = &mut *in_order.lock().expect("no worker panics");
            early.extend(records.into_iter().map(|record| (record.result.number, record)));
            while let Some(record) = next.and_then(|next| early.remove(&next)) {
                on_game(&record);
                *next = self.game_from(record.result.number + 1);
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

fn labelled_apart(players: Vec<PlayerSpec>) -> Result<Vec<PlayerSpec>, ArenaError> {
    let mut labelled: Vec<PlayerSpec> = Vec::new();
    for player in players {
        let (mut label, mut copy) = (player.label().to_owned(), 1);
        while labelled.iter().any(|other| other.label() == label) {
            copy += 1;
            label = format!("{}#{copy}", player.label());
        }
        labelled
            .push(player.of_this_generation().named(&label).map_err(|error| ArenaError::Refused(error.to_string()))?);
    }
    Ok(labelled)
}
