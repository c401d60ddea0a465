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
    /// The seat that wins if a blocked goal is counted as full.
    blocked: Option<usize>,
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
    /// The seat that wins with it, in a game of teams.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    partner: Option<usize>,
    stranded: Option<usize>,
    /// The seat that resigned, or was away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) left: Option<usize>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum EndingKind {
    Win,
    /// By the home limit.
    Stranded,
    Capped,
    EqualTurns,
    Repetition,
    NoProgress,
    // Only people bring about the rest.
    Resigned,
    Agreed,
    Claimed,
    /// They let a blocked goal count as full.
    Unblocked,
}

impl Ending {
    pub(crate) fn new(kind: EndingKind, winner: Option<usize>, left: Option<usize>) -> Ending {
        Ending { kind, winner, partner: None, stranded: None, left }
    }

    fn with_partner(self, game: &halma_rules::Game) -> Ending {
        let partner = self.winner.and_then(|winner| game.partner(*Seat::ALL.get(winner)?));
        Ending { partner: partner.map(Seat::index), ..self }
    }

    /// With two seats the other wins, and with more nobody does.
    pub(crate) fn by_leaving(kind: EndingKind, left: usize, seats: usize) -> Ending {
        Ending::new(kind, (seats == 2).then(|| 1 - left), Some(left))
    }

    /// An exported game's result, if people brought it about.
    pub(crate) fn verdict_text(&self) -> Option<String> {
        let seat = |place: Option<usize>| Seat::ALL.get(place?);
        let cause = match self.kind {
            EndingKind::Agreed => return Some("draw".into()),
            EndingKind::Resigned => format!("{} resigned", seat(self.left)?),
            EndingKind::Claimed => format!("{} left the game", seat(self.left)?),
            EndingKind::Unblocked => "the blocked goal counts as full".into(),
            _ => return None,
        };
        Some(seat(self.winner).map_or(cause.clone(), |winner| format!("{cause}, so {winner} wins")))
    }

    /// The verdict that has this text.
    pub(crate) fn of_verdict_text(text: &str, seats: usize) -> Option<Ending> {
        let of_seat = |seat| {
            let left = [EndingKind::Resigned, EndingKind::Claimed].map(|kind| Ending::by_leaving(kind, seat, seats));
            left.into_iter().chain([Ending::new(EndingKind::Unblocked, Some(seat), None)])
        };
        let mut verdicts = (0..seats).flat_map(of_seat).chain([Ending::new(EndingKind::Agreed, None, None)]);
        verdicts.find(|verdict| verdict.verdict_text().is_some_and(|own| own.eq_ignore_ascii_case(text)))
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
        let ending = verdict.map(|verdict| verdict.with_partner(game)).or_else(|| ending(line));
        let blocked = line.blocked();
        let army = |seat: Seat| {
            let (pieces, goal) = (position.army(seat), game.goal(seat));
            let blockers =
                if blocked.is_some() && game.is_blocked(position, seat) { goal - pieces } else { Cells::EMPTY };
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
            blocked: blocked.map(Seat::index),
            ending,
        }
    }
}

pub(crate) fn ending(line: &PlayedLine) -> Option<Ending> {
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
    Some(
        Ending { stranded, ..Ending::new(kind, end.and_then(GameEnd::winner).map(Seat::index), None) }
            .with_partner(&line.game),
    )
}

pub(crate) fn names(board: &Board, cells: Cells) -> Vec<String> {
    cells.iter().map(|cell| board.name(cell).into()).collect()
}
