//! The studies: built-in questions, whose treatments are made to fit the game.

mod detail;
mod file;
mod lines;

pub use detail::Detail;
pub use file::StudyFile;
use halma_players::Roster;
use halma_rules::{Game, MoveList, Seat};
use itertools::Itertools;
pub(super) use lines::opening_lines;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Plan, Question, refusal};
use crate::{ExperimentError, MAX_GAMES, SoloLine, holding, ladder};

/// The lengths of time for which a straggler waits.
const WAITS: u32 = 6;

/// A built-in question with pictures of its own. Except among first moves, its first treatment does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Study {
    /// Which first moves are best, and which lines of three moves?
    FirstMoves,
    /// What does it cost to leave a piece at home for a while?
    Straggler,
    /// What is a ladder worth, and how much does it help the opponent?
    Ladder,
    /// What does a piece that never leaves home do under each rule option?
    Spoiling,
}

impl Study {
    /// Every study.
    pub const ALL: [Study; 4] = [Study::FirstMoves, Study::Straggler, Study::Ladder, Study::Spoiling];

    /// Its name in commands and files.
    pub fn name(self) -> &'static str {
        ["first-moves", "straggler", "ladder", "spoiling"][self as usize]
    }

    /// Its question about a game. The players are named as in a question file.
    pub fn question(self, game: &Game, players: &[String]) -> Result<Question, ExperimentError> {
        if game.seats().len() != 2 || game.seats().any(|seat| game.home(seat).len() < 2) {
            return Err(refusal(format!(
                "a study needs two seats with at least two pieces each, which {game} does not have"
            )));
        }
        let treatments = match self {
            Study::FirstMoves => first_moves(game),
            Study::Straggler => waits(game),
            Study::Ladder => ladders(game)?,
            Study::Spoiling => spoilers(game),
        };
        self.question_with(game, players, treatments)
    }

    /// The plan of that question. With `games`, which is by player, that is how many each treatment gets.
    pub fn plan(
        self,
        question: Question,
        games: Vec<u64>,
        roster: &Roster,
        seed: u64,
    ) -> Result<Plan, ExperimentError> {
        if games.iter().any(|games| !(1..=MAX_GAMES).contains(games)) {
            return Err(refusal(format!("a treatment takes 1 to {MAX_GAMES} games")));
        }
        Ok(Plan { study: Some(self), games, ..Plan::new(question, roster, seed)? })
    }

    fn question_with(
        self,
        game: &Game,
        players: &[String],
        treatments: Vec<Value>,
    ) -> Result<Question, ExperimentError> {
        let (words, measure, control, seat) = match self {
            Study::FirstMoves => ("Which first moves are best?", "lead", false, "o"),
            Study::Straggler => ("What does a straggler cost?", "lead", true, "each"),
            Study::Ladder => ("How much is a ladder worth?", "lead", true, "each"),
            Study::Spoiling => ("Which rule stops a spoiler?", "unfinished", false, "each"),
        };
        let question = json!({
            "version": 1, "question": words, "game": game.name(), "rules": game.rules().to_string(), "player": players,
            "measure": measure, "control": control, "seat": seat, "treatment": treatments,
        });
        serde_json::from_value(question).map_err(refusal)
    }
}

fn opening(line: &str) -> Value {
    json!({"name": line, "opening": line})
}

/// One of each two mirror images.
fn first_moves(game: &Game) -> Vec<Value> {
    let mut legal = MoveList::new();
    game.list_moves(&game.start(), &mut legal);
    let lines = legal.iter().map(|chosen| SoloLine(vec![chosen])).sorted_by_key(|line| line.text(game));
    lines.unique_by(|line| line.formation(game)).map(|line| opening(&line.text(game))).collect()
}

fn waits(game: &Game) -> Vec<Value> {
    // A game takes five to seven moves for each piece, so the longest wait is most of it.
    let step = (game.home(Seat::O).len() as u32 * 7).div_ceil(10);
    let wait = |turns| json!({"name": format!("{turns} turns"), "hold": 1, "turns": [1, turns]});
    [json!({"name": "0 turns"})].into_iter().chain((1..=WAITS).map(|steps| wait(steps * step))).collect()
}

fn ladders(game: &Game) -> Result<Vec<Value>, ExperimentError> {
    let line = ladder::construction(game)?;
    let cost = line.0.len();
    let line = line.text(game);
    Ok(vec![
        json!({"name": "no ladder"}),
        json!({"name": "given, then free", "opening": line, "gift": cost}),
        json!({"name": "given and kept", "opening": line, "gift": cost, "rungs": ladder::RUNGS}),
        json!({"name": "built, then free", "opening": line}),
        json!({"name": "built and kept", "opening": line, "rungs": ladder::RUNGS}),
        json!({"name": format!("any {cost} moves, given"), "gift": cost}),
    ])
}

fn spoilers(game: &Game) -> Vec<Value> {
    // Time enough for a side that means to leave.
    let remedies = holding::remedies(game, 3 * game.home(Seat::O).len() as u32);
    let options = remedies.into_iter().map(|(name, flag, _)| json!({"name": name, "hold": 1, "rules": flag}));
    [json!({"name": "no spoiler"}), json!({"name": "no option", "hold": 1})].into_iter().chain(options).collect()
}
