//! All that the page needs to show the end of a line and to offer its moves.

use halma_rules::{Board, Cells, Draw, GameEnd, MoveList, Seat};
use serde::{Deserialize, Serialize};

use crate::line::{LineText, PlayedLine};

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

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Ending {
    pub(crate) kind: EndingKind,
    pub(crate) winner: Option<usize>,
    stranded: Option<usize>,
    /// The seat that resigned, or was away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    left: Option<usize>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum EndingKind {
    Win,
    /// By the home limit.
    Stranded,
    Capped,
    EqualTurns,
    Repetition,
    NoProgress,
    // Only the people at a table bring about the rest.
    Resigned,
    Agreed,
    Claimed,
    /// They let a blocked goal count as full.
    Unblocked,
}

impl Ending {
    pub(crate) fn new(kind: EndingKind, winner: Option<usize>, left: Option<usize>) -> Ending {
        Ending { kind, winner, stranded: None, left }
    }
}

impl View {
    pub(crate) fn of(line: &PlayedLine) -> View {
        View::with_verdict(line, None)
    }

    /// A verdict ends a game that the rules have not ended.
    pub(crate) fn with_verdict(line: &PlayedLine, verdict: Option<Ending>) -> View {
        let game = &line.game;
        let position = line.position();
        let ending = verdict.or_else(|| ending(line));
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
        if ending.is_none() {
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
            ending,
        }
    }
}

fn ending(line: &PlayedLine) -> Option<Ending> {
    let end = line.game.result(line.position());
    let (kind, stranded) = match end {
        Some(GameEnd::Stranded { loser, .. }) => (EndingKind::Stranded, Some(loser.index())),
        Some(GameEnd::Drawn(Draw::EqualTurns)) => (EndingKind::EqualTurns, None),
        Some(GameEnd::Drawn(Draw::Repetition)) => (EndingKind::Repetition, None),
        Some(GameEnd::Drawn(_)) => (EndingKind::NoProgress, None),
        Some(_) => (EndingKind::Win, None),
        None if line.is_capped() => (EndingKind::Capped, None),
        None => return None,
    };
    Some(Ending { kind, winner: end.and_then(GameEnd::winner).map(Seat::index), stranded, left: None })
}

pub(crate) fn names(board: &Board, cells: Cells) -> Vec<String> {
    cells.iter().map(|cell| board.name(cell).into()).collect()
}
