//! Boards as programs dump them: pieces as digits, or all cells in one word.

use crate::rows::{Alphabet, Row, read_rows};
use crate::{FileError, FileForm, ReadPosition, labels};
use halma_rules::{Game, Position, Seat, Shape};

const PLAYERS: Alphabet = Alphabet { empty: "0.", seats: "123456" };
const DIGITS: Alphabet = Alphabet { empty: "0.", seats: "12" };

type Read = Result<(Position, FileForm), FileError>;

/// A board whose cells all stand in one word or one flat list.
pub(crate) fn read_unbroken(game: &Game, lines: &[(usize, &str)]) -> Option<Read> {
    let mut found = lines.iter().filter_map(|&(line, text)| Some((line, word_of_cells(game, text)?)));
    let (line, mut word) = found.next()?;
    if let Some((line, _)) = found.next() {
        return Some(Err(FileError::second_position(line)));
    }
    // Where dots are the empty cells of a star, its players count from 0, as in CCP.
    let highest = char::from(b'0' + game.seats().len() as u8);
    if game.board().shape() == Shape::Star && word.contains('.') && !word.contains(highest) {
        let next = |symbol: char| if symbol.is_ascii_digit() { char::from(symbol as u8 + 1) } else { symbol };
        word = word.chars().map(next).collect();
    }
    let mut symbols = word.chars();
    let rows = game.board().rows().map(|row| symbols.by_ref().take(row.len()).collect::<String>() + "\n");
    let read = game.read_pieces(&rows.collect::<String>()).map_err(|error| error.moved_to(line));
    Some(read.and_then(|(position, form)| {
        let mover = labels::numbered_mover(game, lines)?;
        Ok((game.with_mover(&position, mover).map_err(FileError::anywhere)?, form))
    }))
}

fn word_of_cells(game: &Game, line: &str) -> Option<String> {
    let board = game.board();
    let is_cell = |symbol| ".0123456oxytubwOXYTUBW".contains(symbol);
    // The rows of a tiny board are too few to tell it from a word of a title.
    let is_board = |word: &String| {
        board.rows().len() > 4 && word.chars().count() == board.cells().len() && word.chars().all(is_cell)
    };
    let joined = Row::bare(0, line).symbols.into_iter().collect();
    line.split_whitespace().map(String::from).chain([joined]).find(is_board)
}

/// A board whose pieces are digits.
pub(crate) fn read_digits(game: &Game, lines: &[(usize, &str)]) -> Option<Read> {
    let height = game.board().rows().len();
    if game.board().shape() == Shape::Star {
        let rows: Vec<_> = lines.iter().map(|&(line, text)| Row::bare(line, text)).collect();
        return is_digit_star(&rows, height).then(|| read_holes(game, &rows, lines));
    }
    let rows: Vec<_> = lines.iter().map(|&(line, text)| Row::of_digits(line, text, height)).collect();
    is_digit_grid(&rows, height).then(|| {
        let mover = labels::mover(game, lines, false)?.unwrap_or(Seat::O);
        Ok((read_rows(game, &rows, &DIGITS, mover)?, FileForm::Digits))
    })
}

fn read_holes(game: &Game, rows: &[Row], lines: &[(usize, &str)]) -> Read {
    if game.seats().len() == 4 && game.rules().seats.is_none() {
        let cause = "OpenSpiel seats four players otherwise than this game does; give --seats 1245";
        return Err(FileError::anywhere(cause));
    }
    let read = read_rows(game, rows, &PLAYERS, labels::numbered_mover(game, lines)?)?;
    let cells = game.board().rows().flatten().zip(game.board().holes());
    let turned = cells.filter_map(|(&cell, hole)| Some((hole, read.piece_at(cell)?)));
    Ok((game.set_up(turned, read.mover()).map_err(FileError::anywhere)?, FileForm::Holes))
}

/// Whether most rows are digits and gaps alone, with a piece among them.
fn is_digit_star(lines: &[Row], height: usize) -> bool {
    let rows = || lines.iter().filter(|row| !row.symbols.is_empty() && PLAYERS.spells(row));
    let has_gap = |row: &Row| row.symbols.iter().any(|&symbol| PLAYERS.empty.contains(symbol));
    2 * rows().count() > height && rows().any(has_gap) && rows().any(Row::has_digit)
}

/// Whether most rows are digits and gaps alone. Row numbers are digits too, but make a line longer than the board is.
fn is_digit_grid(lines: &[Row], width: usize) -> bool {
    let rows = || lines.iter().filter(|row| row.symbols.len() > 1 && DIGITS.suggests(row));
    let with_zeros = rows().filter(|row| row.symbols.iter().filter(|&&symbol| symbol == '0').count() > 2);
    let mut unnumbered = rows().filter(|row| row.symbols.len() == width && DIGITS.spells(row));
    with_zeros.count() > 1 || rows().count() >= width && unnumbered.any(Row::has_digit)
}
