//! Small pictures of part of a board, each with a few moves of one side.

use crate::canvas::{Anchor, Canvas, Point, fill, outline, px};
use crate::text::Font;
use crate::theme::{BLUE, BOARD, INK, MARGIN, NOTE, PAPER, RULE, STRONG, WIDTH, tint};

const GAP: f64 = 14.0;
/// The widest that a cell is drawn.
const LARGEST_UNIT: f64 = 40.0;

/// A gallery of moves or lines, in reading order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Thumbnails {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// The pictures.
    pub pictures: Vec<Thumbnail>,
    /// Whether they stand side by side, however many they are.
    pub is_one_row: bool,
}

/// One picture of [`Thumbnails`]. Coordinates are as in a [`BoardDiagram`](crate::BoardDiagram).
#[derive(Clone, Debug, Default)]
pub struct Thumbnail {
    /// The words under it, in bold.
    pub title: String,
    /// Further lines under those.
    pub notes: Vec<String>,
    /// The cells, as they are after the moves.
    pub cells: Vec<ThumbnailCell>,
    /// Each move's start and landings. If there are several, they are numbered where they end.
    pub moves: Vec<Vec<(f64, f64)>>,
}

/// One cell of a [`Thumbnail`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ThumbnailCell {
    /// Its x and y.
    pub centre: (f64, f64),
    /// Whether a piece stands on it.
    pub has_piece: bool,
}

impl Thumbnails {
    /// The gallery as an SVG document.
    pub fn to_svg(&self) -> String {
        if self.pictures.is_empty() {
            return Canvas::no_data(&self.heading, &self.caption);
        }
        let columns = match self.pictures.len() {
            count if self.is_one_row => count,
            1 => 1,
            2 | 4 => 2,
            3 | 5 | 6 => 3,
            _ => 4,
        };
        let pitch = (WIDTH - 2.0 * MARGIN + GAP) / columns as f64;
        let (mut canvas, mut top) = (Canvas::default(), 0.0);
        for row in self.pictures.chunks(columns) {
            let draw = |(column, picture): (usize, &Thumbnail)| {
                picture.draw(&mut canvas, (MARGIN + pitch * column as f64, top), pitch - GAP)
            };
            top = row.iter().enumerate().map(draw).fold(top, f64::max) + GAP;
        }
        canvas.frame(&self.heading, &self.caption, (WIDTH, top - GAP))
    }
}

impl Thumbnail {
    /// Returns where its last note ends.
    fn draw(&self, canvas: &mut Canvas, (left, top): Point, width: f64) -> f64 {
        let extent = |part: fn(&ThumbnailCell) -> f64| {
            let values = self.cells.iter().map(part);
            let low = values.clone().reduce(f64::min).unwrap_or(0.0);
            (low, values.fold(low, f64::max) - low)
        };
        let ((least_x, across), (least_y, down)) = (extent(|cell| cell.centre.0), extent(|cell| cell.centre.1));
        let unit = (width / (across + 1.6)).min(LARGEST_UNIT);
        let (middle, height) = (left + width / 2.0, (down + 1.6) * unit);
        let place = |(x, y): Point| (middle + (x - least_x - across / 2.0) * unit, top + (y - least_y + 0.8) * unit);
        canvas.rect((left, top), (width, height), &(fill(BOARD) + r#" rx="8""#));
        for (has_piece, colour, size) in [(false, RULE, 0.2), (true, tint(BLUE, 0.4), 0.66)] {
            // One path of round dots is a fifth the size of as many circles.
            let centres = self.cells.iter().filter(|cell| cell.has_piece == has_piece).map(|cell| place(cell.centre));
            let dots: String = centres.map(|(x, y)| format!("M{} {}h.1", px(x), px(y))).collect();
            let paint = outline(None, colour, px(size * unit));
            canvas.markup(&format!(r#"<path d="{dots}" stroke-linecap="round" {paint}/>"#));
        }
        let routes: Vec<Vec<Point>> =
            self.moves.iter().map(|route| route.iter().copied().map(place).collect()).collect();
        routes.iter().for_each(|route| draw_route(canvas, route, unit));
        for (index, &end) in self.moves.iter().enumerate().filter_map(|(index, route)| Some((index, route.last()?))) {
            let is_left_again = self.moves[index + 1..].iter().any(|later| later.contains(&end));
            let has_piece = self.cells.iter().any(|cell| cell.centre == end && cell.has_piece);
            if has_piece && is_left_again {
                continue;
            }
            let (inside, ink) = if has_piece { (BLUE, PAPER) } else { (PAPER, BLUE) };
            canvas.circle(place(end), 0.34 * unit, &outline(Some(inside), BLUE, 1.0));
            if self.moves.len() > 1 {
                let font = Font { size: px(0.5 * unit).min(13.0), colour: ink, ..STRONG };
                canvas.text(place(end), Anchor::Middle, font, &(index + 1).to_string());
            }
        }
        let below_title = canvas.paragraph((middle, top + height + 4.0), Anchor::Middle, STRONG, &self.title, width);
        self.notes
            .iter()
            .fold(below_title, |top, note| canvas.paragraph((middle, top), Anchor::Middle, NOTE, note, width))
    }
}

/// A line through a move's landings, with an arrowhead that stops at the edge of the piece.
fn draw_route(canvas: &mut Canvas, route: &[Point], unit: f64) {
    let [earlier @ .., from, to] = route else { return };
    let length = (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
    let way = ((to.0 - from.0) / length * unit, (to.1 - from.1) / length * unit);
    let at = |back: f64, aside: f64| (to.0 - way.0 * back + way.1 * aside, to.1 - way.1 * back - way.0 * aside);
    canvas.polyline(&[earlier, &[*from, at(0.6, 0.0)]].concat(), &outline(None, INK, 1.8));
    canvas.polyline(&[at(0.68, 0.16), at(0.35, 0.0), at(0.68, -0.16)], &fill(INK));
    canvas.circle(route[0], 0.12 * unit, &fill(INK));
}
