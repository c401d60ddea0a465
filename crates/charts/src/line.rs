//! Lines over a numeric axis, each labelled at its end.

use plotters::element::DashedPathElement;
use plotters::prelude::{Circle, Color, PathElement, Polygon};

use crate::canvas::{Anchor, Canvas, Point, dashed, outline};
use crate::plot::{Area, Axis, Drawn, LIMIT, plot, span, spread};
use crate::style::with_labels;
use crate::theme::{GRID, LABEL, MARGIN, MUTED, NOTE, SEATS, WIDTH, series_colour};

const HEIGHT: f64 = 340.0;
/// Each further round of the colours has another pattern of dashes and gaps.
const DASHES: [Option<(i32, i32)>; 3] = [None, Some((9, 4)), Some((2, 4))];
/// The room between the plot and the labels, which their leaders cross.
const LEADER: f64 = 34.0;

/// Series of points on shared axes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LineChart {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// What the x axis measures, with its unit.
    pub x_title: String,
    /// What the y axis measures, with its unit.
    pub y_title: String,
    /// Whether equal ratios of x get equal room. Points at zero or below are then left out.
    pub log_x: bool,
    /// Whether each point gets a dot.
    pub markers: bool,
    /// The y of a dashed line, such as 50 for an even score.
    pub reference: Option<f64>,
    /// The lines. Their order sets their colours.
    pub series: Vec<LineSeries>,
}

/// One line of a [`LineChart`].
#[derive(Clone, Debug, Default)]
pub struct LineSeries {
    /// What it stands for.
    pub label: String,
    /// Its points, from left to right.
    pub points: Vec<LinePoint>,
}

/// One point of a [`LineSeries`]. With an x or y that is NaN or beyond ±10¹², it leaves a gap in the line.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinePoint {
    /// Its place along the x axis.
    pub x: f64,
    /// Its value.
    pub y: f64,
    /// The lower and upper end of its interval. Neighbouring intervals join into a band.
    pub interval: Option<(f64, f64)>,
}

/// A stretch of a line without a gap.
type Run = Vec<LinePoint>;

