//! All that the page needs to show the end of a line and to offer its moves.

use halma_rules::{Board, Cells, GameEnd, MoveList, Seat};
use serde::Serialize;

use crate::line::{Line, LineText};

#[derive(Serialize)]
pub(crate) struct View {
    line: LineText,
    position: String,
    /// The seat to move, by its place in `seats`.
    mover: usize,
    seats: Vec<Army>,
    /// The legal moves, each with a shortest route. A seat that must pass has neither.
    steps: Vec<String>,
    jumps: Vec<String>,
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct Army {
    letter: char,
    pieces: Vec<String>,
    in_goal: usize,
    /// The other seats' pieces in its goal, if they alone keep it from winning.
    blockers: Vec<String>,
}

#[derive(Serialize)]
struct Ending {
    /// `win`, `stranded` (by the home limit) or `capped`.
    kind: &'static str,
    winner: Option<usize>,
    stranded: Option<usize>,
}

impl View {
    pub(crate) fn of(line: &Line) -> View {
        let Line { game, position, .. } = line;
        let army = |seat: Seat| {
            let (pieces, goal) = (position.army(seat), game.goal(seat));
            let blockers = if game.is_blocked(position, seat) { goal - pieces } else { Cells::EMPTY };
            Army {
                letter: seat.letter(),
                pieces: names(game.board(), pieces),
                in_goal: (pieces & goal).len(),
                blockers: names(game.board(), blockers),
            }
        };
        let mut legal = MoveList::new();
        if !line.is_over() {
            game.list_moves(position, &mut legal);
        }
        let routes = |jumps: bool| {
            let wanted = legal.iter().filter(|chosen| !chosen.is_pass() && chosen.is_jump() == jumps);
            wanted.map(|chosen| game.route_text(position, chosen)).collect()
        };
        View {
            line: line.text(),
            position: game.position_text(position),
            mover: position.mover().index(),
            seats: game.seats().map(army).collect(),
            steps: routes(false),
            jumps: routes(true),
            ending: ending(line),
        }
    }
}

fn ending(line: &Line) -> Option<Ending> {
    let end = line.game.result(&line.position);
    let (kind, stranded) = match end {
        Some(GameEnd::Stranded { loser, .. }) => ("stranded", Some(loser.index())),
        Some(GameEnd::Drawn(_)) => ("draw", None),
        Some(_) => ("win", None),
        None if line.is_capped() => ("capped", None),
        None => return None,
    };
    Some(Ending { kind, winner: end.and_then(GameEnd::winner).map(Seat::index), stranded })
}

pub(crate) fn names(board: &Board, cells: Cells) -> Vec<String> {
    cells.iter().map(|cell| board.name(cell).into()).collect()
}
