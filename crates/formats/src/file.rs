//! Position files in every form, and move lists.

use crate::dumps::{read_digits, read_unbroken};
use crate::rows::{Alphabet, read_rows};
use crate::{csci561, labels, tidy};
use halma_rules::{Game, Position, Seat, content_lines};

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
    pub(crate) fn at(line: usize, cause: impl ToString) -> FileError {
        FileError { line: Some(line), cause: cause.to_string() }
    }

    pub(crate) fn second_position(line: usize) -> FileError {
        FileError::at(line, "a second position begins, and the file may hold only one")
    }

    pub(crate) fn moved_to(self, line: usize) -> FileError {
        FileError::at(line, self.cause)
    }

    pub(crate) fn anywhere(cause: impl ToString) -> FileError {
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

/// What a [`Game`] can read with this trait in scope.
pub trait ReadPosition {
    /// Reads a position in any [`FileForm`], and says which it was. Unless the file names a seat, `o` is to move.
    ///
    /// A file that names none is refused if it has other fields, since one of those may be meant to.
    fn read_position_file(&self, text: &str) -> Result<(Position, FileForm), FileError>;

    /// The same without that refusal, for a caller that knows the seat to move and sets it.
    fn read_pieces(&self, text: &str) -> Result<(Position, FileForm), FileError>;
}

impl ReadPosition for Game {
    fn read_position_file(&self, text: &str) -> Result<(Position, FileForm), FileError> {
        let (position, form) = self.read_pieces(text)?;
        // A line that names another seat is obeyed only if the file names none.
        let is_a_guess = || {
            let lines: Vec<_> = content_lines(text).collect();
            let with_line = self.read_pieces(&format!("{text}\nx to move"));
            let is_unsaid = position.mover() == Seat::O && labels::mover(self, &lines, true) == Ok(None);
            is_unsaid && with_line.is_ok_and(|(other, _)| other.mover() == Seat::X)
        };
        match labels::doubtful_field(text).filter(|_| is_a_guess()) {
            Some(field) => Err(FileError::anywhere(format!(
                "the field {field:?} is not understood, so the seat to move would be a guess; \
                 give --to-move, or add a line such as \"x to move\""
            ))),
            None => Ok((position, form)),
        }
    }

    fn read_pieces(&self, text: &str) -> Result<(Position, FileForm), FileError> {
        let tidied = tidy::lines(self.board(), text);
        let lines: Vec<_> = tidied.iter().map(|(line, text)| (*line, text.as_str())).collect();
        if let Some(position) = csci561::read_input(self, &lines) {
            return Ok((position?, FileForm::Csci561));
        }
        if let Some(read) = read_unbroken(self, &lines).or_else(|| read_digits(self, &lines)) {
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
            return Ok((read_rows(self, &rows, alphabet, mover()?.unwrap_or(Seat::O))?, FileForm::Picture));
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_that_may_name_the_seat_to_move_is_never_passed_over() {
        let game = Game::with_flags("grid:4:8:1", "").unwrap();
        let board = r#""board": [[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,2]]"#;
        let mover = |text: String| game.read_position_file(&text).map(|(position, _)| position.mover());
        assert_eq!(mover(format!("{{{board}}}")), Ok(Seat::O));
        assert_eq!(mover(format!(r#"{{{board}, "to_move": "x"}}"#)), Ok(Seat::X));
        assert_eq!(mover(format!("{{{board}, \"id\": 7}}\no to move")), Ok(Seat::O));
        for text in [format!(r#"{{"currentPlayer": 2, {board}}}"#), "Turn: 2\no...\n....\n....\n...x".into()] {
            assert!(game.read_pieces(&text).is_ok());
            assert!(mover(text).unwrap_err().to_string().contains("--to-move"));
        }
    }
}
