//! Distributions of game length, one row each on a shared axis.

use std::collections::BTreeMap;

use plotters::prelude::{Color, Rectangle};

use crate::canvas::{Anchor, Canvas, dashed, fill, outline};
use crate::plot::{Axis, plot};
use crate::style::with_labels;
use crate::text::Font;
use crate::theme::{BLUE, GRID, INK, LABEL, MARGIN, MUTED, NOTE, ORANGE, PURPLE, STRONG, VERMILION, WIDTH, tint};

const LEFT: f64 = 96.0;
const RIGHT: f64 = 650.0;
const SIDE_PANEL: f64 = 682.0;
const ROW_HEIGHT: f64 = 84.0;
const MAX_BINS: u64 = 80;

/// Histograms of game length in plies. Rows share the x axis, and each has its own y scale.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LengthChart {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// The rows, from the top.
    pub series: Vec<LengthSeries>,
    /// A range of lengths to shade in every row.
    pub band: Option<Band>,
}

/// One row of a [`LengthChart`].
#[derive(Clone, Debug, Default)]
pub struct LengthSeries {
    /// Who played.
    pub label: String,
    /// The finished games as (plies, games), in any order. The chart bins them and finds the median.
    pub counts: Vec<(u32, u64)>,
    /// Games that ended with an opposing piece in the goal.
    pub blocked: u64,
    /// Games that reached the ply cap.
    pub capped: u64,
    /// Games that a player forfeited.
    pub forfeit: u64,
}

/// A shaded range of lengths.
#[derive(Clone, Debug)]
pub struct Band {
    /// Its first ply.
    pub low: u32,
    /// Its last ply.
    pub high: u32,
    /// What it stands for.
    pub label: String,
}

impl LengthChart {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        with_labels(self, |chart| {
            chart
                .series
                .iter_mut()
                .map(|series| &mut series.label)
                .chain(chart.band.iter_mut().map(|band| &mut band.label))
                .collect()
        })
        .drawn()
    }

    fn drawn(&self) -> String {
        if self.series.is_empty() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let (x, bin) = self.axis_and_bin_width();
        let mut canvas = Canvas::default();
        let top = self.band.as_ref().map_or(0.0, |band| band.draw_label(&mut canvas, &x));
        let mut bottom = top;
        for series in &self.series {
            let label = &series.label;
            let row = canvas.paragraph((LEFT, bottom + 10.0), Anchor::Start, STRONG, label, RIGHT - LEFT) + 4.0;
            bottom = row + ROW_HEIGHT;
            if let Some(band) = &self.band {
                band.shade(&mut canvas, &x, row, ROW_HEIGHT);
            }
            x.draw_grid(&mut canvas, row, bottom);
            series.draw_bars(&mut canvas, &x, bin, row);
            series.draw_unfinished(&mut canvas, row);
        }
        canvas.upright((MARGIN + 6.0, top.midpoint(bottom) + 16.0), Anchor::Middle, LABEL, "Games", ROW_HEIGHT);
        let title = format!("Length of finished games (plies, in bins of {bin})");
        let height = x.draw_labels(&mut canvas, bottom, &title);
        canvas.frame(&self.heading, &self.caption, (WIDTH, height))
    }

    fn axis_and_bin_width(&self) -> (Axis, u64) {
        let played = self.series.iter().flat_map(LengthSeries::occupied).map(|(plies, _)| plies);
        let lengths = played.chain(self.band.iter().flat_map(|band| [band.low, band.high]));
        let low = u64::from(lengths.clone().min().unwrap_or(0));
        let high = u64::from(lengths.max().unwrap_or(100));
        // Wider bins are even: a length's parity says who won, and odd bins would show that as a comb.
        let mut widths = (0..10).flat_map(|power| [1, 2, 4].map(|unit| unit * 10_u64.pow(power)));
        let bin = widths.find(|bin| (high - low) / bin < MAX_BINS).unwrap_or(high);
        let (start, end) = ((low / bin).saturating_sub(4) * bin, (high / bin + 5) * bin);
        (Axis { values: start as f64..end as f64, pixels: LEFT..RIGHT }, bin)
    }
}

impl Band {
    fn shade(&self, canvas: &mut Canvas, x: &Axis, top: f64, height: f64) {
        let [from, to] = [self.low, self.high].map(|plies| x.position(plies.into()));
        canvas.rect((from.min(to), top), ((to - from).abs(), height), &fill(tint(ORANGE, 0.2)));
    }

