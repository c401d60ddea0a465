//! Estimates with their intervals, one row each: a forest plot.

use crate::canvas::{Anchor, Canvas, dashed, outline};
use crate::plot::{Axis, LIMIT, draw_estimate, plot, span};
use crate::style::with_labels;
use crate::theme::{GRID, LABEL, MARGIN, MUTED, NOTE, WIDTH};

/// Labelled estimates on one axis.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IntervalChart {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// What the axis measures, with its unit.
    pub axis_title: String,
    /// Where to draw a dashed line, such as 50 for an even score.
    pub reference: Option<f64>,
    /// The rows, from the top.
    pub rows: Vec<IntervalRow>,
}

/// One row of an [`IntervalChart`]. With a number that is NaN or beyond ±10¹², it reads "no estimate".
#[derive(Clone, Debug, Default)]
pub struct IntervalRow {
    /// What was measured.
    pub label: String,
    /// The estimate, in the unit of the axis.
    pub value: f64,
    /// The lower end of its interval.
    pub low: f64,
    /// The upper end of its interval.
    pub high: f64,
    /// Text for the right margin, such as "n = 400".
    pub note: String,
}

impl IntervalRow {
    fn numbers(&self) -> Option<[f64; 3]> {
        Some([self.low, self.value, self.high]).filter(|all| all.iter().all(|n| n.abs() <= LIMIT))
    }
}

impl IntervalChart {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        with_labels(self, |chart| chart.rows.iter_mut().map(|row| &mut row.label).collect()).drawn()
    }

    fn drawn(&self) -> String {
        if self.rows.is_empty() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let label_width = LABEL.widest(self.rows.iter().map(|row| &row.label)).min(230.0);
        let note_width = NOTE.widest(self.rows.iter().map(|row| &row.note)).min(170.0);
        let (left, right) = (MARGIN + label_width + 16.0, WIDTH - MARGIN - note_width - 16.0);
        let reference = self.reference.filter(|value| value.abs() <= LIMIT);
        let numbers = self.rows.iter().filter_map(IntervalRow::numbers).flatten();
        let x = Axis { values: span(numbers.chain(reference)), pixels: left..right };

        let mut canvas = Canvas::default();
        let mut bottom = 0.0;
        let mut levels = Vec::new();
        for row in &self.rows {
            let label_height = LABEL.wrapped_height(&row.label, label_width);
            let height = label_height.max(NOTE.wrapped_height(&row.note, note_width)).max(18.0) + 16.0;
            let y = bottom + height / 2.0;
            canvas.label((left - 16.0, y), Anchor::End, LABEL, &row.label, label_width);
            canvas.label((right + 16.0, y), Anchor::Start, NOTE, &row.note, note_width);
            match row.numbers() {
                Some(numbers) => {
                    canvas.polyline(&[(left, y), (right, y)], &outline(None, GRID, 1.0));
                    levels.push((y, numbers));
                }
                None => canvas.text((left, y), Anchor::Start, NOTE, "no estimate"),
            }
            bottom += height;
        }
        x.draw_grid(&mut canvas, 0.0, bottom);
        canvas.polyline(&[(left, bottom), (right, bottom)], &outline(None, MUTED, 1.0));
        if let Some(at) = reference.map(|value| x.position(value)) {
            canvas.polyline(&[(at, 0.0), (at, bottom)], &dashed(MUTED, 1.5));
        }
        plot(&mut canvas, &x, &Axis::of_pixels(bottom), |area| {
            for (y, [low, value, high]) in levels {
                draw_estimate(area, y, [value, low, high], 0)?;
            }
            Ok(())
        });
        let height = x.draw_labels(&mut canvas, bottom, &self.axis_title);
        canvas.frame(&self.heading, &self.caption, (WIDTH, height))
    }
}
