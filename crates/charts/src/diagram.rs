//! From a game and a position to a picture.

use crate::{BoardCell, BoardDiagram, BoardLabel, BoardShape, HeatScale, Mark};
use halma_rules::{Board, Cell, Game, Position, Seat, Shape};

/// A diagram of a position, with coordinates and tinted camps.
///
/// ```
/// use halma_charts::Diagram;
/// use halma_rules::{Game, Rules};
///
/// let game = Game::new("halma8", Rules::default())?;
/// let jump = ["b1", "d3"].map(|name| game.board().cell_named(name).unwrap());
/// let svg = Diagram::new(&game, &game.start()).heading("A jump").chain(&jump).to_svg();
/// assert!(svg.contains("A jump"));
/// # Ok::<(), halma_rules::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    board: &'a Board,
    /// Its cells are in the order of [`Board::cells`].
    picture: BoardDiagram,
}

impl<'a> Diagram<'a> {
    /// The position, with nothing pointed out yet.
    pub fn new(game: &'a Game, position: &Position) -> Diagram<'a> {
        let board = game.board();
        let cells = board.cells().iter().map(|cell| {
            let mut drawn = BoardCell::default();
            (drawn.x, drawn.y) = board.centre(cell);
            drawn.piece = position.piece_at(cell).map(Seat::index);
            drawn.camp = game.seats().position(|seat| game.home(seat).contains(cell));
            drawn
        });
        let (shape, labels) = match board.shape() {
            Shape::Grid { size } => (BoardShape::Grid, grid_labels(size)),
            Shape::Star => (BoardShape::Star, star_labels(board)),
        };
        Diagram { board, picture: BoardDiagram { cells: cells.collect(), shape, labels, ..BoardDiagram::default() } }
    }

    /// Sets the line above the picture.
    pub fn heading(mut self, heading: impl Into<String>) -> Self {
        self.picture.heading = heading.into();
        self
    }

    /// Sets the paragraph below the picture.
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.picture.caption = caption.into();
        self
    }

    /// Marks cells, replacing any mark that they had.
    pub fn mark(mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) -> Self {
        for cell in cells {
            self.cell(cell).mark = Some(mark);
        }
        self
    }

    /// Writes a few characters on a cell.
    pub fn text(mut self, cell: Cell, text: impl ToString) -> Self {
        self.cell(cell).text = Some(text.to_string());
        self
    }

    /// Colours cells by a value, with a legend under this title.
    pub fn shade(mut self, title: &str, scale: HeatScale, values: impl IntoIterator<Item = (Cell, f64)>) -> Self {
        self.picture.shading = Some((title.into(), scale));
        for (cell, value) in values {
            self.cell(cell).shade = Some(value);
        }
        self
    }

    /// Draws a move through its start and every landing.
    pub fn chain(mut self, path: &[Cell]) -> Self {
        if path.len() > 1 {
            self.picture.chains.push(path.iter().map(|&cell| self.board.centre(cell)).collect());
        }
        self
    }

    /// Leaves the camps untinted, for a position whose direction of play is unknown.
    pub fn without_camps(mut self) -> Self {
        self.picture.cells.iter_mut().for_each(|cell| cell.camp = None);
        self
    }

    /// Takes the pieces off, for a picture of the board alone.
    pub fn without_pieces(mut self) -> Self {
        self.picture.cells.iter_mut().for_each(|cell| cell.piece = None);
        self
    }

    /// The diagram as plain data.
    pub fn build(self) -> BoardDiagram {
        self.picture
    }

    /// The diagram as an SVG document.
    pub fn to_svg(&self) -> String {
        self.picture.to_svg()
    }

    fn cell(&mut self, cell: Cell) -> &mut BoardCell {
        let place = self.board.cells().iter().position(|known| known == cell);
        &mut self.picture.cells[place.expect("the cell belongs to the diagram's game")]
    }
}

fn grid_labels(size: usize) -> Vec<BoardLabel> {
    const OUTSIDE: f64 = -0.85;
    let pair = |index: u8| {
        let along = f64::from(index);
        [
            BoardLabel { x: along, y: OUTSIDE, text: char::from(b'a' + index).into() },
            BoardLabel { x: OUTSIDE, y: along, text: (index + 1).to_string() },
        ]
    };
    (0..size as u8).flat_map(pair).collect()
}

/// Row letters in a column at the left, and each diagonal's number just beyond its upper end.
fn star_labels(board: &Board) -> Vec<BoardLabel> {
    let letters =
        board.rows().map(|row| BoardLabel { x: -1.2, y: board.centre(row[0]).1, text: board.name(row[0])[..1].into() });
    let upper_ends = board.cells().iter().filter(|&cell| {
        let (row, diagonal) = board.coordinates(cell);
        board.cell_at(row - 1, diagonal).is_none()
    });
    let numbers = upper_ends.map(|cell| {
        let (x, y) = board.centre(cell);
        BoardLabel { x: x + 0.5, y: y - 3f64.sqrt() / 2.0, text: board.name(cell)[1..].into() }
    });
    letters.chain(numbers).collect()
}
