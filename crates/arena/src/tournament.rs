//! A set of numbered games, and playing them on all threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use halma_players::PlayerSpec;
use halma_rules::{Game, Position};

use crate::schedule::Schedule;
use crate::workers::play_games;
use crate::{ArenaError, GameRecord, Settings};

const MAX_PLAYERS: usize = 200;
const MAX_LINEUPS: usize = 100_000;
const MAX_GAMES: u64 = 10_000_000;
const MAX_MOVE_CAP: u32 = 10_000;

/// Rules, players and settings that have been checked to go together.
pub struct Tournament {
    game: Game,
    players: Vec<PlayerSpec>,
    settings: Settings,
    total_games: u64,
    pub(crate) schedule: Schedule,
    pub(crate) starts: Vec<Position>,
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
        let schedule = Schedule::round_robin(players.len(), seats, MAX_LINEUPS)
            .ok_or_else(|| refuse(format!("these players make more than {MAX_LINEUPS} line-ups")))?;
        let total_games = settings.games.div_ceil(seats as u64).saturating_mul(schedule.games_in_a_round());
        if !(1..=MAX_GAMES).contains(&total_games) {
            return Err(refuse(format!("a tournament has 1 to {MAX_GAMES} games in all, not {total_games}")));
        }
        let starts = settings.starts.iter().map(|text| game.parse_position(text).map_err(|e| refuse(e.to_string())));
        let mut starts = starts.collect::<Result<Vec<_>, _>>()?;
        if starts.is_empty() {
            starts.push(game.start());
        }
        Ok(Tournament { game, players: labelled_apart(players)?, settings, total_games, schedule, starts })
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

    /// The number of games of all line-ups together.
    pub fn total_games(&self) -> u64 {
        self.total_games
    }

    /// The first game with this number or a higher one.
    pub(crate) fn game_from(&self, number: u64) -> Option<u64> {
        (number < self.total_games).then_some(number)
    }

    /// Plays every game on all threads, and hands over the records in the order of their numbers.
    pub fn play(&self, on_game: impl FnMut(&GameRecord) + Send) -> Result<(), ArenaError> {
        let in_order = Mutex::new((0, BTreeMap::new(), on_game));
        play_games(self, 0..self.total_games, |records| {
            let (next, early, on_game) = &mut *in_order.lock().expect("no worker panics");
            early.extend(records.into_iter().map(|record| (record.result.number, record)));
            while let Some(record) = early.remove(next) {
                on_game(&record);
                *next += 1;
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
        labelled.push(player.named(&label).map_err(|error| ArenaError::Refused(error.to_string()))?);
    }
    Ok(labelled)
}
