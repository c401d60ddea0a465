//! Drawing a board as text.

use crate::{Cell, Cells, Game, Position, Seat, Shape};

/// The width of a goal label at the left of the star, with the gap after it.
const LABEL_MARGIN: usize = 14;

/// Cells to point out on a text board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Empty cells drawn as `+`.
    pub steps: Cells,
    /// Empty cells drawn as `*`, even if they are among the steps.
    pub jumps: Cells,
    /// Pieces drawn in upper case.
    pub pieces: Cells,
}

impl Game {
    /// The board with its coordinates, and the seat to move. `halma-formats` reads it back.
    ///
    /// The star is drawn in the style of Richard's PBeM server, with [`Game::distance_left`] at each goal.
    pub fn picture(&self, position: &Position, marks: Marks) -> String {
        let symbol = |cell| match position.piece_at(cell) {
            Some(seat) if marks.pieces.contains(cell) => seat.letter().to_ascii_uppercase(),
            Some(seat) => seat.letter(),
            None if marks.jumps.contains(cell) => '*',
            None if marks.steps.contains(cell) => '+',
            None => '.',
        };
        let mut page = Page::default();
        match self.board().shape() {
            Shape::Grid { .. } => self.draw_grid(&mut page, symbol),
            Shape::Star => self.draw_star(&mut page, position, symbol),
        }
        let lines = page.0.iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n"));
        format!("{}{} to move\n", lines.collect::<String>(), position.mover())
    }

    fn draw_grid(&self, page: &mut Page, symbol: impl Fn(Cell) -> char) {
        for (line, cells) in (1..).zip(self.board().rows()) {
            page.write(line, 0, format!("{line:2}"));
            for (x, &cell) in (3..).step_by(2).zip(cells) {
                page.write(0, x, &self.board().name(cell)[..1]);
                page.write(line, x, symbol(cell));
            }
        }
    }

    fn draw_star(&self, page: &mut Page, position: &Position, symbol: impl Fn(Cell) -> char) {
        let (board, side) = (self.board(), self.board().star_side());
        let is_at_left = |seat: Seat| board.centre(self.goal_corner(seat)).0 < 1.0;
        let margin = if self.seats().any(is_at_left) { LABEL_MARGIN } else { 0 };
        // Three lines lie above row A: a goal label, diagonal numbers and their slashes.
        let place = |row: i32, diagonal: i32| ((row + 3) as usize, margin + (4 + side + 2 * diagonal - row) as usize);
        for cell in board.cells() {
            let (row, diagonal) = board.coordinates(cell);
            let (line, x) = place(row, diagonal);
            page.write(line, margin, format!("{} -", &board.name(cell)[..1]));
            page.write(line, x, symbol(cell));
        }
        for diagonal in 0..=4 * side {
            let row = (diagonal - 2 * side - 2).max(-2);
            let (line, x) = place(row, diagonal);
            page.write(line, x, diagonal + 1);
            page.write(line + 1, x - 1, '/');
        }
        for seat in self.seats() {
            let label = format!("{} Goal-{}", seat.name(), self.distance_left(position, seat));
            let (row, diagonal) = board.coordinates(self.goal_corner(seat));
            let (line, x) = place(row, diagonal);
            let (line, x) = match row {
                0 => (0, x.saturating_sub(label.len() / 2)),
                _ if row == 4 * side => (line + 1, x.saturating_sub(label.len() / 2)),
                _ if is_at_left(seat) => (line, 0),
                _ => (line, x + 8),
            };
            page.write(line, x, label);
        }
    }
}

/// Lines of ASCII that grow to take what is written on them.
#[derive(Default)]
struct Page(Vec<String>);

impl Page {
    fn write(&mut self, line: usize, x: usize, text: impl ToString) {
        let text = text.to_string();
        self.0.resize(self.0.len().max(line + 1), String::new());
        let (line, end) = (&mut self.0[line], x + text.len());
        *line = format!("{line:end$}");
        line.replace_range(x..end, &text);
    }
}
