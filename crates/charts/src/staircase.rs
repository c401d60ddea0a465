//! Totals that build on each other, as stairs from left to right.

use crate::canvas::{Anchor, Canvas, fill, outline};
use crate::plot::{Axis, span};
use crate::style::with_labels;
use crate::text::Font;
use crate::theme::{BLUE, GRID, HEADING, INK, LABEL, MARGIN, MUTED, NOTE, STRONG, WIDTH, tint};

const HEIGHT: f64 = 300.0;
/// Above the highest stair, for its figure.
const HEADROOM: f64 = 34.0;
const GAP: f64 = 5.0;
const NAME: Font = Font { size: 15.0, ..STRONG };

/// What each of some things adds to those before it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Staircase {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// What the height measures, with its unit.
    pub axis_title: String,
    /// The stairs, from the left.
    pub stairs: Vec<Stair>,
}

/// One stair of a [`Staircase`].
#[derive(Clone, Debug, Default)]
pub struct Stair {
    /// What is added here.
    pub label: String,
    /// The total so far, and the lower and upper end of its interval. All are finite.
    pub total: [f64; 3],
    /// A few characters above it, such as its rise.
    pub figure: String,
}

impl Staircase {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        with_labels(self, |chart| chart.stairs.iter_mut().map(|stair| &mut stair.label).collect()).drawn()
    }

    fn drawn(&self) -> String {
        if self.stairs.is_empty() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let totals = self.stairs.iter().flat_map(|stair| stair.total);
        let y = Axis { values: span(totals.chain([0.0])), pixels: HEIGHT..HEADROOM };
        let (left, right) = (MARGIN + 56.0, WIDTH - MARGIN);
        let mut canvas = Canvas::default();
        canvas.upright((MARGIN + 8.0, HEIGHT.midpoint(HEADROOM)), Anchor::Middle, LABEL, &self.axis_title, HEIGHT);
        for (level, label) in y.ticks() {
            canvas.polyline(&[(left, level), (right, level)], &outline(None, GRID, 1.0));
            canvas.text((left - 8.0, level), Anchor::End, NOTE, &label);
        }
        let ground = y.position(0.0);
        let pitch = (right - left) / self.stairs.len() as f64;
        let mut below = ground;
        let mut bottom = HEIGHT;
        for (index, Stair { label, total, figure }) in self.stairs.iter().enumerate() {
            let start = left + pitch * index as f64;
            let middle = start + pitch / 2.0;
            let [top, low, high] = total.map(|value| y.position(value));
            for (from, to, strength) in [(ground, below, 0.22), (below, top, 1.0)] {
                let size = (pitch - 2.0 * GAP, (from - to).abs());
                canvas.rect((start + GAP, from.min(to)), size, &fill(tint(BLUE, strength)));
            }
            canvas.polyline(&[(middle, low), (middle, high)], &outline(None, INK, 2.0));
            canvas.text((middle, high.min(below) - 16.0), Anchor::Middle, HEADING, figure);
            bottom = canvas.paragraph((middle, HEIGHT + 4.0), Anchor::Middle, NAME, label, pitch).max(bottom);
            below = top;
        }
        canvas.polyline(&[(left, ground), (right, ground)], &outline(None, MUTED, 1.0));
        canvas.frame(&self.heading, &self.caption, (WIDTH, bottom))
    }
}
