//! Interventions: force a move, hold a piece back, set up a ladder or spoil, and play on with paired seeds.
//!
//! A player meets a copy of itself, and one side gets the treatment. [`Study::play`] makes the data that a study file
//! holds, and every figure and sentence is computed from that alone.

mod arm;
mod first_moves;
mod ladder;
mod line;
mod lines;
mod report;
mod spoiling;
mod straggler;
mod trial;
mod view;

use arm::Arm;
use halma_players::{Kind, PlayerSpec};
use halma_rules::Game;
use itertools::Itertools;
use line::Line;
pub use report::sections;
use serde::{Deserialize, Serialize};
use trial::Bench;
pub use view::View;

use crate::claims::{LabError, MAX_GAMES};

const FORMAT_VERSION: u32 = 1;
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

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stored {
    format_version: Version,
    question: Question,
    game: String,
    rules: String,
    seed: u64,
    players: Vec<PlayerSpec>,
    /// The first is the control, except among first moves.
    arms: Vec<Arm>,
    /// The opening lines that were tried.
    selection: Vec<Arm>,
    /// A control and the best of those lines, on other seeds.
    confirmation: Vec<Arm>,
}

/// Checked as soon as it is read, so that a newer file is named as such, and not by a field that has changed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Version, String> {
        let refusal = || format!("its format is version {version}, and this program reads version {FORMAT_VERSION}");
        (version == FORMAT_VERSION).then_some(Version(version)).ok_or_else(refusal)
    }
}

impl TryFrom<Stored> for Study {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Study, String> {
        let game = stored.rules.parse().and_then(|rules| Game::new(&stored.game, rules));
        let game = game.map_err(|error| error.to_string())?;
        check(&game, &stored.players)?;
        if stored.arms.is_empty() || stored.question == Question::FirstMoves && stored.confirmation.is_empty() {
            return Err("it has no games".into());
        }
        for Arm { treatment, samples } in stored.arms.iter().chain(&stored.selection).chain(&stored.confirmation) {
            Line::parse(&game, &treatment.line)?;
            if samples.len() != stored.players.len() {
                return Err(format!("{:?} does not have one sample for each player", treatment.name));
            }
        }
        Ok(Study { game, stored })
    }
}

impl From<Study> for Stored {
    fn from(study: Study) -> Stored {
        study.stored
    }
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
                (selection, confirmation) = lines::play(&bench, &arms)?;
                arms
            }
            Question::Straggler => straggler::play(&bench)?,
            Question::Ladder => ladder::play(&bench)?,
            Question::Spoiling => spoiling::play(&bench)?,
        };
        let stored = Stored {
            format_version: Version(FORMAT_VERSION),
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
