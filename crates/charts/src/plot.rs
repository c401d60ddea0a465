//! Numeric axes and plotting areas, on plotters. Text goes through the canvas, which wraps it.

use std::error::Error;
use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{Cartesian2d, DrawingArea, IntoDrawingArea, Ranged, SVGBackend};

use crate::canvas::{Anchor, Canvas, outline};
use crate::theme::{GRID, LABEL, NOTE};

/// Larger numbers have no room on an axis.
pub(crate) const LIMIT: f64 = 1e12;

/// A surface that takes plotters elements in data coordinates.
pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// A range of values laid along a range of pixels. The values must span a finite, non-zero width.
pub(crate) struct Axis {
    pub(crate) values: Range<f64>,
    pub(crate) pixels: Range<f64>,
}

impl Axis {
    fn whole_pixels(&self) -> Range<i32> {
        self.pixels.start as i32..self.pixels.end as i32
    }

    pub(crate) fn position(&self, value: f64) -> f64 {
        let Range { start, end } = self.whole_pixels();
        RangedCoordf64::from(self.values.clone()).map(&value, (start, end)).into()
    }

    /// The position and label of some round values, as many as have room.
    pub(crate) fn ticks(&self) -> Vec<(f64, String)> {
        let largest = self.values.start.abs().max(self.values.end.abs());
        let most = if largest < 1e5 { 9_usize } else { 5 };
        let values = RangedCoordf64::from(self.values.clone()).key_points(most);
        let step = if let [first, second, ..] = values[..] { second - first } else { largest };
        let decimals = (-step.log10() - 1e-6).ceil().max(0.0) as usize;
        let label = |value: f64| {
            let value = if value.abs() < step * 1e-6 { 0.0 } else { value };
            format!("{value:.decimals$}")
        };
        values.into_iter().map(|value| (self.position(value), label(value))).collect()
    }

    /// Vertical grid lines from `top` to `bottom`.
    pub(crate) fn draw_grid(&self, canvas: &mut Canvas, top: f64, bottom: f64) {
        for (x, _) in self.ticks() {
            canvas.polyline(&[(x, top), (x, bottom)], &outline(None, GRID, 1.0));
        }
    }

    /// Tick labels and a title below `top`. Returns where they end.
    pub(crate) fn draw_labels(&self, canvas: &mut Canvas, top: f64, title: &str) -> f64 {
        self.draw_ticks(canvas, &self.ticks(), top, title)
    }

    /// The same with ticks of the caller's choice.
    pub(crate) fn draw_ticks(&self, canvas: &mut Canvas, ticks: &[(f64, String)], top: f64, title: &str) -> f64 {
        for (x, label) in ticks {
            canvas.text((*x, top + 13.0), Anchor::Middle, NOTE, label);
        }
        let Range { start, end } = self.pixels;
        canvas.paragraph((start.midpoint(end), top + 26.0), Anchor::Middle, LABEL, title, end - start)
    }
}

/// A range that holds every number, with some room at both ends.
pub(crate) fn span(numbers: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let low = numbers.clone().reduce(f64::min).unwrap_or(0.0);
    let high = numbers.reduce(f64::max).unwrap_or(1.0);
    let scale = high.abs().max(1.0);
    let room = if high - low > scale * 1e-6 { (high - low) * 0.06 } else { scale * 0.1 };
    low - room..high + room
}

/// Lets `draw` plot on the area that two axes span, and adds the result to the canvas.
pub(crate) fn plot(
    canvas: &mut Canvas,
    x: &Axis,
    y: &Axis,
    draw: impl FnOnce(&Area<'_>) -> Result<(), Box<dyn Error>>,
) {
    // Room for a marker that sits on the edge.
    let reach = |axis: &Axis| axis.pixels.start.max(axis.pixels.end) as u32 + 8;
    let mut svg = String::new();
    {
        let pixels = (x.whole_pixels(), y.whole_pixels());
        let area = SVGBackend::with_string(&mut svg, (reach(x), reach(y)))
            .into_drawing_area()
            .apply_coord_spec(Cartesian2d::new(x.values.clone(), y.values.clone(), pixels));
        draw(&area).and_then(|()| Ok(area.present()?)).expect("drawing into a string cannot fail");
    }
    canvas.markup(svg.trim_end());
}

/// The centres of labels: near where they are wanted, in that order, apart, and between 0 and `room`.
pub(crate) fn spread(wanted: &[f64], heights: &[f64], room: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..wanted.len()).collect();
    order.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));
    let (mut centres, mut edge) = (wanted.to_vec(), 0.0);
    for &index in &order {
        centres[index] = centres[index].max(edge + heights[index] / 2.0);
        edge = centres[index] + heights[index] / 2.0;
    }
    edge = room;
    for &index in order.iter().rev() {
        centres[index] = centres[index].min(edge - heights[index] / 2.0);
        edge = centres[index] - heights[index] / 2.0;
    }
    centres
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_move_only_to_make_room() {
        assert_eq!(spread(&[50.0, 100.0, 0.0, 99.0], &[10.0, 20.0, 10.0, 10.0], 100.0), [50.0, 90.0, 5.0, 75.0]);
    }
}
