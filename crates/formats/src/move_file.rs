//! Playing through a list of moves as people and other programs write it.
//!
//! Where one move ends is not always written, so the position decides: a move begins on a piece, and goes on over
//! empty cells.

use std::fmt;

use serde::Serialize;

use crate::move_tokens::{Kind, RESULTS, Token, tokens};
use crate::{Corner, FileError};
use halma_rules::{Cell, Game, GameState, Move, MoveError, Position, Shape};

/// A file of moves, which may carry tags. See [`tagged_text`](crate::tagged_text).
///
/// ```
/// use halma_formats::{MoveFile, MoveReading};
/// use halma_rules::Game;
///
/// let game = Game::with_flags("halma", "")?;
/// let file = MoveFile::new("1. c2 -> e4 {a quiet start} n16l14 2. o: b2 d4 f4 *");
/// let replay = file.play(&game, game.start(), MoveReading::default())?;
/// assert_eq!(game.moves_text(&replay.moves), "c2-e4 n16-l14 b2-f4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MoveFile<'a>(pub(crate) &'a str);

/// Which number of a pair comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairOrder {
    /// The row.
    RowFirst,
    /// The column.
    ColumnFirst,
}

/// What a file of moves may leave unsaid.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MoveReading {
    /// For cells that are pairs of numbers. Without it, those are refused.
    pub pairs: Option<PairOrder>,
    /// Whether the numbers of a pair count from 1, and not from 0.
    pub counts_from_one: bool,
    /// The corner in which `o` starts, if that is not `a1`. The moves are mirrored.
    pub home: Option<Corner>,
}

/// A list of moves, played as far as they are legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The legal moves.
    pub moves: Vec<Move>,
    /// The position after them.
    pub end: Position,
    /// The move that stopped it, if one did.
    pub illegal: Option<IllegalMove>,
    /// Whether cells were given as [hole numbers](halma_rules::Board::holes).
    pub has_holes: bool,
}

/// The first move of a list that breaks a rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct IllegalMove {
    line: usize,
    ply: u32,
    /// The move as it was written.
    #[serde(rename = "move")]
    pub text: String,
    cause: String,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let IllegalMove { line, ply, text, cause } = self;
        write!(formatter, "line {line}: ply {ply}, {text}, is illegal: {cause}")
    }
}