    /// The label over a bracket that spans the band. Returns where they end.
    fn draw_label(&self, canvas: &mut Canvas, x: &Axis) -> f64 {
        let [from, to] = [self.low, self.high].map(|plies| x.position(plies.into()));
        let half = LABEL.width(&self.label).min(RIGHT - LEFT) / 2.0;
        let centre = from.midpoint(to).max(LEFT + half).min(RIGHT - half);
        let y = canvas.paragraph((centre, 0.0), Anchor::Middle, LABEL, &self.label, RIGHT - LEFT) + 4.0;
        let bracket = [(from, y + 6.0), (from, y), (to, y), (to, y + 6.0)];
        canvas.polyline(&bracket, &outline(None, ORANGE, 2.0));
        y + 2.0
    }
}

impl LengthSeries {
    fn occupied(&self) -> impl Iterator<Item = (u32, u64)> + Clone + '_ {
        self.counts.iter().copied().filter(|&(_, games)| games > 0)
    }

    fn finished(&self) -> u64 {
        self.occupied().map(|(_, games)| games).sum()
    }

    fn binned(&self, bin: u64) -> BTreeMap<u64, u64> {
        let mut bins = BTreeMap::new();
        for (plies, games) in self.occupied() {
            *bins.entry(u64::from(plies) / bin * bin).or_default() += games;
        }
        bins
    }

    /// The lower median.
    fn median(&self) -> Option<u64> {
        let mut left = self.finished().div_ceil(2);
        self.binned(1).into_iter().find_map(|(plies, games)| {
            left = left.saturating_sub(games);
            (left == 0).then_some(plies)
        })
    }

    fn draw_bars(&self, canvas: &mut Canvas, x: &Axis, bin: u64, top: f64) {
        let bottom = top + ROW_HEIGHT;
        canvas.polyline(&[(LEFT, bottom + 0.5), (RIGHT, bottom + 0.5)], &outline(None, MUTED, 1.0));
        let bins = self.binned(bin);
        let (Some(median), Some(&peak)) = (self.median(), bins.values().max()) else {
            let centre = (LEFT.midpoint(RIGHT), top.midpoint(bottom));
            return canvas.text(centre, Anchor::Middle, LABEL, "No finished games");
        };
        // The strip above the tallest bar is kept for the median's label.
        let y = Axis { values: 0.0..peak as f64, pixels: bottom..top + 20.0 };
        for games in [0, peak] {
            let (level, label) = (y.position(games as f64), games.to_string());
            canvas.polyline(&[(LEFT - 4.0, level), (LEFT, level)], &outline(None, MUTED, 1.0));
            canvas.text((LEFT - 8.0, level), Anchor::End, NOTE.shrunk_to(&label, 44.0), &label);
        }
        // A lone game stays visible beside a tall peak.
        let least = peak as f64 / 40.0;
        plot(canvas, x, &y, |area| {
            for (&start, &games) in &bins {
                let corners = [(start as f64, (games as f64).max(least)), ((start + bin) as f64, 0.0)];
                let mut bar = Rectangle::new(corners, tint(BLUE, 0.85).rgb().filled());
                bar.set_margin(0, 0, 0, 1);
                area.draw(&bar)?;
            }
            Ok(())
        });
        let at = x.position(median as f64);
        canvas.polyline(&[(at, top + 2.0), (at, bottom)], &dashed(INK, 1.5));
        let (shift, anchor) = if at < RIGHT - 120.0 { (6.0, Anchor::Start) } else { (-6.0, Anchor::End) };
        let font = Font { colour: INK, ..NOTE };
        canvas.text((at + shift, top + 9.0), anchor, font, &format!("median {median}"));
    }

    /// Beside the histogram: how many games it leaves out, as shares of a bar and as counts.
    fn draw_unfinished(&self, canvas: &mut Canvas, top: f64) {
        let kinds =
            [("blocked", self.blocked, VERMILION), ("capped", self.capped, INK), ("forfeit", self.forfeit, PURPLE)];
        let room = WIDTH - MARGIN - SIDE_PANEL;
        let unfinished = self.blocked + self.capped + self.forfeit;
        let games = unfinished + self.finished();
        let summary = format!("{unfinished} of {games} unfinished");
        let font = Font { colour: INK, ..NOTE }.shrunk_to(&summary, room);
        canvas.text((SIDE_PANEL, top + 6.0), Anchor::Start, font, &summary);
        canvas.rect((SIDE_PANEL, top + 18.0), (room, 8.0), &fill(GRID));
        let (mut x, mut y) = (SIDE_PANEL, top + 42.0);
        for (name, count, colour) in kinds {
            if count > 0 {
                let width = (room * count as f64 / games as f64).max(1.5);
                canvas.rect((x, top + 18.0), (width, 8.0), &fill(colour));
                x += width;
            }
            let swatch = if count > 0 { colour } else { GRID };
            canvas.rect((SIDE_PANEL, y - 4.0), (8.0, 8.0), &fill(swatch));
            canvas.text((SIDE_PANEL + 15.0, y), Anchor::Start, NOTE, &format!("{count} {name}"));
            y += 17.0;
        }
    }
}
