//! The matches that the atlas's questions share. Each is played when it is first asked for.

use std::cell::RefCell;
use std::collections::HashMap;

use halma_arena::{GameRecord, Settings};
use halma_experiments::ExperimentError;
use halma_rules::Game;

use super::Scope;
use crate::Conditions;
use crate::conditions::{Games, built_in};
use crate::document::Block;

pub(super) const BOARDS: [&str; 2] = ["halma", "star2"];
pub(super) const CROWDS: [&str; 5] = ["star3", "star4", "star5", "star6", "halma4"];
/// Without a trace of noise, the games of a rotation would be copies of each other.
pub(super) const MASTER: &str = "master:nodes=200,noise=2,name=master";
/// Weakest first. The handicapped engines link the levels to `master`, which they hardly ever beat.
pub(super) const FIELD: [&str; 9] = [
    "easy",
    "medium",
    "hard",
    "master:nodes=1,noise=220,name=master-noisier",
    "master:nodes=1,noise=120,name=master-noisy",
    "master:nodes=1,name=master-1",
    "master:nodes=30,noise=80,name=master-30-noisy",
    "master:nodes=30,name=master-30",
    MASTER,
];
/// About 300 MB. A match that does not fit is played again for each question, to the same games.
const MOST_KEPT_GAMES: usize = 250_000;

pub(super) struct Match {
    pub(super) game: Game,
    pub(super) players: Vec<&'static str>,
    /// For each line-up, before scaling.
    games: u64,
}

impl Match {
    /// A round robin of the whole field.
    pub(super) fn field(board: &str) -> Match {
        Match { game: built_in(board, ""), players: FIELD.into(), games: 30 }
    }

    /// A player against copies of itself. `master`'s games are dearer, and so fewer.
    pub(super) fn self_play(board: &str, flags: &str, player: &'static str) -> Match {
        let game = built_in(board, flags);
        let [level, master] = match game.seats().len() {
            2 if game.rules().long => [200, 20],
            2 => [1000, 160],
            _ => [600, 60],
        };
        Match { game, players: vec![player], games: if player == MASTER { master } else { level } }
    }

    /// Its moves, without the random opening.
    pub(super) fn scope(&self) -> Scope {
        let opening_plies = Settings::OPENING_MOVES as usize * self.game.seats().len();
        Scope { opening_plies, ..Scope::new(self.game.clone()) }
    }
}

/// A game and its players, by name.
type LineUp = (String, Vec<&'static str>);

pub(crate) struct Matches<'a> {
    pub(crate) conditions: &'a Conditions,
    pub(crate) scale: f64,
    kept: RefCell<HashMap<LineUp, Vec<GameRecord>>>,
}

impl<'a> Matches<'a> {
    pub(super) fn new(conditions: &'a Conditions, scale: f64) -> Matches<'a> {
        Matches { conditions, scale, kept: RefCell::default() }
    }

    /// Shows `add` each game in order, with the tally to add it to, and returns that.
    pub(super) fn tally<T: Send>(
        &self,
        Match { game, players, games }: &Match,
        mut tally: T,
        add: impl Fn(&mut T, &GameRecord) + Sync,
    ) -> Result<T, ExperimentError> {
        let (key, mut kept) = ((game.to_string(), players.clone()), self.kept.borrow_mut());
        if let Some(records) = kept.get(&key) {
            records.iter().for_each(|record| add(&mut tally, record));
            return Ok(tally);
        }
        let (room, mut records) = (MOST_KEPT_GAMES - kept.values().map(Vec::len).sum::<usize>(), Vec::new());
        let results = self.conditions.watch(game, players, Games::scaled(*games, self.scale), |record| {
            add(&mut tally, record);
            records.extend((records.len() < room).then(|| record.clone()));
        })?;
        kept.extend((records.len() as u64 == results.games()).then_some((key, records)));
        Ok(tally)
    }

    /// The command that plays the same games into a folder.
    pub(super) fn command(&self, Match { game, players, games }: &Match, folder: &str) -> Block {
        self.conditions.command(game, players, Games::scaled(*games, self.scale), folder)
    }
}