impl<'a> MoveFile<'a> {
    /// The file with this text.
    pub fn new(text: &'a str) -> MoveFile<'a> {
        MoveFile(text)
    }

    /// Plays up to the first illegal move. Text that is no move is an error.
    pub fn play(self, game: &Game, start: Position, reading: MoveReading) -> Result<Replay, FileError> {
        reading.home.map_or(Ok(()), |home| home.check(game.board()))?;
        let is_star = game.board().shape() == Shape::Star;
        let ends_in_its_result = self.tag("Result").is_some_and(|result| self.0.trim_end().ends_with(&result));
        let all = tokens(self.0, is_star && !ends_in_its_result);
        if !is_star {
            check_pairs(&all)?;
        }
        let mut reader = Reader { game, text: self.0, reading, rest: &all, has_holes: false };
        let mut state = GameState::new(game, start);
        let mut moves = Vec::new();
        let mut illegal = None;
        while let Some(first) = reader.first_token() {
            let end = state.position();
            let path = reader.path(end)?;
            let written = &self.0[first.span.start..all[all.len() - reader.rest.len() - 1].span.end];
            match game.parse_move(end, &if path.is_empty() { "pass".into() } else { game.board().path_text(&path) }) {
                Ok(chosen) => {
                    state.play(game, chosen);
                    moves.push(chosen);
                }
                // A last `1-0` that cannot be played is the result.
                Err(_) if reader.rest.is_empty() && RESULTS.contains(&written) && !moves.is_empty() => {}
                Err(MoveError::Illegal(cause)) => {
                    let text = written.split_whitespace().collect::<Vec<_>>().join(" ");
                    illegal = Some(IllegalMove { line: first.line, ply: end.plies() + 1, text, cause });
                    break;
                }
                Err(cause) => return Err(reader.refusal(first, cause)),
            }
        }
        Ok(Replay { moves, end: *state.position(), illegal, has_holes: reader.has_holes })
    }

    /// Reads a text that holds exactly one move, and checks it.
    pub fn one_move(self, game: &Game, position: &Position) -> Result<Move, MoveError> {
        match self.play(game, *position, MoveReading::default()) {
            Ok(Replay { moves, illegal: None, .. }) if moves.len() == 1 => Ok(moves[0]),
            Ok(Replay { moves, illegal: Some(illegal), .. }) if moves.is_empty() => {
                Err(MoveError::Illegal(illegal.cause))
            }
            _ => Err(MoveError::Unreadable(format!("{:?} is not one move of {}", self.0, game.name()))),
        }
    }
}

/// A number too many on a line would shift every pair after it, and so give other moves.
fn check_pairs(tokens: &[Token]) -> Result<(), FileError> {
    let is_odd = |line: &&[Token]| {
        let numbers = line.iter().filter(|token| matches!(token.kind, Kind::Number(_))).count();
        numbers > 1 && numbers % 2 == 1 && line.iter().all(|token| !matches!(token.kind, Kind::Cell | Kind::Unknown))
    };
    let odd = tokens.chunk_by(|a, b| a.line == b.line).find(is_odd);
    odd.map_or(Ok(()), |line| Err(FileError::at(line[0].line, "its numbers do not make whole pairs")))
}

struct Reader<'a> {
    game: &'a Game,
    text: &'a str,
    reading: MoveReading,
    rest: &'a [Token],
    has_holes: bool,
}

impl<'a> Reader<'a> {
    fn kind(&self, ahead: usize) -> Option<Kind> {
        self.rest.get(ahead).map(|token| token.kind)
    }

    fn take(&mut self, kinds: &[Kind]) -> Option<Kind> {
        let kind = self.kind(0).filter(|kind| kinds.contains(kind))?;
        self.rest = &self.rest[1..];
        Some(kind)
    }

