//! Interventions: force a move, hold a piece back, set up a ladder or spoil, and play on with paired seeds.
//!
//! A player meets a copy of itself, and one side gets the treatment. [`Study::play`] makes the data that a study file
//! holds, and every figure and sentence is computed from that alone.

mod arm;
mod first_moves;
mod ladder;
mod line;
mod opening_lines;
mod panels;
mod report;
mod spoiling;
mod stored;
mod straggler;
mod table;
mod trial;
mod view;
mod wording;

use arm::{Arm, Measure};
use halma_players::{Kind, PlayerSpec};
use halma_rules::Game;
use halma_stats::Mean;
use itertools::Itertools;
pub use report::sections;
use serde::{Deserialize, Serialize};
use stored::{Stored, Version};
use trial::Bench;
pub use view::View;

use crate::lab::{LabError, MAX_GAMES};

/// As many as a chart has colours.
const MAX_PLAYERS: usize = 6;
/// The `noise` of a `master` that has none, and so would play one game over and over.
const NOISE: &str = "20";

/// What a study asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// Which first moves are best, and which lines of three moves?
    FirstMoves,
    /// What does it cost to leave a piece at home for a while?
    Straggler,
    /// What is a ladder worth, and how much does it help the opponent?
    Ladder,
    /// What does a piece that never leaves home do under each rule option?
    Spoiling,
}

impl Question {
    /// Every question.
    pub const ALL: [Question; 4] = [Question::FirstMoves, Question::Straggler, Question::Ladder, Question::Spoiling];

    /// Its name in commands and files.
    pub fn name(self) -> &'static str {
        ["first-moves", "straggler", "ladder", "spoiling"][self as usize]
    }
}

/// The result of every game of a study. Serialised as JSON, it is a study file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Study {
    game: Game,
    stored: Stored,
}

impl Study {
    /// Plays each player's number of games for each treatment, on all threads, and calls `on_game` after each game.
    pub fn play(
        question: Question,
        game: &Game,
        players: &[(PlayerSpec, u64)],
        seed: u64,
        on_game: impl Fn() + Sync,
    ) -> Result<Study, LabError> {
        let games = players.iter().map(|&(_, games)| games).collect_vec();
        if games.iter().any(|games| !(1..=MAX_GAMES).contains(games)) {
            return Err(LabError(format!("a treatment takes 1 to {MAX_GAMES} games")));
        }
        let vary = |(player, _): &(PlayerSpec, u64)| match player.kind() {
            Kind::Master(master) if master.noise == 0 => player.clone().with("noise", NOISE),
            _ => Ok(player.clone()),
        };
        let players: Vec<PlayerSpec> = players.iter().map(vary).try_collect()?;
        check(game, &players).map_err(LabError)?;
        let bench = Bench { game, players: &players, games, seed, on_game: &on_game };
        let (mut selection, mut confirmation) = (Vec::new(), Vec::new());
        let arms = match question {
            Question::FirstMoves => {
                let arms = first_moves::play(&bench)?;
                (selection, confirmation) = opening_lines::play(&bench, &arms)?;
                arms
            }
            Question::Straggler => straggler::play(&bench)?,
            Question::Ladder => ladder::play(&bench)?,
            Question::Spoiling => spoiling::play(&bench)?,
        };
        let stored = Stored {
            format_version: Version::CURRENT,
            question,
            game: game.name().into(),
            rules: game.rules().to_string(),
            seed,
            players,
            arms,
            selection,
            confirmation,
        };
        Ok(Study { game: game.clone(), stored })
    }

    fn labels(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.stored.players.iter().map(|player| player.label())
    }

    /// What an arm changes for a player, against the control.
    fn effect(&self, arm: &Arm, player: usize, measure: Measure) -> Mean {
        arm.samples[player].beyond(&self.stored.arms[0].samples[player], measure)
    }
}

fn check(game: &Game, players: &[PlayerSpec]) -> Result<(), String> {
    if game.seats().len() != 2 || game.seats().any(|seat| game.home(seat).len() < 2) {
        return Err(format!("a study needs two seats with at least two pieces each, which {game} does not have"));
    }
    if !(1..=MAX_PLAYERS).contains(&players.len()) {
        return Err(format!("a study takes 1 to {MAX_PLAYERS} players"));
    }
    if let Some(label) = players.iter().map(PlayerSpec::label).duplicates().next() {
        return Err(format!("two players are named {label:?}"));
    }
    match players.iter().find(|player| !matches!(player.kind(), Kind::Level(_) | Kind::Master(_))) {
        Some(other) => Err(format!("a study takes levels and master, and {:?} is neither", other.label())),
        None => Ok(()),
    }
}
