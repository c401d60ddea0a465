//! Lines over a numeric axis, each labelled at its end.

use plotters::style::RGBColor;

use crate::canvas::{Anchor, Canvas, Point, dashed, fill, outline};
use crate::plot::{Axis, LIMIT, span, spread};
use crate::theme::{BLUE, GREEN, GRID, LABEL, MARGIN, MUTED, NOTE, ORANGE, PAPER, PURPLE, SKY, VERMILION, WIDTH};

const HEIGHT: f64 = 340.0;
const COLOURS: [RGBColor; 6] = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY];
/// Each further round of the colours has another pattern.
const DASHES: [&str; 3] = ["none", "9 4", "2 4"];
/// The room between the plot and the labels, which their leaders cross.
const LEADER: f64 = 34.0;
/// A log axis with no more different values than this is marked at those values.
const FEW_VALUES: usize = 12;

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
        let x_ticks = if self.log_x { log_ticks(&x, points.map(|point| point.x).collect()) } else { x.ticks() };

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
        let runs = || lines.iter().enumerate().flat_map(|(index, runs)| runs.iter().map(move |run| (index, run)));
        runs().for_each(|(index, run)| draw_band(&mut canvas, run, colour(index), &place));
        if let Some(level) = reference.map(|value| y.position(value)) {
            canvas.polyline(&[(left, level), (right, level)], &dashed(MUTED, 1.5));
        }
        for (index, run) in runs() {
            let line: Vec<Point> = run.iter().map(|point| place(point.x, point.y)).collect();
            canvas.polyline(&line, &stroke(index));
            // A lone point would not show as a line.
            for &point in line.iter().filter(|_| self.markers || line.len() == 1) {
                canvas.circle(point, 4.0, &outline(Some(colour(index)), PAPER, 1.0));
            }
        }

        let last = |runs: &Vec<Run>| runs.last()?.last().map(|point| place(point.x, point.y));
        let ends: Vec<Option<Point>> = lines.iter().map(last).collect();
        let is_scatter = self.series.iter().all(|series| series.points.len() == 1);
        let wanted: Vec<f64> = ends.iter().map(|end| end.map_or(bottom, |(_, level)| level)).collect();
        for (index, level) in spread(&wanted, &label_heights, bottom).into_iter().enumerate() {
            let key = (right + 10.0, level);
            // A leader from a line that ends early would cross the others, and pass for data.
            let is_clear = |&(from, _): &Point| is_scatter || right - from < (right - left) * 0.07;
            if let Some((from, height)) = ends[index].filter(is_clear) {
                canvas.polyline(&[(from + 6.0, height), key], &outline(None, colour(index), 0.6));
            }
            canvas.polyline(&[key, (right + LEADER - 6.0, level)], &stroke(index));
            canvas.label((right + LEADER, level), Anchor::Start, LABEL, &self.series[index].label, label_width);
        }
        let height = x.draw_ticks(&mut canvas, &x_ticks, bottom, &self.x_title);
        canvas.frame(&self.heading, &self.caption, (WIDTH, height))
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

fn colour(index: usize) -> RGBColor {
    COLOURS[index % COLOURS.len()]
}

fn stroke(index: usize) -> String {
    let dashes = DASHES[index / COLOURS.len() % DASHES.len()];
    format!(r#"{} stroke-linejoin="round" stroke-dasharray="{dashes}""#, outline(None, colour(index), 2.2))
}

/// A band along neighbouring intervals, and a bar for one that has no neighbour.
fn draw_band(canvas: &mut Canvas, run: &[LinePoint], colour: RGBColor, place: &impl Fn(f64, f64) -> Point) {
    for stretch in run.split(|point| point.interval.is_none()) {
        let edges = |point: &LinePoint| point.interval.map(|(low, high)| (place(point.x, low), place(point.x, high)));
        let (lower, upper): (Vec<_>, Vec<_>) = stretch.iter().filter_map(edges).unzip();
        let edge: Vec<Point> = lower.into_iter().chain(upper.into_iter().rev()).collect();
        match stretch.len() {
            0 => {}
            1 => canvas.polyline(&edge, &(outline(None, colour, 6.0) + r#" stroke-opacity="0.3""#)),
            _ => canvas.polyline(&edge, &(fill(colour) + r#" fill-opacity="0.16""#)),
        }
    }
}

/// Ticks for an axis of logarithms: the data's own values if they are few, and else round ones.
fn log_ticks(axis: &Axis, mut values: Vec<f64>) -> Vec<(f64, String)> {
    values.sort_by(f64::total_cmp);
    values.dedup();
    let (low, high) = (axis.values.start, axis.values.end);
    // Measured values, such as means, make poor ticks.
    if values.len() > FEW_VALUES || values.iter().any(|&value| value > 1.0 && value.fract() != 0.0) {
        let multiples: &[f64] = if high - low > 4.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let powers = (low.floor() as i32..=high.ceil() as i32).map(|power| 10_f64.powi(power));
        let round = powers.flat_map(|power| multiples.iter().map(move |multiple| multiple * power));
        let round: Vec<f64> = round.filter(|value| axis.values.contains(&value.log10())).collect();
        if round.len() > 2 {
            values = round;
        }
    }
    let (mut ticks, mut free_from) = (Vec::new(), f64::MIN);
    for value in values {
        // Single precision drops the noise in a value such as 0.1 × 3.
        let label = if value.fract() == 0.0 { value.to_string() } else { (value as f32).to_string() };
        let (at, half) = (axis.position(value.log10()), NOTE.width(&label) / 2.0 + 4.0);
        if at - half >= free_from {
            free_from = at + half;
            ticks.push((at, label));
        }
    }
    ticks
}
