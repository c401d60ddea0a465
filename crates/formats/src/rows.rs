//! Finding the rows of a board among the lines of a file, whatever stands for the pieces.

use crate::FileError;
use halma_rules::{Game, Position, Seat};

/// What one form of file writes for empty cells and for each seat's pieces, in lower case.
pub(crate) struct Alphabet {
    pub(crate) empty: &'static str,
    pub(crate) seats: &'static str,
}

impl Alphabet {
    fn has(&self, symbol: char) -> bool {
        let symbol = symbol.to_ascii_lowercase();
        self.empty.contains(symbol) || self.seats.contains(symbol)
    }

    /// Whether a line holds cells and nothing else.
    pub(crate) fn spells(&self, row: &Row) -> bool {
        row.symbols.iter().all(|&symbol| self.has(symbol))
    }

    /// Whether a line is meant as a row. One with a slip in it counts too, so that the slip can be named.
    pub(crate) fn suggests(&self, row: &Row) -> bool {
        let strangers = row.symbols.iter().filter(|&&symbol| !self.has(symbol)).count();
        let has_gap = row.symbols.iter().any(|&symbol| self.empty.contains(symbol));
        !row.symbols.is_empty() && (strangers == 0 || has_gap && strangers * 4 <= row.symbols.len())
    }
}

/// A line of a file without its spaces and labels.
pub(crate) struct Row {
    /// Counted from 1.
    pub(crate) line: usize,
    /// The place that the row's own label gives it, counted from 1.
    pub(crate) label: Option<usize>,
    pub(crate) symbols: Vec<char>,
}

impl Row {
    /// A line of digits, which has a label if it has one word too many.
    pub(crate) fn of_digits(line: usize, text: &str, width: usize) -> Row {
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        match words.first().and_then(|word| word.trim_end_matches(':').parse().ok()) {
            Some(label) if words.len() == width + 1 => {
                Row { line, label: Some(label), symbols: words[1..].concat().chars().collect() }
            }
            _ => Row::bare(line, text),
        }
    }

    pub(crate) fn has_digit(&self) -> bool {
        self.symbols.iter().any(char::is_ascii_digit)
    }

    /// A line of a form that has no labels.
    pub(crate) fn bare(line: usize, text: &str) -> Row {
        Row { line, label: None, symbols: text.chars().filter(|&symbol| !is_separator(symbol)).collect() }
    }
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|[]()".contains(symbol)
}

/// Reads the board from the lines that look like rows. Text above and below it is passed over.
pub(crate) fn read_rows(game: &Game, lines: &[Row], alphabet: &Alphabet, mover: Seat) -> Result<Position, FileError> {
    let mut pieces = Vec::new();
    let mut rows = find_rows(game, lines, alphabet)?;
    // Rows may be numbered upward, and from 0.
    if rows.iter().all(|row| row.label.is_some()) && rows.iter().rev().is_sorted_by_key(|row| row.label) {
        rows.reverse();
    }
    let first = usize::from(rows[0].label != Some(0));
    for ((place, cells), row) in (1..).zip(game.board().rows()).zip(rows) {
        let refuse = |cause| FileError::at(row.line, cause);
        if let Some(&symbol) = row.symbols.iter().find(|&&symbol| !alphabet.has(symbol)) {
            return Err(stranger(row, symbol, alphabet));
        }
        if row.symbols.len() != cells.len() {
            let (found, expected) = (row.symbols.len(), cells.len());
            return Err(refuse(format!("the row has {found} cells, and should have {expected}")));
        }
        if let Some(label) = row.label.filter(|&label| label + 1 != place + first) {
            return Err(refuse(format!("row {place} from the top is labelled as row {label}")));
        }
        for (&cell, symbol) in cells.iter().zip(&row.symbols) {
            let Some(index) = alphabet.seats.find(symbol.to_ascii_lowercase()) else {
                continue;
            };
            let seat = game.seats().nth(index);
            let absent = || refuse(format!("{} has no seat for the piece {symbol:?}; see --game", game.name()));
            pieces.push((cell, seat.ok_or_else(absent)?));
        }
    }
    game.set_up(pieces, mover).map_err(FileError::anywhere)
}

fn find_rows<'a>(game: &Game, lines: &'a [Row], alphabet: &Alphabet) -> Result<Vec<&'a Row>, FileError> {
    let widths: Vec<usize> = game.board().rows().map(<[_]>::len).collect();
    let candidates: Vec<&Row> = lines.iter().filter(|row| alphabet.suggests(row)).collect();
    // A title can pass for a row ("box", "2010"), but not for one of the right length.
    let is_title = |row: &Row| row.symbols.len() != widths[0];
    let mut rows = &candidates[..];
    while rows.len() > widths.len() {
        rows = match rows {
            [first, rest @ ..] if is_title(first) => rest,
            [rest @ .., last] if is_title(last) => rest,
            _ => break,
        };
    }
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Err(FileError::anywhere("there is no board in it"));
    };
    if rows.len() == widths.len() {
        return Ok(rows.to_vec());
    }
    let spoilt = lines.iter().filter(|row| (first.line..last.line).contains(&row.line)).find_map(|row| {
        let symbol = row.symbols.iter().find(|&&symbol| symbol.is_alphanumeric() && !alphabet.has(symbol))?;
        Some(stranger(row, *symbol, alphabet))
    });
    Err(spoilt.filter(|_| rows.len() < widths.len()).unwrap_or_else(|| {
        let (found, game, expected) = (candidates.len(), game.name(), widths.len());
        FileError::at(first.line, format!("the board has {found} rows, and {game} has {expected}; see --game"))
    }))
}

fn stranger(row: &Row, symbol: char, Alphabet { empty, seats }: &Alphabet) -> FileError {
    let cause = format!("{symbol:?} is neither a piece (one of {seats}) nor an empty cell (one of {empty})");
    FileError::at(row.line, cause)
}
