//! Counting what each habit counts of a move.

use halma_rules::{Cell, Cells, DistanceTable, Game, Move, MoveList, Position, Seat};

use super::Habit;
use crate::level::{MOST_OPEN, STEP};

/// Counts the habits of moves in one game's rules.
#[derive(Clone)]
pub struct HabitCounter {
    game: Game,
    views: Vec<View>,
}

/// The board as one seat sees it.
#[derive(Clone)]
struct View {
    rows: [i8; Cell::COUNT],
    lines_aside: [i8; Cell::COUNT],
    rows_left: DistanceTable,
}

/// What the moves of one position have in common.
pub(crate) struct Turn<'a> {
    view: &'a View,
    home: Cells,
    goal: Cells,
    last_row: i32,
    middle_row: i32,
}

impl HabitCounter {
    /// A counter for these rules.
    pub fn new(game: &Game) -> HabitCounter {
        HabitCounter { game: game.clone(), views: game.seats().map(|seat| View::new(game, seat)).collect() }
    }

    /// Whether so few cells of the mover's goal are open that the steps toward them count in place of rows.
    pub fn is_endgame(&self, position: &Position) -> bool {
        (self.game.goal(position.mover()) - position.army(position.mover())).len() <= MOST_OPEN
    }

    /// The legal moves that are worth scoring: those that go forward, or sideways toward the centre.
    pub fn candidates(&self, position: &Position) -> Vec<Move> {
        let turn = self.turn(position);
        let mut moves = MoveList::new();
        self.game.list_moves(position, &mut moves);
        moves.iter().filter(|&chosen| turn.makes_headway(chosen)).collect()
    }

    /// Whether a legal move needs two jumps or more.
    pub fn is_chain(&self, position: &Position, chosen @ Move { from, to }: Move) -> bool {
        chosen.is_jump() && self.game.jumps_from(from, position.occupied() - from.into()).all(|jump| jump.landing != to)
    }

    /// What each habit counts of a legal move, in the order of [`Habit::ALL`].
    pub fn counts(&self, position: &Position, chosen: Move) -> [i32; Habit::COUNT] {
        let mut counts = self.turn(position).counts(chosen);
        let mut scratch = MoveList::new();
        for habit in [Habit::Setup, Habit::Reply] {
            let next = self.position_for(habit, position, chosen);
            let gain = self.game.best_gain(&next, self.rows_left(next.mover()), &mut scratch);
            counts[habit as usize] = gain.unwrap_or(0) / STEP;
        }
        counts
    }

    /// The move that a habit which looks ahead counts, with the position in which it would be made.
    pub fn foreseen(&self, habit: Habit, position: &Position, chosen: Move) -> Option<(Position, Move)> {
        let next = Some(self.position_for(habit, position, chosen)).filter(|_| habit.looks_ahead())?;
        Some((next, self.game.best_move(&next, self.rows_left(next.mover()), 0, &mut MoveList::new())?))
    }

    pub(crate) fn rows_left(&self, seat: Seat) -> &DistanceTable {
        &self.views[seat.index()].rows_left
    }

    pub(crate) fn turn(&self, position: &Position) -> Turn<'_> {
        let seat = position.mover();
        let view = &self.views[seat.index()];
        let army = position.army(seat);
        let rows = army.iter().map(|cell| view.row(cell));
        let (last_row, total) = rows.fold((i32::MAX, 0), |(least, total), row| (least.min(row), total + row));
        let middle_row = total / army.len().max(1) as i32;
        Turn { view, home: self.game.home(seat), goal: self.game.goal(seat), last_row, middle_row }
    }

    fn position_for(&self, habit: Habit, position: &Position, chosen: Move) -> Position {
        let mut next = *position;
        match habit {
            Habit::Setup => self.game.play_alone(&mut next, chosen),
            _ => self.game.play(&mut next, chosen),
        }
        next
    }
}

impl View {
    fn new(game: &Game, seat: Seat) -> View {
        let last_row = game.row(seat, game.goal_corner(seat));
        let rows_left = DistanceTable::new(game.board(), |cell| (STEP * (last_row - game.row(seat, cell))) as i16);
        let mut view = View { rows: [0; Cell::COUNT], lines_aside: [0; Cell::COUNT], rows_left };
        for cell in game.board().cells() {
            let (along, across) = game.offset(seat, cell);
            view.rows[cell.index()] = (along + across) as i8;
            view.lines_aside[cell.index()] = (along - across).abs() as i8;
        }
        view
    }

    #[inline]
    fn row(&self, cell: Cell) -> i32 {
        self.rows[cell.index()].into()
    }

    #[inline]
    fn lines_nearer(&self, Move { from, to }: Move) -> i32 {
        i32::from(self.lines_aside[from.index()]) - i32::from(self.lines_aside[to.index()])
    }
}

impl Turn<'_> {
    /// Moves of other kinds would let a piece wander for ever.
    #[inline]
    pub(crate) fn makes_headway(&self, chosen: Move) -> bool {
        let gain = self.view.row(chosen.to) - self.view.row(chosen.from);
        gain > 0 || gain == 0 && self.view.lines_nearer(chosen) > 0 && !self.goal.contains(chosen.from)
    }

    /// The counts that need no looking ahead. The others are 0.
    #[inline]
    pub(crate) fn counts(&self, chosen @ Move { from, to }: Move) -> [i32; Habit::COUNT] {
        let row = self.view.row(from);
        let gain = self.view.row(to) - row;
        Habit::ALL.map(|habit| match habit {
            Habit::Gain => gain,
            Habit::Last => (gain > 0 && row == self.last_row).into(),
            Habit::Centre => i32::from(!self.goal.contains(to)) * self.view.lines_nearer(chosen),
            Habit::Setup | Habit::Reply => 0,
            Habit::Behind => self.middle_row - row,
            Habit::Jump => chosen.is_jump().into(),
            Habit::Home => (self.home.contains(from) && !self.home.contains(to)).into(),
            Habit::Goal => (self.goal.contains(to) && !self.goal.contains(from)).into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_habit_counts_what_its_sentence_says() {
        let game = Game::with_flags("halma8", "").unwrap();
        let position = game.parse_position("2o5/2o5/8/3o4/8/8/5x2/6x1 o").unwrap();
        let counts = |text| HabitCounter::new(&game).counts(&position, game.parse_move(&position, text).unwrap());
        // Then c2 jumps c3 and no further, or c3 jumps d4. In answer, g8 jumps f7.
        assert_eq!(counts("c1-c3"), [2, 1, 2, 4, 4, 1, 1, 1, 0]);
        assert_eq!(counts("d4-e4"), [1, 0, -1, 4, 2, -3, 0, 0, 0]);
    }
}
