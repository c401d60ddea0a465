//! Position files in every form, and move lists.

use super::rows::{Alphabet, Row};
use super::{csci561, labels};
use crate::{Game, Position, PositionError, Seat};

const PICTURE: Alphabet = Alphabet { empty: ".+*·", seats: "oxytub" };
const DIGITS: Alphabet = Alphabet { empty: "0.", seats: "12" };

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
}

impl Game {
    /// Reads a position in any [`FileForm`], and says which it was. Unless the file names a seat, `o` is to move.
    pub fn read_position_file(&self, text: &str) -> Result<(Position, FileForm), FileError> {
        let lines: Vec<_> = content_lines(text).collect();
        if let Some(position) = csci561::read_input(self, &lines) {
            return Ok((position?, FileForm::Csci561));
        }
        let mover = || labels::mover(self, &lines);
        let bare: Vec<_> = lines.iter().map(|&(line, text)| Row::bare(line, text)).collect();
        if is_digit_grid(&bare, self.board().rows().len()) {
            return Ok((self.read_rows(&bare, &DIGITS, mover()?.unwrap_or(Seat::O))?, FileForm::Digits));
        }
        let rows = labels::strip(self.board(), &lines);
        if rows.iter().filter(|row| PICTURE.suggests(row)).count() >= 2 {
            return Ok((self.read_rows(&rows, &PICTURE, mover()?.unwrap_or(Seat::O))?, FileForm::Picture));
        }
        let slashes = |text: &str| text.matches('/').count();
        let most = lines.iter().map(|(_, text)| slashes(text)).max().filter(|&most| most > 0);
        let mut candidates = lines.iter().filter(|(_, text)| Some(slashes(text)) == most);
        let absent = || FileError::anywhere("there is neither position text nor a picture of a board in it");
        let &(line, text) = candidates.next().ok_or_else(absent)?;
        let mut position = self.parse_position(text).map_err(|cause| FileError::at(line, cause))?;
        if let Some(&(line, _)) = candidates.next() {
            return Err(FileError::at(line, "a second position begins, and the file may hold only one"));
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

/// Whether most rows are digits and gaps alone. Row numbers are digits too, but make a line longer than the board is.
fn is_digit_grid(lines: &[Row], width: usize) -> bool {
    let rows = || lines.iter().filter(|row| row.symbols.len() > 1 && DIGITS.suggests(row));
    let has_digit = |row: &Row| row.symbols.iter().any(char::is_ascii_digit);
    let with_zeros = rows().filter(|row| row.symbols.iter().filter(|&&symbol| symbol == '0').count() > 2);
    let mut unnumbered = rows().filter(|row| row.symbols.len() == width && DIGITS.spells(row));
    with_zeros.count() > 1 || rows().count() >= width && unnumbered.any(has_digit)
}

/// The moves of a move list with their line numbers. White space or commas part them, and `#` starts a comment.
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
