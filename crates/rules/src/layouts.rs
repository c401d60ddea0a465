//! From a game's name to its board and camps.

use crate::camp::{Camp, Frame};
use crate::{Board, Cells};

/// The usual games. The others are `star2-15`, `star3-15`, `star:SIDE:PLAYERS` and `grid:SIZE:DIRECTIONS:ROWS`.
pub const GAME_NAMES: [&str; 9] = ["halma", "halma4", "halma10", "halma8", "star2", "star3", "star4", "star5", "star6"];

/// Why a game's name or rule options were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// No game has this name.
    #[error("unknown game {0:?}; the games are {names}, star2-15, star3-15, star:SIDE:PLAYERS and grid:SIZE:DIRECTIONS:ROWS", names = GAME_NAMES.join(", "))]
    UnknownGame(String),
    /// A `grid:` name is malformed or describes no playable board.
    #[error("bad grid {0:?}: {1}")]
    Grid(String, &'static str),
    /// A rule option is malformed or does not suit the game.
    #[error("{0}")]
    Rule(String),
}

/// The board and the camps in seat order. `name` is in lower case.
pub(crate) fn lay_out(name: &str, points: Option<&str>) -> Result<(Board, Vec<Camp>), GameError> {
    let grid = |size, directions, rows: &[usize], corners: &[usize]| match points {
        Some(_) => Err(GameError::Rule(format!("--seats picks points of the star, and {name} is a grid"))),
        None => grid(name, size, directions, rows, corners),
    };
    let star = |side, camp_rows, seats: usize| {
        star(name, side, camp_rows, seats, points.unwrap_or(["14", "135", "1346", "12346", "123456"][seats - 2]))
    };
    match name {
        "halma" => grid(16, 8, &[5, 5, 4, 3, 2], &[0, 2]),
        "halma4" => grid(16, 8, &[4, 4, 3, 2], &[0, 1, 2, 3]),
        "halma10" => grid(10, 8, &[5, 4, 3, 2, 1], &[0, 2]),
        "halma8" => grid(8, 8, &[4, 3, 2, 1], &[0, 2]),
        "star2-15" => star(4, 5, 2),
        "star3-15" => star(4, 5, 3),
        _ if let [b's', b't', b'a', b'r', seats @ b'2'..=b'6'] = name.as_bytes() => star(4, 4, (seats - b'0').into()),
        _ if let Some(fields) = name.strip_prefix("star:") => match fields.as_bytes() {
            [side @ b'2'..=b'4', b':', seats @ b'2'..=b'6'] => {
                star((side - b'0').into(), (side - b'0').into(), (seats - b'0').into())
            }
            _ => Err(GameError::Rule(format!(
                "bad star {name:?}: in star:SIDE:PLAYERS, the side is 2 to 4 and the players are 2 to 6"
            ))),
        },
        _ => {
            let fields = name.strip_prefix("grid:").ok_or_else(|| GameError::UnknownGame(name.into()))?;
            let (size, directions, rows) = parse_grid(fields).map_err(|cause| GameError::Grid(name.into(), cause))?;
            grid(size, directions, &rows, &[0, 2])
        }
    }
}

fn parse_grid(fields: &str) -> Result<(usize, usize, Vec<usize>), &'static str> {
    let [size, directions, rows] = fields.split(':').collect::<Vec<_>>()[..] else {
        return Err("write it as grid:SIZE:DIRECTIONS:ROWS, such as grid:9:6:4-3-2-1");
    };
    let size = size.parse().ok().filter(|size| (2..=16).contains(size)).ok_or("the size must be 2 to 16")?;
    let directions =
        directions.parse().ok().filter(|count| [4, 6, 8].contains(count)).ok_or("the directions must be 4, 6 or 8")?;
    let rows = rows.split('-').map(|row| row.parse().ok().filter(|length| (1..=size).contains(length)));
    let rows = rows.collect::<Option<_>>().ok_or("the camp's rows must be numbers from 1 to the size, joined by -")?;
    Ok((size, directions, rows))
}

fn grid(
    name: &str,
    size: usize,
    directions: usize,
    rows: &[usize],
    corners: &[usize],
) -> Result<(Board, Vec<Camp>), GameError> {
    let board = Board::grid(size, directions);
    let camps = corners.iter().map(|&corner| Camp::new(&board, Frame::grid_corner(size, corner), rows));
    match camps.collect::<Option<Vec<_>>>() {
        None => Err(GameError::Grid(name.into(), "the camp has more rows than the board")),
        Some(camps) if !(camps[0].home & camps[0].goal).is_empty() => {
            Err(GameError::Grid(name.into(), "the two camps overlap"))
        }
        Some(camps) => Ok((board, camps)),
    }
}

fn star(name: &str, side: i32, camp_rows: usize, seats: usize, points: &str) -> Result<(Board, Vec<Camp>), GameError> {
    let board = Board::star(side);
    let triangle =
        |point, rows: usize| Camp::new(&board, Frame::star_point(side, point), &(1..=rows).rev().collect::<Vec<_>>());
    let all_points: Cells =
        (1..=6).filter_map(|point| triangle(point, side as usize)).flat_map(|camp| camp.home).collect();
    let camp = |digit: char| {
        let camp =
            triangle(digit.to_digit(7).filter(|&point| point > 0 && points.matches(digit).count() == 1)?, camp_rows)?;
        Some(Camp { other_points: all_points - camp.home - camp.goal, ..camp })
    };
    let camps = points.chars().map(camp).collect::<Option<Vec<_>>>().filter(|camps| camps.len() == seats);
    match camps.ok_or_else(|| {
        GameError::Rule(format!("--seats {points:?}: {name} needs {seats} different digits from 1 to 6"))
    })? {
        camps if camps.iter().flat_map(|camp| camp.home).collect::<Cells>().len() < seats * camps[0].home.len() => {
            Err(GameError::Rule(format!("--seats {points:?}: the camps of {name} overlap")))
        }
        camps => Ok((board, camps)),
    }
}
