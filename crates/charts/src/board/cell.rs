//! One cell of a diagram: its ground, its mark and its piece.

use crate::canvas::{Anchor, Canvas, Point, dashed, outline};
use crate::text::Font;
use crate::theme::{BOARD, GREEN, INK, LABEL, PAPER, RULE, STRONG, YELLOW, ink_on, seat_style, tint};

/// How cells are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardShape {
    /// Squares that touch.
    #[default]
    Grid,
    /// Round holes, joined to their neighbours. Rows lie √3/2 apart.
    Star,
}

/// Something to point out about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A step ends here: a dashed ring.
    Step,
    /// A jump or a chain ends here: a solid ring.
    Jump,
    /// The cell under discussion: yellow, with a dark edge.
    Highlight,
}

/// One cell of a [`BoardDiagram`](crate::BoardDiagram).
///
/// Seats run from 0 to 5, for `o x y t u b`; others show as `?`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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

impl BoardShape {
    pub(super) fn draw(self, canvas: &mut Canvas, (x, y): Point, unit: f64, paint: &str) {
        match self {
            Self::Grid => canvas.rect((x - unit / 2.0, y - unit / 2.0), (unit, unit), paint),
            Self::Star => canvas.circle((x, y), 0.35 * unit, paint),
        }
    }
}

impl BoardCell {
    pub(super) fn draw_ground(&self, canvas: &mut Canvas, shape: BoardShape, at: Point, unit: f64) {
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
