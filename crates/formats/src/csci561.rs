//! The files of USC's course CSCI 561: a position in `input.txt`, and the reply in `output.txt`.

use std::time::Duration;

use crate::FileError;
use crate::rows::{Alphabet, Row, read_rows};
use halma_rules::content_lines;
use halma_rules::{Cell, Game, Move, MoveError, Position, Seat, Shape};

const ALPHABET: Alphabet = Alphabet { empty: ".", seats: "bw" };
const COLOURS: [&str; 2] = ["BLACK", "WHITE"];

/// The position, or `None` if the lines have no CSCI 561 header.
pub(crate) fn read_input(game: &Game, lines: &[(usize, &str)]) -> Option<Result<Position, FileError>> {
    let is_mode = |text: &str| ["SINGLE", "GAME"].iter().any(|mode| mode.eq_ignore_ascii_case(text));
    let seat = |text: &str| COLOURS.iter().position(|colour| colour.eq_ignore_ascii_case(text));
    let is_time = |text: &str| text.replace(',', ".").parse::<f64>().is_ok();
    let is_header =
        |header: &[(usize, &str)]| is_mode(header[0].1) && (seat(header[1].1).is_some() || is_time(header[2].1));
    let start = lines.windows(3).position(is_header)?;
    let [(colour_line, colour), (time_line, time)] = [lines[start + 1], lines[start + 2]];
    let rows: Vec<_> = lines[start + 3..].iter().map(|&(line, text)| Row::bare(line, text)).collect();
    Some(match seat(colour) {
        None => Err(FileError::at(colour_line, format!("the side to move is {colour:?}, not BLACK or WHITE"))),
        Some(_) if !is_time(time) => Err(FileError::at(time_line, format!("{time:?} is not a number of seconds"))),
        Some(index) => read_rows(game, &rows, &ALPHABET, [Seat::O, Seat::X][index]),
    })
}

/// The `input.txt` of a CSCI 561 game, or `None` unless this is a grid with two seats.
pub fn input(game: &Game, position: &Position, time_left: Duration) -> Option<String> {
    file(game, "GAME", position, time_left)
}

/// The same with a time for this move alone.
pub fn single_input(game: &Game, position: &Position, time: Duration) -> Option<String> {
    file(game, "SINGLE", position, time)
}

fn file(game: &Game, mode: &str, position: &Position, time: Duration) -> Option<String> {
    // The course promises a positive number.
    let time_left = time.max(Duration::from_millis(1));
    if game.board().shape() == Shape::Star || game.seats().len() != COLOURS.len() {
        return None;
    }
    let mut text = format!("{mode}\n{}\n{:.3}\n", COLOURS[position.mover().index()], time_left.as_secs_f64());
    for row in game.board().rows() {
        text.extend(row.iter().map(|&cell| position.piece_at(cell).map_or('.', |seat| ['B', 'W'][seat.index()])));
        text.push('\n');
    }
    Some(text)
}

/// A move as a CSCI 561 reply: one `E` line for a step, a `J` line for each jump, and nothing for a pass.
pub fn reply(game: &Game, position: &Position, chosen: Move) -> String {
    let kind = if chosen.is_jump() { 'J' } else { 'E' };
    let point = |cell| {
        let (row, column) = game.board().coordinates(cell);
        format!("{column},{row}")
    };
    let route = game.route(position, chosen).unwrap_or_default();
    route.windows(2).map(|hop| format!("{kind} {} {}\n", point(hop[0]), point(hop[1]))).collect()
}

/// Reads a CSCI 561 reply, and checks each line and that the move is legal. An empty reply is a pass.
pub fn parse_reply(game: &Game, position: &Position, text: &str) -> Result<Move, MoveError> {
    let mut path: Vec<Cell> = Vec::new();
    for (line, text) in content_lines(text) {
        let (is_jump, hop) = parse_hop(game, text).ok_or_else(|| {
            MoveError::Unreadable(format!("line {line}: {text:?} is not E or J and two cells of the board as x,y"))
        })?;
        let illegal = |cause| Err(MoveError::Illegal(format!("line {line}: {text:?} {cause}")));
        if path.is_empty() {
            path.push(hop.from);
        }
        if path.last() != Some(&hop.from) {
            return illegal("does not start where the line before it ended");
        }
        let mut jumps = game.jumps_from(hop.from, position.occupied() - path[0].into());
        if is_jump && !jumps.any(|jump| jump.landing == hop.to) {
            return illegal("is not a jump");
        }
        if !is_jump && hop.is_jump() {
            return illegal("is not a step");
        }
        path.push(hop.to);
    }
    game.parse_move(position, &if path.is_empty() { "pass".into() } else { game.board().path_text(&path) })
}

/// One line of a reply, and whether it claims to be a jump.
fn parse_hop(game: &Game, text: &str) -> Option<(bool, Move)> {
    let words: Vec<_> = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
    let [kind @ ("E" | "e" | "J" | "j"), x, y, to_x, to_y] = words[..] else { return None };
    let cell = |x: &str, y: &str| game.board().cell_at(y.parse().ok()?, x.parse().ok()?);
    Some((kind.eq_ignore_ascii_case("J"), Move { from: cell(x, y)?, to: cell(to_x, to_y)? }))
}
