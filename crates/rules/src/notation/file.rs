//! Position files in every form, and move lists.

use super::rows::Alphabet;
use super::{csci561, labels, tidy};
use crate::{Game, Position, PositionError, Seat};

/// The last is the usual one, which wins a tie.
const PICTURES: [Alphabet; 4] = [
    Alphabet { empty: "-_", seats: "bw" },
    Alphabet { empty: ".+*·", seats: "bw" },
    Alphabet { empty: "-_", seats: "oxytub" },
    Alphabet { empty: ".+*·", seats: "oxytub" },
];

/// Why a file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct FileError {
    line: Option<usize>,
    cause: String,
}

impl FileError {
    pub(super) fn at(line: usize, cause: impl ToString) -> FileError {
        FileError { line: Some(line), cause: cause.to_string() }
    }

    pub(super) fn second_position(line: usize) -> FileError {
        FileError::at(line, "a second position begins, and the file may hold only one")
    }

    pub(super) fn moved_to(self, line: usize) -> FileError {
        FileError::at(line, self.cause)
    }

    pub(super) fn anywhere(cause: impl ToString) -> FileError {
        FileError { line: None, cause: cause.to_string() }
    }
}

/// The ways in which a file can hold a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileForm {
    /// One line, as [`Game::position_text`] writes it.
    Text,
    /// A line for each row, as [`Game::picture`] draws it, with or without the spaces and labels.
    Picture,
    /// The `input.txt` of the course CSCI 561. Black is `o`.
    Csci561,
    /// Rows of `0`, `1` and `2`. They are read with 1 as `o`, but do not say where its home is.
    Digits,
    /// A star as OpenSpiel or CCP writes it, with its first player at the top. It is turned round, so that this is `o`.
    Holes,
}

impl Game {
    /// Reads a position in any [`FileForm`], and says which it was. Unless the file names a seat, `o` is to move.
    pub fn read_position_file(&self, text: &str) -> Result<(Position, FileForm), FileError> {
        let tidied = tidy::lines(self.board(), text);
        let lines: Vec<_> = tidied.iter().map(|(line, text)| (*line, text.as_str())).collect();
        if let Some(position) = csci561::read_input(self, &lines) {
            return Ok((position?, FileForm::Csci561));
        }
        if let Some(read) = self.read_unbroken(&lines).or_else(|| self.read_digits(&lines)) {
            return read;
        }
        let rows = labels::strip(self.board(), &lines);
        let spelt = |alphabet: &&Alphabet| {
            rows.iter().filter(|row| alphabet.spells(row)).map(|row| row.symbols.len()).sum::<usize>()
        };
        // Without the seat b, that letter can only be black.
        let has_b = rows.iter().any(|row| {
            row.symbols.len() == self.board().rows().len()
                && row.symbols.iter().any(|symbol| symbol.eq_ignore_ascii_case(&'b'))
                && PICTURES[1].spells(row)
        });
        let fit = |alphabet: &&Alphabet| {
            (spelt(alphabet), alphabet.seats == "bw" && has_b && self.seats().len() < Seat::COUNT)
        };
        let alphabet = PICTURES.iter().max_by_key(fit).expect("there are alphabets");
        let mover = || labels::mover(self, &lines, alphabet.seats == "bw");
        if rows.iter().filter(|row| alphabet.suggests(row)).count() >= 2 {
            return Ok((self.read_rows(&rows, alphabet, mover()?.unwrap_or(Seat::O))?, FileForm::Picture));
        }
        let slashes = |text: &str| text.matches('/').count();
        let most = lines.iter().map(|(_, text)| slashes(text)).max().filter(|&most| most > 0);
        let mut candidates = lines.iter().filter(|(_, text)| Some(slashes(text)) == most);
        let absent = || FileError::anywhere("there is neither position text nor a picture of a board in it");
        let &(line, text) = candidates.next().ok_or_else(absent)?;
        let mut position = self.parse_position(text).map_err(|cause| FileError::at(line, cause))?;
        if let Some(&(line, _)) = candidates.next() {
            return Err(FileError::second_position(line));
        }
        if let Some(seat) = mover()?.filter(|_| !text.contains(char::is_whitespace)) {
            position = self.with_mover(&position, seat).map_err(FileError::anywhere)?;
        }
        Ok((position, FileForm::Text))
    }

    /// The same pieces as a study position with another seat to move.
    pub fn with_mover(&self, position: &Position, mover: Seat) -> Result<Position, PositionError> {
        let pieces = self.seats().flat_map(|seat| position.army(seat).iter().map(move |cell| (cell, seat)));
        self.set_up(pieces, mover)
    }
}

/// The moves of a plain move list with their line numbers. [`MoveFile`](crate::MoveFile) reads all other spellings.
///
/// White space or commas part them, and `#` starts a comment.
///
/// ```
/// let moves: Vec<_> = halma_rules::listed_moves("# A title\nc3-d4, n14-m13").collect();
/// assert_eq!(moves, [(2, "c3-d4"), (2, "n14-m13")]);
/// ```
pub fn listed_moves(text: &str) -> impl Iterator<Item = (usize, &str)> {
    content_lines(text).flat_map(|(line, text)| {
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        words.filter(|word| !word.is_empty()).map(move |word| (line, word))
    })
}

/// The lines that hold more than a comment, trimmed and numbered from 1. Any kind of line end is taken.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let contents = lines.map(|line| line.split_once('#').map_or(line, |(content, _)| content).trim());
    (1..).zip(contents).filter(|(_, content)| !content.is_empty())
}
