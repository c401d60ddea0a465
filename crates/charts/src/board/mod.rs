//! Diagrams of a position, on a square grid or the star.

mod cell;
mod legend;

pub use cell::{BoardCell, BoardShape, Mark};

use crate::canvas::{Anchor, Canvas, Point, outline};
use crate::chain::{Role, draw_chains, draw_compared};
use crate::heat_scale::HeatScale;
use crate::style::relabelled;
use crate::theme::{BOARD, MARGIN, NOTE, RULE};

const MIN_WIDTH: f64 = 560.0;
const LARGEST_UNIT: f64 = 56.0;

/// A board with pieces, marks and moves, and a legend of what it uses.
///
/// Coordinates are finite and in cell units: neighbours are 1 apart, x grows to the right and
/// y grows downward. The origin can be anywhere.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BoardDiagram {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// How cells are drawn.
    pub shape: BoardShape,
    /// Every cell of the board.
    pub cells: Vec<BoardCell>,
    /// Whether a cell's `camp` is the seat that must fill it, and not the one that starts there.
    pub camps_are_goals: bool,
    /// Coordinate labels around the board.
    pub labels: Vec<BoardLabel>,
    /// Moves, each as the (x, y) of its start and of every landing.
    pub chains: Vec<Vec<(f64, f64)>>,
    /// Moves that are set against each other.
    pub compared: Vec<ComparedMove>,
    /// Makes the board a heat map of its cells' `shade`: what that measures, and its colours.
    pub shading: Option<(String, HeatScale)>,
}

/// One of several moves on a diagram, which its colour and the legend tell apart.
#[derive(Clone, Debug)]
pub struct ComparedMove {
    /// How it is drawn.
    pub role: Role,
    /// Its words in the legend.
    pub label: String,
    /// The (x, y) of its start and of every landing.
    pub route: Vec<(f64, f64)>,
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
        let (low, high) = self.bounds();
        let usual = if self.shape == BoardShape::Grid { 38.0 } else { 44.0 };
        // A small board is drawn larger, so that it fills the picture.
        let unit = ((MIN_WIDTH - 4.0 * MARGIN) / (high.0 - low.0)).floor().clamp(usual, LARGEST_UNIT);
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
        for ComparedMove { role, route, .. } in &self.compared {
            draw_compared(&mut canvas, *role, &route.iter().copied().map(place).collect::<Vec<_>>(), unit);
        }
        let mut top = place(self.bounds().1).1;
        if let Some((title, scale)) = &self.shading {
            top = scale.draw_legend(&mut canvas, &relabelled(title), (width / 2.0, top), width - 2.0 * MARGIN);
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
