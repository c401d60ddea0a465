//! A matrix of coloured values, such as a cross table.

use crate::canvas::{Anchor, Canvas, Point, fill, outline};
use crate::heat_scale::HeatScale;
use crate::style::with_labels;
use crate::text::{BREAKS, Font};
use crate::theme::{BOARD, GRID, INK, LABEL, MARGIN, NOTE, STRONG};

const VALUE: Font = Font { size: 16.0, ..STRONG };
const DETAIL: Font = Font { size: 11.0, colour: INK, ..NOTE };

/// Values on a colour scale.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HeatMap {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// What the rows are.
    pub row_title: String,
    /// What the columns are.
    pub column_title: String,
    /// What the colour measures.
    pub legend_title: String,
    /// How values become colours.
    pub scale: HeatScale,
    /// The row labels, from the top.
    pub rows: Vec<String>,
    /// The column labels, from the left.
    pub columns: Vec<String>,
    /// `cells[row][column]`. One that is `None`, absent or not finite is drawn as missing.
    pub cells: Vec<Vec<Option<HeatCell>>>,
}

/// One cell of a [`HeatMap`].
#[derive(Clone, Debug, Default)]
pub struct HeatCell {
    /// It is shown as a whole number.
    pub value: f64,
    /// Short lines under the value, such as its interval and sample size. Two read well.
    pub lines: Vec<String>,
}

impl HeatMap {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        with_labels(self, |chart| {
            chart.rows.iter_mut().chain(&mut chart.columns).chain([&mut chart.legend_title]).collect()
        })
        .drawn()
    }

    fn drawn(&self) -> String {
        if self.rows.is_empty() || self.columns.is_empty() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let label_width = LABEL.widest(&self.rows).min(180.0);
        let (width, height) = self.cell_size(label_width);
        let across = width * self.columns.len() as f64;
        let down = height * self.rows.len() as f64;
        let title_depth = STRONG.wrapped_height(&self.row_title, down);
        let left = MARGIN + title_depth + label_width + 24.0;
        let centre = left + across / 2.0;

        let mut canvas = Canvas::default();
        let top = canvas.paragraph((centre, 0.0), Anchor::Middle, STRONG, &self.column_title, across);
        let top = self.draw_column_labels(&mut canvas, (left, top + 6.0), width) + 6.0;
        canvas.upright((MARGIN + title_depth / 2.0, top + down / 2.0), Anchor::Middle, STRONG, &self.row_title, down);
        for (row, label) in self.rows.iter().enumerate() {
            let y = top + (row as f64 + 0.5) * height;
            canvas.label((left - 10.0, y), Anchor::End, LABEL, label, label_width);
            for column in 0..self.columns.len() {
                let cell = self.cells.get(row).and_then(|cells| cells.get(column)?.as_ref());
                let x = left + (column as f64 + 0.5) * width;
                draw_cell(&mut canvas, (x, y), (width - 3.0, height - 3.0), cell, self.scale);
            }
        }
        let bottom = self.scale.draw_legend(&mut canvas, &self.legend_title, (centre, top + down + 16.0), across);
        canvas.frame(&self.heading, &self.caption, (left + across + MARGIN, bottom))
    }

    /// Cells fill a small table's page, and grow to hold their text.
    fn cell_size(&self, label_width: f64) -> Point {
        let cells = self.cells.iter().flatten().flatten();
        let text_width = DETAIL.widest(cells.clone().flat_map(|cell| &cell.lines)).clamp(64.0, 140.0);
        let width = (text_width + 14.0).max((600.0 / self.columns.len() as f64).floor());
        let lines = cells.map(|cell| cell.lines.len()).max().unwrap_or(0);
        let labels = self.rows.iter().map(|label| LABEL.wrapped_height(label, label_width) + 8.0);
        (width, labels.fold(42.0 + lines as f64 * DETAIL.line_height(), f64::max))
    }

    /// Labels lie flat while their words fit a column, else they read upward. Returns where they end.
    fn draw_column_labels(&self, canvas: &mut Canvas, (left, top): Point, width: f64) -> f64 {
        let room = width - 8.0;
        let depth = |length| self.columns.iter().map(|label| LABEL.wrapped_height(label, length)).fold(0.0, f64::max);
        let words = self.columns.iter().flat_map(|label| label.split_inclusive(BREAKS));
        let length = LABEL.widest(&self.columns).min(180.0);
        let upward = LABEL.widest(words) > room && depth(length) <= room;
        let bottom = top + if upward { length } else { depth(room) };
        for (column, label) in self.columns.iter().enumerate() {
            let x = left + (column as f64 + 0.5) * width;
            if upward {
                canvas.upright((x, bottom), Anchor::Start, LABEL, label, length);
            } else {
                let top = bottom - LABEL.wrapped_height(label, room);
                canvas.paragraph((x, top), Anchor::Middle, LABEL, label, room);
            }
        }
        bottom
    }
}

fn draw_cell(canvas: &mut Canvas, (x, y): Point, size: Point, cell: Option<&HeatCell>, scale: HeatScale) {
    let corner = (x - size.0 / 2.0, y - size.1 / 2.0);
    let Some(cell) = cell.filter(|cell| cell.value.is_finite()) else {
        canvas.rect(corner, size, &fill(BOARD));
        return canvas.text((x, y), Anchor::Middle, NOTE, "–");
    };
    canvas.rect(corner, size, &outline(Some(scale.colour(cell.value)), GRID, 0.5));
    let value = scale.text(cell.value);
    let mut y = y - cell.lines.len() as f64 * DETAIL.line_height() / 2.0;
    canvas.text((x, y - 1.0), Anchor::Middle, VALUE, &value);
    for line in &cell.lines {
        y += DETAIL.line_height();
        canvas.text((x, y + 2.0), Anchor::Middle, DETAIL.shrunk_to(line, size.0 - 8.0), line);
    }
}
