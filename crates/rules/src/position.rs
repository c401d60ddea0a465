//! Where the pieces stand, and playing a move.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::serialized::StoredPosition;
use crate::{Cell, Cells, Draw, Game, GameState, Move, PositionError, Seat};

/// The pieces, the seat to move and the number of plies played.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "StoredPosition", try_from = "StoredPosition")]
pub struct Position {
    pub(crate) armies: [Cells; Seat::COUNT],
    pub(crate) occupied: Cells,
    pub(crate) mover: Seat,
    pub(crate) plies: u32,
    /// A bit for each seat whose own pieces may fill its goal. Kept by each move, it makes most tests for the end free.
    pub(crate) arrivals: u8,
    /// What a [`GameState`] has found of the way here. Neither text nor serde keeps it.
    pub(crate) draw: Option<Draw>,
}

/// `arrivals` is only a hint and `draw` a verdict, so they are left out.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.armies, self.mover, self.plies) == (other.armies, other.mover, other.plies)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.armies, self.mover, self.plies).hash(hasher);
    }
}

impl Position {
    /// The cells of one seat's pieces.
    #[inline]
    pub fn army(&self, seat: Seat) -> Cells {
        self.armies[seat.index()]
    }

    /// The cells of all pieces.
    #[inline]
    pub fn occupied(&self) -> Cells {
        self.occupied
    }

    /// The mover's pieces and all pieces, without the copies that would delay the generator.
    #[inline(always)]
    pub(crate) fn mover_and_all(&self) -> (&Cells, &Cells) {
        (&self.armies[self.mover.index()], &self.occupied)
    }

    /// The owner of the piece on a cell.
    pub fn piece_at(&self, cell: Cell) -> Option<Seat> {
        self.armies.iter().position(|army| army.contains(cell)).map(|index| Seat(index as u8))
    }

    /// The seat to move.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// The plies played since the position was set up. [`Rules::home_limit`](crate::Rules) counts from there.
    #[inline]
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// The same pieces and seat to move, after this many plies.
    pub fn at_ply(self, plies: u32) -> Position {
        Position { plies, ..self }
    }

    fn empty(mover: Seat) -> Position {
        Position {
            armies: [Cells::EMPTY; Seat::COUNT],
            occupied: Cells::EMPTY,
            mover,
            plies: 0,
            arrivals: 0,
            draw: None,
        }
    }
}

impl Game {
    /// The position with every army at home and `o` to move.
    pub fn start(&self) -> Position {
        let mut position = Position::empty(Seat::O);
        for seat in self.seats() {
            position.armies[seat.index()] = self.home(seat);
            position.occupied = position.occupied | self.home(seat);
        }
        position
    }

    /// A study position with any number of pieces.
    pub fn set_up(
        &self,
        pieces: impl IntoIterator<Item = (Cell, Seat)>,
        mover: Seat,
    ) -> Result<Position, PositionError> {
        let seated = |seat: Seat| match seat.index() < self.seats().len() {
            true => Ok(seat),
            false => Err(PositionError::NoSuchSeat { seat, game: self.name().into(), seats: self.seats().len() }),
        };
        let mut position = Position::empty(seated(mover)?);
        for (cell, seat) in pieces {
            if !(self.board().cells() - position.occupied).contains(cell) {
                return Err(PositionError::CellNotFree(self.board().name(cell).into()));
            }
            position.armies[seated(seat)?.index()].insert(cell);
            position.occupied.insert(cell);
        }
        self.seats().for_each(|seat| self.note_arrival(&mut position, seat));
        Ok(position)
    }

    /// The same pieces as a study position with another seat to move.
    pub fn with_mover(&self, position: &Position, mover: Seat) -> Result<Position, PositionError> {
        let pieces = self.seats().flat_map(|seat| position.army(seat).iter().map(move |cell| (cell, seat)));
        self.set_up(pieces, mover)
    }

    /// Checks that a position from elsewhere, such as a deserialised one, has only this game's seats and cells.
    pub fn check_position(&self, position: &Position) -> Result<(), PositionError> {
        let pieces = position.occupied.iter().filter_map(|cell| Some((cell, position.piece_at(cell)?)));
        self.set_up(pieces, position.mover).map(drop)
    }

    /// A sentence for each thing about a given position that its author is unlikely to have meant.
    pub fn warnings(&self, position: &Position) -> Vec<String> {
        let sizes = self.seats().map(|seat| (seat, position.army(seat).len(), self.goal(seat).len()));
        let crowded = sizes.filter(|(_, pieces, cells)| pieces > cells).map(|(seat, pieces, cells)| {
            format!(
                "{seat} has {pieces} pieces and its goal on {} has {cells} cells, so it can win with some outside",
                self.name()
            )
        });
        crowded.chain(self.result(position).map(|end| format!("the game is already over: {end}"))).collect()
    }

    /// Each move of a line, with the position in which it is made. The moves are not checked.
    pub fn turns(&self, start: Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
        moves
            .iter()
            .scan(start, |position, &chosen| Some((std::mem::replace(position, self.after(position, chosen)), chosen)))
    }

    /// The position after a line of moves, which are not checked. It is drawn if that line draws it.
    pub fn after_all(&self, start: Position, moves: &[Move]) -> Position {
        let mut state = GameState::new(self, start);
        moves.iter().for_each(|&chosen| state.play(self, chosen));
        *state.position()
    }

    /// Plays a move, which is not checked, and has every other seat stand still.
    #[inline]
    pub fn play_alone(&self, position: &mut Position, chosen: Move) {
        self.play(position, chosen);
        (1..self.seats().len()).for_each(|_| self.play(position, Move::PASS));
    }

    /// Plays a move from [`Game::list_moves`] or [`Game::parse_move`]. For any other, use [`Game::try_play`].
    #[inline]
    pub fn play(&self, position: &mut Position, chosen: Move) {
        let change = Cells::from(chosen.from) ^ chosen.to.into();
        let army = &mut position.armies[position.mover.index()];
        (*army, position.occupied) = (*army ^ change, position.occupied ^ change);
        self.note_arrival(position, position.mover);
        position.mover = self.seat_after(position.mover);
        position.plies += 1;
    }

    #[inline(always)]
    fn note_arrival(&self, position: &mut Position, seat: Seat) {
        let has_arrived = (self.goal(seat) - position.army(seat)).is_empty();
        position.arrivals = position.arrivals & !(1 << seat.0) | u8::from(has_arrived) << seat.0;
    }

    /// The position after a move, which is not checked.
    #[inline]
    pub fn after(&self, position: &Position, chosen: Move) -> Position {
        let mut next = *position;
        self.play(&mut next, chosen);
        next
    }
}