impl LineChart {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        with_labels(self, |chart| chart.series.iter_mut().map(|series| &mut series.label).collect()).drawn()
    }

    fn drawn(&self) -> String {
        let lines: Vec<Vec<Run>> = self.series.iter().map(|series| self.runs(series)).collect();
        let points = lines.iter().flatten().flatten();
        if points.clone().next().is_none() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let label_width = LABEL.widest(self.series.iter().map(|series| &series.label)).clamp(20.0, 190.0);
        let label_heights: Vec<f64> =
            self.series.iter().map(|series| LABEL.wrapped_height(&series.label, label_width) + 4.0).collect();
        let bottom = label_heights.iter().sum::<f64>().max(HEIGHT);

        let reference = self.reference.filter(|value| value.abs() <= LIMIT);
        let ends = points.clone().filter_map(|point| point.interval).flat_map(<[f64; 2]>::from);
        let values = span(points.clone().map(|point| point.y).chain(ends).chain(reference));
        let y = Axis { values, pixels: bottom..0.0 };
        let y_ticks = y.ticks();
        let title_width = LABEL.wrapped_height(&self.y_title, bottom);
        let left = MARGIN + title_width + NOTE.widest(y_ticks.iter().map(|(_, label)| label)) + 16.0;
        let right = WIDTH - MARGIN - label_width - LEADER;
        let x = Axis { values: span(points.clone().map(|point| self.scaled(point.x))), pixels: left..right };
        let x_ticks = if self.log_x { x.log_ticks() } else { x.ticks() };

        let mut canvas = Canvas::default();
        canvas.upright((MARGIN + title_width / 2.0, bottom / 2.0), Anchor::Middle, LABEL, &self.y_title, bottom);
        for (level, label) in &y_ticks {
            canvas.polyline(&[(left, *level), (right, *level)], &outline(None, GRID, 1.0));
            canvas.text((left - 8.0, *level), Anchor::End, NOTE, label);
        }
        for &(at, _) in &x_ticks {
            canvas.polyline(&[(at, 0.0), (at, bottom)], &outline(None, GRID, 1.0));
        }
        canvas.polyline(&[(left, bottom), (right, bottom)], &outline(None, MUTED, 1.0));

        let place = |along: f64, value: f64| (x.position(self.scaled(along)), y.position(value));
        if let Some(level) = reference.map(|value| y.position(value)) {
            canvas.polyline(&[(left, level), (right, level)], &dashed(MUTED, 1.5));
        }
        plot(&mut canvas, &x, &y, |area| {
            let runs = || lines.iter().enumerate().flat_map(|(index, runs)| runs.iter().map(move |run| (index, run)));
            runs().try_for_each(|(index, run)| self.draw_band(area, run, index))?;
            for (index, run) in runs() {
                let line: Vec<Point> = run.iter().map(|point| (self.scaled(point.x), point.y)).collect();
                draw_line(area, line.clone(), index)?;
                // A lone point would not show as a line.
                for &point in line.iter().filter(|_| self.markers || line.len() == 1) {
                    area.draw(&Circle::new(point, 4, series_colour(index).rgb().filled()))?;
                }
            }
            Ok(())
        });

        let last = |runs: &Vec<Run>| runs.last()?.last().map(|point| place(point.x, point.y));
        let ends: Vec<Option<Point>> = lines.iter().map(last).collect();
        let is_scatter = self.series.iter().all(|series| series.points.len() == 1);
        let wanted: Vec<f64> = ends.iter().map(|end| end.map_or(bottom, |(_, level)| level)).collect();
        for (index, level) in spread(&wanted, &label_heights, bottom).into_iter().enumerate() {
            let key = (right + 10.0, level);
            // A leader from a line that ends early would cross the others, and pass for data.
            let is_clear = |&(from, _): &Point| is_scatter || right - from < (right - left) * 0.07;
            if let Some((from, height)) = ends[index].filter(is_clear) {
                canvas.polyline(&[(from + 6.0, height), key], &outline(None, series_colour(index), 0.6));
            }
            let sample = vec![key, (right + LEADER - 6.0, level)];
            plot(&mut canvas, &Axis::of_pixels(WIDTH), &Axis::of_pixels(bottom), |area| draw_line(area, sample, index));
            canvas.label((right + LEADER, level), Anchor::Start, LABEL, &self.series[index].label, label_width);
        }
        let height = x.draw_ticks(&mut canvas, &x_ticks, bottom, &self.x_title);
        canvas.frame(&self.heading, &self.caption, (WIDTH, height))
    }

    /// A band along neighbouring intervals, and a bar for one that has no neighbour.
    fn draw_band(&self, area: &Area<'_>, run: &[LinePoint], series: usize) -> Drawn {
        let colour = series_colour(series).rgb();
        for stretch in run.split(|point| point.interval.is_none()) {
            let ends = stretch.iter().filter_map(|point| Some((self.scaled(point.x), point.interval?)));
            let (lower, upper): (Vec<_>, Vec<_>) = ends.map(|(x, (low, high))| ((x, low), (x, high))).unzip();
            let edge: Vec<Point> = lower.into_iter().chain(upper.into_iter().rev()).collect();
            match stretch.len() {
                0 => {}
                1 => area.draw(&PathElement::new(edge, colour.mix(0.3).stroke_width(6)))?,
                _ => area.draw(&Polygon::new(edge, colour.mix(0.16).filled()))?,
            }
        }
        Ok(())
    }

    fn scaled(&self, x: f64) -> f64 {
        if self.log_x { x.log10() } else { x }
    }

    /// What can be drawn of a series.
    fn runs(&self, series: &LineSeries) -> Vec<Run> {
        let fits = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= LIMIT);
        let checked = |point: &LinePoint| LinePoint {
            interval: point.interval.filter(|&(low, high)| fits(&[low, high])),
            ..*point
        };
        let runs = series.points.split(|point| !fits(&[point.x, self.scaled(point.x), point.y]));
        runs.filter(|run| !run.is_empty()).map(|run| run.iter().map(checked).collect()).collect()
    }
}

fn draw_line(area: &Area<'_>, points: Vec<Point>, series: usize) -> Drawn {
    let paint = series_colour(series).rgb().stroke_width(2);
    match DASHES[series / SEATS.len() % DASHES.len()] {
        Some((dash, gap)) => Ok(area.draw(&DashedPathElement::new(points, dash, gap, paint))?),
        None => Ok(area.draw(&PathElement::new(points, paint))?),
    }
}
