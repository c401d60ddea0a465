//! Estimates of several series, in rows that run across panels side by side.

use crate::canvas::{Anchor, Canvas, dashed, fill, outline};
use crate::plot::{Axis, LIMIT, draw_estimate, draw_marker, plot, span};
use crate::style::with_labels;
use crate::theme::{BOARD, LABEL, MARGIN, MUTED, NOTE, WIDTH, tint};

const GAP: f64 = 26.0;
/// The height of one series within a row.
const LANE: f64 = 12.0;

/// Forest plots that share their rows, with a colour for each series.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IntervalPanels {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// The rows' labels, from the top.
    pub rows: Vec<String>,
    /// The series' labels. Six get different colours.
    pub series: Vec<String>,
    /// The panels, from the left.
    pub panels: Vec<Panel>,
    /// Where each panel has a dashed line.
    pub references: Vec<f64>,
    /// Whether all panels have the same scale.
    pub shared_axis: bool,
}

/// One panel of [`IntervalPanels`].
#[derive(Clone, Debug, Default)]
pub struct Panel {
    /// What its axis measures, with the unit.
    pub title: String,
    /// By row and then series: a value, and the lower and upper end of its interval.
    pub estimates: Vec<Vec<Option<[f64; 3]>>>,
}

fn can_be_drawn(numbers: &[f64; 3]) -> bool {
    numbers.iter().all(|number| number.abs() <= LIMIT)
}

impl IntervalPanels {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        with_labels(self, |chart| chart.series.iter_mut().chain(&mut chart.rows).collect()).drawn()
    }

    fn drawn(&self) -> String {
        if self.rows.is_empty() || self.panels.is_empty() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let mut canvas = Canvas::default();
        let label_width = LABEL.widest(&self.rows).min(if self.panels.len() > 1 { 200.0 } else { 280.0 });
        let left = MARGIN + label_width + GAP;
        let mut edges = vec![self.draw_legend(&mut canvas) + 10.0];
        for (index, label) in self.rows.iter().enumerate() {
            let top = edges[index];
            let height = LABEL.wrapped_height(label, label_width).max(LANE * self.series.len() as f64) + 10.0;
            if index % 2 == 0 {
                canvas.rect((MARGIN - 6.0, top), (WIDTH - 2.0 * MARGIN + 12.0, height), &fill(tint(BOARD, 0.7)));
            }
            canvas.label((left - GAP, top + height / 2.0), Anchor::End, LABEL, label, label_width);
            edges.push(top + height);
        }
        let pitch = (WIDTH - MARGIN - left + GAP) / self.panels.len() as f64;
        let mut height: f64 = 0.0;
        for index in 0..self.panels.len() {
            let start = left + pitch * index as f64;
            let axis = Axis { values: self.values(index), pixels: start..start + pitch - GAP };
            height = height.max(self.draw_panel(&mut canvas, index, &axis, &edges));
        }
        canvas.frame(&self.heading, &self.caption, (WIDTH, height))
    }

    fn reference(&self, panel: usize) -> Option<f64> {
        self.references.get(panel).copied().filter(|value| value.abs() <= LIMIT)
    }

    fn values(&self, index: usize) -> std::ops::Range<f64> {
        let panels = if self.shared_axis { &self.panels[..] } else { &self.panels[index..=index] };
        let estimates = panels.iter().flat_map(|panel| &panel.estimates).flatten().flatten().copied();
        span(estimates.filter(can_be_drawn).flatten().chain(self.reference(index)))
    }

    /// Returns where the legend ends.
    fn draw_legend(&self, canvas: &mut Canvas) -> f64 {
        let (mut x, mut top, mut bottom) = (MARGIN, 0.0, 0.0);
        for (series, label) in self.series.iter().enumerate() {
            let width = LABEL.width(label).ceil().min(WIDTH - 2.0 * MARGIN - 16.0);
            if x + 16.0 + width > WIDTH - MARGIN {
                (x, top) = (MARGIN, bottom);
            }
            let (at, page) = ((x + 5.0, top + LABEL.line_height() / 2.0), Axis::of_pixels(WIDTH));
            plot(canvas, &page, &Axis::of_pixels(at.1 + LANE), |area| draw_marker(area, at, series));
            bottom = canvas.paragraph((x + 16.0, top), Anchor::Start, LABEL, label, width).max(bottom);
            x += width + 32.0;
        }
        bottom
    }

    /// `edges` lie above, between and below the rows. Returns where the axis title ends.
    fn draw_panel(&self, canvas: &mut Canvas, index: usize, axis: &Axis, edges: &[f64]) -> f64 {
        let (panel, top, bottom) = (&self.panels[index], edges[0], edges[edges.len() - 1]);
        axis.draw_grid(canvas, top, bottom);
        canvas.polyline(&[(axis.pixels.start, bottom), (axis.pixels.end, bottom)], &outline(None, MUTED, 1.0));
        if let Some(x) = self.reference(index).map(|value| axis.position(value)) {
            canvas.polyline(&[(x, top), (x, bottom)], &dashed(MUTED, 1.5));
        }
        let mut estimates = Vec::new();
        for (row, edge) in panel.estimates.iter().zip(edges.windows(2)) {
            for (series, numbers) in row.iter().enumerate() {
                let y = edge[0].midpoint(edge[1]) + LANE * (series as f64 + 0.5 - row.len() as f64 / 2.0);
                match numbers.filter(can_be_drawn) {
                    Some(numbers) => estimates.push((y, numbers, series)),
                    None => canvas.text((axis.pixels.start, y), Anchor::Start, NOTE, "no estimate"),
                }
            }
        }
        plot(canvas, axis, &Axis::of_pixels(bottom), |area| {
            estimates.into_iter().try_for_each(|(y, numbers, series)| draw_estimate(area, y, numbers, series))
        });
        // A narrow panel may have room for every other label only.
        let mut ticks = axis.ticks();
        let widest = NOTE.widest(ticks.iter().map(|(_, label)| label));
        if matches!(ticks[..], [(first, _), (second, _), ..] if second - first < widest + 4.0) {
            let zero = ticks.iter().position(|(_, label)| label.parse() == Ok(0.0)).unwrap_or(0);
            ticks = ticks.into_iter().skip(zero % 2).step_by(2).collect();
        }
        axis.draw_ticks(canvas, &ticks, bottom, &panel.title)
    }
}
