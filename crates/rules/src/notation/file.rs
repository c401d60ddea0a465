//! Position files in every form, and move lists.

use super::rows::{Alphabet, Row};
use super::{csci561, labels, tidy};
use crate::{Game, Position, PositionError, Seat, Shape};

/// The last is the usual one, which wins a tie.
const PICTURES: [Alphabet; 4] = [
    Alphabet { empty: "-_", seats: "bw" },
    Alphabet { empty: ".+*·", seats: "bw" },
    Alphabet { empty: "-_", seats: "oxytub" },
    Alphabet { empty: ".+*·", seats: "oxytub" },
];
const PLAYERS: Alphabet = Alphabet { empty: "0.", seats: "123456" };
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
            return Err(FileError::at(line, "a second position begins, and the file may hold only one"));
        }
        if let Some(seat) = mover()?.filter(|_| !text.contains(char::is_whitespace)) {
            position = self.with_mover(&position, seat).map_err(FileError::anywhere)?;
        }
        Ok((position, FileForm::Text))
    }

    /// A board whose cells all stand in one word or one flat list.
    fn read_unbroken(&self, lines: &[(usize, &str)]) -> Option<Result<(Position, FileForm), FileError>> {
        let is_board = |word: &String| {
            word.chars().count() == self.board().cells().len() && !word.contains('/') && self.board().rows().len() > 4
        };
        let words = |text: &str| {
            text.split_whitespace()
                .map(String::from)
                .chain([Row::bare(0, text).symbols.into_iter().collect()])
                .collect::<Vec<_>>()
        };
        let is_cells = |word: &String| word.chars().all(|symbol| ".0123456oxytubwOXYTUBW".contains(symbol));
        let mut found = lines
            .iter()
            .filter_map(|&(line, text)| Some((line, words(text).into_iter().filter(is_board).find(is_cells)?)));
        let (line, mut word) = found.next()?;
        if let Some((line, _)) = found.next() {
            return Some(Err(FileError::at(line, "a second position begins, and the file may hold only one")));
        }
        // Where dots are the empty cells of a star, its players count from 0, as in CCP.
        let highest = char::from(b'0' + self.seats().len() as u8);
        if self.board().shape() == Shape::Star && word.contains('.') && !word.contains(highest) {
            word = word
                .chars()
                .map(|symbol| if symbol.is_ascii_digit() { char::from(symbol as u8 + 1) } else { symbol })
                .collect();
        }
        let mut symbols = word.chars();
        let rows = self
            .board()
            .rows()
            .map(|row| symbols.by_ref().take(row.len()).collect::<String>() + "\n")
            .collect::<String>();
        let read = self.read_position_file(&rows).map_err(|error| FileError::at(line, error.cause));
        Some(read.and_then(|(position, form)| {
            Ok((self.with_mover(&position, labels::numbered_mover(self, lines)?).map_err(FileError::anywhere)?, form))
        }))
    }

    /// A board whose pieces are digits.
    fn read_digits(&self, lines: &[(usize, &str)]) -> Option<Result<(Position, FileForm), FileError>> {
        let (board, width) = (self.board(), self.board().rows().len());
        if board.shape() != Shape::Star {
            let rows: Vec<_> = lines.iter().map(|&(line, text)| Row::of_digits(line, text, width)).collect();
            let read = || {
                Ok((
                    self.read_rows(&rows, &DIGITS, labels::mover(self, lines, false)?.unwrap_or(Seat::O))?,
                    FileForm::Digits,
                ))
            };
            return is_digit_grid(&rows, width).then(read);
        }
        let rows: Vec<_> = lines.iter().map(|&(line, text)| Row::bare(line, text)).collect();
        let digits = || rows.iter().filter(|row| PLAYERS.suggests(row));
        let read = || {
            if self.seats().len() == 4 && self.rules().seats.is_none() {
                return Err(FileError::anywhere(
                    "OpenSpiel seats four players otherwise than this game does; give --seats 1245",
                ));
            }
            let read = self.read_rows(&rows, &PLAYERS, labels::numbered_mover(self, lines)?)?;
            let turned = board
                .rows()
                .flatten()
                .zip(board.holes())
                .filter_map(|(&cell, hole)| Some((hole, read.piece_at(cell)?)));
            Ok((self.set_up(turned, read.mover()).map_err(FileError::anywhere)?, FileForm::Holes))
        };
        (2 * digits().count() > width
            && digits().any(|row| {
                row.symbols.iter().any(char::is_ascii_digit) && row.symbols.contains(&'.') || row.symbols.contains(&'0')
            }))
        .then(read)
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
