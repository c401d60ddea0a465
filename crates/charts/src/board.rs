//! Diagrams of a position, on a square grid or the star.

use plotters::style::RGBColor;

use crate::canvas::{Anchor, Canvas, Point, dashed, outline};
use crate::chain::{draw_chains, draw_number};
use crate::heat_map::HeatScale;
use crate::text::Font;
use crate::theme::{BOARD, GREEN, INK, LABEL, MARGIN, MUTED, NOTE, PAPER, RULE, SEATS, STRONG, YELLOW, ink_on, tint};

const MIN_WIDTH: f64 = 560.0;
const LEGEND_UNIT: f64 = 24.0;

/// How cells are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoardShape {
    /// Squares that touch.
    #[default]
    Grid,
    /// Round holes, joined to their neighbours. Rows lie √3/2 apart.
    Star,
}

/// Something to point out about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A step ends here: a dashed ring.
    Step,
    /// A jump or a chain ends here: a solid ring.
    Jump,
    /// The cell under discussion: yellow, with a dark edge.
    Highlight,
}

/// A board with pieces, marks and moves, and a legend of what it uses.
///
/// Coordinates are finite and in cell units: neighbours are 1 apart, x grows to the right and
/// y grows downward. The origin can be anywhere.
#[derive(Clone, Debug, Default)]
pub struct BoardDiagram {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// How cells are drawn.
    pub shape: BoardShape,
    /// Every cell of the board.
    pub cells: Vec<BoardCell>,
    /// Coordinate labels around the board.
    pub labels: Vec<BoardLabel>,
    /// Moves, each as the (x, y) of its start and of every landing.
    pub chains: Vec<Vec<(f64, f64)>>,
    /// Makes the board a heat map of its cells' `shade`: what that measures, and its colours.
    pub shading: Option<(String, HeatScale)>,
}

/// One cell of a [`BoardDiagram`]. Seats run from 0 to 5, for `o x y t u b`; others show as `?`.
#[derive(Clone, Debug, Default)]
pub struct BoardCell {
    /// Its centre, rightward.
    pub x: f64,
    /// Its centre, downward.
    pub y: f64,
    /// The seat whose piece stands here.
    pub piece: Option<usize>,
    /// The seat whose camp this is.
    pub camp: Option<usize>,
    /// What to point out.
    pub mark: Option<Mark>,
    /// A few characters, such as a number of jumps.
    pub text: Option<String>,
    /// Its value in a heat map, whose colour takes the place of a camp's.
    pub shade: Option<f64>,
}

/// Short text beside the board, such as a column's letter.
#[derive(Clone, Debug)]
pub struct BoardLabel {
    /// Its centre, rightward.
    pub x: f64,
    /// Its centre, downward.
    pub y: f64,
    /// The text, which shrinks to the width of a cell.
    pub text: String,
}

pub(crate) fn seat_style(seat: usize) -> (&'static str, RGBColor) {
    SEATS.get(seat).copied().unwrap_or(("?", MUTED))
}

impl BoardDiagram {
    /// The diagram as an SVG document.
    pub fn to_svg(&self) -> String {
        if self.cells.is_empty() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let (canvas, size) = self.body();
        canvas.frame(&self.heading, &self.caption, size)
    }

    /// The width of a cell and of the picture, and the function from cell units to pixels.
    pub(crate) fn layout(&self) -> (f64, f64, impl Fn(Point) -> Point + Copy) {
        let unit = if self.shape == BoardShape::Grid { 38.0 } else { 44.0 };
        let (low, high) = self.bounds();
        let width = ((high.0 - low.0) * unit + 2.0 * MARGIN).max(MIN_WIDTH);
        let middle = low.0.midpoint(high.0);
        (unit, width, move |(x, y): Point| (width / 2.0 + (x - middle) * unit, (y - low.1) * unit))
    }

    /// The board and its legend, and their size.
    pub(crate) fn body(&self) -> (Canvas, Point) {
        let (unit, width, place) = self.layout();
        let mut canvas = Canvas::default();
        let centres: Vec<_> = self.cells.iter().map(|cell| place((cell.x, cell.y))).collect();
        if self.shape == BoardShape::Star {
            draw_lattice(&mut canvas, &centres, unit);
        }
        for (cell, &at) in self.cells.iter().zip(&centres) {
            match (&self.shading, cell.shade.filter(|shade| shade.is_finite())) {
                (Some((_, scale)), Some(shade)) => {
                    let size = if self.shape == BoardShape::Star { 1.33 * unit } else { unit };
                    self.shape.draw(&mut canvas, at, size, &outline(Some(scale.colour(shade)), RULE, 0.8));
                }
                _ => cell.draw_ground(&mut canvas, self.shape, at, unit),
            }
        }
        for (cell, &at) in self.cells.iter().zip(&centres) {
            cell.draw_contents(&mut canvas, self.shape, at, unit);
        }
        for BoardLabel { x, y, text } in &self.labels {
            canvas.text(place((*x, *y)), Anchor::Middle, NOTE.shrunk_to(text, unit), text);
        }
        let chains: Vec<Vec<_>> = self.chains.iter().map(|chain| chain.iter().copied().map(place).collect()).collect();
        let jumped = draw_chains(&mut canvas, &chains, unit);
        let mut top = place(self.bounds().1).1;
        if let Some((title, scale)) = &self.shading {
            top = scale.draw_legend(&mut canvas, title, (width / 2.0, top), width - 2.0 * MARGIN);
        }
        let height = self.draw_legend(&mut canvas, top, width, jumped);
        (canvas, (width, height))
    }

