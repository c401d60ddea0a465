//! A board, its seats and the rule options, put together.

use std::fmt;
use std::sync::Arc;

use crate::camp::Camp;
use crate::generate::Generator;
use crate::layouts::lay_out;
use crate::{Assumption, Backend, Board, Cell, Cells, GameError, Position, Rules, Seat, Shape};

/// Everything about a game that no move changes. Clones share their tables, so they are cheap.
///
/// It prints as its name and rule flags, such as `halma --long`.
#[derive(Clone, Debug)]
pub struct Game {
    name: String,
    rules: Rules,
    board: Arc<Board>,
    pub(crate) camps: Vec<Camp>,
    pub(crate) generator: Arc<Generator>,
    pub(crate) backend: Backend,
    /// Two answers of [`Rules::breaks`] that every ply needs.
    pub(crate) restricts_moves: bool,
    pub(crate) has_other_endings: bool,
}

impl Game {
    /// The game with one of the [`GAME_NAMES`](crate::GAME_NAMES), or one of the other names listed there.
    pub fn new(name: &str, rules: Rules) -> Result<Game, GameError> {
        let name = name.trim().to_ascii_lowercase();
        let (board, camps) = lay_out(&name, rules.seats.as_deref())?;
        let is_star = board.shape() == Shape::Star;
        let (first_half, second_half) = camps.split_at(camps.len() / 2);
        let are_opposite = first_half.iter().map(|camp| camp.goal).eq(second_half.iter().map(|camp| camp.home));
        let faults = [
            (rules.teams && !matches!(camps.len(), 4 | 6), format!("--teams is for four or six seats, not {name}")),
            (
                rules.teams && !are_opposite,
                "--teams needs --seats in which each starts opposite the seat half a round later".into(),
            ),
            (rules.home_first && is_star, format!("--home-first is for grids only, not {name}")),
            (rules.no_parking && !is_star, format!("--no-parking is for stars only, not {name}")),
            (rules.equal_turns && camps.len() != 2, format!("--equal-turns is for two seats only, not {name}")),
            (rules.home_limit == Some(0), "--home-limit must be at least 1".into()),
            (rules.repetition.is_some_and(|times| times < 2), "--repetition must be at least 2".into()),
            (rules.no_progress == Some(0), "--no-progress must be at least 1".into()),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|(applies, _)| *applies) {
            return Err(GameError::Rule(fault));
        }
        let generator = Arc::new(Generator::new(&board, rules.long));
        let restricts_moves = rules.breaks(Assumption::Unrestricted).is_some();
        let has_other_endings = rules.breaks(Assumption::EndsByFullGoal).is_some();
        let (board, backend) = (Arc::new(board), Backend::chosen());
        Ok(Game { name, rules, board, camps, generator, backend, restricts_moves, has_other_endings })
    }

    /// The game with this name and these rule flags, such as `--long --win filled`.
    pub fn with_flags(name: &str, flags: &str) -> Result<Game, GameError> {
        Game::new(name, flags.parse()?)
    }

    /// The same game with only `o` on the board, always to move.
    pub fn solo(mut self) -> Game {
        self.camps.truncate(1);
        self
    }

    /// The same game on another path of the move generator.
    pub fn with_backend(self, backend: Backend) -> Game {
        Game { backend, ..self }
    }

    /// The path of the move generator that this game uses.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The name that [`Game::new`] takes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rule options.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The seats, in the order of play.
    #[inline]
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        (0..self.camps.len() as u8).map(Seat)
    }

    /// The seat that moves after this one.
    #[inline]
    pub fn seat_after(&self, seat: Seat) -> Seat {
        if seat.index() + 1 < self.camps.len() { Seat(seat.0 + 1) } else { Seat::O }
    }

    /// The seat that moves before this one.
    #[inline]
    pub(crate) fn seat_before(&self, seat: Seat) -> Seat {
        Seat(seat.0.checked_sub(1).unwrap_or(self.camps.len() as u8 - 1))
    }

    /// The cells on which a seat starts.
    #[inline]
    pub fn home(&self, seat: Seat) -> Cells {
        self.camps[seat.index()].home
    }

    /// The cells that a seat must fill.
    #[inline]
    pub fn goal(&self, seat: Seat) -> Cells {
        self.camps[seat.index()].goal
    }

    /// The innermost cell of a seat's home.
    pub fn home_corner(&self, seat: Seat) -> Cell {
        self.camps[seat.index()].home_corner
    }

    /// The innermost cell of a seat's goal.
    pub fn goal_corner(&self, seat: Seat) -> Cell {
        self.camps[seat.index()].goal_corner
    }

    /// How far a cell lies from a seat's home corner, along each of the two edges that meet there.
    ///
    /// Every seat sees the same numbers for its own home and goal. Their sum is the Manhattan distance on a grid and
    /// the rows advanced on the star, where the side points lie beyond the edges, below 0 or above 8.
    pub fn offset(&self, seat: Seat, cell: Cell) -> (i32, i32) {
        self.camps[seat.index()].frame.offset(&self.board, cell)
    }

    /// The cell at an [`offset`](Game::offset), if the board has one there.
    pub fn cell_at_offset(&self, seat: Seat, offset: (i32, i32)) -> Option<Cell> {
        self.camps[seat.index()].frame.cell(&self.board, offset)
    }

    /// The rows (on a grid, diagonals) that a cell lies ahead of a seat's home corner.
    #[inline]
    pub fn row(&self, seat: Seat, cell: Cell) -> i32 {
        let (along, across) = self.offset(seat, cell);
        along + across
    }

    /// The cell that is to the seat `to` what this one is to the seat `from`.
    pub fn turned(&self, cell: Cell, from: Seat, to: Seat) -> Cell {
        self.cell_at_offset(to, self.offset(from, cell)).unwrap_or(cell)
    }

    /// The cell's mirror image about a seat's line of travel, which every board has.
    pub fn mirrored(&self, seat: Seat, cell: Cell) -> Cell {
        let (along, across) = self.offset(seat, cell);
        self.cell_at_offset(seat, (across, along)).unwrap_or(cell)
    }

    /// The rows (on a grid, diagonals) that a seat's pieces must still advance, summed: 0 on winning.
    ///
    /// On the star it starts at 120. That it is the `Goal-N` figure of Richard's PBeM server is inferred, since the
    /// server does not define its figure.
    pub fn distance_left(&self, position: &Position, seat: Seat) -> i32 {
        let rows_left = |cell| self.row(seat, self.goal_corner(seat)) - self.row(seat, cell);
        let army = position.army(seat);
        // A study position with fewer pieces is measured against as many of the innermost goal cells.
        let mut targets: Vec<i32> = self.goal(seat).iter().map(rows_left).collect();
        targets.sort_unstable();
        army.iter().map(rows_left).sum::<i32>() - targets.iter().take(army.len()).sum::<i32>()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(format!("{} {}", self.name, self.rules).trim_end())
    }
}
