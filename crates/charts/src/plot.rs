//! Numeric axes and plotting areas, on plotters. Text goes through the canvas, which wraps it.

use std::error::Error;
use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, Circle, Color, DrawingArea, EmptyElement, IntoDrawingArea, PathElement, Ranged, Rectangle, SVGBackend,
};

use crate::canvas::{Anchor, Canvas, outline};
use crate::theme::{GRID, LABEL, NOTE, PAPER, series_colour, tint};

/// Larger numbers have no room on an axis.
pub(crate) const LIMIT: f64 = 1e12;

/// A surface that takes plotters elements in data coordinates.
pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(crate) type Drawn = Result<(), Box<dyn Error>>;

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

    /// An axis whose values are its pixels.
    pub(crate) fn of_pixels(end: f64) -> Axis {
        Axis { values: 0.0..end.ceil(), pixels: 0.0..end.ceil() }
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

    /// The same for an axis of logarithms: the densest round values that have room, evenly in every decade.
    pub(crate) fn log_ticks(&self) -> Vec<(f64, String)> {
        let Range { start, end } = self.values;
        // Single precision drops the noise in a value such as 0.1 × 3.
        let tick = |value: f64| (self.position(value.log10()), (value as f32).to_string());
        let every = |decades: usize, multiples: &[f64]| -> Vec<(f64, String)> {
            let powers = (start.floor() as i32..=end.ceil() as i32).filter(|power| power % decades as i32 == 0);
            let round = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * 10_f64.powi(power)));
            round.filter(|value| self.values.contains(&value.log10())).map(tick).collect()
        };
        let have_room = |ticks: &Vec<(f64, String)>| {
            ticks
                .windows(2)
                .all(|pair| pair[1].0 - pair[0].0 > NOTE.width(&pair[0].1).max(NOTE.width(&pair[1].1)) + 8.0)
        };
        let choices = [every(1, &[1.0, 2.0, 5.0]), every(1, &[1.0]), every(2, &[1.0]), every(6, &[1.0])];
        choices.into_iter().find(have_room).filter(|ticks| ticks.len() > 2).unwrap_or_else(|| {
            // Within so short a range, plain round numbers serve.
            let values = RangedCoordf64::from(10_f64.powf(start)..10_f64.powf(end)).key_points(6_usize);
            values.into_iter().map(tick).collect()
        })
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
pub(crate) fn plot(canvas: &mut Canvas, x: &Axis, y: &Axis, draw: impl FnOnce(&Area<'_>) -> Drawn) {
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

/// A bar from the lower to the upper end of an interval, with a marker on the value.
pub(crate) fn draw_estimate(area: &Area<'_>, y: f64, [value, low, high]: [f64; 3], series: usize) -> Drawn {
    area.draw(&PathElement::new([(low, y), (high, y)], tint(series_colour(series), 0.5).rgb().stroke_width(6)))?;
    draw_marker(area, (value, y), series)
}

/// Shapes alternate with the colours, for a page printed in grey.
pub(crate) fn draw_marker(area: &Area<'_>, at: (f64, f64), series: usize) -> Drawn {
    for (radius, colour) in [(5, PAPER), (4, series_colour(series))] {
        let paint = colour.rgb().filled();
        match series % 2 {
            0 => area.draw(&Circle::new(at, radius + 1, paint))?,
            _ => area.draw(&(EmptyElement::at(at) + Rectangle::new([(-radius, -radius), (radius, radius)], paint)))?,
        }
    }
    Ok(())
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
