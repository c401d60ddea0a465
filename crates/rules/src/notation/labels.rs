//! What surrounds the cells of a picture: coordinates, goal labels and the seat to move.

use super::FileError;
use super::rows::{Row, is_separator};
use crate::{Board, Game, Seat, Shape};

/// The lines of a picture, each without its coordinates and goal labels.
pub(super) fn strip(board: &Board, lines: &[(usize, &str)]) -> Vec<Row> {
    let mut rows: Vec<Row> = lines.iter().map(|&(line, text)| strip_line(board, line, text)).collect();
    // Two of the star's row letters are also seat letters. Without a dash, only the row's length tells them apart.
    let has_letters = rows.iter().filter(|row| row.label.is_some()).count() > board.rows().len() / 2;
    if board.shape() == Shape::Star && has_letters {
        for row in rows.iter_mut().filter(|row| row.label.is_none()) {
            let place = row.symbols.first().and_then(|&letter| star_row(letter));
            let cells = place.and_then(|place| board.rows().nth(place - 1));
            if cells.is_some_and(|cells| cells.len() + 1 == row.symbols.len()) {
                row.symbols.remove(0);
                row.label = place;
            }
        }
    }
    rows
}

fn star_row(letter: char) -> Option<usize> {
    ('a'..='q').position(|known| known.eq_ignore_ascii_case(&letter)).map(|index| index + 1)
}

fn strip_line(board: &Board, line: usize, text: &str) -> Row {
    let mut words = Vec::new();
    for word in text.split(|symbol| is_separator(symbol) || symbol == '/').filter(|word| !word.is_empty()) {
        if word.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("goal-")) {
            words.pop();
        } else {
            words.push(word);
        }
    }
    while words.pop_if(|word| word.parse::<u8>().is_ok()).is_some() {}
    let text = words.concat();
    let (label, cells) = match board.shape() {
        Shape::Grid { .. } => {
            let (number, cells) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            (number.parse().ok(), cells.trim_start_matches(':'))
        }
        Shape::Star => {
            let is_label = |letter| Seat::from_letter(letter).is_none() || text[1..].starts_with(['-', ':']);
            match text.chars().next().and_then(|letter| star_row(letter).filter(|_| is_label(letter))) {
                Some(place) => (Some(place), text[1..].trim_start_matches(['-', ':'])),
                None => (None, &text[..]),
            }
        }
    };
    Row { line, label, symbols: cells.chars().collect() }
}

/// The seat that a line such as `x to move`, `Eks to play` or `To move: x` names, if there is one.
pub(super) fn mover(game: &Game, lines: &[(usize, &str)]) -> Result<Option<Seat>, FileError> {
    let mut found = None;
    for &(line, text) in lines {
        let text = text.to_lowercase();
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let named = |word: &str| {
            let mut seats = (0..Seat::COUNT as u8).map(Seat);
            seats.find(|seat| word == seat.to_string() || word.eq_ignore_ascii_case(seat.name()))
        };
        let word = match words[..] {
            [word, "to", "move" | "play"] | [.., "to", "move" | "play", word] if words.len() == 3 => word,
            [.., word, "to", "move" | "play"]
            | [word, "to", "move" | "play", ..]
            | [.., "to", "move" | "play", word]
                if named(word).is_some() =>
            {
                word
            }
            // On the star, a lone letter is a tip of the board.
            [word] if word == text.trim() && word.len() == 1 && game.board().shape() != Shape::Star => word,
            _ => continue,
        };
        let seat = named(word).filter(|seat| seat.index() < game.seats().len());
        let seat = seat
            .ok_or_else(|| FileError::at(line, format!("{word:?} is to move, but is not a seat of {}", game.name())))?;
        if let Some(earlier) = found.replace(seat).filter(|&earlier| earlier != seat) {
            return Err(FileError::at(line, format!("{seat} is to move, but an earlier line says {earlier}")));
        }
    }
    Ok(found)
}
