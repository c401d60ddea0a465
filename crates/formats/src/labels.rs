//! What surrounds the cells of a picture: coordinates, goal labels and the seat to move.

use crate::FileError;
use crate::rows::{Row, is_separator};
use halma_rules::{Board, Game, Seat, Shape};

/// The lines of a picture, each without its coordinates and goal labels.
pub(crate) fn strip(board: &Board, lines: &[(usize, &str)]) -> Vec<Row> {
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
        // A name such as "You" passes for a row, but has no letter.
        if rows.iter().filter(|row| row.label.is_some()).count() >= board.rows().len() {
            rows.retain(|row| row.label.is_some());
        }
    }
    rows
}

/// A row of the star that is written as `E - x x . .`, whatever stands to either side of it.
fn lettered_row(line: usize, text: &str) -> Option<Row> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let lone = |word: &str| word.parse::<char>().ok();
    let (at, place) = words
        .windows(2)
        .enumerate()
        .find_map(|(at, pair)| Some((at, star_row(lone(pair[0])?).filter(|_| pair[1] == "-")?)))?;
    let symbols: Vec<char> = words[at + 2..]
        .iter()
        .map_while(|word| lone(word).filter(|&symbol| !"/-".contains(symbol) && !symbol.is_ascii_digit()))
        .collect();
    (!symbols.is_empty()).then_some(Row { line, label: Some(place), symbols })
}

fn star_row(letter: char) -> Option<usize> {
    ('a'..='q').position(|known| known.eq_ignore_ascii_case(&letter)).map(|index| index + 1)
}

fn strip_line(board: &Board, line: usize, text: &str) -> Row {
    if let Some(row) = lettered_row(line, text).filter(|_| board.shape() == Shape::Star) {
        return row;
    }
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
///
/// `Black` and `White` name the seats of a board that `has_colours`.
pub(crate) fn mover(game: &Game, lines: &[(usize, &str)], has_colours: bool) -> Result<Option<Seat>, FileError> {
    let mut found = None;
    for &(line, text) in lines {
        let text = text.to_ascii_lowercase();
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let named = |word: &str| {
            let mut seats = Seat::ALL.into_iter();
            let colour = ["black", "white", "b", "w"].iter().position(|&colour| has_colours && colour == word);
            let by_name = seats.find(|seat| word == seat.to_string() || word.eq_ignore_ascii_case(seat.name()));
            colour.map(|place| Seat::ALL[place % 2]).or(by_name)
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

/// The seat that `Player: 1` or `"player": 1` names, counted from 0, or else `o`.
pub(crate) fn numbered_mover(game: &Game, lines: &[(usize, &str)]) -> Result<Seat, FileError> {
    for &(line, text) in lines {
        let words =
            text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty());
        if let Some(Ok(number)) =
            words.skip_while(|word| !word.eq_ignore_ascii_case("player")).nth(1).map(str::parse::<usize>)
        {
            return game
                .seats()
                .nth(number)
                .ok_or_else(|| FileError::at(line, format!("{} has no player {number}, counted from 0", game.name())));
        }
    }
    Ok(mover(game, lines, false)?.unwrap_or(Seat::O))
}

/// The name of a field that may say who is to move: one that sounds so, or any that JSON holds beside the board.
pub(crate) fn doubtful_field(text: &str) -> Option<&str> {
    const OF_TURNS: [&str; 7] = ["turn", "current", "move", "next", "side", "active", "player"];
    let before_signs = text.match_indices([':', '=']).map(|(at, _)| text[..at].trim_end());
    let fields = before_signs.map(|before| {
        let bare = before.trim_end_matches(['"', '\'']);
        let name = bare.rsplit(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').next().unwrap_or(bare);
        (name, bare.len() < before.len())
    });
    let sounds_so = |&(name, _): &(&str, bool)| OF_TURNS.iter().any(|word| name.to_lowercase().contains(word));
    let found = fields.clone().find(sounds_so).or_else(|| fields.filter(|&(_, is_quoted)| is_quoted).nth(1));
    found.map(|(name, _)| name)
}