    /// The top left and bottom right corners of everything drawn, in cell units.
    fn bounds(&self) -> (Point, Point) {
        let cells = self.cells.iter().map(|cell| (cell.x, cell.y, 0.8));
        let labels = self.labels.iter().map(|label| (label.x, label.y, 0.4));
        let empty = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
        cells.chain(labels).fold(empty, |(low, high), (x, y, room)| {
            ((low.0.min(x - room), low.1.min(y - room)), (high.0.max(x + room), high.1.max(y + room)))
        })
    }

    /// A sample cell and its meaning, for each thing that the diagram uses.
    fn legend_entries(&self) -> Vec<(BoardCell, String)> {
        let mut entries = Vec::new();
        for (seat, (letter, _)) in SEATS.iter().enumerate() {
            if self.cells.iter().any(|cell| cell.camp == Some(seat) && cell.shade.is_none()) {
                let sample = BoardCell { camp: Some(seat), ..BoardCell::default() };
                entries.push((sample, format!("camp of {letter}")));
            }
        }
        let marks =
            [(Mark::Highlight, "highlighted"), (Mark::Step, "reached by a step"), (Mark::Jump, "reached by jumping")];
        for (mark, meaning) in marks {
            if self.cells.iter().any(|cell| cell.mark == Some(mark)) {
                entries.push((BoardCell { mark: Some(mark), ..BoardCell::default() }, meaning.into()));
            }
        }
        entries
    }

    /// Flows the legend into lines below `top`. Returns where it ends.
    fn draw_legend(&self, canvas: &mut Canvas, top: f64, width: f64, jumped: bool) -> f64 {
        let (mut x, mut bottom) = (width, top);
        let mut entry = |canvas: &mut Canvas, meaning: &str| {
            let length = LEGEND_UNIT + 6.0 + NOTE.width(meaning);
            if x + length > width - MARGIN {
                (x, bottom) = (MARGIN, bottom + LEGEND_UNIT + 6.0);
            }
            let symbol = (x + LEGEND_UNIT / 2.0, bottom - LEGEND_UNIT / 2.0);
            canvas.text((x + LEGEND_UNIT + 6.0, symbol.1), Anchor::Start, NOTE, meaning);
            x += length + 14.0;
            symbol
        };
        for (sample, meaning) in self.legend_entries() {
            let at = entry(canvas, &meaning);
            sample.draw_ground(canvas, self.shape, at, LEGEND_UNIT);
            sample.draw_contents(canvas, self.shape, at, LEGEND_UNIT);
        }
        if jumped {
            let at = entry(canvas, "order of jumps");
            draw_number(canvas, at, 1);
        }
        bottom
    }
}

/// The lines between neighbouring holes, on a slab that follows the outline of the star.
fn draw_lattice(canvas: &mut Canvas, centres: &[Point], unit: f64) {
    let mut path = String::new();
    for (index, &(x, y)) in centres.iter().enumerate() {
        for &(to_x, to_y) in &centres[..index] {
            if (to_x - x).hypot(to_y - y) < 1.1 * unit {
                path += &format!("M{x:.0} {y:.0}L{to_x:.0} {to_y:.0}");
            }
        }
    }
    for (colour, width) in [(BOARD, (1.2 * unit).round()), (RULE, 1.0)] {
        let paint = outline(None, colour, width);
        canvas.markup(&format!(r#"<path d="{path}" stroke-linecap="round" {paint}/>"#));
    }
}

impl BoardShape {
    fn draw(self, canvas: &mut Canvas, (x, y): Point, unit: f64, paint: &str) {
        match self {
            Self::Grid => canvas.rect((x - unit / 2.0, y - unit / 2.0), (unit, unit), paint),
            Self::Star => canvas.circle((x, y), 0.35 * unit, paint),
        }
    }
}

impl BoardCell {
    fn draw_ground(&self, canvas: &mut Canvas, shape: BoardShape, at: Point, unit: f64) {
        let dark = shape == BoardShape::Grid && (self.x + self.y).round() % 2.0 != 0.0;
        let colour = match self.camp {
            Some(seat) => tint(seat_style(seat).1, if dark { 0.28 } else { 0.2 }),
            None if dark => BOARD,
            None => PAPER,
        };
        shape.draw(canvas, at, unit, &outline(Some(colour), RULE, 0.8));
    }

    pub(crate) fn draw_contents(&self, canvas: &mut Canvas, shape: BoardShape, at: Point, unit: f64) {
        let radius = 0.35 * unit;
        match self.mark {
            Some(Mark::Step) => canvas.circle(at, radius, &dashed(INK, 1.5)),
            Some(Mark::Jump) => canvas.circle(at, radius, &outline(Some(tint(GREEN, 0.14)), GREEN, 2.4)),
            Some(Mark::Highlight) => {
                let size = if shape == BoardShape::Star { 1.33 * unit } else { unit };
                shape.draw(canvas, at, size, &outline(Some(tint(YELLOW, 0.8)), INK, 1.5));
            }
            None => {}
        }
        if let Some((letter, colour)) = self.piece.map(seat_style) {
            canvas.circle(at, radius, &outline(Some(colour), PAPER, 1.2));
            // On a piece, text takes the middle and the seat's letter moves up.
            let (size, rise) = if self.text.is_some() { (10.0, 7.5) } else { (15.0, 1.2) };
            let font = Font { size, colour: ink_on(colour), ..STRONG };
            canvas.text((at.0, at.1 - rise), Anchor::Middle, font, letter);
            if let Some(text) = &self.text {
                let font = Font { size: 11.0, ..font }.shrunk_to(text, 1.4 * radius);
                canvas.text((at.0, at.1 + 4.0), Anchor::Middle, font, text);
            }
        } else if let Some(text) = &self.text {
            canvas.text(at, Anchor::Middle, LABEL.shrunk_to(text, 1.7 * radius), text);
        }
    }
}