    /// The token that begins the next move, past a move number that has no dot.
    fn first_token(&mut self) -> Option<&'a Token> {
        if matches!((self.kind(0), self.kind(1)), (Some(Kind::Number(_)), Some(Kind::Cell))) {
            self.rest = &self.rest[1..];
        }
        self.rest.first()
    }

    /// The cells of the next move; none for a pass.
    fn path(&mut self, position: &Position) -> Result<Vec<Cell>, FileError> {
        if self.take(&[Kind::Pass]).is_some() {
            return Ok(Vec::new());
        }
        let (mut path, mut is_hop) = self.stretch(position)?;
        while is_hop {
            let before = self.rest;
            match self.stretch(position) {
                Ok((more, true)) if more.first() == path.last() => path.extend(&more[1..]),
                _ => {
                    // OpenSpiel ends a chain that could go on with a pass.
                    self.rest = before;
                    self.take(&[Kind::Pass]);
                    is_hop = false;
                }
            }
        }
        Ok(path)
    }

    /// Cells that belong together, and whether they are marked as a single jump of a chain.
    fn stretch(&mut self, position: &Position) -> Result<(Vec<Cell>, bool), FileError> {
        let marker = self.take(&[Kind::StepLine, Kind::JumpLine]);
        let line = self.rest.first().map(|token| token.line);
        let (mut path, mut joints) = (vec![self.cell(marker.is_some())?], Vec::new());
        loop {
            let (before, joint) = (self.rest, self.take(&[Kind::Joint, Kind::Hop]));
            let is_on_line = self.rest.first().map(|token| token.line) == line;
            if joint.is_some() || path.len() == 1 && is_on_line && self.kind(0) != Some(Kind::Unknown) {
                path.push(self.cell(marker.is_some())?);
                joints.extend(joint);
                continue;
            }
            match self.cell(marker.is_some()) {
                Ok(cell) if is_on_line && joints.is_empty() && !self.is_taken(position, &path, cell) => path.push(cell),
                _ => {
                    self.rest = before;
                    return Ok((path, marker == Some(Kind::JumpLine) || joints.contains(&Kind::Hop)));
                }
            }
        }
    }

    /// Whether a piece stands there once the move so far is made.
    fn is_taken(&self, position: &Position, path: &[Cell], cell: Cell) -> bool {
        position.occupied().contains(cell) || path.last() == Some(&cell)
    }

    fn cell(&mut self, is_csci561: bool) -> Result<Cell, FileError> {
        let (board, ended) = (self.game.board(), || FileError::anywhere("the last move is cut short"));
        let token = self.rest.first().ok_or_else(ended)?;
        let (cell, length) = match (token.kind, self.kind(1)) {
            (Kind::Cell, _) => (board.cell_named(&self.text[token.span.clone()]), 1),
            (Kind::Number(hole), _) if board.shape() == Shape::Star => (board.holes().nth(hole), 1),
            (Kind::Number(first), Some(Kind::Number(second))) => {
                let ambiguous =
                    "pairs of numbers could be row first or column first; give --pairs, and --count-from 1 if they do";
                let order = if is_csci561 { Some(PairOrder::ColumnFirst) } else { self.reading.pairs };
                let is_row_first = order.ok_or_else(|| FileError::at(token.line, ambiguous))? == PairOrder::RowFirst;
                let origin = i32::from(self.reading.counts_from_one && !is_csci561);
                let [row, column] =
                    if is_row_first { [first, second] } else { [second, first] }.map(|at| at.min(99) as i32 - origin);
                (board.cell_at(row, column), 2)
            }
            _ => return Err(self.refusal(token, "a move is two or more cells, or pass (# starts a comment)")),
        };
        let name = &self.text[token.span.start..self.rest[length - 1].span.end];
        let cell =
            cell.ok_or_else(|| self.refusal(token, format!("{name:?} is not a cell of {}", self.game.name())))?;
        self.has_holes |= length == 1 && token.kind != Kind::Cell;
        self.rest = &self.rest[length..];
        Ok(self.reading.home.map_or(cell, |home| home.brought_home(board, cell)))
    }

    /// Names the whole word that the token is part of.
    fn refusal(&self, token: &Token, cause: impl fmt::Display) -> FileError {
        let is_gap = |symbol: char| symbol.is_whitespace() || symbol == ',';
        let [before, after] =
            [self.text[..token.span.start].rsplit(is_gap).next(), self.text[token.span.start..].split(is_gap).next()];
        let word: String = before.into_iter().chain(after).flat_map(str::chars).take(60).collect();
        FileError::at(token.line, format!("cannot read {word:?} as a move: {cause}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_last_word_that_looks_like_a_result_is_a_move_if_it_can_be_played() {
        let game = Game::with_flags("star2", "").unwrap();
        let hole = |number| game.board().holes().nth(number).unwrap();
        let pieces = [(hole(0), halma_rules::Seat::O), (hole(60), halma_rules::Seat::X)];
        let start = game.set_up(pieces, halma_rules::Seat::O).unwrap();
        let plies = |text| {
            let replay = MoveFile::new(text).play(&game, start, MoveReading::default()).unwrap();
            assert!(replay.illegal.is_none(), "{text}");
            replay.moves.len()
        };
        assert_eq!([plies("0-1"), plies("0-1 60-61 1-0"), plies("0-1 60-61 0-1"), plies("0-1 1/2-1/2")], [1, 3, 2, 1]);
        assert_eq!(plies("[Result \"1-0\"]\n0-1 60-61 1-0"), 2);
    }
}
