//! Playing through a user's list of moves.

use std::fmt;

use anyhow::{Result, bail};
use halma_rules::{Game, Move, MoveError, Position, listed_moves};
use itertools::Itertools;
use serde::Serialize;

/// The most openings or positions that one command takes.
pub const MAX_LISTED_LINES: usize = 100_000;

/// The words of each line that has any, with its number. Spreadsheets put quotation marks round a cell; they are dropped.
pub fn words_by_line(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let words = listed_moves(text).map(|(line, word)| (line, word.trim_matches('"')));
    words.filter(|(_, word)| !word.is_empty()).peekable().batching(|words| {
        let &(line, _) = words.peek()?;
        Some((line, words.peeking_take_while(|&(next, _)| next == line).map(|(_, word)| word).collect()))
    })
}

/// The first move of a list that breaks a rule.
#[derive(Serialize)]
pub struct IllegalMove<'a> {
    line: usize,
    ply: u32,
    /// The move as it was written.
    #[serde(rename = "move")]
    pub text: &'a str,
    cause: String,
}

impl fmt::Display for IllegalMove<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let IllegalMove { line, ply, text, cause } = self;
        write!(formatter, "line {line}: ply {ply}, {text}, is illegal: {cause}")
    }
}

/// Plays up to the first illegal move, and returns the moves played and that one. Text that is no move is an error.
pub fn play<'a>(
    game: &Game,
    position: &mut Position,
    name: &str,
    list: &'a str,
) -> Result<(Vec<Move>, Option<IllegalMove<'a>>)> {
    let mut moves = Vec::new();
    for (line, text) in listed_moves(list) {
        match game.parse_move(position, text) {
            Ok(chosen) => {
                game.play(position, chosen);
                moves.push(chosen);
            }
            Err(MoveError::Illegal(cause)) => {
                return Ok((moves, Some(IllegalMove { line, ply: position.plies() + 1, text, cause })));
            }
            Err(cause) => bail!("{name}: line {line}: cannot read {text:?} as a move: {cause} (# starts a comment)"),
        }
    }
    Ok((moves, None))
}
