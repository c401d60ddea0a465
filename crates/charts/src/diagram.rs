//! From a game and a position to a picture.

use crate::{BoardCell, BoardDiagram, BoardLabel, BoardShape, ComparedMove, HeatScale, Mark, Role};
use halma_rules::{Board, Cell, Cells, Game, Position, Seat, Shape};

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
    shown: Cells,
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
        let shape = if board.shape() == Shape::Star { BoardShape::Star } else { BoardShape::Grid };
        let picture = BoardDiagram { cells: cells.collect(), shape, ..BoardDiagram::default() };
        Diagram { board, picture, shown: board.cells() }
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

    /// Draws one of several moves that are compared, with its words in the legend.
    pub fn compare(mut self, role: Role, label: &str, path: &[Cell]) -> Self {
        let route = path.iter().map(|&cell| self.board.centre(cell)).collect();
        self.picture.compared.push(ComparedMove { role, label: label.into(), route });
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

    /// Shows only the smallest rectangle that holds these cells and their neighbours.
    pub fn around(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let board = self.board;
        let near = cells.into_iter().flat_map(|cell| board.neighbours(cell).chain([cell]));
        let (xs, ys): (Vec<f64>, Vec<f64>) = near.map(|cell| board.centre(cell)).unzip();
        let spans = |all: &[f64], at: f64| all.iter().any(|&end| end <= at) && all.iter().any(|&end| end >= at);
        let is_inside = |&cell: &Cell| spans(&xs, board.centre(cell).0) && spans(&ys, board.centre(cell).1);
        self.shown = board.cells().iter().filter(is_inside).collect();
        self
    }

    /// Gives each camp the colour of the seat that must fill it.
    pub fn with_goals(mut self, game: &Game) -> Self {
        for cell in self.board.cells() {
            self.cell(cell).camp = game.seats().position(|seat| game.goal(seat).contains(cell));
        }
        self.picture.camps_are_goals = true;
        self
    }

    /// The diagram as plain data.
    pub fn build(self) -> BoardDiagram {
        let Diagram { board, mut picture, shown } = self;
        let mut cells = board.cells().iter();
        picture.cells.retain(|_| cells.next().is_some_and(|cell| shown.contains(cell)));
        picture.labels = if picture.shape == BoardShape::Star { star_labels } else { grid_labels }(board, shown);
        picture
    }

    /// The diagram as an SVG document.
    pub fn to_svg(&self) -> String {
        self.clone().build().to_svg()
    }

    fn cell(&mut self, cell: Cell) -> &mut BoardCell {
        let place = self.board.cells().iter().position(|known| known == cell);
        &mut self.picture.cells[place.expect("the cell belongs to the diagram's game")]
    }
}

/// Letters above the first row, and numbers before the first column.
fn grid_labels(board: &Board, shown: Cells) -> Vec<BoardLabel> {
    const OUTSIDE: f64 = 0.85;
    let mut labels = Vec::new();
    for cell in board.in_reading_order(shown) {
        let ((x, y), (row, column), (letter, number)) =
            (board.centre(cell), board.coordinates(cell), board.name(cell).split_at(1));
        let is_edge = |row, column| board.cell_at(row, column).is_none_or(|next| !shown.contains(next));
        labels.extend(is_edge(row - 1, column).then(|| BoardLabel { x, y: y - OUTSIDE, text: letter.into() }));
        labels.extend(is_edge(row, column - 1).then(|| BoardLabel { x: x - OUTSIDE, y, text: number.into() }));
    }
    labels
}

/// Row letters in a column at the left, and each diagonal's number just beyond its upper end.
fn star_labels(board: &Board, shown: Cells) -> Vec<BoardLabel> {
    let left = shown.iter().map(|cell| board.centre(cell).0).fold(f64::MAX, f64::min) - 1.2;
    let rows = board.rows().filter(|row| row.iter().any(|&cell| shown.contains(cell)));
    let letters =
        rows.map(|row| BoardLabel { x: left, y: board.centre(row[0]).1, text: board.name(row[0])[..1].into() });
    let upper_ends = shown.iter().filter(|&cell| {
        let (row, diagonal) = board.coordinates(cell);
        board.cell_at(row - 1, diagonal).is_none_or(|next| !shown.contains(next))
    });
    let numbers = upper_ends.map(|cell| {
        let (x, y) = board.centre(cell);
        BoardLabel { x: x + 0.5, y: y - 3f64.sqrt() / 2.0, text: board.name(cell)[1..].into() }
    });
    letters.chain(numbers).collect()
}
