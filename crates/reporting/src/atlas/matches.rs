//! The matches that the atlas's questions share. Each is played when it is first asked for.

use std::cell::RefCell;
use std::collections::HashMap;

use halma_arena::{GameRecord, Settings};
use halma_experiments::ExperimentError;
use halma_rules::Game;

use crate::Conditions;
use halma_analysis::observe::Scope;
use halma_claims::conditions::{Games, built_in};
use halma_document::Block;

pub(super) const BOARDS: [&str; 2] = ["halma", "star2"];
pub(super) const CROWDS: [&str; 5] = ["star3", "star4", "star5", "star6", "halma4"];
/// Without a trace of noise, its games from the real start would all be the same.
pub(super) const MASTER: &str = "master:nodes=200,noise=10,name=master-200";
pub(super) const MASTER_LABEL: &str = "master-200";
/// Weakest first. The handicapped engines link the levels to `master`, which they hardly ever beat.
pub(super) const FIELD: [&str; 9] = [
    "easy",
    "medium",
    "hard",
    "master:nodes=1,noise=220,name=master-1-noisier",
    "master:nodes=1,noise=120,name=master-1-noisy",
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
    opening_moves: u32,
}

impl Match {
    /// A round robin of the whole field.
    pub(super) fn field(board: &str) -> Match {
        Match { game: built_in(board, ""), players: FIELD.into(), games: 30, opening_moves: Settings::OPENING_MOVES }
    }

    /// A player against copies of itself, from the real start. `master`'s games are dearer, and so fewer.
    pub(super) fn self_play(board: &str, flags: &str, player: &'static str) -> Match {
        let game = built_in(board, flags);
        let [level, master] = match game.seats().len() {
            2 if game.rules().long => [200, 20],
            2 => [1000, 160],
            _ => [600, 60],
        };
        Match { game, players: vec![player], games: if player == MASTER { master } else { level }, opening_moves: 0 }
    }

    /// Its moves, without the random opening.
    pub(super) fn scope(&self) -> Scope {
        let mut scope = Scope::new(self.game.clone());
        scope.opening_plies = self.opening_moves as usize * self.game.seats().len();
        scope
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
        Match { game, players, games, opening_moves }: &Match,
        mut tally: T,
        add: impl Fn(&mut T, &GameRecord) + Sync,
    ) -> Result<T, ExperimentError> {
        let (key, mut kept) = ((game.to_string(), players.clone()), self.kept.borrow_mut());
        if let Some(records) = kept.get(&key) {
            records.iter().for_each(|record| add(&mut tally, record));
            return Ok(tally);
        }
        let (room, mut records) = (MOST_KEPT_GAMES - kept.values().map(Vec::len).sum::<usize>(), Vec::new());
        let results = self.conditions.opening_with(*opening_moves).watch(
            game,
            players,
            Games::scaled(*games, self.scale),
            |record| {
                add(&mut tally, record);
                records.extend((records.len() < room).then(|| record.clone()));
            },
        )?;
        kept.extend((records.len() as u64 == results.games()).then_some((key, records)));
        Ok(tally)
    }

    /// The command that plays the same games into a folder.
    pub(super) fn command(&self, Match { game, players, games, opening_moves }: &Match, folder: &str) -> Block {
        self.conditions.opening_with(*opening_moves).command(game, players, Games::scaled(*games, self.scale), folder)
    }
}
